//! The inner loop: narrowing neighbours until nothing changes.

use wfc_grid::{CellId, Side, Slots};

use super::bits::Bits;
use super::cell::{Cell, DECIDED, DIRTY, UNQUEUED};
use super::memo::{Cache, Facts};
use super::queue::{MAX_KEYS, Queue};
use super::store::Store;
use super::tables::{Support, Tables};
use super::trail::Entry;
use crate::conflict::Cause;
use crate::{Conflict, Order, Stats};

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

/// Why a cell did not narrow all its neighbours.
enum Stop {
    /// Nothing would be left of the neighbour on this side.
    Emptied(Side),
    TrailFull,
}

impl<B: Bits> Store<B> {
    #[inline(always)]
    pub(super) fn run_to_fixed_point(&mut self) -> Result<(), Conflict> {
        while let Err(stop) = self.revise_until_stopped() {
            self.resume_after(stop)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn revise_until_stopped(&mut self) -> Result<(), Stop> {
        // Locals stay in registers, where fields would be read again after every write.
        let (cells, entries) = (&mut self.cells[..], &mut self.trail.entries[..]);
        let (mut head, mut len, pause) = (self.trail.head, self.trail.len, self.trail.pause_at);
        let (state, memo, tables) = (&mut self.state, &mut self.memo, &*self.tables);
        let slots = state.grid.slots();

        let outcome = 'queue: loop {
            if head >= len || head >= pause {
                break Ok(());
            }
            let cell = entries[head].cell;
            head += 1;
            let Cell { set, mark } = cells[cell.index()];
            if set.count() > state.defer_above {
                let key = open_key(state.order, &mut memo.keys, tables, &set);
                set_key(cells, cell, mark, key, &mut state.queue, &mut state.stats);
                continue;
            }
            let facts = memo.facts.get(
                &set,
                #[inline(always)]
                || Facts::of(&set, tables),
            );
            if facts.key == DECIDED {
                cells[cell.index()].mark = DECIDED;
                state.open -= usize::from(mark != DECIDED | DIRTY);
            } else {
                let key = key_for(state.order, &set, || facts.key);
                set_key(cells, cell, mark, key, &mut state.queue, &mut state.stats);
            }
            state.stats.revisions += 1;
            let mut wave = Neighbourhood { cells, entries, len: &mut len, cell };
            if let Err(stop) = wave.narrow(slots.group_offsets(cell, 0), 0, &facts.ruled_out) {
                break Err(stop);
            }
            for (cache, group) in memo.further.iter_mut().zip(1..) {
                let ruled_out = cache.get(
                    &set,
                    #[inline(always)]
                    || tables.ruled_out(&set, group),
                );
                if let Err(stop) = wave.narrow(slots.group_offsets(cell, group), group, ruled_out) {
                    break 'queue Err(stop);
                }
            }
        };
        (self.trail.head, self.trail.len) = (head, len);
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

    /// Leaves the last cell to propagate again, since it has not reached all its neighbours.
    #[cold]
    fn resume_after(&mut self, stop: Stop) -> Result<(), Conflict> {
        self.trail.head -= 1;
        let cell = self.trail.entries[self.trail.head].cell;
        self.cells[cell.index()].mark |= DIRTY;
        if let Stop::Emptied(side) = stop {
            let emptied = self.state.grid.neighbour(cell, side).unwrap_or(cell);
            let cause = Cause::Neighbour(self.state.grid.compass().opposite(side));
            return Err(Conflict::new(emptied, cause));
        }
        // The work must not depend on how much memory an earlier map has left.
        self.state.stats.revisions -= 1;
        if self.state.drops_trail && self.trail.head > DROPPED {
            self.drop_trail_before(self.trail.forgotten + self.trail.head);
        }
        if !self.trail.has_room(1 + self.trail.len / 4) {
            self.trail.grow();
        }
        Ok(())
    }
}

impl<B: Bits> Facts<B> {
    #[inline(always)]
    fn of(set: &B, tables: &Tables<B>) -> Self {
        let key = if set.count() == 1 { DECIDED } else { tables.entropy_key(set) };
        Self { ruled_out: tables.ruled_out(set, 0), key }
    }
}

#[inline(always)]
fn key_for<B: Bits>(order: Order, set: &B, by_entropy: impl FnOnce() -> u16) -> u16 {
    match order {
        Order::Auto | Order::Entropy => by_entropy(),
        Order::Fewest => set.count().min(MAX_KEYS as u32 - 1) as u16,
        Order::Scanline | Order::Outward => UNQUEUED,
    }
}

#[inline(always)]
fn open_key<B: Bits>(order: Order, keys: &mut Cache<B, u16>, tables: &Tables<B>, set: &B) -> u16 {
    key_for(
        order,
        set,
        #[inline(always)]
        || {
            *keys.get(
                set,
                #[inline(always)]
                || tables.entropy_key(set),
            )
        },
    )
}

/// Gives an open cell its new key in place of `mark`, and queues it if that is another.
#[inline(always)]
fn set_key<B: Bits>(
    cells: &mut [Cell<B>],
    cell: CellId,
    mark: u16,
    key: u16,
    queue: &mut Queue,
    stats: &mut Stats,
) {
    cells[cell.index()].mark = key;
    if key != mark & !DIRTY && key < DECIDED {
        stats.queue_updates += 1;
        let cells = &*cells;
        queue.push(cell, key, move |cell| cells[cell.index()].key());
    }
}

/// What one cell may change when it narrows its neighbours.
struct Neighbourhood<'a, B> {
    cells: &'a mut [Cell<B>],
    entries: &'a mut [Entry<B>],
    len: &'a mut usize,
    cell: CellId,
}

impl<B: Bits> Neighbourhood<'_, B> {
    /// Takes tiles from a group of neighbours, and puts those that change on the trail.
    #[inline(always)]
    fn narrow(
        &mut self,
        offsets: &[u32; Slots::GROUP],
        group: usize,
        ruled_out: &Support<B>,
    ) -> Result<(), Stop> {
        // Finding the lanes that change first leaves one branch to mispredict, where there were four.
        let mut lanes = 0u32;
        for lane in 0..Slots::GROUP {
            if let Some(other) = self.cells.get(Slots::reach(self.cell, offsets[lane]).index()) {
                lanes |= u32::from(!other.set.and(&ruled_out[lane]).is_empty()) << lane;
            }
        }
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize % Slots::GROUP;
            lanes &= lanes - 1;
            let cell = Slots::reach(self.cell, offsets[lane]);
            let slot = &mut self.cells[cell.index()];
            let before = *slot;
            let kept = before.set.without(&ruled_out[lane]);
            if kept.is_empty() {
                return Err(Stop::Emptied(Side::new(group * Slots::GROUP + lane)));
            }
            *self.entries.get_mut(*self.len).ok_or(Stop::TrailFull)? = Entry { before, cell };
            *self.len += usize::from(!before.is_dirty());
            *slot = Cell { set: kept, mark: before.mark | DIRTY };
        }
        Ok(())
    }
}
