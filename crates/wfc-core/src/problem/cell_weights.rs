use std::fmt;
use std::sync::Arc;

use wfc_grid::{CellId, Grid, WorldPosition};
use wfc_tiles::TileId;

use super::Bias;
use crate::{Placement, Wave};

/// Tile weights that vary by cell. They forbid nothing.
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
        Self { scale: Arc::new(scale), place: None }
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
    fn start(&mut self, wave: &Wave, _: Option<&[CellId]>, _: u64) {
        self.place = Some((wave.grid().clone(), wave.placement().clone()));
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
