//! A tile depends on the rules, the seed and its position alone.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use wfc_core::grid::{Axis, Topology};
use wfc_core::tiles::Map;
use wfc_world::{World, WorldPosition};

use crate::rules::{assert_valid, pipes};

fn build(topology: Topology, seed: u64, bound: Option<u32>, cache: usize) -> World {
    let world = World::builder(pipes(topology), topology, seed).cache(cache);
    let world = if topology == Topology::Cube { world.bound(Axis::Z, 3) } else { world };
    bound.into_iter().fold(world, |world, length| world.bound(Axis::Y, length)).build().unwrap()
}

/// Checks that two maps agree where they overlap, and returns how many cells that is.
fn assert_agree(
    (first, at): (&Map, WorldPosition),
    (second, other): (&Map, WorldPosition),
) -> usize {
    let shared = first.grid().shape().unwrap().positions().filter_map(|position| {
        let there =
            [0, 1, 2].map(|axis| (at[axis] + i64::from(position[axis]) - other[axis]) as u32);
        Some((first.tile_at(position)?, second.tile_at(there)?))
    });
    shared.inspect(|(ours, theirs)| assert_eq!(ours, theirs)).count()
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn order_threads_cache_and_distance_change_no_tile(
        topology in select(&Topology::ALL[..]),
        seed: u64,
        bound in select(&[None, None, Some(60), Some(75)][..]),
        far in select(&[0i64, 1_000_000_000, -1_000_000_007][..]),
        shift in 0..8i64,
        order in Just((0..9).collect::<Vec<i64>>()).prop_shuffle(),
        cache in 1..20usize,
    ) {
        let world = build(topology, seed, bound, 4096);
        let size @ [width, height, depth] = world.chunk_size().map(i64::from);
        let origin = [far - 25 + shift, if bound.is_some() { shift } else { -far - 25 + shift }, 0];
        let window = world.window(origin, [70, 50, depth as u32]).unwrap();
        assert_valid(&window);

        let other = build(topology, seed, bound, cache);
        let compared: usize = std::thread::scope(|scope| {
            let threads: Vec<_> = order.chunks(3).map(|share| scope.spawn(|| {
                let chunks = share.iter().filter_map(|index| {
                    let chunk = [origin[0].div_euclid(width) + index % 3, origin[1].div_euclid(height) + index / 3, 0];
                    Some((other.chunk(chunk).ok()?, [0, 1, 2].map(|axis| chunk[axis] * size[axis])))
                });
                chunks.map(|(chunk, at)| assert_agree((&chunk, at), (&window, origin))).sum::<usize>()
            })).collect();
            threads.into_iter().map(|thread| thread.join().unwrap()).sum()
        });
        prop_assert!(compared > 2500);
        prop_assert!(other.stats().cached_blocks <= cache);
        prop_assert!(world.stats().fallbacks * 20 < world.stats().blocks);
    }
}

#[test]
fn a_world_that_is_endless_along_three_axes_has_valid_seams() {
    let world = World::builder(pipes(Topology::Cube), Topology::Cube, 3).build().unwrap();
    let window = world.window([-7, -7, -7], [14, 14, 14]).unwrap();
    assert_valid(&window);
    assert_eq!(assert_agree((&world.chunk([-1; 3]).unwrap(), [-16; 3]), (&window, [-7; 3])), 343);
}

#[test]
fn neither_another_seed_nor_the_next_period_repeats_a_chunk() {
    let chunk = |seed, x| build(Topology::Square, seed, None, 64).chunk([x, 0, 0]).unwrap();
    // The background of these rules repeats every 288 cells, which is 9 chunks.
    for other in [chunk(2, 0), chunk(1, 9)] {
        let alike = chunk(1, 0).tiles().iter().zip(other.tiles()).filter(|(a, b)| a == b).count();
        assert!(alike < 150, "{alike} of 1024 cells are alike");
    }
}

#[cfg(feature = "parallel")]
#[test]
fn a_window_is_the_same_on_a_thread_pool() {
    let world = || build(Topology::Square, 9, None, 8);
    assert_eq!(
        world().par_window([-50, 7, 0], [200, 150, 1]),
        world().window([-50, 7, 0], [200, 150, 1])
    );
}
