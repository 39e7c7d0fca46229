use wfc_core::Settings;
use wfc_formats::{Model, Output, Window};
use wfc_tiles::Map;
use wfc_world::{WorldPosition, WorldStats};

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
        let (window, size, seed, pins, outputs) = Default::default();
        Self { window, size, seed, pins, memory_limit: Settings::MEMORY_LIMIT, outputs }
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
        setup::check(model, &cells, self.memory_limit, &self.outputs, None)?;

        let mut plan = model.plan_world(self.window.bounds)?;
        let mut shown = Vec::new();
        for (position, name) in &self.pins {
            let cell = plan.pin(*position, name)?;
            shown.extend(self.shows(*position).then_some(cell));
        }
        let world = plan.builder(self.seed)?.build()?;
        let map = world.par_window(self.window.origin, cells.size())?;
        // A pixel in the last rows of patterns belongs to a cell beyond the map's own.
        shown.into_iter().try_for_each(|cell| world.window(cell, [1; 3]).map(drop))?;

        for output in &self.outputs {
            output.clone().with_window(self.window).write(model, &map, self.seed)?;
        }
        Ok((map, world.stats()))
    }

    fn shows(&self, position: WorldPosition) -> bool {
        let offset = |axis: usize| position[axis].saturating_sub(self.window.origin[axis]);
        (0..3).all(|axis| (0..self.size[axis].into()).contains(&offset(axis)))
    }
}
