use std::fmt;
use std::ops::Deref;

use dyn_clone::DynClone;
use rand::Rng;
use wfc_grid::{CellId, Grid};
use wfc_tiles::{Map, Rules, TileGroup, TileId};

use crate::engine::Keep;
use crate::{Company, Quota, Wave};

/// Something that must hold across cells, such as a count or a path.
///
/// A constraint needs no undo log. It is told which cells have changed, whether they were
/// narrowed, undone or reopened by a repair, and reads their present state from the wave.
///
/// ```
/// use wfc_core::grid::{CellId, SquareGrid};
/// use wfc_core::tiles::{Map, Rules, TileSet};
/// use wfc_core::{Constraint, Narrowing, Restart, Settings, Solver, Violation};
///
/// #[derive(Clone, Debug)]
/// struct Differ(CellId, CellId);
///
/// impl Constraint for Differ {
///     fn describe(&self, _: &Rules) -> String {
///         format!("{} differs from {}", self.0, self.1)
///     }
///
///     fn enforce(&mut self, _: &[CellId], wave: &mut Narrowing<'_>) -> Result<(), Violation> {
///         match wave.tile(self.0) {
///             Some(tile) => wave.ban(self.1, &tile.into()),
///             None => Ok(()),
///         }
///     }
///
///     fn holds(&self, map: &Map) -> bool {
///         map.tile(self.0) != map.tile(self.1)
///     }
/// }
///
/// let mut tiles = TileSet::new();
/// (0..3).try_for_each(|_| tiles.add_tile([0; 4], 1.0).map(drop))?;
/// let grid = SquareGrid::new(5, 5)?;
/// let differ = Differ(grid.cell(0, 0)?, grid.cell(4, 4)?);
/// let mut solver = Solver::new(grid, tiles.compile()?, Settings::seeded(1), Restart)?;
/// solver.constrain(differ.clone())?;
/// assert!(differ.holds(&solver.run()?));
/// # Ok::<(), wfc_core::WfcError>(())
/// ```
pub trait Constraint: DynClone + fmt::Debug + Send + Sync {
    /// What messages call the constraint, such as `7 to 9 cells of chest`.
    fn describe(&self, rules: &Rules) -> String;

    /// Forgets all that it has seen. It is called before `weigh` or [`enforce`](Self::enforce),
    /// which then lists every cell.
    ///
    /// # Errors
    /// Why the constraint makes no sense for this grid or these rules.
    fn start(&mut self, _grid: &Grid, _rules: &Rules) -> Result<(), String> {
        Ok(())
    }

    /// Catches up with the `changed` cells, and narrows cells to what the constraint allows. It is
    /// called after each propagation, and again with the cells that it narrowed.
    ///
    /// Remove only tiles that no valid map could have here. A cell may be listed twice, or
    /// without having changed; after a violation the same cells are listed again.
    ///
    /// # Errors
    /// When the constraint cannot hold. It must fail at the latest when every cell is collapsed.
    fn enforce(&mut self, changed: &[CellId], wave: &mut Narrowing<'_>) -> Result<(), Violation>;

    /// Scales the `weights` with which one of `tiles` is about to be sampled for `cell`. Weights
    /// must not become negative. If none is left positive, the tiles' own weights are used.
    fn weigh(&mut self, _cell: CellId, _tiles: &[TileId], _weights: &mut [f64], _wave: &Wave) {}

    /// Like [`Bias::lead`](crate::Bias::lead), after the biases and only if there are any. Wishes
    /// make other tiles likelier, and those would push a planned way about until it is decided.
    fn lead(&mut self, _wave: &Wave) -> Option<CellId> {
        None
    }

    /// Whether [`enforce`](Self::enforce) is known to catch every violation. If not, the solver
    /// asks [`holds`](Self::holds) about each finished map, and goes on searching if it says no.
    fn is_exact(&self) -> bool {
        false
    }

    /// Another cell that must reopen whenever `cell` does, because it would force it back.
    fn tied_to(&self, _cell: CellId) -> Option<CellId> {
        None
    }

    /// The number of some tiles that the constraint asks for, if it does.
    fn quota(&self) -> Option<Quota> {
        None
    }

    /// Why no map can meet both this constraint and another's quota, if a cheap bound shows that.
    /// It is asked before the first choice, once the constraint has accepted the wave.
    fn rules_out(&self, _quota: &Quota, _wave: &Wave) -> Option<String> {
        None
    }

    /// The tiles that the constraint keeps in one piece, if it does.
    fn area(&self) -> Option<&TileGroup> {
        None
    }

    /// Learns of the other constraints, right after it is [started](Self::start). That happens
    /// only once the whole map has had to start over.
    fn meet(&mut self, _company: &Company) {}

    /// Why the last [`enforce`](Self::enforce) failed, and what to change.
    fn explain(&self, _wave: &Wave) -> Option<String> {
        None
    }

    /// Whether a finished map satisfies the constraint, judged from the map alone.
    fn holds(&self, map: &Map) -> bool;
}

dyn_clone::clone_trait_object!(Constraint);

impl<C: Constraint + 'static> From<C> for Box<dyn Constraint> {
    fn from(constraint: C) -> Self {
        Box::new(constraint)
    }
}

/// A constraint's objection to the wave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Violation {
    pub(crate) cell: CellId,
    pub(crate) certain: bool,
}

impl Violation {
    /// The constraint cannot hold. Repair starts at `cell`.
    pub fn at(cell: CellId) -> Self {
        Self { cell, certain: true }
    }

    /// The constraint might still hold, but another choice is cheaper than finding out. Use it
    /// only when the wave [may be vetoed](Narrowing::may_veto).
    pub fn veto(cell: CellId) -> Self {
        Self { cell, certain: false }
    }
}

/// The [`Wave`], with the means to narrow it.
#[derive(Debug)]
pub struct Narrowing<'a> {
    wave: &'a mut Wave,
    may_veto: bool,
    restarts: u32,
    pub(crate) is_root: bool,
    pub(crate) narrowed: bool,
    pub(crate) work: usize,
}

impl<'a> Narrowing<'a> {
    #[inline]
    pub(crate) fn new(wave: &'a mut Wave, may_veto: bool, restarts: u32) -> Self {
        Self { wave, may_veto, restarts, is_root: false, narrowed: false, work: 0 }
    }

    /// Removes all but `tiles` from a cell. Fails when none would be left.
    pub fn restrict(&mut self, cell: CellId, tiles: &TileGroup) -> Result<(), Violation> {
        self.narrow(cell, Keep::Within(tiles))
    }

    /// Removes `tiles` from a cell. Fails when none would be left.
    pub fn ban(&mut self, cell: CellId, tiles: &TileGroup) -> Result<(), Violation> {
        self.narrow(cell, Keep::Outside(tiles))
    }

    fn narrow(&mut self, cell: CellId, keep: Keep<'_>) -> Result<(), Violation> {
        self.narrowed = true;
        self.wave.engine.narrow(cell, keep).map_err(|_| Violation::at(cell))
    }

    /// Whether the changes follow from a free choice, which a [veto](Violation::veto) may undo.
    #[inline]
    pub fn may_veto(&self) -> bool {
        self.may_veto
    }

    /// Whether no choice has been made yet. What is deduced now holds for good, so it may be
    /// worth a pass over the map.
    #[inline]
    pub fn is_root(&self) -> bool {
        self.is_root
    }

    /// How often this run or edit has started over. Vetoes may be the cause, so they should grow rarer.
    #[inline]
    pub fn restarts(&self) -> u32 {
        self.restarts
    }

    /// Counts cells that the constraint visited against the work budget.
    #[inline]
    pub fn spend(&mut self, cells: usize) {
        self.work = self.work.saturating_add(cells);
    }

    /// The next number from the solver's seeded generator.
    pub fn random(&mut self) -> u64 {
        self.wave.engine.state_mut().rng.next_u64()
    }
}

impl Deref for Narrowing<'_> {
    type Target = Wave;

    #[inline]
    fn deref(&self) -> &Wave {
        self.wave
    }
}
