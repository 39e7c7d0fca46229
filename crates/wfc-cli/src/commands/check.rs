use std::path::PathBuf;

use clap::Args;
use wfc_kit::formats::Output;

use crate::console;
use crate::failure::Result;
use crate::options::{MoreExamples, Rules};

const EXAMPLES: &str = "\
Examples:
  wfc check rules.toml
  wfc check tiles.xml --all -o variants.png";

/// Say what the rules mean, and what is wrong with them
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    /// List everything, and each pair that symmetry implied with the line it came from
    #[arg(long)]
    all: bool,
    /// Draw a contact sheet of every variant, as .png or .gif
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    more: MoreExamples,
}

impl Options {
    pub(crate) fn run(self) -> Result {
        let sheet = self.output.map(Output::new).transpose()?;
        let model = self.rules.read_quietly(self.more.examples)?;
        let report = model.check();
        let text = if self.all { format!("{report:#}") } else { report.to_string() };
        console::print(text.lines())?;
        let trial = wfc_kit::jobs::try_shares(&model);
        console::print(trial.iter().map(|share| format!("on a trial map, the share of {share}")))?;
        Ok(sheet.map_or(Ok(()), |sheet| sheet.write_contact_sheet(&model))?)
    }
}
