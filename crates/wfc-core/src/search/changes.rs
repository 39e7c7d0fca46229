//! The one log of changed cells, which the constraints and a stepping caller both read.

use wfc_grid::CellId;

use super::Search;

#[derive(Clone, Default)]
pub(super) struct ChangeLog {
    /// A cell may be listed twice, or without having changed.
    pub(super) cells: Vec<CellId>,
    /// For each constraint, how many of the cells it has accepted.
    pub(super) accepted: Vec<usize>,
    /// While a caller is stepping, how many of the cells its last step reported.
    reported: Option<usize>,
    /// What the last step reported, and the next one must, beyond the cells listed.
    last_unlisted: Unlisted,
    next_unlisted: Unlisted,
    /// Whether the caller may have seen any tile yet.
    has_shown_tiles: bool,
}

/// Changes that are too many to list.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Unlisted {
    #[default]
    None,
    /// Each cell that is decided, or has lost a tile.
    Narrowed,
    All,
}

impl ChangeLog {
    /// Notes that cells were narrowed with no entry in the log.
    pub(super) fn note_narrowing(&mut self) {
        self.next_unlisted = self.next_unlisted.max(Unlisted::Narrowed);
    }

    /// Notes that the whole wave was replaced.
    pub(super) fn note_replacement(&mut self) {
        self.next_unlisted = if self.has_shown_tiles { Unlisted::All } else { Unlisted::Narrowed };
    }

    /// Drops the cells that every reader has seen, once all constraints have accepted the wave.
    #[inline]
    pub(super) fn trim(&mut self) {
        if self.reported.is_none() && !self.cells.is_empty() {
            self.cells.clear();
            self.accepted.fill(0);
        }
    }
}

impl Search {
    /// The cells that changed between the end of the step before last and now, in no order.
    pub(crate) fn changed_cells(&self) -> Vec<CellId> {
        if self.log.reported.is_none() {
            return Vec::new();
        }
        let (wave, mut cells) = (&self.wave, self.log.cells.clone());
        let is_narrowed = |&cell: &CellId| {
            let count = wave.candidate_count(cell);
            count == 1 || count < wave.rules().tile_count()
        };
        match self.log.last_unlisted {
            Unlisted::None => {}
            Unlisted::Narrowed => cells.extend(wave.grid().cells().filter(is_narrowed)),
            Unlisted::All => cells = wave.grid().cells().collect(),
        }
        cells
    }

    /// Forgets what the caller's last step reported.
    #[inline]
    pub(crate) fn begin_step(&mut self) {
        let log = &mut self.log;
        log.last_unlisted = Unlisted::None;
        log.has_shown_tiles = true;
        match log.reported {
            Some(reported) => {
                let seen = log.accepted.iter().copied().fold(reported, usize::min);
                log.cells.drain(..seen);
                log.accepted.iter_mut().for_each(|accepted| *accepted -= seen);
                log.reported = Some(0);
            }
            None => {
                log.reported = Some(0);
                self.update_watching();
            }
        }
    }

    /// Hands the caller all that has changed. A root that is not ready yet is left for later.
    #[inline]
    pub(crate) fn end_step(&mut self) {
        self.collect_changes();
        self.log.reported = Some(self.log.cells.len());
        if !self.mode.is_setting_up() {
            self.log.last_unlisted = std::mem::take(&mut self.log.next_unlisted);
        }
    }

    /// Stops listing changes for the caller, whose next step will report every cell.
    pub(crate) fn stop_stepping(&mut self) {
        self.log.reported = None;
        self.log.has_shown_tiles = true;
        self.log.note_replacement();
        self.update_watching();
    }

    /// Moves the engine's changes to the log, if anything reads it.
    #[inline]
    pub(super) fn collect_changes(&mut self) {
        self.wave.engine.drain_changes(&mut self.log.cells);
    }

    pub(super) fn update_watching(&mut self) {
        let has_readers = self.log.reported.is_some() || !self.terms.constraints.is_empty();
        self.collect_changes();
        self.wave.engine.state_mut().watched = has_readers && !self.mode.is_setting_up();
    }
}
