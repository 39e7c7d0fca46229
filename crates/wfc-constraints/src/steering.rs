//! Steering samples toward the rate that a count needs.

use std::ops::RangeInclusive;

/// A minimum is aimed to be met with this share of the open cells, which leaves slack at the end.
const EARLY: f64 = 0.9;

/// The factor is worked out for this many samples at a time, except at the start and the end.
pub(crate) const STRIDE: usize = 16;

/// What samples have yielded so far, to predict what the rest would.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Steering {
    /// Cells that ceased to be open, and those of them that got one of the tiles.
    pub(crate) settled: usize,
    pub(crate) placed: usize,
    samples: f64,
    /// The summed chances of the tiles over all samples, before and after steering.
    natural: f64,
    steered: f64,
    factor: f64,
    /// How many more samples the factor serves, and the most tiles that were wanted when it was set.
    left: usize,
    most: usize,
}

impl Steering {
    /// Scales the weights that are `counted`, so that `open` cells yield a `wanted` number of tiles.
    #[inline]
    pub(crate) fn steer(
        &mut self,
        weights: &mut [f64],
        counted: impl Fn(usize) -> bool,
        open: usize,
        wanted: RangeInclusive<usize>,
    ) {
        if self.left == 0 || *wanted.end() < self.most.min(STRIDE) {
            let mut sums = [0.0; 2];
            weights
                .iter()
                .enumerate()
                .for_each(|(at, weight)| sums[usize::from(counted(at))] += weight);
            if sums.contains(&0.0) {
                return;
            }
            self.aim(sums, open, wanted);
        }
        self.left -= 1;
        for (at, weight) in weights.iter_mut().enumerate() {
            *weight *= if counted(at) { self.factor } else { 1.0 };
        }
    }

    fn aim(&mut self, [outside, inside]: [f64; 2], open: usize, wanted: RangeInclusive<usize>) {
        self.left = if self.settled.min(open) < STRIDE * STRIDE { 1 } else { STRIDE };
        self.most = *wanted.end();
        let samples = self.left as f64;
        self.samples += samples;
        self.natural += samples * inside / (inside + outside);

        // One sample can place several tiles, or none that lasts.
        let yield_per_chance = (self.placed + 2) as f64 / (self.steered + 2.0);
        let expected = self.natural / (self.settled + 1) as f64 * yield_per_chance * open as f64;
        let aim = expected.min(*wanted.end() as f64).max(*wanted.start() as f64 / EARLY);
        let (ratio, chance) = (aim / expected, self.natural / self.samples);
        self.factor = if aim == expected {
            1.0
        } else {
            ratio * (1.0 - chance).max(f64::EPSILON) / (1.0 - ratio * chance).max(f64::EPSILON)
        };
        self.steered += samples * inside * self.factor / (inside * self.factor + outside);
    }
}
