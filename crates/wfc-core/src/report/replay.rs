//! Propagating again, slowly and with reasons.
//!
//! The engine's trail holds no reasons, so that a run does not pay for them. When an explanation
//! is wanted, the conflict is found again here, and cut down to the deductions that it needs.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use wfc_grid::{CellId, Grid, Rings};
use wfc_tiles::{Restriction, Rules, TileGroup};

use crate::{Deduction, Reason};

/// A replay stops after looking up this many rows of the rules. A longer chain helps no reader.
const MOST_WORK: usize = 4_000_000;
/// A revision costs this many rows beside those of its tiles.
const REVISION_WORK: usize = 16;

/// The deductions by which the rules and `restrictions` alone empty a cell at or around `near`.
pub(super) fn refute(
    grid: &Grid,
    rules: &Rules,
    restrictions: &[Restriction],
    near: CellId,
) -> Option<Vec<Deduction>> {
    let mut area = Rings::default();
    area.start(grid, [near]);
    let (mut rings, mut work) = (2, 0);
    while work < MOST_WORK {
        let is_whole = area.grow(grid, rings, |_| true).is_empty();
        let mut replay = Replay::new(rules, restrictions);
        if replay.empties_a_cell(grid, &area, &mut work) {
            return Some(replay.needed_deductions(grid));
        }
        if is_whole {
            break;
        }
        rings *= 2;
    }
    None
}

/// One narrowing, in the order in which they happened.
struct Event {
    cell: CellId,
    reason: Reason,
    /// All that the reason allows, and what the cell lost by it.
    allowed: TileGroup,
    lost: TileGroup,
}

struct Replay<'a> {
    rules: &'a Rules,
    restrictions: &'a [Restriction],
    all: TileGroup,
    /// The cells that have lost a tile.
    sets: FxHashMap<CellId, TileGroup>,
    events: Vec<Event>,
}

impl<'a> Replay<'a> {
    fn new(rules: &'a Rules, restrictions: &'a [Restriction]) -> Self {
        let all = rules.tiles().collect();
        Self { rules, restrictions, all, sets: FxHashMap::default(), events: Vec::new() }
    }

    fn set(&self, cell: CellId) -> &TileGroup {
        self.sets.get(&cell).unwrap_or(&self.all)
    }

    /// Narrows a cell for a reason, and returns whether it lost a tile.
    fn narrow(&mut self, grid: &Grid, cell: CellId, reason: Reason) -> bool {
        let allowed = match reason {
            Reason::Restriction(index) => self.restrictions[index].tiles().clone(),
            Reason::Neighbour { cell: other, side } => {
                self.rules.support(self.set(other), grid.compass().opposite(side))
            }
            Reason::Given => return false,
        };
        let lost = self.set(cell).difference(&allowed);
        if lost.is_empty() {
            return false;
        }
        self.sets.insert(cell, self.set(cell).intersection(&allowed));
        self.events.push(Event { cell, reason, allowed, lost });
        true
    }

    fn empties_a_cell(&mut self, grid: &Grid, area: &Rings, work: &mut usize) -> bool {
        for (index, restriction) in self.restrictions.iter().enumerate() {
            for &cell in restriction.cells().iter().filter(|&&cell| area.contains(cell)) {
                if self.narrow(grid, cell, Reason::Restriction(index)) && self.set(cell).is_empty()
                {
                    return true;
                }
            }
        }
        // Restricted cells go first, so that the chain starts from them if it can.
        let restricted = self.events.iter().map(|event| event.cell);
        let mut queued = FxHashSet::default();
        let cells = restricted.chain(area.cells().iter().copied());
        let mut queue: VecDeque<CellId> = cells.filter(|&cell| queued.insert(cell)).collect();
        while let Some(cell) = queue.pop_front().filter(|_| *work < MOST_WORK) {
            queued.remove(&cell);
            for (toward, other) in grid.neighbours(cell).filter(|&(_, other)| area.contains(other))
            {
                *work += REVISION_WORK + self.set(cell).len();
                let side = grid.compass().opposite(toward);
                if self.narrow(grid, other, Reason::Neighbour { cell, side }) {
                    if self.set(other).is_empty() {
                        return true;
                    }
                    queue.extend(queued.insert(other).then_some(other));
                }
            }
        }
        false
    }

    /// Walks back from the emptied cell, keeping each event that removes a tile which a later one
    /// needs gone. Those are then played alone, so that each follows from the ones that are told.
    fn needed_deductions(self, grid: &Grid) -> Vec<Deduction> {
        let mut to_remove = FxHashMap::<CellId, TileGroup>::default();
        to_remove.extend(self.events.last().map(|event| (event.cell, self.all.clone())));
        let mut needed = Vec::new();
        for event in self.events.iter().rev() {
            let tiles = to_remove.entry(event.cell).or_default();
            if tiles.is_disjoint(&event.lost) {
                continue;
            }
            let removed = tiles.difference(&event.allowed);
            *tiles = tiles.difference(&removed);
            if let Reason::Neighbour { cell, side } = event.reason {
                let supporters = self.rules.support(&removed, side);
                to_remove.entry(cell).or_default().extend(supporters.iter());
            }
            needed.push(event);
        }

        let (mut alone, mut deductions) = (Self::new(self.rules, self.restrictions), Vec::new());
        for &Event { cell, reason, .. } in needed.into_iter().rev() {
            if alone.narrow(grid, cell, reason) {
                deductions.push(Deduction { cell, tiles: alone.set(cell).clone(), reason });
                if alone.set(cell).is_empty() {
                    break;
                }
            }
        }
        deductions
    }
}
