//! Each step of an explanation follows from the earlier ones.

use std::collections::{BTreeMap, BTreeSet};

use wfc_repair::LayeredRepair;
use wfc_repair::core::grid::{CellId, Grid, SquareGrid};
use wfc_repair::core::tiles::{Restriction, Rules, TileId, TileSet};
use wfc_repair::core::{Explanation, Reason, Settings, Solver, WfcError};

use crate::support::*;

fn explanation(error: WfcError) -> Box<Explanation> {
    match error {
        WfcError::CellAlreadyCollapsed(why)
        | WfcError::InvalidTileChoice(why)
        | WfcError::Impossible(why)
        | WfcError::UnresolvableConflicts(why) => why,
        other => panic!("{other}"),
    }
}

/// Works each step out again, pair by pair. Returns whether all rest on the problem alone.
fn check(why: &Explanation, grid: &Grid, rules: &Rules) -> bool {
    let mut known = BTreeMap::<CellId, BTreeSet<TileId>>::new();
    for step in &why.deductions {
        let set = |cell| known.get(&cell).cloned().unwrap_or_else(|| rules.tiles().collect());
        let mut expected = set(step.cell);
        match step.reason {
            Reason::Restriction(index) => {
                assert!(why.restrictions[index].cells().contains(&step.cell), "{why}");
                expected.retain(|&tile| why.restrictions[index].tiles().contains(tile));
            }
            Reason::Neighbour { cell, side } => {
                assert_eq!(grid.neighbour(step.cell, side), Some(cell), "{why}");
                let beside = set(cell);
                expected
                    .retain(|&tile| beside.iter().any(|&other| rules.allows(tile, side, other)));
            }
            _ => expected = step.tiles.iter().collect(),
        }
        assert_eq!(expected, step.tiles.iter().collect(), "{why}");
        known.insert(step.cell, expected);
    }
    why.deductions.iter().all(|step| step.reason != Reason::Given)
}

#[test]
fn a_clash_before_the_first_choice_is_proved_from_the_rules_and_the_blamed_pins() {
    let (proved, long) = (Reached::default(), Reached::default());
    for_roomy_cases(|case| {
        for round in 0..4 {
            let pins =
                (0..=round).map(|at| Restriction::pin(case.pick_cell(at), case.pick_tile(at)));
            let solver = case.solver_with(case.settings, LayeredRepair::new());
            let Err(error) = solver.and_then(|mut solver| solver.restrict(pins)) else { continue };
            let why = explanation(error);
            assert!(check(&why, &case.grid, &case.rules), "{why}");
            let last = why.deductions.last().unwrap();
            assert!(last.tiles.is_empty() && last.cell == why.cell, "{why}");
            proved.when(true);
            long.when(why.deductions.len() > 3);
        }
    });
    proved.at_least(300);
    long.at_least(50);
}

#[test]
fn the_last_conflict_of_a_search_follows_from_what_the_wave_held() {
    let told = Reached::default();
    for_small_cases(|case| {
        let Some(Err(error)) = case.solver().map(|mut solver| solver.run()) else { return };
        let why = explanation(error);
        check(&why, &case.grid, &case.rules);
        told.when(why.deductions.len() == 3);
    });
    told.at_least(10);
}

#[test]
fn the_chain_names_the_cell_that_forced_a_tile_and_not_a_bystander() {
    let mut tiles = TileSet::new();
    let mut add = |name, edges| tiles.add_named(name, edges, 1.0).unwrap();
    let well = add("well", ["-", "-", "shaft", "-"]);
    add("sump", ["shaft", "-", "-", "drain"]);
    add("drain", ["-", "drain", "-", "drain"]);
    let wire = add("wire", ["-", "wire", "-", "wire"]);
    add("earth", ["-"; 4]);
    let (grid, rules) = (SquareGrid::new(7, 3).unwrap(), tiles.compile().unwrap());
    let mut solver = Solver::new(&grid, rules, Settings::seeded(1), LayeredRepair::new()).unwrap();
    let pin = |x, y, tile| Restriction::pin(grid.cell(x, y).unwrap(), tile);
    let error = solver.restrict([pin(0, 0, well), pin(5, 1, wire)]).unwrap_err().to_string();
    assert!(error.contains("0,1 has 0,0 to its north, so it is sump"), "{error}");
    assert!(!error.contains("1,0"), "{error}");
}
