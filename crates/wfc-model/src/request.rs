use std::collections::BTreeMap;
use std::path::PathBuf;

use wfc_grid::Position;

use crate::{Area, ConstraintSpec};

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
    /// Constraints, and wishes that have no field here.
    pub constraints: Vec<ConstraintSpec>,
    /// About how many percent of the map each name gets. A key may list names, as `"sea,shore"`.
    pub shares: BTreeMap<String, f64>,
    /// About how many cells across the patches of each name are.
    pub clumps: BTreeMap<String, f64>,
    /// A factor on the weights of each name.
    pub weights: BTreeMap<String, f64>,
    /// What should be as rare as the other demands allow.
    pub minimise: Vec<String>,
    /// The name of a sketch to follow. One in memory is a [`ConstraintSpec::Guide`].
    pub guide: Option<PathBuf>,
    /// The tiles that colours of the guide stand for, as in `("#0000ff", ["water"])`.
    pub legend: Vec<(String, Vec<String>)>,
}

impl Request {
    /// The constraints, and the wishes of the other fields but the guide, in one list.
    pub fn specs(&self) -> impl Iterator<Item = ConstraintSpec> {
        let tiles = |key: &str| key.split(',').map(str::to_owned).collect();
        let weights = self.weights.iter().map(move |(key, &factor)| ConstraintSpec::Weight {
            tiles: tiles(key),
            factor,
            area: Area::WHOLE,
        });
        let share =
            move |key, percent, clump| ConstraintSpec::Share { tiles: tiles(key), percent, clump };
        let shares = self.shares.iter().map(move |(key, &percent)| share(key, Some(percent), None));
        let clumps = self.clumps.iter().map(move |(key, &clump)| share(key, None, Some(clump)));
        let minimise =
            self.minimise.iter().map(move |key| ConstraintSpec::Minimise { tiles: tiles(key) });
        weights.chain(shares).chain(clumps).chain(minimise).chain(self.constraints.iter().cloned())
    }

    /// The names of the files that the request needs.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.start.iter().chain(&self.guide)
    }
}
