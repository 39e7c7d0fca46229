//! Making and undoing choices.

use wfc_grid::CellId;
use wfc_tiles::TileId;

use super::Search;
use crate::Conflict;
use crate::engine::Keep;

/// A tile that was chosen for a cell. Each choice is a checkpoint to roll back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The cell.
    pub cell: CellId,
    /// Its tile.
    pub tile: TileId,
}

impl Search {
    /// At least this many of the latest choices can be rolled back.
    pub const HISTORY: usize = 64;

    /// Older choices are forgotten when there are this many.
    const FULL_HISTORY: usize = 4 * Self::HISTORY;

    /// Makes up to `count` choices in the search's order.
    #[inline(always)]
    pub(crate) fn advance(&mut self, count: usize) -> Result<(), Conflict> {
        self.prepare_choice()?;
        let count = count.min(Self::FULL_HISTORY - self.levels.len());
        let outcome = if self.constraints.is_empty() && !self.is_mending() {
            self.wave.engine.advance(count, &mut self.draw, &mut self.levels)
        } else {
            self.choose_in_turn(count)
        };
        self.conclude_choices(outcome)
    }

    /// Chooses a tile for a cell, by weight. Does nothing unless several tiles are left.
    pub fn decide(&mut self, cell: CellId) -> Result<(), Conflict> {
        self.choose_for(cell, None)
    }

    /// Chooses this tile for a cell. A tile that is not a candidate is refused with a conflict,
    /// and changes nothing.
    pub fn assign(&mut self, Choice { cell, tile }: Choice) -> Result<(), Conflict> {
        if self.stuck.is_none() && !self.wave.candidates(cell).contains(tile) {
            return Err(Conflict::at(cell));
        }
        self.choose_for(cell, Some(tile))
    }

    /// Undoes the latest choice and all that followed from it, exactly. `None` when there is
    /// none to undo: a reopening forgets all choices before it.
    pub fn roll_back(&mut self) -> Option<Choice> {
        let (choice, position) = self.levels.pop()?;
        self.wave.engine.undo_to(position);
        self.stats_mut().backtracks += 1;
        (self.stuck, self.settled) = (None, position);
        Some(choice)
    }

    /// Rolls back the latest choice and rules its tile out of its cell, which may be a conflict
    /// in turn. `None` when there is no choice to undo.
    pub fn backtrack(&mut self) -> Option<Result<(), Conflict>> {
        // Ruling out a choice that had not failed would lose maps.
        self.exhaustive &= self.stuck.is_some();
        let Choice { cell, tile } = self.roll_back()?;
        let outcome = self
            .wave
            .engine
            .narrow(cell, Keep::Not(tile))
            .and_then(|()| self.propagate_and_enforce());
        Some(self.conclude(outcome))
    }

    /// How many choices stand since the last reopening or restart.
    #[inline]
    pub fn depth(&self) -> usize {
        self.forgotten_levels + self.levels.len()
    }

    #[inline]
    fn prepare_choice(&mut self) -> Result<(), Conflict> {
        if self.root.is_current() && self.stuck.is_none() {
            self.leave_root();
        }
        if let Some(conflict) = self.stuck {
            return Err(conflict);
        }
        if self.levels.len() >= Self::FULL_HISTORY {
            let count = self.levels.len() - Self::HISTORY;
            self.levels.drain(..count);
            self.forgotten_levels += count;
            self.exhaustive = false;
            self.wave.engine.forget_before(self.levels[0].1);
        }
        Ok(())
    }

    #[inline(never)]
    fn choose_in_turn(&mut self, count: usize) -> Result<(), Conflict> {
        for _ in 0..count {
            let Some(cell) = self.wave.engine.offer(None, &mut self.draw) else { break };
            self.choose_offered(cell, None)?;
        }
        Ok(())
    }

    fn choose_for(&mut self, cell: CellId, given: Option<TileId>) -> Result<(), Conflict> {
        self.prepare_choice()?;
        if given.is_none() && self.wave.candidate_count(cell) <= 1 {
            return Ok(());
        }
        self.wave.engine.offer(Some(cell), &mut self.draw);
        let outcome = self.choose_offered(cell, given);
        self.conclude_choices(outcome)
    }

    #[inline(always)]
    fn choose_offered(&mut self, cell: CellId, given: Option<TileId>) -> Result<(), Conflict> {
        let (tiles, weights) = self.draw.parts();
        for constraint in &mut self.constraints.all {
            constraint.weigh(cell, tiles, weights, &self.wave);
        }
        let preferred = self.preferred.get(cell.index()).copied();
        let given = given.or(preferred.filter(|tile| tiles.binary_search(tile).is_ok()));
        let known = self.constraints.changed.len();
        let changed = &mut self.constraints.changed;
        self.wave.engine.accept((cell, &mut self.draw), given, &mut self.levels, changed)?;
        self.share_changes(known);
        self.enforce(self.vetoes_allowed && !self.is_mending())
    }

    /// Only the last of some choices can have failed.
    #[inline(always)]
    fn conclude_choices(&mut self, outcome: Result<(), Conflict>) -> Result<(), Conflict> {
        self.settled = self.levels.last().map_or(self.settled, |level| level.1);
        self.conclude(outcome)
    }

    /// Makes the wave as it stands permanent.
    pub(super) fn forget_choices(&mut self) {
        self.levels.clear();
        self.forgotten_levels = 0;
        self.settled = self.wave.engine.position();
        self.wave.engine.forget_before(self.settled);
    }
}
