//! Tiled maps. Rules from Tiled keep their tile sets; other rules get a sheet of their art.

use std::fmt::Write as _;
use std::io::Write;
use std::path::{Path, PathBuf};

use wfc_grid::{Shape, Topology};
use wfc_model::{Result, Shown, Stored, ValueGrid, ValueId, Window};
use wfc_render::{Atlas, Layout};

use super::revised::revised;
use super::{Frame, Layer, Origin, Tileset, layer_count};
use crate::export::Export;
use crate::picture::write_png_rows;
use crate::rules::RulesFile;
use crate::text::Tokens;

/// The name of the tile set that is made from the art of other rules.
pub(super) const OWN_TILESET: &str = "tiles";

pub(crate) fn write_map(export: &Export, shown: &Shown, out: &mut dyn Write) -> Result<()> {
    if let Some(original) = revised(export) {
        return super::revised::write(export, shown, original, out);
    }
    let (rules, shape, plain) = (export.rules, shown.shape(), [Layer::plain()]);
    let (layout, layers, tilesets) = match rules.project::<Frame>() {
        Some(frame) => {
            let tilesets = frame.tilesets.iter().map(|set| reference(set, export));
            (frame.layout, &frame.layers[..], tilesets.collect::<Result<String>>()?)
        }
        None => (rules.atlas()?.layout(), &plain[..], own_tileset(export)?),
    };
    write_header(
        out,
        shape,
        layout,
        layers.len(),
        export.seed.unwrap_or(0),
        export.window.as_ref(),
    )?;
    out.write_all(tilesets.as_bytes())?;
    for (index, layer) in layers.iter().enumerate() {
        let gids = rules
            .looks
            .iter()
            .zip(1..)
            .map(|(look, own)| look.art.stack().map_or(own, |stack| stack[index]).to_string());
        write_layer(out, index + 1, layer, shown, Tokens::new(gids))?;
    }
    Ok(writeln!(out, "</map>")?)
}

pub(crate) fn bytes_per_cell(export: &Export) -> Result<usize> {
    if sheet_name(export).is_some() {
        export.rules.atlas()?;
    }
    Ok(6 * layer_count(export.rules))
}

/// Where the art of rules that are not from Tiled goes.
pub(crate) fn sheet_name(export: &Export) -> Option<PathBuf> {
    let is_needed = export.rules.project::<Frame>().is_none() && revised(export).is_none();
    is_needed.then(|| export.name.with_extension("tiles.png"))
}

fn sheet_shape(rules: &RulesFile) -> Result<Shape> {
    let count = rules.looks.len() as u32;
    Ok(Shape::new(Topology::Square, [count.isqrt(), count.div_ceil(count.isqrt()), 1])?)
}

pub(crate) fn write_sheet(rules: &RulesFile, out: &mut dyn Write) -> Result<()> {
    let (atlas, shape) = (rules.atlas()?, sheet_shape(rules)?);
    let sprites = rules.model().values().map(|value| atlas.cell_sprite(value));
    let sheet = Atlas::of_cells(Topology::Square, sprites.collect());
    let values = Stored::new(shape, (0..shape.volume()).map(ValueId::new).collect())?;
    write_png_rows(sheet.picture_size(&shape), None, |emit| sheet.paint(&values, emit), out)
}

fn write_header(
    out: &mut dyn Write,
    shape: &Shape,
    layout: Layout,
    layers: usize,
    seed: u64,
    window: Option<&Window>,
) -> Result<()> {
    let ([width, height, _], [across, down]) = (shape.size(), layout.cell);
    let orientation = match shape.topology() {
        Topology::Hex(stagger) => format!(
            r#"orientation="hexagonal" hexsidelength="{}" staggeraxis="{}" staggerindex="{}""#,
            layout.hex_side,
            stagger.axis(),
            if stagger.is_shifted(1) { "odd" } else { "even" },
        ),
        _ => r#"orientation="orthogonal""#.to_owned(),
    };
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        out,
        r#"<map version="1.10" {orientation} renderorder="right-down" width="{width}" height="{height}" tilewidth="{across}" tileheight="{down}" infinite="0" nextlayerid="{}" nextobjectid="1">"#,
        layers + 1
    )?;
    writeln!(out, " <properties>\n  <property name=\"seed\" value=\"{seed}\"/>")?;
    for axis in shape.topology().axes().iter().filter(|axis| shape.wrap()[axis.index()]) {
        writeln!(out, r#"  <property name="wrap_{axis}" type="bool" value="true"/>"#)?;
    }
    for (axis, Window { origin, bounds }) in
        shape.topology().axes().iter().zip(window.iter().cycle())
    {
        writeln!(out, r#"  <property name="origin_{axis}" value="{}"/>"#, origin[axis.index()])?;
        if let Some(length) = bounds[axis.index()] {
            writeln!(out, r#"  <property name="bound_{axis}" value="{length}"/>"#)?;
        }
    }
    Ok(writeln!(out, " </properties>")?)
}

fn write_layer(
    out: &mut dyn Write,
    id: usize,
    layer: &Layer,
    shown: &impl ValueGrid,
    gids: Tokens,
) -> Result<()> {
    let ([width, height, _], name) = (shown.shape().size(), escaped(&layer.name));
    write!(out, r#" <layer id="{id}" name="{name}" width="{width}" height="{height}""#)?;
    let settings = [
        ("opacity", layer.opacity, 1.0),
        ("visible", f64::from(u8::from(layer.visible)), 1.0),
        ("offsetx", layer.offset[0], 0.0),
        ("offsety", layer.offset[1], 0.0),
    ];
    for (key, value, _) in settings.iter().filter(|(_, value, usual)| value != usual) {
        write!(out, r#" {key}="{value}""#)?;
    }
    write!(out, ">{}\n  ", layer.properties)?;
    write_data(out, shown, gids)?;
    Ok(writeln!(out, "\n </layer>")?)
}

pub(super) fn write_data(
    out: &mut dyn Write,
    shown: &impl ValueGrid,
    mut gids: Tokens,
) -> Result<()> {
    write!(out, r#"<data encoding="csv">"#)?;
    shown.each_row(|row, [y, _]| {
        out.write_all(if y == 0 { b"\n" } else { b",\n" })?;
        Ok(out.write_all(gids.joined(row.iter().map(|value| value.index())))?)
    })?;
    Ok(write!(out, "\n</data>")?)
}

/// The `<tileset>` element by which a map in `folder` uses a tile set.
fn reference(tileset: &Tileset, export: &Export) -> Result<String> {
    let first_gid = tileset.first_gid;
    match &tileset.origin {
        Origin::File(path) => Ok(format!(
            " <tileset firstgid=\"{first_gid}\" source=\"{}\"/>\n",
            relative(export, path)?
        )),
        Origin::Embedded(text, paths) => {
            let (mut element, mut copied) = (" ".to_owned(), 0);
            for (range, path) in paths {
                // Ranges point elsewhere when an element came from an XML entity.
                let Some(before) = text.get(copied..range.start) else { continue };
                element += &(before.to_owned() + &relative(export, path)?);
                copied = range.end;
            }
            Ok(element + text.get(copied..).unwrap_or_default() + "\n")
        }
    }
}

pub(super) fn relative(export: &Export, path: &Path) -> Result<String> {
    Ok(escaped(&crate::files::relative(export.files, export.name, path)?))
}

/// A tile set in which tile K is value K and has its name for a class.
fn own_tileset(export: &Export) -> Result<String> {
    let (model, shape) = (export.rules.model(), sheet_shape(export.rules)?);
    let ([across, down, _], [columns, rows, _]) = (export.rules.atlas()?.cell_size(), shape.size());
    let (width, height, slots) = (across * columns, down * rows, shape.volume());
    let source = relative(export, &export.name.with_extension("tiles.png"))?;
    let mut element = format!(
        " <tileset firstgid=\"1\" name=\"{OWN_TILESET}\" tilewidth=\"{across}\" tileheight=\"{down}\" tilecount=\"{slots}\" columns=\"{columns}\">\n  <image source=\"{source}\" width=\"{width}\" height=\"{height}\"/>\n"
    );
    for (id, value) in model.values().enumerate() {
        _ = writeln!(element, r#"  <tile id="{id}" type="{}"/>"#, escaped(model.value_name(value)));
    }
    Ok(element + " </tileset>\n")
}

fn escaped(text: &str) -> String {
    let entities =
        [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("'", "&apos;")];
    let plain = wfc_model::printable(text);
    entities.iter().fold(plain, |text, (letter, entity)| text.replace(letter, entity))
}
