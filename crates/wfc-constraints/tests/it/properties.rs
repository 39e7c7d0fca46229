//! Random constraints, alone and combined, on random rules.

use std::cell::Cell;
use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use wfc_core::grid::{Axis, CellId, Grid, Shape, Stagger, Topology};
use wfc_core::tiles::{Map, Pair, Rules, RulesBuilder, TileId};
use wfc_core::{Settings, Solver, WfcError, illegal_pairs};
use wfc_repair::LayeredRepair;

use crate::oracle::Demand;

const TOPOLOGIES: [Topology; 4] = [
    Topology::Square,
    Topology::Hex(Stagger::OddRows),
    Topology::Hex(Stagger::EvenColumns),
    Topology::Cube,
];

#[derive(Clone, Debug)]
struct Case {
    grid: Grid,
    rules: Arc<Rules>,
    demands: Vec<Demand>,
    seed: u64,
}

fn demand(grid: &Grid, tile_count: usize) -> BoxedStrategy<Demand> {
    let (cells, sides) = (grid.cell_count(), grid.compass().side_count());
    let topology = grid.shape().unwrap().topology();
    let tiles = || 1..(1u8 << tile_count) - 1;
    let open = || prop_oneof![tiles().prop_map(move |mask| vec![mask; sides]), vec(tiles(), sides)];
    let anywhere = prop_oneof![
        (tiles(), 0..=cells / 3, 0..=cells / 8, cells / 2..=cells).prop_map(
            |(tiles, min, more, first_cells)| {
                Demand::Count { tiles, min, max: min + more, first_cells }
            }
        ),
        (0..tile_count, 2..4usize)
            .prop_map(|(tile, steps)| Demand::Separation { tiles: 1 << tile, steps }),
        open().prop_map(|open| Demand::Connected { open }),
        (open(), vec(0..cells, 2..4)).prop_map(|(open, ends)| Demand::Joined { open, ends }),
        (open(), 1..5usize, select(&[0, 2, 9, 999][..]))
            .prop_map(|(open, min, more)| Demand::AreaSize { open, min, max: min + more }),
        open().prop_map(|open| Demand::NoLoops { open }),
        (open(), 0..3u8).prop_map(|(open, except)| Demand::NoDeadEnds { open, except }),
    ];
    if matches!(topology, Topology::Hex(_)) {
        return anywhere.boxed();
    }
    let axis = || select::<Axis>(topology.axes());
    prop_oneof![
        7 => anywhere,
        1 => (tiles(), axis(), 1..4usize).prop_map(|(tiles, axis, length)| Demand::ShortestRun { tiles, axis, length }),
        1 => (tiles(), axis(), 1..4usize).prop_map(|(tiles, axis, length)| Demand::Run { tiles, axis, length }),
        1 => (axis(), any::<bool>()).prop_map(|(axis, swaps_first_two)| Demand::Mirror { axis, swaps_first_two }),
    ]
    .boxed()
}

fn case(sizes: [[u32; 3]; 2], tile_count: usize, density: f64) -> impl Strategy<Value = Case> {
    (select(&TOPOLOGIES[..]), any::<[bool; 3]>()).prop_flat_map(move |(topology, wrap)| {
        let shape = Shape::new(topology, sizes[usize::from(topology == Topology::Cube)]).unwrap();
        let grid = Grid::from(shape.wrapped(wrap).unwrap_or(shape));
        let allowed = vec(proptest::bool::weighted(density), 6 * tile_count * tile_count);
        (allowed, vec(demand(&grid, tile_count), 1..4), any::<u64>()).prop_map(
            move |(allowed, demands, seed)| {
                let mut builder = RulesBuilder::new(topology);
                let add =
                    |index: usize| builder.add_tile(index.to_string(), 1.0 + index as f64).unwrap();
                let tiles: Vec<_> = (0..tile_count).map(add).collect();
                let mut allowed = allowed.into_iter();
                for side in
                    grid.compass().sides().filter(|&side| side < grid.compass().opposite(side))
                {
                    for (&a, &b) in tiles.iter().flat_map(|a| tiles.iter().map(move |b| (a, b))) {
                        if allowed.next().unwrap() {
                            builder.allow(Pair::new(a, side, b)).unwrap();
                        }
                    }
                }
                Case { grid: grid.clone(), rules: builder.compile().unwrap().into(), demands, seed }
            },
        )
    })
}

impl Case {
    fn solver(&self, work_budget: Option<u64>) -> Result<Solver, WfcError> {
        let settings = Settings { work_budget, ..Settings::seeded(self.seed) };
        let mut solver =
            Solver::new(&self.grid, self.rules.clone(), settings, LayeredRepair::new())?;
        self.demands
            .iter()
            .try_for_each(|demand| solver.constrain(demand.constraint(&self.rules)))?;
        Ok(solver)
    }

    fn is_valid(&self, map: &Map) -> bool {
        illegal_pairs(map).next().is_none()
            && self.demands.iter().all(|demand| demand.is_met(&self.grid, map.tiles()))
    }

    fn every_map(&self) -> impl Iterator<Item = Map> {
        let (tiles, cells) = (self.rules.tile_count(), self.grid.cell_count() as u32);
        (0..tiles.pow(cells)).map(move |code| {
            let digits = (0..cells).map(|cell| TileId::new(code / tiles.pow(cell) % tiles));
            Map::new(&self.grid, self.rules.clone(), digits.collect()).unwrap()
        })
    }
}

/// Runs a property, and returns for how many cases it said that they were of interest.
fn check(
    cases: u32,
    strategy: impl Strategy<Value = Case>,
    property: impl Fn(&Case) -> bool,
) -> u32 {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    };
    let reached = Cell::new(0);
    let outcome = TestRunner::new(config).run(&strategy, |case| {
        reached.set(reached.get() + u32::from(property(&case)));
        Ok(())
    });
    outcome.unwrap();
    reached.get()
}

#[test]
fn small_cases_end_as_brute_force_says() {
    let impossible = check(2500, case([[4, 2, 1], [2, 2, 2]], 3, 0.8), |case| {
        let exists = case.every_map().any(|map| case.is_valid(&map));
        match case.solver(None).and_then(|mut solver| solver.run()) {
            Ok(map) => assert!(case.is_valid(&map), "{map}"),
            Err(WfcError::Impossible(why)) => assert!(!exists, "{why}"),
            Err(error) => panic!("{error}"),
        }
        !exists
    });
    assert!((250..2250).contains(&impossible), "{impossible} were impossible");
}

#[test]
fn the_final_check_of_each_constraint_agrees_with_a_plain_one() {
    check(150, case([[3, 2, 1], [2, 1, 3]], 3, 1.0), |case| {
        for demand in &case.demands {
            let constraint = demand.constraint(&case.rules);
            for map in case.every_map() {
                assert_eq!(constraint.holds(&map), demand.is_met(&case.grid, map.tiles()), "{map}");
            }
        }
        true
    });
}

#[test]
fn constraints_hold_through_repair_and_edits() {
    let repaired = check(700, case([[14, 12, 1], [6, 6, 4]], 5, 0.7), |case| {
        let Ok(mut solver) = case.solver(Some(150_000)) else { return false };
        let Ok(mut map) = solver.run() else { return false };
        assert!(case.is_valid(&map), "solved\n{map}");
        let repairs = solver.stats().repairs;

        let outcome = solver.regenerate((30..70).map(CellId::new), 1);
        let regenerated = solver.map().unwrap();
        assert!(case.is_valid(&regenerated), "regenerated\n{regenerated}");
        assert_eq!(regenerated.tiles()[70..], map.tiles()[70..]);
        assert!(outcome.is_ok() || regenerated == map);

        for cell in [5, 60, 61, 130] {
            map.set(CellId::new(cell), TileId::new(cell % 5)).unwrap();
        }
        solver.load(&map).unwrap();
        if solver.resolve_conflicts().is_ok() {
            assert!(case.is_valid(&solver.map().unwrap()), "mended");
        }
        repairs > 0
    });
    assert!(repaired >= 60, "only {repaired} maps needed repair");
}
