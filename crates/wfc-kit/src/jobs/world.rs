use crate::formats::{Model, Output, Request, Window};
use wfc_core::Settings;
use wfc_grid::{Region, WorldPosition};
use wfc_tiles::Map;
use wfc_world::WorldStats;

use super::{JobError, setup};

/// A part of an endless world, and the files to write it to. The [module docs](super) show its use.
#[derive(Clone, Debug)]
pub struct WorldWindow {
    /// Where the part starts, and the world's bounds.
    pub window: Window,
    /// The part's width, height and depth.
    pub size: [u32; 3],
    /// The world's seed.
    pub seed: u64,
    /// Landmarks, anywhere in the world. They shape what is near them, so windows agree only when
    /// they are given the same ones.
    pub pins: Vec<(WorldPosition, String)>,
    /// The most bytes that the part may be estimated to need.
    pub memory_limit: u64,
    /// Where the map goes.
    pub outputs: Vec<Output>,
}

impl Default for WorldWindow {
    fn default() -> Self {
        Self {
            window: Window::default(),
            size: [0; 3],
            seed: 0,
            pins: Vec::new(),
            memory_limit: Settings::MEMORY_LIMIT,
            outputs: Vec::new(),
        }
    }
}

impl WorldWindow {
    /// Makes the map on the threads of the current rayon pool, and writes it. The counters tell
    /// how many blocks fell back.
    ///
    /// # Errors
    /// When the rules cannot hold in a world, the window or an output is wrong, or no background
    /// is found or a landmark cannot be placed.
    pub fn run(&self, model: &Model) -> Result<(Map, WorldStats), JobError> {
        let cells = model.grid_shape(self.size, [false; 3])?;
        setup::check(model, &cells, self.memory_limit, &self.outputs, &Request::default())?;

        let mut plan = model.plan_world(self.window.bounds)?;
        let region = Region { origin: self.window.origin, size: self.size };
        let mut shown = Vec::new();
        for (position, name) in &self.pins {
            let cell = plan.pin(*position, name)?;
            if region.contains(*position) {
                shown.push(cell);
            }
        }
        let world = plan.builder(self.seed)?.build()?;
        #[cfg(feature = "parallel")]
        let map = world.par_window(self.window.origin, cells.size())?;
        #[cfg(not(feature = "parallel"))]
        let map = world.window(self.window.origin, cells.size())?;
        // A pixel in the last rows of patterns belongs to a cell beyond the map's own.
        shown.into_iter().try_for_each(|cell| world.window(cell, [1; 3]).map(drop))?;

        for output in &self.outputs {
            output.clone().with_window(self.window).write(model, &map, self.seed)?;
        }
        Ok((map, world.stats()))
    }
}
