//! Rules, maps and pictures, to and from files. The feature `in-memory` has all of it that needs no
//! disk, clock or thread, and `formats` adds paths.
//!
//! | To | Use |
//! |---|---|
//! | Read rules of any kind | `Model::read`, or from memory [`Model::load`] |
//! | Get the grid, restrictions and constraints for one map | [`Model::plan`] |
//! | Get an endless world | [`plan_world`](wfc_model::Model::plan_world) |
//! | Write a map or an animation | [`Output`], or to any writer [`Model::write`] |
//! | Draw in memory or in a terminal | [`Model::draw`], [`Model::draw_partial`], [`Model::draw_text`] |
//! | Read a map back, and find its faults | [`Model::read_map`] |
//! | See what rules mean | [`Model::check`], [`Model::contact_sheet`] |
//! | Read a list of maps to make | `Samples::read` |
//!
//! ```
//! use wfc_kit::formats::{Format, MemoryFiles, Model, ReadOptions, STARTER_RULES};
//! use wfc_kit::prelude::*;
//!
//! let files = MemoryFiles::from_iter([("isles.toml", STARTER_RULES)]);
//! let model = Model::load("isles.toml", files, &ReadOptions::default())?;
//! let mut plan = model.plan([24, 16, 1], [false; 3])?;
//! plan.pin([12, 8, 0], "house")?;
//! let map = WfcManager::from_plan(&plan, WfcConfig::seeded(7))?.run()?;
//!
//! let mut png = Vec::new();
//! model.write(&map, Format::Png, &mut png)?;
//! assert!(png.starts_with(b"\x89PNG"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod animation;
#[cfg(feature = "formats")]
mod disk;
mod model;
mod output;
#[cfg(feature = "formats")]
mod paths;
mod plan;
mod store;

pub use animation::Gif;
#[cfg(feature = "formats")]
pub use disk::{Disk, abandon_writes};
pub use model::Model;
pub use output::Output;
#[cfg(feature = "formats")]
pub use paths::{Samples, write_starter_rules};
pub use plan::Plan;
pub use wfc_formats::{
    Export, Files, Format, MemoryFiles, ReadOptions, RulesFile, SampleEntry, check_input_size,
};
pub use wfc_model::{
    Area, Band, Change, ConstraintSpec, ErrorKind, FormatError, GaveWay, ImpliedPair, ModelRules,
    Outcome, PassageSpec, Report, Request, SavedMap, ShareOutcome, SketchSpec, ValueId, Window,
    WorldPlan,
};
pub use wfc_render::{Picture, TextStyle};

/// A small, commented rules file that needs no art: islands with paths and houses.
pub const STARTER_RULES: &str = include_str!("starter.toml");
