//! Tiled maps, written. Rules from Tiled keep their map's settings, tile sets and layers; other
//! rules get a sheet of their art.

mod extras;
mod objects;
mod revised;
mod sheet;

use std::io::Write;

use wfc_grid::{Shape, Topology};
use wfc_model::{Result, Shown, ValueGrid};

pub(crate) use self::extras::extra_in;
pub(crate) use self::revised::{is_kept_by_revision, is_map_file, revised};
pub(crate) use self::sheet::{check_sheet_is_ours, sheet_name, write_sheet};
use super::document::{Cells, Node};
use super::frame::Frame;
use super::layer_count;
use super::map::{OWN_PROPERTIES, visit_layers};
use crate::export::Export;
use crate::text::Tokens;

pub(crate) fn write_map(export: &Export, shown: &Shown, out: &mut dyn Write) -> Result<()> {
    if let Some(original) = revised(export) {
        return revised::write(export, shown, original, out);
    }
    let mut map = fresh_map(export, shown.shape())?;
    let layout = match export.rules.project::<Frame>() {
        Some(frame) => frame.layout,
        None => export.rules.atlas()?.layout(),
    };
    objects::update(&mut map, export, shown, layout, [0; 2])?;
    let stacks = match export.rules.project::<Frame>() {
        Some(_) => export.rules.looks.iter().map(|look| Some(look.art.stack()?.to_vec())).collect(),
        None => sheet::stacks(export.rules, |tile, _| Some(tile + 1)),
    };
    let write_layer = |layer: usize, out: &mut dyn Write| {
        let gids =
            stacks.iter().map(|stack| stack.iter().flatten().nth(layer).copied().unwrap_or(0));
        let mut gids = Tokens::new(gids.map(|gid| gid.to_string()));
        shown.each_row(|row, [y, _]| {
            out.write_all(if y == 0 { b"" } else { b",\n" })?;
            Ok(out.write_all(gids.joined(row.iter().map(|value| value.index())))?)
        })
    };
    map.write(export.format, &write_layer, out)
}

/// About how many bytes a cell takes. Fails when the map needs art that is unreadable, or an
/// unknown name is to be written as objects.
pub(crate) fn bytes_per_cell(export: &Export) -> Result<usize> {
    if sheet_name(export).is_some() {
        export.rules.atlas()?;
    }
    export.objects.iter().try_for_each(|name| export.rules.values_showing(name).map(drop))?;
    Ok(6 * layer_count(export.rules))
}

/// The one layer of rules that are not from an example.
pub(super) fn plain_layer() -> Node {
    Node::new("layer").with("id", 1).with("name", "Tiles")
}

/// The whole of a new map, but for objects.
fn fresh_map(export: &Export, shape: &Shape) -> Result<Node> {
    let mut skeleton = match export.rules.project::<Frame>() {
        Some(frame) => frame.skeleton.clone(),
        None => sheet::skeleton(export)?,
    };
    skeleton.move_to(export.files, export.name)?;
    let mut map = with_header(skeleton, shape);
    set_own_properties(&mut map, export, shape);

    let [width, height, _] = shape.size();
    visit_layers(&mut map, &mut 0, &mut |index, layer| {
        layer.attributes.retain(|key, _| key != "startx" && key != "starty");
        layer.set("width", width);
        layer.set("height", height);
        let mut data = Node::new("data").with("encoding", "csv");
        data.cells = Some(Cells::Fresh(index));
        layer.children.push(data);
    });
    let mut next_id = 1;
    map.visit_mut(&mut |node| {
        if matches!(node.name.as_str(), "layer" | "group") {
            node.set("id", next_id);
            next_id += 1;
        } else if node.name == "property" && node.has("type", "object") {
            // The example's objects are not in the new map.
            node.set("value", 0);
        }
        Ok(())
    })?;
    Ok(map.with("nextlayerid", next_id).with("nextobjectid", 1))
}

/// A skeleton with the attributes of a finite map of this shape. Its other ones stay.
fn with_header(mut skeleton: Node, shape: &Shape) -> Node {
    let [width, height, _] = shape.size();
    let mut map = Node::new("map").with("version", "1.10").with("orientation", "orthogonal");
    map = map.with("renderorder", "right-down").with("width", width).with("height", height);
    skeleton
        .attributes
        .retain(|key, _| !["version", "tiledversion", "width", "height"].contains(&key.as_str()));
    map.attributes.extend(skeleton.attributes);
    if let Topology::Hex(stagger) = shape.topology() {
        map.set("staggeraxis", stagger.axis());
        map.set("staggerindex", if stagger.is_shifted(1) { "odd" } else { "even" });
    }
    map.with("infinite", 0).with_children(skeleton.children)
}

fn property(name: &str, value: impl ToString) -> Node {
    Node::new("property").with("name", name).with("value", value)
}

fn set_own_properties(map: &mut Node, export: &Export, shape: &Shape) {
    let mut properties = Vec::from_iter(export.seed.map(|seed| property("seed", seed)));
    for axis in shape.topology().axes() {
        if shape.wrap()[axis.index()] {
            let wraps = Node::new("property").with("name", format!("wrap_{axis}"));
            properties.push(wraps.with("type", "bool").with("value", true));
        }
        if let Some(window) = export.window {
            properties.push(property(&format!("origin_{axis}"), window.origin[axis.index()]));
            let bound = window.bounds[axis.index()];
            properties.extend(bound.map(|length| property(&format!("bound_{axis}"), length)));
        }
    }
    let is_users = |old: &&Node| !OWN_PROPERTIES.contains(&old.word("name").as_str());
    properties
        .extend(map.all("properties").flat_map(|old| &old.children).filter(is_users).cloned());
    map.children.retain(|child| child.name != "properties");
    if !properties.is_empty() {
        map.children.insert(0, Node::new("properties").with_children(properties));
    }
}

/// A checksum, by which something that was written here is later known to be unedited.
fn checksum<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut sum = flate2::Crc::new();
    parts.into_iter().for_each(|part| sum.update(part));
    format!("{:08x}", sum.sum())
}
