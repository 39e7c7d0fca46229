//! What a user asks for, as owned plain data. This crate reads no file and runs no solver.
//!
//! | Type | What it is |
//! |---|---|
//! | [`Model`] | Compiled rules with their names, borders, regions and constraints, for a map of any size |
//! | [`Request`] | What one map must hold beyond that |
//! | [`Plan`] | Both, laid on one grid: a [`Problem`](wfc_core::Problem) for a solver |
//! | [`WorldPlan`] | A model in an endless world |
//! | [`SavedMap`] | A map that may have gaps and faults |
//! | [`Report`] | What rules mean, and what is wrong with them |
//!
//! ```
//! use wfc_model::core::{grid::{Direction4, Topology}, tiles::TileSet};
//! use wfc_model::Model;
//!
//! let mut tiles = TileSet::new();
//! let sea = tiles.add_named("sea", [0; 4], 1.0)?;
//! tiles.add_named("isle", [0; 4], 1.0)?;
//! let mut model = Model::new("isles", Topology::Square, tiles.compile()?)?;
//! model.add_border(Direction4::West.into(), sea.into());
//!
//! let mut plan = model.plan([8, 6, 1], [false; 3])?;
//! plan.pin([4, 3, 0], "isle")?;
//! assert_eq!(plan.problem().restrictions.len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod area;
mod check;
mod colour;
#[cfg(feature = "serde")]
mod coordinates;
mod error;
mod label;
mod map_data;
mod model;
mod plan;
mod request;
mod saved;
pub mod topology;
mod value;

pub use area::{Area, Zone, ZoneKind};
pub use check::Report;
pub use colour::{CLEAR, Colour, colour_name, parse_colour};
#[cfg(feature = "serde")]
pub use coordinates::{Coordinates, pins};
pub use error::{ErrorKind, FormatError, Origin, Result, choose, printable};
pub use label::{Edge, edge_label, parse_edge};
pub use map_data::{Cells, LegendEntry, MapData, Window};
pub use model::spec::{Band, ConstraintKind, ConstraintSpec, PassageSpec, SketchSpec};
pub use model::{
    Anchor, EMPTY, Examples, GROUND, ImpliedPair, Layer, Model, ModelRules, Shown, Stored,
    ValueGrid, numbered,
};
pub use plan::{GaveWay, Outcome, Plan, ShareOutcome, WorldPlan};
pub use request::Request;
pub use saved::{Change, SavedMap};
pub use value::{ValueId, ValueSet};
pub use wfc_core as core;
