//! `cargo xtask bench`: speed and memory, beside other crates and against the project's targets.

mod case;
mod chart;
mod command;
mod peer;
mod probe;
mod published;
mod report;
mod statistics;
mod suites;
mod task;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use self::case::Case;
use self::report::Report;

/// What to measure.
#[derive(clap::Args)]
pub(crate) struct Options {
    /// A folder with the `samples`, `tilesets` and `samples.xml` of mxgmn's WaveFunctionCollapse.
    /// Without it, the project's own rules are used
    corpus: Option<PathBuf>,
    /// The suites to run
    #[arg(long, value_delimiter = ',', default_value = "peers")]
    suite: Vec<Suite>,
    /// Only the rows whose first column contains this text
    #[arg(long, default_value = "", hide_default_value = true)]
    filter: String,
    /// How many maps each mean is taken over
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..))]
    seeds: u64,
    /// Leave the other crates out, but for the yardstick
    #[arg(long)]
    us_only: bool,
    /// The least time that another crate gets for a map before it is stopped
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    patience: u32,
    /// Also draw the table of peers
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Shrink large maps, to see that a suite runs. The targets are for the full sizes
    #[arg(long)]
    quick: bool,
    /// Act as the child process that measures memory
    #[arg(long, hide = true)]
    probe: Option<String>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Suite {
    /// The `wfc` command beside the crates wfc, ghx_proc_gen, hyperwfc and rlwfc
    Peers,
    /// Time and peak memory on huge maps
    Scale,
    /// From tiles and samples to compiled rules
    Compile,
    /// Whether speed changes tile frequencies or streaks the picture
    Look,
    /// Reading and writing each map format, against TMX
    Formats,
    /// Other grids, stepping, threads, pins and file formats
    Interfaces,
    /// The share of partly painted maps that are completed
    Painted,
    /// Endless worlds
    World,
    /// The wasm module and the playground. It needs what `cargo xtask playground` needs, and Chromium
    Web,
    /// Constrained solves against free ones
    Constraints,
    /// Pieces, layers and the constraints on shapes
    Rules,
    /// Shares, guides and refinement against the plain solve
    Shaping,
    /// Regenerating and mending
    Edits,
    /// Python, C and C# against the native solve
    Bindings,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    if let Some(request) = &options.probe {
        return probe::answer(request);
    }
    if let Some(corpus) = &options.corpus {
        let folder = corpus.display();
        ensure!(corpus.join("tilesets").is_dir(), "{folder} has no `tilesets` folder");
    }
    let mut report = Report::new(&options.filter);
    for suite in &options.suite {
        let run = match suite {
            Suite::Peers => suites::peers::run,
            Suite::Scale => suites::scale::run,
            Suite::Compile => suites::compile::run,
            Suite::Look => suites::look::run,
            Suite::Formats => suites::formats::run,
            Suite::Interfaces => suites::interfaces::run,
            Suite::Painted => suites::painted::run,
            Suite::World => suites::world::run,
            Suite::Web => suites::web::run,
            Suite::Constraints => suites::constraints::run,
            Suite::Rules => suites::rules::run,
            Suite::Shaping => suites::shaping::run,
            Suite::Edits => suites::edits::run,
            Suite::Bindings => suites::bindings::run,
        };
        println!("## {suite:?}{}\n", if options.quick { ", shrunk by --quick" } else { "" });
        run(options, &mut report)?;
        report.end_table();
    }
    report.finish()
}

impl Options {
    /// The corpus's rules if there is a corpus, and otherwise the gallery's.
    fn cases(&self, own: &[&str], in_corpus: &[&str]) -> Vec<Case> {
        match &self.corpus {
            Some(corpus) => in_corpus.iter().map(|name| Case::in_corpus(corpus, name)).collect(),
            None => own.iter().map(|file| Case::own(file)).collect(),
        }
    }

    /// A large side or count, which `--quick` shrinks.
    fn large(&self, full: u32) -> u32 {
        if self.quick { full / 8 } else { full }
    }
}
