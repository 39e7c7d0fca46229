//! Every cell once, in random order, with no list of them.

use wfc_grid::CellId;

/// A large grid is shuffled in runs of this many cells, which fit the cache.
const RUN_BITS: u32 = 18;

#[derive(Clone, Default)]
pub(super) struct Shuffle {
    next: usize,
    end: usize,
    bits: u32,
    salt: u64,
}

impl Shuffle {
    pub(super) fn new(cell_count: usize, salt: u64) -> Self {
        let bits = cell_count.next_power_of_two().ilog2().min(RUN_BITS);
        Self { next: 0, end: cell_count.next_multiple_of(1 << bits), bits, salt }
    }
}

/// Numbers past the last cell are yielded too.
impl Iterator for Shuffle {
    type Item = CellId;

    #[inline(always)]
    fn next(&mut self) -> Option<CellId> {
        if self.next == self.end {
            return None;
        }
        // Adding, multiplying by an odd number and folding down each permute the run.
        let mask = (1u64 << self.bits) - 1;
        let mut mixed = self.next as u64;
        for salt in [self.salt, self.salt >> 32] {
            mixed = mixed.wrapping_add(salt).wrapping_mul(0x9e37_79b9_7f4a_7c15) & mask;
            mixed ^= mixed >> self.bits.div_ceil(2).max(1);
        }
        let cell = (self.next as u64 & !mask | mixed) as usize;
        self.next += 1;
        Some(CellId::new(cell))
    }
}
