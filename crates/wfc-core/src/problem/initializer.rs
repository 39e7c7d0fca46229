use wfc_grid::Grid;
use wfc_tiles::{Restriction, Rules};

/// A hook that restricts cells before solving; see [`Solver::initialize`](crate::Solver::initialize).
/// Closures implement it.
pub trait WfcInitializer {
    /// The restrictions for this grid and these rules.
    ///
    /// # Errors
    /// Why there can be none; the solver reports it as
    /// [`InitializationFailed`](crate::WfcError::InitializationFailed).
    fn restrictions(&self, grid: &Grid, rules: &Rules) -> Result<Vec<Restriction>, String>;
}

impl<F: Fn(&Grid, &Rules) -> Result<Vec<Restriction>, String>> WfcInitializer for F {
    fn restrictions(&self, grid: &Grid, rules: &Rules) -> Result<Vec<Restriction>, String> {
        self(grid, rules)
    }
}

/// Allows every tile in every cell, which is how each solver starts.
#[derive(Clone, Copy, Debug, Default)]
pub struct DefaultInitializer;

impl WfcInitializer for DefaultInitializer {
    fn restrictions(&self, _: &Grid, _: &Rules) -> Result<Vec<Restriction>, String> {
        Ok(Vec::new())
    }
}
