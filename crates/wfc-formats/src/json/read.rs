use serde::{Deserialize, Deserializer};
use wfc_grid::Shape;
use wfc_model::{Cells, FormatError, Layer, MapData, Model, Result, Window, bail, topology};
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

    let (cells, upper_layers) = layers(&json, model, &on_line_of)?;
    let bounds = json.bounds.unwrap_or_default();
    let window = json.origin.map(|origin| Window {
        origin: [0, 1, 2].map(|axis| origin.get(axis).copied().unwrap_or(0)),
        bounds: [0, 1, 2].map(|axis| *bounds.get(axis)?),
    });
    Ok(MapData { source: source.path.clone(), shape, cells, upper_layers, seed: json.seed, window })
}

/// Gives an error the line on which a key or name stands.
type Blame<'a> = &'a dyn Fn(&str, FormatError) -> FormatError;

/// The ground, and the layers over it.
fn layers(json: &MapJson<Vec<Cell>>, model: &Model, blame: Blame) -> Result<(Cells, Vec<Cells>)> {
    let Some(given) = json.upper_layers.as_ref().filter(|_| !model.upper_layers().is_empty())
    else {
        if model.upper_layers().is_empty() {
            let ground =
                tiles(model, &json.tiles, &json.cells, |name| model.rules().find(name), blame)?;
            return Ok((ground, Vec::new()));
        }
        // Each name is that of a stack, as in `grass+flower`.
        let layer = |layer: usize| {
            let find = |name: &str| Some(TileId::new(model.find_stack(name)?[layer].index()));
            tiles(model, &json.tiles, &json.cells, find, blame)
        };
        return Ok((layer(0)?, (1..model.layers().count()).map(layer).collect::<Result<_>>()?));
    };
    let names = || model.upper_layers().iter().map(Layer::name);
    if let Some(strange) = given.iter().find(|layer| names().all(|name| name != layer.name)) {
        return Err(blame(&strange.name, FormatError::unknown("layer", &strange.name, names())));
    }
    let upper = model.upper_layers().iter().map(|layer| {
        let Some(own) = given.iter().find(|own| own.name == layer.name()) else {
            return Ok(Cells::Tiles(vec![None; json.cells.len()]));
        };
        tiles(layer.model(), &own.tiles, &own.cells, |name| layer.model().rules().find(name), blame)
    });
    let ground = tiles(model, &json.tiles, &json.cells, |name| model.rules().find(name), blame)?;
    Ok((ground, upper.collect::<Result<_>>()?))
}

fn tiles(
    model: &Model,
    names: &[String],
    cells: &[Cell],
    find: impl Fn(&str) -> Option<TileId>,
    blame: Blame,
) -> Result<Cells> {
    // A name that no cell uses may be of a tile that the rules have since lost.
    let known: Vec<_> = names.iter().map(|name| find(name.trim())).collect();
    let tile = |cell: &Cell| -> Option<TileId> { *known.get(cell.0 as usize)? };
    let Some(&Cell(index)) = cells.iter().find(|cell| cell.0 != -1 && tile(cell).is_none()) else {
        return Ok(Cells::Tiles(cells.iter().map(tile).collect()));
    };
    Err(match names.get(index as usize).map(|name| name.trim()) {
        Some(name) => {
            let names = model.rules().tiles().map(|tile| model.rules().name(tile));
            blame(name, FormatError::unknown("tile", name, names))
        }
        None => {
            let count = names.len();
            let cause =
                format!("cells has {index}, but tiles has only {count} names, counted from 0");
            blame("cells", cause.into())
        }
    })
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
