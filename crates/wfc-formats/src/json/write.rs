use std::io::Write;

use serde_json::Value;
use wfc_grid::Topology;
use wfc_model::{Model, Result, topology};
use wfc_tiles::{Map, PlacedPiece};

use super::{MapJson, PieceJson};
use crate::export::Export;
use crate::text::{FORMAT, Tokens};

/// Writes a key to a line, and then a row of cells to a line.
pub(crate) fn write(export: &Export, map: &Map, out: &mut dyn Write) -> Result<()> {
    let model = export.rules.model();
    let shape = model.shape_of(map.grid())?;
    let axes = shape.topology().axes().len();
    let header = MapJson {
        format: Some(FORMAT),
        size: shape.size()[..axes].to_vec(),
        seed: export.seed,
        topology: Some(topology::kind(shape.topology()).to_owned()),
        stagger: match shape.topology() {
            Topology::Hex(stagger) => Some(topology::stagger_name(stagger).to_owned()),
            Topology::Square | Topology::Cube => None,
        },
        wrap: Some(shape.wrap()[..axes].to_vec()),
        origin: export.window.map(|window| window.origin[..axes].to_vec()),
        bounds: export.window.map(|window| window.bounds[..axes].to_vec()),
        ..legend(model, map)
    };
    writeln!(out, "{{")?;
    write_keys(out, "  ", &header)?;
    write_cells(out, "  ", map, shape.size()[0])?;
    for (index, (layer, map)) in model.upper_layers().iter().zip(map.upper_layers()).enumerate() {
        writeln!(out, "{}", if index == 0 { ",\n  \"upper_layers\": [{" } else { "\n  }, {" })?;
        writeln!(out, "    \"name\": {},", Value::from(layer.name()))?;
        write_keys(out, "    ", &legend(layer.model(), map))?;
        write_cells(out, "    ", map, shape.size()[0])?;
    }
    if !map.upper_layers().is_empty() {
        write!(out, "\n  }}]")?;
    }
    Ok(writeln!(out, "\n}}")?)
}

/// The keys that say what the cells of one layer mean.
fn legend(model: &Model, map: &Map) -> MapJson<()> {
    let (rules, axes) = (model.rules(), model.topology().axes().len());
    let has_variants = rules.tiles().any(|tile| rules.variant(tile).base != tile);
    let base = |tile| model.base_name(model.value(tile, [0; 3])).to_owned();
    let transform = |tile| rules.variant(tile).transform.index(rules.compass());
    let placed = |PlacedPiece { piece, at }| PieceJson {
        name: piece.name().to_owned(),
        at: at[..axes].to_vec(),
        size: piece.size()[..axes].to_vec(),
        transform: piece.transform().index(rules.compass()),
    };
    MapJson {
        tiles: rules.tiles().map(|tile| rules.name(tile).into_owned()).collect(),
        bases: has_variants.then(|| rules.tiles().map(base).collect()),
        transforms: has_variants.then(|| rules.tiles().map(transform).collect()),
        pieces: (!rules.pieces().is_empty())
            .then(|| map.pieces().into_iter().map(placed).collect()),
        ..MapJson::blank()
    }
}

fn write_keys(out: &mut dyn Write, indent: &str, keys: &MapJson<()>) -> Result<()> {
    for (key, value) in keys.entries() {
        let is_unset = value.is_null() || (key == "size" && keys.size.is_empty());
        if !is_unset {
            writeln!(out, "{indent}\"{key}\": {value},")?;
        }
    }
    Ok(())
}

fn write_cells(out: &mut dyn Write, indent: &str, map: &Map, width: u32) -> Result<()> {
    write!(out, "{indent}\"cells\": [")?;
    let mut numbers = Tokens::new(map.rules().tiles().map(|tile| tile.index().to_string()));
    for (index, row) in map.tiles().chunks(width as usize).enumerate() {
        write!(out, "{}\n{indent}  ", if index == 0 { "" } else { "," })?;
        out.write_all(numbers.joined(row.iter().map(|tile| tile.index())))?;
    }
    Ok(write!(out, "\n{indent}]")?)
}
