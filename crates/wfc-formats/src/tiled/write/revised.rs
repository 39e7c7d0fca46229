//! A Tiled map with new tiles in the layers that the rules fill, and all else as its author left it.

use std::io::Write;
use std::path::Path;

use rustc_hash::FxHashMap;
use wfc_grid::Region;
use wfc_model::{Result, Shown, ValueGrid, ValueId, bail};

use super::objects;
use crate::export::{Export, Format};
use crate::files::{Files, extension};
use crate::rules::{Look, RulesFile};
use crate::text::Source;
use crate::tiled::document::{Cells, Node, is_tiled_json, is_xml, write_changes};
use crate::tiled::frame::Frame;
use crate::tiled::gid::{lowest, trimmed};
use crate::tiled::layer_count;
use crate::tiled::map::{Part, TiledMap, visit_layers};
use crate::tiled::saved::value_finder;

/// The side of the chunks that Tiled saves.
const CHUNK: i64 = 16;

/// The Tiled map that this one is a new version of.
pub(crate) fn revised<'a>(export: &Export<'a>) -> Option<&'a Path> {
    export
        .original
        .filter(|original| export.format.is_tiled() && is_map_file(export.files, original))
}

pub(crate) fn is_map_file(files: &dyn Files, name: &Path) -> bool {
    match extension(name).as_str() {
        "tmx" | "tmj" => true,
        "json" => Source::read(files, name).is_ok_and(|source| is_tiled_json(&source)),
        _ => false,
    }
}

/// Whether the file that is there has nothing but cells that its new version will not.
pub(crate) fn is_kept_by_revision(export: &Export) -> Result<bool> {
    let Some(original) = revised(export) else { return Ok(false) };
    if export.files.real_name(original) == export.files.real_name(export.name) {
        return Ok(true);
    }
    let surroundings = |name: &Path| {
        let mut map = Node::parse(&Source::read(export.files, name)?)?;
        map.move_to(export.files, export.name)?;
        map.children.retain(|child| !objects::is_unedited(child));
        map.attributes.retain(|key, _| !key.starts_with("next"));
        visit_layers(&mut map, &mut 0, &mut |index, layer| {
            layer
                .children
                .retain(|child| child.name != "data" || index >= layer_count(export.rules));
        });
        let mut bytes = Vec::new();
        map.write(Format::Tmj, &|_, _| Ok(()), &mut bytes)?;
        Ok(serde_json::from_slice::<serde_json::Value>(&bytes).ok())
    };
    let wanted: Result<_> = surroundings(original);
    Ok(surroundings(export.name) == Ok(wanted?))
}

/// Writes the map at `original` again.
pub(super) fn write(
    export: &Export,
    shown: &Shown,
    original: &Path,
    out: &mut dyn Write,
) -> Result<()> {
    let source = Source::read(export.files, original)?;
    let old = TiledMap::of(export.files, Node::parse(&source)?)?;
    let part = old.whole(None)?;
    if part.shape.size() != shown.shape().size() {
        bail!("{} is {}, and the new map is {}", original.display(), part.shape, shown.shape());
    }
    let mut layers = new_layers(export.rules, &old.frame, &part, shown, original)?.into_iter();
    let mut new = old.root.clone();
    visit_layers(&mut new, &mut 0, &mut |_, layer| {
        let data = layer.children.iter_mut().find(|child| child.name == "data");
        if let Some((data, gids)) = data.zip(layers.next()) {
            let width = part.region.size[0] as usize;
            *data = Node::new("data").with("encoding", "csv");
            match old.bounds {
                Some(_) => data.cells = Some(Cells::Gids { gids, width }),
                None => data.children = chunks(part.region, &gids),
            }
        }
    });
    new.move_to(export.files, export.name)?;
    let [left, top, _] = part.region.origin;
    objects::update(&mut new, export, shown, old.frame.layout, [left, top])?;

    let no_fresh_cells = |_, _: &mut dyn Write| Ok(());
    if is_xml(&source) && export.format == Format::Tmx {
        let text = with_utf8_declared(&source.text);
        return write_changes(&text, &old.root, &new, &no_fresh_cells, out);
    }
    new.write(export.format, &no_fresh_cells, out)
}

/// The text with its declaration saying UTF-8, in which it is written, and at the same length.
fn with_utf8_declared(text: &str) -> std::borrow::Cow<'_, str> {
    let declaration = text.split_inclusive("?>").next().filter(|start| start.starts_with("<?xml"));
    match declaration.and_then(|declaration| declaration.to_ascii_uppercase().find("UTF-16")) {
        Some(at) if text.is_char_boundary(at + 7) => {
            format!("{}UTF-8{} {}", &text[..at], &text[at + 6..at + 7], &text[at + 7..]).into()
        }
        _ => text.into(),
    }
}

/// The gids of each layer that the rules fill.
fn new_layers(
    rules: &RulesFile,
    frame: &Frame,
    old: &Part,
    shown: &Shown,
    name: &Path,
) -> Result<Vec<Vec<u32>>> {
    let count = layer_count(rules).min(frame.layers.len());
    let mut layers = vec![Vec::with_capacity(old.region.volume()); count];
    let (find, fresh) = (value_finder(rules, frame), stacks(rules, frame));
    let mut found = FxHashMap::<&[u32], Option<ValueId>>::default();
    let mut before = old.stacks().map(|stack| lowest(stack, count));
    shown.each_row(|row, _| {
        for (&value, old) in row.iter().zip(&mut before) {
            // Several gids may mean one value, so a cell that keeps its value keeps its own.
            let fresh = fresh[value.index()].as_deref();
            let is_kept =
                fresh == Some(old) || *found.entry(old).or_insert_with(|| find(old)) == Some(value);
            let Some(stack) = (if is_kept { Some(old) } else { fresh }) else {
                bail!(
                    "{} has no tile set or layer for {}; add one in Tiled, or ban that tile",
                    name.display(),
                    rules.model().value_name(value)
                );
            };
            for (index, layer) in layers.iter_mut().enumerate() {
                layer.push(stack.get(index).copied().unwrap_or(0));
            }
        }
        Ok(())
    })?;
    Ok(layers)
}

/// Each value's gids in a map, if the map has the tile sets and layers for them.
fn stacks(rules: &RulesFile, map: &Frame) -> Vec<Option<Vec<u32>>> {
    let classes = map.tilesets.iter().rev().flat_map(|set| {
        let gid = |id: u32| set.first_gid.checked_add(id);
        set.tiles.iter().filter_map(move |(&id, tile)| Some((tile.class.as_deref()?, gid(id)?)))
    });
    let by_class: FxHashMap<_, _> = classes.collect();
    let fits = |stack: &Vec<u32>| stack.len() <= map.layers.len();
    let Some(own) = rules.project::<Frame>() else {
        let stacks = super::sheet::stacks(rules, |_, name| by_class.get(name).copied());
        return stacks.into_iter().map(|stack| stack.filter(fits)).collect();
    };
    let stack = |look: &Look| {
        trimmed(look.art.stack()?).iter().map(|&gid| own.renumbered(gid, map)).collect()
    };
    rules.looks.iter().map(|look| Option::filter(stack(look), fits)).collect()
}

/// The gids of a region as the chunks of an infinite map.
fn chunks(region: Region, gids: &[u32]) -> Vec<Node> {
    let covering = Region::spanning([0, 1, 2].map(|axis| {
        let range = region.range(axis);
        range.start.div_euclid(CHUNK)..(range.end - 1).div_euclid(CHUNK) + 1
    }));
    let chunk = |[x, y, _]: [i64; 3]| {
        let own =
            Region { origin: [x * CHUNK, y * CHUNK, 0], size: [CHUNK as u32, CHUNK as u32, 1] };
        let gids = own.positions().map(|at| region.index_of(at).map_or(0, |index| gids[index]));
        let mut chunk = Node::new("chunk").with("x", x * CHUNK).with("y", y * CHUNK);
        chunk.cells = Some(Cells::Gids { gids: gids.collect(), width: CHUNK as usize });
        chunk.with("width", CHUNK).with("height", CHUNK)
    };
    covering.positions().map(chunk).collect()
}
