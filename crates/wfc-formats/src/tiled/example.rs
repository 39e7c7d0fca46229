//! A Tiled map as an example. The tiles that its layers stack in a cell count as one.

use std::sync::Arc;

use wfc_model::{Examples, Model, Result, numbered};
use wfc_tiles::Sample;

use super::frame::Frame;
use super::map::{Part, TiledMap};
use crate::rules::{Art, Look, Reading, RulesFile, Stage, learn_from_map};

pub(super) fn read(reading: Reading, map: TiledMap) -> Result<RulesFile> {
    let parts = map.parts()?;
    (reading.report)(Stage::Parsed);
    let (stacks, values) = numbered(parts.iter().flat_map(Part::stacks), "tiles")?;
    let mut values = values.into_iter();
    let sample =
        |part: &Part| Sample::new(part.shape, values.by_ref().take(part.shape.volume()).collect());
    let examples = Examples {
        source: reading.name.to_owned(),
        names: stacks.iter().map(|stack| map.frame.name(stack)).collect(),
        maps: parts.iter().map(sample).collect::<Result<_, _>>()?,
    };
    let model = learn_from_map(reading, "a Tiled map", &[], examples)?;
    let stacks = stacks.into_iter().map(<[u32]>::to_vec).collect();
    Ok(finish(reading, model, map.frame, stacks))
}

/// The rules whose values are these stacks, each tagged with the classes of its tiles.
pub(super) fn finish(
    reading: Reading,
    mut model: Model,
    frame: Frame,
    stacks: Vec<Vec<u32>>,
) -> RulesFile {
    for (value, stack) in model.values().zip(&stacks) {
        for class in stack.iter().filter_map(|&gid| frame.class(gid)) {
            model.add_tag(class, [value]);
        }
    }
    let looks = stacks.into_iter().map(|stack| Look { art: Art::Stack(stack), ..Look::default() });
    let mut rules = reading.finish(model, looks.collect());
    rules.project = Some(Arc::new(frame));
    rules
}
