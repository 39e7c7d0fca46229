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
    pub(crate) fn advance(&mut self, count: usize) -> Result<(), Conflict> {
        self.prepare_choice()?;
        if self.constraints.is_empty() && !self.is_mending() {
            let count = count.min(Self::FULL_HISTORY - self.levels.len());
            let outcome = self.wave.engine.advance(count, &mut self.levels);
            self.settled = self.levels.last().map_or(self.settled, |level| level.1);
            return self.conclude(outcome);
        }
        match self.wave.engine.next_cell() {
            Some(cell) => self.draw_and_choose(cell),
            None => Ok(()),
        }
    }

    /// Chooses a tile for a cell, by weight. Does nothing unless several tiles are left.
    pub fn decide(&mut self, cell: CellId) -> Result<(), Conflict> {
        self.prepare_choice()?;
        if self.wave.candidate_count(cell) > 1 { self.draw_and_choose(cell) } else { Ok(()) }
    }

    /// Chooses this tile for a cell. It is a conflict if the tile is not a candidate.
    pub fn assign(&mut self, choice: Choice) -> Result<(), Conflict> {
        self.prepare_choice()?;
        if self.wave.candidate_count(choice.cell) == 0 {
            return Err(Conflict::at(choice.cell));
        }
        self.choose(choice)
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
        Some(self.narrow_and_settle(cell, Keep::Not(tile), false))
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

    fn draw_and_choose(&mut self, cell: CellId) -> Result<(), Conflict> {
        self.wave.engine.prepare_draw(cell);
        self.wave.engine.swap_draw(&mut self.draw);
        let (tiles, weights) = self.draw.parts();
        for constraint in &mut self.constraints.all {
            constraint.weigh(cell, tiles, weights, &self.wave);
        }
        let preferred = self.preferred.get(cell.index()).copied();
        let preferred = preferred.filter(|tile| tiles.binary_search(tile).is_ok());
        self.wave.engine.swap_draw(&mut self.draw);
        let drawn = self.wave.engine.finish_draw(cell);
        self.choose(Choice { cell, tile: preferred.unwrap_or(drawn) })
    }

    fn choose(&mut self, choice: Choice) -> Result<(), Conflict> {
        self.levels.push((choice, self.settled));
        self.narrow_and_settle(choice.cell, Keep::Only(choice.tile), !self.is_mending())
    }

    fn narrow_and_settle(
        &mut self,
        cell: CellId,
        keep: Keep<'_>,
        free: bool,
    ) -> Result<(), Conflict> {
        match self.wave.engine.narrow(cell, keep) {
            Ok(()) => self.settle(free),
            failed => self.conclude(failed),
        }
    }

    /// Makes the wave as it stands permanent.
    pub(super) fn forget_choices(&mut self) {
        self.levels.clear();
        self.forgotten_levels = 0;
        self.settled = self.wave.engine.position();
        self.wave.engine.forget_before(self.settled);
    }
}
