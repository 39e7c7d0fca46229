use std::io::Write;

use wfc_grid::Topology;
use wfc_model::{Result, topology};
use wfc_tiles::Map;

use super::MapJson;
use crate::export::Export;
use crate::text::{FORMAT, Tokens};

/// Writes a key to a line, and then a row of cells to a line.
pub(crate) fn write(export: &Export, map: &Map, out: &mut dyn Write) -> Result<()> {
    let model = export.rules.model();
    let (shape, rules) = (model.shape_of(map.grid())?, model.rules());
    let axes = shape.topology().axes().len();
    let has_variants = rules.tiles().any(|tile| rules.variant(tile).base != tile);
    let base = |tile| model.base_name(model.value(tile, [0; 3])).to_owned();
    let transform = |tile| rules.variant(tile).transform.index(rules.compass());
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
        tiles: rules.tiles().map(|tile| rules.name(tile).into_owned()).collect(),
        bases: has_variants.then(|| rules.tiles().map(base).collect()),
        transforms: has_variants.then(|| rules.tiles().map(transform).collect()),
        cells: (),
    };
    writeln!(out, "{{")?;
    for (key, value) in header.entries().iter().filter(|(_, value)| !value.is_null()) {
        writeln!(out, "  \"{key}\": {value},")?;
    }
    write!(out, "  \"cells\": [")?;
    let mut numbers = Tokens::new(rules.tiles().map(|tile| tile.index().to_string()));
    for (index, row) in map.tiles().chunks(shape.size()[0] as usize).enumerate() {
        out.write_all(if index == 0 { b"\n    " } else { b",\n    " })?;
        out.write_all(numbers.joined(row.iter().map(|tile| tile.index())))?;
    }
    Ok(writeln!(out, "\n  ]\n}}")?)
}
