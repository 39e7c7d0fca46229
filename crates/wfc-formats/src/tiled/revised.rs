//! A Tiled map with new tiles in the layers that the rules fill, and all else as its author left it.

use std::io::Write;
use std::ops::Range;
use std::path::Path;

use rustc_hash::FxHashMap;
use wfc_model::{FormatError, Result, Shown, Stored, ValueGrid, ValueId, bail, numbered};

use super::saved::value_finder;
use super::write::{relative, write_data};
use super::{Frame, TiledMap, layer_count, lowest, trimmed};
use crate::export::{Export, Format};
use crate::files::{beside, extension};
use crate::rules::RulesFile;
use crate::text::xml::{self, Element};
use crate::text::{Source, Tokens};

/// The Tiled map that this one is a new version of.
pub(crate) fn revised<'a>(export: &Export<'a>) -> Option<&'a Path> {
    export.original.filter(|original| export.format == Format::Tmx && extension(original) == "tmx")
}

/// Whether the file that is there has nothing but cells that its new version will not.
pub(crate) fn is_kept_by_revision(export: &Export) -> Result<bool> {
    let Some(original) = revised(export) else { return Ok(false) };
    Ok(surroundings(export, export.name) == Ok(surroundings(export, original)?))
}

/// The text of a map before, between and after the `<data>` of the layers that the rules fill,
/// with its paths as a file in `folder` needs them.
fn surroundings(export: &Export, path: &Path) -> Result<Vec<String>> {
    let source = Source::read(export.files, path)?;
    let document = xml::parse(&source)?;
    let root = Element::root(&document, &source, "map")?;
    let is_moved = relative(export, &path.with_file_name("a"))? != "a";

    let (mut pieces, mut piece, mut copied) = (Vec::new(), String::new(), 0);
    // Ranges point elsewhere when an element came from an XML entity.
    let mut up_to = |skipped: Range<usize>| {
        let before = source.text.get(std::mem::replace(&mut copied, skipped.end)..skipped.start);
        before.ok_or_else(|| FormatError::from("the map uses XML entities; save it again in Tiled"))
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
        if is_cells && pieces.len() < layer_count(export.rules) {
            pieces.push(std::mem::take(&mut piece) + up_to(node.range())?);
        } else if let Some(file) = file.filter(|_| is_moved) {
            piece += up_to(file.range_value())?;
            piece += &relative(export, &beside(path, file.value()))?;
        }
    }
    pieces.push(piece + &source.text[copied..]);
    Ok(pieces)
}

/// Writes the map at `original` again, for `folder`.
pub(super) fn write(
    export: &Export,
    shown: &Shown,
    original: &Path,
    out: &mut dyn Write,
) -> Result<()> {
    let model = export.rules;
    let old = TiledMap::read(export.files, original, &mut |_, _| Ok(()))?;
    let (shape, name) = (*shown.shape(), original.display());
    if old.shape.size() != shape.size() {
        bail!("{name} is {}, and the new map is {shape}", old.shape);
    }
    // Several gids may mean one value, so a cell that keeps its value keeps its own.
    let (value_of, fresh) = (value_finder(model, &old.frame), stacks(model, &old.frame));
    let (mut before, mut cells) = (old.stacks(), Vec::new());
    shown.each_row(|row, _| {
        for (&value, stack) in row.iter().zip(&mut before) {
            let (value, stack) = (value, lowest(stack, layer_count(export.rules)));
            let kept = (value_of(stack) == Some(value)).then_some(stack);
            let Some(stack) = kept.or(fresh[value.index()].as_deref()) else {
                let tile = model.model().value_name(value);
                bail!(
                    "{name} has no tile set or layer for {tile}; add one in Tiled, or ban that tile"
                );
            };
            cells.push(stack);
        }
        Ok(())
    })?;
    let (used, values) = numbered(cells.into_iter(), "tiles")?;
    let cells = Stored::new(shape, values.into_iter().map(|at| ValueId::new(at.into())).collect())?;
    for (index, piece) in surroundings(export, original)?.iter().enumerate() {
        if let Some(layer) = index.checked_sub(1) {
            let gids = used.iter().map(|stack| stack.get(layer).unwrap_or(&0).to_string());
            write_data(out, &cells, Tokens::new(gids))?;
        }
        out.write_all(piece.as_bytes())?;
    }
    Ok(())
}

/// Each value's gids in a map, if the map has the tile sets and layers for them.
fn stacks(model: &RulesFile, map: &Frame) -> Vec<Option<Vec<u32>>> {
    let classes = map.tilesets.iter().rev().flat_map(|set| {
        set.classes
            .iter()
            .filter_map(|(id, class)| Some((&**class, set.first_gid.checked_add(*id)?)))
    });
    let by_class: FxHashMap<_, _> = classes.collect();
    let stacks = model.looks.iter().zip(model.model().values()).map(|(look, value)| {
        match (look.art.stack(), model.project::<Frame>()) {
            (Some(stack), Some(own)) => {
                let stack = Some(trimmed(stack)).filter(|used| used.len() <= map.layers.len());
                stack?.iter().map(|&gid| own.renumbered(gid, map)).collect()
            }
            _ => Some(vec![*by_class.get(model.model().value_name(value))?]),
        }
    });
    stacks.collect()
}
