//! Pins, restrictions and constraints.

use wfc_grid::CellId;
use wfc_tiles::{Restriction, TileId};

use super::Solver;
use crate::explain::Account;
use crate::{Conflict, Constraint, Search, WfcError, WfcInitializer};

impl Solver {
    /// Pins a tile to a cell. No repair, restart or edit moves it. Fails like
    /// [`restrict`](Self::restrict).
    pub fn pre_collapse(&mut self, cell: CellId, tile: TileId) -> Result<(), WfcError> {
        self.restrict([Restriction::pin(cell, tile)])
    }

    /// Restricts cells to some tiles, for good. Many restrictions are quicker in one call.
    ///
    /// # Errors
    /// For an unknown cell or tile; [`CellAlreadyCollapsed`](WfcError::CellAlreadyCollapsed) or
    /// [`InvalidTileChoice`](WfcError::InvalidTileChoice) when a pin clashes with other pins or
    /// with placed tiles; [`Impossible`](WfcError::Impossible) when borders or regions leave no
    /// map. None of the restrictions is added then.
    pub fn restrict(
        &mut self,
        restrictions: impl IntoIterator<Item = Restriction>,
    ) -> Result<(), WfcError> {
        self.add_restrictions(restrictions.into_iter().collect(), Search::restrict)
    }

    /// Like [`restrict`](Self::restrict), and quicker with many tiles, because wide cells wait to
    /// propagate as they do in a run. A clash may therefore not show until the run.
    pub fn restrict_deferred(
        &mut self,
        restrictions: impl IntoIterator<Item = Restriction>,
    ) -> Result<(), WfcError> {
        self.add_restrictions(restrictions.into_iter().collect(), Search::restrict_deferred)
    }

    fn add_restrictions(
        &mut self,
        added: Vec<Restriction>,
        narrow: fn(&mut Search, &[Restriction]) -> Result<(), Conflict>,
    ) -> Result<(), WfcError> {
        let tile_count = self.wave().rules().tile_count();
        for restriction in &added {
            self.check_cells(restriction.cells())?;
            if let Some(tile) = restriction.tiles().iter().find(|tile| tile.index() >= tile_count) {
                return Err(WfcError::TileNotFound(tile));
            }
        }
        if added.is_empty() {
            return Ok(());
        }
        if let Some(conflict) = self.search.stuck.or(self.next_blank().map(Conflict::at)) {
            let headline = "cells cannot be restricted while the map is in conflict".to_owned();
            let account = Account::new(&self.search, conflict, headline);
            let advice = "restrict first, or resolve the conflicts, or reset the solver";
            return Err(WfcError::InvalidTileChoice(account.finish(advice, added)));
        }
        let backup = self.backup();
        if let Err(conflict) = narrow(&mut self.search, &added) {
            let error = self.clash(&added, conflict);
            match backup {
                Some(search) => self.search = search,
                None => self.search.refuse(),
            }
            return Err(error);
        }
        self.restrictions.extend(added);
        self.has_latecomers |= !self.search.is_at_root();
        Ok(())
    }

    /// Adds the restrictions that a hook gives. Fails when the hook does, and like
    /// [`restrict`](Self::restrict).
    pub fn initialize(&mut self, initializer: &impl WfcInitializer) -> Result<(), WfcError> {
        let restrictions = initializer.restrictions(self.wave().grid(), self.wave().rules());
        self.restrict(restrictions.map_err(WfcError::InitializationFailed)?)
    }

    /// Adds a constraint. If tiles are already placed that break it, the next steps repair them.
    ///
    /// # Errors
    /// When it is [malformed](WfcError::InvalidConstraint), or plainly
    /// [cannot hold](WfcError::Impossible). It is not added then.
    pub fn constrain(
        &mut self,
        constraint: impl Into<Box<dyn Constraint>>,
    ) -> Result<(), WfcError> {
        let (mut constraint, rules) = (constraint.into(), self.wave().rules());
        constraint.start(self.wave().grid(), rules).map_err(|reason| {
            WfcError::InvalidConstraint { constraint: constraint.describe(rules), reason }
        })?;
        let backup = self.backup();
        if let Err(conflict) = self.search.constrain(constraint) {
            let error = self.impossible(conflict);
            if let Some(search) = backup {
                self.search = search;
            } else {
                self.search.refuse();
                self.search.constraints.all.pop();
                self.search.constraints_changed();
            }
            return Err(error);
        }
        self.has_latecomers |= !self.search.is_at_root();
        Ok(())
    }

    /// A copy of the search, where undoing the wave would not be enough to refuse a call: during a
    /// run constraints remember what they saw, after a restart the seed would begin again, and a
    /// conflict stops propagation halfway.
    fn backup(&self) -> Option<Search> {
        let is_needed = match self.search.is_at_root() {
            true => self.stats().restarts > 0 || self.search.stuck.is_some(),
            false => !self.search.constraints.is_empty(),
        };
        is_needed.then(|| self.search.clone())
    }

    pub(super) fn check_cells(&self, cells: &[CellId]) -> Result<(), WfcError> {
        let unknown = cells.iter().find(|&&cell| !self.wave().grid().contains(cell));
        unknown.map_or(Ok(()), |&cell| Err(WfcError::CellNotFound(cell)))
    }
}
