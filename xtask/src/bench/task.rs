//! Times the library, and checks its map.

use std::sync::Arc;

use anyhow::{Result, bail};
use wfc_kit::formats::{Model, Plan};
use wfc_kit::prelude::*;
use wfc_kit::solver::{Constraint, Problem, Stats, Term, faults};

use super::statistics::timed;

/// All that a solver is given, but for its settings.
#[derive(Clone)]
pub(super) struct Task {
    pub(super) grid: Grid,
    pub(super) rules: Arc<Rules>,
    pub(super) restrictions: Vec<Restriction>,
    /// Constraints and biases.
    pub(super) terms: Vec<Term>,
}

/// A map that has been checked.
pub(super) struct Solved {
    /// From compiled rules to the finished map.
    pub(super) ms: f64,
    pub(super) map: Map,
    pub(super) stats: Stats,
}

impl Task {
    pub(super) fn new(grid: impl Into<Grid>, rules: impl Into<Arc<Rules>>) -> Self {
        Self { grid: grid.into(), rules: rules.into(), restrictions: Vec::new(), terms: Vec::new() }
    }

    /// A flat map with the file's borders and pins, but none of its constraints.
    pub(super) fn planned(model: &Model, side: u32, wrap: [bool; 3]) -> Result<Self> {
        Ok(Self::of_plan(model, &model.plan([side, side, 1], wrap)?))
    }

    pub(super) fn of_plan(model: &Model, plan: &Plan) -> Self {
        let restrictions = plan.restrictions().to_vec();
        Self { restrictions, ..Self::new(plan.grid(), model.rules().clone()) }
    }

    pub(super) fn cells(&self) -> f64 {
        self.grid.cell_count() as f64
    }

    pub(super) fn manager(&self, config: WfcConfig) -> Result<WfcManager, WfcError> {
        WfcManager::from_problem(self.problem(), config)
    }

    pub(super) fn problem(&self) -> Problem {
        let mut problem = Problem::new(&self.grid, self.rules.clone());
        problem.add(self.restrictions.clone());
        self.terms.iter().for_each(|term| problem.add(term.clone()));
        problem
    }

    /// Solves with `drive`, such as a loop of steps.
    pub(super) fn solve_by(
        &self,
        config: WfcConfig,
        drive: impl FnOnce(&mut WfcManager) -> Result<Map, WfcError>,
    ) -> Result<Solved> {
        let (ms, (map, manager)) = timed(|| {
            let mut manager = self.manager(config)?;
            drive(&mut manager).map(|map| (map, manager))
        })?;
        self.verify(&map)?;
        Ok(Solved { ms, map, stats: *manager.stats() })
    }

    pub(super) fn solve(&self, config: WfcConfig) -> Result<Solved> {
        self.solve_by(config, |manager| manager.run())
    }

    /// The milliseconds of a solve with no refinement.
    pub(super) fn time(&self, seed: u64) -> Result<f64> {
        Ok(self.solve(unrefined(seed))?.ms)
    }

    pub(super) fn verify(&self, map: &Map) -> Result<()> {
        verify(map, &self.restrictions, &self.problem().constraints)
    }
}

/// The default settings, less refinement, which the suite `shaping` measures.
pub(super) fn unrefined(seed: u64) -> WfcConfig {
    WfcConfig { refine: Some(0), ..WfcConfig::seeded(seed) }
}

pub(super) fn verify(
    map: &Map,
    restrictions: &[Restriction],
    constraints: &[Box<dyn Constraint>],
) -> Result<()> {
    match faults(map, restrictions, constraints).next() {
        Some(fault) => bail!("invalid map: {fault}"),
        None => Ok(()),
    }
}
