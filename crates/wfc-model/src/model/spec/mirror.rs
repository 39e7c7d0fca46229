//! Which tiles face each other across a mirror.

use wfc_constraints::Mirror;
use wfc_grid::Axis;
use wfc_tiles::{TileGroup, TileId, Transform};

use super::{Effect, Site};
use crate::error::{FormatError, Result};
use crate::{Model, bail};

pub(super) fn effects(
    model: &Model,
    site: Site,
    axis: Axis,
    named: &[[String; 2]],
) -> Result<Vec<Effect<'static>>> {
    let rules = model.rules();
    let one = |name: &String| {
        let names = rules.tiles().map(|tile| rules.name(tile));
        rules.find(name.trim()).ok_or_else(|| FormatError::unknown("tile", name, names))
    };
    let mut pairs: Vec<_> = mirrored_patterns(model, axis).collect();
    let mut effects = Vec::new();
    if model.patterns().is_some() {
        if matches!(site, Site::Regular { cells, .. } if cells.wrap()[axis.index()]) {
            bail!("an output of patterns cannot both wrap and be mirrored along {axis}");
        }
        let paired = pairs.iter().flatten().copied().collect();
        effects.push(Effect::Only(paired, "the patterns whose mirror image is in the sample"));
    }
    for [tile, image] in named {
        pairs.push([one(tile)?, one(image)?]);
    }
    let mut mirror = Mirror::new(axis);
    pair_by_labels(model, mirror.transform(), &mut pairs);
    for [tile, image] in pairs {
        mirror = mirror.pairing(tile, image);
    }
    effects.push(Effect::Constraint(mirror.into()));
    Ok(effects)
}

/// Pairs each variant whose image was not generated with one that has the image's labels, since a
/// tile that faces nothing could stand nowhere.
fn pair_by_labels(model: &Model, flip: Transform, pairs: &mut Vec<[TileId; 2]>) {
    let (rules, compass) = (model.rules(), model.rules().compass());
    let mut taken: TileGroup = pairs.iter().flatten().copied().collect();
    for tile in rules.tiles().filter(|&tile| rules.transformed(tile, flip).is_none()) {
        let is_image = |&other: &TileId| {
            let mirrors = |side| {
                let edges = model.edge(tile, side).zip(model.edge(other, flip.side(side, compass)));
                edges.is_some_and(|(own, theirs)| own.iter().rev().eq(theirs))
            };
            !taken.contains(tile) && !taken.contains(other) && compass.sides().all(mirrors)
        };
        let mut variants = Transform::all(compass).filter_map(|by| rules.transformed(tile, by));
        if let Some(image) = variants.find(is_image) {
            taken.extend([tile, image]);
            pairs.push([tile, image]);
        }
    }
}

/// Each pattern whose mirror image is a pattern too, with that image.
fn mirrored_patterns(model: &Model, axis: Axis) -> impl Iterator<Item = [TileId; 2]> {
    model.rules().tiles().filter_map(move |tile| {
        let (patterns, axis) = (model.patterns()?, axis.index());
        let image = patterns.shape().positions().map(|mut position| {
            position[axis] = patterns.shape().size()[axis] - 1 - position[axis];
            patterns.value(tile, position)
        });
        Some([tile, patterns.find(&image.collect::<Option<Vec<_>>>()?)?])
    })
}
