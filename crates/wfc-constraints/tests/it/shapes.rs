//! Plain checks of the shapes of areas, for the oracle.

use wfc_core::grid::{CellId, Grid, Side};

/// Each link of a map once, as its two cells.
pub(crate) fn links(grid: &Grid, is_open: impl Fn(usize, Side) -> bool) -> Vec<[usize; 2]> {
    let mut links = Vec::new();
    for cell in 0..grid.cell_count() {
        for (side, other) in grid.neighbours(CellId::new(cell)) {
            let back = grid.compass().opposite(side);
            if side < back && is_open(cell, side) && is_open(other.index(), back) {
                links.push([cell, other.index()]);
            }
        }
    }
    links
}

/// A number for each cell that those of one area share, and whether some link closed a loop.
pub(crate) fn areas(cells: usize, links: &[[usize; 2]]) -> (Vec<usize>, bool) {
    let mut area: Vec<usize> = (0..cells).collect();
    let mut has_loop = false;
    for link in links {
        let [from, to] = link.map(|cell| area[cell]);
        has_loop |= from == to;
        area.iter_mut().filter(|area| **area == from).for_each(|area| *area = to);
    }
    (area, has_loop)
}
