//! Constraints that rule each other out, or must share the map.

use wfc_constraints::{Connected, Count, Joined, Mirror, Passage, Separation};
use wfc_core::grid::{Axis, CellId, SquareGrid};
use wfc_core::tiles::{Map, Restriction, TileId};
use wfc_core::{Solver, Term, WfcError};

use crate::rules::{CHEST, FLOOR, WALL, caves, count, solver};

fn cave(side: u32, seed: u64) -> Solver {
    solver(SquareGrid::new(side, side).unwrap(), caves(), seed)
}

/// Why the two cannot hold together, which must be the same in either order; `None` if the
/// solver takes both.
fn objection(side: u32, one: impl Into<Term>, other: impl Into<Term>) -> Option<String> {
    let (one, other) = (one.into(), other.into());
    let [first, second] = [[&one, &other], [&other, &one]].map(|terms| {
        let mut solver = cave(side, 1);
        match terms.into_iter().try_for_each(|term| solver.constrain(term.clone())) {
            Ok(()) => None,
            Err(WfcError::Impossible(why)) => Some(why.to_string()),
            Err(error) => panic!("{error}"),
        }
    });
    assert_eq!(first, second);
    first
}

#[test]
fn a_path_needs_as_many_cells_as_its_shortest_way() {
    for side in [3, 16, 101] {
        let (corners, needed) = ([0, side * side - 1].map(CellId::new), 2 * side - 1);
        let path = || Joined::new(corners, Passage::tiles(FLOOR));
        let why = objection(side as u32, path(), Count::new(FLOOR, ..needed)).unwrap();
        assert!(why.contains(&format!("needs {needed} cells")), "{why}");
        assert_eq!(objection(side as u32, path(), Count::new(FLOOR, ..=needed)), None);
    }
}

#[test]
fn two_tiles_are_never_further_apart_than_the_corners() {
    for side in [2, 8, 101] {
        let (two, across) = (|| Count::new(CHEST, 2..=2), 2 * side as usize - 2);
        let why = objection(side, two(), Separation::new(CHEST, across + 1)).unwrap();
        assert!(why.contains("no two cells are that far apart"), "{why}");
        assert_eq!(objection(side, two(), Separation::new(CHEST, across)), None);
    }
}

#[test]
fn a_mirror_allows_an_odd_count_only_with_a_middle_column() {
    let three = || Count::new(CHEST, 3..=3);
    for side in [4, 8, 100] {
        assert!(objection(side, three(), Mirror::new(Axis::X)).unwrap().contains("even"));
        assert_eq!(objection(side + 1, three(), Mirror::new(Axis::X)), None);
        assert_eq!(objection(side, Count::new(CHEST, 3..=4), Mirror::new(Axis::X)), None);
    }
}

#[test]
fn a_count_that_pins_have_met_rules_its_tiles_out_of_the_other_cells() {
    let mut solver = cave(5, 1);
    solver.constrain(Count::new(CHEST, ..=1)).unwrap();
    solver.pre_collapse(CellId::new(0), CHEST).unwrap();
    assert_eq!(solver.wave().candidates(CellId::new(24)), [WALL, FLOOR].into());
}

fn connect(solver: &mut Solver, areas: &[TileId]) -> Map {
    for &tile in areas {
        solver.constrain(Connected::new(Passage::tiles(tile))).unwrap();
    }
    let map = solver.run().unwrap();
    for &tile in areas {
        assert!(wfc_core::Constraint::holds(&Connected::new(Passage::tiles(tile)), &map));
    }
    map
}

#[test]
fn several_areas_share_the_map_along_a_winding_shore() {
    for (seed, areas) in (0..6).zip([&[FLOOR, WALL][..], &[FLOOR, WALL, CHEST]].into_iter().cycle())
    {
        let map = connect(&mut cave(48, seed), areas);
        assert!(areas.iter().all(|&tile| count(&map, tile) > 0));
        assert!([FLOOR, WALL].into_iter().all(|tile| count(&map, tile) > 48 * 48 / 4), "{map}");
        let is_shore = |&cell: &CellId| {
            let mut around = map.grid().neighbours(cell);
            map.tile(cell) == Some(FLOOR) && around.any(|(_, other)| map.tile(other) == Some(WALL))
        };
        assert!(map.grid().cells().filter(is_shore).count() > 2 * 48, "{map}");
    }
}

#[test]
fn several_areas_keep_a_border_and_pins() {
    for seed in 0..4 {
        let (mut solver, grid) = (cave(40, seed), SquareGrid::new(40, 40).unwrap());
        let whole = solver.wave().grid().clone();
        let rim = whole.compass().sides().flat_map(|side| whole.border(side));
        solver.restrict([Restriction::new(rim, WALL)]).unwrap();
        for at in [4, 35] {
            solver.pre_collapse(grid.cell(at, at).unwrap(), FLOOR).unwrap();
        }
        assert!(count(&connect(&mut solver, &[FLOOR, WALL]), FLOOR) > 400);
    }
}
