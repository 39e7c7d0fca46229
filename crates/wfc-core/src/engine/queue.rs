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
            bucket.limit = 0;
        }
        (self.occupied, self.summary) = ([0; 64], 0);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, cell: CellId, key: u16, key_of: impl Fn(CellId) -> u16) {
        let index = usize::from(key);
        let bucket = &mut self.buckets[index];
        if bucket.cells.len() >= bucket.limit {
            self.used.extend((bucket.limit == 0).then_some(key));
            bucket.make_room(|cell| key_of(cell) == key);
        }
        bucket.cells.push(cell);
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
        let bucket = &mut self.buckets[index].cells;
        let back = (u64::from(random) * bucket.len().min(TIE_WINDOW) as u64) >> 32;
        let cell = bucket.swap_remove(bucket.len() - 1 - back as usize);
        let word = &mut self.occupied[index / 64 % 64];
        *word &= !(u64::from(bucket.is_empty()) << (index % 64));
        self.summary &= !(u64::from(*word == 0) << (index / 64 % 64));
        cell
    }
}

#[derive(Clone, Default)]
struct Bucket {
    cells: Vec<CellId>,
    /// The length at which stale entries are dropped. It is not the vector's capacity, because a
    /// snapshot must go on exactly like its original.
    limit: usize,
}

impl Bucket {
    #[cold]
    #[inline(never)]
    fn make_room(&mut self, is_current: impl Fn(CellId) -> bool) {
        let mut kept = 0;
        for index in 0..self.cells.len() {
            let cell = self.cells[index];
            self.cells[kept] = cell;
            kept += usize::from(is_current(cell));
        }
        self.cells.truncate(kept);
        self.limit = (2 * kept).max(32);
        self.cells.reserve(self.limit - kept);
    }
}
