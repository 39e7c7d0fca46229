//! What a call takes. Keys are named after the options of the `wfc` command.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};
use wfc_grid::{Axis, Region, WorldPosition};
pub use wfc_model::Coordinates;
use wfc_model::{FormatError, Request, printable};

use super::{Error, ErrorKind, Result};
use crate::WfcConfig;
use crate::jobs::{Generate, Repair};

/// Reads options of any kind from a JSON object. A key that is absent or `null` has its default.
///
/// # Errors
/// For an unknown key, with the nearest known one, or a wrong value, with its key.
pub fn parse<T: Default + Serialize + DeserializeOwned>(json: &str) -> Result<T> {
    let invalid = |message| Error::new(ErrorKind::Invalid, printable(message));
    let mut given: Map<String, Value> = serde_json::from_str(json)
        .map_err(|error| invalid(format!("the options must be a JSON object: {error}")))?;
    given.retain(|_, value| !value.is_null());
    let whole = match T::deserialize(&given) {
        Ok(options) => return Ok(options),
        Err(error) => error,
    };

    // Serde does not say which key is at fault, so each is tried alone.
    let defaults = serde_json::to_value(T::default()).unwrap_or_default();
    let known: Vec<_> = defaults.as_object().into_iter().flat_map(Map::keys).collect();
    for (key, value) in given {
        if !known.contains(&&key) {
            return Err(FormatError::unknown("option", &key, known).into());
        }
        let alone = Map::from_iter([(key.clone(), value)]);
        T::deserialize(&alone).map_err(|error| invalid(format!("{key}: {error}")))?;
    }
    Err(invalid(whole.to_string()))
}

/// One map to make. The keys of the config and of the request stand beside `size` and `wrap`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MapOptions {
    /// `[width, height]`, or `[width, height, depth]`.
    #[serde(deserialize_with = "size")]
    pub size: [u32; 3],
    /// The axes that wrap: `true` for all, or their letters, as in `"xy"`.
    #[serde(deserialize_with = "axes")]
    pub wrap: [bool; 3],
    /// `seed`, `order`, `budget` and the solver's other settings.
    #[serde(flatten)]
    pub config: WfcConfig,
    /// `pins`, `bans`, `constraints` and all else that the map must hold.
    #[serde(flatten)]
    pub request: Request,
}

impl MapOptions {
    /// The job, with a seed drawn if there was none.
    pub(super) fn job(&self) -> Result<Generate> {
        let config = WfcConfig {
            random_seed: Some(self.config.seed_or_random().map_err(crate::jobs::JobError::from)?),
            ..self.config
        };
        let request = self.request.clone();
        Ok(Generate { size: self.size, wrap: self.wrap, request, config, ..Generate::default() })
    }
}

/// Changes to a map. A box is `[x, y, width, height]`, or `[x, y, z, width, height, depth]`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RepairOptions {
    /// A box to roll again, while all else stays. Without one, faults are mended and gaps filled.
    pub region: Option<Vec<u32>>,
    /// Boxes that must stay as they are.
    pub keep: Vec<Vec<u32>>,
    /// The axes that wrap, for a file that does not record them.
    #[serde(deserialize_with = "axes")]
    pub wrap: [bool; 3],
    /// As in [`MapOptions`].
    #[serde(flatten)]
    pub config: WfcConfig,
    /// As in [`MapOptions`].
    #[serde(flatten)]
    pub request: Request,
}

impl RepairOptions {
    pub(super) fn job(&self) -> Result<Repair> {
        Ok(Repair {
            region: self.region.as_deref().map(region).transpose()?,
            keep: self.keep.iter().map(|numbers| region(numbers)).collect::<Result<_>>()?,
            request: self.request.clone(),
            config: self.config,
            ..Repair::default()
        })
    }
}

fn region(numbers: &[u32]) -> Result<Region> {
    let (corner, size) = match *numbers {
        [x, y, width, height] => ([x, y, 0], [width, height, 1]),
        [x, y, z, width, height, depth] => ([x, y, z], [width, height, depth]),
        _ => ([0; 3], [0; 3]),
    };
    if size.contains(&0) {
        let form = "write a box as [x, y, width, height], or [x, y, z, width, height, depth]";
        return Err(Error::new(ErrorKind::Invalid, form));
    }
    Ok(Region { origin: corner.map(i64::from), size })
}

/// An endless world.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WorldOptions {
    /// The seed. When absent one is drawn.
    pub seed: Option<u64>,
    /// The axes that end, as in `{"y": 24}`.
    pub bound: Bounds,
    /// Landmarks, as in `[[[-40, 12], "tower"]]`.
    #[serde(deserialize_with = "wfc_model::pins")]
    pub pins: Vec<(WorldPosition, String)>,
    /// `shares`, `clumps`, `guide` and the other wishes.
    #[serde(flatten)]
    pub request: Request,
}

/// The length of each axis of a world that runs from 0 to an end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[expect(missing_docs, reason = "the fields are the axes")]
pub struct Bounds {
    pub x: Option<u32>,
    pub y: Option<u32>,
    pub z: Option<u32>,
}

impl Bounds {
    pub(super) fn lengths(self) -> [Option<u32>; 3] {
        [self.x, self.y, self.z]
    }
}

fn size<'de, D: Deserializer<'de>>(from: D) -> std::result::Result<[u32; 3], D::Error> {
    Coordinates::deserialize(from).map(Coordinates::size)
}

fn axes<'de, D: Deserializer<'de>>(from: D) -> std::result::Result<[bool; 3], D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "write true, or the letters of some axes, such as \"xy\"")]
    enum Axes {
        All(bool),
        Each([bool; 3]),
        Letters(String),
    }
    match Axes::deserialize(from)? {
        Axes::All(all) => Ok([all; 3]),
        Axes::Each(each) => Ok(each),
        Axes::Letters(letters) if letters.chars().all(|letter| "xyz".contains(letter)) => {
            Ok(Axis::ALL.map(|axis| letters.contains(&axis.to_string())))
        }
        Axes::Letters(_) => Err(serde::de::Error::custom("an axis is x, y or z")),
    }
}

/// An [`Order`](wfc_core::Order) as serde data.
pub(crate) mod order_by_name {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};
    use wfc_core::Order;
    use wfc_model::FormatError;

    pub(crate) fn serialize<S: Serializer>(order: &Order, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(order.name())
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Order, D::Error> {
        let name = String::deserialize(from)?;
        let known = Order::ALL.iter().map(|order| order.name());
        let order = Order::ALL.iter().find(|order| order.name().eq_ignore_ascii_case(&name));
        order.copied().ok_or_else(|| Error::custom(FormatError::unknown("order", &name, known)))
    }
}
