//! A copy of some cells, with a trail that keeps the reason for each deduction.

use std::collections::VecDeque;

use wfc_core::Bits;
use wfc_core::grid::Side;
use wfc_core::tiles::{Rules, TileId};

use super::clauses::Clauses;
use super::supports::Supports;

/// The number of a cell within the patch.
pub(super) type Place = u32;

/// No place, or no entry of the trail.
pub(super) const NONE: u32 = u32::MAX;

/// The level at which the rim is held. Level 0 follows from the problem alone, and each level
/// above this one from one more choice.
pub(super) const RIM_LEVEL: u32 = 1;

/// A cell with more tiles than this does not narrow its neighbours yet.
const DEFER_ABOVE: u32 = 64;

#[derive(Clone, Copy)]
pub(super) enum Reason {
    Choice,
    /// The cell is on the rim, and held as the wave has it.
    Held,
    /// The neighbour on this side allows no more.
    Neighbour(Side),
    Clause(u32),
}

#[derive(Clone)]
pub(super) struct Entry<B> {
    pub(super) before: B,
    pub(super) place: Place,
    /// The same cell's entry before this one.
    pub(super) previous: u32,
    pub(super) level: u32,
    pub(super) reason: Reason,
}

#[derive(Clone)]
pub(super) struct Cell<B> {
    pub(super) set: B,
    /// Its latest entry.
    pub(super) latest: u32,
    /// The tile that it last held, which is chosen again if it still fits.
    pub(super) last_tile: Option<TileId>,
    is_queued: bool,
}

/// A cell ran out of tiles. The last entry of the trail says why.
pub(super) struct Emptied;

#[derive(Clone)]
pub(super) struct Patch<B> {
    pub(super) cells: Vec<Cell<B>>,
    /// What each cell holds at level 0.
    pub(super) roots: Vec<B>,
    /// By place, then side.
    neighbours: Vec<Place>,
    pub(super) opposite: Vec<Side>,
    pub(super) supports: Vec<Supports<B>>,
    pub(super) clauses: Clauses<B>,
    pub(super) trail: Vec<Entry<B>>,
    pub(super) level: u32,
    queue: VecDeque<Place>,
    /// Cells and clauses visited.
    pub(super) work: u64,
}

impl<B: Bits> Patch<B> {
    pub(super) fn new(rules: &Rules) -> Self {
        let compass = rules.compass();
        Self {
            cells: Vec::new(),
            roots: Vec::new(),
            neighbours: Vec::new(),
            opposite: compass.sides().map(|side| compass.opposite(side)).collect(),
            supports: compass.sides().map(|side| Supports::new(rules, side)).collect(),
            clauses: Clauses::new(),
            trail: Vec::new(),
            level: 0,
            queue: VecDeque::new(),
            work: 0,
        }
    }

    /// Drops all cells, and keeps the rules.
    pub(super) fn clear(&mut self) {
        self.cells.clear();
        self.roots.clear();
        self.neighbours.clear();
        self.clauses = Clauses::new();
        self.trail.clear();
        self.queue.clear();
        self.level = 0;
    }

    /// Adds a cell with no neighbours, at level 0.
    pub(super) fn add(&mut self, root: B, last_tile: Option<TileId>) -> Place {
        self.cells.push(Cell { set: root, latest: NONE, last_tile, is_queued: false });
        self.roots.push(root);
        self.neighbours.extend(self.opposite.iter().map(|_| NONE));
        self.clauses.add_place();
        self.cells.len() as Place - 1
    }

    pub(super) fn link(&mut self, place: Place, side: Side, other: Place) {
        let sides = self.opposite.len();
        self.neighbours[place as usize * sides + side.index()] = other;
        self.neighbours[other as usize * sides + self.opposite[side.index()].index()] = place;
        self.enqueue(place);
        self.enqueue(other);
    }

    pub(super) fn neighbour(&self, place: Place, side: Side) -> Place {
        self.neighbours[place as usize * self.opposite.len() + side.index()]
    }

    #[inline]
    fn enqueue(&mut self, place: Place) {
        if !std::mem::replace(&mut self.cells[place as usize].is_queued, true) {
            self.queue.push_back(place);
        }
    }

    /// Removes all but `tiles` from a cell.
    #[inline]
    pub(super) fn narrow(
        &mut self,
        place: Place,
        tiles: &B,
        reason: Reason,
    ) -> Result<(), Emptied> {
        let cell = &mut self.cells[place as usize];
        if cell.set.without(tiles).is_empty() {
            return Ok(());
        }
        let previous = std::mem::replace(&mut cell.latest, self.trail.len() as u32);
        self.trail.push(Entry { before: cell.set, place, previous, level: self.level, reason });
        cell.set = cell.set.and(tiles);
        if cell.set.is_empty() {
            return Err(Emptied);
        }
        self.enqueue(place);
        Ok(())
    }

    /// Propagates until the work reaches `limit`, and returns whether nothing is left to do.
    pub(super) fn propagate(&mut self, limit: u64) -> Result<bool, Emptied> {
        while self.work < limit {
            let Some(place) = self.queue.pop_front() else { return Ok(true) };
            self.cells[place as usize].is_queued = false;
            self.work += 1;
            self.narrow_neighbours(place)?;
            self.visit_clauses(place)?;
        }
        Ok(false)
    }

    fn narrow_neighbours(&mut self, place: Place) -> Result<(), Emptied> {
        let set = self.cells[place as usize].set;
        if B::WORDS > 1 && set.count() > DEFER_ABOVE {
            return Ok(());
        }
        for side in 0..self.opposite.len() {
            let other = self.neighbour(place, Side::new(side));
            if other != NONE {
                let allowed = self.supports[side].of(&set);
                self.narrow(other, &allowed, Reason::Neighbour(self.opposite[side]))?;
            }
        }
        Ok(())
    }

    /// Makes what has been deduced at level 0 the root.
    pub(super) fn keep_as_root(&mut self) {
        for entry in self.trail.drain(..) {
            let cell = &mut self.cells[entry.place as usize];
            cell.latest = NONE;
            self.roots[entry.place as usize] = cell.set;
        }
    }

    /// Undoes every level above this one.
    pub(super) fn undo_to(&mut self, level: u32) {
        if level >= self.level {
            return;
        }
        for place in self.queue.drain(..) {
            self.cells[place as usize].is_queued = false;
        }
        while let Some(entry) = self.trail.pop_if(|entry| entry.level > level) {
            let cell = &mut self.cells[entry.place as usize];
            cell.last_tile = cell.set.single().or(cell.last_tile);
            (cell.set, cell.latest) = (entry.before, entry.previous);
        }
        self.level = level;
    }

    /// The entry that took the last of `tiles` from a cell which has none of them now.
    #[inline]
    pub(super) fn entry_that_took(&self, place: Place, tiles: &B) -> Option<u32> {
        let mut at = self.cells[place as usize].latest;
        loop {
            let entry = self.trail.get(at as usize)?;
            if !entry.before.and(tiles).is_empty() {
                return Some(at);
            }
            at = entry.previous;
        }
    }

    /// What a cell held just before an entry was made.
    #[inline]
    pub(super) fn set_before(&self, place: Place, position: u32) -> B {
        let cell = &self.cells[place as usize];
        let (mut set, mut at) = (&cell.set, cell.latest);
        while at != NONE && at >= position {
            let entry = &self.trail[at as usize];
            (set, at) = (&entry.before, entry.previous);
        }
        *set
    }
}
