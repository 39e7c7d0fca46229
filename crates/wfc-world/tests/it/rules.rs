//! Small sets of rules to build worlds from.

use std::sync::Arc;

use wfc_core::grid::{Axis, Compass, Direction4, Topology};
use wfc_core::illegal_pairs;
use wfc_core::tiles::{Map, Rules, TileId, TileSet};
use wfc_world::{World, WorldBuilder};

/// Pipes with every number of ends but one, so that sides have to be got right.
pub(crate) fn pipes(topology: Topology) -> Arc<Rules> {
    let sides = Compass::from(topology).side_count();
    let mut tiles = TileSet::with_compass(topology);
    for ends in (0..1u32 << sides).filter(|ends| [0, 2, 3].contains(&ends.count_ones())) {
        tiles.add_tile((0..sides).map(|side| ends >> side & 1), 1.0).unwrap();
    }
    tiles.compile().unwrap().into()
}

pub(crate) const AIR: TileId = TileId::new(0);
pub(crate) const ROCK: TileId = TileId::new(8);

/// Ground seen from the side: a tile is solid at some corners, and never above an empty one.
pub(crate) fn terrain() -> Arc<Rules> {
    let mut tiles = TileSet::new();
    for (west, east) in (0..3).flat_map(|west| (0..3).map(move |east| (west, east))) {
        let level = |height: i32| 2 * i32::from(west >= height) + i32::from(east >= height);
        tiles.add_tile([level(2), west, level(1), east], 1.0).unwrap();
    }
    tiles.compile().unwrap().into()
}

pub(crate) fn side_scroller(seed: u64) -> WorldBuilder {
    let world = World::builder(terrain(), Topology::Square, seed).bound(Axis::Y, 24);
    world.border(Direction4::North, AIR).border(Direction4::South, ROCK)
}

#[track_caller]
pub(crate) fn assert_valid(map: &Map) {
    assert_eq!(illegal_pairs(map).next(), None);
}
