//! One module for each subcommand.

mod batch;
mod check;
mod generate;
mod init;
mod repair;
mod series;
mod verify;
mod world;

use std::io::Write;

use clap::{CommandFactory, Parser};
use clap_complete::Shell;

use crate::console::Stdout;
use crate::failure::Result;

const EXAMPLES: &str = "\
Examples:
  wfc init
  wfc generate rules.toml --size 72x24
  wfc generate rules.toml --size 256x256 --seed 7 -o map.png -o map.tmx

Exit codes: 0 done; 1 no map (impossible, gave up, or invalid); 2 bad input.";

/// Game maps from tile sets and examples, by Wave Function Collapse.
#[derive(Parser)]
#[command(name = "wfc", bin_name = "wfc", version, after_help = EXAMPLES, max_term_width = 110)]
pub(crate) enum Command {
    Init(init::Options),
    Generate(generate::Options),
    Check(check::Options),
    Verify(verify::Options),
    Repair(repair::Options),
    World(world::Options),
    Batch(batch::Options),
    /// Print a script that completes these commands in a shell
    #[command(
        after_help = "Example:\n  wfc completions fish > ~/.config/fish/completions/wfc.fish"
    )]
    Completions {
        /// The shell that will read it
        shell: Shell,
    },
}

impl Command {
    pub(crate) fn run(self) -> Result {
        match self {
            Self::Init(options) => options.run(),
            Self::Generate(options) => options.run(),
            Self::Check(options) => options.run(),
            Self::Verify(options) => options.run(),
            Self::Repair(options) => options.run(),
            Self::World(options) => options.run(),
            Self::Batch(options) => options.run(),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "wfc", &mut script);
                Ok(Stdout.write_all(&script)?)
            }
        }
    }
}
