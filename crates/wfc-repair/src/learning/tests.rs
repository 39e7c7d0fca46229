//! The learner alone, at every conflict, against trying all maps.

use wfc_core::grid::{CellId, Grid, Shape, Topology};
use wfc_core::tiles::{Pair, Rules, RulesBuilder, TileId};
use wfc_core::{Conflict, Recovery, Search, Settings, Solver, WfcError, illegal_pairs};

use super::{Progress, learner_for};

const TILES: usize = 6;

#[derive(Clone, Debug)]
struct AlwaysLearn;

impl Recovery for AlwaysLearn {
    fn recover(&mut self, search: &mut Search, conflict: Conflict) -> Result<(), Conflict> {
        let mut learner = learner_for(search.wave().rules());
        learner.start(search, conflict.cell(), 0);
        loop {
            match learner.resume(search, 7) {
                Progress::Paused => {}
                Progress::Filled(choices) => return search.replace(&choices),
                Progress::Impossible => {
                    search.refute(conflict.cell(), learner.cell_count());
                    return Err(conflict);
                }
            }
        }
    }
}

/// Rules that allow about a third of the pairs.
fn random_rules(grid: &Grid, mut state: u64) -> Rules {
    let mut builder = RulesBuilder::new(Topology::Square);
    let add = |tile: usize| builder.add_tile(tile.to_string(), 1.0).unwrap();
    let tiles: Vec<_> = (0..TILES).map(add).collect();
    for side in grid.compass().sides().take(2) {
        for (&one, &other) in
            tiles.iter().flat_map(|one| tiles.iter().map(move |other| (one, other)))
        {
            state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(0x1405_7b7e_f767_814f);
            if state < u64::MAX / 3 {
                builder.allow(Pair::new(one, side, other)).unwrap();
            }
        }
    }
    builder.compile().unwrap()
}

fn has_map(grid: &Grid, rules: &Rules, placed: &mut Vec<TileId>) -> bool {
    let cell = CellId::new(placed.len());
    !grid.contains(cell)
        || rules.tiles().any(|tile| {
            placed.push(tile);
            let fits = grid.neighbours(cell).all(|(side, other)| {
                placed.get(other.index()).is_none_or(|&beside| rules.allows(tile, side, beside))
            });
            let found = fits && has_map(grid, rules, placed);
            placed.pop();
            found
        })
}

#[test]
fn it_fills_exactly_the_grids_that_have_a_map() {
    let (mut filled, mut refuted) = (0, 0);
    for seed in 0..1500 {
        let shape = Shape::new(Topology::Square, [5, 4, 1]).unwrap();
        let grid = Grid::from(shape.wrapped([seed % 3 > 0, seed % 3 > 1, false]).unwrap());
        let rules = random_rules(&grid, seed);
        let expected = has_map(&grid, &rules, &mut Vec::new());
        let Ok(mut solver) = Solver::new(&grid, rules, Settings::seeded(seed), AlwaysLearn) else {
            assert!(!expected, "seed {seed}");
            continue;
        };
        let (outcome, has_learned) = (solver.run(), solver.stats().learning_work > 0);
        match outcome {
            Ok(map) => assert_eq!(illegal_pairs(&map).next(), None),
            Err(error) => assert!(
                !expected && matches!(error, WfcError::Impossible(_)),
                "seed {seed}: {error}"
            ),
        }
        filled += u32::from(has_learned && expected);
        refuted += u32::from(has_learned && !expected);
    }
    assert!(filled > 100 && refuted > 100, "{filled} were filled, and {refuted} refuted");
}
