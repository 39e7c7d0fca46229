//! The root: the wave before any choice, narrowed by rules, restrictions and constraints alone.
//! Reopened cells go back to it.

use wfc_grid::CellId;
use wfc_tiles::Restriction;

use super::{Mode, Search, Stage};
use crate::engine::Keep;
use crate::{Conflict, Order};

/// The state of the engine's copy of the root.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Root {
    /// It is up to date.
    Saved,
    /// The wave is the root, and has been narrowed since the copy was made.
    Unsaved,
    /// Terms have come since the first choice. It allows too much, until it is worked out again.
    Stale,
}

impl Search {
    /// Starts to work out the root from the problem alone.
    pub(crate) fn start_set_up(&mut self) {
        self.mode = Mode::SetUp(Stage::Rules { next_cell: 0 });
        self.wave.engine.clear_root();
        self.root = Root::Saved;
        self.log.note_replacement();
        self.clear_wave(self.first_order());
        if self.wave.engine.is_stable_when_full() {
            self.mode = Mode::SetUp(Stage::Restrictions { next: 0, cells_done: 0 });
        }
    }

    pub(crate) fn finish_set_up(&mut self) -> Result<(), Conflict> {
        while self.mode.is_setting_up() {
            self.continue_set_up(usize::MAX)?;
        }
        Ok(())
    }

    /// Visits about `cells` cells, or fewer at the end of a stage. A conflict leaves the search
    /// stuck in that stage.
    pub(crate) fn continue_set_up(&mut self, cells: usize) -> Result<(), Conflict> {
        let Mode::SetUp(stage) = self.mode else { return Ok(()) };
        self.stuck.map_or(Ok(()), Err)?;
        let before = self.wave.engine.position();
        let next = match stage {
            Stage::Rules { next_cell } => self.rule_out_dead_ends(next_cell, cells),
            Stage::Restrictions { next, cells_done } => self.apply_some(next, cells_done, cells),
            Stage::Propagation => (self.wave.engine.propagate_some(cells))
                .map(|is_done| if is_done { Stage::Constraints } else { stage }),
            Stage::Constraints => {
                self.mode = Mode::Root;
                return self.narrow_root(Self::enforce_anew);
            }
        };
        if self.wave.engine.position() != before {
            self.root = Root::Unsaved;
        }
        self.mode = Mode::SetUp(next.unwrap_or(stage));
        self.conclude_for_good(next.map(drop))
    }

    /// One cell at a time, so that the trail stays short.
    fn rule_out_dead_ends(
        &mut self,
        mut next_cell: usize,
        cells: usize,
    ) -> Result<Stage, Conflict> {
        let (count, engine) = (self.wave.grid().cell_count(), &mut self.wave.engine);
        let end = engine.position().saturating_add(cells);
        while engine.propagate_some(cells)? && engine.position() < end {
            if next_cell == count {
                return Ok(Stage::Restrictions { next: 0, cells_done: 0 });
            }
            engine.touch(CellId::new(next_cell));
            next_cell += 1;
        }
        Ok(Stage::Rules { next_cell })
    }

    fn apply_some(
        &mut self,
        mut next: usize,
        mut cells_done: usize,
        mut allowance: usize,
    ) -> Result<Stage, Conflict> {
        while let Some((_, restriction)) = self.terms.restrictions.get(next) {
            let left = &restriction.cells()[cells_done..];
            for &cell in left.iter().take(allowance) {
                self.wave.engine.narrow(cell, Keep::Within(restriction.tiles()))?;
            }
            if left.len() > allowance {
                return Ok(Stage::Restrictions { next, cells_done: cells_done + allowance });
            }
            allowance -= left.len();
            (next, cells_done) = (next + 1, 0);
        }
        Ok(Stage::Propagation)
    }

    /// Narrows the wave by restrictions that are not among the terms yet. After a conflict the
    /// search is of no further use.
    pub(crate) fn restrict(&mut self, restrictions: &[Restriction]) -> Result<(), Conflict> {
        let narrow = |search: &mut Self| {
            for restriction in restrictions {
                for &cell in restriction.cells() {
                    search.wave.engine.narrow(cell, Keep::Within(restriction.tiles()))?;
                }
            }
            search.propagate_and_enforce()
        };
        if self.mode.is_before_choices() {
            return self.narrow_root(narrow);
        }
        // Earlier choices cannot be undone now, or they would take the restrictions with them.
        self.commit();
        self.root = Root::Stale;
        for restriction in restrictions {
            for &cell in restriction.cells() {
                self.wave.engine.narrow_root(cell, restriction.tiles());
            }
        }
        self.wave.engine.state_mut().defer_above = u32::MAX;
        let outcome = narrow(self);
        self.adapt_deferral();
        self.conclude_for_good(outcome)
    }

    /// Takes in a new constraint. Tiles that are already placed may break it, which leaves the
    /// search stuck for the next step to repair.
    pub(crate) fn take_in_constraint(&mut self) -> Result<(), Conflict> {
        if self.mode.is_before_choices() {
            return self.narrow_root(Self::enforce_anew);
        }
        self.commit();
        self.root = Root::Stale;
        self.start_constraints();
        let _ = self.settle();
        Ok(())
    }

    /// Takes in a new bias.
    pub(crate) fn take_in_bias(&mut self) {
        self.run.has_biases = false;
    }

    fn enforce_anew(&mut self) -> Result<(), Conflict> {
        self.start_constraints();
        self.propagate_and_enforce()?;
        self.check_quotas()
    }

    /// Makes a change to the wave while it is the root.
    fn narrow_root(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<(), Conflict>,
    ) -> Result<(), Conflict> {
        let (position, rng) = (self.wave.engine.position(), self.wave.engine.state().rng.clone());
        let outcome = change(self);
        if position != self.wave.engine.position() || rng != self.wave.engine.state().rng {
            self.root = Root::Unsaved;
            self.log.note_narrowing();
        }
        self.conclude_for_good(outcome)
    }

    pub(super) fn leave_root(&mut self) {
        if self.root == Root::Unsaved {
            // A map depends on the root and the seed, and not on the calls that led to them.
            self.save_root();
            self.begin(self.settings.seed);
            self.clear_wave(self.first_order());
            self.start_constraints();
            let _ = self.settle();
        }
        self.mode = Mode::Fresh;
        self.wave.engine.state_mut().drops_trail = false;
        self.adapt_deferral();
        // Work on the root is not the search's to pay for.
        self.renew_budget();
    }

    /// Goes back to the root for another map. A conflict leaves the search stuck.
    pub(crate) fn reset(&mut self, seed: u64) {
        self.settings.seed = seed;
        *self.stats_mut() = Default::default();
        let was_lazy = self.mode.is_setting_up();
        let is_sound =
            self.root == Root::Saved || self.root == Root::Unsaved && self.stuck.is_none();
        self.mode = Mode::Root;
        self.begin(seed);
        if is_sound && !was_lazy {
            let _ = self.return_to_root(self.first_order());
        } else {
            self.start_set_up();
            if !was_lazy {
                let _ = self.finish_set_up();
            }
        }
    }

    pub(super) fn return_to_root(&mut self, order: Order) -> Result<(), Conflict> {
        if self.root == Root::Stale {
            let mode = std::mem::replace(&mut self.mode, Mode::Root);
            self.start_set_up();
            let outcome = self.finish_set_up();
            self.mode = mode;
            if outcome.is_err() {
                self.root = Root::Stale;
                return outcome;
            }
        }
        self.save_root();
        self.log.note_replacement();
        self.clear_wave(order);
        self.start_constraints();
        self.settle()
    }

    fn save_root(&mut self) {
        if self.root == Root::Unsaved {
            self.wave.engine.save_root();
            self.root = Root::Saved;
        }
    }

    /// Puts every cell back to the engine's copy of the root.
    fn clear_wave(&mut self, order: Order) {
        self.update_watching();
        self.wave.engine.restart(order);
        self.wave.engine.state_mut().drops_trail = self.mode.is_before_choices();
        self.history.start(self.wave.engine.position());
        self.agenda.replace([]);
        self.stuck = None;
        self.adapt_deferral();
    }
}
