//! Turned and mirrored tiles.

use wfc_grid::Direction4::{East, North, South, West};
use wfc_grid::{Compass, CubeDirection, Direction, Stagger, Topology};
use wfc_tiles::{Face, Pair, RulesBuilder, TileError, TileSet, Transform, Variant};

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

#[test]
fn a_variant_has_the_name_and_data_of_its_base() {
    let mut tiles = TileSet::new();
    let plain = tiles.add_named("room 101", [0; 4], 1.0).unwrap();
    let bends = tiles.add_variants("bend", [1, 1, 0, 0], 1.0, [TURN]).unwrap();
    tiles.set_data(bends[1], 7_u32).unwrap();
    tiles.set_data(bends[0], "gravel").unwrap();
    let rules = tiles.compile().unwrap();
    for tile in bends {
        assert_eq!(rules.base_name(tile), "bend");
        assert_eq!((rules.data(tile), rules.data(tile)), (Some(&7_u32), Some(&"gravel")));
    }
    assert_eq!((rules.base_name(plain), rules.data::<u32>(plain)), ("room 101", None));
}

#[test]
fn directions_of_your_own_cannot_be_turned() {
    #[derive(Clone, Copy, PartialEq)]
    struct Way(usize);
    impl Direction for Way {
        const ALL: &'static [Self] = &[Self(0), Self(1), Self(2), Self(3)];
        fn opposite(self) -> Self {
            Self(self.0 ^ 2)
        }
        fn name(self) -> &'static str {
            ["in", "left", "out", "right"][self.0]
        }
    }
    let compass = Compass::of::<Way>().unwrap();
    let mut tiles = TileSet::with_compass(compass.clone());
    let four = Vec::from_iter((0..4).map(|turns| Transform { turns, mirrored: false }));
    for transforms in [four, Transform::all(&compass).collect()] {
        let refused = tiles.add_variants("bend", [1, 1, 0, 0], 1.0, transforms);
        assert_eq!(refused, Err(TileError::CannotTurn { tile: "bend".into() }));
    }
    assert!(tiles.tiles().is_empty());
}

#[test]
fn the_transforms_of_a_cube_compose_as_they_move_its_faces() {
    let cube = Compass::from(Topology::Cube);
    assert!(Transform::all_3d().map(|transform| transform.index(&cube)).eq(0..48));
    for (a, b) in Transform::all_3d().flat_map(|a| Transform::all_3d().map(move |b| (a, b))) {
        for side in cube.sides() {
            assert_eq!(a.then(b, &cube).side(side, &cube), b.side(a.side(side, &cube), &cube));
        }
        let (at, size) = ([0, 1, 3], [2, 4, 5]);
        let in_turn = b.position(a.position(at, size), a.size(size));
        assert_eq!(a.then(b, &cube).position(at, size), in_turn);
    }
}

#[test]
fn a_cube_has_24_turns_on_request() {
    let count = |edges: &str| {
        let turns = Transform::all_3d().filter(|transform| !transform.mirrored);
        let mut tiles = TileSet::with_compass(Topology::Cube);
        tiles.add_variants("tile", edges.chars(), 1.0, turns).unwrap().len()
    };
    assert_eq!(["......", "p.p...", "p..p..", "p.....", "abcdef"].map(count), [1, 3, 12, 6, 24]);

    let mut tiles = TileSet::with_compass(Topology::Cube);
    let refused = tiles.add_variants("ramp", [[0, 1]; 6], 1.0, Transform::all_3d());
    assert_eq!(refused, Err(TileError::CannotTilt { tile: "ramp".into() }));
}

#[test]
fn faces_with_a_facing_stack_only_in_the_same_transform() {
    use CubeDirection::{East, North, Up};
    let (air, joint) = (Face::new('.'), Face::new('d').facing(North).hand(East));
    let mut tiles = TileSet::with_compass(Topology::Cube);
    let [low, high] = [("low", [joint, air]), ("high", [air, joint])].map(|(name, [up, down])| {
        tiles.add_variants(name, [air, air, air, air, up, down], 1.0, Transform::all_3d()).unwrap()
    });
    let rules = tiles.compile().unwrap();
    assert_eq!((low.len(), high.len()), (48, 48));
    for (&low, &high) in low.iter().zip(&high) {
        let top = rules.variant(low).transform.side(Up, rules.compass());
        assert!(rules.neighbours(low, top).filter(|&t| rules.base_name(t) == "high").eq([high]));
    }
}
