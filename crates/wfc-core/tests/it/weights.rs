//! How often tiles are drawn.

use wfc_core::grid::{CellId, Direction4, Topology};
use wfc_core::tiles::{NeighbourLists, Rules, RulesBuilder, TileId};
use wfc_core::{CellWeights, Order, Restart, Settings, Solver};

use crate::support::*;

/// Checks a tile's share of some draws, to within four and a half standard deviations.
#[track_caller]
fn assert_share(drawn: &[TileId], tile: TileId, expected: f64) {
    let draws = drawn.len() as f64;
    let share = drawn.iter().filter(|&&other| other == tile).count() as f64 / draws;
    let tolerance = 4.5 * (expected * (1.0 - expected) / draws).sqrt();
    assert!((share - expected).abs() <= tolerance, "{tile}: {share} for {expected}");
}

/// Red weighs 1 and green 2. Anything may touch, with these weights for the tiles on red's sides.
fn with_lists(lists_of_red: &[(Direction4, [f64; 2])]) -> Rules {
    let mut builder = RulesBuilder::new(Topology::Square);
    builder.add_tile("red", 1.0).unwrap();
    builder.add_tile("green", 2.0).unwrap();
    let mut lists = NeighbourLists::default();
    for side in builder.compass().sides() {
        lists.add(RED, side, [(RED, 1.0), (GREEN, 1.0)]);
        lists.add(GREEN, side, [(RED, 1.0), (GREEN, 1.0)]);
    }
    for &(side, [red, green]) in lists_of_red {
        lists.add(RED, side, [(RED, red), (GREEN, green)]);
    }
    lists.apply(&mut builder).unwrap();
    builder.compile().unwrap()
}

#[test]
fn unconstrained_tiles_come_out_in_proportion_to_their_weights() {
    for count in [3, 9, 33, 65, 129, 300] {
        let weights: Vec<f64> = (0..count).map(|tile| [1.0, 0.5, 6.0][tile % 3]).collect();
        let (rules, total) = (free(&weights), weights.iter().sum::<f64>());
        for order in [Order::Entropy, Order::Fewest, Order::Scanline, Order::Outward] {
            let settings = Settings { order, ..Settings::seeded(count as u64) };
            let map = Solver::new(grid(150, 150), rules.clone(), settings, Restart)
                .unwrap()
                .run()
                .unwrap();
            for tile in rules.tiles() {
                assert_share(map.tiles(), tile, rules.weight(tile) / total);
            }
        }
    }
}

#[test]
fn only_the_ratio_of_weights_matters() {
    for unit in [1e-310, 1e-30, f64::MAX / 3.5] {
        let map = solver(&grid(100, 100), free(&[unit, 3.0 * unit])).run().unwrap();
        assert_share(map.tiles(), RED, 0.25);
    }
}

#[test]
fn weight_zero_is_placed_only_when_pinned() {
    let mut solver = solver(&grid(50, 50), free(&[0.0, 1e-200, 1.0]));
    solver.pre_collapse(CellId::new(77), RED).unwrap();
    let map = solver.run().unwrap();
    assert!(map.grid().cells().filter(|&cell| map.tile(cell) == Some(RED)).eq([CellId::new(77)]));
}

#[test]
fn weight_zero_is_placed_when_nothing_else_fits() {
    let map = solver(&grid(4, 4), rules(&[0.0, 1.0], |a, _, b| a != b)).run().unwrap();
    assert_eq!(map.tiles().iter().filter(|&&tile| tile == RED).count(), 8);
    let map = solver(&grid(60, 60), free(&[0.0, 0.0])).run().unwrap();
    assert_share(map.tiles(), RED, 0.5);
}

#[test]
fn weight_zero_is_not_placed_where_another_tile_fits_with_a_factor_of_zero() {
    let mut solver = solver(&grid(10, 10), free(&[0.0, 1.0]));
    solver.constrain(CellWeights::new(|_, tile| if tile == GREEN { 0.0 } else { 1.0 })).unwrap();
    assert_eq!(solver.run().unwrap().tiles(), [GREEN; 100]);
}

#[test]
fn a_chance_is_the_own_weight_times_the_entries_of_decided_neighbours() {
    let rules = with_lists(&[(Direction4::East, [6.0, 1.0]), (Direction4::South, [1.0, 4.0])]);
    let settings = Settings { order: Order::Scanline, ..Settings::seeded(1) };
    let map = Solver::new(grid(200, 200), rules, settings, Restart).unwrap().run().unwrap();
    let at = |x, y| map.tile_at([x, y, 0]).unwrap();
    for (west, north, red, green) in [
        (GREEN, GREEN, 1.0, 2.0),
        (RED, GREEN, 6.0, 2.0),
        (GREEN, RED, 1.0, 8.0),
        (RED, RED, 6.0, 8.0),
    ] {
        let inner = (1..200).flat_map(|y| (1..200).map(move |x| (x, y)));
        let matching = inner.filter(|&(x, y)| (at(x - 1, y), at(x, y - 1)) == (west, north));
        let drawn: Vec<_> = matching.map(|(x, y)| at(x, y)).collect();
        assert_share(&drawn, RED, red / (red + green));
    }
}

#[test]
fn entropy_is_shannons_over_the_remaining_weights() {
    let entropy = |weights: &[f64]| {
        let total: f64 = weights.iter().sum();
        total.ln() - weights.iter().map(|weight| weight * weight.ln()).sum::<f64>() / total
    };
    let mut solver = solver(&grid(3, 1), rules(&[1.0, 2.0, 5.0], |a, _, b| a != b));
    solver.pre_collapse(CellId::new(0), RED).unwrap();
    for (cell, weights) in [&[1.0][..], &[2.0, 5.0], &[1.0, 2.0, 5.0]].into_iter().enumerate() {
        assert!((solver.wave().entropy(CellId::new(cell)) - entropy(weights)).abs() < 1e-12);
    }
}

#[test]
fn neighbour_weights_leave_the_entropy_alone() {
    let mut solver = solver(&grid(2, 1), with_lists(&[(Direction4::East, [50.0, 1.0])]));
    let before = solver.wave().entropy(CellId::new(1));
    solver.pre_collapse(CellId::new(0), RED).unwrap();
    assert_eq!(solver.wave().entropy(CellId::new(1)), before);
}

#[test]
fn cell_weights_scale_the_draw_where_they_apply() {
    let mut solver = solver(&grid(100, 100), free(&[1.0, 1.0]));
    let red_north = |cell: CellId, tile| if tile == RED && cell.index() < 5000 { 9.0 } else { 1.0 };
    solver.constrain(CellWeights::new(red_north)).unwrap();
    let map = solver.run().unwrap();
    assert_share(&map.tiles()[..5000], RED, 0.9);
    assert_share(&map.tiles()[5000..], RED, 0.5);
}
