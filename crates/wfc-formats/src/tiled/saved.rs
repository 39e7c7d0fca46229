//! Maps from Tiled.

use rustc_hash::FxHashMap;
use wfc_grid::{Region, Topology};
use wfc_model::{Cells, EMPTY, LegendEntry, MapData, Model, Result, ValueId, bail, numbered};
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
    let (model, value_of) = (rules.model(), value_finder(rules, &map.frame));
    let values_of = |stack: &[u32]| match model.upper_layers() {
        [] => value_of(stack).map(|value| vec![value]),
        _ => model.find_stack(&stack_name(rules, &map.frame, stack)?),
    };
    let values: Vec<Option<Vec<ValueId>>> = stacks.iter().map(|stack| values_of(stack)).collect();
    let cells = |(layer, own): (usize, &Model), indices| {
        let empty = layer.checked_sub(1).map(|upper| model.upper_layers()[upper].empty());
        let entry = |(stack, values): (&&[u32], &Option<Vec<ValueId>>)| {
            let value = values.as_ref().map(|values| values[layer]);
            let blank =
                if layer == 0 { stack.is_empty() } else { value.is_none() || value == empty };
            LegendEntry {
                values: value.map_or_else(Vec::new, |value| alike(rules, own, value)),
                blank,
            }
        };
        Cells::Values { legend: stacks.iter().zip(&values).map(entry).collect(), indices }
    };
    let upper_layers =
        model.layers().enumerate().skip(1).map(|layer| cells(layer, indices.clone())).collect();
    let mut data =
        MapData::new(&source.path, part.shape.wrapped(map.wrap)?, cells((0, model), indices));
    data.upper_layers = upper_layers;
    (data.seed, data.window) = (map.seed, map.window);
    Ok(data)
}

/// The values that have the same gids as this one: in rules from Tiled, its copies in stamps do.
fn alike(rules: &RulesFile, layer: &Model, value: ValueId) -> Vec<ValueId> {
    if layer.rules().pieces().is_empty() || rules.project::<Frame>().is_none() {
        return vec![value];
    }
    let original = layer.rules().original(TileId::new(value.index()));
    layer
        .rules()
        .with_copies(original.into())
        .iter()
        .map(|tile| ValueId::new(tile.index()))
        .collect()
}

/// What the rules call the gids in a cell of `map`, as in `grass+flower`.
fn stack_name(rules: &RulesFile, map: &Frame, stack: &[u32]) -> Option<String> {
    if let Some(own) = rules.project::<Frame>() {
        let gids = stack.iter().map(|&gid| map.renumbered(gid, own)).collect::<Option<Vec<_>>>()?;
        return Some(own.name(if gids.is_empty() { &[0] } else { &gids }));
    }
    let class = |&gid: &u32| {
        if gid == 0 { Some(EMPTY) } else { map.class(gid).filter(|_| gid & FLIPS == 0) }
    };
    Some(stack.iter().map(class).collect::<Option<Vec<_>>>()?.join("+"))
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
        None => model.find_value(&stack_name(rules, map, stack)?),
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
