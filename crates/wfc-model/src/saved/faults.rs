//! What is wrong with a saved map.

use wfc_grid::{CellId, Grid};
use wfc_tiles::{Map, Restriction};

use super::SavedMap;

/// The cells that have a tile, as a map that [`wfc_core::faults`] can check.
#[derive(Clone, Debug)]
pub(super) struct Known {
    map: Map,
    restrictions: Vec<Restriction>,
}

impl SavedMap {
    /// Every fault, as a sentence that gives its place: cells without a tile, illegal pairs (each
    /// once), then broken borders and pins, and on a complete map broken constraints. A map with
    /// none is valid.
    pub fn faults(&self) -> impl Iterator<Item = String> {
        let constraints = if self.tiles().contains(&None) { &[] } else { self.plan.constraints() };
        let known = self.known.get_or_init(|| self.without_gaps()).iter();
        let faults =
            known.flat_map(|known| wfc_core::faults(&known.map, &known.restrictions, constraints));
        let upper = self.upper_faults().unwrap_or_else(|error| vec![error.to_string()]);
        self.gaps().chain(faults.map(|fault| fault.to_string())).chain(upper)
    }

    fn without_gaps(&self) -> Option<Known> {
        let (whole, shape) = (self.plan.grid(), *self.plan.grid_shape());
        let has_tile =
            |position| shape.index_of(position).is_some_and(|at| self.tiles()[at].is_some());
        let grid = match self.tiles().contains(&None) {
            true => Grid::masked(shape, has_tile).ok()?,
            false => whole.clone(),
        };
        let renumbered = |&cell: &CellId| grid.cell_at(whole.position(cell)?).ok();
        let restrictions = self.plan.restrictions().iter().map(|only| {
            Restriction::new(only.cells().iter().filter_map(renumbered), only.tiles().clone())
                .labelled(only.label().unwrap_or_default())
        });
        let (rules, tiles) =
            (self.plan.model().rules().clone(), self.tiles().iter().flatten().copied());
        Some(Known {
            restrictions: restrictions.collect(),
            map: Map::new(grid, rules, tiles.collect()).ok()?,
        })
    }

    pub(super) fn gaps(&self) -> impl Iterator<Item = String> {
        let grid = self.plan.grid();
        grid.cells().filter(|cell| self.tiles()[cell.index()].is_none()).map(|cell| {
            let place = grid.describe(cell);
            match (self.contents.strange.contains(cell.index()), self.plan.model().patterns()) {
                (false, _) => format!("nothing is painted at {place}"),
                (true, None) => format!("what stands at {place} is no tile of the rules"),
                (true, Some(_)) => {
                    format!("the pattern that starts at {place} is not in the sample")
                }
            }
        })
    }
}
