//! Tiled maps. Rules from Tiled keep their tile sets; other rules get a sheet of their art.

use std::fmt::Write as _;
use std::io::Write;
use std::path::{Path, PathBuf};

use wfc_grid::{Shape, Topology};

use super::pending::{Pending, folder_of};
use super::{Tokens, png};
use crate::draw::{Atlas, Layout, Sprite};
use crate::error::{Result, bail};
use crate::model::{Art, Model};
use crate::tiled::{Layer, Origin, Tileset};
use crate::values::{Stored, Values};
use crate::world::Window;

/// The name of the tile set that is made from the art of other rules.
pub(super) const OWN_TILESET: &str = "tiles";

/// Writes the map that will lie at `path`. Returns the sheet that must appear beside it.
pub(super) fn write(
    out: &mut impl Write,
    path: &Path,
    model: &Model,
    shown: &impl Values,
    seed: u64,
    window: Option<&Window>,
) -> Result<Option<Pending>> {
    let (shape, plain) = (shown.shape(), [Layer::plain()]);
    let (layout, layers, tilesets, sheet) = match &model.frame {
        Some(frame) => {
            let tilesets = frame.tilesets.iter().map(|set| reference(set, folder_of(path)));
            (frame.layout, &frame.layers[..], tilesets.collect::<Result<String>>()?, None)
        }
        None => {
            let (tileset, sheet) = own_tileset(model, &sheet_path(path))?;
            (model.atlas()?.layout, &plain[..], tileset, Some(sheet))
        }
    };
    write_header(out, shape, layout, layers.len(), seed, window)?;
    out.write_all(tilesets.as_bytes())?;
    for (index, layer) in layers.iter().enumerate() {
        let gids = model.looks.iter().zip(1..).map(|(look, own): (_, u32)| match &look.art {
            Art::Stack(stack) => stack[index].to_string(),
            _ => own.to_string(),
        });
        write_layer(out, index + 1, layer, shown, Tokens::new(gids))?;
    }
    writeln!(out, "</map>")?;
    Ok(sheet)
}

/// Where the art of rules that are not from Tiled goes.
pub(super) fn sheet_path(map: &Path) -> PathBuf {
    map.with_extension("tiles.png")
}

fn write_header(
    out: &mut impl Write,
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
    out: &mut impl Write,
    id: usize,
    layer: &Layer,
    shown: &impl Values,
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
    out: &mut impl Write,
    shown: &impl Values,
    mut gids: Tokens,
) -> Result<()> {
    write!(out, r#"<data encoding="csv">"#)?;
    shown.each_row(|row, [y, _]| {
        out.write_all(if y == 0 { b"\n" } else { b",\n" })?;
        Ok(out.write_all(gids.joined(row.iter().map(|&value| value as usize)))?)
    })?;
    Ok(write!(out, "\n</data>")?)
}

/// The `<tileset>` element by which a map in `folder` uses a tile set.
fn reference(tileset: &Tileset, folder: &Path) -> Result<String> {
    let first_gid = tileset.first_gid;
    match &tileset.origin {
        Origin::File(path) => Ok(format!(
            " <tileset firstgid=\"{first_gid}\" source=\"{}\"/>\n",
            relative(path, folder)?
        )),
        Origin::Embedded(text, paths) => {
            let (mut element, mut copied) = (" ".to_owned(), 0);
            for (range, path) in paths {
                // Ranges point elsewhere when an element came from an XML entity.
                let Some(before) = text.get(copied..range.start) else { continue };
                element += &(before.to_owned() + &relative(path, folder)?);
                copied = range.end;
            }
            Ok(element + text.get(copied..).unwrap_or_default() + "\n")
        }
    }
}

pub(super) fn relative(path: &Path, folder: &Path) -> Result<String> {
    // The file itself may be missing, since writing a map does not need its art.
    let real_folder =
        folder_of(path).canonicalize().or_else(|_| std::path::absolute(folder_of(path)))?;
    let target: PathBuf = real_folder.join(path.file_name().unwrap_or_default());
    let relative = pathdiff::diff_paths(&target, folder.canonicalize()?).unwrap_or(target);
    let Some(text) = relative.to_str() else {
        bail!("the path {} is not Unicode, so a TMX file cannot hold it", relative.display());
    };
    Ok(escaped(&text.replace(std::path::MAIN_SEPARATOR, "/")))
}

/// A tile set in which tile K is value K and has its name for a class, and the sheet that it uses.
fn own_tileset(model: &Model, path: &Path) -> Result<(String, Pending)> {
    let (atlas, count) = (model.atlas()?, model.looks.len() as u32);
    let (columns, [across, down, _]) = (count.isqrt(), atlas.size);
    let shape = Shape::new(Topology::Square, [columns, count.div_ceil(columns), 1])?;
    let mut sheet =
        Atlas { layout: Layout::regular(Topology::Square, [across, down]), ..atlas.clone() };
    sheet.sprites.push(Sprite::plain(Topology::Square, atlas.size, crate::colour::CLEAR));
    let values = (0..shape.volume() as u32).map(|value| value.min(count)).collect();
    let (size @ [width, height], mut file) = (sheet.picture_size(&shape), Pending::create(path)?);
    png::write(&mut file, size, |emit| sheet.paint(&Stored { shape, values }, emit))?;

    let (source, slots) = (relative(path, folder_of(path))?, shape.volume());
    let mut element = format!(
        " <tileset firstgid=\"1\" name=\"{OWN_TILESET}\" tilewidth=\"{across}\" tileheight=\"{down}\" tilecount=\"{slots}\" columns=\"{columns}\">\n  <image source=\"{source}\" width=\"{width}\" height=\"{height}\"/>\n"
    );
    for (id, look) in model.looks.iter().enumerate() {
        _ = writeln!(element, r#"  <tile id="{id}" type="{}"/>"#, escaped(&look.name));
    }
    Ok((element + " </tileset>\n", file))
}

fn escaped(text: &str) -> String {
    let entities =
        [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("'", "&apos;")];
    let plain = crate::error::printable(text);
    entities.iter().fold(plain, |text, (letter, entity)| text.replace(letter, entity))
}
