//! Borders, landmarks, biomes and refusals.

use wfc_core::grid::{Axis, Direction4, Stagger, Topology};
use wfc_core::tiles::{Pair, RulesBuilder, TileId};
use wfc_world::{World, WorldError};

use crate::rules::{AIR, ROCK, assert_valid, pipes, side_scroller};

#[test]
fn a_side_scroller_has_sky_above_rock_below_and_a_free_surface() {
    let window = side_scroller(1).build().unwrap().window([-3200, 0, 0], [6400, 24, 1]).unwrap();
    assert_valid(&window);
    assert!(window.tiles()[..6400].iter().all(|&tile| tile == AIR));
    assert!(window.tiles()[23 * 6400..].iter().all(|&tile| tile == ROCK));
    let sky = |x| (0..24).take_while(|&y| window.tile_at([x, y, 0]) == Some(AIR)).count();
    let at_one_seam_of_the_background: std::collections::BTreeSet<_> =
        (0..6400).step_by(96).map(sky).collect();
    assert!(at_one_seam_of_the_background.len() > 6, "{at_one_seam_of_the_background:?}");
}

#[test]
fn a_stratum_holds_everywhere() {
    let world = side_scroller(2).stratum(Axis::Y, 16..24, ROCK).build().unwrap();
    assert!(
        world.window([-100, 16, 0], [200, 8, 1]).unwrap().tiles().iter().all(|&tile| tile == ROCK)
    );
}

#[test]
fn landmarks_stand_at_every_offset_in_a_chunk() {
    let places: Vec<[i64; 3]> =
        (0..64).map(|index| [5 * index - 100, 3 * (index % 22) - 33, 0]).collect();
    let fork = TileId::new(10);
    let world = World::builder(pipes(Topology::Square), Topology::Square, 4);
    let world =
        places.iter().fold(world, |world, &place| world.landmark(place, fork)).build().unwrap();
    let window = world.window([-100, -33, 0], [320, 66, 1]).unwrap();
    assert_valid(&window);
    for [x, y, _] in places {
        assert_eq!(window.tile_at([(x + 100) as u32, (y + 33) as u32, 0]), Some(fork));
    }
}

#[test]
fn a_landmark_reshapes_its_surroundings_wherever_it_lies_in_a_chunk() {
    // Ground climbs one level a step, so a peak on the plain needs eight cells all round.
    let mut builder = RulesBuilder::new(Topology::Square);
    let weight = |level| if level == 0 { 1e6 } else { 1.0 };
    let levels: Vec<_> =
        (0..9).map(|level| builder.add_tile(level.to_string(), weight(level)).unwrap()).collect();
    for pair in levels.windows(2) {
        for (tile, other) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            for side in [Direction4::East, Direction4::South] {
                builder.allow(Pair::new(pair[tile], side, pair[other])).unwrap();
            }
        }
    }
    let world = World::builder(builder.compile().unwrap(), Topology::Square, 1);
    for at in [-3, 7, 16, 24, 30, 98] {
        let peaked = || world.clone().landmark([at, at, 0], levels[8]).build().unwrap();
        let window = peaked().window([at - 100, at - 100, 0], [200, 200, 1]).unwrap();
        assert_valid(&window);
        assert_eq!(window.tile_at([100, 100, 0]), Some(levels[8]));
        let beside = peaked().window([at + 3, at, 0], [9, 1, 1]).unwrap();
        assert_eq!(beside.tiles(), &window.tiles()[100 * 200 + 103..][..9]);
    }
}

#[test]
fn a_landmark_that_cannot_stand_is_an_error_where_it_is() {
    let world = side_scroller(3).landmark([-40, 0, 0], ROCK).build().unwrap();
    let error = world.chunk([-2, 0, 0]).unwrap_err();
    assert!(matches!(error, WorldError::Landmark { position: [-40, 0, 0], .. }));
    assert!(error.to_string().contains("tile 8 could not be placed at -40,0"), "{error}");
    assert_valid(&world.chunk([0, 0, 0]).unwrap());
}

#[test]
fn weights_that_vary_with_position_make_biomes() {
    let empty = TileId::new(0);
    let factor = move |[x, _, _]: [i64; 3], tile| if tile == empty && x < 0 { 50.0 } else { 1.0 };
    let world = World::builder(pipes(Topology::Square), Topology::Square, 5)
        .weights(factor)
        .build()
        .unwrap();
    let empties =
        |x| world.chunk([x, 0, 0]).unwrap().tiles().iter().filter(|&&tile| tile == empty).count();
    assert!(empties(-2) > 3 * empties(1), "{} and {}", empties(-2), empties(1));
}

fn stripes(count: usize, repeats: bool) -> Result<World, WorldError> {
    let mut builder = RulesBuilder::new(Topology::Square);
    let tiles: Vec<_> =
        (0..count).map(|index| builder.add_tile(index.to_string(), 1.0).unwrap()).collect();
    for (index, &tile) in tiles.iter().enumerate() {
        builder.allow(Pair::new(tile, Direction4::South, tile)).unwrap();
        if repeats || index + 1 < count {
            builder.allow(Pair::new(tile, Direction4::East, tiles[(index + 1) % count])).unwrap();
        }
    }
    World::builder(builder.compile().unwrap(), Topology::Square, 1).build()
}

#[test]
fn rules_with_an_odd_period_find_a_background() {
    assert_valid(&stripes(7, true).unwrap().window([-50, -5, 0], [150, 10, 1]).unwrap());
}

#[test]
fn rules_that_never_repeat_say_so() {
    let error = stripes(5, false).unwrap_err().to_string();
    assert!(
        error.contains("no repeating background") && error.contains("no neighbour to its east"),
        "{error}"
    );
}

#[test]
fn requests_outside_the_world_are_refused() {
    let world = side_scroller(1).build().unwrap();
    let outside = [
        world.window([0, -1, 0], [4, 4, 1]),
        world.window([0, 21, 0], [4, 4, 1]),
        world.chunk([0, 1, 0]),
        world.chunk([0, 0, 1]),
    ];
    assert!(outside.iter().all(|outcome| matches!(outcome, Err(WorldError::OutOfBounds { .. }))));
    let far = [world.window([i64::MAX, 0, 0], [4, 4, 1]), world.chunk([i64::MIN, 0, 0])];
    assert!(far.iter().all(|outcome| matches!(outcome, Err(WorldError::TooFar { .. }))));
    assert!(
        world.window([0; 3], [0, 4, 1]).is_err()
            && world.window([0; 3], [u32::MAX, 24, 1]).is_err()
    );
}

#[test]
fn descriptions_that_do_not_fit_are_refused() {
    let refused = [
        (side_scroller(1).bound(Axis::X, 0), "size along x is 0"),
        (side_scroller(1).bound(Axis::Z, 4), "needs a cube grid"),
        (side_scroller(1).bound(Axis::Y, 9_000_000), "working memory"),
        (side_scroller(1).stratum(Axis::X, 0..1, AIR), "x is endless"),
        (side_scroller(1).landmark([0, 24, 0], AIR), "0,24 is outside"),
        (side_scroller(1).landmark([0; 3], TileId::new(9)), "no tile 9"),
        (World::builder(pipes(Topology::Square), Topology::Hex(Stagger::OddRows), 1), "sides"),
    ];
    for (world, cause) in refused {
        let error = world.build().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_long_bounded_axis_costs_no_more_than_an_endless_one() {
    let world = World::builder(pipes(Topology::Square), Topology::Square, 1);
    let world = world.bound(Axis::X, 20_000_000).bound(Axis::Y, 100_000).build().unwrap();
    assert_valid(&world.window([19_999_950, 99_950, 0], [50, 50, 1]).unwrap());
    assert!(world.window([19_999_950, 0, 0], [51, 50, 1]).is_err());
}

#[test]
fn a_small_bounded_world_with_no_map_is_impossible() {
    let world = side_scroller(1).bound(Axis::X, 4).stratum(Axis::Y, 0..2, ROCK).build();
    assert!(world.unwrap_err().to_string().starts_with("impossible"));
}

#[test]
fn a_stratum_past_the_end_of_its_axis_is_refused() {
    let error = side_scroller(1).stratum(Axis::Y, 24..30, ROCK).build().unwrap_err();
    assert!(error.to_string().starts_with("the stratum at y 24..30 is outside"), "{error}");
    assert!(side_scroller(1).stratum(Axis::Y, 23..30, ROCK).build().is_ok());
}
