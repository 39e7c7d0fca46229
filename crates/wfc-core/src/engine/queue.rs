//! A bucket queue of cells by key.
//!
//! A cell is pushed whenever its key changes and is never looked for again: an entry whose cell
//! has since got another key is stale, and is dropped when it is sampled or its bucket fills up.

use wfc_grid::CellId;

/// Keys are below this.
pub(super) const MAX_KEYS: usize = 64 * 64;

/// Ties are broken among this many of a bucket's newest cells, which are still in the cache.
const TIE_WINDOW: usize = 256;

#[derive(Clone)]
pub(super) struct Queue {
    buckets: Vec<Bucket>,
    /// A bit for each bucket that has entries, and a bit for each of these words that has bits.
    occupied: [u64; 64],
    summary: u64,
    /// The buckets that have had an entry, so that clearing costs those and not all.
    used: Vec<u16>,
}

impl Queue {
    pub(super) fn new(keys: usize) -> Self {
        Self {
            buckets: vec![Bucket::default(); keys],
            occupied: [0; 64],
            summary: 0,
            used: Vec::new(),
        }
    }

    pub(super) fn clear(&mut self) {
        for key in self.used.drain(..) {
            let bucket = &mut self.buckets[usize::from(key)];
            bucket.cells.clear();
            bucket.len = 0;
        }
        (self.occupied, self.summary) = ([0; 64], 0);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, cell: CellId, key: u16, key_of: impl Fn(CellId) -> u16) {
        let index = usize::from(key);
        let bucket = &mut self.buckets[index];
        match bucket.cells.get_mut(bucket.len) {
            Some(free) => *free = cell,
            None => bucket.make_room_for(cell, key, &mut self.used, key_of),
        }
        bucket.len += 1;
        self.occupied[index / 64 % 64] |= 1 << (index % 64);
        self.summary |= 1 << (index / 64 % 64);
    }

    /// The lowest key with an entry.
    #[inline(always)]
    pub(super) fn lowest(&self) -> Option<u16> {
        let word = self.summary.trailing_zeros() as usize;
        let bits = self.occupied.get(word)?;
        Some((64 * word + bits.trailing_zeros() as usize) as u16)
    }

    /// Removes a random entry of a bucket that has some.
    #[inline(always)]
    pub(super) fn take(&mut self, key: u16, random: u32) -> CellId {
        let index = usize::from(key);
        let bucket = &mut self.buckets[index];
        let back = (u64::from(random) * bucket.len.min(TIE_WINDOW) as u64) >> 32;
        bucket.len -= 1;
        let last = bucket.cells[bucket.len];
        let cell = std::mem::replace(&mut bucket.cells[bucket.len - back as usize], last);
        let word = &mut self.occupied[index / 64 % 64];
        *word ^= u64::from(bucket.len == 0) << (index % 64);
        self.summary ^= u64::from(*word == 0) << (index / 64 % 64);
        cell
    }
}

#[derive(Clone, Default)]
struct Bucket {
    /// The entries, and then room for more. Stale entries are dropped when that is used up.
    cells: Vec<CellId>,
    len: usize,
}

impl Bucket {
    /// Leaves `cell` just after the entries.
    #[cold]
    #[inline(never)]
    fn make_room_for(
        &mut self,
        cell: CellId,
        key: u16,
        used: &mut Vec<u16>,
        key_of: impl Fn(CellId) -> u16,
    ) {
        used.extend(self.cells.is_empty().then_some(key));
        let (entries, mut kept) = (&mut self.cells[..], 0);
        for index in 0..entries.len() {
            let entry = entries[index];
            entries[kept] = entry;
            kept += usize::from(key_of(entry) == key);
        }
        self.cells.resize((3 * kept).max(32), cell);
        (self.cells[kept], self.len) = (cell, kept);
    }
}
