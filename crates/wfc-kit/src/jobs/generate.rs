use std::time::Duration;

use crate::formats::{Format, Model, Outcome, Output, Plan, ShareOutcome};
use wfc_core::Stats;
use wfc_tiles::Map;

use super::{JobError, Request, animation, setup};
use crate::clock::Stopwatch;
use crate::{WfcConfig, WfcManager};

/// Progress is reported after this many steps.
const STEPS_BETWEEN_REPORTS: usize = 1 << 13;

/// One map to generate, and the files to write it to.
#[derive(Clone, Debug, Default)]
pub struct Generate {
    /// The output's width, height and depth. A flat map has depth 1.
    pub size: [u32; 3],
    /// Which of x, y and z wrap.
    pub wrap: [bool; 3],
    /// Pins and constraints, beside those of the rules file.
    pub request: Request,
    /// How to solve.
    pub config: WfcConfig,
    /// Where the map goes. A GIF is an animation of the solve.
    pub outputs: Vec<Output>,
}

/// A finished map, and what it took.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The map.
    pub map: Map,
    /// The seed that makes it again.
    pub seed: u64,
    /// The solver's counters.
    pub stats: Stats,
    /// How near the map came to its shares and guides.
    pub outcome: Outcome,
    /// From compiled rules to the finished map, allocation included. It is 0 without the feature
    /// `formats`, which has the clock.
    pub solve_time: Duration,
}

impl Generate {
    /// Checks the size and the outputs, solves, and writes the outputs.
    ///
    /// # Errors
    /// When the request or an output is wrong, or there is [no map](JobError::is_no_map).
    pub fn run(&self, model: &Model) -> Result<Generated, JobError> {
        self.run_with(model, |manager| Ok((manager.run()?, Duration::ZERO)))
    }

    /// Like [`run`](Self::run), with the same map, and now and then tells `report` the share of
    /// the cells that are decided, from 0 to 1.
    pub fn run_reporting(
        &self,
        model: &Model,
        mut report: impl FnMut(f64),
    ) -> Result<Generated, JobError> {
        self.run_with(model, |manager| {
            let mut reporting = Duration::ZERO;
            while !manager.run_steps(STEPS_BETWEEN_REPORTS)? {
                let (wave, paused) = (manager.wave(), Stopwatch::start());
                report(1.0 - wave.open_count() as f64 / wave.grid().cell_count() as f64);
                reporting += paused.elapsed();
            }
            Ok((manager.run()?, reporting))
        })
    }

    fn run_with(
        &self,
        model: &Model,
        solve: impl FnOnce(&mut WfcManager) -> Result<(Map, Duration), JobError>,
    ) -> Result<Generated, JobError> {
        self.solve_and_write(model, solve).map_err(|error| error.for_request(&self.request))
    }

    /// `solve` returns the map, and how much of its time went on other things.
    fn solve_and_write(
        &self,
        model: &Model,
        solve: impl FnOnce(&mut WfcManager) -> Result<(Map, Duration), JobError>,
    ) -> Result<Generated, JobError> {
        self.check(model)?;
        let started = Stopwatch::start();
        let plan = self.plan(model)?;
        let mut manager = WfcManager::from_plan(&plan, self.config)?;
        let (map, aside) = solve(&mut manager)?;
        let solve_time = started.elapsed().saturating_sub(aside);

        let generated = Generated {
            outcome: plan.outcome(&map),
            map,
            seed: manager.seed(),
            stats: *manager.stats(),
            solve_time,
        };
        drop(manager);
        for output in &self.outputs {
            if output.format() == Format::Gif {
                // Solving twice keeps drawing out of the time, and the frames can be spaced evenly.
                let config = WfcConfig { random_seed: Some(generated.seed), ..self.config };
                animation::write(
                    output,
                    model,
                    WfcManager::from_plan(&plan, config)?,
                    &generated.stats,
                )?;
            } else {
                output.write(model, &generated.map, generated.seed)?;
            }
        }
        Ok(generated)
    }

    pub(crate) fn check(&self, model: &Model) -> Result<(), JobError> {
        let cells = model.grid_shape(self.size, self.wrap)?;
        setup::check(model, &cells, self.config.memory_limit, &self.outputs, &self.request)
    }

    pub(crate) fn plan(&self, model: &Model) -> Result<Plan, JobError> {
        let mut plan = model.plan(self.size, self.wrap)?;
        plan.add(&self.request)?;
        Ok(plan)
    }
}

/// The shares that the rules ask for, as one small map meets them. It has none if they ask for
/// none, or if there is no such map, since the rules may be meant for another size.
pub fn try_shares(model: &Model) -> Vec<ShareOutcome> {
    if !model.has_shares() {
        return Vec::new();
    }
    let size = if model.topology() == wfc_grid::Topology::Cube { [16; 3] } else { [64, 64, 1] };
    let trial = Generate { size, config: WfcConfig::seeded(0), ..Generate::default() };
    trial.run(model).map(|made| made.outcome.shares).unwrap_or_default()
}
