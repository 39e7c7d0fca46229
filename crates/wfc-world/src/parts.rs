//! Rolling a block of a valid map again, whole or in parts.
//!
//! A rim is far harder to meet the longer it is. So a block that resists is rolled in overlapping
//! parts, and a part that resists too keeps its tiles.

use wfc_core::Problem;
use wfc_core::grid::Region;
use wfc_core::tiles::Map;
use wfc_repair::RegionSolver;

use crate::recipe::cells_of;

/// How often a part may start over. A whole block never does.
const PART_RESTARTS: u32 = 1;

/// A block is not halved along an axis with fewer cells than this.
const SHORTEST_HALVED: u32 = 9;

/// The parts reach this far over the middle of their block.
const OVERLAP: i64 = 1;

/// A block to roll again, within a map that has its rim too.
pub(crate) struct Roll<'a> {
    pub(crate) solver: &'a RegionSolver,
    pub(crate) problem: &'a Problem,
    pub(crate) block: Region,
    pub(crate) with_rim: Region,
}

impl Roll<'_> {
    /// Returns whether the first attempt succeeded.
    pub(crate) fn whole(&self, map: &mut Map, turn: u64) -> bool {
        self.region(map, &self.block, turn, 0)
    }

    /// Returns whether any part could be rolled.
    pub(crate) fn in_parts(&self, map: &mut Map) -> bool {
        let halves = self.block.size.map(|side| if side >= SHORTEST_HALVED { 2 } else { 1 });
        let mut is_rolled = false;
        for (half, turn) in Region::of_size(halves).positions().zip(1..) {
            let part = Region::spanning([0, 1, 2].map(|axis| {
                let whole = self.block.range(axis);
                let middle = whole.start.midpoint(whole.end);
                match (halves[axis], half[axis]) {
                    (1, _) => whole,
                    (_, 0) => whole.start..middle + OVERLAP,
                    _ => middle - OVERLAP..whole.end,
                }
            }));
            is_rolled |= self.region(map, &part, turn, PART_RESTARTS);
        }
        is_rolled
    }

    fn region(&self, map: &mut Map, region: &Region, turn: u64, restarts: u32) -> bool {
        let mut solver = self.solver.clone();
        solver.settings.seed = solver.settings.seed.wrapping_add(turn);
        solver.repair = solver.repair.giving_up_after(restarts);
        solver.regenerate(self.problem, map, &cells_of(region, &self.with_rim)).is_ok()
    }
}
