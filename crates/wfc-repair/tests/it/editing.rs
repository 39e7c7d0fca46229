//! Regenerating part of a map, and mending one that arrives with conflicts.

use wfc_repair::LayeredRepair;
use wfc_repair::core::grid::{CellId, SquareGrid};
use wfc_repair::core::tiles::{Map, TileId};
use wfc_repair::core::{CellState, Settings, Solver, WfcError};

use crate::support::*;

fn finished(grid: &SquareGrid, seed: u64) -> (Solver, Map) {
    let mut solver = three_colours(grid, Settings::seeded(seed));
    let map = solver.run().unwrap();
    (solver, map)
}

/// Gives a cell the colour of its eastern neighbour.
fn spoil(map: &mut Map, cell: CellId) {
    map.set(cell, map.tiles()[cell.index() + 1]).unwrap();
}

#[test]
fn regenerating_changes_only_the_region_and_reports_what_changed() {
    let changes = Reached::default();
    for_roomy_cases(|case| {
        let Some(mut solver) = case.solver() else { return };
        let Ok(mut before) = solver.run() else { return };
        for round in 0..3 {
            let inside = |cell: &CellId| case.pick(4 * cell.index() + round, 3) > 0;
            let outcome = solver.regenerate(case.grid.cells().filter(inside), round as u64);
            let after = solver.map().unwrap();
            let changed = differences(before.tiles(), after.tiles());
            assert!(case.is_valid(&after) && changed.iter().all(inside), "{before}\n{after}");
            changes.when(!changed.is_empty());
            match outcome {
                Ok(reported) => assert_eq!(reported, changed),
                Err(WfcError::UnresolvableConflicts(_)) => assert_eq!(changed, []),
                Err(error) => panic!("the old tiles fill the region, yet: {error}"),
            }
            before = after;
        }
    });
    changes.at_least(100);
}

#[test]
fn regenerating_keeps_pins_and_repeats_for_the_same_seed() {
    let grid = square(24);
    let (mut solver, map) = finished(&grid, 1);
    let (pinned, region) = (grid.cell(12, 12).unwrap(), grid.rect(4..20, 4..20).unwrap());
    solver.pre_collapse(pinned, map.tile(pinned).unwrap()).unwrap();
    for seed in 0..10 {
        let mut twin = solver.clone();
        let changed = solver.regenerate(region.clone(), seed).unwrap();
        assert!(!changed.is_empty() && !changed.contains(&pinned));
        assert_legal(&solver.map().unwrap());
        twin.regenerate(region.iter().rev().copied(), seed).unwrap();
        assert_eq!(twin.map(), solver.map());
    }
}

#[test]
fn regenerating_costs_the_region_and_not_the_map() {
    let grid = square(100);
    let (mut solver, _) = finished(&grid, 1);
    let work = solver.stats().work();
    solver.regenerate(grid.rect(50..54, 50..54).unwrap(), 2).unwrap();
    assert!(solver.stats().work() - work < 1000);
}

#[test]
fn a_loaded_map_is_mended_whenever_a_valid_map_exists() {
    let mended = Reached::default();
    for_small_cases(|case| {
        let solvable = case.is_solvable(&case.allowed());
        let work_budget = case.settings.work_budget.filter(|_| !solvable);
        let settings = Settings { work_budget, ..case.settings };
        let Ok(mut solver) = case.solver_with(settings, LayeredRepair::new()) else { return };
        let tiles = case.grid.cells().map(|cell| case.pick_tile(cell.index())).collect();
        let noise = Map::new(&case.grid, case.rules.clone(), tiles).unwrap();
        solver.load(&noise).unwrap();
        let loaded = picture(solver.wave());
        match solver.resolve_conflicts() {
            Ok(changed) => {
                let map = solver.map().unwrap();
                assert!(case.is_valid(&map), "{noise}\n{map}");
                assert_eq!(changed, differences(noise.tiles(), map.tiles()));
                assert_eq!(changed.is_empty(), case.is_valid(&noise));
                mended.when(!changed.is_empty());
            }
            Err(error) => {
                assert!(!solvable, "{error}");
                assert_eq!(picture(solver.wave()), loaded);
            }
        }
    });
    mended.at_least(100);
}

#[test]
fn separate_conflicts_are_mended_separately_and_far_cells_stay() {
    let grid = square(40);
    let spoilt = [(5, 5), (33, 8), (20, 34)].map(|(x, y)| grid.cell(x, y).unwrap());
    for seed in 0..10 {
        let (mut solver, mut map) = finished(&grid, seed);
        spoilt.iter().for_each(|&cell| spoil(&mut map, cell));
        solver.load(&map).unwrap();
        let changed = solver.resolve_conflicts().unwrap();
        assert_legal(&solver.map().unwrap());
        for cell in changed {
            assert!(spoilt.iter().any(|&centre| distance(&grid, centre, cell) <= 5), "{cell}");
        }
    }
}

#[test]
fn two_regions_that_grew_apart_are_joined_along_their_seam() {
    let grid = SquareGrid::new(20, 60).unwrap();
    for seed in 0..5 {
        let solver =
            |seed| Solver::new(&grid, colours(4), Settings::seeded(seed), LayeredRepair::new());
        let [north, south] = [seed, seed + 100].map(|seed| solver(seed).unwrap().run().unwrap());
        let tiles = [&north.tiles()[..600], &south.tiles()[600..]].concat();
        let mut solver = solver(seed).unwrap();
        solver.load(&Map::new(&grid, colours(4), tiles).unwrap()).unwrap();
        let changed = solver.resolve_conflicts().unwrap();
        assert_legal(&solver.map().unwrap());
        let seam = grid.rect(0..20, 25..35).unwrap();
        assert!(!changed.is_empty() && changed.iter().all(|cell| seam.contains(cell)));
    }
}

#[test]
fn mending_moves_the_neighbour_of_a_pin_and_never_the_pin() {
    let grid = square(12);
    let (_, mut map) = finished(&grid, 4);
    let pinned = grid.cell(6, 6).unwrap();
    spoil(&mut map, pinned);
    let mut solver = three_colours(&grid, Settings::seeded(5));
    solver.pre_collapse(pinned, map.tile(pinned).unwrap()).unwrap();
    solver.load(&map).unwrap();
    assert_eq!(solver.wave().state(pinned), Some(CellState::Collapsed));
    let changed = solver.resolve_conflicts().unwrap();
    assert!(changed.contains(&grid.cell(7, 6).unwrap()) && !changed.contains(&pinned));
    assert_legal(&solver.map().unwrap());
}

#[test]
fn a_region_that_nothing_fills_is_refused_and_the_map_can_still_be_mended() {
    // The middle two cells clash, and two colours cannot join the ends.
    let grid = SquareGrid::new(4, 1).unwrap();
    let map = Map::new(&grid, colours(2), [0, 1, 1, 0].map(TileId::new).to_vec()).unwrap();
    let mut solver =
        Solver::new(&grid, colours(2), Settings::seeded(1), LayeredRepair::new()).unwrap();
    solver.load(&map).unwrap();
    let before = picture(solver.wave());
    let outcome = solver.regenerate(grid.rect(1..3, 0..1).unwrap(), 2);
    assert!(matches!(outcome, Err(WfcError::Impossible(_))), "{outcome:?}");
    assert_eq!(picture(solver.wave()), before);
    assert_eq!(solver.resolve_conflicts().unwrap().len(), 2);
    assert_legal(&solver.map().unwrap());
}

#[test]
fn a_regeneration_that_runs_out_of_budget_leaves_the_map_as_it_was() {
    let grid = square(40);
    let (_, map) = finished(&grid, 1);
    let mut solver = three_colours(&grid, Settings { work_budget: Some(1), ..Settings::seeded(1) });
    solver.load(&map).unwrap();
    let outcome = solver.regenerate(grid.rect(1..39, 1..39).unwrap(), 2);
    assert!(matches!(outcome, Err(WfcError::UnresolvableConflicts(_))), "{outcome:?}");
    assert_eq!(solver.map().unwrap(), map);
}
