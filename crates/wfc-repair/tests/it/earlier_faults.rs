//! Mistakes that a repairing solver easily makes.

use wfc_repair::LayeredRepair;
use wfc_repair::core::grid::SquareGrid;
use wfc_repair::core::tiles::{Map, Restriction, TileId};
use wfc_repair::core::{Settings, Solver, WfcError, faults};

use crate::support::*;

#[test]
fn conflicts_are_counted_and_reach_repair() {
    let mut solver = three_colours(&square(80), Settings::seeded(1));
    assert_legal(&solver.run().unwrap());
    let stats = solver.stats();
    assert!(stats.conflicts > 0 && stats.repairs > 0 && stats.reopened_cells > 0, "{stats:?}");
}

#[test]
fn repair_does_not_overwrite_pins() {
    let (grid, repaired) = (square(80), Reached::default());
    let pins: Vec<_> = (0..100)
        .map(|at| (grid.cell(at % 10 * 8, at / 10 * 8).unwrap(), TileId::new(at as usize % 3)))
        .map(|(cell, tile)| Restriction::pin(cell, tile))
        .collect();
    for seed in 0..10 {
        let mut solver = three_colours(&grid, Settings::seeded(seed));
        solver.restrict(pins.clone()).unwrap();
        assert_eq!(faults(&solver.run().unwrap(), &pins, &[]).next(), None);
        repaired.when(solver.stats().repairs > 0);
    }
    repaired.at_least(3);
}

#[test]
fn repair_does_not_copy_the_map_for_each_choice() {
    // Mending takes one copy, to go back to if it fails.
    let grid = square(200);
    let mut solver = three_colours(&grid, Settings::seeded(1));
    let mut map = solver.run().unwrap();
    for cell in (0..100).map(|at| grid.cell(at % 10 * 20 + 5, at / 10 * 20 + 5).unwrap()) {
        map.set(cell, map.tiles()[cell.index() + 1]).unwrap();
    }
    solver.load(&map).unwrap();
    let one_copy = allocation_counter::measure(|| drop(solver.snapshot())).bytes_total;
    let mending = allocation_counter::measure(|| drop(solver.resolve_conflicts().unwrap()));
    assert!(solver.is_complete());
    assert!(mending.bytes_total < 10 * one_copy, "{mending:?} against {one_copy}");
}

#[test]
fn repair_checks_the_last_cell_of_its_region() {
    // Around an odd ring, two colours fit everywhere but at the cell that closes it.
    for length in [3, 5, 9] {
        let ring = SquareGrid::new(length, 1).unwrap().wrapped([true, false]).unwrap();
        let tiles = ring.cells().map(|cell| TileId::new(cell.index() % 2)).collect();
        let mut solver =
            Solver::new(&ring, colours(2), Settings::seeded(1), LayeredRepair::new()).unwrap();
        solver.load(&Map::new(&ring, colours(2), tiles).unwrap()).unwrap();
        let outcome = solver.resolve_conflicts();
        assert!(matches!(outcome, Err(WfcError::Impossible(_))), "{outcome:?}");
        assert!(!solver.is_complete());
    }
}
