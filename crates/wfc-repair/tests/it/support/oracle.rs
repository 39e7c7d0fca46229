//! The right answers, found the slow way and without the compiled rules.

use wfc_repair::core::grid::CellId;
use wfc_repair::core::tiles::Map;

use super::case::{Case, KINDS, Kinds};

fn members(kinds: Kinds) -> impl Iterator<Item = usize> + Clone {
    (0..KINDS).filter(move |kind| kinds >> kind & 1 == 1)
}

impl Case {
    /// The kinds that each cell's restrictions allow.
    pub(crate) fn allowed(&self) -> Vec<Kinds> {
        let present = self.rules.tiles().fold(0, |kinds, tile| kinds | self.kind(tile));
        let mut cells = vec![present; self.grid.cell_count()];
        for &(cell, kinds) in &self.limits {
            cells[cell.index()] &= kinds;
        }
        cells
    }

    /// Removes unsupported kinds until none is left to remove. `None` when a cell runs empty.
    pub(crate) fn fixed_point(&self, mut cells: Vec<Kinds>) -> Option<Vec<Kinds>> {
        loop {
            let before = cells.clone();
            for cell in self.grid.cells() {
                for (side, other) in self.grid.neighbours(cell) {
                    let there = members(cells[other.index()]);
                    for kind in 0..KINDS {
                        if !there.clone().any(|beside| self.fits[side.index()][kind][beside]) {
                            cells[cell.index()] &= !(1 << kind);
                        }
                    }
                }
            }
            if cells == before {
                return (!cells.contains(&0)).then_some(cells);
            }
        }
    }

    /// Whether any map has one of the `allowed` kinds in each cell, by trying them all.
    pub(crate) fn is_solvable(&self, allowed: &[Kinds]) -> bool {
        self.extends(allowed, &mut Vec::new())
    }

    fn extends(&self, allowed: &[Kinds], placed: &mut Vec<usize>) -> bool {
        let cell = CellId::new(placed.len());
        allowed.get(cell.index()).is_none_or(|&kinds| {
            members(kinds).any(|kind| {
                placed.push(kind);
                let found = self.fits_placed(cell, placed) && self.extends(allowed, placed);
                placed.pop();
                found
            })
        })
    }

    fn fits_placed(&self, cell: CellId, placed: &[usize]) -> bool {
        self.grid.neighbours(cell).all(|(side, other)| {
            let fits = &self.fits[side.index()][placed[cell.index()]];
            placed.get(other.index()).is_none_or(|&beside| fits[beside])
        })
    }

    /// Whether every pair fits and every restriction holds.
    pub(crate) fn is_valid(&self, map: &Map) -> bool {
        let placed: Vec<usize> =
            map.tiles().iter().map(|tile| self.kind_of[tile.index()]).collect();
        self.grid.cells().all(|cell| self.fits_placed(cell, &placed))
            && self.limits.iter().all(|(cell, kinds)| kinds >> placed[cell.index()] & 1 == 1)
    }
}
