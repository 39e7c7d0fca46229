//! Rules from lists of neighbours.

use wfc_grid::Direction4::{East, North, South, West};
use wfc_grid::{Direction4, Side, Topology};
use wfc_tiles::{NeighbourLists, Pair, Rules, RulesBuilder, TileError, TileId};

use crate::{allows, pairs};

const AIR: TileId = TileId::new(0);
const ROCK: TileId = TileId::new(1);

type List<'a> = (TileId, Side, &'a [(TileId, f64)]);

fn list(tile: TileId, side: Direction4, entries: &[(TileId, f64)]) -> List<'_> {
    (tile, side.into(), entries)
}

/// The rules of some lists. When they are refused, the builder must be as it was.
fn compile(all: &[List<'_>]) -> Result<Rules, TileError> {
    let mut builder = RulesBuilder::new(Topology::Square);
    builder.add_tile("air", 1.0)?;
    builder.add_tile("rock", 1.0)?;
    let mut lists = NeighbourLists::default();
    for &(tile, side, entries) in all {
        lists.add(tile, side, entries.iter().copied());
    }
    let outcome = lists.apply(&mut builder);
    let rules = builder.compile()?;
    assert!(outcome.is_ok() || !pairs(&rules).any(|pair| allows(&rules, pair)));
    outcome.map(|()| rules)
}

#[test]
fn a_side_with_no_list_is_implied_with_its_weights() {
    let rules = compile(&[list(AIR, South, &[(ROCK, 3.0)])]).unwrap();
    let allowed = pairs(&rules).filter(|&pair| allows(&rules, pair));
    assert!(allowed.eq([Pair::new(AIR, South, ROCK), Pair::new(ROCK, North, AIR)]));
    assert_eq!(rules.pair_weights(ROCK, North), [(AIR, 3.0)]);
}

#[test]
fn the_two_tiles_of_a_pair_may_weigh_it_differently() {
    let rules =
        compile(&[list(AIR, East, &[(ROCK, 3.0)]), list(ROCK, West, &[(AIR, 0.5)])]).unwrap();
    assert_eq!(rules.pair_weights(AIR, East), [(ROCK, 3.0)]);
    assert_eq!(rules.pair_weights(ROCK, West), [(AIR, 0.5)]);
}

#[test]
fn an_empty_list_allows_nothing_and_is_not_a_missing_list() {
    let air_on_air = [list(AIR, South, &[(AIR, 1.0)]), list(ROCK, North, &[])];
    assert_eq!(compile(&air_on_air).unwrap().neighbours(ROCK, North).count(), 0);
    let air_on_rock = [list(AIR, South, &[(ROCK, 1.0)]), list(ROCK, North, &[])];
    assert!(matches!(compile(&air_on_rock), Err(TileError::ListsDisagree { .. })));
}

#[test]
fn lists_that_disagree_name_the_pair() {
    let lists = [list(AIR, South, &[(AIR, 1.0), (ROCK, 1.0)]), list(ROCK, North, &[(ROCK, 1.0)])];
    let error = compile(&lists).unwrap_err();
    assert!(
        matches!(error, TileError::ListsDisagree { pair, .. } if pair == Pair::new(AIR, South, ROCK))
    );
    assert!(["air", "rock", "south", "north"].iter().all(|word| error.to_string().contains(word)));
}

#[test]
fn a_bad_entry_is_refused() {
    let (good, tile) = (list(AIR, North, &[(AIR, 1.0)]), TileId::new(2));
    let error = compile(&[good, list(ROCK, East, &[(tile, 1.0)])]).unwrap_err();
    assert_eq!(error, TileError::TileNotFound { tile });
    for weight in [-2.0, f64::NAN] {
        let error = compile(&[good, list(ROCK, East, &[(AIR, weight)])]).unwrap_err();
        assert!(error.to_string().contains("air to the east of rock"), "{error}");
    }
}

#[test]
fn an_empty_list_for_an_unknown_tile_or_side_is_refused() {
    let tile = TileId::new(2);
    assert_eq!(compile(&[list(tile, East, &[])]).unwrap_err(), TileError::TileNotFound { tile });
    let error = compile(&[(AIR, Side::new(4), &[])]).unwrap_err();
    assert_eq!(error, TileError::SideNotFound { side: 4, sides: 4 });
}
