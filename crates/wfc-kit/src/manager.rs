use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use wfc_core::{Solver, WfcError};
use wfc_grid::Grid;
use wfc_tiles::Rules;

use crate::WfcConfig;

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
pub struct WfcManager(Solver);

impl WfcManager {
    /// A manager that is ready to run. Fails like [`Solver::new`].
    pub fn new(
        grid: impl Into<Grid>,
        rules: impl Into<Arc<Rules>>,
        config: WfcConfig,
    ) -> Result<Self, WfcError> {
        Solver::new(grid, rules, config.settings(), config.repair()).map(Self)
    }
}

impl Deref for WfcManager {
    type Target = Solver;

    fn deref(&self) -> &Solver {
        &self.0
    }
}

impl DerefMut for WfcManager {
    fn deref_mut(&mut self) -> &mut Solver {
        &mut self.0
    }
}
