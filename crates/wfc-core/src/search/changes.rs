//! Telling the constraints and a stepping caller which cells have changed.

use wfc_grid::CellId;

use super::Search;

/// The cells that a step changed.
#[derive(Clone, Default)]
pub(crate) struct Changes {
    pub(crate) cells: Vec<CellId>,
    pub(crate) all: bool,
}

impl Search {
    pub(crate) fn collect_changes(&mut self) {
        match &mut self.changes {
            _ if !self.constraints.seen.is_empty() => {
                let known = self.constraints.changed.len();
                self.wave.engine.drain_changes(&mut self.constraints.changed);
                self.share_changes(known);
            }
            Some(changes) => self.wave.engine.drain_changes(&mut changes.cells),
            None => {}
        }
    }

    /// Shows a stepping caller the cells that the constraints' list has gained.
    #[inline]
    pub(super) fn share_changes(&mut self, known: usize) {
        if let Some(changes) = &mut self.changes {
            changes.cells.extend(&self.constraints.changed[known..]);
        }
    }

    /// Starts a new list of changes for a stepping caller, or stops keeping one.
    #[inline]
    pub(crate) fn watch(&mut self, stepping: bool) {
        match &mut self.changes {
            Some(changes) if stepping => {
                changes.cells.clear();
                changes.all = false;
            }
            None if !stepping => {}
            _ => {
                self.changes = Some(Changes::default());
                self.collect_changes();
                self.changes = stepping.then(Changes::default);
                self.update_watching();
            }
        }
    }

    pub(super) fn update_watching(&mut self) {
        self.wave.engine.state_mut().watched =
            self.changes.is_some() || !self.constraints.seen.is_empty();
    }
}
