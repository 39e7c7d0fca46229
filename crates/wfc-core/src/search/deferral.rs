//! How many tiles a cell may have left and still narrow its neighbours.

use crate::Stats;

const NARROWEST: u32 = 16;
/// The conflict rate is judged after this many conflicts.
const WINDOW: u64 = 16;
/// Fewer decisions than this for each conflict double the threshold.
const TROUBLED: u64 = 16;
/// More than this halve it again.
const CALM: u64 = 256;

/// Waiting until a cell is narrow saves most propagation, but finds conflicts later. The threshold
/// therefore widens while conflicts are frequent.
#[derive(Clone, Copy, Default)]
pub(super) struct Deferral {
    doublings: u32,
    conflicts: u64,
    decisions: u64,
}

impl Deferral {
    pub(super) fn new(stats: &Stats) -> Self {
        Self { doublings: 0, conflicts: stats.conflicts, decisions: stats.decisions }
    }

    pub(super) fn threshold(&mut self, stats: &Stats) -> u32 {
        if stats.conflicts >= self.conflicts + WINDOW {
            let doublings = match (stats.decisions - self.decisions) / WINDOW {
                ..TROUBLED => (self.doublings + 1).min(10),
                TROUBLED..CALM => self.doublings,
                CALM.. => self.doublings.saturating_sub(1),
            };
            *self = Self { doublings, ..Self::new(stats) };
        }
        NARROWEST << self.doublings
    }
}
