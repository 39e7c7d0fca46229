//! Mistakes that a solver easily makes.

use wfc_core::grid::{CellId, Direction4};
use wfc_core::tiles::{Restriction, TileGroup, TileId};
use wfc_core::{Restart, Settings, Solver, WfcError};

use crate::support::*;

#[test]
fn propagation_visits_a_cell_again_until_the_fixed_point() {
    // Each tile needs a higher one to its west. Around a ring, every lap removes only the lowest
    // and highest few, and it takes many laps to find that nothing is left.
    let descending =
        || rules(&[1.0; 12], |tile, side, other| side != Direction4::West.into() || other > tile);
    let ring = grid(3, 1).wrapped([true, false]).unwrap();
    let outcome = Solver::new(ring, descending(), Settings::seeded(1), Restart);
    assert!(matches!(outcome, Err(WfcError::Impossible(_))), "{outcome:?}");

    let only: Vec<TileGroup> = (0..12).rev().map(|tile| TileId::new(tile).into()).collect();
    assert_eq!(picture(&solver(&grid(12, 1), descending())), only);
}

#[test]
fn the_direction_reaches_the_check() {
    let step = |side| if side == Direction4::North.into() { 1 } else { 2 };
    let mut solver =
        solver(&grid(3, 3), rules(&[1.0; 7], |tile, side, other| other == (tile + step(side)) % 7));
    solver.pre_collapse(CellId::new(4), TileId::new(3)).unwrap();
    assert_eq!(solver.map().unwrap().tiles(), [6, 4, 2, 5, 3, 1, 4, 2, 0].map(TileId::new));
}

#[test]
fn ties_are_broken_by_the_seed_alone() {
    let sequence = |seed| {
        let mut solver =
            Solver::new(grid(6, 6), free(&[1.0; 3]), Settings::seeded(seed), Restart).unwrap();
        solver.restrict([Restriction::new((0..18).map(CellId::new), [RED, BLUE])]).unwrap();
        let step = |_| {
            solver.run_step().unwrap();
            let mut decided = solver.changed_cells();
            decided.retain(|&cell| solver.wave().tile(cell).is_some());
            decided
        };
        (0..36).flat_map(step).collect::<Vec<_>>()
    };
    assert_eq!(sequence(1), std::thread::spawn(move || sequence(1)).join().unwrap());
    assert_ne!(sequence(1)[..18], sequence(2)[..18]);
    assert_ne!(sequence(1)[18..], sequence(2)[18..]);
}

#[test]
fn a_border_is_not_a_neighbour_with_no_tile() {
    // Nothing may stand west of anything, which matters only where a cell has a neighbour there.
    let lonely = || rules(&[1.0; 2], |_, side, _| side != Direction4::West.into());
    assert_eq!(solver(&grid(1, 5), lonely()).run().unwrap().tiles().len(), 5);
    let error = Solver::new(grid(2, 5), lonely(), Settings::seeded(1), Restart).unwrap_err();
    assert!(matches!(error, WfcError::Impossible(_)), "{error:?}");
    assert_mentions(&error, &["red"]);
}
