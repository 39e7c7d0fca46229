use std::path::PathBuf;

use wfc_grid::Position;

use crate::ConstraintSpec;

/// What a map must hold beyond what its rules say. Coordinates are the output's, and names are
/// tiles, tags or colours. [`Plan::add`](crate::Plan::add) applies one.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct Request {
    /// What must stand where.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::coordinates::pins"))]
    pub pins: Vec<(Position, String)>,
    /// What may stand nowhere.
    pub bans: Vec<String>,
    /// The name of a partly painted map, whose painted cells must stay.
    pub start: Option<PathBuf>,
    /// Constraints.
    pub constraints: Vec<ConstraintSpec>,
}

impl Request {
    /// The names of the files that the request needs.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.start.iter()
    }
}
