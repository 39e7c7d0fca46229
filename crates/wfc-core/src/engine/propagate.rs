//! The inner loop: narrowing neighbours until nothing changes.

use wfc_grid::{CellId, Side, Slots};

use super::bits::Bits;
use super::cell::{Cell, DECIDED, DIRTY, UNQUEUED};
use super::memo::Cache;
use super::queue::MAX_KEYS;
use super::store::Store;
use super::tables::{Support, Tables};
use super::trail::Entry;
use crate::conflict::Cause;
use crate::{Conflict, Order};

/// A trail that will not be undone is dropped when this much of it has propagated.
const DROPPED: usize = 4096;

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
        while self.trail.head < self.trail.len.min(self.trail.pause()) {
            let room = self.state.grid.slots().groups() * Slots::GROUP;
            if !self.trail.has_room(room) {
                self.make_room(room);
            }
            if let Err((cell, side)) = self.revise_while_there_is_room(room) {
                return Err(self.stop_at(cell, side));
            }
        }

        Ok(())
    }

    /// Fails with a cell, and the side on which nothing would be left of its neighbour.
    #[inline(always)]
    fn revise_while_there_is_room(&mut self, room: usize) -> Result<(), (CellId, Side)> {
        // Locals stay in registers, where fields would be read again after every write.
        let (cells, entries) = (&mut self.cells[..], &mut self.trail.entries[..]);
        let (mut head, mut len) = (self.trail.head, self.trail.len);
        let (tables, slots, defer_above) =
            (&*self.tables, self.state.grid.slots(), self.state.defer_above);
        let (order, pause) = (self.state.order, self.trail.pause_at - self.trail.forgotten);
        let (mut decided, mut revisions, mut outcome) = (0, 0, Ok(()));

        'queue: while head < len.min(pause) && len + room <= entries.len() {
            let cell = entries[head].cell;
            head += 1;
            let Cell { set, mark } = cells[cell.index()];
            let count = set.count();
            if count == 1 {
                cells[cell.index()].mark = DECIDED;
                decided += usize::from(mark != DECIDED | DIRTY);
            } else {
                let key = open_key(order, &mut self.memo.keys, tables, &set);
                cells[cell.index()].mark = key;
                if key != mark & !DIRTY && key < DECIDED {
                    self.state.stats.queue_updates += 1;
                    self.state.queue.push(cell, key, |cell| cells[cell.index()].key());
                }
                if count > defer_above {
                    continue;
                }
            }
            revisions += 1;
            for (group, memo) in self.memo.supports.iter_mut().enumerate() {
                let support = memo.get(
                    &set,
                    #[inline(always)]
                    || tables.support(&set, group),
                );
                let neighbours = slots.group(cell, group);
                if let Err(lane) = narrow(cells, neighbours, support, entries, &mut len) {
                    outcome = Err((cell, Side::new(group * Slots::GROUP + lane)));
                    break 'queue;
                }
            }
        }
        (self.trail.head, self.trail.len) = (head, len);
        self.state.open -= decided;
        self.state.stats.revisions += revisions;
        outcome
    }

    /// The key of a set that is not decided.
    pub(super) fn open_key(&mut self, set: &B) -> u16 {
        open_key(self.state.order, &mut self.memo.keys, &self.tables, set)
    }

    #[inline(always)]
    pub(super) fn enqueue(&mut self, cell: CellId, key: u16) {
        self.state.stats.queue_updates += 1;
        let cells = &self.cells;
        self.state.queue.push(cell, key, |cell| cells[cell.index()].key());
    }

    /// Leaves `cell` to propagate again, since it has not reached all its neighbours.
    #[cold]
    fn stop_at(&mut self, cell: CellId, side: Side) -> Conflict {
        self.trail.head -= 1;
        self.cells[cell.index()].mark |= DIRTY;
        let emptied = self.state.grid.neighbour(cell, side).unwrap_or(cell);
        Conflict::new(emptied, Cause::Neighbour(self.state.grid.compass().opposite(side)))
    }

    #[cold]
    fn make_room(&mut self, count: usize) {
        if self.state.drops_trail && self.trail.head > DROPPED {
            self.drop_trail_before(self.trail.forgotten + self.trail.head);
        }
        if !self.trail.has_room(count + self.trail.len / 4) {
            self.trail.grow(count);
        }
    }
}

#[inline(always)]
fn open_key<B: Bits>(order: Order, keys: &mut Cache<B, u16>, tables: &Tables<B>, set: &B) -> u16 {
    match order {
        Order::Auto | Order::Entropy => *keys.get(
            set,
            #[inline(always)]
            || tables.entropy_key(set),
        ),
        Order::Fewest => set.count().min(MAX_KEYS as u32 - 1) as u16,
        Order::Scanline | Order::Outward => UNQUEUED,
    }
}

/// Narrows a group of neighbours to their `support`, and puts those that change on the trail.
/// Fails with the lane of one that nothing would be left of.
#[inline(always)]
fn narrow<B: Bits>(
    cells: &mut [Cell<B>],
    neighbours: [CellId; Slots::GROUP],
    support: &Support<B>,
    entries: &mut [Entry<B>],
    len: &mut usize,
) -> Result<(), usize> {
    let border = cells.len() - 1;
    // Finding the lanes that change first leaves one branch to mispredict, where there were four.
    let mut lanes = 0u32;
    for lane in 0..Slots::GROUP {
        let set = &cells[neighbours[lane].index().min(border)].set;
        lanes |= u32::from(!set.without(&support[lane]).is_empty()) << lane;
    }
    while lanes != 0 {
        let lane = lanes.trailing_zeros() as usize % Slots::GROUP;
        lanes &= lanes - 1;
        let slot = &mut cells[neighbours[lane].index()];
        let kept = slot.set.and(&support[lane]);
        if kept.is_empty() {
            return Err(lane);
        }
        entries[*len] = Entry { before: *slot, cell: neighbours[lane] };
        *len += usize::from(!slot.is_dirty());
        *slot = Cell { set: kept, mark: slot.mark | DIRTY };
    }
    Ok(())
}
