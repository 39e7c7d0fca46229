//! What each narrowed cell held before, oldest first.
//!
//! The trail is the undo log and the propagation queue at once: the entries from `head` on are
//! the cells that have changed since they last narrowed their neighbours. Exactly those are dirty.

use wfc_grid::CellId;

use super::bits::Bits;
use super::cell::Cell;

#[derive(Clone, Copy)]
pub(super) struct Entry<B> {
    pub(super) before: Cell<B>,
    pub(super) cell: CellId,
}

#[derive(Clone)]
pub(super) struct Trail<B> {
    /// Longer than `len`, so that the inner loop can write an entry that it may not keep.
    pub(super) entries: Vec<Entry<B>>,
    pub(super) len: usize,
    pub(super) head: usize,
    /// How many entries were forgotten. Positions given out count them, and so stay valid.
    pub(super) forgotten: usize,
    /// The index at which propagation stops short of its fixed point.
    pub(super) pause_at: usize,
}

impl<B: Bits> Trail<B> {
    pub(super) fn new() -> Self {
        Self { entries: Vec::new(), len: 0, head: 0, forgotten: 0, pause_at: usize::MAX }
    }

    pub(super) fn position(&self) -> usize {
        self.forgotten + self.len
    }

    #[inline(always)]
    pub(super) fn has_room(&self, count: usize) -> bool {
        self.len + count <= self.entries.len()
    }

    #[cold]
    pub(super) fn grow(&mut self) {
        let blank = Entry { before: Cell::BLANK, cell: CellId::default() };
        self.entries.resize(self.len + self.len / 2 + 32, blank);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, cell: CellId, before: Cell<B>) {
        if !self.has_room(1) {
            self.grow();
        }
        self.entries[self.len] = Entry { before, cell };
        self.len += 1;
    }

    /// The entries from a position on, as far as they are remembered.
    pub(super) fn since(&self, position: usize) -> &[Entry<B>] {
        &self.entries[position.saturating_sub(self.forgotten).min(self.len)..self.len]
    }

    /// Drops the entries before a position, but none that is still to propagate.
    pub(super) fn forget_before(&mut self, position: usize) {
        let count = position.saturating_sub(self.forgotten).min(self.head);
        if count == 0 {
            return;
        }
        self.entries.copy_within(count..self.len, 0);
        self.forgotten += count;
        self.len -= count;
        self.head -= count;
        if self.pause_at != usize::MAX {
            self.pause_at = self.pause_at.saturating_sub(count);
        }
    }
}
