//! Models learned from examples.

use std::hash::Hash;
use std::path::PathBuf;
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use wfc_grid::Grid;
use wfc_tiles::{
    Example, MAX_TILES, PatternOptions, Patterns, RulesBuilder, Sample, TileId, Transform,
};

use super::rigid::{is_rigid, warn_of_rigid_patterns};
use super::{Ground, Model, Overlapping};
use crate::bail;
use crate::error::Result;

/// Maps to learn from.
///
/// ```
/// use wfc_model::core::{grid::{Shape, Topology}, tiles::Sample};
/// use wfc_model::{Examples, numbered};
///
/// let (names, values) = numbered("..##..##".chars().map(String::from), "letters")?;
/// let maps = vec![Sample::new(Shape::new(Topology::Square, [4, 2, 1])?, values)?];
/// let model = Examples { source: "stripes".into(), names, maps }.learn_pairs()?;
/// assert_eq!(model.check().pairs, 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Examples {
    /// What messages call them.
    pub source: PathBuf,
    /// The name of each value.
    pub names: Vec<String>,
    /// The maps, whose numbers are places in `names`.
    pub maps: Vec<Sample>,
}

impl Examples {
    /// A model with a tile for each value, which may touch what it touches in the examples.
    ///
    /// # Errors
    /// When there is no map, the maps differ in topology, or a name is missing or repeated.
    pub fn learn_pairs(self) -> Result<Model> {
        self.learn_pairs_in(1)
    }

    /// Like [`learn_pairs`](Self::learn_pairs), with each map counting in the transforms of a
    /// [`symmetry`](Transform::of_symmetry).
    pub fn learn_pairs_in(self, symmetry: u8) -> Result<Model> {
        let topology = self.first()?.shape().topology();
        let mut builder = RulesBuilder::new(topology);
        for name in &self.names {
            builder.add_tile(name, 1.0)?;
        }
        let tiles = |map: &Sample| map.values().iter().map(|&at| TileId::new(at.into())).collect();
        let maps: Vec<(Grid, Vec<TileId>)> =
            self.maps.iter().map(|map| ((*map.shape()).into(), tiles(map))).collect();
        let examples: Vec<_> = maps.iter().map(|(grid, tiles)| Example { grid, tiles }).collect();
        builder.learn_all(&examples, &Transform::of_symmetry(symmetry, builder.compass())?)?;
        let mut model = Model::new(self.source, topology, builder.compile()?)?;
        model.data_mut().examples = self.maps;
        warn_of_free_pairs(&mut model);
        Ok(model)
    }

    /// A model whose tiles are the example's overlapping patterns. With `ground`, the example's
    /// bottom is the output's bottom.
    ///
    /// # Errors
    /// When there is no map, a name is missing, or the options do not suit the map.
    pub fn learn_patterns(self, options: PatternOptions, ground: bool) -> Result<Model> {
        let topology = self.first()?.shape().topology();
        let (patterns, rules) = Patterns::learn_all(&self.maps, options)?;
        let ground = ground.then(|| Ground::learn(&self.maps, &patterns, options.symmetry));
        let overlapping = Overlapping { ground: ground.transpose()?, patterns };

        let mut model = Model::with_names(self.source, topology, Arc::new(rules), self.names);
        model.data_mut().overlapping = Some(overlapping);
        model.data_mut().examples = self.maps;
        warn_of_poor_patterns(&mut model, options);
        Ok(model)
    }

    /// The first map, once every value is known to have a name.
    fn first(&self) -> Result<&Sample> {
        let last = self.maps.iter().flat_map(Sample::values).max();
        if let Some(value) = last.filter(|&&last| usize::from(last) >= self.names.len()) {
            bail!("the example holds value {value}, which has no name");
        }
        self.maps.first().ok_or_else(|| "there is no example to learn from".into())
    }
}

/// The distinct items in order of appearance, and each item's number among them. Fails when there
/// are more than a model can have; `noun` is what the error calls them.
pub fn numbered<T: Hash + Eq>(
    items: impl Iterator<Item = T>,
    noun: &str,
) -> Result<(Vec<T>, Vec<u16>)> {
    let mut distinct = IndexSet::with_hasher(FxBuildHasher);
    let mut numbers = Vec::with_capacity(items.size_hint().0);
    for item in items {
        let (number, _) = distinct.insert_full(item);
        if number >= MAX_TILES {
            bail!(TooLarge, "there are more than {MAX_TILES} different {noun}; use one with fewer");
        }
        numbers.push(number as u16);
    }
    Ok((distinct.into_iter().collect(), numbers))
}

fn warn_of_free_pairs(model: &mut Model) {
    let (rules, count) = (model.rules(), model.rules().tile_count());
    let is_free =
        |tile| rules.compass().sides().all(|side| rules.neighbours(tile, side).count() == count);
    if count > 1 && rules.tiles().all(is_free) {
        model.warn(format_args!(
            "the example allows every pair of its {count} tiles, so the output will be blotches and noise, without the example's shapes; give a pattern size to learn those"
        ));
    }
}

fn warn_of_poor_patterns(model: &mut Model, options: PatternOptions) {
    let (rules, count) = (model.rules(), model.rules().tile_count());
    let windows: f64 = rules.tiles().map(|pattern| rules.weight(pattern)).sum();
    if count >= 64 && count as f64 > 0.9 * windows {
        model.warn(format_args!(
            "nearly all of the {count} patterns occur only once, so the output will be a copy of the sample or there will be none; use fewer colours or a smaller pattern size"
        ));
    } else if model.value_count() > 1 && is_rigid(rules) {
        warn_of_rigid_patterns(model, options);
    }
    let positions = model.patterns().map_or(0, |all| all.values(TileId::new(0)).len() as u32);
    let values = model.value_count();
    if values > 1 && values.checked_pow(positions) == Some(count) {
        model.warn("the sample holds every possible pattern, so the output will be noise; use a larger pattern size");
    }
}
