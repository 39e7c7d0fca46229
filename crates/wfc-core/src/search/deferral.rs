//! How many tiles a cell may have left and still narrow its neighbours.

use crate::Stats;

/// The rate of repairs is judged over this many. Conflicts that backtracking settles cost less
/// than the propagation that would prevent them, and do not count.
const WINDOW: u64 = 3;
/// Fewer decisions than this for each repair double the threshold.
const TROUBLED: u64 = 32;
/// More than this halve it again.
const CALM: u64 = 128;
/// Beyond this, propagation costs more than the repairs that it prevents.
const MOST_DOUBLINGS: u32 = 2;

/// Waiting until a cell is narrow saves most propagation, but finds conflicts later. The threshold
/// therefore widens while repairs are frequent.
#[derive(Clone, Copy, Default)]
pub(super) struct Deferral {
    doublings: u32,
    repairs: u64,
    decisions: u64,
}

impl Deferral {
    pub(super) fn new(stats: &Stats) -> Self {
        Self { doublings: 0, repairs: stats.repairs, decisions: stats.decisions }
    }

    pub(super) fn threshold(&mut self, tile_count: usize, stats: &Stats) -> u32 {
        let (repairs, decisions) = (stats.repairs - self.repairs, stats.decisions - self.decisions);
        if repairs >= WINDOW || decisions >= WINDOW * CALM {
            let doublings = match decisions / repairs.max(1) {
                ..TROUBLED => (self.doublings + 1).min(MOST_DOUBLINGS),
                TROUBLED..CALM => self.doublings,
                CALM.. => self.doublings.saturating_sub(1),
            };
            *self = Self { doublings, ..Self::new(stats) };
        }
        // The more tiles there are, the more a cell has left once it says anything useful.
        (tile_count.isqrt() as u32 * 2 / 3).clamp(8, 32) << self.doublings
    }
}
