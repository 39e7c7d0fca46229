//! Constraints of a user's own, through conflicts and repairs.

use wfc_repair::core::grid::{CellId, Grid};
use wfc_repair::core::tiles::{Map, Rules, TileId};
use wfc_repair::core::{Constraint, Narrowing, Settings, Violation};

use crate::support::*;

/// At most `most` of some cells hold a tile. It counts from the cells that it is told have
/// changed, so it goes wrong if an undone or reopened cell is not reported.
#[derive(Clone, Debug)]
pub(crate) struct AtMost {
    most: usize,
    tile: TileId,
    cells: Vec<CellId>,
    holding: Vec<bool>,
}

impl AtMost {
    pub(crate) fn new(most: usize, tile: TileId, cells: Vec<CellId>) -> Self {
        Self { most, tile, cells, holding: Vec::new() }
    }
}

impl Constraint for AtMost {
    fn describe(&self, rules: &Rules) -> String {
        format!("at most {} of {}", self.most, rules.name(self.tile))
    }

    fn start(&mut self, grid: &Grid, _: &Rules) -> Result<(), String> {
        self.holding = vec![false; grid.cell_count()];
        Ok(())
    }

    fn enforce(&mut self, changed: &[CellId], wave: &mut Narrowing<'_>) -> Result<(), Violation> {
        for &cell in changed {
            self.holding[cell.index()] = wave.tile(cell) == Some(self.tile);
        }
        for &cell in &self.cells {
            let holds = wave.tile(cell) == Some(self.tile);
            assert_eq!(self.holding[cell.index()], holds, "{cell} changed unreported");
        }
        let (held, mut others): (Vec<CellId>, Vec<CellId>) =
            self.cells.iter().partition(|cell| self.holding[cell.index()]);
        if held.len() > self.most {
            return Err(Violation::at(held[wave.random() as usize % held.len()]));
        }
        others.retain(|_| held.len() == self.most);
        others.into_iter().try_for_each(|cell| wave.ban(cell, &self.tile.into()))
    }

    fn holds(&self, map: &Map) -> bool {
        self.cells.iter().filter(|&&cell| map.tile(cell) == Some(self.tile)).count() <= self.most
    }
}

#[test]
fn a_constraint_holds_through_repair_regeneration_and_mending() {
    let (grid, repaired) = (square(32), Reached::default());
    let diagonal: Vec<_> = (0..32).map(|at| grid.cell(at, at).unwrap()).collect();
    let few = AtMost::new(5, TileId::new(0), diagonal.clone());
    for seed in 0..8 {
        let mut solver = three_colours(&grid, Settings::seeded(seed));
        solver.constrain(few.clone()).unwrap();
        let mut maps = vec![solver.run().unwrap()];
        repaired.when(solver.stats().repairs > 0);

        solver.regenerate(grid.rect(8..24, 8..24).unwrap(), seed).unwrap();
        maps.push(solver.map().unwrap());

        let mut broken = maps[0].clone();
        diagonal[..8].iter().for_each(|&cell| broken.set(cell, few.tile).unwrap());
        solver.load(&broken).unwrap();
        solver.resolve_conflicts().unwrap();
        maps.push(solver.map().unwrap());

        maps.iter().for_each(assert_legal);
        assert!(maps.iter().all(|map| few.holds(map)));
    }
    repaired.at_least(1);
}

#[test]
fn a_constraint_added_at_any_step_holds_on_random_cases() {
    let solved = Reached::default();
    for_roomy_cases(|case| {
        let Some(mut solver) = case.solver() else { return };
        let _ = (0..case.pick(0, 3) * 4).try_for_each(|_| solver.run_step().map(drop));
        let most = case.grid.cell_count() / 5;
        let few = AtMost::new(most, case.pick_tile(1), case.grid.cells().collect());
        if let Ok(map) = solver.constrain(few.clone()).and_then(|()| solver.run()) {
            assert!(case.is_valid(&map) && few.holds(&map), "{map}");
            solved.when(true);
        }
    });
    solved.at_least(50);
}
