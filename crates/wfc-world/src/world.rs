use std::sync::Arc;

use wfc_core::WfcError;
use wfc_core::grid::{MAX_COORDINATE, Region, Topology, WorldPosition};
use wfc_core::tiles::Map;

use crate::blocks::Blocks;
use crate::layout::Layout;
use crate::patch::Patch;
use crate::recipe::Recipe;
use crate::{WorldBuilder, WorldError, WorldRules};

/// A window is put together from this many chunks at a time.
const BATCH: usize = 1024;

/// An endless map. Share it between threads; the [crate docs](crate) show its use.
#[derive(Debug)]
pub struct World {
    /// The ground.
    pub(crate) blocks: Arc<Blocks>,
    pub(crate) upper_layers: Vec<Arc<Blocks>>,
}

/// What a world has done so far. A block that is evicted and needed again counts again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WorldStats {
    /// Blocks that were worked on.
    pub blocks: u64,
    /// Those of them that could not be solved, and kept the tiles that were there.
    pub fallbacks: u64,
    /// Blocks in the cache now.
    pub cached_blocks: usize,
}

impl World {
    /// Starts to describe a world that is endless along every axis of its topology.
    pub fn builder(rules: impl WorldRules, topology: Topology, seed: u64) -> WorldBuilder {
        rules.into_builder(topology, seed)
    }

    /// The cells of a chunk along each axis: 32, or 16 in a cube world. A bounded axis of up to
    /// twice that is one chunk.
    pub fn chunk_size(&self) -> [u32; 3] {
        self.layout().chunk_size().map(|length| length as u32)
    }

    /// The chunk with these chunk coordinates: its first cell is at them times
    /// [`chunk_size`](Self::chunk_size). Fails like [`window`](Self::window).
    pub fn chunk(&self, chunk: WorldPosition) -> Result<Map, WorldError> {
        let region = self.chunk_region(chunk)?;
        self.window(region.origin, region.size)
    }

    /// Any box of the world, as a map whose first cell is at `origin`.
    ///
    /// # Errors
    /// When the box is empty, too large or out of bounds, or holds a landmark that could not be
    /// placed.
    pub fn window(&self, origin: WorldPosition, size: [u32; 3]) -> Result<Map, WorldError> {
        self.window_with(origin, size, |layer, parts| {
            parts.iter().map(|&part| layer.finished(part)).collect()
        })
    }

    /// Like [`window`](Self::window), with the same tiles, on the threads of the current rayon pool.
    #[cfg(feature = "parallel")]
    pub fn par_window(&self, origin: WorldPosition, size: [u32; 3]) -> Result<Map, WorldError> {
        use rayon::prelude::*;
        self.window_with(origin, size, |layer, parts| {
            parts.par_iter().map(|&part| layer.finished(part)).collect()
        })
    }

    /// How many blocks were solved, and how many fell back.
    pub fn stats(&self) -> WorldStats {
        let mut total = self.blocks.stats();
        for layer in self.upper_layers.iter().map(|layer| layer.stats()) {
            total.blocks += layer.blocks;
            total.fallbacks += layer.fallbacks;
            total.cached_blocks += layer.cached_blocks;
        }
        total
    }

    fn window_with(
        &self,
        origin: WorldPosition,
        size: [u32; 3],
        solve: impl Fn(&Blocks, &[Region]) -> Vec<Patch>,
    ) -> Result<Map, WorldError> {
        let window = |layer: &Arc<Blocks>| {
            self.layer_window(&layer.recipe, Region { origin, size }, |parts| solve(layer, parts))
        };
        let ground = window(&self.blocks)?;
        let upper_layers = self.upper_layers.iter().map(window).collect::<Result<_, _>>()?;
        Ok(ground.with_upper_layers(upper_layers).map_err(WfcError::from)?)
    }

    fn layer_window(
        &self,
        recipe: &Recipe,
        region: Region,
        solve: impl Fn(&[Region]) -> Vec<Patch>,
    ) -> Result<Map, WorldError> {
        let Region { origin, size } = region;
        self.check_inside(origin)?;
        let shape = region.shape(recipe.topology)?;
        self.check_inside(region.world_position(size.map(|length| length - 1)))?;

        let mut window = Patch::blank(region);
        let mut parts =
            self.layout().chunks(&region).map(|chunk| self.layout().chunk(chunk).overlap(&region));
        loop {
            let batch: Vec<Region> = parts.by_ref().take(BATCH).collect();
            if batch.is_empty() {
                break;
            }
            solve(&batch).iter().for_each(|part| window.paint(&part.region, &part.tiles));
        }
        if let Some(landmark) = recipe.landmarks_in(region).find(|mark| !mark.stands_in(&window)) {
            let (position, tiles) = (landmark.position, recipe.rules.describe(&landmark.tiles));
            return Err(WorldError::Landmark {
                position,
                place: recipe.topology.describe(position),
                tiles,
            });
        }
        Ok(Map::new(shape, recipe.rules.clone(), window.tiles).map_err(WfcError::from)?)
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.blocks.recipe.layout
    }

    pub(crate) fn chunk_region(&self, chunk: WorldPosition) -> Result<Region, WorldError> {
        let size = self.layout().chunk_size();
        self.check_inside([0, 1, 2].map(|axis| chunk[axis].saturating_mul(size[axis])))?;
        Ok(self.layout().chunk(chunk))
    }

    fn check_inside(&self, position: WorldPosition) -> Result<(), WorldError> {
        if self.layout().contains(position) {
            return Ok(());
        }
        let place = self.blocks.recipe.topology.describe(position);
        if position.iter().any(|at| at.unsigned_abs() > MAX_COORDINATE.unsigned_abs()) {
            return Err(WorldError::TooFar { place });
        }
        Err(WorldError::OutOfBounds { place })
    }
}
