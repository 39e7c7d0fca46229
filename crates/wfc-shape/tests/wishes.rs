//! Each wish on small rules, and what refinement promises on the way.

use std::sync::Arc;

use wfc_constraints::{Connected, Count, Joined, Passage};
use wfc_core::grid::{CellId, CubeGrid, Grid, HexGrid, Region, SquareGrid, Stagger, Topology};
use wfc_core::tiles::{Map, Restriction, Rules, RulesBuilder, Tile, TileId, TileSet};
use wfc_core::{Problem, Settings, Solver, StepResult, Term, faults};
use wfc_repair::LayeredRepair;
use wfc_shape::{Guide, Minimise, Resemblance, ShapeError, Share, Shares, Sketch};

const WATER: TileId = TileId::new(0);
const SAND: TileId = TileId::new(1);
const GRASS: TileId = TileId::new(2);

/// Water, sand and grass, each of which touches only itself and the next.
fn beach(topology: Topology) -> Arc<Rules> {
    let mut tiles = TileSet::with_compass(topology);
    for level in 0u8..3 {
        tiles.add_tile(vec![level; tiles.compass().side_count()], 1.0).unwrap();
    }
    let fits = |a: &Tile<u8>, _, b: &Tile<u8>| a.edges()[0].abs_diff(b.edges()[0]) < 2;
    Arc::new(tiles.compile_with(&fits).unwrap())
}

fn square(side: u32, terms: impl IntoIterator<Item = Term>) -> Problem {
    let mut problem = Problem::new(SquareGrid::new(side, side).unwrap(), beach(Topology::Square));
    terms.into_iter().for_each(|term| problem.add(term));
    problem
}

fn solver(problem: &Problem, settings: Settings) -> Solver {
    Solver::from_problem(problem.clone(), settings, LayeredRepair::new()).unwrap()
}

fn assert_valid(map: &Map, problem: &Problem) {
    assert_eq!(faults(map, &problem.restrictions, &problem.constraints).next(), None);
}

fn solve(problem: &Problem, seed: u64) -> Map {
    let map = solver(problem, Settings::seeded(seed)).run().unwrap();
    assert_valid(&map, problem);
    map
}

fn fraction(map: &Map, tile: TileId) -> f64 {
    map.tiles().iter().filter(|&&own| own == tile).count() as f64 / map.tiles().len() as f64
}

fn water(fraction: f64, clump: f64) -> Term {
    let share = Share::new(WATER, fraction).clumped(clump);
    Shares::new([share], &beach(Topology::Square)).unwrap().into()
}

#[test]
fn a_share_is_met_on_every_kind_of_grid() {
    let grids: [(Grid, Topology); 3] = [
        (SquareGrid::new(40, 40).unwrap().into(), Topology::Square),
        (HexGrid::new(40, 40, Stagger::OddRows).unwrap().into(), Topology::Hex(Stagger::OddRows)),
        (CubeGrid::new(12, 12, 12).unwrap().into(), Topology::Cube),
    ];
    for (grid, topology) in grids {
        for (seed, asked) in [(1, 0.1), (2, 0.35), (3, 0.6)] {
            let mut problem = Problem::new(&grid, beach(topology));
            problem.add(Shares::new([Share::new(WATER, asked)], &problem.rules).unwrap());
            let reached = fraction(&solve(&problem, seed), WATER);
            assert!((reached - asked).abs() < 0.02, "{topology:?}: {reached} for {asked}");
        }
    }
}

#[test]
fn larger_clumps_have_less_shore() {
    let shore = |clump| {
        let map = solve(&square(64, [water(0.3, clump)]), 1);
        let is_water = |cell: CellId| map.tile(cell) == Some(WATER);
        let is_shore = |&cell: &CellId| map.grid().neighbours(cell).any(|(_, at)| !is_water(at));
        map.grid().cells().filter(|&cell| is_water(cell)).filter(is_shore).count()
    };
    assert!(shore(24.0) * 2 < shore(4.0));
}

#[test]
fn shares_that_make_no_sense_are_refused() {
    let rules = beach(Topology::Square);
    let refusal =
        |shares: &[Share]| -> ShapeError { Shares::new(shares.to_vec(), &rules).unwrap_err() };
    assert!(refusal(&[Share::new(WATER, 1.2)]).to_string().contains("120"));
    assert!(refusal(&[Share::new(WATER, 0.7), Share::new(GRASS, 0.4)]).to_string().contains("110"));
    refusal(&[Share::new(WATER, f64::NAN)]);
}

#[test]
fn a_guide_is_followed_but_gives_way_to_pins_and_transitions() {
    let halves = Guide::new([WATER, GRASS], |[x, _, _]| Some(usize::from(x >= 20)));
    let mut problem = square(40, [halves.into()]);
    problem.add(vec![Restriction::pin(CellId::new(205), GRASS)]);
    let map = solve(&problem, 1);
    assert!(fraction(&map, WATER) > 0.45 && fraction(&map, GRASS) > 0.45);
    assert_eq!([0, 39].map(|cell| map.tiles()[cell]), [WATER, GRASS]);
}

#[test]
fn a_stretched_sketch_has_round_corners() {
    let marks = (0..16).map(|at| Some(u16::from([5, 6, 9, 10].contains(&at)))).collect();
    let sketch = Sketch::new([4, 4, 1], marks).unwrap();
    let guide = Guide::sketch([SAND, GRASS], sketch, Region::of_size([80, 80, 1]));
    let map = solve(&square(80, [guide.into()]), 1);
    let at = |x: usize, y: usize| map.tiles()[y * 80 + x];
    assert_eq!([at(40, 40), at(5, 5)], [GRASS, SAND]);
    let corners = [at(20, 20), at(59, 20), at(20, 59), at(59, 59)];
    assert!(corners.iter().filter(|&&tile| tile == SAND).count() >= 3);
}

#[test]
fn a_minimised_road_is_nearly_straight() {
    let road = Joined::new([CellId::new(0), CellId::new(1599)], Passage::tiles(SAND));
    let problem = square(40, [road.into(), Minimise::new(SAND).into()]);
    for seed in 1..=5 {
        assert!(fraction(&solve(&problem, seed), SAND) * 1600.0 <= 1.5 * 79.0);
    }
}

#[test]
fn a_learned_map_has_the_examples_frequencies_and_is_no_copy() {
    let isle = |[x, y, _]: [i64; 3]| {
        let distance = ((x - 15) as f64).hypot((y - 15) as f64);
        Some(usize::from(distance < 9.0) + usize::from(distance < 7.0))
    };
    let example = solve(&square(32, [Guide::new([WATER, SAND, GRASS], isle).into()]), 1);
    let mut learned = RulesBuilder::new(Topology::Square);
    for name in ["water", "sand", "grass"] {
        learned.add_tile(name, 1.0).unwrap();
    }
    learned.learn(example.grid(), example.tiles()).unwrap();
    let mut problem = Problem::new(example.grid(), learned.compile().unwrap());
    problem.add(Resemblance::new());
    let map = solve(&problem, 2);
    assert!((fraction(&map, WATER) - fraction(&example, WATER)).abs() < 0.05);
    assert_ne!(map.tiles(), example.tiles());
}

#[test]
fn refinement_keeps_every_demand_at_each_step_and_steps_give_the_same_map() {
    for seed in 0..6 {
        let land = Connected::new(Passage::tiles([SAND, GRASS]));
        let few = Count::new(GRASS, ..=60);
        let mut problem = square(24, [water(0.4, 6.0), land.into(), few.into()]);
        problem.add(vec![Restriction::pin(CellId::new(300), GRASS)]);
        problem.add(Minimise::new(SAND));

        let (mut stepped, mut checked) = (solver(&problem, Settings::seeded(seed)), 0);
        while stepped.run_step().unwrap() != StepResult::Complete {
            if stepped.is_refining() {
                assert_valid(&stepped.map().unwrap(), &problem);
                checked += 1;
            }
        }
        assert!(checked > 0);
        assert_eq!(stepped.map().unwrap().tiles(), solve(&problem, seed).tiles());
    }
}

#[test]
fn no_passes_leave_the_first_map() {
    let mut solver =
        solver(&square(24, [water(0.3, 6.0)]), Settings { refine: Some(0), ..Settings::seeded(1) });
    solver.run().unwrap();
    assert_eq!(solver.stats().blocks_tried, 0);
}

#[test]
fn a_map_that_pins_decide_is_left_as_it_is() {
    let mut problem = square(4, [Minimise::new(SAND).into()]);
    problem.add(vec![Restriction::new(problem.grid.cells(), SAND)]);
    assert_eq!(fraction(&solve(&problem, 1), SAND), 1.0);
}
