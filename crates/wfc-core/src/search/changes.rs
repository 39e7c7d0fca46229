//! Telling the constraints and a stepping caller which cells have changed.

use wfc_grid::CellId;

use super::Search;

/// The cells that a step changed, beside those that the engine still lists.
#[derive(Clone, Default)]
pub(crate) struct Changes {
    cells: Vec<CellId>,
    pub(super) all: bool,
}

impl Search {
    /// The cells that changed since the step began, perhaps more than once.
    pub(crate) fn changed_cells(&self) -> Vec<CellId> {
        match &self.changes {
            None => Vec::new(),
            Some(changes) if changes.all => self.wave.grid().cells().collect(),
            Some(changes) => {
                let mut cells = changes.cells.clone();
                self.wave.engine.list_changes(&mut cells);
                cells
            }
        }
    }

    /// Moves the engine's changes to the constraints' list, if any constraint reads it.
    #[inline]
    pub(super) fn collect_changes(&mut self) {
        if !self.constraints.seen.is_empty() {
            let known = self.constraints.changed.len();
            self.wave.engine.drain_changes(&mut self.constraints.changed);
            self.share_changes(known);
        }
    }

    /// Empties the engine's list of changes, into a stepping caller's if there is one.
    pub(super) fn keep_changes_for_caller(&mut self) {
        match &mut self.changes {
            Some(changes) => self.wave.engine.drain_changes(&mut changes.cells),
            None => self.wave.engine.forget_changes(),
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
        self.collect_changes();
        self.wave.engine.forget_changes();
        match &mut self.changes {
            Some(changes) if stepping => {
                changes.cells.clear();
                changes.all = false;
            }
            _ => {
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
