//! The tile set of rules that are not from Tiled, in which tile K is value K. The values of
//! upper layers follow those of the ground.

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
use crate::tiled::gid::trimmed;

pub(super) const NAME: &str = "tiles";

/// Where the art goes, if the map needs a sheet.
pub(crate) fn sheet_name(export: &Export) -> Option<PathBuf> {
    let is_needed = export.rules.project::<Frame>().is_none() && revised(export).is_none();
    is_needed.then(|| name_beside(export.name))
}

fn name_beside(map: &Path) -> PathBuf {
    map.with_extension("tiles.png")
}

/// Each tile of the sheet, as a layer's number and one of its values.
fn values(rules: &RulesFile) -> impl Iterator<Item = (usize, ValueId)> {
    let layers = rules.layered().model().layers().enumerate();
    layers.flat_map(|(layer, model)| model.values().map(move |value| (layer, value)))
}

/// For each of the rules' values, what stands for it in each layer. `gid` is told a tile's number
/// in the sheet and its name.
pub(super) fn stacks(
    rules: &RulesFile,
    gid: impl Fn(u32, &str) -> Option<u32>,
) -> Vec<Option<Vec<u32>>> {
    let (own, layered) = (rules.model(), rules.layered().model());
    let stack = |value: ValueId| {
        let values = match layered.upper_layers() {
            [] => vec![value],
            _ => layered.find_stack(own.value_name(value))?,
        };
        let (mut gids, mut first) = (Vec::new(), 0);
        for (layer, (model, value)) in layered.layers().zip(values).enumerate() {
            let is_empty = layer > 0 && layered.upper_layers()[layer - 1].empty() == value;
            gids.push(if is_empty {
                0
            } else {
                gid(first + value.index() as u32, model.value_name(value))?
            });
            first += model.value_count() as u32;
        }
        Some(trimmed(&gids).to_vec())
    };
    own.values().map(stack).collect()
}

/// The art of each tile of the sheet.
fn art(rules: &RulesFile) -> Result<Atlas> {
    let layers = rules.layered().layers().map(RulesFile::atlas).collect::<Result<Vec<_>>>()?;
    let nothing = ValueId::new(u32::MAX as usize);
    let alone = |(own, value)| {
        (0..layers.len()).map(|layer| if layer == own { value } else { nothing }).collect()
    };
    Ok(Atlas::stacked(&layers, &values(rules).map(alone).collect::<Vec<_>>()))
}

fn shape(rules: &RulesFile) -> Result<Shape> {
    let count = values(rules).count() as u32;
    Ok(Shape::new(Topology::Square, [count.isqrt(), count.div_ceil(count.isqrt()), 1])?)
}

/// A map with the rules' layers, and a tile set whose tiles have their names for classes.
pub(super) fn skeleton(export: &Export) -> Result<Node> {
    let (model, layout) = (export.rules.layered().model(), art(export.rules)?.layout());
    let ([across, down], [columns, rows, _]) = (layout.cell, shape(export.rules)?.size());
    let source = relative(export.files, export.name, &name_beside(export.name))?;
    let image = Node::new("image").with("source", source);
    let image = image.with("width", across * columns).with("height", down * rows);
    let names =
        model.layers().flat_map(|layer| layer.values().map(|value| layer.value_name(value)));
    let tiles =
        names.enumerate().map(|(id, name)| Node::new("tile").with("id", id).with("type", name));
    let tileset = Node::new("tileset").with("firstgid", 1).with("name", NAME);
    let tileset = tileset.with("tilewidth", across).with("tileheight", down);
    let tileset = tileset.with("tilecount", columns * rows).with("columns", columns);

    let mut map = Node::new("map").with("tilewidth", across).with("tileheight", down);
    if let Topology::Hex(_) = model.topology() {
        map = map
            .with("orientation", Orientation::Hexagonal.name())
            .with("hexsidelength", layout.hex_side);
    }
    let upper =
        model.upper_layers().iter().map(|layer| Node::new("layer").with("name", layer.name()));
    let tileset = tileset.with_children([image]).with_children(tiles);
    Ok(map.with_children([tileset, plain_layer()]).with_children(upper))
}

fn picture(rules: &RulesFile) -> Result<Picture> {
    let (atlas, shape) = (art(rules)?, shape(rules)?);
    // The sheet must be small enough to read again.
    let pixels = atlas.cell_size().map(u128::from).iter().product::<u128>();
    crate::files::check_input_size(4 * pixels * shape.volume() as u128)?;
    let sprites = (0..values(rules).count()).map(|tile| atlas.cell_sprite(ValueId::new(tile)));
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
