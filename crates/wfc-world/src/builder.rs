use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::Arc;

use wfc_core::WfcError;
use wfc_core::grid::{Axis, Grid, Shape, Side, Topology};
use wfc_core::tiles::{Rules, TileError, TileGroup, TileId};

use crate::background::Background;
use crate::blocks::Blocks;
use crate::layout::Layout;
use crate::recipe::{Landmark, Recipe};
use crate::region::{WorldPosition, spell};
use crate::{World, WorldError};

/// The description of a [`World`]; see [`World::builder`].
#[derive(Clone, Debug)]
#[must_use]
pub struct WorldBuilder {
    recipe: Recipe,
    bounds: [Option<u32>; 3],
    landmarks: Vec<Landmark>,
    cached_blocks: usize,
}

impl WorldBuilder {
    pub(crate) fn new(rules: Arc<Rules>, topology: Topology, seed: u64) -> Self {
        let (bounds, borders, strata, landmarks) = Default::default();
        let layout = Layout::new(topology, bounds);
        let recipe =
            Recipe { rules, topology, seed, layout, borders, strata, landmarks, biome: None };
        Self { recipe, bounds, landmarks: Vec::new(), cached_blocks: 4096 }
    }

    /// Makes an axis run from 0 to `length - 1`. Other axes are endless both ways.
    pub fn bound(mut self, axis: Axis, length: u32) -> Self {
        self.bounds[axis.index()] = Some(length);
        self
    }

    /// Restricts the cells that have the world's edge on `side`. An endless axis has no edge.
    pub fn border(mut self, side: impl Into<Side>, tiles: impl Into<TileGroup>) -> Self {
        self.recipe.borders.push((side.into(), tiles.into()));
        self
    }

    /// Restricts all cells at some levels of a bounded axis.
    pub fn stratum(mut self, axis: Axis, levels: Range<u32>, tiles: impl Into<TileGroup>) -> Self {
        self.recipe.strata.push((axis, levels, tiles.into()));
        self
    }

    /// Pins one of `tiles` at a position. If it cannot be placed, a request for that position fails.
    pub fn landmark(mut self, position: WorldPosition, tiles: impl Into<TileGroup>) -> Self {
        self.landmarks.push(Landmark { position, tiles: tiles.into() });
        self
    }

    /// Multiplies each tile's weight by a `factor` that varies with position, for biomes. It must
    /// give the same answer every time.
    pub fn weights(
        mut self,
        factor: impl Fn(WorldPosition, TileId) -> f64 + Send + Sync + 'static,
    ) -> Self {
        self.recipe.biome = Some(Arc::new(factor));
        self
    }

    /// Sets how many solved blocks are kept. A flat chunk has four; the default is 4,096. It
    /// changes speed and memory, and never a tile.
    pub fn cache(self, blocks: usize) -> Self {
        Self { cached_blocks: blocks, ..self }
    }

    /// Finds the background, which takes as long as a wrapped map of up to 100,000 cells.
    ///
    /// # Errors
    /// When the description does not fit the rules, or no repeating background is found.
    pub fn build(self) -> Result<World, WorldError> {
        let Self { mut recipe, bounds, landmarks, cached_blocks } = self;
        let smallest = Shape::new(recipe.topology, bounds.map(|bound| bound.unwrap_or(1).min(2)))?;
        recipe.rules.check_grid(&Grid::from(smallest)).map_err(WfcError::from)?;
        recipe.layout = Layout::new(recipe.topology, bounds);

        let sides = recipe.rules.compass().side_count();
        if let Some((side, _)) = recipe.borders.iter().find(|(side, _)| side.index() >= sides) {
            return Err(
                WfcError::from(TileError::SideNotFound { side: side.index(), sides }).into()
            );
        }
        for &(axis, ref levels, _) in &recipe.strata {
            let length = bounds[axis.index()].ok_or(WorldError::EndlessStratum { axis })?;
            if !levels.is_empty() && levels.start >= length {
                let place = format!("the stratum at {axis} {levels:?}");
                return Err(WorldError::OutOfBounds { place });
            }
        }
        for landmark in landmarks {
            if !recipe.layout.contains(landmark.position) {
                return Err(WorldError::OutOfBounds {
                    place: spell(landmark.position, recipe.topology),
                });
            }
            if let Some(tile) =
                landmark.tiles.iter().find(|tile| tile.index() >= recipe.rules.tile_count())
            {
                return Err(WfcError::TileNotFound(tile).into());
            }
            recipe
                .landmarks
                .entry(recipe.layout.chunk_of(landmark.position))
                .or_default()
                .push(landmark);
        }
        let background = Background::find(&recipe)?;
        let capacity = NonZeroUsize::new(cached_blocks).unwrap_or(NonZeroUsize::MIN);
        Ok(World { blocks: Blocks::new(recipe, background, capacity) })
    }
}
