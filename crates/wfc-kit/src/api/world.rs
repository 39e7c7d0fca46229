use wfc_grid::WorldPosition;

use super::level::Source;
use super::{Level, Result, WorldOptions};
use crate::WfcConfig;
use crate::formats::{Model, Window};
use crate::jobs::{BuiltWorld, WorldWindow};

/// An endless world. It keeps the blocks that it has solved lately, and any thread may ask it for
/// any part.
///
/// ```
/// # use wfc_kit::{api, formats::*};
/// # let files = MemoryFiles::from_iter([("isles.toml", STARTER_RULES)]);
/// # let model = Model::load("isles.toml", files, &ReadOptions::default())?;
/// let world = api::World::new(&model, &api::parse(r#"{"seed": 7}"#)?)?;
/// let [width, ..] = world.chunk_size();
/// let part = world.window([-i64::from(width), 0, 0], world.chunk_size())?;
/// assert_eq!(part.cells(0)?, world.chunk([-1, 0, 0])?.cells(0)?);
/// # Ok::<(), api::Error>(())
/// ```
#[derive(Debug)]
pub struct World {
    model: Model,
    job: WorldWindow,
    built: BuiltWorld,
}

impl World {
    /// The world that `wfc world` shows. Fails when the rules cannot hold in one.
    pub fn new(model: &Model, options: &WorldOptions) -> Result<Self> {
        let job = WorldWindow {
            window: Window { origin: [0; 3], bounds: options.bound.lengths() },
            seed: WfcConfig { random_seed: options.seed, ..WfcConfig::default() }
                .seed_or_random()
                .map_err(crate::jobs::JobError::from)?,
            pins: options.pins.clone(),
            request: options.request.clone(),
            ..WorldWindow::default()
        };
        Ok(Self { model: model.clone(), built: job.build(model)?, job })
    }

    /// The seed that makes it again.
    pub fn seed(&self) -> u64 {
        self.job.seed
    }

    /// The width, height and depth of a [chunk](Self::chunk).
    pub fn chunk_size(&self) -> [u32; 3] {
        self.built.world.chunk_size()
    }

    /// The part whose first cell is at `chunk` times the [chunk size](Self::chunk_size). Fails like
    /// [`window`](Self::window).
    pub fn chunk(&self, chunk: WorldPosition) -> Result<Level> {
        let mut size = self.chunk_size();
        let at = [0, 1, 2].map(|axis| chunk[axis].saturating_mul(size[axis].into()));
        for (axis, bound) in self.job.window.bounds.into_iter().enumerate() {
            // The last chunk of a bounded axis ends with the world.
            let left = bound.map(|length| i64::from(length).saturating_sub(at[axis]));
            size[axis] = left.map_or(size[axis], |left| left.clamp(1, size[axis].into()) as u32);
        }
        self.window(at, size)
    }

    /// The part of this size whose first cell is `at`.
    ///
    /// # Errors
    /// When it is too large or outside the bounds, or a landmark in it cannot be placed.
    pub fn window(&self, at: WorldPosition, size: [u32; 3]) -> Result<Level> {
        let window = Window { origin: at, ..self.job.window };
        let job = WorldWindow { window, size, ..self.job.clone() };
        job.check(&self.model)?;
        let map = job.take(&self.model, &self.built, wfc_world::World::window)?;
        Level::new(&self.model, map, job.seed, Source::World(window))
    }
}
