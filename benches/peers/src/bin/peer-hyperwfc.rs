//! The `hyperwfc` crate: fewest candidates first, or with the argument `entropy`, least entropy.
//! It numbers tiles with a byte, so it cannot take more than 256.

use hyperwfc::entropy::LinearEntropy;
use hyperwfc::{Direction, Entropy, ShannonEntropy, Tileset};
use rand_09::SeedableRng;
use rand_09::rngs::SmallRng;
use wfc_peers::{Job, serve};

/// North, west, south or east. The crate's own directions never wrap.
struct Side<const WRAPS: bool>(usize);

impl<const WRAPS: bool> Direction for Side<WRAPS> {
    const ALL: &[Self] = &[Self(0), Self(1), Self(2), Self(3)];

    fn as_index(&self) -> usize {
        self.0
    }

    fn opposite(&self) -> Self {
        Self(self.0 ^ 2)
    }

    fn apply(
        &self,
        x: u32,
        y: u32,
        z: u32,
        width: u32,
        height: u32,
        _: u32,
    ) -> Option<(u32, u32, u32)> {
        let back = |at: u32, side: u32| at.checked_sub(1).or(WRAPS.then_some(side - 1));
        let on = |at: u32, side: u32| if at + 1 < side { Some(at + 1) } else { WRAPS.then_some(0) };
        Some(match self.0 {
            0 => (x, back(y, height)?, z),
            1 => (back(x, width)?, y, z),
            2 => (x, on(y, height)?, z),
            _ => (on(x, width)?, y, z),
        })
    }
}

fn main() {
    let job = Job::read();
    match (job.wrap, std::env::args().any(|argument| argument == "entropy")) {
        (true, true) => at_narrowest::<true, ShannonEntropy>(&job),
        (true, false) => at_narrowest::<true, LinearEntropy>(&job),
        (false, true) => at_narrowest::<false, ShannonEntropy>(&job),
        (false, false) => at_narrowest::<false, LinearEntropy>(&job),
    }
}

fn at_narrowest<const WRAPS: bool, E: Entropy>(job: &Job) {
    match job.weights.len() {
        ..=64 => run::<WRAPS, E, 1>(job),
        65..=128 => run::<WRAPS, E, 2>(job),
        129..=256 => run::<WRAPS, E, 4>(job),
        _ => println!("too many tiles"),
    }
}

fn run<const WRAPS: bool, E: Entropy, const WORDS: usize>(job: &Job) {
    let mut tiles = Tileset::<Side<WRAPS>, WORDS>::default();
    for &weight in &job.weights {
        tiles.add(weight as f32);
    }
    for (tile, neighbours) in job.neighbours.iter().enumerate() {
        // A connection holds both ways, so north and west are enough.
        for side in [0, 1] {
            neighbours[side].iter().for_each(|&other| tiles.connect(tile, other, &[Side(side)]));
        }
    }
    serve(|seed| {
        let mut wave = tiles.clone().into_wfc::<E>((job.side, job.side, 1));
        let mut rng = SmallRng::seed_from_u64(seed);
        while let Some((cell, tile)) = wave.select_from_lowest_entropy(&mut rng) {
            if wave.collapse(cell, tile) {
                return None;
            }
        }
        Some(wave.values().into_iter().map(usize::from).collect())
    });
}
