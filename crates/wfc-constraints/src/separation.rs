use fixedbitset::FixedBitSet;
use wfc_core::grid::{CellId, Grid, Rings};
use wfc_core::tiles::{Map, Rules, TileGroup, TileId};
use wfc_core::{Constraint, Narrowing, Presence, Violation, Wave};

use crate::groups::{check_tiles, holds_one_of, rule_out};

/// Any two cells that hold one of some tiles are a number of steps apart, or more.
///
/// ```
/// # let chest = wfc_constraints::core::tiles::TileId::new(0);
/// let far_apart = wfc_constraints::Separation::new(chest, 6);
/// ```
#[derive(Clone, Debug)]
pub struct Separation {
    tiles: TileGroup,
    steps: usize,
    placed: FixedBitSet,
    /// For each cell, how many other placed cells are too close.
    crowding: Vec<u32>,
    rings: Rings,
    arrivals: Vec<CellId>,
}

/// The other cells that are fewer than `steps` from `cell`.
fn too_close<'a>(rings: &'a mut Rings, grid: &Grid, cell: CellId, steps: usize) -> &'a [CellId] {
    rings.start(grid, [cell]);
    rings.grow(grid, steps.saturating_sub(1), |_| true);
    &rings.cells()[1..]
}

impl Separation {
    /// Steps lead from neighbour to neighbour, whatever the cells between hold. With 2, the tiles
    /// never touch.
    pub fn new(tiles: impl Into<TileGroup>, steps: usize) -> Self {
        Self {
            tiles: tiles.into(),
            steps,
            placed: FixedBitSet::new(),
            crowding: Vec::new(),
            rings: Rings::default(),
            arrivals: Vec::new(),
        }
    }

    fn record(&mut self, cell: CellId, placed: bool, wave: &mut Narrowing<'_>) {
        self.placed.set(cell.index(), placed);
        let others = too_close(&mut self.rings, wave.grid(), cell, self.steps);
        for other in others {
            let crowding = &mut self.crowding[other.index()];
            *crowding = if placed { *crowding + 1 } else { *crowding - 1 };
        }
        wave.spend(others.len());
    }
}

impl Constraint for Separation {
    fn describe(&self, rules: &Rules) -> String {
        format!("{} at least {} steps apart", rules.describe(&self.tiles), self.steps)
    }

    fn start(&mut self, grid: &Grid, rules: &Rules) -> Result<(), String> {
        check_tiles(&self.tiles, rules)?;
        if self.steps == 0 {
            return Err("a distance is at least 1; 2 keeps tiles from touching".to_owned());
        }
        self.placed = FixedBitSet::with_capacity(grid.cell_count());
        self.crowding = vec![0; grid.cell_count()];
        Ok(())
    }

    fn enforce(&mut self, changed: &[CellId], wave: &mut Narrowing<'_>) -> Result<(), Violation> {
        // Departures go first, or a tile that was undone would crowd its replacement.
        self.arrivals.clear();
        for &cell in changed {
            let is_placed = wave.presence(cell, &self.tiles) == Presence::Always;
            match (self.placed[cell.index()], is_placed) {
                (true, false) => self.record(cell, false, wave),
                (false, true) => self.arrivals.push(cell),
                _ => {}
            }
        }
        while let Some(cell) = self.arrivals.pop() {
            if self.crowding[cell.index()] > 0 {
                self.arrivals.push(cell);
                return Err(Violation::at(cell));
            }
            if !self.placed[cell.index()] {
                self.record(cell, true, wave);
            }
        }
        Ok(())
    }

    fn weigh(&mut self, cell: CellId, tiles: &[TileId], weights: &mut [f64], _: &Wave) {
        if self.crowding[cell.index()] > 0 {
            rule_out(tiles, weights, |tile| self.tiles.contains(tile));
        }
    }

    fn explain(&self, wave: &Wave) -> Option<String> {
        let (&cell, grid, mut rings) = (self.arrivals.last()?, wave.grid(), Rings::default());
        let others = too_close(&mut rings, grid, cell, self.steps);
        let other = others.iter().find(|other| self.placed[other.index()])?;
        Some(format!("{} and {} are closer than that", grid.describe(cell), grid.describe(*other)))
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn holds(&self, map: &Map) -> bool {
        let (mut rings, placed) =
            (Rings::default(), |&cell: &CellId| holds_one_of(map, cell, &self.tiles));
        let mut cells = map.grid().cells().filter(placed);
        cells.all(|cell| !too_close(&mut rings, map.grid(), cell, self.steps).iter().any(placed))
    }
}
