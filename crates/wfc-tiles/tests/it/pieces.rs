//! Tiles of several cells, and stamps.

use wfc_grid::Direction4::{East, North};
use wfc_grid::{Side, SquareGrid, Stagger, Topology};
use wfc_tiles::{Map, Pair, Rules, RulesBuilder, Stamp, TileError, TileId, TileSet, Transform};

use crate::{allows, pairs};

/// Grass, a road, a 3x2 house with a door in its north-west cell, and a 2x2 pond.
fn village() -> Rules {
    let mut tiles = TileSet::new();
    let all = Transform::all(tiles.compass());
    tiles.add_named("grass", ['g'; 4], 1.0).unwrap();
    tiles.add_variants("road", "rgrg".chars(), 1.0, all.clone()).unwrap();
    let door = |at, side| if (at, side) == ([0; 3], Side::from(North)) { 'r' } else { 'g' };
    tiles.add_piece("house", [3, 2, 1], door, 6.0, all.clone()).unwrap();
    tiles.add_piece("pond", [2, 2, 1], |_, _| 'g', 1.0, all).unwrap();
    tiles.compile().unwrap()
}

#[test]
fn a_piece_has_only_its_distinct_variants() {
    let rules = village();
    let size = |name| rules.find_group(name).unwrap().len();
    assert_eq!(["house", "house 5", "pond", "pond 3"].map(size), [48, 6, 4, 4]);
    let turned = rules.piece(rules.find("house 1").unwrap()).unwrap();
    assert_eq!((turned.name(), turned.size(), turned.transform().turns), ("house", [2, 3, 1], 1));
    assert_eq!(turned.offset(rules.find("house@0:0 1").unwrap()), Some([0, 2, 0]));
    assert_eq!(turned.parts().map(|part| rules.weight(part)).sum::<f64>(), 6.0);
    assert_eq!(rules.anchors(&rules.find_group("house").unwrap()).len(), 8);
    assert_eq!(rules.describe(&rules.find_group("house").unwrap()), "house");
}

#[test]
fn inside_a_piece_a_part_meets_only_the_next_whatever_is_allowed_or_forbidden() {
    let rules = village();
    let [left, right, grass] = ["pond@0:0", "pond@1:0", "grass"].map(|n| rules.find(n).unwrap());
    let mut builder = RulesBuilder::from(rules);
    builder.forbid(Pair::new(left, East, right)).unwrap();
    builder.allow(Pair::new(left, East, grass)).unwrap();
    let rules = builder.compile().unwrap();
    assert!(rules.neighbours(left, East).eq([right]) && rules.allows(right, East, left));
    for pair in pairs(&rules) {
        assert_eq!(allows(&rules, pair), allows(&rules, pair.reversed(rules.compass())));
    }
}

#[test]
fn pieces_turn_and_mirror_as_one() {
    let rules = village();
    let has_variants = |pair: &Pair| pair.tile.index() > 0 && pair.neighbour.index() > 0;
    for pair in pairs(&rules).filter(has_variants) {
        for transform in Transform::all(rules.compass()) {
            let moved = |tile| rules.transformed(tile, transform).unwrap();
            let side = transform.side(pair.side, rules.compass());
            let image = Pair::new(moved(pair.tile), side, moved(pair.neighbour));
            assert_eq!(allows(&rules, image), allows(&rules, pair), "{pair:?} by {transform:?}");
        }
    }
}

#[test]
fn a_map_lists_a_piece_once_even_across_a_wrapped_edge() {
    let rules = village();
    let names = ["pond@1:0", "grass", "pond@0:0", "pond@1:1", "grass", "pond@0:1"];
    let tiles = names.map(|name| rules.find(name).unwrap());
    let grid = SquareGrid::new(3, 2).unwrap().wrapped([true, false]).unwrap();
    let map = Map::new(grid, rules, tiles.into()).unwrap();
    let placed: Vec<_> = map.pieces().iter().map(|one| (one.piece.name(), one.at)).collect();
    assert_eq!(placed, [("pond", [2, 0, 0])]);
}

fn stamp(rules: &Rules, width: u32, names: &[&str]) -> Stamp {
    let tiles: Vec<Option<TileId>> = names.iter().map(|name| rules.find(name)).collect();
    Stamp { size: [width, tiles.len() as u32 / width, 1], tiles }
}

#[test]
fn the_parts_of_a_stamp_have_the_outer_neighbours_of_their_originals() {
    let before = village();
    let mut builder = RulesBuilder::from(before.clone());
    let corner = stamp(&before, 2, &["road 0", "grass", "road 0", ""]);
    let parts =
        builder.add_stamp("lay-by", &corner, 1.0, Transform::all(before.compass())).unwrap();
    let rules = builder.compile().unwrap();
    assert_eq!(parts.len(), 8 * 3);
    assert_eq!(rules.original(rules.find("lay-by@0:0 1").unwrap()), rules.find("road 1").unwrap());
    assert_eq!(rules.find_group("grass").unwrap().len(), 1 + 8);

    let next = |pair: Pair| rules.piece(pair.tile)?.part_beside(pair.tile, pair.side);
    for pair in pairs(&rules) {
        let expected = if next(pair).or(next(pair.reversed(rules.compass()))).is_some() {
            next(pair) == Some(pair.neighbour)
        } else {
            before.allows(rules.original(pair.tile), pair.side, rules.original(pair.neighbour))
        };
        assert_eq!(allows(&rules, pair), expected, "{pair:?}");
    }
}

#[test]
fn bad_pieces_and_stamps_are_refused() {
    let rules = village();
    let mut builder = RulesBuilder::from(rules.clone());
    let mut refusal = |width, names: &[&str]| {
        builder.add_stamp("yard", &stamp(&rules, width, names), 1.0, []).unwrap_err().to_string()
    };
    assert_eq!(
        refusal(2, &["grass", "road 1"]),
        "yard breaks the rules at 0,0: road 1 to the east of grass is not allowed"
    );
    assert!(refusal(3, &["grass", "", "grass"]).contains("must touch"));

    let add =
        |topology, size| TileSet::with_compass(topology).add_piece("x", size, |_, _| 0, 1.0, []);
    let hex = Topology::Hex(Stagger::OddRows);
    assert_eq!(add(hex, [2, 2, 1]), Err(TileError::PieceGrid { piece: "x".into() }));
    assert_eq!(add(Topology::Square, [200, 200, 1]), Err(TileError::TooManyTiles));
    assert!(add(Topology::Square, [2, 0, 1]).is_err() && add(Topology::Square, [2; 3]).is_err());
}

#[test]
fn appended_rules_keep_their_names_variants_pieces_and_pairs() {
    let (village, mut builder) = (village(), RulesBuilder::new(Topology::Square));
    let lava = builder.add_tile("lava", 1.0).unwrap();
    assert_eq!(builder.append(&village), Ok(TileId::new(1)));
    assert!(matches!(builder.append(&village), Err(TileError::DuplicateName { .. })));
    builder.rename(builder.find("road 1").unwrap(), "lane").unwrap();
    let rules = builder.compile().unwrap();

    let moved = |tile: TileId| TileId::new(tile.index() + 1);
    for pair in pairs(&village) {
        let there = Pair::new(moved(pair.tile), pair.side, moved(pair.neighbour));
        assert_eq!(allows(&rules, there), allows(&village, pair));
    }
    assert_eq!(rules.neighbours(lava, East).count(), 0);
    assert_eq!(rules.find("house 3"), village.find("house 3").map(moved));
    assert_eq!(rules.name(rules.find("road 3").unwrap()), "lane 1");
}
