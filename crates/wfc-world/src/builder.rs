use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::Arc;

use wfc_core::grid::{Axis, CellId, FindSide, Grid, Shape, Side, Topology, WorldPosition};
use wfc_core::tiles::{Footing, Rules, TileError, TileGroup, TileId};
use wfc_core::{CellWeights, Term, WfcError};

use crate::background::Background;
use crate::blocks::Blocks;
use crate::layout::Layout;
use crate::recipe::{Landmark, Recipe, Stratum};
use crate::{World, WorldError};

/// Rules that may bring borders, pins and weights to a world, as those from a file do. [`Rules`]
/// themselves bring none.
pub trait WorldRules {
    /// A builder for a world under these rules.
    fn into_builder(self, topology: Topology, seed: u64) -> WorldBuilder;
}

impl WorldRules for Arc<Rules> {
    fn into_builder(self, topology: Topology, seed: u64) -> WorldBuilder {
        let recipe = Recipe {
            rules: self,
            topology,
            seed,
            layout: Layout::new(topology, [None; 3]),
            borders: Vec::new(),
            strata: Vec::new(),
            landmarks: Default::default(),
            biases: Vec::new(),
            objectives: Vec::new(),
            refine: None,
            footing: None,
        };
        WorldBuilder {
            recipe,
            bounds: [None; 3],
            landmarks: Vec::new(),
            cached_blocks: 4096,
            last_step: None,
            refusal: None,
            upper_layers: Vec::new(),
        }
    }
}

impl WorldRules for Rules {
    fn into_builder(self, topology: Topology, seed: u64) -> WorldBuilder {
        Arc::new(self).into_builder(topology, seed)
    }
}

type Step = dyn Fn(WorldBuilder, [Option<u32>; 3]) -> Result<WorldBuilder, String> + Send + Sync;

/// The description of a [`World`]; see [`World::builder`].
#[derive(Clone)]
#[must_use]
pub struct WorldBuilder {
    recipe: Recipe,
    bounds: [Option<u32>; 3],
    landmarks: Vec<Landmark>,
    cached_blocks: usize,
    last_step: Option<Arc<Step>>,
    /// What `build` has to say of an earlier call.
    refusal: Option<WorldError>,
    upper_layers: Vec<WorldBuilder>,
}

impl std::fmt::Debug for WorldBuilder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = f.debug_struct("WorldBuilder");
        fields.field("recipe", &self.recipe).field("bounds", &self.bounds).finish_non_exhaustive()
    }
}

impl WorldBuilder {
    /// Makes an axis run from 0 to `length - 1`. Other axes are endless both ways.
    pub fn bound(mut self, axis: Axis, length: u32) -> Self {
        self.bounds[axis.index()] = Some(length);
        self
    }

    /// Restricts the cells that have the world's edge on `side`. An endless axis has no edge.
    pub fn border(mut self, side: impl FindSide, tiles: impl Into<TileGroup>) -> Self {
        // No compass has this side, so `build` refuses a direction that the rules lack.
        let side = side.find_in(self.recipe.rules.compass()).unwrap_or(Side::new(usize::MAX));
        self.recipe.borders.push((side, tiles.into()));
        self
    }

    /// Restricts all cells at some levels of a bounded axis.
    pub fn stratum(mut self, axis: Axis, levels: Range<u32>, tiles: impl Into<TileGroup>) -> Self {
        self.recipe.strata.push(Stratum { axis, levels, tiles: tiles.into() });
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
        self,
        factor: impl Fn(WorldPosition, TileId) -> f64 + Send + Sync + 'static,
    ) -> Self {
        self.prefer(CellWeights::by_position(factor))
    }

    /// Adds a guide, a bias or an objective, which must depend on nothing but positions. Each block
    /// is refined by itself. Any other kind of term makes [`build`](Self::build) fail.
    pub fn prefer(mut self, preference: impl Into<Term>) -> Self {
        match preference.into() {
            Term::Preference { bias, objective } => {
                self.recipe.biases.extend(bias);
                self.recipe.objectives.extend(objective);
            }
            Term::Restrictions(_) | Term::Constraint(_) => {
                let cause = "restrictions and constraints need a finite map".to_owned();
                self.refusal = Some(WorldError::Rules(cause));
            }
        }
        self
    }

    /// Adds a layer over those so far, which every map of the world then has among its
    /// [upper layers](wfc_core::tiles::Map::upper_layers). It takes this world's bounds and seed.
    ///
    /// A block that cannot be solved stays empty, so its empty tile must be able to fill the world.
    pub fn upper_layer(mut self, mut layer: WorldBuilder, footing: Footing) -> Self {
        layer.recipe.footing = Some(footing);
        self.upper_layers.push(layer);
        self
    }

    /// Multiplies the weights of some tiles everywhere, as if the rules said so.
    pub fn reweigh(mut self, tiles: &TileGroup, factor: f64) -> Self {
        match self.recipe.rules.reweighted(tiles, factor) {
            Ok(rules) => self.recipe.rules = Arc::new(rules),
            Err(error) => self.refusal = Some(WfcError::from(error).into()),
        }
        self
    }

    /// Sets the [passes of refinement](wfc_core::Settings::refine) that each block gets.
    pub fn refine(mut self, passes: u32) -> Self {
        self.recipe.refine = Some(passes);
        self
    }

    /// The world's seed.
    pub fn seed(&self) -> u64 {
        self.recipe.seed
    }

    /// Has [`build`](Self::build) begin with `step`, which is given the bounds. It is for
    /// [`WorldRules`], whose pins may count from the far side of an axis.
    pub fn once_bounded(
        self,
        step: impl Fn(Self, [Option<u32>; 3]) -> Result<Self, String> + Send + Sync + 'static,
    ) -> Self {
        Self { last_step: Some(Arc::new(step)), ..self }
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
        let mut ground = self.after_last_step()?;
        let (upper_layers, bounds) = (std::mem::take(&mut ground.upper_layers), ground.bounds);
        let cached_blocks = ground.cached_blocks;
        let mut layers = vec![Arc::new(ground.into_blocks(Vec::new())?)];
        for mut layer in upper_layers {
            let number = layer.recipe.footing.as_ref().map_or(0, Footing::layer);
            if number != layers.len() {
                return Err(WfcError::from(TileError::LayerNotFound { layer: number }).into());
            }
            layer.recipe.seed = layers[0].recipe.seed_for([number as i64]);
            let layer = Self { bounds, cached_blocks, ..layer }.after_last_step()?;
            layers.push(Arc::new(layer.into_blocks(layers.clone())?));
        }
        let blocks = layers.remove(0);
        Ok(World { blocks, upper_layers: layers })
    }

    fn after_last_step(mut self) -> Result<Self, WorldError> {
        let bounds = self.bounds;
        match self.last_step.take() {
            Some(step) => step(self, bounds).map_err(WorldError::Rules),
            None => Ok(self),
        }
    }

    /// One layer, over those `below`.
    fn into_blocks(self, below: Vec<Arc<Blocks>>) -> Result<Blocks, WorldError> {
        let Self { mut recipe, bounds, landmarks, cached_blocks, refusal, .. } = self;
        refusal.map_or(Ok(()), Err)?;
        let smallest = Shape::new(recipe.topology, bounds.map(|bound| bound.unwrap_or(1).min(2)))?;
        recipe.rules.check_grid(&Grid::from(smallest)).map_err(WfcError::from)?;
        recipe.layout = Layout::new(recipe.topology, bounds);

        let sides = recipe.rules.compass().side_count();
        if recipe.borders.iter().any(|(side, _)| side.index() >= sides) {
            return Err(WfcError::CellNotFound(CellId::NO_SUCH_BORDER).into());
        }
        // Pieces may straddle chunks, but not the end of a bounded axis.
        let cutting = recipe.rules.uncut_tiles();
        recipe.borders.extend(cutting);
        for &Stratum { axis, ref levels, .. } in &recipe.strata {
            let length = bounds[axis.index()].ok_or(WorldError::EndlessStratum { axis })?;
            if !levels.is_empty() && levels.start >= length {
                let place = format!("the stratum at {axis} {levels:?}");
                return Err(WorldError::OutOfBounds { place });
            }
        }
        for landmark in landmarks {
            if !recipe.layout.contains(landmark.position) {
                return Err(WorldError::OutOfBounds {
                    place: recipe.topology.describe(landmark.position),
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
        Ok(Blocks::new(recipe, background, capacity, below))
    }
}
