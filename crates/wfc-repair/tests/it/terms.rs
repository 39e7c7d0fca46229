//! Taking pins and constraints back, and what a stepping caller is told.

use wfc_repair::LayeredRepair;
use wfc_repair::core::grid::CellId;
use wfc_repair::core::tiles::{Map, Restriction, Rules, TileId};
use wfc_repair::core::{
    CellWeights, Constraint, Narrowing, Problem, Settings, Solver, Term, Violation, WfcError,
};

use crate::constraints::AtMost;
use crate::support::*;

fn random_terms(case: &Case) -> [Term; 3] {
    let cells = case.grid.cells().filter(|cell| case.pick(cell.index(), 2) == 0).collect();
    [
        Restriction::pin(case.pick_cell(1), case.pick_tile(1)).into(),
        AtMost::new(case.pick(2, 2), case.pick_tile(2), cells).into(),
        CellWeights::new(|cell, tile| ((cell.index() + tile.index()) % 3) as f64).into(),
    ]
}

#[test]
fn a_removed_term_leaves_the_same_possibilities_and_map_as_never_adding_it() {
    let narrowed = Reached::default();
    for_roomy_cases(|case| {
        for gone in 0..3 {
            let Some((mut with, mut without)) = case.solver().zip(case.solver()) else { return };
            let ids = random_terms(case).map(|term| with.add(term));
            let [Ok(_), Ok(_), Ok(_)] = ids else { return };
            for (index, term) in random_terms(case).into_iter().enumerate() {
                if index != gone {
                    without.add(term).unwrap();
                }
            }
            narrowed.when(picture(with.wave()) != picture(without.wave()));
            let id = ids[gone].clone().unwrap();
            assert!(with.remove(id) && !with.remove(id));
            assert_eq!(picture(with.wave()), picture(without.wave()));
            assert_eq!(with.run().ok(), without.run().ok());
        }
    });
    narrowed.at_least(100);
}

#[test]
fn a_pin_taken_back_in_the_middle_of_a_run_leaves_what_was_chosen() {
    let narrowed = Reached::default();
    for_roomy_cases(|case| {
        let settings = Settings { exact_propagation: true, ..case.settings };
        let Ok(mut solver) = case.solver_with(settings, LayeredRepair::new()) else { return };
        // A tile that backtracking ruled out is no part of the problem, and would come back.
        if solver.run_steps(3) != Ok(false) || solver.stats().conflicts > 0 {
            return;
        }
        let (before, cell) = (picture(solver.wave()), case.pick_cell(1));
        if solver.pre_collapse(cell, case.pick_tile(1)).is_err() || solver.map().is_ok() {
            return;
        }
        narrowed.when(picture(solver.wave()) != before);
        // The case's own restriction of that cell would go too.
        if before[cell.index()].len() > 1 && case.restrictions().all(|it| it.cells() != [cell]) {
            assert!(solver.unpin(cell));
            assert_eq!(picture(solver.wave()), before);
            assert!(solver.run().ok().is_none_or(|map| case.is_valid(&map)));
        }
    });
    narrowed.at_least(30);
}

#[test]
fn a_finished_map_keeps_an_unpinned_tile_until_it_is_regenerated() {
    let grid = square(12);
    let (cell, tile) = (grid.cell(5, 5).unwrap(), TileId::new(2));
    let mut solver = three_colours(&grid, Settings::seeded(1));
    solver.pre_collapse(cell, tile).unwrap();
    let map = solver.run().unwrap();
    assert!(solver.unpin(cell) && !solver.unpin(cell));
    assert_eq!(solver.map(), Ok(map));
    let region = grid.rect(1..11, 1..11).unwrap();
    assert!((0..20).any(|seed| solver.regenerate(region.clone(), seed).unwrap().contains(&cell)));
}

/// Steps to the end, and redraws the changed cells after each slice.
fn replay(solver: &mut Solver, screen: &mut [Option<TileId>], slice: usize) -> Option<Map> {
    while !solver.is_complete() {
        solver.run_steps(slice).ok()?;
        for cell in solver.changed_cells() {
            screen[cell.index()] = solver.wave().tile(cell);
        }
    }
    let map = solver.map().unwrap();
    assert_eq!(screen, decided(solver.wave()));
    Some(map)
}

#[test]
fn replaying_changed_cells_from_a_blank_screen_gives_the_map() {
    let solved = Reached::default();
    for_roomy_cases(|case| {
        let mut problem = Problem::new(&case.grid, case.rules.clone());
        problem.restrictions.extend(case.restrictions());
        let mut solver = Solver::lazy(problem, case.settings, LayeredRepair::new()).unwrap();
        let mut screen = vec![None; case.grid.cell_count()];
        let slice = 1 + case.pick(0, 9);
        let stepped = replay(&mut solver, &mut screen, slice);
        assert_eq!(stepped, case.solver().and_then(|mut eager| eager.run().ok()));
        solved.when(stepped.is_some());

        // The same screen follows a reset, and terms that come and go between steps.
        solver.reset(7);
        let mut ids = Vec::new();
        for term in random_terms(case) {
            if solver.run_steps(2).is_err() {
                return;
            }
            for cell in solver.changed_cells() {
                screen[cell.index()] = solver.wave().tile(cell);
            }
            ids.extend(solver.add(term));
        }
        if let Some(&id) = ids.first().filter(|_| case.pick(1, 2) == 0) {
            solver.remove(id);
        }
        replay(&mut solver, &mut screen, slice);
    });
    solved.at_least(100);
}

#[test]
fn a_slice_bounds_set_up_and_repair() {
    let grid = square(120);
    let mut problem = Problem::new(&grid, colours(3));
    problem.add(Restriction::new(grid.cells().step_by(7), [0, 1].map(TileId::new)));
    let mut solver = Solver::lazy(problem, Settings::seeded(1), LayeredRepair::new()).unwrap();
    assert_eq!(solver.stats().work(), 0);
    while !solver.is_complete() {
        let before = *solver.stats();
        solver.run_steps(10).unwrap();
        assert!(solver.stats().decisions - before.decisions <= 10);
        assert!(solver.stats().decisions > 0 || solver.stats().work() - before.work() <= 100);
    }
    assert!(solver.stats().reopened_cells > 100, "{:?}", solver.stats());
}

/// The first and last cells hold the same tile, which `enforce` never looks at.
#[derive(Clone, Debug)]
struct EndsAlike;

impl Constraint for EndsAlike {
    fn describe(&self, _: &Rules) -> String {
        "ends alike".to_owned()
    }

    fn enforce(&mut self, _: &[CellId], _: &mut Narrowing<'_>) -> Result<(), Violation> {
        Ok(())
    }

    fn holds(&self, map: &Map) -> bool {
        map.tiles().first() == map.tiles().last()
    }
}

#[test]
fn a_constraint_whose_enforce_misses_a_case_still_holds() {
    let grid = square(8);
    for seed in 0..20 {
        let mut solver = three_colours(&grid, Settings::seeded(seed));
        solver.constrain(EndsAlike).unwrap();
        assert!(EndsAlike.holds(&solver.run().unwrap()));
        solver.regenerate(grid.rect(0..4, 0..4).unwrap(), seed).unwrap();
        assert!(EndsAlike.holds(&solver.map().unwrap()));
    }
    let pair = wfc_repair::core::grid::SquareGrid::new(2, 1).unwrap();
    let mut solver = three_colours(&pair, Settings::seeded(1));
    solver.constrain(EndsAlike).unwrap();
    let error = solver.run().unwrap_err();
    assert!(matches!(error, WfcError::Impossible(_)), "{error}");
    assert!(error.to_string().contains("ends alike"), "{error}");
}
