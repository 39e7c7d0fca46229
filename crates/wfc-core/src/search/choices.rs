//! Making and undoing choices.

use wfc_grid::CellId;
use wfc_tiles::TileId;

use super::{Mode, Search};
use crate::engine::{Keep, Level, Weigh};
use crate::{Choice, Conflict, Presence};

impl Search {
    /// A search of at most this many cells can roll back all its choices. Any other can roll
    /// back at least a quarter as many.
    pub const HISTORY: usize = 64;

    /// Older choices are forgotten when there are this many. A longer trail costs fresh pages.
    const FULL_HISTORY: usize = Self::HISTORY + Self::HISTORY / 4;

    /// Biases lead this many attempts. If all fail, their wishes may be why.
    const LED_ATTEMPTS: u32 = 6;

    /// Makes up to `count` choices: on the agenda, or where a bias leads, or in the search's order.
    #[inline(always)]
    pub(crate) fn advance(&mut self, count: usize) -> Result<(), Conflict> {
        self.prepare_choice()?;
        let count = count.min(Self::FULL_HISTORY - self.history.levels.len());
        let outcome = if !self.agenda.is_empty() {
            self.follow_agenda(count)
        } else if self.run.leaders > 0 {
            self.follow_leaders(count)
        } else if !self.terms.constraints.is_empty() || self.is_mending() {
            self.choose_in_turn(count)
        } else {
            let biases = self.terms.has_biases().then_some(&self.terms as &dyn Weigh);
            self.wave.engine.advance(count, biases, &mut self.candidates, &mut self.history.levels)
        };
        self.conclude_choices(outcome)
    }

    /// Has the solver decide these cells, in this order, before any other. It does so in its own
    /// steps, so a repair of any size can be spread over frames. A reopening or restart drops them.
    pub fn decide_first(&mut self, cells: impl IntoIterator<Item = CellId>) {
        self.agenda.replace(cells);
        self.agenda.next_open(&self.wave);
    }

    /// Has the cells that are to be [decided first](Self::decide_first) go by the tiles' own
    /// weights, for when a bias may be what keeps causing a conflict.
    pub fn ignore_biases(&mut self) {
        self.agenda.is_unbiased = !self.agenda.is_empty();
    }

    /// Whether cells that are to be [decided first](Self::decide_first) are still open.
    pub fn has_agenda(&self) -> bool {
        !self.agenda.is_empty()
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
        let Level { choice, position } = self.history.levels.pop()?;
        self.wave.engine.undo_to(position);
        self.history.settled = position;
        self.stuck = None;
        self.agenda.rewind_to(choice.cell);
        self.stats_mut().backtracks += 1;
        Some(choice)
    }

    /// Rolls back the latest choice and rules its tile out of its cell, which may be a conflict
    /// in turn. `None` when there is no choice to undo.
    pub fn backtrack(&mut self) -> Option<Result<(), Conflict>> {
        if self.stuck.is_none() {
            self.history.give_up_proof();
        }
        let Choice { cell, tile } = self.roll_back()?;
        let ruled_out = self.wave.engine.narrow(cell, Keep::Not(tile));
        let outcome = ruled_out.and_then(|()| self.propagate_and_enforce());
        Some(self.conclude(outcome))
    }

    /// How many choices stand since the last reopening or restart.
    #[inline]
    pub fn depth(&self) -> usize {
        self.history.depth()
    }

    #[inline]
    fn prepare_choice(&mut self) -> Result<(), Conflict> {
        if matches!(self.mode, Mode::Root) && self.stuck.is_none() {
            self.leave_root();
        }
        if let Some(conflict) = self.stuck {
            return Err(conflict);
        }
        self.start_biases();
        if self.history.levels.len() >= Self::FULL_HISTORY {
            let oldest = self.history.keep_latest(Self::HISTORY / 4);
            self.wave.engine.forget_before(oldest);
        }
        Ok(())
    }

    /// Starts the biases, unless that has been done for this attempt.
    #[inline]
    pub(super) fn start_biases(&mut self) {
        if std::mem::replace(&mut self.run.has_biases, true) {
            return;
        }
        self.wave.placement.seed = self.settings.seed;
        for (_, bias) in &mut self.terms.biases {
            bias.start(&self.wave, self.mode.cells(), self.run.seed);
        }
        let may_lead = self.run.restarts < Self::LED_ATTEMPTS && !self.is_mending();
        let leaders = self.terms.biases.len() + self.terms.constraints.len();
        self.run.leaders = if may_lead && self.terms.has_biases() { leaders } else { 0 };
    }

    /// The biases lead in turn, the first one first, and then the constraints.
    #[inline(never)]
    fn follow_leaders(&mut self, count: usize) -> Result<(), Conflict> {
        let mut left = count;
        while left > 0 && self.run.leaders > 0 {
            let (biases, constraints) = (&mut self.terms.biases, &mut self.terms.constraints);
            let index = (biases.len() + constraints.len()).saturating_sub(self.run.leaders);
            let next = match index.checked_sub(biases.len()) {
                None => biases[index].1.lead(&self.wave),
                Some(index) => constraints
                    .get_mut(index)
                    .and_then(|(_, constraint)| Some((constraint.lead(&self.wave)?, None))),
            };
            let Some((cell, wish)) = next else {
                self.run.leaders -= 1;
                continue;
            };
            // A constraint may have to steer away from a wish, so it must get to weigh.
            let mut given = None;
            if let Some(wish) = wish {
                if self.wave.presence(cell, wish) != Presence::Maybe {
                    continue;
                }
                if self.terms.constraints.is_empty() && wish.len() == 1 {
                    given = wish.iter().next();
                }
            }
            if given.is_some() {
                let (levels, changed) = (&mut self.history.levels, &mut self.log.cells);
                self.wave.engine.accept(cell, given, &mut self.candidates, levels, changed)?;
            } else if self.wave.candidate_count(cell) > 1 {
                self.wave.engine.offer(Some(cell), &mut self.candidates);
                self.choose_offered(cell, None)?;
            } else {
                continue;
            }
            left -= 1;
        }
        Ok(())
    }

    #[inline(never)]
    fn choose_in_turn(&mut self, count: usize) -> Result<(), Conflict> {
        for _ in 0..count {
            let Some(cell) = self.wave.engine.offer(None, &mut self.candidates) else { break };
            self.choose_offered(cell, None)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn follow_agenda(&mut self, count: usize) -> Result<(), Conflict> {
        for _ in 0..count {
            let Some(cell) = self.agenda.next_open(&self.wave) else { break };
            self.wave.engine.offer(Some(cell), &mut self.candidates);
            self.choose_offered(cell, None)?;
        }
        Ok(())
    }

    fn choose_for(&mut self, cell: CellId, given: Option<TileId>) -> Result<(), Conflict> {
        self.prepare_choice()?;
        if given.is_none() && self.wave.candidate_count(cell) <= 1 {
            return Ok(());
        }
        self.wave.engine.offer(Some(cell), &mut self.candidates);
        let outcome = self.choose_offered(cell, given);
        self.conclude_choices(outcome)
    }

    #[inline(always)]
    fn choose_offered(&mut self, cell: CellId, mut given: Option<TileId>) -> Result<(), Conflict> {
        let (tiles, weights) = self.candidates.parts();
        if !self.agenda.is_unbiased {
            self.terms.weigh(cell, tiles, weights);
        }
        for (_, constraint) in &mut self.terms.constraints {
            constraint.weigh(cell, tiles, weights, &self.wave);
        }
        if let Mode::Mend(mend) = &self.mode {
            let old = mend.tiles[cell.index()];
            given = given.or(tiles.binary_search(&old).is_ok().then_some(old));
        }
        let (levels, changed) = (&mut self.history.levels, &mut self.log.cells);
        self.wave.engine.accept(cell, given, &mut self.candidates, levels, changed)?;
        self.enforce(!self.run.forbids_vetoes && !self.is_mending())
    }

    /// Only the last of some choices can have failed.
    #[inline(always)]
    fn conclude_choices(&mut self, outcome: Result<(), Conflict>) -> Result<(), Conflict> {
        if let Some(level) = self.history.levels.last() {
            self.history.settled = level.position;
        }
        self.conclude(outcome)
    }
}
