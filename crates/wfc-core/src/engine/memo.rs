//! Remembers what was worked out for a set of tiles, since few distinct sets occur in one map.
//!
//! The caches are direct-mapped, and hold pure functions of the set. Their sizes therefore change
//! the speed and never the map.

use wfc_grid::Slots;

use super::bits::Bits;
use super::sample::Odds;
use super::tables::Support;

/// The most slots of each cache, as powers of two. Larger ones cost a small map more in fresh
/// pages than they save.
const KEY_BITS: u32 = 10;
const SUPPORT_BITS: u32 = 9;
const ODDS_BITS: u32 = 8;

/// One value for each of some sets. The empty set, which is never asked for, marks a free slot.
#[derive(Clone)]
pub(super) struct Cache<B, T> {
    slots: Vec<(B, T)>,
    shift: u32,
}

impl<B: Bits, T: Copy> Cache<B, T> {
    fn new(bits: u32, blank: T) -> Self {
        Self { slots: vec![(B::EMPTY, blank); 1 << bits], shift: 64 - bits }
    }

    #[inline(always)]
    pub(super) fn get(&mut self, set: &B, compute: impl FnOnce() -> T) -> &T {
        let slot = &mut self.slots[(set.hash() >> self.shift) as usize];
        if !slot.0.equals(set) {
            *slot = (*set, compute());
        }
        &slot.1
    }
}

#[derive(Clone)]
pub(super) struct Memo<B> {
    pub(super) keys: Cache<B, u16>,
    /// By group of sides.
    pub(super) supports: Vec<Cache<B, Support<B>>>,
    pub(super) odds: Cache<B, Odds>,
}

impl<B: Bits> Memo<B> {
    pub(super) fn new(tile_count: usize, cell_count: usize, groups: usize) -> Self {
        let most = (tile_count as u32 + 1).min(cell_count.max(4).ilog2());
        Self {
            keys: Cache::new(KEY_BITS.min(most), 0),
            supports: vec![Cache::new(SUPPORT_BITS.min(most), [B::EMPTY; Slots::GROUP]); groups],
            odds: Cache::new(ODDS_BITS.min(most), Odds::default()),
        }
    }
}
