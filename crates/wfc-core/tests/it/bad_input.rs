//! Each refusal names its cause and changes nothing.

use wfc_core::grid::{CellId, CubeGrid, Direction4, Grid, GridSystem, Topology};
use wfc_core::tiles::{Map, Restriction, Rules, RulesBuilder, TileError, TileId};
use wfc_core::{
    Choice, Conflict, Constraint, Narrowing, Recovery, Restart, Search, Settings, Solver,
    StepResult, Violation, WfcError,
};

use crate::support::*;

/// The error of a call that must leave the wave, and the map that follows, as they were.
#[track_caller]
fn refusal<T>(solver: &Solver, call: impl FnOnce(&mut Solver) -> Result<T, WfcError>) -> WfcError {
    let mut asked = solver.clone();
    let error = call(&mut asked).err().expect("the call was accepted");
    assert_eq!(picture(&asked), picture(solver));
    assert_eq!(asked.run(), solver.clone().run());
    error
}

#[test]
fn an_unknown_cell_or_tile_is_named() {
    let mut solver = solver(&grid(3, 3), colours(3));
    let (cell, tile) = (CellId::new(9), TileId::new(3));
    assert_eq!(refusal(&solver, |s| s.pre_collapse(cell, RED)), WfcError::CellNotFound(cell));
    let good_then_bad = [RED, tile].map(|tile| Restriction::pin(CellId::new(0), tile));
    assert_eq!(refusal(&solver, |s| s.restrict(good_then_bad)), WfcError::TileNotFound(tile));
    solver.run().unwrap();
    let region = [CellId::new(0), cell];
    assert_eq!(refusal(&solver, |s| s.regenerate(region, 1)), WfcError::CellNotFound(cell));
}

#[test]
fn an_unknown_cell_reads_as_having_no_tiles() {
    let solver = solver(&grid(3, 3), colours(3));
    for cell in [9, usize::MAX].map(CellId::new) {
        let wave = solver.wave();
        assert_eq!((wave.state(cell), wave.tile(cell), wave.entropy(cell)), (None, None, 0.0));
        assert!(wave.candidates(cell).is_empty());
    }
}

#[test]
fn a_second_pin_on_a_cell_names_both_tiles() {
    let grid = grid(5, 5);
    let (mut solver, cell) = (solver(&grid, colours(3)), grid.cell(3, 1).unwrap());
    solver.pre_collapse(cell, RED).unwrap();
    solver.pre_collapse(cell, RED).unwrap();
    let error = refusal(&solver, |s| s.pre_collapse(cell, BLUE));
    assert_mentions(&error, &["3,1", "red", "blue"]);
    let WfcError::CellAlreadyCollapsed(why) = error else { panic!("{error:?}") };
    assert_eq!(why.cell, cell);
}

#[test]
fn clashing_pins_are_named_and_innocent_ones_are_not() {
    let grid = grid(9, 9);
    let pin = |x, y, tile| Restriction::pin(grid.cell(x, y).unwrap(), tile);
    let mut solver = solver(&grid, colours(3));
    solver.restrict([pin(8, 8, BLUE), pin(2, 3, RED), pin(0, 7, GREEN)]).unwrap();
    let error = refusal(&solver, |s| s.restrict([pin(6, 0, BLUE), pin(2, 4, RED)]));
    assert_mentions(&error, &["2,3", "2,4", "red"]);
    let WfcError::InvalidTileChoice(why) = error else { panic!("{error:?}") };
    assert_eq!(why.restrictions.len(), 2);
    assert!([pin(2, 3, RED), pin(2, 4, RED)].iter().all(|pin| why.restrictions.contains(pin)));
}

#[test]
fn a_pin_against_a_placed_tile_is_refused() {
    let grid = grid(4, 4);
    let (mut solver, cell) = (solver(&grid, colours(2)), grid.cell(1, 2).unwrap());
    let other = if solver.run().unwrap().tile(cell) == Some(RED) { GREEN } else { RED };
    let error = refusal(&solver, |s| s.pre_collapse(cell, other));
    assert!(matches!(error, WfcError::CellAlreadyCollapsed(_)), "{error:?}");
    assert_mentions(&error, &["1,2"]);
}

#[test]
fn a_border_that_cannot_hold_is_impossible_and_called_by_its_label() {
    let grid = grid(4, 4);
    let border = Restriction::new(grid.border(Direction4::North), RED).labelled("the top row");
    let error = refusal(&solver(&grid, colours(3)), |s| s.restrict([border]));
    assert!(matches!(error, WfcError::Impossible(_)), "{error:?}");
    assert_mentions(&error, &["the top row"]);
}

#[test]
fn a_failing_initializer_gives_its_reason() {
    let failing = |_: &Grid, _: &Rules| Err("no coast".to_owned());
    let error = refusal(&solver(&grid(3, 3), colours(3)), |s| s.initialize(&failing));
    assert_eq!(error, WfcError::InitializationFailed("no coast".into()));
}

#[test]
fn rules_for_another_kind_of_grid_are_refused() {
    let cubes = CubeGrid::new(2, 2, 2).unwrap();
    let error = Solver::new(cubes, colours(3), Settings::seeded(1), Restart).unwrap_err();
    assert!(matches!(error, WfcError::Tiles(TileError::WrongGrid { .. })), "{error:?}");
}

#[test]
fn a_solver_past_the_memory_limit_is_refused_with_the_figures() {
    let settings = Settings { memory_limit: 1 << 20, ..Settings::seeded(1) };
    let error = Solver::new(grid(1000, 1000), colours(3), settings, Restart).unwrap_err();
    assert!(matches!(error, WfcError::TooLarge { needed: 1_048_577.., limit: 1_048_576 }));
    assert!(Solver::check_memory(u64::MAX, &colours(3), Settings::MEMORY_LIMIT).is_err());
}

#[test]
fn a_map_for_another_grid_or_other_tiles_is_not_loaded() {
    let solver = solver(&grid(3, 2), colours(3));
    let turned = Map::new(grid(2, 3), colours(3), vec![RED; 6]).unwrap();
    let error = refusal(&solver, |s| s.load(&turned));
    assert!(matches!(error, WfcError::Tiles(TileError::OtherGrid { .. })), "{error:?}");
    let richer = Map::new(grid(3, 2), colours(4), vec![TileId::new(3); 6]).unwrap();
    assert_mentions(&refusal(&solver, |s| s.load(&richer)), &["tile 3"]);
    let mut other = RulesBuilder::new(Topology::Square);
    let lava = other.add_tile("lava", 1.0).unwrap();
    let lake = Map::new(grid(3, 2), other.compile().unwrap(), vec![lava; 6]).unwrap();
    assert_mentions(&refusal(&solver, |s| s.load(&lake)), &["lava", "red"]);
}

#[test]
fn an_unfinished_map_can_be_neither_taken_nor_regenerated() {
    let solver = solver(&grid(3, 3), colours(3));
    assert_eq!(refusal(&solver, |s| s.map()), WfcError::Unfinished { open: 9 });
    let error = refusal(&solver, |s| s.regenerate([CellId::new(0)], 1));
    assert!(matches!(error, WfcError::Unfinished { .. }), "{error:?}");
}

#[test]
fn a_graph_with_no_cells_gives_an_empty_map() {
    let empty = Grid::from(GridSystem::<Direction4>::new().unwrap());
    assert_eq!(solver(&empty, colours(3)).run().unwrap().tiles(), []);
}

/// Cannot hold, and blames `cell`; or, with no cell, is malformed.
#[derive(Clone, Debug)]
struct Hopeless(Option<CellId>);

impl Constraint for Hopeless {
    fn describe(&self, _: &Rules) -> String {
        "the hopeless rule".into()
    }

    fn start(&mut self, _: &Grid, _: &Rules) -> Result<(), String> {
        self.0.map(drop).ok_or("it has no cell".into())
    }

    fn enforce(&mut self, _: &[CellId], wave: &mut Narrowing<'_>) -> Result<(), Violation> {
        wave.ban(CellId::new(0), &RED.into())?;
        Err(Violation::at(self.0.unwrap()))
    }

    fn holds(&self, _: &Map) -> bool {
        false
    }
}

#[test]
fn a_malformed_or_hopeless_constraint_is_named_and_not_added() {
    let solver = solver(&grid(3, 3), colours(3));
    let error = refusal(&solver, |s| s.constrain(Hopeless(None)));
    assert_mentions(&error, &["the hopeless rule", "it has no cell"]);
    for cell in [4, 400].map(CellId::new) {
        let error = refusal(&solver, |s| s.constrain(Hopeless(Some(cell))));
        assert!(matches!(error, WfcError::Impossible(_)), "{error:?}");
        assert_mentions(&error, &["the hopeless rule"]);
    }
}

/// Uses the search's verbs on cells and tiles that do not exist, then starts over.
#[derive(Clone, Debug)]
struct Careless;

impl Recovery for Careless {
    fn recover(&mut self, search: &mut Search, _: Conflict) -> Result<(), Conflict> {
        search.restart(search.order())?;
        for tile in [3, 8, 64, 60_000].map(TileId::new) {
            assert!(search.assign(Choice { cell: CellId::new(0), tile }).is_err(), "{tile}");
            search.roll_back();
        }
        let unknown = CellId::new(1 << 20);
        search.decide(unknown)?;
        search.reopen([unknown])?;
        assert!(search.assign(Choice { cell: unknown, tile: RED }).is_err());
        search.restart(search.order())
    }
}

#[test]
fn a_recovery_cannot_assign_an_unknown_cell_or_tile() {
    let odd = grid(3, 3).wrapped([true, true]).unwrap();
    let settings = Settings { work_budget: Some(100), ..Settings::seeded(1) };
    let mut solver = Solver::new(odd, colours(2), settings, Careless).unwrap();
    assert!(solver.run().is_err() && solver.stats().restarts > 0);
}

#[test]
fn a_run_that_failed_leaves_nothing_to_regenerate() {
    // The failed choice leaves no cell open, but the one cell is its own neighbour.
    let ring = grid(1, 1).wrapped([true, false]).unwrap();
    let settings = Settings { work_budget: Some(1), ..Settings::seeded(1) };
    let mut solver = Solver::new(&ring, colours(2), settings, Restart).unwrap();
    assert!(solver.run().is_err());
    assert_eq!(solver.wave().open_count(), 0);
    for cells in [1, 0] {
        refusal(&solver, |s| s.regenerate(ring.cells().take(cells), 1));
    }
}

#[test]
fn a_refusal_just_after_a_restart_does_not_begin_the_seed_again() {
    let grid = grid(9, 9);
    let hopeless = Restriction::new(grid.border(Direction4::North), RED);
    let restarted = (0..).find_map(|seed| {
        let mut solver = Solver::new(&grid, colours(3), Settings::seeded(seed), Restart).unwrap();
        let mut steps = std::iter::repeat_with(|| solver.run_step().unwrap());
        let first = steps.find(|&step| step != StepResult::Collapsed);
        (first == Some(StepResult::ConflictResolutionFailed)).then_some(solver)
    });
    let mut solver = restarted.unwrap();
    let mut asked = solver.clone();
    asked.restrict([hopeless]).unwrap_err();
    assert_eq!((asked.run(), asked.stats()), (solver.run(), solver.stats()));
}
