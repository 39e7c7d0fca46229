//! The last layer of repair, on pipes: their parity defeats the other layers.

use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use wfc_repair::LayeredRepair;
use wfc_repair::core::grid::{CellId, Grid};
use wfc_repair::core::tiles::{Map, Restriction, Rules, TileGroup, TileId, TileSet};
use wfc_repair::core::{Order, Problem, Settings, Solver, WfcError, faults};

use crate::support::*;

/// A kind of tile is the bits of the sides that have a pipe.
const NORTH: usize = 1;
const WEST: usize = 2;
const SOUTH: usize = 4;
const EAST: usize = 8;

/// Some kinds, each as one bit.
type Kinds = u16;

fn kinds_with(ends: impl Fn(u32) -> bool) -> Kinds {
    (0..16u32).filter(|kind| ends(kind.count_ones())).map(|kind| 1 << kind).sum()
}

/// Every kind, several times over.
fn pipes(copies: usize) -> Arc<Rules> {
    let mut tiles = TileSet::new();
    for tile in 0..16 * copies {
        tiles.add_tile([NORTH, WEST, SOUTH, EAST].map(|side| tile & side != 0), 1.0).unwrap();
    }
    tiles.compile().unwrap().into()
}

/// Each cell is one of its kinds, and no pipe leaves the map.
fn problem(side: usize, allowed: &[Kinds], copies: usize) -> Problem {
    let (grid, rules) = (Grid::from(square(side as u32)), pipes(copies));
    let mut problem = Problem::new(&grid, rules.clone());
    for cell in grid.cells() {
        let outward = grid.compass().sides().filter(|&to| grid.neighbour(cell, to).is_none());
        let closed: usize = outward.map(|to| 1 << to.index()).sum();
        let fits = |tile: &TileId| {
            allowed[cell.index()] >> (tile.index() % 16) & 1 == 1 && tile.index() & closed == 0
        };
        problem.add(Restriction::new([cell], rules.tiles().filter(fits).collect::<TileGroup>()));
    }
    problem
}

/// Tries every map, cell by cell, and keeps only which pipes lead on: one bit for each column, and
/// one for the pipe to the east.
fn has_map(side: usize, allowed: &[Kinds]) -> bool {
    let (eastward, mut fronts) = (1 << side, vec![0usize]);
    for (cell, kinds) in allowed.iter().enumerate() {
        let (column, mut next) = (1 << (cell % side), Vec::new());
        for (front, kind) in fronts.iter().flat_map(|front| (0..16).map(move |kind| (front, kind)))
        {
            let fits = (front & column != 0) == (kind & NORTH != 0)
                && (front & eastward != 0) == (kind & WEST != 0)
                && (kind & EAST == 0 || cell % side < side - 1);
            if fits && kinds >> kind & 1 == 1 {
                let leading = column * usize::from(kind & SOUTH != 0)
                    + eastward * usize::from(kind & EAST != 0);
                next.push(front & !column & !eastward | leading);
            }
        }
        next.sort_unstable();
        next.dedup();
        fronts = next;
    }
    fronts.contains(&0)
}

#[test]
fn every_verdict_agrees_with_trying_all_maps() {
    const SIDE: usize = 6;
    let (even, odd) = (kinds_with(|ends| ends % 2 == 0), kinds_with(|ends| ends % 2 == 1));
    let cell = prop_oneof![
        12 => (any::<Kinds>(), any::<Kinds>()).prop_map(move |(one, other)| even & (one | other) | 1),
        1 => Just(odd),
    ];
    let config = Config {
        cases: 80,
        rng_seed: RngSeed::Fixed(14),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    };
    let refuted = Reached::default();
    let cases = (vec(cell, SIDE * SIDE), any::<u64>());
    let outcome = TestRunner::new(config).run(&cases, |(allowed, seed)| {
        let problem = problem(SIDE, &allowed, if seed % 8 == 0 { 5 } else { 1 });
        let settings = Settings {
            order: Order::Entropy,
            work_budget: Some(1_000_000),
            ..Settings::seeded(seed)
        };
        let mut solver = Solver::lazy(problem.clone(), settings, LayeredRepair::new())?;
        let (outcome, has_learned) = (solver.run(), solver.stats().learning_work > 0);
        match outcome {
            Ok(map) => {
                assert!(faults(&map, &problem.restrictions, &[]).next().is_none());
                assert!(has_map(SIDE, &allowed));
            }
            Err(WfcError::UnresolvableConflicts(_)) => assert!(!has_map(SIDE, &allowed)),
            Err(error) => {
                assert!(!has_map(SIDE, &allowed), "{error}");
                refuted.when(has_learned);
            }
        }
        Ok(())
    });
    outcome.unwrap();
    refuted.at_least(3);
}

#[test]
fn one_loose_end_is_proved_impossible() {
    let mut allowed = [kinds_with(|ends| ends % 2 == 0); 25];
    allowed[12] = kinds_with(|ends| ends == 1);
    let solver =
        Solver::from_problem(problem(5, &allowed, 1), Settings::seeded(1), LayeredRepair::new());
    let error = solver.unwrap().run().unwrap_err();
    assert!(matches!(error, WfcError::Impossible(_)), "{error}");
}

/// Loops that never cross, with a third of the cells of a valid map pinned.
fn painted_loops() -> Problem {
    const SIDE: usize = 64;
    let mut painted = problem(SIDE, &[kinds_with(|ends| ends == 0 || ends == 2); SIDE * SIDE], 1);
    let valid = solver(&painted, 99).run().unwrap();
    let is_kept = |cell: &CellId| {
        let mixed = (cell.index() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed ^ mixed >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9) < u64::MAX / 3
    };
    for cell in valid.grid().cells().filter(is_kept) {
        painted.add(Restriction::pin(cell, valid.tiles()[cell.index()]));
    }
    painted
}

fn solver(problem: &Problem, seed: u64) -> Solver {
    Solver::from_problem(problem.clone(), Settings::seeded(seed), LayeredRepair::new()).unwrap()
}

fn assert_completes(problem: &Problem, map: &Map) {
    assert!(faults(map, &problem.restrictions, &[]).next().is_none());
}

#[test]
fn a_painted_map_is_completed_alike_at_once_and_in_bounded_slices() {
    let (problem, learned) = (painted_loops(), Reached::default());
    for seed in 0..4 {
        let map = solver(&problem, seed).run().unwrap();
        assert_completes(&problem, &map);

        let (mut stepped, mut learning) = (solver(&problem, seed), 0);
        while !stepped.run_steps(50).unwrap() {
            let before = std::mem::replace(&mut learning, stepped.stats().learning_work);
            assert!(learning - before < 8000, "{} in one slice", learning - before);
            // A snapshot in the middle of learning goes on like its original.
            if learning > before && before == 0 {
                stepped.restore(&stepped.snapshot());
            }
        }
        assert_eq!(stepped.map().unwrap(), map);
        learned.when(learning > 0);
    }
    learned.at_least(2);
}

#[test]
fn a_cell_can_be_restricted_between_two_slices_of_learning() {
    let (problem, paused) = (painted_loops(), Reached::default());
    for seed in 0..4 {
        let mut solver = solver(&problem, seed);
        let anything =
            Restriction::new([CellId::new(0)], TileGroup::from_iter(problem.rules.tiles()));
        let mut learning = 0;
        while !solver.run_steps(1).unwrap() {
            if solver.stats().learning_work - learning >= 1024 {
                solver.restrict([anything.clone()]).unwrap();
                paused.when(true);
            }
            learning = solver.stats().learning_work;
        }
        assert_completes(&problem, &solver.map().unwrap());
    }
    paused.at_least(1);
}
