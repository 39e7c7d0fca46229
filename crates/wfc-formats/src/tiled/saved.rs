//! Maps from Tiled.

use std::path::Path;

use rustc_hash::FxHashMap;
use wfc_grid::Topology;
use wfc_model::{Cells, LegendEntry, MapData, Result, ValueId, bail, numbered};
use wfc_tiles::TileId;

use super::{FLIPS, Frame, TiledMap, layer_count, lowest, transform_of, trimmed};
use crate::files::Files;
use crate::rules::RulesFile;

/// The rules fill the lowest layers. Tiles above those are an error if they must all count.
pub(crate) fn read_saved(
    rules: &RulesFile,
    files: &dyn Files,
    path: &Path,
    all_count: bool,
) -> Result<MapData> {
    let (map, layers) = (TiledMap::read(files, path, &mut |_, _| Ok(()))?, layer_count(rules));
    let used = map.stacks().map(|stack| trimmed(stack).len()).max().unwrap_or(0);
    if all_count && used > layers {
        let name = &map.frame.layers[used - 1].name;
        bail!(
            "the layer \"{name}\" has tiles, but the rules fill only {layers}; use a copy of the map without it"
        );
    }
    let (stacks, indices) = numbered(map.stacks().map(|stack| lowest(stack, layers)), "tiles")?;
    let value_of = value_finder(rules, &map.frame);
    let mark = |stack: &[u32]| LegendEntry {
        values: value_of(stack).into_iter().collect(),
        blank: stack.is_empty(),
    };
    let cells = Cells::Values { legend: stacks.into_iter().map(mark).collect(), indices };
    Ok(MapData {
        source: path.to_owned(),
        shape: map.shape,
        cells,
        upper_layers: Vec::new(),
        seed: map.seed,
        window: map.window,
    })
}

/// Tells which value a cell of `map` holds, from its gids in the layers that the rules fill.
pub(super) fn value_finder(rules: &RulesFile, map: &Frame) -> impl Fn(&[u32]) -> Option<ValueId> {
    let model = rules.model();
    let known = model
        .values()
        .zip(&rules.looks)
        .filter_map(|(value, look)| Some((trimmed(look.art.stack()?), value)));
    let known: FxHashMap<_, _> = known.collect();
    let find = move |stack: &[u32]| match rules.project::<Frame>() {
        Some(own) => {
            let gids = stack.iter().map(|&gid| map.renumbered(gid, own));
            known.get(&gids.collect::<Option<Vec<_>>>()?[..]).copied()
        }
        None => model.find_value(map.class(*stack.first().filter(|&gid| gid & FLIPS == 0)?)?),
    };
    move |stack| {
        // A tile flipped by hand may look like one of the rules' variants.
        find(stack).or_else(|| match *stack {
            [gid] if model.topology() == Topology::Square && model.patterns().is_none() => {
                let tile = TileId::new(find(&[gid & !FLIPS])?.index());
                Some(model.value(model.rules().transformed(tile, transform_of(gid))?, [0; 3]))
            }
            _ => None,
        })
    }
}
