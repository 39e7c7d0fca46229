use serde::{Deserialize, Deserializer};
use wfc_grid::Shape;
use wfc_model::{Cells, FormatError, MapData, Model, Result, Window, bail, topology};
use wfc_tiles::TileId;

use super::{MapJson, syntax_error};
use crate::text::{Source, check_format};

#[derive(Deserialize)]
struct Version {
    format: u64,
}

/// A place in `tiles`, or -1 for a gap. It is half the size of an `Option`.
#[derive(Clone, Copy, Debug)]
struct Cell(i32);

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(Option::deserialize(deserializer)?.unwrap_or(-1)))
    }
}

pub(crate) fn read(model: &Model, source: &Source) -> Result<MapData> {
    let json = serde_json::from_str::<MapJson<Vec<Cell>>>(&source.text).or_else(|error| {
        // A newer format may be unreadable for being newer.
        if let Ok(Version { format }) = serde_json::from_str(&source.text) {
            check_format(format)?;
        }
        Err(syntax_error(source, &error))
    })?;
    json.format.map(check_format).transpose()?;
    let on_line_of = |key: &str, error: FormatError| {
        source.error(source.text.find(&format!("\"{key}\"")).unwrap_or(0), error)
    };
    let shape = shape(&json, model).map_err(|error| on_line_of("size", error))?;

    // A name that no cell uses may be of a tile that the rules have since lost.
    let rules = model.rules();
    let known: Vec<_> = json.tiles.iter().map(|name| rules.find(name.trim())).collect();
    let tile = |cell: &Cell| -> Option<TileId> { *known.get(cell.0 as usize)? };
    if let Some(&Cell(index)) = json.cells.iter().find(|cell| cell.0 != -1 && tile(cell).is_none())
    {
        return Err(match json.tiles.get(index as usize).map(|name| name.trim()) {
            Some(name) => {
                let names = rules.tiles().map(|tile| rules.name(tile));
                on_line_of(name, FormatError::unknown("tile", name, names))
            }
            None => {
                let count = json.tiles.len();
                let cause =
                    format!("cells has {index}, but tiles has only {count} names, counted from 0");
                on_line_of("cells", cause.into())
            }
        });
    }
    let bounds = json.bounds.unwrap_or_default();
    let window = json.origin.map(|origin| Window {
        origin: [0, 1, 2].map(|axis| origin.get(axis).copied().unwrap_or(0)),
        bounds: [0, 1, 2].map(|axis| *bounds.get(axis)?),
    });
    let cells = Cells::Tiles(json.cells.iter().map(tile).collect());
    Ok(MapData { source: source.path.clone(), shape, cells, seed: json.seed, window })
}

fn shape(json: &MapJson<Vec<Cell>>, model: &Model) -> Result<Shape> {
    let size = match json.size[..] {
        [width, height] => [width, height, 1],
        [width, height, depth] => [width, height, depth],
        _ => bail!("size must be [width, height] or [width, height, depth]"),
    };
    let own = topology::kind(model.topology());
    let topology = match (json.topology.as_deref().unwrap_or(own), json.stagger.as_deref()) {
        (kind, None) if kind == own => model.topology(),
        (kind, stagger) => topology::parse(kind, stagger)?,
    };
    let wrap = json.wrap.as_deref().unwrap_or_default();
    let shape =
        Shape::new(topology, size)?.wrapped([0, 1, 2].map(|axis| wrap.get(axis) == Some(&true)))?;
    if json.cells.len() != shape.volume() {
        bail!("a {shape} map has {} cells, but cells lists {}", shape.volume(), json.cells.len());
    }
    Ok(shape)
}
