//! What the jobs do before they solve.

use std::path::Path;

use wfc_core::Solver;
use wfc_formats::{Model, Output, Plan};
use wfc_grid::Shape;

use super::JobError;
use crate::{WfcConfig, WfcManager};

/// Refuses a grid that is too large, and outputs that cannot hold it or would replace `start`.
pub(super) fn check(
    model: &Model,
    cells: &Shape,
    memory_limit: u64,
    outputs: &[Output],
    start: Option<&Path>,
) -> Result<(), JobError> {
    Solver::check_memory(cells.volume() as u64, model.rules(), memory_limit)?;
    for output in outputs {
        output.check(model, cells)?;
        output.check_not_among(start)?;
    }
    Ok(())
}

impl WfcManager {
    /// A manager that holds all of a plan's restrictions and constraints.
    ///
    /// # Errors
    /// When they clash, or the plan is too large for the memory limit.
    pub fn from_plan(plan: &Plan, config: WfcConfig) -> Result<Self, JobError> {
        let mut manager = Self::new(plan.grid(), plan.model().rules().clone(), config)?;
        manager.restrict(plan.restrictions().iter().cloned())?;
        plan.constraints()
            .iter()
            .try_for_each(|constraint| manager.constrain(constraint.clone()))?;
        plan.biases.iter().try_for_each(|bias| manager.constrain(bias.clone()))?;
        Ok(manager)
    }
}
