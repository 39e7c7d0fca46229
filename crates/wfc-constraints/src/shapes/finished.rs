//! The shapes of a finished map, which share nothing with the search.

use wfc_core::grid::CellId;
use wfc_core::tiles::Map;

use crate::Passage;
use crate::groups::holds_one_of;

/// The neighbours that a cell is linked to, once for each link.
pub(super) fn linked(passage: &Passage, map: &Map, cell: CellId) -> impl Iterator<Item = CellId> {
    let (grid, tiles) = (map.grid(), map.tiles());
    let is_linked = move |&(side, other): &(_, CellId)| {
        passage.is_open(tiles[cell.index()], side)
            && passage.is_open(tiles[other.index()], grid.compass().opposite(side))
    };
    grid.neighbours(cell).filter(is_linked).map(|(_, other)| other)
}

/// One connected area of walkable cells.
#[derive(Default)]
pub(super) struct Area {
    pub(super) cells: usize,
    /// Twice the number of its links.
    pub(super) link_ends: usize,
}

pub(super) fn areas(passage: &Passage, map: &Map) -> Vec<Area> {
    let mut reached = vec![false; map.tiles().len()];
    let mut areas = Vec::new();
    let mut stack = Vec::new();
    for start in map.grid().cells() {
        if reached[start.index()] || !holds_one_of(map, start, &passage.walkable) {
            continue;
        }
        let mut area = Area::default();
        stack.push(start);
        while let Some(cell) = stack.pop() {
            if !std::mem::replace(&mut reached[cell.index()], true) {
                let waiting = stack.len();
                stack.extend(linked(passage, map, cell));
                area.cells += 1;
                area.link_ends += stack.len() - waiting;
            }
        }
        areas.push(area);
    }
    areas
}
