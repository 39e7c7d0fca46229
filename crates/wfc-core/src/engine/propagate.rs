//! The inner loop: narrowing neighbours until nothing changes.

use wfc_grid::{CellId, Side, Slots};

use super::bits::Bits;
use super::cell::{DECIDED, DIRTY, UNQUEUED};
use super::queue::MAX_KEYS;
use super::store::Store;
use super::tables::{Support, Tables};
use super::trail::Entry;
use crate::{Conflict, Order};

/// How much of the trail a forgetful propagation keeps, to explain a conflict.
const EXPLAINED: usize = 4096;

/// Runs `work` with the best vector and bit instructions that the processor has.
#[inline(always)]
pub(super) fn vectorised<R>(enabled: bool, work: impl FnOnce() -> R) -> R {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if enabled && let Some(avx2) = fearless_simd::Level::new().as_avx2() {
        return fearless_simd::Simd::vectorize(avx2, work);
    }
    let _ = enabled;
    work()
}

impl<B: Bits> Store<B> {
    #[inline(always)]
    pub(super) fn run_to_fixed_point(&mut self) -> Result<(), Conflict> {
        let groups = self.state.grid.slots().groups();
        while self.trail.head < self.trail.len {
            if !self.trail.has_room(groups * Slots::GROUP) {
                self.make_room(groups * Slots::GROUP);
            }
            let cell = self.trail.entries[self.trail.head].cell;
            self.trail.head += 1;
            let set = self.cells[cell.index()].set;
            let count = set.count();
            self.refresh_key(cell, &set, count);
            if count > self.state.defer_above {
                continue;
            }
            self.state.stats.revisions += 1;
            for group in 0..groups {
                let support = self.memo.support(&self.tables, (&set, count), group, groups);
                if let Err(lane) = self.narrow_neighbours(cell, group, &support) {
                    return Err(self.stop_at(cell, Side::new(group * Slots::GROUP + lane)));
                }
            }
        }
        Ok(())
    }

    /// Cleans a cell, and moves it in the queue if its key has changed.
    #[inline(always)]
    pub(super) fn refresh_key(&mut self, cell: CellId, set: &B, count: u32) {
        let key = if count == 1 { DECIDED } else { self.open_key(set, count) };
        let slot = &mut self.cells[cell.index()];
        let old = slot.key();
        slot.mark = key;
        self.state.open = self.state.open + usize::from(old == DECIDED) - usize::from(count == 1);
        if key < DECIDED && key != old {
            self.enqueue(cell, key);
        }
    }

    #[inline(always)]
    pub(super) fn open_key(&mut self, set: &B, count: u32) -> u16 {
        match self.state.order {
            Order::Auto | Order::Entropy => self.memo.entropy_key(&self.tables, set, count),
            Order::Fewest => count.min(MAX_KEYS as u32 - 1) as u16,
            Order::Scanline | Order::Outward => UNQUEUED,
        }
    }

    #[inline(always)]
    pub(super) fn enqueue(&mut self, cell: CellId, key: u16) {
        self.state.stats.queue_updates += 1;
        let cells = &self.cells;
        self.state.queue.push(cell, key, |cell| cells[cell.index()].key());
    }

    /// Fails with the lane of a neighbour that nothing would be left of.
    #[inline(always)]
    fn narrow_neighbours(
        &mut self,
        cell: CellId,
        group: usize,
        support: &Support<B>,
    ) -> Result<(), usize> {
        let neighbours = self.state.grid.slots().group(cell, group);
        let cells = &mut self.cells[..];
        let border = cells.len() - 1;
        let entries = &mut self.trail.entries[self.trail.len..][..Slots::GROUP];
        let (mut added, mut outcome) = (0, Ok(()));
        for lane in 0..Slots::GROUP {
            let slot = &mut cells[neighbours[lane].index().min(border)];
            let kept = slot.set.and(&support[lane]);
            let changed = !slot.set.without(&support[lane]).is_empty();
            // For one word, writing every time is cheaper than a branch that cannot be predicted.
            if Tables::<B>::BY_BYTE || changed {
                if changed & kept.is_empty() {
                    outcome = Err(lane);
                    break;
                }
                entries[added % Slots::GROUP] = Entry { before: *slot, cell: neighbours[lane] };
                added += usize::from(changed & !slot.is_dirty());
                slot.set = kept;
                slot.mark |= u16::from(changed) * DIRTY;
            }
        }
        self.trail.len += added;
        outcome
    }

    /// Leaves `cell` to propagate again, since it has not reached all its neighbours.
    #[cold]
    fn stop_at(&mut self, cell: CellId, side: Side) -> Conflict {
        self.trail.head -= 1;
        self.cells[cell.index()].mark |= DIRTY;
        let emptied = self.state.grid.neighbour(cell, side).unwrap_or(cell);
        Conflict::across(emptied, self.state.grid.compass().opposite(side))
    }

    #[cold]
    fn make_room(&mut self, count: usize) {
        if self.state.forgetful && self.trail.head > 2 * EXPLAINED {
            self.drop_trail_before(self.trail.forgotten + self.trail.head - EXPLAINED);
        }
        if !self.trail.has_room(count + self.trail.len / 4) {
            self.trail.grow(count);
        }
    }
}
