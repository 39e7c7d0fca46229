//! One module for each subcommand.

mod generate;

use clap::Parser;

use crate::failure::Result;

/// Game maps from tile sets and examples, by Wave Function Collapse.
#[derive(Parser)]
#[command(name = "wfc", version)]
pub(crate) enum Command {
    Generate(generate::Options),
}

impl Command {
    pub(crate) fn run(self) -> Result {
        match self {
            Self::Generate(options) => options.run(),
        }
    }
}
