use std::path::PathBuf;

use clap::Args;
use wfc_kit::formats::Samples;
use wfc_kit::jobs::{Batch, BatchMap, Made};

use crate::console::{self, counted};
use crate::failure::{Failure, Result};
use crate::options::{Threads, seed_or_drawn};
use crate::progress::Progress;

/// Make every map that a samples.xml lists
#[derive(Args)]
#[command(after_help = "Example:\n  wfc batch samples.xml -o maps --seed 1")]
pub(crate) struct Options {
    /// The list
    #[arg(value_name = "SAMPLES")]
    samples: PathBuf,
    /// The folder for the pictures; it is made if need be
    #[arg(short, long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    output: PathBuf,
    /// The first map's seed; the others count up from it [default: drawn, and reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write each map as JSON too
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
}

impl Options {
    pub(crate) fn run(self) -> Result {
        let samples = Samples::read(&self.samples)?;
        samples.warnings.iter().for_each(console::warn);
        let batch = Batch { folder: self.output, seed: seed_or_drawn(self.seed), json: self.json };
        let progress = Progress::new();
        let report = |share| progress.iter().for_each(|progress| progress.show(share));
        let maps = self.threads.pool()?.install(|| batch.run_reporting(&samples, report))?;
        drop(progress);

        let errors: Vec<_> = maps.iter().filter_map(|map| map.made.as_ref().err()).collect();
        let complete = maps.iter().filter(|map| map.made == Ok(Made::Complete)).count();
        let partial = maps.len() - complete - errors.len();
        let summary = format!("{complete} complete, {partial} partial, {} failed", errors.len());
        console::print(maps.iter().map(line).chain([summary]))?;
        let failed = format!("{} could not be made", counted(errors.len(), "map"));
        match errors.iter().all(|error| error.is_no_map()) {
            true if errors.is_empty() => Ok(()),
            true => Err(Failure::NoMap(failed)),
            false => Err(Failure::BadInput(failed)),
        }
    }
}

fn line(BatchMap { name, seed, made, .. }: &BatchMap) -> String {
    match made {
        Ok(Made::Complete) => format!("{name}: seed {seed}"),
        Ok(Made::Partial { open }) => {
            format!("{name}: seed {seed}, partial with {} open", counted(*open, "cell"))
        }
        Err(error) if error.is_no_map() => format!("{name}: seed {seed}, {error}"),
        Err(error) => format!("{name}: {error}"),
    }
}
