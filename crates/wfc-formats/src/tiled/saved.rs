//! Maps from Tiled.

use rustc_hash::FxHashMap;
use wfc_grid::{Region, Topology};
use wfc_model::{Cells, LegendEntry, MapData, Result, ValueId, bail, numbered};
use wfc_tiles::TileId;

use super::document::Node;
use super::frame::Frame;
use super::gid::{FLIPS, lowest, transform_of, trimmed};
use super::layer_count;
use super::map::TiledMap;
use crate::files::Files;
use crate::rules::RulesFile;
use crate::text::Source;

/// The rules fill the lowest layers. Tiles above those are an error in the start of a map.
pub(crate) fn read_saved(
    rules: &RulesFile,
    files: &dyn Files,
    source: &Source,
    start_of: Option<[u32; 3]>,
) -> Result<MapData> {
    let map = TiledMap::of(files, Node::parse(source)?)?;
    let (part, layers) = (map.whole(start_of.map(Region::of_size))?, layer_count(rules));
    if start_of.is_some() {
        let used = part.stacks().map(|stack| trimmed(stack).len()).max().unwrap_or(0);
        if used > layers {
            let name = &map.frame.layers[used - 1].name;
            bail!(
                "the layer \"{name}\" has tiles, but the rules fill only {layers}; use a copy of the map without it"
            );
        }
    }
    let (stacks, indices) = numbered(part.stacks().map(|stack| lowest(stack, layers)), "tiles")?;
    let value_of = value_finder(rules, &map.frame);
    let entry = |stack: &[u32]| LegendEntry {
        values: value_of(stack).into_iter().collect(),
        blank: stack.is_empty(),
    };
    let cells = Cells::Values { legend: stacks.into_iter().map(entry).collect(), indices };
    let mut data = MapData::new(&source.path, part.shape.wrapped(map.wrap)?, cells);
    (data.seed, data.window) = (map.seed, map.window);
    Ok(data)
}

/// Tells which value a cell of `map` holds, from its gids in the layers that the rules fill.
pub(super) fn value_finder(rules: &RulesFile, map: &Frame) -> impl Fn(&[u32]) -> Option<ValueId> {
    let model = rules.model();
    let looks = model.values().zip(&rules.looks);
    let known: FxHashMap<_, _> =
        looks.filter_map(|(value, look)| Some((trimmed(look.art.stack()?), value))).collect();
    let find = move |stack: &[u32]| match rules.project::<Frame>() {
        Some(own) => {
            let gids = stack.iter().map(|&gid| map.renumbered(gid, own));
            known.get(&gids.collect::<Option<Vec<_>>>()?[..]).copied()
        }
        None => model.find_value(map.class(*stack.first().filter(|&gid| gid & FLIPS == 0)?)?),
    };
    let has_square_variants = model.topology() == Topology::Square && model.patterns().is_none();
    move |stack| {
        // A tile flipped by hand may look like one of the rules' variants.
        find(stack).or_else(|| match *stack {
            [gid] if has_square_variants => {
                let tile = TileId::new(find(&[gid & !FLIPS])?.index());
                Some(model.value(model.rules().transformed(tile, transform_of(gid))?, [0; 3]))
            }
            _ => None,
        })
    }
}
