//! Turned and mirrored tiles.

use wfc_grid::Direction4::{East, North, South, West};
use wfc_grid::{Compass, Stagger, Topology};
use wfc_tiles::{Pair, RulesBuilder, TileSet, Transform, Variant};

use crate::{allows, pairs};

const TURN: Transform = Transform { turns: 1, mirrored: false };

#[test]
fn only_distinct_variants_are_made() {
    let count = |topology: Topology, edges: &str| {
        let mut tiles = TileSet::with_compass(topology);
        let transforms = Transform::all(tiles.compass());
        tiles.add_variants("tile", edges.chars(), 1.0, transforms).unwrap().len()
    };
    let squares = ["aaaa", "abab", "aabb", "aaab", "abcd"];
    assert_eq!(squares.map(|edges| count(Topology::Square, edges)), [1, 2, 4, 4, 8]);
    let hexagons = ["aaaaaa", "ababab", "abbabb", "aabbbb", "abcdef"];
    assert_eq!(
        hexagons.map(|edges| count(Topology::Hex(Stagger::OddRows), edges)),
        [1, 2, 3, 6, 12]
    );
    assert_eq!(["aaaaud", "abcdud"].map(|edges| count(Topology::Cube, edges)), [1, 8]);
}

#[test]
fn a_variant_has_moved_edges_and_reports_its_base_and_transform() {
    let mut tiles = TileSet::new();
    tiles.add_tile("....".chars(), 1.0).unwrap();
    let made = tiles.add_variants("sign", "nwse".chars(), 2.0, [TURN, Transform::MIRROR]).unwrap();
    let rules = tiles.compile().unwrap();
    let expected = [
        (Transform::IDENTITY, "nwse", "sign 0"),
        (TURN, "enws", "sign 1"),
        (Transform::MIRROR, "nesw", "sign 4"),
    ];
    assert_eq!(made.len(), 3);
    for (&tile, (transform, edges, name)) in made.iter().zip(expected) {
        assert_eq!(String::from_iter(tiles.tiles()[tile.index()].edges()), edges);
        assert_eq!(rules.variant(tile), Variant { base: made[0], transform });
        assert_eq!(
            (&*rules.name(tile), rules.find(name), rules.weight(tile)),
            (name, Some(tile), 2.0)
        );
    }
    assert_eq!(rules.find_group("sign"), Some(made.into_iter().collect()));
    assert_eq!(rules.find("sign 2"), None);
}

#[test]
fn an_asymmetric_edge_meets_its_reverse_and_not_itself() {
    let mut tiles = TileSet::new();
    let [rising, falling] = [[0, 1], [1, 0]].map(|edge| tiles.add_tile([edge; 4], 1.0).unwrap());
    let rules = tiles.compile().unwrap();
    for side in [North, West, South, East] {
        assert!(rules.neighbours(rising, side).eq([falling]));
    }
}

#[test]
fn a_turned_or_mirrored_pair_fits_exactly_when_the_pair_does() {
    for compass in Topology::ALL.map(Compass::from) {
        let mut tiles = TileSet::with_compass(compass.clone());
        let edges = [[0, 1], [1, 1], [1, 0], [0, 0], [0, 1], [1, 0]];
        let edges = edges[..compass.side_count()].to_vec();
        tiles.add_variants("shore", edges, 1.0, Transform::all(&compass)).unwrap();
        let rules = tiles.compile().unwrap();
        for (pair, transform) in
            pairs(&rules).flat_map(|pair| Transform::all(&compass).map(move |t| (pair, t)))
        {
            let [tile, neighbour] =
                [pair.tile, pair.neighbour].map(|tile| rules.transformed(tile, transform).unwrap());
            let image = Pair::new(tile, transform.side(pair.side, &compass), neighbour);
            assert_eq!(allows(&rules, image), allows(&rules, pair), "{pair:?} by {transform:?}");
        }
    }
}

#[test]
fn a_mirror_swaps_west_and_east_on_every_grid() {
    for compass in Topology::ALL.map(Compass::from) {
        for side in compass.sides() {
            let (name, mirrored) =
                (compass.name(side), compass.name(Transform::MIRROR.side(side, &compass)));
            let (from, to) =
                if name.contains("west") { ("west", "east") } else { ("east", "west") };
            assert_eq!(mirrored, name.replace(from, to));
        }
    }
}

#[test]
fn a_picture_moves_with_its_edges() {
    let (compass, middles) = (Compass::from(Topology::Square), [[1, 0], [0, 1], [1, 2], [2, 1]]);
    for transform in Transform::all(&compass) {
        for side in compass.sides() {
            let moved = middles[transform.side(side, &compass).index()];
            assert_eq!(transform.source(moved, 3), middles[side.index()], "{transform:?}");
        }
    }
}

#[test]
fn a_rule_stated_once_covers_its_orbit_and_keeps_rotations_apart() {
    let mut builder = RulesBuilder::new(Topology::Square);
    let transforms = Transform::all(builder.compass());
    let road =
        builder.add_variants("road", 1.0, transforms, |a, b| a.turns % 2 == b.turns % 2).unwrap();
    for pair in builder.orbit(Pair::new(road[0], North, road[0])) {
        builder.allow(pair).unwrap();
    }
    let rules = builder.compile().unwrap();
    let expected = [(0, North), (0, South), (1, West), (1, East)]
        .map(|(k, side)| Pair::new(road[k], side, road[k]));
    assert!(pairs(&rules).filter(|&pair| allows(&rules, pair)).eq(expected));
}
