//! Map JSON.

use std::io::Write;

use serde_json::{Value, json};
use wfc_grid::Topology;
use wfc_tiles::Map;

use super::Tokens;
use crate::error::Result;
use crate::model::Model;
use crate::source::FORMAT;
use crate::world::Window;

pub(super) fn write(
    out: &mut impl Write,
    model: &Model,
    map: &Map,
    seed: u64,
    window: Option<&Window>,
) -> Result<()> {
    let shape = model.shape_of(map.grid())?;
    let (rules, axes) = (&model.rules, shape.topology().axes().len());
    let mut keys = vec![
        ("format", json!(FORMAT)),
        ("size", json!(shape.size()[..axes])),
        ("seed", json!(seed)),
        ("topology", json!(crate::topology::kind(shape.topology()))),
    ];
    if let Topology::Hex(stagger) = shape.topology() {
        keys.push(("stagger", json!(crate::topology::stagger_name(stagger))));
    }
    keys.push(("wrap", json!(shape.wrap()[..axes])));
    if let Some(Window { origin, bounds }) = window {
        keys.extend([("origin", json!(origin[..axes])), ("bounds", json!(bounds[..axes]))]);
    }
    keys.push(("tiles", rules.tiles().map(|tile| json!(rules.name(tile))).collect()));
    if rules.tiles().any(|tile| rules.variant(tile).base != tile) {
        let transform = |tile| rules.variant(tile).transform.index(rules.compass());
        keys.push(("bases", rules.tiles().map(|tile| model.base_name(tile.index())).collect()));
        keys.push(("transforms", rules.tiles().map(transform).collect::<Value>()));
    }
    writeln!(out, "{{")?;
    for (key, value) in keys {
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
