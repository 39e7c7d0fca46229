//! Keeping the constraints up to date with the wave.

use rand::Rng;
use wfc_grid::CellId;

use super::Search;
use crate::conflict::Cause;
use crate::{Company, Conflict, Narrowing};

impl Search {
    /// Has every constraint forget what it has seen, and read every cell again.
    pub(super) fn start_constraints(&mut self) {
        self.update_watching();
        self.log.accepted.clear();
        if self.terms.constraints.is_empty() {
            return;
        }
        for (_, constraint) in &mut self.terms.constraints {
            // It accepted the same grid and rules when it was added.
            let _ = constraint.start(self.wave.grid(), self.wave.rules());
        }
        if self.run.restarts > 0 && !self.mode.is_before_choices() {
            self.introduce_constraints();
        }
        self.log.accepted.resize(self.terms.constraints.len(), self.log.cells.len());
        self.log.cells.extend(self.wave.grid().cells());
    }

    fn introduce_constraints(&mut self) {
        let all = || self.terms.constraints.iter().map(|(_, constraint)| constraint);
        let company = Company {
            areas: all().filter_map(|one| one.area().cloned()).collect(),
            quotas: all().filter_map(|one| one.quota()).collect(),
            seed: self.wave.engine.state_mut().rng.next_u64(),
        };
        self.terms.constraints.iter_mut().for_each(|(_, one)| one.meet(&company));
    }

    pub(super) fn propagate_and_enforce(&mut self) -> Result<(), Conflict> {
        self.wave.engine.propagate()?;
        self.collect_changes();
        self.enforce(false)
    }

    /// The constraints take turns, until each has accepted the wave with nothing changed since.
    #[inline(always)]
    pub(super) fn enforce(&mut self, may_veto: bool) -> Result<(), Conflict> {
        let count = self.terms.constraints.len();
        let (mut turn, mut in_a_row) = (0, 0);
        while in_a_row < count {
            let known = self.log.cells.len();
            let changed = &self.log.cells[self.log.accepted[turn]..];
            let mut wave = Narrowing::new(&mut self.wave, may_veto, self.run.restarts);
            wave.is_root = self.mode.is_before_choices();
            wave.spend(changed.len());
            let outcome = self.terms.constraints[turn].1.enforce(changed, &mut wave);
            let Narrowing { narrowed, work, .. } = wave;
            self.stats_mut().constraint_work += work as u64;
            if let Err(violation) = outcome {
                if !violation.certain {
                    self.history.give_up_proof();
                }
                return Err(Conflict::new(violation.cell, Cause::Violated(turn as u32)));
            }
            self.log.accepted[turn] = known;
            turn = if turn + 1 == count { 0 } else { turn + 1 };
            in_a_row += 1;
            if narrowed {
                self.wave.engine.propagate()?;
                self.collect_changes();
                if self.log.cells.len() > known {
                    in_a_row = 0;
                }
            }
        }
        self.log.trim();
        if count > 0 && self.wave.open_count() == 0 { self.check_finished_map() } else { Ok(()) }
    }

    /// Has each constraint judge the quotas of the others.
    pub(super) fn check_quotas(&self) -> Result<(), Conflict> {
        let numbered = || self.terms.constraints.iter().map(|(_, one)| one).zip(0..);
        for (counter, quota) in numbered() {
            let Some(wanted) = counter.quota() else { continue };
            let mut others = numbered().filter(|&(_, index)| index != quota);
            if let Some((_, by)) =
                others.find(|(one, _)| one.rules_out(&wanted, &self.wave).is_some())
            {
                return Err(Conflict::new(CellId::default(), Cause::Bound { quota, by }));
            }
        }
        Ok(())
    }

    /// Success means valid, even under a constraint whose `enforce` misses a case.
    #[cold]
    fn check_finished_map(&mut self) -> Result<(), Conflict> {
        let checks_all = cfg!(debug_assertions) && self.mode.cells().is_none();
        let constraints = self.terms.constraints.iter().map(|(_, constraint)| constraint);
        let doubtful = constraints.enumerate().filter(|(_, one)| checks_all || !one.is_exact());
        let mut doubtful = doubtful.peekable();
        let Some(map) = doubtful.peek().and_then(|_| self.wave.to_map().ok()) else {
            return Ok(());
        };
        let Some((index, unmet)) = doubtful.find(|(_, constraint)| !constraint.holds(&map)) else {
            return Ok(());
        };
        debug_assert!(!unmet.is_exact(), "{unmet:?} says that it is exact, and missed a case");
        self.stats_mut().constraint_work += map.tiles().len() as u64;
        // Nothing says where the fault is, so repair tries its luck.
        let place = self.random() as u32 as usize % self.cell_count().max(1);
        let cell = self.mode.cells().and_then(|cells| cells.get(place).copied());
        Err(Conflict::new(cell.unwrap_or(CellId::new(place)), Cause::Unmet(index as u32)))
    }
}
