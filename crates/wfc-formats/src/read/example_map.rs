//! A Tiled map as an example. The tiles that its layers stack in a cell count as one.

use std::path::Path;
use std::time::Instant;

use wfc_tiles::{RulesBuilder, Sample, TileId};

use super::sample::{self, numbered};
use super::{PATTERN_OPTIONS, ReadOptions};
use crate::error::Result;
use crate::model::{Art, Look, Model};
use crate::tiled::{Frame, TiledMap};

pub(super) fn read(path: &Path, options: &ReadOptions) -> Result<Model> {
    match options.pattern_size {
        Some(_) => options.only("a Tiled map", PATTERN_OPTIONS)?,
        None => options.only("a Tiled map with no pattern size", &["no-wrap-sample"])?,
    }
    let map = TiledMap::read(path, &mut |_, _| Ok(()))?;
    let started = Instant::now();
    let (stacks, values) = numbered(map.stacks(), "tiles")?;
    let shape = map.shape.wrapped([false; 3])?;
    let mut model = if options.pattern_size.is_some() {
        // Turning a pattern would not turn the art of its tiles.
        let options = ReadOptions { symmetry: options.symmetry.or(Some(1)), ..options.clone() };
        sample::learn(path, &Sample::new(shape, values)?, &options, started)?
    } else {
        let mut builder = RulesBuilder::new(shape.topology());
        for stack in &stacks {
            builder.add_tile(map.frame.name(stack), 1.0)?;
        }
        let example: Vec<_> = values.iter().map(|&value| TileId::new(value.into())).collect();
        builder.learn(&shape.into(), &example)?;
        let mut model = Model::new(path, shape.topology(), builder.compile()?, started.elapsed());
        warn_of_noise(&mut model);
        model
    };
    for stack in stacks {
        add_look(&mut model, &map.frame, map.frame.name(stack), stack.to_vec());
    }
    model.frame = Some(map.frame);
    Ok(model)
}

/// Adds the next value, tagged with the classes of its tiles.
pub(super) fn add_look(model: &mut Model, frame: &Frame, name: String, stack: Vec<u32>) {
    for class in stack.iter().filter_map(|&gid| frame.class(gid)) {
        model.tags.entry(class.to_owned()).or_default().insert(TileId::new(model.looks.len()));
    }
    model.looks.push(Look { name, art: Art::Stack(stack), ..Look::default() });
}

fn warn_of_noise(model: &mut Model) {
    let (rules, count) = (&model.rules, model.rules.tile_count());
    let is_free =
        |tile| rules.compass().sides().all(|side| rules.neighbours(tile, side).count() == count);
    if count > 1 && rules.tiles().all(is_free) {
        model.warnings.push(format!(
            "the example allows every pair of its {count} tiles, so the output will be blotches and noise, without the example's shapes; give a pattern size to learn those"
        ));
    }
}
