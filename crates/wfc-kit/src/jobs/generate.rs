use std::time::{Duration, Instant};

use wfc_core::{Solver, Stats};
use wfc_formats::{Model, Output};
use wfc_tiles::Map;

use super::{JobError, Request};
use crate::{WfcConfig, WfcManager};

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
    /// From compiled rules to the finished map, allocation included.
    pub solve_time: Duration,
}

impl Generate {
    /// Checks the size and the outputs, solves, and writes the outputs.
    ///
    /// # Errors
    /// When the request or an output is wrong, or there is [no map](JobError::is_no_map).
    pub fn run(&self, model: &Model) -> Result<Generated, JobError> {
        let cells = model.grid_shape(self.size, self.wrap)?;
        Solver::check_memory(cells.volume() as u64, model.rules(), self.config.memory_limit)?;
        self.outputs.iter().try_for_each(|output| output.check(model, &cells))?;

        let started = Instant::now();
        let mut plan = model.plan(self.size, self.wrap)?;
        self.request.add_to(&mut plan)?;
        let mut manager = WfcManager::from_plan(&plan, self.config)?;
        let map = manager.run()?;
        let solve_time = started.elapsed();

        let (seed, stats) = (manager.seed(), *manager.stats());
        self.outputs.iter().try_for_each(|output| output.write(model, &map, seed))?;
        Ok(Generated { map, seed, stats, solve_time })
    }
}
