//! Small sets of rules to constrain.

use std::sync::Arc;

use wfc_core::grid::{Grid, Side};
use wfc_core::tiles::{Map, Rules, TileId, TileSet, Transform};
use wfc_core::{Settings, Solver};
use wfc_repair::LayeredRepair;

pub(crate) const WALL: TileId = TileId::new(0);
pub(crate) const FLOOR: TileId = TileId::new(1);
pub(crate) const CHEST: TileId = TileId::new(2);

/// Anything may touch anything.
pub(crate) fn caves() -> Rules {
    let mut tiles = TileSet::new();
    for (name, weight) in [("wall", 11.0), ("floor", 10.0), ("chest", 0.6)] {
        tiles.add_named(name, [0; 4], weight).unwrap();
    }
    tiles.compile().unwrap()
}

/// Grass and roads, with a test for the sides that carry a road.
pub(crate) fn roads() -> (Arc<Rules>, impl Fn(TileId, Side) -> bool) {
    let mut tiles = TileSet::new();
    tiles.add_named("grass", [false; 4], 20.0).unwrap();
    let (o, x) = (false, true);
    for (name, edges) in
        [("bend", [x, x, o, o]), ("straight", [x, o, x, o]), ("fork", [x, x, x, o])]
    {
        tiles.add_variants(name, edges, 1.0, Transform::all(tiles.compass())).unwrap();
    }
    let rules = Arc::new(tiles.compile().unwrap());
    (rules, move |tile: TileId, side| tiles.tiles()[tile.index()].edge(side) == Some(&true))
}

pub(crate) fn solver(grid: impl Into<Grid>, rules: impl Into<Arc<Rules>>, seed: u64) -> Solver {
    Solver::new(grid, rules.into(), Settings::seeded(seed), LayeredRepair::new()).unwrap()
}

pub(crate) fn count(map: &Map, tile: TileId) -> usize {
    map.tiles().iter().filter(|&&placed| placed == tile).count()
}
