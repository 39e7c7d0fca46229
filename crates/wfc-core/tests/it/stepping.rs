//! What a caller sees on the way to a map.

use wfc_core::grid::{CellId, Direction4, Grid};
use wfc_core::tiles::{Map, Restriction, Rules};
use wfc_core::{
    CellState, Conflict, DefaultInitializer, Order, Presence, Recovery, Restart, Search, Settings,
    Solver, StepResult, WfcError, faults, illegal_pairs,
};

use crate::support::*;

/// Rules out the last choice, or else starts over.
#[derive(Clone, Debug)]
struct Backtrack;

impl Recovery for Backtrack {
    fn recover(&mut self, search: &mut Search, _: Conflict) -> Result<(), Conflict> {
        search.backtrack().unwrap_or_else(|| search.restart(search.order()))
    }
}

#[derive(Clone, Debug)]
struct Idle;

impl Recovery for Idle {
    fn recover(&mut self, _: &mut Search, _: Conflict) -> Result<(), Conflict> {
        Ok(())
    }
}

fn first_conflict(recovery: impl Recovery + 'static) -> StepResult {
    let mut solver = Solver::new(grid(60, 60), colours(3), Settings::seeded(1), recovery).unwrap();
    let mut steps = std::iter::repeat_with(|| solver.run_step().unwrap());
    steps.find(|&step| step != StepResult::Collapsed).unwrap()
}

/// The cell that the first step decides, when `limits` hold and any tile fits beside any other.
fn first_choice(order: Order, weights: &[f64], limits: &[Restriction], seed: u64) -> CellId {
    let settings = Settings { order, ..Settings::seeded(seed) };
    let mut solver = Solver::new(grid(5, 5), free(weights), settings, Restart).unwrap();
    solver.restrict(limits.to_vec()).unwrap();
    solver.run_step().unwrap();
    let mut decided = solver.changed_cells();
    decided.retain(|&cell| solver.wave().tile(cell).is_some());
    let [cell] = decided[..] else { panic!("{decided:?}") };
    cell
}

#[test]
fn each_step_collapses_a_cell_until_the_map_is_complete() {
    let mut solver = solver(&grid(3, 2), free(&[1.0; 3]));
    for open in (0..6).rev() {
        assert!(!solver.is_complete());
        assert_eq!(solver.run_step(), Ok(StepResult::Collapsed));
        assert_eq!(solver.wave().open_count(), open);
    }
    assert!(solver.is_complete());
    assert_eq!(solver.run_step(), Ok(StepResult::Complete));
    assert_eq!(solver.stats().decisions, 6);
}

#[test]
fn a_step_says_whether_its_conflict_was_resolved_in_place() {
    assert_eq!(first_conflict(Backtrack), StepResult::ConflictsResolved);
    assert_eq!(first_conflict(Restart), StepResult::ConflictResolutionFailed);
}

#[test]
fn cells_are_uncollapsed_collapsed_or_in_conflict() {
    let row = grid(3, 1);
    let mut solver = solver(&row, colours(3));
    let states = |solver: &Solver| -> Vec<_> {
        row.cells().filter_map(|cell| solver.wave().state(cell)).collect()
    };
    assert_eq!(states(&solver), [CellState::Uncollapsed; 3]);
    solver.load(&Map::new(&row, colours(3), vec![RED, RED, BLUE]).unwrap()).unwrap();
    assert_eq!(states(&solver), [CellState::Conflict, CellState::Conflict, CellState::Collapsed]);
    assert!(!solver.is_complete());
    solver.resolve_conflicts().unwrap();
    assert_eq!(states(&solver), [CellState::Collapsed; 3]);
}

#[test]
fn presence_says_whether_a_cell_will_hold_one_of_some_tiles() {
    let mut solver = solver(&grid(2, 1), colours(3));
    solver.pre_collapse(CellId::new(0), RED).unwrap();
    let groups = [RED.into(), GREEN.into(), [GREEN, BLUE].into()];
    let found = groups.map(|tiles| solver.wave().presence(CellId::new(1), &tiles));
    assert_eq!(found, [Presence::Never, Presence::Maybe, Presence::Always]);
}

#[test]
fn each_order_takes_the_cell_that_it_promises() {
    let weights = [1.0, 1.0, 100.0, 1.0];
    let (even_pair, lopsided_triple) = (CellId::new(7), CellId::new(21));
    let limits = [
        Restriction::new([even_pair], [RED, GREEN]),
        Restriction::new([lopsided_triple], [RED, GREEN, BLUE]),
    ];
    for seed in 0..10 {
        let first = |order| first_choice(order, &weights, &limits, seed);
        assert_eq!([Order::Auto, Order::Entropy].map(first), [lopsided_triple; 2]);
        assert_eq!(first(Order::Fewest), even_pair);
        assert_eq!([Order::Scanline, Order::Outward].map(first), [0, 12].map(CellId::new));
    }
}

#[test]
fn a_cell_whose_entropy_rose_waits_for_the_untouched_ones() {
    let without_the_heavy_tile = [Restriction::new([CellId::new(7)], [RED, GREEN])];
    for seed in 0..50 {
        let first = first_choice(Order::Entropy, &[1.0, 1.0, 100.0], &without_the_heavy_tile, seed);
        assert_ne!(first, CellId::new(7));
    }
}

#[test]
fn an_initializer_restricts_cells_and_the_default_one_allows_everything() {
    let grid = grid(6, 6);
    let mut solver = solver(&grid, free(&[1.0; 3]));
    solver.initialize(&DefaultInitializer).unwrap();
    assert!(picture(&solver).iter().all(|tiles| tiles.len() == 3));
    let blue_south =
        |grid: &Grid, _: &Rules| Ok(vec![Restriction::new(grid.border(Direction4::South), BLUE)]);
    solver.initialize(&blue_south).unwrap();
    assert_eq!(solver.run().unwrap().tiles()[30..], [BLUE; 6]);
}

#[test]
fn the_work_budget_ends_a_run_whatever_the_recovery_does() {
    let settings = Settings { work_budget: Some(20_000), ..Settings::seeded(1) };
    let restarting = Solver::new(grid(100, 100), colours(3), settings, Restart);
    let idle = Solver::new(grid(100, 100), colours(3), settings, Idle);
    for mut solver in [restarting.unwrap(), idle.unwrap()] {
        let error = solver.run().unwrap_err();
        assert!(matches!(error, WfcError::UnresolvableConflicts(_)), "{error:?}");
        assert!((20_000..40_000).contains(&solver.stats().work()));
        assert!(!solver.is_complete() && solver.map().is_err());
    }
}

#[test]
fn the_verifier_names_each_illegal_pair_once_and_each_broken_pin() {
    let map = Map::new(grid(2, 2), colours(3), vec![RED, RED, GREEN, BLUE]).unwrap();
    assert_eq!(illegal_pairs(&map).count(), 1);
    let pins = [Restriction::pin(CellId::new(2), GREEN), Restriction::pin(CellId::new(3), RED)];
    let found: Vec<_> = faults(&map, &pins, &[]).collect();
    assert_eq!(found.len(), 2);
    assert_mentions(&found[0], &["0,0", "1,0", "red", "east"]);
    assert_mentions(&found[1], &["1,1", "blue", "red"]);
}

#[test]
fn a_solver_can_move_to_another_thread_in_the_middle_of_a_run() {
    let mut solver = solver(&grid(8, 8), colours(5));
    solver.run_step().unwrap();
    let expected = solver.clone().run();
    assert_eq!(std::thread::spawn(move || solver.run()).join().unwrap(), expected);
}

#[test]
fn after_a_reset_it_does_not_matter_when_a_pin_was_added() {
    let grid = grid(6, 6);
    let [mut early, mut late] = [(); 2].map(|()| solver(&grid, colours(4)));
    let (cell, tile) = (CellId::new(14), late.run().unwrap().tiles()[14]);
    early.pre_collapse(cell, tile).unwrap();
    late.pre_collapse(cell, tile).unwrap();
    for seed in 0..20 {
        let maps = [&early, &late].map(Solver::clone).map(|mut solver| {
            solver.reset(seed);
            solver.run()
        });
        assert_eq!(maps[0], maps[1], "seed {seed}");
    }
}

#[test]
fn a_new_constraint_does_not_hide_what_the_last_step_changed() {
    let mut solver = solver(&grid(6, 6), colours(4));
    solver.run_step().unwrap();
    let changed = solver.changed_cells();
    assert!(!changed.is_empty());
    solver.constrain(wfc_core::CellWeights::new(|_, _| 1.0)).unwrap();
    assert_eq!(solver.changed_cells(), changed);
}
