//! The state of one cell.

use super::bits::Bits;
use super::queue::MAX_KEYS;

/// The key of a cell with one tile.
pub(super) const DECIDED: u16 = MAX_KEYS as u16;
/// The key of an open cell that no queue holds.
pub(super) const UNQUEUED: u16 = DECIDED + 1;
/// Set on a cell that is on the trail and still to propagate. Its key is then out of date.
pub(super) const DIRTY: u16 = 1 << 15;

/// A cell with an empty set is blank: it neither narrows nor is narrowed. The cells in conflict
/// on a loaded map are blank, and so is the extra cell that stands in for every border.
#[derive(Clone, Copy)]
pub(super) struct Cell<B> {
    pub(super) set: B,
    /// The cell's key in the queue, and the `DIRTY` flag.
    pub(super) mark: u16,
}

impl<B: Bits> Cell<B> {
    pub(super) const BLANK: Self = Self { set: B::EMPTY, mark: UNQUEUED };

    #[inline(always)]
    pub(super) fn key(&self) -> u16 {
        self.mark & !DIRTY
    }

    #[inline(always)]
    pub(super) fn is_dirty(&self) -> bool {
        self.mark & DIRTY != 0
    }
}
