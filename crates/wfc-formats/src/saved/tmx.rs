//! Maps from Tiled.

use std::path::Path;

use rustc_hash::FxHashMap;
use wfc_grid::Topology;
use wfc_tiles::TileId;

use super::painting::{Mark, Painting};
use crate::error::{Result, bail};
use crate::model::{Art, Model};
use crate::read::numbered;
use crate::tiled::{FLIPS, Frame, TiledMap, transform_of, trimmed};

pub(super) fn read(model: &Model, path: &Path) -> Result<Painting> {
    let map = TiledMap::read(path, &mut |_, _| Ok(()))?;
    let (stacks, marks) = numbered(map.stacks().map(trimmed), "tiles")?;
    let layers = model.frame.as_ref().map_or(1, |frame| frame.layers.len());
    if let Some(used) = stacks.iter().map(|stack| stack.len()).max().filter(|&used| used > layers) {
        let name = &map.frame.layers[used - 1].name;
        bail!(
            "the layer \"{name}\" has tiles, but the rules fill only {layers}; use a copy of the map without it"
        );
    }
    let known = model.looks.iter().enumerate().filter_map(|(value, look)| match &look.art {
        Art::Stack(stack) => Some((trimmed(stack), TileId::new(value))),
        _ => None,
    });
    let known: FxHashMap<_, _> = known.collect();
    let find = |stack: &[u32]| match &model.frame {
        Some(own) => {
            let gids = stack.iter().map(|&gid| renumbered(gid, &map.frame, own));
            known.get(&gids.collect::<Option<Vec<_>>>()?[..]).copied()
        }
        None => model.find_value(map.frame.class(*stack.first().filter(|&gid| gid & FLIPS == 0)?)?),
    };
    // A tile flipped by hand may look like one of the rules' variants.
    let find_flipped = |stack: &[u32]| match *stack {
        [gid] if model.topology == Topology::Square && model.patterns.is_none() => {
            model.rules.transformed(find(&[gid & !FLIPS])?, transform_of(gid))
        }
        _ => None,
    };
    let mark = |stack: &[u32]| Mark {
        values: find(stack).or_else(|| find_flipped(stack)).into_iter().collect(),
        blank: stack.is_empty(),
    };
    let (legend, marks) =
        (stacks.into_iter().map(mark).collect(), marks.into_iter().map(u32::from));
    Ok(Painting {
        shape: map.shape,
        of_tiles: false,
        legend,
        marks: marks.collect(),
        seed: map.seed,
        window: map.window,
    })
}

/// A gid of one map as another map numbers it. Tile sets are matched by name.
fn renumbered(gid: u32, from: &Frame, to: &Frame) -> Option<u32> {
    let Some((index, id)) = from.locate(gid) else { return Some(0) };
    let mut candidates = to.tilesets.get(index).into_iter().chain(&to.tilesets);
    let same = candidates.find(|set| set.name == from.tilesets[index].name)?;
    Some((same.first_gid + id) | (gid & FLIPS))
}
