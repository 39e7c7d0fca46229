//! Remembers the answers for large sets, which are slow to add up and tend to recur.

use wfc_grid::Slots;

use super::bits::Bits;
use super::tables::{Support, Tables};

/// Sets with fewer tiles than this are quicker to add up than to remember.
const LARGE: u32 = 24;
const KEY_BITS: u32 = 8;
const SUPPORT_BITS: u32 = 6;

/// Two direct-mapped caches in front of the [`Tables`], allocated on first use.
#[derive(Clone)]
pub(super) struct Memo<B> {
    keys: Vec<(B, u16)>,
    supports: Vec<(B, Support<B>)>,
}

impl<B: Bits> Memo<B> {
    pub(super) fn new() -> Self {
        Self { keys: Vec::new(), supports: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn entropy_key(&mut self, tables: &Tables<B>, set: &B, count: u32) -> u16 {
        if Tables::<B>::BY_BYTE || count < LARGE {
            return tables.entropy_key(set);
        }
        if self.keys.is_empty() {
            self.keys = vec![(B::EMPTY, 0); 1 << KEY_BITS];
        }
        let entry = &mut self.keys[(set.hash() >> (64 - KEY_BITS)) as usize];
        if entry.0 != *set {
            *entry = (*set, tables.entropy_key(set));
        }
        entry.1
    }

    #[inline(always)]
    pub(super) fn support(
        &mut self,
        tables: &Tables<B>,
        (set, count): (&B, u32),
        group: usize,
        groups: usize,
    ) -> Support<B> {
        if Tables::<B>::BY_BYTE || count < LARGE {
            return tables.support(set, group);
        }
        if self.supports.is_empty() {
            self.supports = vec![(B::EMPTY, [B::EMPTY; Slots::GROUP]); groups << SUPPORT_BITS];
        }
        let slot = group << SUPPORT_BITS | (set.hash() >> (64 - SUPPORT_BITS)) as usize;
        let entry = &mut self.supports[slot];
        if entry.0 != *set {
            *entry = (*set, tables.support(set, group));
        }
        entry.1
    }
}
