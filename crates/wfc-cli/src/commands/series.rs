//! The part of `generate` that makes many maps.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use serde_json::Value;
use wfc_kit::formats::{Model, Output};
use wfc_kit::jobs::{self, Generate, Generated};

use crate::console::{self, counted};
use crate::failure::{Failure, Result};
use crate::options::Threads;
use crate::progress::Progress;
use crate::values;

#[derive(Args)]
#[command(next_help_heading = "Many maps")]
pub(crate) struct Series {
    /// Make a map for each seed, both ends included; put {seed} in the name of each output
    #[arg(long, value_name = "FIRST..LAST", value_parser = values::seeds, conflicts_with = "seed")]
    seeds: Option<RangeInclusive<u64>>,
    /// Draw all the maps side by side, each above its seed, as .png or .gif
    #[arg(long, value_name = "FILE", requires = "seeds")]
    contact_sheet: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

impl Series {
    /// `None` unless many maps were asked for.
    pub(crate) fn first_seed(&self) -> Option<u64> {
        self.seeds.as_ref().map(|seeds| *seeds.start())
    }

    /// With `stats`, each map's are printed.
    pub(crate) fn run(
        self,
        model: &Model,
        each: Generate,
        stats: Option<impl Fn(&Model, &Generated) -> Value + Sync>,
    ) -> Result {
        let Some(seeds) = self.seeds else { return Ok(()) };
        let sheet = self.contact_sheet.map(Output::new).transpose()?;
        let is_drawn = each.outputs.is_empty() && sheet.is_none();
        let (first, count) = (*seeds.start(), (seeds.end() - seeds.start()) as f64 + 1.0);
        let series = jobs::Series { each, seeds, sheet };
        let progress = Progress::new().filter(|_| !is_drawn && stats.is_none());
        let mut failures = 0;
        let report = |seed: u64, made: std::result::Result<Generated, _>| -> Result {
            progress.iter().for_each(|progress| progress.show((seed - first) as f64 / count));
            match (made, &stats) {
                (Err(error), _) => {
                    failures += 1;
                    console::error(format_args!("seed {seed}: {error}"));
                }
                (Ok(made), Some(stats)) => _ = console::print([stats(model, &made)])?,
                (Ok(made), None) if is_drawn => {
                    console::print([format!("seed {seed}")])?;
                    console::draw(model, &made.map)?;
                }
                (Ok(_), None) => {}
            }
            Ok(())
        };
        self.threads.pool()?.install(|| series.run(model, report))?;
        match failures {
            0 => Ok(()),
            _ => Err(Failure::NoMap(format!("{} could not be made", counted(failures, "map")))),
        }
    }
}
