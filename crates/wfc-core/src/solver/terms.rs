//! Adding pins, restrictions, constraints and biases, and taking them back.

use wfc_grid::CellId;
use wfc_tiles::{Restriction, TileGroup, TileId};

use super::Solver;
use super::refine::Progress;
use crate::search::Mode;
use crate::{Conflict, Presence, Term, TermId, WfcError, WfcInitializer, report};

impl Solver {
    /// Adds a restriction, a constraint or a preference, and returns the id by which to
    /// [remove](Self::remove) it. No repair, restart or edit breaks it. If tiles are already
    /// placed that break a constraint, the next steps repair them.
    ///
    /// # Errors
    /// For an unknown cell or tile, or a [malformed](WfcError::InvalidConstraint) constraint;
    /// [`CellAlreadyCollapsed`](WfcError::CellAlreadyCollapsed) or
    /// [`InvalidTileChoice`](WfcError::InvalidTileChoice) when a pin clashes with other pins or
    /// with placed tiles; [`Impossible`](WfcError::Impossible) when borders, regions or
    /// constraints plainly leave no map.
    ///
    /// ```
    /// use wfc_core::grid::{CellId, SquareGrid};
    /// use wfc_core::tiles::{Restriction, TileSet};
    /// use wfc_core::{Restart, Settings, Solver};
    ///
    /// let mut tiles = TileSet::new();
    /// let (sea, _land) = (tiles.add_tile([0; 4], 1.0)?, tiles.add_tile([1; 4], 1.0)?);
    /// let mut solver = Solver::new(SquareGrid::new(8, 8)?, tiles.compile()?, Settings::seeded(1), Restart)?;
    /// let pin = solver.add(Restriction::pin(CellId::new(0), sea))?;
    /// assert_eq!(solver.wave().open_count(), 0);
    /// solver.remove(pin);
    /// assert_eq!(solver.wave().open_count(), 64);
    /// # Ok::<(), wfc_core::WfcError>(())
    /// ```
    pub fn add(&mut self, term: impl Into<Term>) -> Result<TermId, WfcError> {
        self.add_term(term.into())
    }

    /// Like [`add`](Self::add), with no id.
    pub fn constrain(&mut self, constraint: impl Into<Term>) -> Result<(), WfcError> {
        self.add(constraint).map(drop)
    }

    /// [Adds](Self::add) restrictions. Many are quicker in one call than one by one.
    pub fn restrict(
        &mut self,
        restrictions: impl IntoIterator<Item = Restriction>,
    ) -> Result<(), WfcError> {
        self.add(Vec::from_iter(restrictions)).map(drop)
    }

    /// [Adds](Self::add) a pin of one tile in one cell, which [`unpin`](Self::unpin) takes back.
    pub fn pre_collapse(&mut self, cell: CellId, tile: TileId) -> Result<(), WfcError> {
        self.restrict([Restriction::pin(cell, tile)])
    }

    /// Adds the restrictions that a hook gives. Fails when the hook does, and like
    /// [`add`](Self::add).
    pub fn initialize(&mut self, initializer: &impl WfcInitializer) -> Result<(), WfcError> {
        let restrictions = initializer.restrictions(self.wave().grid(), self.wave().rules());
        self.restrict(restrictions.map_err(WfcError::InitializationFailed)?)
    }

    /// Takes a term back, and returns whether it was in force. It costs a pass over the map.
    ///
    /// All that the term had ruled out is possible again. Tiles that the solver has chosen stay,
    /// and so does every tile of a finished map, until it is regenerated or reset.
    pub fn remove(&mut self, term: TermId) -> bool {
        let was_there = self.search.terms.remove(term);
        if was_there {
            self.loosen(&[term]);
        }
        was_there
    }

    /// Like [`remove`](Self::remove), for each restriction of this one cell.
    pub fn unpin(&mut self, cell: CellId) -> bool {
        let terms = self.search.terms.remove_pins(cell);
        if !terms.is_empty() {
            self.loosen(&terms);
        }
        !terms.is_empty()
    }

    fn add_term(&mut self, mut term: Term) -> Result<TermId, WfcError> {
        term.check(self.wave().grid(), self.wave().rules())?;
        self.finish_set_up()?;
        self.finish_recovery();
        let was_solved = self.search.is_solved();
        let is_midway = !was_solved && !self.search.mode.is_before_choices();
        let mut open = if is_midway { self.open_cells() } else { Vec::new() };
        let id = match term {
            Term::Restrictions(ref restrictions) => {
                self.try_restrictions(restrictions, is_midway)?;
                self.search.terms.add(term)
            }
            Term::Constraint(_) => {
                let id = self.try_constraint(term)?;
                self.refinement.forget_map();
                id
            }
            Term::Preference { ref objective, .. } => {
                if objective.is_some() {
                    self.refinement.map = None;
                    self.refinement.progress = Progress::Waiting;
                }
                self.search.take_in_bias();
                self.search.terms.add(term)
            }
        };
        open.retain(|&cell| self.wave().tile(cell).is_some());
        if !open.is_empty() {
            self.decided_by.push((id, open));
        }
        self.needs_step |= !was_solved;
        Ok(id)
    }

    fn try_restrictions(&mut self, added: &[Restriction], is_midway: bool) -> Result<(), WfcError> {
        if added.is_empty() {
            return Ok(());
        }
        if let Some(conflict) = self.search.stuck.or(self.search.next_blank().map(Conflict::at)) {
            return Err(report::in_conflict(&self.search, conflict, added));
        }
        // On a finished map nothing else can go wrong, so pinning it needs no copy.
        if let Some(cell) = added.iter().find_map(|one| self.ruled_out(one.cells(), one.tiles())) {
            return Err(report::clash(&self.search, Conflict::at(cell), added));
        }
        let (stats, copy) = (*self.stats(), is_midway.then(|| self.search.clone()));
        let Err(conflict) = self.search.restrict(added) else { return Ok(()) };
        let error = report::clash(&self.search, conflict, added);
        match copy {
            Some(search) => self.search = search,
            None => self.rebuild_root(),
        }
        *self.search.stats_mut() = stats;
        Err(error)
    }

    fn try_constraint(&mut self, constraint: Term) -> Result<TermId, WfcError> {
        if let Some(conflict) = self.search.stuck.filter(|_| self.search.mode.is_before_choices()) {
            return Err(report::impossible(&self.search, conflict));
        }
        let stats = *self.stats();
        let id = self.search.terms.add(constraint);
        let Err(conflict) = self.search.take_in_constraint() else { return Ok(id) };
        let error = report::impossible(&self.search, conflict);
        self.search.terms.remove(id);
        self.rebuild_root();
        *self.search.stats_mut() = stats;
        Err(error)
    }

    /// The first of `cells` that can hold none of `tiles`.
    fn ruled_out(&self, cells: &[CellId], tiles: &TileGroup) -> Option<CellId> {
        cells.iter().copied().find(|&cell| self.wave().presence(cell, tiles) == Presence::Never)
    }

    fn open_cells(&self) -> Vec<CellId> {
        self.wave().grid().cells().filter(|&cell| self.wave().tile(cell).is_none()).collect()
    }

    /// Works out the root again. If terms that came late clash, the next step says so.
    fn rebuild_root(&mut self) {
        self.search.begin(self.seed());
        self.search.start_set_up();
        let _ = self.search.finish_set_up();
    }

    /// Rebuilds the wave after terms have gone, and puts back the tiles that were chosen.
    fn loosen(&mut self, gone: &[TermId]) {
        self.refinement.forget_map();
        if self.search.mode.is_before_choices() {
            self.needs_step = true;
            return self.rebuild_root();
        }
        let was_solved = self.search.is_solved();
        self.search.commit();
        let engine = &self.search.wave.engine;
        let mut kept: Vec<_> = self.wave().grid().cells().map(|cell| engine.tile(cell)).collect();
        let blanks: Vec<_> =
            self.wave().grid().cells().filter(|&at| engine.count(at) == 0).collect();
        if !was_solved && !self.search.is_mending() {
            let forced = self.decided_by.extract_if(.., |(term, _)| gone.contains(term));
            let pinned = engine.state().grid.cells().filter(|&at| engine.root_tile(at).is_some());
            for cell in forced.flat_map(|(_, cells)| cells).chain(pinned) {
                kept[cell.index()] = None;
            }
        }

        let mode = std::mem::replace(&mut self.search.mode, Mode::Root);
        self.rebuild_root();
        self.recovery.reset();
        if self.search.stuck.is_some() {
            return;
        }
        let cells = self.wave().grid().cells();
        let kept = || cells.clone().zip(&kept).filter(|(_, tile)| tile.is_some());
        self.search.overwrite(kept().map(|(cell, &tile)| (cell, tile)));
        self.search.overwrite(blanks.into_iter().map(|cell| (cell, None)));
        if !was_solved {
            kept().for_each(|(cell, _)| self.search.wave.engine.touch(cell));
        }
        self.search.mode = mode;
        let _ = self.search.settle();
    }
}
