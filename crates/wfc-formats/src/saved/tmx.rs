//! Maps from Tiled.

use std::path::Path;

use rustc_hash::FxHashMap;
use wfc_grid::Topology;
use wfc_tiles::TileId;

use super::painting::{Mark, Painting};
use crate::error::{Result, bail};
use crate::model::{Art, Model};
use crate::read::numbered;
use crate::tiled::{FLIPS, Frame, TiledMap, lowest, transform_of, trimmed};

/// The rules fill the lowest layers. Tiles above those are an error if they must all count.
pub(super) fn read(model: &Model, path: &Path, all_count: bool) -> Result<Painting> {
    let (map, layers) = (TiledMap::read(path, &mut |_, _| Ok(()))?, model.layer_count());
    let used = map.stacks().map(|stack| trimmed(stack).len()).max().unwrap_or(0);
    if all_count && used > layers {
        let name = &map.frame.layers[used - 1].name;
        bail!(
            "the layer \"{name}\" has tiles, but the rules fill only {layers}; use a copy of the map without it"
        );
    }
    let (stacks, marks) = numbered(map.stacks().map(|stack| lowest(stack, layers)), "tiles")?;
    let value_of = value_finder(model, &map.frame);
    let mark = |stack: &[u32]| Mark {
        values: value_of(stack).into_iter().collect(),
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

/// Tells which value a cell of `map` holds, from its gids in the layers that the rules fill.
pub(crate) fn value_finder(model: &Model, map: &Frame) -> impl Fn(&[u32]) -> Option<TileId> {
    let known = model.looks.iter().enumerate().filter_map(|(value, look)| match &look.art {
        Art::Stack(stack) => Some((trimmed(stack), TileId::new(value))),
        _ => None,
    });
    let known: FxHashMap<_, _> = known.collect();
    let find = move |stack: &[u32]| match &model.frame {
        Some(own) => {
            let gids = stack.iter().map(|&gid| map.renumbered(gid, own));
            known.get(&gids.collect::<Option<Vec<_>>>()?[..]).copied()
        }
        None => model.find_value(map.class(*stack.first().filter(|&gid| gid & FLIPS == 0)?)?),
    };
    move |stack| {
        // A tile flipped by hand may look like one of the rules' variants.
        find(stack).or_else(|| match *stack {
            [gid] if model.topology == Topology::Square && model.patterns.is_none() => {
                model.rules.transformed(find(&[gid & !FLIPS])?, transform_of(gid))
            }
            _ => None,
        })
    }
}
