//! Tiled maps as examples.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use wfc_grid::Shape;
use wfc_model::{Examples, GROUND, Layer, Model, Result, ValueSet, numbered};
use wfc_tiles::Sample;

use super::document::Node;
use super::frame::Frame;
use super::gid::FLIPS;
use super::map::TiledMap;
use super::merge::Merged;
use crate::rules::{Art, Look, Reading, RulesFile, Stage, check_name, learn_from_map};
use crate::text::Source;

/// A rectangle of an example: cell by cell, the gid in each layer.
pub(super) struct Cells {
    pub(super) shape: Shape,
    pub(super) gids: Vec<u32>,
}

/// The lowest layers are the ground, in which the tiles that stack in a cell count as one. Each
/// layer over those is learned by itself, with what its tiles stand on.
pub(super) fn read(reading: Reading, map: TiledMap) -> Result<RulesFile> {
    let mut merged = Merged::new(&map)?;
    for name in reading.examples()?.skip(1) {
        let files = &**reading.files;
        let other = TiledMap::of(files, Node::parse(&Source::read(files, name)?)?);
        other.and_then(|other| merged.add(files, &other)).map_err(|error| error.in_file(name))?;
    }
    let (frame, maps) = merged.finish();
    let frame = Arc::new(frame);
    (reading.report)(Stage::Parsed);

    let count = frame.layers.len();
    let stacks = || maps.iter().flat_map(|cells| cells.gids.chunks_exact(count));
    let is_fused = reading.options.fuse_layers || reading.options.pattern_size.is_some();
    let is_ground = |&layer: &usize| is_fused || is_tied(stacks(), layer);
    let ground = 1 + (1..count).rfind(is_ground).unwrap_or(0);
    let mut rules = learn(reading, &frame, &maps, 0..ground)?;
    for index in (ground..count).filter(|&layer| stacks().any(|stack| stack[layer] != 0)) {
        let looks = learn(reading, &frame, &maps, index..index + 1)?;
        let given = frame.layers[index].name.as_str();
        let is_free =
            rules.model.layers().all(|layer| layer.layer_name() != given) && given != GROUND;
        let name = if is_free && check_name(given).is_ok() {
            given.to_owned()
        } else {
            format!("layer {index}")
        };
        let mut layer = Layer::new(&name, looks.model.clone())?;
        layer.learn_footing(&rules.model)?;
        rules.add_layer(layer, looks)?;
    }
    Ok(rules)
}

/// Whether most tiles of a layer lie on something that is never seen without one, as the top of a
/// wall does on the wall. Solved by itself, such a layer would leave those bare.
fn is_tied<'a>(stacks: impl Iterator<Item = &'a [u32]> + Clone, layer: usize) -> bool {
    let bare: FxHashSet<&[u32]> =
        stacks.clone().filter(|stack| stack[layer] == 0).map(|stack| &stack[..layer]).collect();
    let covered = stacks.filter(|stack| stack[layer] != 0);
    2 * covered.clone().filter(|stack| !bare.contains(&stack[..layer])).count() > covered.count()
}

/// The rules of some of the layers.
fn learn(
    reading: Reading,
    frame: &Arc<Frame>,
    maps: &[Cells],
    layers: std::ops::Range<usize>,
) -> Result<RulesFile> {
    let count = frame.layers.len();
    let cells = maps.iter().flat_map(|map| map.gids.chunks_exact(count));
    let (stacks, values) = numbered(cells.map(|stack| &stack[layers.clone()]), "tiles")?;
    let mut values = values.into_iter();
    let sample = |cells: &Cells| {
        Sample::new(cells.shape, values.by_ref().take(cells.shape.volume()).collect())
    };
    let examples = Examples {
        source: reading.name.to_owned(),
        names: stacks.iter().map(|stack| frame.name(stack)).collect(),
        maps: maps.iter().map(sample).collect::<Result<_, _>>()?,
    };
    let mut model =
        learn_from_map(reading, "a Tiled map", &["more-examples", "fuse-layers"], examples)?;

    // The terrain brush went by its tiles' probabilities, so the example already shows those.
    let brushed = super::wang::brush_tiles(frame);
    let probability = |&gid: &u32| {
        if brushed.contains(&(gid & !FLIPS)) { 1.0 } else { frame.probability(gid) }
    };
    let mut by_probability = BTreeMap::<u64, ValueSet>::new();
    for (value, stack) in model.values().zip(&stacks) {
        let probability: f64 = stack.iter().map(probability).product();
        by_probability.entry(probability.to_bits()).or_default().extend([value]);
    }
    by_probability.remove(&1.0_f64.to_bits());
    for (probability, values) in by_probability {
        model.reweigh(&values, |count| count * f64::from_bits(probability))?;
    }

    let in_place = |own: &[u32]| {
        let mut stack = vec![0; count];
        stack[layers.clone()].copy_from_slice(own);
        stack
    };
    Ok(finish(reading, model, frame.clone(), stacks.into_iter().map(in_place).collect()))
}

/// The rules whose values are these stacks, each tagged with the classes of its tiles.
pub(super) fn finish(
    reading: Reading,
    mut model: Model,
    frame: impl Into<Arc<Frame>>,
    stacks: Vec<Vec<u32>>,
) -> RulesFile {
    let frame: Arc<Frame> = frame.into();
    for (value, stack) in model.values().zip(&stacks) {
        for class in stack.iter().filter_map(|&gid| frame.class(gid)) {
            model.add_tag(class, [value]);
        }
    }
    let looks = stacks.into_iter().map(|stack| Look { art: Art::Stack(stack), ..Look::default() });
    let mut rules = reading.finish(model, looks.collect());
    rules.project = Some(frame);
    rules
}
