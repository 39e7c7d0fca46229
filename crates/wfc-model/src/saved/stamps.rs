//! Telling a stamp from the tiles that it is made of, in a file that shows only those.

use wfc_grid::Grid;
use wfc_tiles::{Rules, TileId};

/// Puts the parts of a stamp in place of their originals, wherever all of those stand together.
pub(super) fn recognise(rules: &Rules, grid: &Grid, tiles: &mut [Option<TileId>]) {
    let is_stamp = |piece: &&wfc_tiles::Piece| rules.original(piece.anchor()) != piece.anchor();
    for stamp in rules.pieces().iter().filter(is_stamp) {
        for cell in grid.cells() {
            let places = || stamp.parts().zip(stamp.cells(stamp.anchor(), cell, grid));
            let holds = |(part, place): (TileId, Option<wfc_grid::CellId>)| {
                place.is_some_and(|place| tiles[place.index()] == Some(rules.original(part)))
            };
            if places().all(holds) {
                for (part, place) in places().filter_map(|(part, place)| Some((part, place?))) {
                    tiles[place.index()] = Some(part);
                }
            }
        }
    }
}
