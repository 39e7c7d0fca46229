//! Finding long straight lines of tiles.
//!
//! Some rules have lines that can start but, side by side, cannot end. Every try at an end is
//! undone at once, so such a line runs on until it meets a border. The conflict shows there, and
//! its cause is at the other end, further than any ring of repair reaches.

use wfc_core::grid::{CellId, Side};
use wfc_core::tiles::TileId;
use wfc_core::{Search, Wave};

/// A line of fewer cells is within reach of the other layers.
const LONG: usize = 16;

/// The cells of each long line that starts in `near`, and whose far end `admit` accepts.
pub(crate) fn long_lines(
    search: &Search,
    near: &[CellId],
    admit: impl Fn(CellId) -> bool,
) -> Vec<CellId> {
    let (wave, mut cells) = (search.wave(), Vec::new());
    for &start in near {
        for side in wave.grid().compass().sides() {
            let line = line_from(search, start, side);
            if line.len() >= LONG && admit(line[line.len() - 1]) {
                cells.extend(line);
            }
        }
    }
    cells
}

/// The cells toward `side` for as long as one or two tiles repeat.
fn line_from(search: &Search, start: CellId, side: Side) -> Vec<CellId> {
    let (wave, mut line) = (search.wave(), Vec::new());
    let mut next =
        Some(start).filter(|&cell| wave.tile(cell).is_some_and(|tile| !is_filler(wave, tile)));
    while let Some(cell) = next {
        let tile = wave.tile(cell);
        let repeats = line.len() < 2 || tile == wave.tile(line[line.len() - 2]);
        if tile.is_none() || !repeats || !search.covers(cell) || line.len() == search.cell_count() {
            break;
        }
        line.push(cell);
        next = wave.grid().neighbour(cell, side).filter(|&other| other != start);
    }
    line
}

fn is_filler(wave: &Wave, tile: TileId) -> bool {
    wave.grid().compass().sides().all(|side| wave.rules().allows(tile, side, tile))
}
