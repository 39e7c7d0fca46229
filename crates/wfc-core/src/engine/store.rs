//! The cells of the wave, and every change to them outside the inner loop.

use std::sync::Arc;

use rand::Rng;
use wfc_grid::{CellId, Grid, Side, Slots};
use wfc_tiles::{Rules, TileGroup, TileId};

use super::bits::Bits;
use super::cell::{Cell, DECIDED, DIRTY, UNQUEUED};
use super::memo::Memo;
use super::propagate::vectorised;
use super::shuffle::Shuffle;
use super::tables::Tables;
use super::trail::Trail;
use super::{Candidates, Engine, Keep, Level, State, Weigh};
use crate::{Choice, Conflict, Order, Presence};

#[derive(Clone)]
pub(super) struct Store<B> {
    pub(super) state: State,
    pub(super) tables: Arc<Tables<B>>,
    pub(super) memo: Memo<B>,
    /// One more than the grid has: the last is blank and stands in for every border.
    pub(super) cells: Vec<Cell<B>>,
    pub(super) trail: Trail<B>,

    /// What each cell holds before any choice. Empty when that is every tile everywhere.
    root: Vec<B>,
}

fn bits_of<B: Bits>(tiles: &TileGroup) -> B {
    B::from_words(|index| tiles.word(index))
}

impl<B: Bits> Store<B> {
    /// A store with no cells until its first restart.
    pub(super) fn new(grid: Grid, rules: Arc<Rules>) -> Self {
        Self {
            tables: Tables::shared(&rules),
            memo: Memo::new(rules.tile_count(), grid.cell_count(), grid.slots().groups()),
            state: State::new(grid, rules),
            cells: Vec::new(),
            trail: Trail::new(),
            root: Vec::new(),
        }
    }

    fn set(&self, cell: CellId) -> &B {
        &self.cells[cell.index().min(self.cells.len() - 1)].set
    }

    fn root_set(&self, cell: CellId) -> &B {
        self.root.get(cell.index()).unwrap_or(&self.tables.full)
    }

    /// Changes a cell's set in a way that can be undone, and leaves it to propagate.
    #[inline(always)]
    pub(super) fn replace(&mut self, cell: CellId, set: B) {
        let slot = &mut self.cells[cell.index()];
        let before = *slot;
        *slot = Cell { set, mark: before.mark | DIRTY };
        if !before.is_dirty() {
            self.trail.push(cell, before);
        }
    }

    /// Changes a cell's set and key for good, and has the order visit it if it is open.
    fn reset(&mut self, cell: CellId, set: B, key: u16) {
        let slot = &mut self.cells[cell.index()];
        let old = slot.key();
        *slot = Cell { set, mark: key | slot.mark & DIRTY };
        self.state.open =
            self.state.open + usize::from(old == DECIDED) - usize::from(key == DECIDED);
        self.state.note_change(cell);
        if key != old && key != DECIDED {
            self.revisit(cell, key);
        }
    }

    fn revisit(&mut self, cell: CellId, key: u16) {
        if self.state.sweeps() {
            self.state.sweep.revisit(cell);
        } else if key < DECIDED {
            self.enqueue(cell, key);
        }
    }

    fn key_of(&mut self, set: &B) -> u16 {
        if *set == self.tables.full {
            return self.state.untouched_key;
        }
        let count = set.count();
        if count == 1 { DECIDED } else { self.open_key(set) }
    }

    fn begin_order(&mut self, order: Order, front: usize) {
        self.state.reset_order(order, front);
        let (full, count) = (self.tables.full, self.tables.full.count());
        self.state.untouched_key = if count == 1 { DECIDED } else { self.open_key(&full) };
    }

    /// Narrows a reopened cell to what its decided neighbours allow, so that they need not narrow
    /// all round them. Its other neighbours are left to propagate.
    fn narrow_to_rim(&mut self, cell: CellId) {
        for side in self.state.grid.compass().sides() {
            let Some(other) = self.state.grid.neighbour(cell, side) else { continue };
            let (own, beside) = (self.cells[cell.index()].set, self.cells[other.index()]);
            if beside.set == self.tables.full {
                continue;
            }
            match self.allowed_by(&beside, side).map(|allowed| own.and(allowed)) {
                Some(kept) if kept == own => {}
                Some(kept) if !kept.is_empty() => self.replace(cell, kept),
                // Propagation will find the conflict, if that is what it is.
                _ => self.touch(other),
            }
        }
    }

    /// The tiles that may have this neighbour on `side`, if it is decided and has propagated.
    fn allowed_by(&self, neighbour: &Cell<B>, side: Side) -> Option<&B> {
        let tile = neighbour.set.single().filter(|_| neighbour.mark == DECIDED)?;
        Some(self.tables.row(tile, self.state.grid.compass().opposite(side)))
    }

    pub(super) fn drop_trail_before(&mut self, position: usize) {
        if self.state.watched {
            let unseen = self.trail.since(self.state.drained).iter();
            let dropped = unseen.take(position.saturating_sub(self.state.drained));
            self.state.changed.extend(dropped.map(|entry| entry.cell));
        }
        self.trail.forget_before(position);
        self.state.drained = self.state.drained.max(self.trail.forgotten);
    }
}

impl<B: Bits> Engine for Store<B> {
    fn state(&self) -> &State {
        &self.state
    }

    fn state_mut(&mut self) -> &mut State {
        &mut self.state
    }

    fn tile(&self, cell: CellId) -> Option<TileId> {
        self.set(cell).single()
    }

    fn count(&self, cell: CellId) -> usize {
        self.set(cell).count() as usize
    }

    fn visit_candidates(&self, cell: CellId, visit: &mut dyn FnMut(TileId, f64)) {
        self.set(cell).for_each(|tile| visit(TileId::new(tile), self.tables.weights[tile]));
    }

    fn presence(&self, cell: CellId, tiles: &TileGroup) -> Presence {
        let (set, tiles) = (self.set(cell), bits_of::<B>(tiles));
        Presence::of(!set.and(&tiles).is_empty(), !set.without(&tiles).is_empty())
    }

    fn tiles(&self) -> Vec<TileId> {
        let cells = &self.cells[..self.cells.len() - 1];
        cells.iter().map(|cell| cell.set.single().unwrap_or_default()).collect()
    }

    fn is_stable_when_full(&self) -> bool {
        let (full, sides) = (&self.tables.full, self.state.grid.compass().side_count());
        let groups = 0..sides.div_ceil(Slots::GROUP);
        groups
            .flat_map(|group| self.tables.ruled_out(full, group))
            .take(sides)
            .all(|set| set.is_empty())
    }

    fn advance(
        &mut self,
        count: usize,
        biases: Option<&dyn Weigh>,
        candidates: &mut Candidates,
        levels: &mut Vec<Level>,
    ) -> Result<(), Conflict> {
        vectorised(
            self.state.vectorised,
            #[inline(always)]
            || self.choose_and_propagate(count, biases, candidates, levels),
        )
    }

    fn offer(&mut self, cell: Option<CellId>, candidates: &mut Candidates) -> Option<CellId> {
        let (cell, random) = match cell {
            Some(cell) => (cell, self.state.rng.next_u64()),
            None => self.take_cell()?,
        };
        candidates.random = random;
        self.lay_out(cell, candidates);
        Some(cell)
    }

    fn accept(
        &mut self,
        cell: CellId,
        given: Option<TileId>,
        candidates: &mut Candidates,
        levels: &mut Vec<Level>,
        changes: &mut Vec<CellId>,
    ) -> Result<(), Conflict> {
        vectorised(
            self.state.vectorised,
            #[inline(always)]
            || {
                self.count_decision(cell);
                let random = candidates.random;
                let tile = given.unwrap_or_else(
                    #[inline(always)]
                    || self.pick_laid_out(cell, candidates, random),
                );
                self.choose(Choice { cell, tile }, levels);
                self.run_to_fixed_point()
            },
        )?;
        self.drain_changes(changes);
        Ok(())
    }

    fn narrow(&mut self, cell: CellId, keep: Keep<'_>) -> Result<(), Conflict> {
        let set = self.set(cell);
        let kept = match keep {
            Keep::Not(tile) => set.without(&B::only(tile)),
            Keep::Within(tiles) => set.and(&bits_of(tiles)),
            Keep::Outside(tiles) => set.without(&bits_of(tiles)),
        };
        if kept != *set {
            if kept.is_empty() {
                return Err(Conflict::at(cell));
            }
            self.replace(cell, kept);
        }
        Ok(())
    }

    fn touch(&mut self, cell: CellId) {
        let set = *self.set(cell);
        if !set.is_empty() {
            self.replace(cell, set);
        }
    }

    fn propagate(&mut self) -> Result<(), Conflict> {
        self.advance(0, None, &mut Candidates::new(0), &mut Vec::new())
    }

    fn propagate_some(&mut self, cells: usize) -> Result<bool, Conflict> {
        self.trail.pause_at = self.trail.head.saturating_add(cells);
        let outcome = self.propagate();
        self.trail.pause_at = usize::MAX;
        outcome.map(|()| self.trail.head == self.trail.len)
    }

    fn position(&self) -> usize {
        self.trail.position()
    }

    fn undo_to(&mut self, position: usize) {
        while self.trail.len > 0 && self.trail.position() > position {
            self.trail.len -= 1;
            let entry = self.trail.entries[self.trail.len];
            self.cells[entry.cell.index()].mark &= !DIRTY;
            self.reset(entry.cell, entry.before.set, entry.before.mark);
        }
        self.trail.head = self.trail.head.min(self.trail.len);
        self.state.drained = self.state.drained.min(self.trail.position());
    }

    fn forget_before(&mut self, position: usize) {
        self.drop_trail_before(position);
    }

    #[inline]
    fn drain_changes(&mut self, changes: &mut Vec<CellId>) {
        if self.state.watched {
            if !self.state.changed.is_empty() {
                changes.append(&mut self.state.changed);
            }
            for entry in self.trail.since(self.state.drained) {
                changes.push(entry.cell);
            }
        }
        // A cell that is still to propagate can change again with no new entry.
        self.state.drained = self.trail.forgotten + self.trail.head;
    }

    fn save_root(&mut self) {
        self.root.clear();
        self.root.extend(self.cells[..self.cells.len() - 1].iter().map(|cell| cell.set));
    }

    fn clear_root(&mut self) {
        self.root.clear();
    }

    fn narrow_root(&mut self, cell: CellId, tiles: &TileGroup) {
        self.root.resize(self.state.grid.cell_count(), self.tables.full);
        self.root[cell.index()] = self.root[cell.index()].and(&bits_of(tiles));
    }

    fn root_allows(&self, cell: CellId, tile: TileId) -> bool {
        !self.root_set(cell).and(&B::only(tile)).is_empty()
    }

    fn root_tiles(&self, cell: CellId) -> TileGroup {
        let mut tiles = TileGroup::default();
        self.root_set(cell).for_each(|tile| tiles.insert(TileId::new(tile)));
        tiles
    }

    fn root_tile(&self, cell: CellId) -> Option<TileId> {
        self.root_set(cell).single()
    }

    fn restart(&mut self, order: Order) {
        let count = self.state.grid.cell_count();
        self.begin_order(order, 0);
        self.trail.head = self.trail.len;
        self.trail.forget_before(self.trail.position());
        self.state.drained = self.trail.position();
        self.state.changed.clear();

        self.state.untouched = Shuffle::new(count, self.state.rng.next_u64());

        let untouched = Cell { set: self.tables.full, mark: self.state.untouched_key };
        self.cells.clear();
        self.cells.resize(count + 1, untouched);
        self.cells[count] = Cell::BLANK;
        self.state.open = if untouched.mark == DECIDED { 0 } else { count };
        for index in 0..self.root.len() {
            let set = self.root[index];
            if set != untouched.set {
                let key = self.key_of(&set);
                self.cells[index] = Cell { set, mark: key };
                self.state.open -= usize::from(key == DECIDED);
                if key < DECIDED && key != untouched.mark {
                    self.enqueue(CellId::new(index), key);
                }
            }
        }
    }

    fn reorder(&mut self, order: Order, cells: &[CellId]) {
        self.begin_order(order, self.state.grid.cell_count());
        for &cell in cells {
            let before @ Cell { set, .. } = self.cells[cell.index()];
            if before.key() != DECIDED && !set.is_empty() {
                let key = self.key_of(&set);
                self.reset(cell, set, key);
                if key == before.key() {
                    self.revisit(cell, key);
                }
            }
        }
    }

    fn reopen(&mut self, cells: &[CellId]) -> usize {
        let mut decided = 0;
        for &cell in cells {
            let (root, before) = (*self.root_set(cell), &self.cells[cell.index()]);
            if before.set != root {
                let was_blank = before.set.is_empty();
                decided += usize::from(before.key() == DECIDED);
                let key = self.key_of(&root);
                self.reset(cell, root, key);
                if was_blank && key == UNQUEUED {
                    self.revisit(cell, key);
                }
            }
        }
        for &cell in cells {
            self.narrow_to_rim(cell);
            // A root narrowed during the run has not propagated, and a lone tile never has.
            if *self.set(cell) != self.tables.full || self.state.untouched_key == DECIDED {
                self.touch(cell);
            }
        }
        decided
    }

    fn overwrite(&mut self, cells: &mut dyn Iterator<Item = (CellId, Option<TileId>)>) {
        for (cell, tile) in cells {
            match tile {
                Some(tile) => self.reset(cell, B::only(tile), DECIDED),
                None => self.reset(cell, B::EMPTY, UNQUEUED),
            }
        }
    }
}
