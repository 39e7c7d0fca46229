//! Rules, maps and pictures, to and from files. This crate never runs a solver.
//!
//! | To | Use |
//! |---|---|
//! | Read rules of any kind | [`Model::read`] |
//! | Get the grid, restrictions and constraints for one map | [`Model::plan`] |
//! | Get an endless world | [`Model::plan_world`] |
//! | Write a map or an animation | [`Output`] |
//! | Draw in memory or in a terminal | [`Model::draw`], [`Model::draw_partial`], [`Model::draw_text`] |
//! | Read a map back, and find its faults | [`Model::read_map`] |
//! | See what rules mean | [`Model::check`], [`Model::contact_sheet`] |
//! | Read a list of maps to make | [`Samples::read`] |
//!
//! ```
//! use wfc_formats::{Model, Output, ReadOptions};
//! use wfc_formats::core::tiles::Map;
//!
//! let folder = tempfile::tempdir()?;
//! let rules = folder.path().join("sea.toml");
//! std::fs::write(&rules, "[[tile]]\nname = 'sea'\nedges = 'water'\ncolour = '#36c'")?;
//!
//! let model = Model::read(&rules, &ReadOptions::default())?;
//! let mut plan = model.plan([4, 3, 1], [false; 3])?;
//! plan.pin([0, 0, 0], "sea")?;
//! let output = Output::new(folder.path().join("sea.png"))?;
//! output.check(&model, plan.grid_shape())?;
//!
//! // A solver would fill `plan.grid()` here, holding `plan.restrictions()`.
//! let tiles = vec![model.rules().find("sea").unwrap(); 12];
//! output.write(&model, &Map::new(plan.grid(), model.rules().clone(), tiles)?, 7)?;
//! assert_eq!(model.read_map(output.path(), [false; 3])?.faults().count(), 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod area;
mod check;
mod colour;
mod constraint;
mod draw;
mod error;
mod ground;
mod label;
mod model;
mod names;
mod plan;
mod quota;
mod read;
mod samples;
mod saved;
mod source;
mod starter;
mod tiled;
mod topology;
mod values;
mod voxels;
mod world;
mod write;
mod xml;

pub use area::Area;
pub use check::{ImpliedPair, Report};
pub use constraint::{ConstraintSpec, PassageSpec};
pub use draw::{Picture, TextStyle};
pub use error::FormatError;
pub use model::Model;
pub use plan::Plan;
pub use read::ReadOptions;
pub use samples::{SampleEntry, Samples};
pub use saved::{Change, SavedMap};
pub use starter::write_starter_rules;
pub use wfc_core as core;
pub use world::{Window, WorldPlan};
pub use write::{Format, Gif, Output, abandon_writes};
