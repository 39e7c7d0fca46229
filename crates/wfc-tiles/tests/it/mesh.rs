//! Square rules on a quad mesh.

use wfc_grid::QuadMesh;
use wfc_tiles::{Reversible, TileError, TileSet, Transform};

use crate::{allows, pairs};

#[test]
fn tiles_meet_on_a_mesh_exactly_where_their_edges_do() {
    let mut tiles = TileSet::new();
    tiles.add_named("sea", [[0, 0]; 4], 1.0).unwrap();
    for (name, edges) in
        [("shore", [[0, 0], [1, 0], [1, 1], [0, 1]]), ("odd", [[0, 1], [0, 1], [2, 2], [0, 0]])]
    {
        tiles.add_variants(name, edges, 1.0, Transform::all(tiles.compass())).unwrap();
    }
    let rules = tiles.compile().unwrap().for_mesh().unwrap();
    for pair in pairs(&rules) {
        let edge = |tile: wfc_tiles::TileId, side| {
            *tiles.tiles()[tile.index()].edge(QuadMesh::split_side(side).0).unwrap()
        };
        let theirs = edge(pair.neighbour, rules.compass().opposite(pair.side));
        assert_eq!(allows(&rules, pair), edge(pair.tile, pair.side) == theirs.reversed());
    }
    assert_eq!(rules.variant(rules.find("shore 3").unwrap()).transform.turns, 3);
}

#[test]
fn a_tile_that_cannot_turn_is_named() {
    let mut tiles = TileSet::new();
    tiles.add_named("grass", [0; 4], 1.0).unwrap();
    tiles.add_variants("bend", [1, 1, 0, 0], 1.0, Transform::all(tiles.compass())).unwrap();
    tiles.add_named("road", [1, 0, 1, 0], 1.0).unwrap();
    let refused = tiles.compile().unwrap().for_mesh().unwrap_err();
    assert_eq!(refused, TileError::MeshNeedsTurns { tile: "road".into() });
}
