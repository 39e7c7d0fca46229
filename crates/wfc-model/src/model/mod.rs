//! Rules with all that is said about them, for a map of any size.

mod compose;
mod ground;
mod layers;
mod learn;
mod names;
mod output;
mod rigid;
mod settle;
pub(crate) mod spec;

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use wfc_grid::{Grid, Shape, Side, Topology};
use wfc_tiles::{Pair, Patterns, Rules, Sample, TileGroup, TileId};

pub(crate) use self::ground::Ground;
pub use self::layers::{EMPTY, GROUND, Layer};
pub use self::learn::{Examples, numbered};
pub(crate) use self::names::Named;
pub use self::output::{Anchor, Shown, Stored, ValueGrid};
pub(crate) use self::settle::settle;
use crate::error::{Origin, Result};
use crate::{ConstraintSpec, Edge, ValueId, ValueSet, Zone};

/// Compiled rules with their names, borders, regions and constraints. Clones share their data,
/// until one is added to.
///
/// An output holds one [value](ValueId) at each position, which is not always a tile.
#[derive(Clone, Debug)]
pub struct Model(pub(crate) ModelRules);

/// A model's compiled [`Rules`], which it dereferences to. It is cheap to clone, and a solver or
/// world that is made from it also gets the model's borders, regions and constraints.
#[derive(Clone, Debug)]
pub struct ModelRules(Arc<Data>);

#[derive(Clone, Debug)]
struct Data {
    source: PathBuf,
    topology: Topology,
    rules: Arc<Rules>,
    /// Absent when the values are the tiles.
    overlapping: Option<Overlapping>,
    /// What the rules were learned from, if anything.
    examples: Vec<Sample>,
    labels: Labels,
    demands: Demands,
    warnings: Vec<String>,
    upper_layers: Vec<Layer>,
    /// Set in the model of an upper layer.
    layer_name: Option<String>,
}

/// What makes a pattern model.
#[derive(Clone, Debug)]
struct Overlapping {
    patterns: Patterns,
    ground: Option<Ground>,
}

/// The words in which the rules were written.
#[derive(Clone, Debug, Default)]
struct Labels {
    /// By value.
    names: Vec<String>,
    /// Other names for groups of values.
    tags: IndexMap<String, ValueSet>,
    /// By tile and side; empty when the rules have no edge labels.
    edges: Vec<Vec<Edge>>,
    implied: Vec<ImpliedPair>,
}

/// What every map must hold, beside legal pairs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Demands {
    pub(crate) borders: Vec<(Side, TileGroup)>,
    pub(crate) zones: Vec<Zone>,
    pub(crate) constraints: Vec<(ConstraintSpec, Origin)>,
    /// The pieces that must fit, by name.
    pub(crate) pieces: Vec<(String, Origin)>,
}

/// A pair that is allowed because it is a stated one, or a turn or mirror of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImpliedPair {
    /// The implied pair.
    pub pair: Pair,
    /// The pair as the file states it.
    pub from: Pair,
    /// The line that states it.
    pub line: usize,
}

impl Deref for ModelRules {
    type Target = Rules;

    #[inline]
    fn deref(&self) -> &Rules {
        &self.0.rules
    }
}

impl ModelRules {
    pub(crate) fn compiled(&self) -> &Arc<Rules> {
        &self.0.rules
    }
}

impl From<ModelRules> for Arc<Rules> {
    fn from(rules: ModelRules) -> Self {
        rules.compiled().clone()
    }
}

/// Making a model, and adding to it.
impl Model {
    /// A model whose values are the tiles of `rules`. Messages call it `source`.
    ///
    /// # Errors
    /// When the tiles have other sides than the cells of `topology`.
    pub fn new(
        source: impl Into<PathBuf>,
        topology: Topology,
        rules: impl Into<Arc<Rules>>,
    ) -> Result<Self> {
        let rules: Arc<Rules> = rules.into();
        rules.check_grid(&Grid::from(Shape::new(topology, [1; 3])?))?;
        let names = rules.tiles().map(|tile| rules.name(tile).into_owned()).collect();
        Ok(Self::with_names(source.into(), topology, rules, names))
    }

    fn with_names(
        source: PathBuf,
        topology: Topology,
        rules: Arc<Rules>,
        names: Vec<String>,
    ) -> Self {
        Self(ModelRules(Arc::new(Data {
            source,
            topology,
            rules,
            overlapping: None,
            examples: Vec::new(),
            labels: Labels { names, ..Labels::default() },
            demands: Demands::default(),
            warnings: Vec::new(),
            upper_layers: Vec::new(),
            layer_name: None,
        })))
    }

    #[inline]
    fn data(&self) -> &Data {
        &self.0.0
    }

    fn data_mut(&mut self) -> &mut Data {
        Arc::make_mut(&mut self.0.0)
    }

    /// Puts in rules for the same tiles, with other pairs or weights. Fails when the tiles differ.
    pub fn set_rules(&mut self, rules: Rules) -> Result<()> {
        let own = self.rules();
        if rules.tile_count() != own.tile_count() || rules.compass() != own.compass() {
            crate::bail!("these rules are for other tiles than the model's");
        }
        self.data_mut().rules = Arc::new(rules);
        Ok(())
    }

    /// Sets the name of the file that the rules are from.
    pub fn set_source(&mut self, source: impl Into<PathBuf>) {
        self.data_mut().source = source.into();
    }

    /// Says which line of a file each pair comes from, for [`check`](Self::check).
    pub fn set_implied_pairs(&mut self, pairs: Vec<ImpliedPair>) {
        self.data_mut().labels.implied = pairs;
    }

    /// Sets the edge labels, by tile and side, that constraints and messages can name.
    pub fn set_edges(&mut self, edges: Vec<Vec<Edge>>) {
        self.data_mut().labels.edges = edges;
    }

    /// Makes `tag` a name for these values, and for any that it stood for before.
    pub fn add_tag(&mut self, tag: &str, values: impl IntoIterator<Item = ValueId>) {
        self.data_mut().labels.tags.entry(tag.to_owned()).or_default().extend(values);
    }

    /// Allows only `tiles` in the cells that have no neighbour on `side`.
    pub fn add_border(&mut self, side: Side, tiles: TileGroup) {
        self.data_mut().demands.borders.push((side, tiles));
    }

    /// Adds a pin or region to every map.
    pub fn add_zone(&mut self, zone: Zone) {
        self.data_mut().demands.zones.push(zone);
    }

    /// Adds a constraint to every map, in the layer whose tiles it names. Fails when it would make
    /// no sense at any size.
    pub fn add_constraint(&mut self, spec: ConstraintSpec, origin: Origin) -> Result<()> {
        for layer in spec.layers(self).map_err(|error| error.at(&origin))? {
            self.layer_mut(layer)
                .data_mut()
                .demands
                .constraints
                .push((spec.clone(), origin.clone()));
        }
        Ok(())
    }

    /// Adds to the [warnings](Self::warnings).
    pub fn warn(&mut self, warning: impl std::fmt::Display) {
        self.data_mut().warnings.push(crate::printable(warning));
    }
}

/// What a model says.
impl Model {
    /// Whether the rules of any layer ask for a share.
    pub fn has_shares(&self) -> bool {
        let mut specs = self.layers().flat_map(|layer| &layer.demands().constraints);
        specs.any(|(spec, _)| matches!(spec, ConstraintSpec::Share { .. }))
    }

    /// The name of the file that the rules are from.
    pub fn source(&self) -> &Path {
        &self.data().source
    }

    /// The compiled rules.
    #[inline]
    pub fn rules(&self) -> &ModelRules {
        &self.0
    }

    /// The kind of grid that the rules fill.
    pub fn topology(&self) -> Topology {
        self.data().topology
    }

    /// The patterns, if the tiles are overlapping patterns of values.
    #[inline]
    pub fn patterns(&self) -> Option<&Patterns> {
        self.data().overlapping.as_ref().map(|overlapping| &overlapping.patterns)
    }

    /// The maps that the rules were learned from, as the numbers of their values. Rules that were
    /// written have none.
    pub fn examples(&self) -> &[Sample] {
        &self.data().examples
    }

    /// What is legal in the rules but probably not what their author wants.
    pub fn warnings(&self) -> &[String] {
        &self.data().warnings
    }

    /// The label on one side of a tile, turned and mirrored with it, if the rules use labels. Its
    /// parts are words or digits, or in a Wang set the names of colours, read clockwise.
    pub fn edge(&self, tile: TileId, side: impl Into<Side>) -> Option<&[String]> {
        Some(self.edges().get(tile.index())?.get(side.into().index())?)
    }

    /// Every edge label, by tile and side. It is empty if the rules use none.
    pub fn edges(&self) -> &[Vec<Edge>] {
        &self.data().labels.edges
    }

    /// The pairs that lines of a file gave rise to, the stated ones included.
    pub fn implied_pairs(&self) -> &[ImpliedPair] {
        &self.data().labels.implied
    }

    /// The tiles that may stand along each restricted border, the ground's bottom included.
    pub fn borders(&self) -> Vec<(Side, TileGroup)> {
        self.demands().borders.iter().cloned().chain(self.ground().map(Ground::border)).collect()
    }

    pub(crate) fn demands(&self) -> &Demands {
        &self.data().demands
    }

    pub(crate) fn ground(&self) -> Option<&Ground> {
        self.data().overlapping.as_ref()?.ground.as_ref()
    }
}
