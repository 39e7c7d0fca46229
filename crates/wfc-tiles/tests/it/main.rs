//! Tiles and rules through their public API.

mod compiling;
mod examples;
mod lists;
mod mesh;
mod pieces;
mod symmetry;

use wfc_tiles::{Pair, Rules};

/// Every pair of tiles on every side, allowed or not.
fn pairs(rules: &Rules) -> impl Iterator<Item = Pair> {
    rules.tiles().flat_map(move |tile| {
        let sides = rules.compass().sides();
        sides.flat_map(move |side| rules.tiles().map(move |other| Pair::new(tile, side, other)))
    })
}

fn allows(rules: &Rules, pair: Pair) -> bool {
    rules.allows(pair.tile, pair.side, pair.neighbour)
}
