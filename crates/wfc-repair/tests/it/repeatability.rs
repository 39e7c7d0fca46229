//! Different ways to the same map.

use wfc_repair::LayeredRepair;
use wfc_repair::core::tiles::{Map, Restriction, TileId};
use wfc_repair::core::{Order, Settings, Solver, StepResult, WfcError};

use crate::support::*;

/// Checks a property on random cases, and on a map long enough to outgrow the undo history.
fn for_solvers(property: impl Fn(Solver)) {
    for_roomy_cases(|case| case.solver().into_iter().for_each(&property));
    for &order in Order::ALL {
        property(three_colours(&square(28), Settings { order, ..Settings::seeded(3) }));
    }
}

fn step_to_the_end(solver: &mut Solver) -> Result<Map, WfcError> {
    while solver.run_step()? != StepResult::Complete {}
    solver.map()
}

/// The tiles that a run ends with. Failures count as equal, whatever they say.
fn ending(solver: &mut Solver) -> Option<Vec<TileId>> {
    solver.run().ok().map(|map| map.tiles().to_vec())
}

fn take_steps(solver: &mut Solver, count: usize) {
    let _ = (0..count).try_for_each(|_| solver.run_step().map(drop));
}

#[test]
fn running_equals_stepping() {
    for_solvers(|mut solver| assert_eq!(solver.clone().run(), step_to_the_end(&mut solver)));
}

#[test]
fn a_run_can_take_over_from_stepping() {
    for_solvers(|mut solver| {
        let expected = ending(&mut solver.clone());
        take_steps(&mut solver, 5);
        assert_eq!(ending(&mut solver), expected);
    });
}

#[test]
fn vector_and_portable_instructions_give_the_same_map() {
    let property = |mut vector: Solver| {
        let mut portable = vector.clone();
        vector.use_vector_instructions(true);
        portable.use_vector_instructions(false);
        assert_eq!(vector.run(), portable.run());
        assert_eq!(vector.stats(), portable.stats());
    };
    for_solvers(property);
    for_widest_cases(|case| case.solver().into_iter().for_each(property));
}

#[test]
fn a_snapshot_restores_the_wave_and_all_that_follows() {
    for_solvers(|mut solver| {
        take_steps(&mut solver, 4);
        let (snapshot, wave, stats) = (solver.snapshot(), picture(solver.wave()), *solver.stats());
        let first = solver.run();
        solver.reset(99);
        solver.restore(&snapshot);
        assert_eq!((picture(solver.wave()), *solver.stats()), (wave, stats));
        assert_eq!(solver.run(), first);
    });
}

#[test]
fn changed_cells_lists_every_cell_whose_candidates_changed() {
    for_solvers(|mut solver| {
        let mut before = picture(solver.wave());
        for number in 0..150 {
            let Ok(step) = solver.run_step() else { break };
            let (after, listed) = (picture(solver.wave()), solver.changed_cells());
            assert!(listed.is_sorted_by(|a, b| a < b));
            for cell in differences(&before, &after) {
                assert!(listed.contains(&cell), "{step:?} changed {cell} unlisted");
            }
            if step == StepResult::Complete {
                // A first step reports what was decided before it.
                return assert!(number == 0 || listed.is_empty());
            }
            before = after;
        }
    });
}

#[test]
fn a_reset_solver_equals_a_fresh_one() {
    for_roomy_cases(|case| {
        let Some(mut fresh) = case.solver() else { return };
        let settings = Settings { seed: !case.settings.seed, ..case.settings };
        let mut used = case.solver_with(settings, LayeredRepair::new()).unwrap();
        let _ = used.run();
        used.reset(case.settings.seed);
        assert_eq!(used.seed(), fresh.seed());
        assert_eq!(picture(used.wave()), picture(fresh.wave()));
        assert_eq!(ending(&mut used), ending(&mut fresh));
    });
}

/// Has a solver refuse calls at the start and after each of a few steps, and passes it to
/// `compare` with a copy from before the call.
fn for_refusals(compare: impl Fn(Solver, Solver)) {
    let refused = Reached::default();
    for_roomy_cases(|case| {
        let Some(mut solver) = case.solver() else { return };
        for round in 0..4 {
            let pin = |salt| Restriction::pin(case.pick_cell(salt), case.pick_tile(salt));
            let mut asked = solver.clone();
            if asked.restrict((3 * round..3 * round + 3).map(pin)).is_err() {
                refused.when(true);
                compare(asked, solver.clone());
            }
            take_steps(&mut solver, round + 1);
        }
    });
    refused.at_least(100);
}

#[test]
fn refused_pins_leave_the_wave_and_the_restrictions_as_they_were() {
    for_refusals(|mut asked, mut untouched| {
        assert_eq!(picture(asked.wave()), picture(untouched.wave()));
        assert_eq!(asked.wave().open_count(), untouched.wave().open_count());
        asked.reset(1);
        untouched.reset(1);
        assert_eq!(picture(asked.wave()), picture(untouched.wave()));
    });
}

#[test]
fn refused_pins_do_not_change_the_map_that_follows() {
    for_refusals(|mut asked, mut untouched| assert_eq!(ending(&mut asked), ending(&mut untouched)));
}
