//! The root: the wave before any choice, narrowed by restrictions and constraints alone.

use wfc_grid::CellId;
use wfc_tiles::Restriction;

use super::Search;
use crate::engine::Keep;
use crate::{Conflict, Constraint, Order};

#[derive(Clone, Default)]
pub(super) struct Root {
    /// Whether the wave is the root. Propagation is exact while it is, unless asked otherwise.
    current: bool,
    /// Whether the engine's copy of the root is out of date.
    unsaved: bool,
    /// Whether the queue and the generator show how the root was arrived at.
    disturbed: bool,
    /// Cells restricted after the first choice, which have yet to propagate in the root.
    late: Vec<CellId>,
}

impl Root {
    #[inline]
    pub(super) fn is_current(&self) -> bool {
        self.current
    }
}

impl Search {
    pub(crate) fn is_at_root(&self) -> bool {
        self.root.current
    }

    /// Finds the root of the rules alone.
    pub(crate) fn build_root(&mut self) {
        self.wave.engine.clear_root();
        self.root = Root::default();
        if self.return_to_root(self.first_order()).is_err() {
            return;
        }
        let engine = &mut self.wave.engine;
        if engine.is_stable_when_full() {
            return;
        }
        engine.state_mut().forgetful = true;
        let outcome = engine.state().grid.cells().try_for_each(|cell| {
            engine.touch(cell);
            engine.propagate()
        });
        engine.state_mut().forgetful = false;
        (self.root.unsaved, self.root.disturbed) = (true, true);
        if self.conclude(outcome).is_ok() {
            self.forget_choices();
        }
    }

    pub(super) fn leave_root(&mut self) {
        if self.root.disturbed {
            // A map depends on the root and the seed, and not on the calls that led to them.
            let changes = self.changes.take();
            self.begin(self.settings.seed);
            let _ = self.return_to_root(self.order());
            self.changes = changes;
        }
        self.save_root();
        self.root.current = false;
        self.adapt_deferral();
        // Work on restrictions is not the search's to pay for.
        if self.stats().decisions == 0 {
            self.renew_budget();
        }
    }

    fn save_root(&mut self) {
        if std::mem::take(&mut self.root.unsaved) {
            self.wave.engine.save_root();
        }
    }

    pub(super) fn return_to_root(&mut self, order: Order) -> Result<(), Conflict> {
        if self.root.current && self.stuck.is_none() {
            self.save_root();
        }
        self.wave.engine.restart(order);
        self.wave.engine.state_mut().defer_above = u32::MAX;
        self.stats_mut().order = order;
        self.constraints.start(&self.wave);
        if let Some(changes) = &mut self.changes {
            changes.all = true;
        }
        self.forget_choices();
        (self.root.current, self.root.disturbed, self.exhaustive) = (true, false, true);
        for &cell in &self.root.late {
            self.wave.engine.touch(cell);
        }
        let position = self.settled;
        self.settle_for_good()?;
        self.root.unsaved = self.settled != position;
        self.root.late.clear();
        Ok(())
    }

    /// Narrows the wave and the root. After a conflict, call [`refuse`](Self::refuse).
    pub(crate) fn restrict(&mut self, restrictions: &[Restriction]) -> Result<(), Conflict> {
        self.restrict_with(restrictions, u32::MAX)
    }

    /// Like [`restrict`](Self::restrict), but cells wait as they do in a run.
    pub(crate) fn restrict_deferred(
        &mut self,
        restrictions: &[Restriction],
    ) -> Result<(), Conflict> {
        let threshold = self.deferral_threshold();
        self.restrict_with(restrictions, threshold)
    }

    fn restrict_with(
        &mut self,
        restrictions: &[Restriction],
        defer_above: u32,
    ) -> Result<(), Conflict> {
        self.begin_trial();
        let engine = &mut self.wave.engine;
        let deferred = std::mem::replace(&mut engine.state_mut().defer_above, defer_above);
        let narrowed = restrictions.iter().try_for_each(|restriction| {
            let keep = Keep::Within(restriction.tiles());
            restriction.cells().iter().try_for_each(|&cell| engine.narrow(cell, keep))
        });
        let outcome = narrowed.and_then(|()| self.propagate_and_enforce());
        self.wave.engine.state_mut().defer_above = deferred;
        outcome?;

        if self.root.current {
            self.root.unsaved = true;
        } else {
            for restriction in restrictions {
                for &cell in restriction.cells() {
                    self.wave.engine.narrow_root(cell, restriction.tiles());
                    self.root.late.push(cell);
                }
            }
        }
        self.keep_change();
        Ok(())
    }

    /// Adds a constraint. After a conflict, call [`refuse`](Self::refuse).
    pub(crate) fn constrain(&mut self, constraint: Box<dyn Constraint>) -> Result<(), Conflict> {
        let (was_disturbed, rng) = (self.root.disturbed, self.wave.engine.state().rng.clone());
        self.begin_trial();
        self.collect_changes();
        self.constraints.all.push(constraint);
        self.constraints_changed();
        let position = self.wave.engine.position();
        if self.root.current {
            self.propagate_and_enforce()?;
            let has_narrowed = self.wave.engine.position() != position;
            self.root.unsaved |= has_narrowed;
            self.root.disturbed =
                was_disturbed || has_narrowed || rng != self.wave.engine.state().rng;
            self.keep_change();
        } else {
            // Tiles that are already placed may break it; the next step repairs them.
            self.keep_change();
            let _ = self.settle_for_good();
        }
        Ok(())
    }

    pub(crate) fn constraints_changed(&mut self) {
        self.constraints.start(&self.wave);
        self.update_watching();
        // They read every cell anyway, but a stepping caller has yet to hear of these.
        self.keep_changes_for_caller();
    }

    fn begin_trial(&mut self) {
        self.root.disturbed |= self.root.current;
        self.trial = Some(self.wave.engine.state().bookmark(!self.root.current));
    }

    /// Undoes a restriction or constraint that ended in a conflict.
    pub(crate) fn refuse(&mut self) {
        self.wave.engine.undo_to(self.settled);
        if let Some(bookmark) = self.trial.take() {
            self.wave.engine.state_mut().return_to(bookmark);
        }
    }

    /// Choices from before a restriction cannot be undone, or they would take it with them.
    fn keep_change(&mut self) {
        self.trial = None;
        self.constraints.work = 0;
        self.exhaustive &= self.root.current;
        self.forget_choices();
    }
}
