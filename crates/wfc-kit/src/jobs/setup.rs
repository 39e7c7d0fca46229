//! What the jobs do before they solve.

use crate::formats::{Model, Output, Request};
use wfc_core::Solver;
use wfc_grid::Shape;
use wfc_model::Plan;

use super::JobError;
use crate::{WfcConfig, WfcManager};

/// Refuses a grid that is too large, and outputs that cannot hold it or would replace an input.
pub(super) fn check(
    model: &Model,
    cells: &Shape,
    memory_limit: u64,
    outputs: &[Output],
    request: &Request,
) -> Result<(), JobError> {
    Solver::check_memory(cells.volume() as u64, model.rules(), memory_limit)?;
    let inputs: Vec<_> = request.files().cloned().collect();
    Ok(Output::check_all(outputs, model, cells, &inputs)?)
}

impl WfcManager {
    /// A manager that holds all of a plan's restrictions, constraints and biases.
    ///
    /// # Errors
    /// When they clash, or the plan is too large for the memory limit.
    pub fn from_plan(plan: &Plan, config: WfcConfig) -> Result<Self, JobError> {
        Ok(Self::from_problem(plan.clone().into_problem(), config)?)
    }
}
