//! Whole jobs, from rules in files to maps in files: all that the `wfc` command does.
//!
//! | Job | What it does |
//! |---|---|
//! | [`Generate`] | Makes one map |
//! | [`Series`] | Makes one for each of many seeds, and a contact sheet |
//! | [`Repair`] | Mends a saved map, or rolls a region of it again |
//! | [`WorldWindow`] | Gives a part of an endless world |
//! | `Batch` | Makes every map of a `samples.xml` |
//!
//! Each checks its sizes and outputs before it solves. All but `Batch` also work in memory.
//!
//! ```
//! use wfc_kit::formats::{Model, Output, ReadOptions};
//! use wfc_kit::{WfcConfig, jobs};
//!
//! let folder = tempfile::tempdir()?;
//! let [rules, map] = ["rules.toml", "map.json"].map(|name| folder.path().join(name));
//! wfc_kit::formats::write_starter_rules(&rules)?;
//! let model = Model::read(rules, &ReadOptions::default())?;
//!
//! let (config, outputs) = (WfcConfig::seeded(7), vec![Output::new(&map)?]);
//! jobs::Generate { size: [40, 20, 1], config, outputs, ..Default::default() }.run(&model)?;
//!
//! let mut saved = model.read_map(&map, [false; 3])?;
//! let job = jobs::Repair { region: Some([5..15, 5..15, 0..1].into()), ..Default::default() };
//! let rolled = job.run(&model, &mut saved)?;
//! assert!(saved.changes(&rolled.map).count() <= 100);
//!
//! let job = jobs::WorldWindow { size: [40, 20, 1], seed: 7, ..Default::default() };
//! let (window, _stats) = job.run(&model)?;
//! assert_eq!(window.tiles().len(), 800);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod animation;
#[cfg(feature = "formats")]
mod batch;
mod error;
mod generate;
mod repair;
mod series;
mod setup;
mod world;

#[cfg(feature = "formats")]
pub use batch::{Batch, BatchMap, Made};
pub use error::JobError;
pub use generate::{Generate, Generated, try_shares};
pub use repair::{Repair, Repaired};
pub use series::Series;
pub use wfc_model::Request;
pub use world::WorldWindow;
#[cfg(feature = "api")]
pub(crate) use {animation::draw as draw_wave, world::BuiltWorld};
