//! What constrained maps look like.

use wfc_constraints::{Connected, Count, Joined, Mirror, Passage, Separation};
use wfc_core::grid::{Axis, CellId, Direction4, SquareGrid, Topology};
use wfc_core::tiles::{Map, Pair, Restriction, RulesBuilder, Transform};
use wfc_core::{CellWeights, Constraint, Order, Settings, Solver};
use wfc_repair::LayeredRepair;

use crate::rules::{CHEST, FLOOR, WALL, caves, count, roads, solver};

/// The chests in each quarter of the cells, over several seeds, when solved in cell order.
fn chests_by_quarter(constraint: Count) -> [usize; 4] {
    let mut quarters = [0; 4];
    for seed in 0..20 {
        let settings = Settings { order: Order::Scanline, ..Settings::seeded(seed) };
        let grid = SquareGrid::new(60, 60).unwrap();
        let mut solver = Solver::new(grid, caves(), settings, LayeredRepair::new()).unwrap();
        solver.constrain(constraint.clone()).unwrap();
        for (sum, tiles) in quarters.iter_mut().zip(solver.run().unwrap().tiles().chunks(900)) {
            *sum += tiles.iter().filter(|&&tile| tile == CHEST).count();
        }
    }
    quarters
}

#[test]
fn a_count_far_from_the_natural_one_is_spread_over_the_map() {
    for (constraint, total) in [(Count::new(CHEST, ..=12), 12), (Count::new(CHEST, 600..), 600)] {
        let quarters = chests_by_quarter(constraint);
        let even = 20 * total / 4;
        assert!(
            quarters.iter().all(|&sum| (even * 6 / 10..even * 14 / 10).contains(&sum)),
            "{quarters:?}"
        );
    }
}

#[test]
fn a_count_that_holds_anyway_leaves_the_rate_alone() {
    let chests: usize = chests_by_quarter(Count::new(CHEST, 10..=1000)).iter().sum();
    assert!((1850..2150).contains(&chests), "{chests} chests, where the weights give 2000");
}

#[test]
fn connected_caves_keep_their_walls() {
    for seed in 0..10 {
        let mut solver = solver(SquareGrid::new(60, 40).unwrap(), caves(), seed);
        solver.constrain(Connected::new(Passage::tiles([FLOOR, CHEST]))).unwrap();
        solver.constrain(Count::new(CHEST, 7..=9)).unwrap();
        solver.constrain(Separation::new(CHEST, 8)).unwrap();
        let map = solver.run().unwrap();
        assert!((720..1680).contains(&count(&map, WALL)), "{map}");
    }
}

#[test]
fn connected_caves_can_be_mostly_wall() {
    let requests = [
        Count::new(WALL, 1800..=1800),
        Count::new(WALL, 2400..=2500),
        Count::new([FLOOR, CHEST], ..=1100),
    ];
    for (seed, request) in requests.into_iter().enumerate() {
        let mut solver = solver(SquareGrid::new(60, 60).unwrap(), caves(), seed as u64);
        solver.constrain(Connected::new(Passage::tiles([FLOOR, CHEST]))).unwrap();
        solver.constrain(request.clone()).unwrap();
        let map = solver.run().unwrap();
        assert!(request.holds(&map));
        solver.reset(seed as u64);
        assert_eq!(solver.run().unwrap(), map, "the first run's failures are forgotten");
    }
}

#[test]
fn a_tile_whose_surroundings_are_rare_is_not_heaped_at_the_end() {
    // Each kind of ground touches only itself and the next.
    let mut builder = RulesBuilder::new(Topology::Square);
    let kinds = [("land", 1000.0), ("shore", 10.0), ("sea", 1.0), ("deep", 1.0), ("boat", 1.0)]
        .map(|(name, weight)| builder.add_tile(name, weight).unwrap());
    for (one, other) in (0..5_usize).flat_map(|one| (0..5).map(move |other| (one, other))) {
        for side in [Direction4::East, Direction4::South] {
            if one.abs_diff(other) <= 1 {
                builder.allow(Pair::new(kinds[one], side, kinds[other])).unwrap();
            }
        }
    }
    let (rules, grid) = (builder.compile().unwrap(), SquareGrid::new(60, 60).unwrap());
    let settings = Settings { order: Order::Scanline, ..Settings::seeded(1) };
    let mut solver = Solver::new(grid, rules, settings, LayeredRepair::new()).unwrap();
    solver.constrain(Count::new(kinds[4], 40..=40)).unwrap();
    let map = solver.run().unwrap();
    let late = map.tiles()[2700..].iter().filter(|&&tile| tile == kinds[4]).count();
    assert!(late <= 20, "{late} boats in the last quarter");
}

#[test]
fn a_road_links_opposite_corners_through_the_middle() {
    let (rules, is_road) = roads();
    let grid = SquareGrid::new(50, 50).unwrap();
    let ends = [grid.cell(0, 0).unwrap(), grid.cell(49, 49).unwrap()];
    let joined = Joined::new(ends, Passage::edges(&rules, is_road));
    for seed in 0..10 {
        let mut solver = solver(&grid, rules.clone(), seed);
        solver.constrain(joined.clone()).unwrap();
        let mut map = solver.run().unwrap();
        assert!(joined.holds(&map));
        for corner in [grid.rect(42..50, 0..8), grid.rect(0..8, 42..50)] {
            corner
                .unwrap()
                .into_iter()
                .for_each(|cell| map.set(cell, rules.find("grass").unwrap()).unwrap());
        }
        assert!(joined.holds(&map), "seed {seed} went round by the border");
    }
}

#[test]
fn a_mirrored_map_faces_each_variant_with_its_image() {
    let (rules, _) = roads();
    let mut solver = solver(SquareGrid::new(21, 16).unwrap(), rules.clone(), 4);
    solver.constrain(Mirror::new(Axis::X)).unwrap();
    solver.constrain(Mirror::new(Axis::Y)).unwrap();
    let map = solver.run().unwrap();
    assert!(count(&map, rules.find("bend").unwrap()) > 0);
    for [x, y, z] in map.grid().shape().unwrap().positions() {
        let tile = map.tile_at([x, y, z]).unwrap();
        let image = rules.transformed(tile, Transform::MIRROR).unwrap_or(tile);
        assert_eq!(map.tile_at([20 - x, y, z]), Some(image));
    }
}

#[test]
fn weights_by_cell_shift_the_draw() {
    let mut solver = solver(SquareGrid::new(50, 80).unwrap(), caves(), 1);
    let factor = |cell: CellId, tile| if tile == WALL && cell.index() < 2000 { 9.0 } else { 1.0 };
    solver.constrain(CellWeights::new(factor)).unwrap();
    let map = solver.run().unwrap();
    let walls: Vec<_> = map
        .tiles()
        .chunks(2000)
        .map(|half| half.iter().filter(|&&tile| tile == WALL).count())
        .collect();
    assert!(walls[0].abs_diff(1807) < 60 && walls[1].abs_diff(1019) < 80, "{walls:?}");
}

#[test]
fn mending_joins_two_caves_by_changing_few_cells() {
    let grid = SquareGrid::new(21, 20).unwrap();
    let tiles =
        grid.cells().map(|cell| if cell.index() % 21 == 10 { WALL } else { FLOOR }).collect();
    let mut solver = solver(&grid, caves(), 2);
    let connected = Connected::new(Passage::tiles(FLOOR));
    solver.constrain(connected.clone()).unwrap();
    solver.load(&Map::new(&grid, caves(), tiles).unwrap()).unwrap();
    let changed = solver.resolve_conflicts().unwrap();
    assert!(connected.holds(&solver.map().unwrap()));
    assert!((1..=3).contains(&changed.len()), "{changed:?}");
}

#[test]
fn a_constraint_added_to_a_finished_map_is_repaired_into_it() {
    let mut solver = solver(SquareGrid::new(30, 30).unwrap(), caves(), 5);
    assert!(count(&solver.run().unwrap(), CHEST) > 3);
    solver.constrain(Count::new(CHEST, ..=3)).unwrap();
    assert!(count(&solver.run().unwrap(), CHEST) <= 3);
}

#[test]
fn a_pin_that_a_constraint_refuses_during_a_run_does_not_change_the_map() {
    let grid = SquareGrid::new(8, 8).unwrap();
    for seed in 0..20 {
        let mut solver = solver(&grid, caves(), seed);
        solver.constrain(Count::new(CHEST, 20..=20)).unwrap();
        solver.run_steps(5).unwrap();
        let open = grid.cells().filter(|&cell| solver.wave().tile(cell).is_none());
        let mut asked = solver.clone();
        asked.restrict([Restriction::new(open, CHEST)]).unwrap_err();
        assert_eq!(asked.run(), solver.run(), "seed {seed}");
    }
}

#[test]
fn a_constraint_refused_when_no_map_is_left_does_not_change_the_wave() {
    let (grid, (rules, _)) = (SquareGrid::new(6, 1).unwrap(), roads());
    let [grass, bend, fork] = ["grass", "bend", "fork"].map(|name| rules.find(name).unwrap());
    let mut solver = solver(&grid, rules.clone(), 1);
    solver.pre_collapse(CellId::new(5), fork).unwrap();
    solver.run().unwrap();
    // It narrows every other cell, and then objects to the pin before they propagate.
    solver.constrain(Count::new(rules.all_but([grass, bend]), ..=0)).unwrap();
    solver.reset(1);
    let mut asked = solver.clone();
    asked.constrain(Count::new(grass, 1..)).unwrap_err();
    assert!(grid.cells().all(|at| asked.wave().candidates(at) == solver.wave().candidates(at)));
}
