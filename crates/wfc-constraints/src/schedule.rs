//! Keeping a count on schedule.
//!
//! Steering sets a rate, which fails when the tiles' surroundings are missing, as deep water is for
//! boats, or when another constraint undoes samples. The shortfall would be heaped in the last cells.

use wfc_core::tiles::{Rules, TileGroup, TileId};

use crate::steering::STRIDE;

/// How far off schedule a count may be, in square roots of itself, before samples are corrected.
const BEHIND: f64 = 0.2;
const AHEAD: f64 = 1.0;

/// How much each further square root corrects them.
const GAIN: f64 = 8.0;

/// Each attempt that fell short brings the schedule forward by this much, and each that overshot
/// puts it back.
const SPEED_STEP: f64 = 0.2;

/// Tiles this many neighbours from a counted one, or more, are all alike.
const FAR: u8 = 8;

#[derive(Clone, Debug, Default)]
pub(crate) struct Schedule {
    /// 1 if the count last fell short in this attempt, -1 if it overshot; and their sum over the
    /// earlier attempts.
    pub(crate) last_failure: i64,
    failures: i64,
    /// For each tile, the fewest steps from it to a counted tile. Empty until it is needed.
    steps: Vec<u8>,
    /// The most cells that were open at once, and how many tiles stood then.
    outset: (usize, usize),
    /// The factor for each of those steps, while the count is off schedule.
    away: Option<f64>,
    /// How many more samples it serves.
    left: usize,
}

impl Schedule {
    pub(crate) fn next_attempt(&self) -> Self {
        Self { failures: self.failures + self.last_failure, ..Self::default() }
    }

    /// Forgets failures from before this run, so that a map does not depend on earlier ones.
    #[inline]
    pub(crate) fn keep_attempts(&mut self, restarts: u32) {
        self.failures = self.failures.clamp(-i64::from(restarts), restarts.into());
    }

    /// How fast the schedule runs, beside the solve.
    #[inline]
    pub(crate) fn speed(&self) -> f64 {
        let speed = 1.0 + SPEED_STEP * self.failures.abs() as f64;
        if self.failures < 0 { speed.recip() } else { speed }
    }

    /// Takes in a sample, before which `open` cells may still take a tile and `placed` have one.
    #[inline]
    pub(crate) fn observe(&mut self, open: usize, placed: usize, min: usize, max: usize) {
        if self.left == 0 {
            self.left = STRIDE;
            self.compare(open, placed, min, max);
        }
        self.left -= 1;
    }

    fn compare(&mut self, open: usize, placed: usize, min: usize, max: usize) {
        self.outset = self.outset.max((open, placed));
        let (room, given) = self.outset;
        let share = ((1.0 - open as f64 / room.max(1) as f64) * self.speed()).min(1.0);
        let lag = |total: usize| {
            let due = total.saturating_sub(given) as f64;
            (given as f64 + due * share - placed as f64) / (due + 1.0).sqrt()
        };
        let factor = |excess: f64| (excess > 0.0).then_some(1.0 + GAIN * excess);
        let pull = factor(lag(min) - BEHIND).filter(|_| placed < min);
        // Steering and vetoes usually hold a maximum alone, and more evenly.
        let push = factor(-lag(max) - AHEAD).filter(|_| self.failures != 0);
        self.away = pull.map(f64::recip).or(push);
    }

    /// Scales the `weights` of `tiles`, to bring the `counted` ones back on schedule.
    #[inline]
    pub(crate) fn correct(
        &mut self,
        tiles: &[TileId],
        weights: &mut [f64],
        counted: &TileGroup,
        rules: &Rules,
    ) {
        if let Some(away) = self.away {
            if self.steps.is_empty() {
                self.steps = steps_to(counted, rules);
            }
            for (tile, weight) in tiles.iter().zip(weights) {
                (0..self.steps[tile.index()]).for_each(|_| *weight *= away);
            }
        }
    }
}

fn steps_to(counted: &TileGroup, rules: &Rules) -> Vec<u8> {
    let around = |tile| rules.compass().sides().flat_map(move |side| rules.neighbours(tile, side));
    let (mut steps, mut ring) = (vec![FAR; rules.tile_count()], counted.clone());
    for step in 0..FAR {
        ring.iter().for_each(|tile| steps[tile.index()] = step);
        ring = ring.iter().flat_map(around).filter(|tile| steps[tile.index()] == FAR).collect();
    }
    steps
}
