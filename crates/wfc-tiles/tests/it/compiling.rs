//! From edges and tests of pairs to rules.

use std::cell::RefCell;
use std::collections::HashSet;

use wfc_grid::Direction4::{East, North, South, West};
use wfc_grid::{CellId, Compass, Direction, Side, SquareGrid, Topology};
use wfc_tiles::{MAX_TILES, Map, Pair, RulesBuilder, Tile, TileError, TileId, TileSet};

use crate::{allows, pairs};

#[derive(Clone, Copy, PartialEq)]
struct Beside;

impl Direction for Beside {
    const ALL: &'static [Self] = &[Self];

    fn opposite(self) -> Self {
        self
    }

    fn name(self) -> &'static str {
        "beside"
    }
}

fn compasses() -> impl Iterator<Item = Compass> {
    Topology::ALL.into_iter().map(Compass::from).chain(Compass::of::<Beside>())
}

/// Tiles whose edges are scattered over `labels` labels.
fn scattered(compass: Compass, count: usize, labels: u64) -> TileSet<u64> {
    let (mut tiles, mut state) = (TileSet::with_compass(compass.clone()), 1u64);
    for _ in 0..count {
        let label = |_| {
            state = state.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(1);
            (state >> 33) % labels
        };
        tiles.add_tile(compass.sides().map(label), 1.0).unwrap();
    }
    tiles
}

#[test]
fn equal_labels_fit_by_either_route() {
    for compass in compasses() {
        for count in [1, 63, 64, 65, 129] {
            let tiles = scattered(compass.clone(), count, 5);
            let equal =
                |a: &Tile<u64>, side, b: &Tile<u64>| a.edge(side) == b.edge(compass.opposite(side));
            for rules in [tiles.compile().unwrap(), tiles.compile_with(&equal).unwrap()] {
                for pair in pairs(&rules) {
                    let [a, b] = [pair.tile, pair.neighbour].map(|id| &tiles.tiles()[id.index()]);
                    assert_eq!(allows(&rules, pair), equal(a, pair.side, b), "{pair:?}");
                }
            }
        }
    }
}

#[test]
fn each_pair_is_judged_once_and_the_answer_holds_both_ways() {
    for compass in compasses() {
        let asked = RefCell::new(HashSet::new());
        let judge = |a: &Tile<u64>, side, b: &Tile<u64>| {
            let pair = Pair::new(a.id(), side, b.id());
            assert!(asked.borrow_mut().insert(pair.min(pair.reversed(&compass))), "{pair:?} again");
            a.edge(side) < b.edge(side)
        };
        let rules = scattered(compass.clone(), 9, 4).compile_with(&judge).unwrap();
        for (pair, back) in pairs(&rules).map(|pair| (pair, pair.reversed(&compass))) {
            assert!(asked.borrow().contains(&pair.min(back)));
            assert_eq!(allows(&rules, pair), allows(&rules, back));
        }
    }
}

#[test]
fn a_thousand_tiles_with_64_labels_take_under_100_kb() {
    let tiles = scattered(Topology::Square.into(), 1000, 64);
    let equal =
        |a: &Tile<u64>, side, b: &Tile<u64>| a.edge(side) == b.edge(tiles.compass().opposite(side));
    for rules in [tiles.compile().unwrap(), tiles.compile_with(&equal).unwrap()] {
        assert!(rules.table_bytes() < 100_000, "{}", rules.table_bytes());
    }
}

#[test]
fn adding_or_forbidding_a_pair_changes_no_other() {
    let before = scattered(Topology::Square.into(), 64, 2).compile().unwrap();
    let forbidden = pairs(&before).find(|&pair| allows(&before, pair)).unwrap();
    let mut builder = RulesBuilder::from(before.clone());
    builder.forbid(forbidden).unwrap();
    let added = Pair::new(builder.add_tile("new", 1.0).unwrap(), East, TileId::new(5));
    builder.allow(added).unwrap();
    let after = builder.compile().unwrap();
    let changed: HashSet<_> =
        pairs(&after).filter(|&pair| allows(&after, pair) != allows(&before, pair)).collect();
    let expected =
        [forbidden, added].into_iter().flat_map(|pair| [pair, pair.reversed(after.compass())]);
    assert_eq!(changed, expected.collect());
}

#[test]
fn dead_tiles_are_listed_with_how_far_from_a_border_they_reach() {
    let mut tiles = TileSet::new();
    tiles.add_tile(["sky"; 4], 1.0).unwrap();
    let roof = tiles.add_tile(["nothing", "sky", "wall", "sky"], 1.0).unwrap();
    let wall = tiles.add_tile(["wall", "sky", "sky", "sky"], 1.0).unwrap();
    let rules = tiles.compile().unwrap();
    assert!(rules.dead_ends().eq([(roof, North.into())]));
    let dead = rules.dead_tiles().into_iter().map(|dead| (dead.tile, dead.side, dead.reach));
    assert!(dead.eq([(roof, North.into(), 0), (wall, North.into(), 1)]));
}

#[test]
fn a_bad_tile_is_named_and_not_added() {
    let mut tiles = TileSet::new();
    tiles.add_named("sea", [0; 4], 0.0).unwrap();
    for weight in [-1.0, f64::NAN, f64::INFINITY] {
        let error = tiles.add_named("reef", [0; 4], weight).unwrap_err();
        assert!(matches!(&error, TileError::InvalidWeight { of, .. } if of == "reef"), "{error}");
    }
    for found in [0, 3, 5] {
        let error = TileError::EdgeCount { tile: "reef".into(), found, expected: 4 };
        assert_eq!(tiles.add_named("reef", vec![0; found], 1.0), Err(error));
    }
    let twice = TileError::DuplicateName { name: "sea".into() };
    assert_eq!(tiles.add_named("sea", [0; 4], 1.0), Err(twice));
    assert_eq!(tiles.add_named("reef", [0; 4], 1.0), Ok(TileId::new(1)));
}

#[test]
fn no_tiles_and_too_many_are_refused() {
    assert_eq!(TileSet::<u8>::new().compile().unwrap_err(), TileError::NoTiles);
    let mut full = scattered(Topology::Square.into(), MAX_TILES, 2);
    assert_eq!(full.add_tile([0; 4], 1.0), Err(TileError::TooManyTiles));
    assert_eq!(full.compile().unwrap().tile_count(), MAX_TILES);
}

#[test]
fn an_unknown_tile_or_side_is_refused_and_fits_nothing() {
    let rules = scattered(Topology::Square.into(), 2, 1).compile().unwrap();
    let (known, tile) = (TileId::new(0), TileId::new(2));
    let mut builder = RulesBuilder::from(rules.clone());
    for (pair, error) in [
        (Pair::new(known, West, tile), TileError::TileNotFound { tile }),
        (Pair::new(tile, South, known), TileError::TileNotFound { tile }),
        (Pair::new(known, Side::new(4), known), TileError::SideNotFound { side: 4, sides: 4 }),
    ] {
        assert_eq!(builder.allow(pair), Err(error));
        assert!(!allows(&rules, pair));
    }
}

#[test]
fn a_map_takes_only_known_tiles_one_for_each_cell() {
    let rules = scattered(Topology::Square.into(), 2, 1).compile().unwrap();
    let (known, tile) = (TileId::new(1), TileId::new(2));
    let map = |tiles| Map::new(SquareGrid::new(2, 1).unwrap(), rules.clone(), tiles);
    assert_eq!(map(vec![known]), Err(TileError::CellCount { found: 1, expected: 2 }));
    assert_eq!(map(vec![known, tile]), Err(TileError::TileNotFound { tile }));
    let mut map = map(vec![known; 2]).unwrap();
    assert!(map.set(CellId::new(0), tile).is_err() && map.set(CellId::new(2), known).is_err());
    assert_eq!(map.tiles(), [known; 2]);
}

#[test]
fn no_tile_can_share_the_name_of_an_unnamed_one() {
    let taken = |name: &str| Err(TileError::DuplicateName { name: name.into() });
    let mut tiles = TileSet::new();
    tiles.add_tile([0; 4], 1.0).unwrap();
    assert_eq!(tiles.add_named("tile 0", [0; 4], 1.0), taken("tile 0"));
    tiles.add_named("tile 2", [0; 4], 1.0).unwrap();
    assert_eq!(tiles.add_tile([0; 4], 1.0), taken("tile 2"));
}
