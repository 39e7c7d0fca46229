//! The tile set of rules that are not from Tiled, in which tile K is value K.

use std::io::Write;
use std::path::{Path, PathBuf};

use wfc_grid::{Shape, Topology};
use wfc_model::{Result, Stored, ValueId, bail};
use wfc_render::{Atlas, Picture};

use super::{checksum, plain_layer, revised};
use crate::export::Export;
use crate::files::{read_bytes, relative};
use crate::picture::{comment_of, decode, write_png_rows};
use crate::rules::RulesFile;
use crate::tiled::document::Node;
use crate::tiled::frame::{Frame, Orientation};

pub(super) const NAME: &str = "tiles";

/// Where the art goes, if the map needs a sheet.
pub(crate) fn sheet_name(export: &Export) -> Option<PathBuf> {
    let is_needed = export.rules.project::<Frame>().is_none() && revised(export).is_none();
    is_needed.then(|| name_beside(export.name))
}

fn name_beside(map: &Path) -> PathBuf {
    map.with_extension("tiles.png")
}

fn shape(rules: &RulesFile) -> Result<Shape> {
    let count = rules.looks.len() as u32;
    Ok(Shape::new(Topology::Square, [count.isqrt(), count.div_ceil(count.isqrt()), 1])?)
}

/// A map with one layer, and a tile set whose tiles have their names for classes.
pub(super) fn skeleton(export: &Export) -> Result<Node> {
    let (model, layout) = (export.rules.model(), export.rules.atlas()?.layout());
    let ([across, down], [columns, rows, _]) = (layout.cell, shape(export.rules)?.size());
    let source = relative(export.files, export.name, &name_beside(export.name))?;
    let image = Node::new("image").with("source", source);
    let image = image.with("width", across * columns).with("height", down * rows);
    let tile = |value: ValueId| {
        Node::new("tile").with("id", value.index()).with("type", model.value_name(value))
    };
    let tileset = Node::new("tileset").with("firstgid", 1).with("name", NAME);
    let tileset = tileset.with("tilewidth", across).with("tileheight", down);
    let tileset = tileset.with("tilecount", columns * rows).with("columns", columns);

    let mut map = Node::new("map").with("tilewidth", across).with("tileheight", down);
    if let Topology::Hex(_) = model.topology() {
        map = map
            .with("orientation", Orientation::Hexagonal.name())
            .with("hexsidelength", layout.hex_side);
    }
    Ok(map.with_children([
        tileset.with_children([image]).with_children(model.values().map(tile)),
        plain_layer(),
    ]))
}

fn picture(rules: &RulesFile) -> Result<Picture> {
    let (atlas, shape) = (rules.atlas()?, shape(rules)?);
    let sprites = rules.model().values().map(|value| atlas.cell_sprite(value));
    let values = Stored::new(shape, (0..shape.volume()).map(ValueId::new).collect())?;
    Atlas::of_cells(Topology::Square, sprites.collect()).picture(&values)
}

fn comment(pixels: &[u8]) -> String {
    format!("A sheet of tiles made by wfc, with the checksum {}", checksum([pixels]))
}

pub(crate) fn write_sheet(rules: &RulesFile, out: &mut dyn Write) -> Result<()> {
    let picture = picture(rules)?;
    let (width, height) = picture.dimensions();
    let mut rows = picture.as_chunks().0.chunks(width as usize);
    let size = [width.into(), height.into()];
    write_png_rows(size, Some(comment(&picture)), |emit| rows.try_for_each(emit), out)
}

/// Fails when the sheet's name is that of a picture that was not made here, or was edited since.
pub(crate) fn check_sheet_is_ours(export: &Export) -> Result<()> {
    let Some(name) = sheet_name(export).filter(|name| export.files.exists(name)) else {
        return Ok(());
    };
    let check = || {
        let bytes = read_bytes(export.files, &name)?;
        if let Ok(old) = decode(&bytes) {
            let pixels = old.pixels().as_flattened();
            if comment_of(&bytes) == Some(comment(pixels))
                || picture(export.rules)?.as_raw() == pixels
            {
                return Ok(());
            }
        }
        bail!(
            WouldLoseData,
            "the art of {} goes in this file, which holds another picture; give the map another name, or remove the file first",
            export.name.display()
        )
    };
    check().map_err(|error| error.in_file(&name))
}
