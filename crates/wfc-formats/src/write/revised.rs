//! A Tiled map with new tiles in the layers that the rules fill, and all else as its author left it.

use std::io::Write;
use std::ops::Range;
use std::path::Path;

use rustc_hash::FxHashMap;
use wfc_tiles::TileId;

use super::Tokens;
use super::pending::folder_of;
use super::tmx::{relative, write_data};
use crate::error::{FormatError, Result, bail};
use crate::model::{Art, Model};
use crate::read::numbered;
use crate::saved::value_finder;
use crate::source::{Source, beside};
use crate::tiled::{Frame, TiledMap, lowest, trimmed};
use crate::values::{Stored, Values};
use crate::xml::{self, Element};

/// The text of a map before, between and after the `<data>` of the layers that the rules fill,
/// with its paths as a file in `folder` needs them.
pub(super) fn surroundings(model: &Model, path: &Path, folder: &Path) -> Result<Vec<String>> {
    let source = Source::read(path)?;
    let document = xml::parse(&source)?;
    let root = Element::root(&document, &source, "map")?;
    let is_moved = folder_of(path).canonicalize()? != folder.canonicalize()?;

    let (mut pieces, mut piece, mut copied) = (Vec::new(), String::new(), 0);
    // Ranges point elsewhere when an element came from an XML entity.
    let mut up_to = |skipped: Range<usize>| {
        let before = source.text.get(std::mem::replace(&mut copied, skipped.end)..skipped.start);
        before.ok_or_else(|| FormatError::new("the map uses XML entities; save it again in Tiled"))
    };
    for node in root.node.descendants() {
        let is_cells =
            node.has_tag_name("data") && node.parent().is_some_and(|of| of.has_tag_name("layer"));
        let key = match node.tag_name().name() {
            "tileset" | "image" => "source",
            "object" => "template",
            "export" => "target",
            "property" if node.attribute("type") == Some("file") => "value",
            _ => "",
        };
        let file = node.attribute_node(key).filter(|file| !file.value().is_empty());
        if is_cells && pieces.len() < model.layer_count() {
            pieces.push(std::mem::take(&mut piece) + up_to(node.range())?);
        } else if let Some(file) = file.filter(|_| is_moved) {
            piece += up_to(file.range_value())?;
            piece += &relative(&beside(path, file.value()), folder)?;
        }
    }
    pieces.push(piece + &source.text[copied..]);
    Ok(pieces)
}

/// Writes the map at `original` again, for `folder`.
pub(super) fn write(
    out: &mut impl Write,
    model: &Model,
    shown: &impl Values,
    original: &Path,
    folder: &Path,
) -> Result<()> {
    let old = TiledMap::read(original, &mut |_, _| Ok(()))?;
    let (shape, name) = (*shown.shape(), original.display());
    if old.shape.size() != shape.size() {
        bail!("{name} is {}, and the new map is {shape}", old.shape);
    }
    // Several gids may mean one value, so a cell that keeps its value keeps its own.
    let (value_of, fresh) = (value_finder(model, &old.frame), stacks(model, &old.frame));
    let (mut before, mut cells) = (old.stacks(), Vec::new());
    shown.each_row(|row, _| {
        for (&value, stack) in row.iter().zip(&mut before) {
            let (value, stack) = (value as usize, lowest(stack, model.layer_count()));
            let kept = (value_of(stack) == Some(TileId::new(value))).then_some(stack);
            let Some(stack) = kept.or(fresh[value].as_deref()) else {
                let tile = &model.looks[value].name;
                bail!(
                    "{name} has no tile set or layer for {tile}; add one in Tiled, or ban that tile"
                );
            };
            cells.push(stack);
        }
        Ok(())
    })?;
    let (used, values) = numbered(cells.into_iter(), "tiles")?;
    let cells = Stored { shape, values: values.into_iter().map(u32::from).collect() };
    for (index, piece) in surroundings(model, original, folder)?.iter().enumerate() {
        if let Some(layer) = index.checked_sub(1) {
            let gids = used.iter().map(|stack| stack.get(layer).unwrap_or(&0).to_string());
            write_data(out, &cells, Tokens::new(gids))?;
        }
        out.write_all(piece.as_bytes())?;
    }
    Ok(())
}

/// Each value's gids in a map, if the map has the tile sets and layers for them.
fn stacks(model: &Model, map: &Frame) -> Vec<Option<Vec<u32>>> {
    let classes = map.tilesets.iter().rev().flat_map(|set| {
        set.classes
            .iter()
            .filter_map(|(id, class)| Some((&**class, set.first_gid.checked_add(*id)?)))
    });
    let by_class: FxHashMap<_, _> = classes.collect();
    let stacks = model.looks.iter().map(|look| match (&look.art, &model.frame) {
        (Art::Stack(stack), Some(own)) => {
            let stack = Some(trimmed(stack)).filter(|used| used.len() <= map.layers.len());
            stack?.iter().map(|&gid| own.renumbered(gid, map)).collect()
        }
        _ => Some(vec![*by_class.get(&*look.name)?]),
    });
    stacks.collect()
}
