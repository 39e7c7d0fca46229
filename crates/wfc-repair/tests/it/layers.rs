//! What layered repair solves, and how far it reaches.

use std::sync::Arc;

use wfc_repair::LayeredRepair;
use wfc_repair::core::{
    Conflict, Order, Recovery, Restart, Search, Settings, Solver, StepResult, WfcError,
};

use crate::support::*;

#[test]
fn repair_solves_what_restart_cannot_on_the_same_budget() {
    let grid = square(100);
    for seed in 0..3 {
        let settings = Settings { work_budget: Some(500_000), ..Settings::seeded(seed) };
        let restarted = Solver::new(&grid, colours(3), settings, Restart).unwrap().run();
        assert!(matches!(restarted, Err(WfcError::UnresolvableConflicts(_))));
        assert_legal(&three_colours(&grid, settings).run().unwrap());
    }
}

/// Layered repair, watched for decided cells that change beyond `layers` rings of a conflict.
#[derive(Clone, Debug)]
struct Watched {
    repair: LayeredRepair,
    layers: u32,
    repairs: Arc<Reached>,
}

impl Recovery for Watched {
    fn recover(&mut self, search: &mut Search, conflict: Conflict) -> Result<(), Conflict> {
        // Undoing a choice may reach any cell. Reopening nothing leaves none to undo.
        let conflict = search.reopen([]).err().unwrap_or(conflict);
        let (before, stats) = (decided(search.wave()), *search.stats());
        let outcome = self.repair.recover(search, conflict);
        if search.stats().restarts == stats.restarts {
            self.repairs.when(search.stats().reopened_cells > stats.reopened_cells);
            for cell in differences(&before, &decided(search.wave())) {
                let away = distance(search.wave().grid(), conflict.cell(), cell);
                assert!(before[cell.index()].is_none() || away <= self.layers, "{away} away");
            }
        }
        outcome
    }
}

#[test]
fn repair_leaves_decided_cells_beyond_its_layers_untouched() {
    for layers in [2, 4] {
        let repairs = Arc::new(Reached::default());
        for seed in 0..10 {
            let repair = LayeredRepair::with_max_layers(layers as usize);
            let watched = Watched { repair, layers, repairs: repairs.clone() };
            let solver = Solver::new(square(40), colours(3), Settings::seeded(seed), watched);
            assert_legal(&solver.unwrap().run().unwrap());
        }
        repairs.at_least(10);
    }
}

#[test]
fn a_conflict_is_resolved_in_place_during_the_run() {
    let mut solver = three_colours(&square(60), Settings::seeded(1));
    let mut steps = std::iter::repeat_with(|| solver.run_step().unwrap());
    assert_eq!(
        steps.find(|&step| step != StepResult::Collapsed),
        Some(StepResult::ConflictsResolved)
    );
    assert_eq!(solver.stats().restarts, 0);
}

#[test]
fn an_order_that_the_user_chose_is_kept() {
    for order in Order::ALL.iter().copied().filter(|&order| order != Order::Auto) {
        let mut solver = three_colours(&square(40), Settings { order, ..Settings::seeded(1) });
        assert_legal(&solver.run().unwrap());
        assert_eq!(solver.stats().order, order);
    }
}

#[test]
fn an_odd_wrapped_chequerboard_is_impossible_after_one_choice() {
    let grid = square(47).wrapped([true, true]).unwrap();
    let mut solver =
        Solver::new(grid, colours(2), Settings::seeded(1), LayeredRepair::new()).unwrap();
    let error = solver.run().unwrap_err();
    assert!(
        matches!(error, WfcError::Impossible(_)) && error.to_string().contains("47x47"),
        "{error}"
    );
    assert_eq!(solver.stats().decisions, 1);
}

#[test]
fn the_work_budget_ends_a_repairing_run() {
    let settings = Settings { work_budget: Some(2000), ..Settings::seeded(1) };
    let mut solver = three_colours(&square(200), settings);
    assert!(matches!(solver.run(), Err(WfcError::UnresolvableConflicts(_))));
    assert!((2000..20_000).contains(&solver.stats().work()), "{:?}", solver.stats());
    assert!(!solver.is_complete());
}
