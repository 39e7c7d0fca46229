//! Examples cut into overlapping patterns.

use std::hash::Hash;
use std::path::Path;
use std::time::Instant;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use wfc_grid::{Shape, Topology};
use wfc_tiles::{MAX_TILES, PatternOptions, Patterns, Sample};

use super::{PATTERN_OPTIONS, ReadOptions};
use crate::colour::Colour;
use crate::error::{Result, bail};
use crate::ground::Ground;
use crate::model::{Look, Model};
use crate::source::read_image;

pub(super) fn read_picture(path: &Path, options: &ReadOptions) -> Result<Model> {
    options.only("an example picture", PATTERN_OPTIONS)?;
    let image = read_image(path)?;
    let shape = Shape::new(Topology::Square, [image.width(), image.height(), 1])?;
    of_colours(path, shape, image.as_chunks().0, options)
}

pub(super) fn read_voxels(path: &Path, options: &ReadOptions) -> Result<Model> {
    options.only("an example voxel model", PATTERN_OPTIONS)?;
    let voxels = crate::voxels::read(path)?;
    of_colours(path, Shape::new(Topology::Cube, voxels.size)?, &voxels.pixels, options)
}

fn of_colours(
    path: &Path,
    shape: Shape,
    colours: &[Colour],
    options: &ReadOptions,
) -> Result<Model> {
    let started = Instant::now();
    let (palette, values) = numbered(colours.iter().copied(), "colours")?;
    let sample = Sample::new(shape.wrapped([options.wrap_sample; 3])?, values)?;
    let mut model = learn(path, &sample, options, started)?;
    model.looks = palette.into_iter().map(Look::of_colour).collect();
    model.plain_size = Some(1);
    Ok(model)
}

/// The distinct items in order of appearance, and each item's number among them.
pub(crate) fn numbered<T: Hash + Eq>(
    items: impl ExactSizeIterator<Item = T>,
    noun: &str,
) -> Result<(Vec<T>, Vec<u16>)> {
    let mut distinct = IndexSet::with_hasher(FxBuildHasher);
    let mut numbers = Vec::with_capacity(items.len());
    for item in items {
        let (number, _) = distinct.insert_full(item);
        if number >= MAX_TILES {
            bail!("there are more than {MAX_TILES} different {noun}; use one with fewer");
        }
        numbers.push(number as u16);
    }
    Ok((distinct.into_iter().collect(), numbers))
}

pub(super) fn learn(
    path: &Path,
    sample: &Sample,
    options: &ReadOptions,
    started: Instant,
) -> Result<Model> {
    let usual = PatternOptions::default();
    let size = options.pattern_size.unwrap_or(usual.size);
    let symmetry = options.symmetry.unwrap_or(usual.symmetry);
    let (patterns, rules) = Patterns::learn(sample, PatternOptions { size, symmetry })?;
    let ground = options.ground.then(|| Ground::learn(sample, &patterns, symmetry)).transpose()?;
    let mut model = Model::new(path, sample.shape().topology(), rules, started.elapsed());

    let (rules, count) = (&model.rules, model.rules.tile_count());
    let windows: f64 = rules.tiles().map(|pattern| rules.weight(pattern)).sum();
    if count >= 64 && count as f64 > 0.9 * windows {
        model.warnings.push(format!(
            "nearly all of the {count} patterns occur only once, so the output will be a copy of the sample or there will be none; use fewer colours or a smaller pattern size"
        ));
    }
    let values = sample.values().iter().max().map_or(1, |&last| usize::from(last) + 1);
    if values > 1 && values.checked_pow(patterns.shape().volume() as u32) == Some(count) {
        model.warnings.push("the sample holds every possible pattern, so the output will be noise; use a larger pattern size".to_owned());
    }
    (model.patterns, model.ground) = (Some(patterns), ground);
    Ok(model)
}
