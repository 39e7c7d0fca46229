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
            std::hint::cold_path();
            *slot = (*set, compute());
        }
        &slot.1
    }
}

/// All that the inner loop needs to know of a set that narrows its neighbours.
#[derive(Clone, Copy)]
pub(super) struct Facts<B> {
    /// The tiles that cannot stand on each of the first sides.
    pub(super) ruled_out: Support<B>,
    /// Its key by entropy, or `DECIDED`.
    pub(super) key: u16,
}

#[derive(Clone)]
pub(super) struct Memo<B> {
    pub(super) facts: Cache<B, Facts<B>>,
    /// What is ruled out on each further group of sides.
    pub(super) further: Vec<Cache<B, Support<B>>>,
    /// For sets that wait to narrow their neighbours.
    pub(super) keys: Cache<B, u16>,
    pub(super) odds: Cache<B, Odds>,
}

impl<B: Bits> Memo<B> {
    pub(super) fn new(tile_count: usize, cell_count: usize, groups: usize) -> Self {
        let most = (tile_count as u32 + 1).min(cell_count.max(4).ilog2());
        let (bits, ruled_out) = (SUPPORT_BITS.min(most), [B::EMPTY; Slots::GROUP]);
        Self {
            facts: Cache::new(bits, Facts { ruled_out, key: 0 }),
            further: (1..groups).map(|_| Cache::new(bits, ruled_out)).collect(),
            keys: Cache::new(KEY_BITS.min(most), 0),
            odds: Cache::new(ODDS_BITS.min(most), Odds::default()),
        }
    }
}
