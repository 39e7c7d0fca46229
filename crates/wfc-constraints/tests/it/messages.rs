//! What a newcomer reads when there is no map.

use insta::assert_snapshot;
use wfc_constraints::{Connected, Count, Joined, LongestRun, Mirror, Passage, Separation};
use wfc_core::grid::{Axis, CellId, Direction4, SquareGrid, Topology};
use wfc_core::tiles::{Pair, Restriction, RulesBuilder, TileGroup, TileId, TileSet};
use wfc_core::{Constraint, Settings, Solver};
use wfc_repair::LayeredRepair;

use crate::rules::{CHEST, FLOOR, WALL, caves, solver};

fn grid() -> SquareGrid {
    SquareGrid::new(9, 6).unwrap()
}

#[test]
fn clashing_pins() {
    let mut tiles = TileSet::new();
    let [air, _, _, rock] = [("air", 0, 0), ("grass", 0, 1), ("soil", 1, 2), ("rock", 2, 2)]
        .map(|(name, above, below)| tiles.add_named(name, [above, 9, below, 9], 1.0).unwrap());
    let mut solver = solver(grid(), tiles.compile().unwrap(), 1);
    let cell = |x, y| grid().cell(x, y).unwrap();
    solver.pre_collapse(cell(4, 1), air).unwrap();
    solver.pre_collapse(cell(7, 5), rock).unwrap();
    assert_snapshot!(solver.pre_collapse(cell(4, 3), rock).unwrap_err());
}

#[test]
fn a_dead_end_tile() {
    let mut builder = RulesBuilder::new(Topology::Square);
    let [hall, gate] = ["hall", "gate"].map(|name| builder.add_tile(name, 1.0).unwrap());
    for (tile, side, other) in [
        (hall, Direction4::East, gate),
        (hall, Direction4::South, hall),
        (gate, Direction4::South, gate),
    ] {
        builder.allow(Pair::new(tile, side, other)).unwrap();
    }
    let error =
        Solver::new(grid(), builder.compile().unwrap(), Settings::seeded(1), LayeredRepair::new());
    assert_snapshot!(error.unwrap_err());
}

#[test]
fn an_impossible_count() {
    let mut solver = solver(grid(), caves(), 1);
    assert_snapshot!(solver.constrain(Count::new(CHEST, 60..)).unwrap_err());
    assert!(solver.run().is_ok(), "the refused constraint is gone");
}

#[test]
fn counts_that_contradict_each_other() {
    let mut solver = solver(grid(), caves(), 1);
    solver.constrain(Count::new(CHEST, 30..)).unwrap();
    solver.constrain(Count::new(WALL, 30..)).unwrap();
    let message = solver.run().unwrap_err().to_string();
    assert!(
        message.contains("at least 30 of chest") && message.contains("at least 30 of wall"),
        "{message}"
    );
}

#[test]
fn a_walled_off_area() {
    let mut solver = solver(grid(), caves(), 1);
    let ends = [grid().cell(0, 0).unwrap(), grid().cell(8, 5).unwrap()];
    let dam = Restriction::new(grid().rect(4..5, 0..6).unwrap(), WALL).labelled("the dam");
    solver.restrict([dam, Restriction::new(ends, FLOOR).labelled("the two camps")]).unwrap();
    let passage = Passage::tiles([FLOOR, CHEST]);
    assert_snapshot!(solver.constrain(Connected::new(passage.clone())).unwrap_err());
    assert_snapshot!(solver.constrain(Joined::new(ends, passage)).unwrap_err());
}

#[test]
fn malformed_constraints_are_named() {
    let (most, least) = (3, 5);
    let malformed: [Box<dyn Constraint>; 8] = [
        Count::new(CHEST, least..=most).into(),
        Count::new(TileGroup::default(), 1..).into(),
        Count::new(CHEST, 1..).within([CellId::new(54)]).into(),
        Separation::new(TileId::new(3), 2).into(),
        Separation::new(CHEST, 0).into(),
        LongestRun::new(WALL, Axis::Z, 2).into(),
        Mirror::new(Axis::X).pairing(WALL, FLOOR).pairing(WALL, CHEST).into(),
        Joined::new([CellId::new(0)], Passage::tiles(FLOOR)).into(),
    ];
    let mut solver = solver(grid(), caves(), 1);
    let messages =
        malformed.map(|constraint| solver.constrain(constraint).unwrap_err().to_string());
    assert_snapshot!(messages.join("\n"));
}
