use crate::formats::{Model, Output, Request, Window};
use wfc_core::Settings;
use wfc_grid::{Region, WorldPosition};
use wfc_tiles::Map;
use wfc_world::{World, WorldError, WorldStats};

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
    /// Shares, guides and other wishes. Windows agree only when they are given the same.
    pub request: Request,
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
            request: Request::default(),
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
        self.check(model)?;
        let built = self.build(model)?;
        #[cfg(feature = "parallel")]
        let map = self.take(model, &built, World::par_window)?;
        #[cfg(not(feature = "parallel"))]
        let map = self.take(model, &built, World::window)?;
        for output in &self.outputs {
            output.clone().with_window(self.window).write(model, &map, self.seed)?;
        }
        Ok((map, built.world.stats()))
    }

    pub(crate) fn check(&self, model: &Model) -> Result<(), JobError> {
        let cells = model.grid_shape(self.size, [false; 3])?;
        setup::check(model, &cells, self.memory_limit, &self.outputs, &self.request)
    }

    /// The whole world, which does not depend on the part that is asked for.
    pub(crate) fn build(&self, model: &Model) -> Result<BuiltWorld, JobError> {
        let mut plan = model.plan_world(self.window.bounds)?;
        plan.add(&self.request)?;
        model.guides(&self.request)?.iter().try_for_each(|guide| plan.constrain(guide))?;
        let pin_cells = self.pins.iter().map(|(position, name)| plan.pin(*position, name));
        let pin_cells = pin_cells.collect::<Result<_, _>>()?;
        Ok(BuiltWorld { world: plan.builder(self.seed)?.build()?, pin_cells })
    }

    /// The part, made by one of the world's `window` methods.
    pub(crate) fn take(
        &self,
        model: &Model,
        built: &BuiltWorld,
        window: fn(&World, WorldPosition, [u32; 3]) -> Result<Map, WorldError>,
    ) -> Result<Map, JobError> {
        let cells = model.grid_shape(self.size, [false; 3])?;
        let map = window(&built.world, self.window.origin, cells.size())?;
        // A pixel in the last rows of patterns belongs to a cell beyond the map's own.
        let region = Region { origin: self.window.origin, size: self.size };
        for ((position, _), &cell) in self.pins.iter().zip(&built.pin_cells) {
            if region.contains(*position) {
                built.world.window(cell, [1; 3])?;
            }
        }
        Ok(map)
    }
}

/// A job's world, and the cell that holds each of its pins.
#[derive(Debug)]
pub(crate) struct BuiltWorld {
    pub(crate) world: World,
    pin_cells: Vec<WorldPosition>,
}
