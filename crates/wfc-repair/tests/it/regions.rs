//! Solving a region of a map that has no wave.

use wfc_repair::RegionSolver;
use wfc_repair::core::grid::CellId;
use wfc_repair::core::tiles::{Map, TileId};
use wfc_repair::core::{CellWeights, Constraint, Problem, Settings, WfcError};

use crate::constraints::AtMost;
use crate::support::*;

fn problem_of(case: &Case) -> Problem {
    let mut problem = Problem::new(&case.grid, case.rules.clone());
    problem.restrictions.extend(case.restrictions());
    problem
}

/// A valid map of any size, with no solver.
fn stripes(side: u32) -> (Problem, Map) {
    let problem = Problem::new(square(side), colours(4));
    let tiles = (0..side * side).map(|at| TileId::new(((at % side + at / side) % 3) as usize));
    let map = Map::new(&problem.grid, problem.rules.clone(), tiles.collect()).unwrap();
    (problem, map)
}

#[test]
fn a_region_changes_alone_and_keeps_restrictions_and_constraints() {
    let changes = Reached::default();
    for_roomy_cases(|case| {
        let Some(Ok(before)) = case.solver().map(|mut solver| solver.run()) else { return };
        let tile = case.pick_tile(0);
        let held = before.tiles().iter().filter(|&&own| own == tile).count();
        let few = AtMost::new(held, tile, case.grid.cells().collect());
        let mut problem = problem_of(case);
        problem.add(few.clone());
        for one_in in [1, 3, 8] {
            let inside = |cell: &CellId| case.pick(cell.index(), one_in) == 0;
            let (mut map, cells) =
                (before.clone(), Vec::from_iter(case.grid.cells().filter(inside)));
            let outcome = RegionSolver::new(case.settings).regenerate(&problem, &mut map, &cells);
            let changed = differences(before.tiles(), map.tiles());
            assert!(case.is_valid(&map) && few.holds(&map) && changed.iter().all(inside));
            changes.when(!changed.is_empty());
            match outcome {
                Ok(reported) => assert_eq!(reported, changed),
                Err(WfcError::UnresolvableConflicts(_)) => assert_eq!(changed, []),
                Err(error) => panic!("the old tiles fill the region, yet: {error}"),
            }
        }
    });
    changes.at_least(100);
}

#[test]
fn noise_with_gaps_is_mended_whenever_a_valid_map_exists() {
    let mended = Reached::default();
    for_small_cases(|case| {
        let solvable = case.is_solvable(&case.allowed());
        let work_budget = case.settings.work_budget.filter(|_| !solvable);
        let solver = RegionSolver::new(Settings { work_budget, ..case.settings });
        let tiles = case.grid.cells().map(|cell| case.pick_tile(cell.index())).collect();
        let noise = Map::new(&case.grid, case.rules.clone(), tiles).unwrap();
        let gaps = [case.pick_cell(1)];
        let outcome = solver.mend(&problem_of(case), &noise, &gaps[..case.pick(2, 2)]);
        assert_eq!(outcome.ok().map(|map| case.is_valid(&map)), solvable.then_some(true));
        mended.when(solvable);
    });
    mended.at_least(100);
}

#[test]
fn memory_is_the_regions_and_not_the_maps() {
    let [small, large] = [40, 1000].map(|side| {
        let (problem, mut map) = stripes(side);
        let cells = square(side).rect(10..20, 10..20).unwrap();
        let solver = RegionSolver::new(Settings::seeded(1));
        let roll = || assert!(!solver.regenerate(&problem, &mut map, &cells).unwrap().is_empty());
        allocation_counter::measure(roll).bytes_max
    });
    assert_eq!(small, large);
}

#[test]
fn weights_and_messages_mean_the_cells_of_the_whole_map() {
    let (mut problem, mut map) = stripes(40);
    let (grid, spare) = (square(40), TileId::new(3));
    let cell = grid.cell(30, 20).unwrap();
    problem.add(CellWeights::new(move |at, tile| f64::from((at == cell) == (tile == spare))));
    let solver = RegionSolver::new(Settings::seeded(1));
    assert_eq!(solver.regenerate(&problem, &mut map, &[cell]), Ok(vec![cell]));
    assert_eq!(map.tile(cell), Some(spare));

    for (tile, (_, other)) in problem.rules.tiles().zip(grid.neighbours(cell)) {
        map.set(other, tile).unwrap();
    }
    let error = solver.regenerate(&problem, &mut map, &[cell]).unwrap_err();
    assert!(
        matches!(error, WfcError::Impossible(_)) && error.to_string().contains("30,20"),
        "{error}"
    );
}
