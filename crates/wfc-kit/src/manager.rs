use std::ops::{Deref, DerefMut};

use wfc_core::{Problem, Ruleset, Settings, Solver, WfcError};
use wfc_grid::Grid;
use wfc_repair::{LayeredRepair, RegionSolver};

use crate::WfcConfig;
use crate::layers::UpperLayers;

/// A [`Solver`] with layered repair: it has all of a solver's methods.
///
/// It is `Send + 'static`, so a game can keep it and step it each frame.
///
/// ```
/// use wfc_kit::prelude::*;
///
/// let mut tiles = TileSet::new();
/// tiles.add_variants("bend", [1, 1, 0, 0], 1.0, Transform::all(tiles.compass()))?;
/// let mut wfc = WfcManager::new(SquareGrid::new(16, 16)?, tiles.compile()?, WfcConfig::default())?;
///
/// while wfc.run_step()? != StepResult::Complete {
///     for cell in wfc.changed_cells() {
///         let _to_draw: Option<TileId> = wfc.wave().tile(cell);
///     }
/// }
/// println!("seed {}\n{}", wfc.seed(), wfc.map()?);
/// # Ok::<(), WfcError>(())
/// ```
#[derive(Clone, Debug)]
pub struct WfcManager {
    pub(crate) solver: Solver,
    pub(crate) upper: UpperLayers,
}

impl WfcManager {
    /// A manager that is ready to run. Rules from a file bring their borders, pins and
    /// constraints. Fails like [`Solver::new`].
    pub fn new(
        grid: impl Into<Grid>,
        rules: impl Ruleset,
        config: WfcConfig,
    ) -> Result<Self, WfcError> {
        Self::from_problem(rules.into_problem(grid.into())?, config)
    }

    /// Like [`Solver::from_problem`].
    pub fn from_problem(problem: Problem, config: WfcConfig) -> Result<Self, WfcError> {
        Self::build(problem, config, Solver::from_problem)
    }

    /// Like [`Solver::lazy`]: its first steps set it up, so that no frame pays for all of that.
    pub fn lazy(problem: Problem, config: WfcConfig) -> Result<Self, WfcError> {
        Self::build(problem, config, Solver::lazy)
    }

    fn build(
        mut problem: Problem,
        config: WfcConfig,
        solver: fn(Problem, Settings, LayeredRepair) -> Result<Solver, WfcError>,
    ) -> Result<Self, WfcError> {
        let (settings, repair) = (config.settings()?, config.repair());
        if problem.objectives.is_empty() {
            problem.add(wfc_shape::Evenness::default());
        }
        let layers = std::mem::take(&mut problem.upper_layers);
        let upper = UpperLayers::new(layers, RegionSolver { settings, repair: repair.clone() });
        Ok(Self { solver: solver(problem, settings, repair)?, upper })
    }
}

impl Deref for WfcManager {
    type Target = Solver;

    fn deref(&self) -> &Solver {
        &self.solver
    }
}

impl DerefMut for WfcManager {
    fn deref_mut(&mut self) -> &mut Solver {
        &mut self.solver
    }
}
