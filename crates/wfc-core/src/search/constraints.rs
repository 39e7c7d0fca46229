//! Keeping the constraints up to date with the wave.

use wfc_grid::CellId;

use super::Search;
use crate::{Conflict, Constraint, Narrowing, Wave};

#[derive(Clone, Default)]
pub(crate) struct Constraints {
    pub(crate) all: Vec<Box<dyn Constraint>>,
    pub(super) changed: Vec<CellId>,
    /// For each constraint that enforces something: its index, and how many of the changed cells
    /// it has accepted.
    pub(super) seen: Vec<(usize, usize)>,
    /// Work that is not yet in the statistics.
    pub(super) work: u64,
}

impl Constraints {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Has every constraint forget what it has seen, and read every cell again.
    pub(super) fn start(&mut self, wave: &Wave) {
        self.changed.clear();
        self.seen.clear();
        for (index, constraint) in self.all.iter_mut().enumerate() {
            // It accepted the same grid and rules when it was added.
            let _ = constraint.start(wave.grid(), wave.rules());
            self.seen.extend((!constraint.only_weighs()).then_some((index, 0)));
        }
        if !self.seen.is_empty() {
            self.changed.extend(wave.grid().cells());
        }
    }
}

impl Search {
    pub(super) fn propagate_and_enforce(&mut self) -> Result<(), Conflict> {
        self.wave.engine.propagate()?;
        self.collect_changes();
        self.enforce(false)
    }

    /// The constraints take turns, until each has accepted the wave with nothing changed since.
    #[inline(always)]
    pub(super) fn enforce(&mut self, may_veto: bool) -> Result<(), Conflict> {
        let (mut turn, mut accepted) = (0, 0);
        while accepted < self.constraints.seen.len() {
            let Constraints { all, changed, seen, work } = &mut self.constraints;
            let (known, (index, start)) = (changed.len(), seen[turn]);
            let (wave, restarts) = (&mut self.wave, self.restarts);
            let mut wave =
                Narrowing { wave, may_veto, restarts, narrowed: false, work: known - start };
            let outcome = all[index].enforce(&changed[start..], &mut wave);
            *work += wave.work as u64;
            if let Err(violation) = outcome {
                self.exhaustive &= violation.certain;
                let mut conflict = Conflict::at(violation.cell);
                conflict.constraint = Some(index as u32);
                return Err(conflict);
            }
            seen[turn].1 = known;
            turn = if turn + 1 == seen.len() { 0 } else { turn + 1 };
            accepted += 1;
            if wave.narrowed {
                self.wave.engine.propagate()?;
                self.collect_changes();
                if self.constraints.changed.len() > known {
                    accepted = 0;
                }
            }
        }
        self.constraints.changed.clear();
        self.constraints.seen.iter_mut().for_each(|seen| seen.1 = 0);
        Ok(())
    }
}
