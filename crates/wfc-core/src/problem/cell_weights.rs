use std::fmt;
use std::sync::Arc;

use wfc_grid::{CellId, Grid, Rings, WorldPosition};
use wfc_tiles::{Rules, TileGroup, TileId};

use super::Bias;
use crate::{Placement, Wave};

/// One cell in this many is asked whether its weights are decisive; then the neighbours of each
/// that is. It is a prime, so that the cells do not line up.
const PROBED_ONE_IN: usize = 29;

/// Weights are decisive where the tiles that they raise get this share of the draw, and had less.
const DECISIVE: f64 = 0.85;

/// Tile weights that vary by cell. They forbid nothing. Cells in which they make some tiles all
/// but certain are decided first, so that nothing else spreads over them.
///
/// ```
/// # use wfc_core::{CellWeights, tiles::TileId};
/// # let forest = TileId::new(0);
/// let wooded_north = CellWeights::new(move |cell, tile| {
///     if tile == forest && cell.index() < 500 { 8.0 } else { 1.0 }
/// });
/// ```
#[derive(Clone)]
pub struct CellWeights {
    scale: Arc<Scale>,
    /// The grid being solved, once there is one.
    place: Option<(Grid, Placement)>,
    /// The cells to decide first, the next one last.
    decisive: Vec<CellId>,
    scratch: Scratch,
}

/// Some tiles, and their weights.
#[derive(Clone, Default)]
struct Scratch {
    tiles: Vec<TileId>,
    weights: Vec<f64>,
}

/// Scales all of a cell's weights in one call, so that the factor is inlined.
type Scale = dyn Fn(&Grid, &Placement, CellId, &[TileId], &mut [f64]) + Send + Sync;

impl CellWeights {
    /// Multiplies a tile's weight in a cell by `factor`. A negative or NaN factor counts as 0.
    pub fn new(factor: impl Fn(CellId, TileId) -> f64 + Send + Sync + 'static) -> Self {
        Self::scaling(move |_, placement, cell, tiles, weights| {
            let cell = placement.whole_cell(cell);
            multiply(tiles, weights, |tile| factor(cell, tile));
        })
    }

    /// Like [`new`](Self::new), by position. On a general graph it changes nothing.
    pub fn by_position(
        factor: impl Fn(WorldPosition, TileId) -> f64 + Send + Sync + 'static,
    ) -> Self {
        Self::scaling(move |grid, placement, cell, tiles, weights| {
            if let Some(position) = placement.position(grid, cell) {
                multiply(tiles, weights, |tile| factor(position, tile));
            }
        })
    }

    fn scaling(
        scale: impl Fn(&Grid, &Placement, CellId, &[TileId], &mut [f64]) + Send + Sync + 'static,
    ) -> Self {
        Self {
            scale: Arc::new(scale),
            place: None,
            decisive: Vec::new(),
            scratch: Scratch::default(),
        }
    }

    /// Of the tiles in `scratch`, the share that those which are raised get: without the factors,
    /// and with them.
    fn raised_share(&mut self, cell: CellId, rules: &Rules) -> (f64, f64) {
        let Scratch { tiles, weights } = &mut self.scratch;
        weights.clear();
        weights.resize(tiles.len(), 1.0);
        if let Some((grid, placement)) = &self.place {
            (self.scale)(grid, placement, cell, tiles, weights);
        }
        let (mut own, mut own_raised, mut scaled, mut scaled_raised) = (0.0, 0.0, 0.0, 0.0);
        for (&tile, &factor) in tiles.iter().zip(&*weights) {
            let weight = rules.weight(tile);
            own += weight;
            scaled += weight * factor;
            if factor > 1.0 {
                own_raised += weight;
                scaled_raised += weight * factor;
            }
        }
        (own_raised / own, scaled_raised / scaled)
    }
}

#[inline]
fn multiply(tiles: &[TileId], weights: &mut [f64], factor: impl Fn(TileId) -> f64) {
    for (&tile, weight) in tiles.iter().zip(weights) {
        let factor = factor(tile);
        *weight *= if factor > 0.0 { factor.min(1e100) } else { 0.0 };
    }
}

impl Bias for CellWeights {
    fn start(&mut self, wave: &Wave, cells: Option<&[CellId]>, _: u64) {
        let (grid, rules) = (wave.grid(), wave.rules());
        self.place = Some((grid.clone(), wave.placement().clone()));
        self.scratch.tiles = rules.tiles().collect();
        let mut is_decisive = |cell: CellId| {
            wave.candidate_count(cell) > 1 && {
                let (own, scaled) = self.raised_share(cell, rules);
                own < DECISIVE && scaled >= DECISIVE
            }
        };
        let probed: Vec<CellId> = match cells {
            Some(cells) => cells.iter().copied().step_by(PROBED_ONE_IN).collect(),
            None => grid.cells().step_by(PROBED_ONE_IN).collect(),
        };
        let found: Vec<CellId> = probed.into_iter().filter(|&cell| is_decisive(cell)).collect();
        let mut area = Rings::default();
        if !found.is_empty() {
            area.start(grid, found);
            area.grow(grid, usize::MAX, is_decisive);
        }
        self.decisive = area.cells().to_vec();
        self.decisive.sort_unstable_by(|a, b| b.cmp(a));
    }

    fn lead(&mut self, wave: &Wave) -> Option<(CellId, Option<&TileGroup>)> {
        while let Some(cell) = self.decisive.pop() {
            self.scratch.tiles.clear();
            wave.for_each_candidate(cell, |tile| self.scratch.tiles.push(tile));
            if self.raised_share(cell, wave.rules()).1 > 0.0 {
                return Some((cell, None));
            }
        }
        None
    }

    fn weigh(&self, cell: CellId, tiles: &[TileId], weights: &mut [f64]) {
        if let Some((grid, placement)) = &self.place {
            (self.scale)(grid, placement, cell, tiles, weights);
        }
    }
}

impl fmt::Debug for CellWeights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CellWeights").finish_non_exhaustive()
    }
}
