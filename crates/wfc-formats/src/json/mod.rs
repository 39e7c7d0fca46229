//! Our map JSON.

mod read;
mod write;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use wfc_model::{Model, Result};

pub(crate) use self::read::read;
pub(crate) use self::write::write;
use crate::text::Source;

/// A map's keys, in the order in which they are written. `Cells` is what is made of the cells.
#[derive(Debug, Deserialize, Serialize)]
#[serde(expecting = "a map with size, tiles and cells")]
struct MapJson<Cells> {
    format: Option<u64>,
    size: Vec<u32>,
    seed: Option<u64>,
    topology: Option<String>,
    stagger: Option<String>,
    wrap: Option<Vec<bool>>,
    origin: Option<Vec<i64>>,
    bounds: Option<Vec<Option<u32>>>,
    tiles: Vec<String>,
    /// These three are for engines, and are not read back.
    #[serde(skip_deserializing)]
    bases: Option<Vec<String>>,
    #[serde(skip_deserializing)]
    transforms: Option<Vec<usize>>,
    #[serde(skip_deserializing)]
    pieces: Option<Vec<PieceJson>>,
    cells: Cells,
    #[serde(default = "Option::default")]
    upper_layers: Option<Vec<LayerJson<Cells>>>,
}

/// A piece or stamp on the map.
#[derive(Debug, Serialize)]
struct PieceJson {
    name: String,
    at: Vec<i64>,
    size: Vec<u32>,
    transform: usize,
}

/// What is read back of an upper layer. It is written with `bases`, `transforms` and `pieces` too.
#[derive(Debug, Deserialize, Serialize)]
struct LayerJson<Cells> {
    name: String,
    tiles: Vec<String>,
    cells: Cells,
}

impl MapJson<()> {
    fn blank() -> Self {
        Self {
            format: None,
            size: Vec::new(),
            seed: None,
            topology: None,
            stagger: None,
            wrap: None,
            origin: None,
            bounds: None,
            tiles: Vec::new(),
            bases: None,
            transforms: None,
            pieces: None,
            cells: (),
            upper_layers: None,
        }
    }

    /// Every key with its value, which is null where there is none.
    fn entries(&self) -> serde_json::Map<String, serde_json::Value> {
        match serde_json::to_value(self) {
            Ok(serde_json::Value::Object(entries)) => entries,
            _ => serde_json::Map::new(),
        }
    }
}

/// The first key of a JSON file that our maps do not have. Fails unless the file is an object.
pub(crate) fn extra_key(model: &Model, source: &Source) -> Result<Option<String>> {
    let keys = serde_json::from_str::<std::collections::BTreeMap<String, IgnoredAny>>(&source.text);
    let keys = keys.map_err(|error| syntax_error(source, &error))?;
    let mut ours = MapJson::blank().entries();
    ours.retain(|key, _| match key.as_str() {
        "pieces" => !model.rules().pieces().is_empty(),
        "upper_layers" => !model.upper_layers().is_empty(),
        _ => true,
    });
    let extra = keys.into_keys().find(|key| !ours.contains_key(key));
    Ok(extra.map(|key| format!("the key \"{key:.60}\"")))
}

fn syntax_error(source: &Source, error: &serde_json::Error) -> wfc_model::FormatError {
    source.syntax_error(source.offset(error.line()), format_args!("broken map JSON: {error}"))
}
