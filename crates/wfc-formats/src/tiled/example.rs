//! A Tiled map as an example. The tiles that its layers stack in a cell count as one.

use std::sync::Arc;

use wfc_model::{Examples, Model, Result, numbered};
use wfc_tiles::Sample;

use super::{Frame, TiledMap};
use crate::rules::{Art, Look, Reading, RulesFile, Stage, learn_from_map};

pub(super) fn read(reading: Reading) -> Result<RulesFile> {
    let map = TiledMap::read(&**reading.files, reading.name, &mut |_, _| Ok(()))?;
    (reading.report)(Stage::Parsed);
    let (stacks, values) = numbered(map.stacks(), "tiles")?;
    let examples = Examples {
        source: reading.name.to_owned(),
        names: stacks.iter().map(|stack| map.frame.name(stack)).collect(),
        maps: vec![Sample::new(map.shape.wrapped([false; 3])?, values)?],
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
