//! Keeping the constraints up to date with the wave.

use wfc_grid::CellId;

use super::Search;
use crate::{Conflict, Constraint, Narrowing, Wave};

#[derive(Clone, Default)]
pub(crate) struct Constraints {
    pub(crate) all: Vec<Box<dyn Constraint>>,
    /// Changed cells, and for each constraint how many of them it has accepted.
    pub(super) changed: Vec<CellId>,
    seen: Vec<usize>,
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
        self.seen.resize(self.all.len(), 0);
        for constraint in &mut self.all {
            // It accepted the same grid and rules when it was added.
            let _ = constraint.start(wave.grid(), wave.rules());
        }
        if !self.is_empty() {
            self.changed.extend(wave.grid().cells());
        }
    }
}

impl Search {
    pub(super) fn propagate_and_enforce(&mut self, may_veto: bool) -> Result<(), Conflict> {
        self.wave.engine.propagate()?;
        if self.constraints.is_empty() {
            return Ok(());
        }
        self.collect_changes();
        // Constraints take turns until each has accepted the wave with nothing changed since.
        let (mut index, mut accepted) = (0, 0);
        while accepted < self.constraints.all.len() {
            let Constraints { all, changed, seen } = &mut self.constraints;
            let mut wave = Narrowing { wave: &mut self.wave, may_veto, narrowed: false };
            let (known, unseen) = (changed.len(), &changed[seen[index]..]);
            wave.spend(unseen.len());
            if let Err(violation) = all[index].enforce(unseen, &mut wave) {
                self.exhaustive &= violation.certain;
                let mut conflict = Conflict::at(violation.cell);
                conflict.constraint = Some(index as u32);
                return Err(conflict);
            }
            seen[index] = known;
            index = if index + 1 == all.len() { 0 } else { index + 1 };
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
        self.constraints.seen.iter_mut().for_each(|seen| *seen = 0);
        Ok(())
    }
}
