//! The solver's answers on random cases, beside those of the oracle.

use std::sync::Arc;

use wfc_repair::LayeredRepair;
use wfc_repair::core::grid::CellId;
use wfc_repair::core::tiles::{Map, TileGroup};
use wfc_repair::core::{
    Conflict, Order, Recovery, Restart, Search, Settings, Solver, StepResult, WfcError,
    illegal_pairs,
};

use crate::support::*;

/// Every order, with and without deferral.
fn all_settings(case: &Case) -> impl Iterator<Item = Settings> {
    Order::ALL.iter().flat_map(move |&order| {
        [true, false].map(|exact_propagation| Settings {
            order,
            exact_propagation,
            ..case.settings
        })
    })
}

fn solve(
    case: &Case,
    settings: Settings,
    recovery: impl Recovery + 'static,
) -> Result<Map, WfcError> {
    case.solver_with(settings, recovery)?.run()
}

fn check_root(case: &Case) {
    let expected = case.fixed_point(case.allowed());
    let expected = expected.map(|cells| cells.iter().map(|&kinds| case.tiles_of(kinds)).collect());
    assert_eq!(case.solver().map(|solver| picture(solver.wave())), expected);
}

/// Checks the steps up to the first conflict, and says how many there were.
fn check_steps(case: &Case) -> usize {
    let settings = Settings { exact_propagation: true, ..case.settings };
    let Ok(mut solver) = case.solver_with(settings, Restart) else { return 0 };
    let kinds_in = |tiles: &TileGroup| tiles.iter().fold(0, |kinds, tile| kinds | case.kind(tile));
    let (mut before, mut steps) = (picture(solver.wave()), 0);
    while solver.run_step() == Ok(StepResult::Collapsed) {
        let after = picture(solver.wave());
        let explains = |chosen: &CellId| {
            let mut start = before.clone();
            start[chosen.index()] = after[chosen.index()].clone();
            case.fixed_point(start.iter().map(kinds_in).collect()).is_some_and(|kinds| {
                start.iter().zip(kinds).zip(&after).all(|((start, kinds), after)| {
                    start.iter().filter(|&tile| case.kind(tile) & kinds != 0).eq(after.iter())
                })
            })
        };
        let changed = differences(&before, &after);
        let mut collapsed = changed.iter().filter(|cell| after[cell.index()].len() == 1);
        assert!(collapsed.any(explains), "no one choice leads from {before:?} to {after:?}");
        (before, steps) = (after, steps + 1);
    }
    steps
}

fn check_repaired(case: &Case, settings: Settings, solvable: bool) {
    // A case with no map may use its whole budget, so only those with one get the default.
    let work_budget = settings.work_budget.filter(|_| !solvable);
    match solve(case, Settings { work_budget, ..settings }, LayeredRepair::new()) {
        Ok(map) => assert!(case.is_valid(&map), "{settings:?}\n{map}"),
        Err(error) => assert!(!solvable, "{settings:?}\n{error}"),
    }
}

#[test]
fn restrictions_propagate_to_the_true_fixed_point() {
    for_small_cases(check_root);
    for_roomy_cases(check_root);
}

#[test]
fn exact_propagation_reaches_the_true_fixed_point_after_each_choice() {
    let several_steps = Reached::default();
    for_small_cases(|case| several_steps.when(check_steps(case) > 1));
    several_steps.at_least(200);
}

#[test]
fn repair_solves_exactly_the_solvable_cases_in_every_order() {
    let (with_map, without) = (Reached::default(), Reached::default());
    for_small_cases(|case| {
        let solvable = case.is_solvable(&case.allowed());
        all_settings(case).for_each(|settings| check_repaired(case, settings, solvable));
        with_map.when(solvable);
        without.when(!solvable && case.solver().is_some());
    });
    with_map.at_least(300);
    without.at_least(20);
}

#[test]
fn the_widest_sets_propagate_and_solve_like_the_narrow_ones() {
    let several_steps = Reached::default();
    for_widest_cases(|case| {
        check_root(case);
        several_steps.when(check_steps(case) > 1);
        let settings = Settings { work_budget: Some(200), ..case.settings };
        check_repaired(case, settings, case.is_solvable(&case.allowed()));
    });
    several_steps.at_least(9);
}

#[test]
fn a_small_case_with_few_tiles_and_no_map_is_proved_impossible() {
    let proved = Reached::default();
    for_small_cases(|case| {
        if case.rules.tile_count() <= 5
            && case.solver().is_some()
            && !case.is_solvable(&case.allowed())
        {
            let settings = Settings { work_budget: None, ..case.settings };
            let outcome = solve(case, settings, LayeredRepair::new());
            assert!(matches!(outcome, Err(WfcError::Impossible(_))), "{outcome:?}");
            proved.when(true);
        }
    });
    proved.at_least(10);
}

#[test]
fn restart_gives_valid_maps_and_says_impossible_only_when_it_is() {
    for_small_cases(|case| {
        let settings = Settings { work_budget: Some(500), ..case.settings };
        match solve(case, settings, Restart) {
            Ok(map) => assert!(case.is_valid(&map), "{map}"),
            Err(WfcError::UnresolvableConflicts(_)) => {}
            Err(error) => assert!(!case.is_solvable(&case.allowed()), "{error}"),
        }
    });
}

#[test]
fn maps_that_needed_repair_are_valid() {
    let repaired = Reached::default();
    for_roomy_cases(|case| {
        let Some(mut solver) = case.solver() else { return };
        if let Ok(map) = solver.run() {
            assert!(case.is_valid(&map), "{map}");
            repaired.when(solver.stats().conflicts > 0);
        }
    });
    repaired.at_least(10);
}

#[test]
fn the_verifier_agrees_with_the_oracle() {
    for_small_cases(|case| {
        let tiles = case.grid.cells().map(|cell| case.pick_tile(cell.index())).collect();
        let map = Map::new(&case.grid, case.rules.clone(), tiles).unwrap();
        let kinds: Vec<_> = map.tiles().iter().map(|&tile| case.kind(tile)).collect();
        assert_eq!(illegal_pairs(&map).next().is_none(), case.is_solvable(&kinds));
    });
}

/// Pins a candidate between steps, and returns the pins that were accepted.
fn pin_while_stepping(case: &Case, solver: &mut Solver) -> Vec<(CellId, TileGroup)> {
    let mut pins = Vec::new();
    for round in 0..4 {
        let cell = case.pick_cell(round);
        let candidates = solver.wave().candidates(cell);
        let tile = candidates.iter().nth(case.pick(round, candidates.len())).unwrap();
        if solver.pre_collapse(cell, tile).is_ok() {
            pins.push((cell, tile.into()));
        }
        if (0..=round).any(|_| solver.run_step().is_err()) {
            break;
        }
    }
    pins
}

#[test]
fn pins_added_before_and_during_a_run_survive_every_step() {
    let conflicts = Reached::default();
    let property = |case: &Case| {
        let Some(mut solver) = case.solver() else { return };
        let pins = pin_while_stepping(case, &mut solver);
        while let Ok(step) = solver.run_step() {
            for (cell, tile) in &pins {
                assert_eq!(solver.wave().candidates(*cell), *tile, "after {step:?}");
            }
            conflicts.when(step != StepResult::Collapsed && step != StepResult::Complete);
            if step == StepResult::Complete {
                return assert!(case.is_valid(&solver.map().unwrap()));
            }
        }
    };
    for_small_cases(property);
    for_roomy_cases(property);
    conflicts.at_least(50);
}

#[test]
fn impossible_stays_true_when_pins_are_added_during_a_run() {
    for_small_cases(|case| {
        let settings = Settings { work_budget: Some(50_000), ..case.settings };
        let Ok(mut solver) = case.solver_with(settings, LayeredRepair::new()) else { return };
        let mut allowed = case.allowed();
        if !case.is_solvable(&allowed) {
            return;
        }
        for (cell, tiles) in pin_while_stepping(case, &mut solver) {
            tiles.iter().for_each(|tile| allowed[cell.index()] &= case.kind(tile));
        }
        if case.is_solvable(&allowed) {
            solver.run().unwrap();
        }
    });
}

/// At a conflict, makes choices until it is stuck or done, and checks each on the way back.
#[derive(Clone, Debug)]
struct Retrace(Arc<Reached>);

impl Recovery for Retrace {
    fn recover(&mut self, search: &mut Search, _: Conflict) -> Result<(), Conflict> {
        search.restart(search.order())?;
        let mut saved = Vec::new();
        for cell in search.wave().grid().cells().take(Search::HISTORY) {
            if search.wave().candidate_count(cell) > 1 {
                saved.push((cell, picture(search.wave()), search.wave().open_count()));
                if search.decide(cell).is_err() {
                    break;
                }
            }
        }
        self.0.when(saved.len() > 1);
        for (cell, candidates, open) in saved.into_iter().rev() {
            assert_eq!(search.roll_back().map(|choice| choice.cell), Some(cell));
            assert_eq!((picture(search.wave()), search.wave().open_count()), (candidates, open));
        }
        assert_eq!(search.roll_back(), None);
        Ok(())
    }
}

#[test]
fn rolling_back_restores_the_wave_exactly() {
    let deep = Arc::new(Reached::default());
    let property = |case: &Case| {
        let settings = Settings { work_budget: Some(300), ..case.settings };
        if let Ok(map) = solve(case, settings, Retrace(deep.clone())) {
            assert!(case.is_valid(&map), "{map}");
        }
    };
    for_small_cases(property);
    for_roomy_cases(property);
    deep.at_least(50);
}
