//! Our map JSON.

mod read;
mod write;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use wfc_model::Result;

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
    /// These two are for engines, and are not read back.
    #[serde(skip_deserializing)]
    bases: Option<Vec<String>>,
    #[serde(skip_deserializing)]
    transforms: Option<Vec<usize>>,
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
            cells: (),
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
pub(crate) fn extra_key(source: &Source) -> Result<Option<String>> {
    let keys = serde_json::from_str::<std::collections::BTreeMap<String, IgnoredAny>>(&source.text);
    let keys = keys.map_err(|error| syntax_error(source, &error))?;
    let ours = MapJson::blank().entries();
    let extra = keys.into_keys().find(|key| !ours.contains_key(key));
    Ok(extra.map(|key| format!("the key \"{key:.60}\"")))
}

fn syntax_error(source: &Source, error: &serde_json::Error) -> wfc_model::FormatError {
    source.syntax_error(source.offset(error.line()), format_args!("broken map JSON: {error}"))
}
