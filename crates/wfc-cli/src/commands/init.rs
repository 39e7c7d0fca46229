use std::path::PathBuf;

use clap::Args;

use crate::console;
use crate::failure::Result;

/// Write a rules file to start from, which needs no art
#[derive(Args)]
#[command(after_help = "Example:\n  wfc init islands.toml")]
pub(crate) struct Options {
    /// The file to make. One that exists is never replaced
    #[arg(default_value = "rules.toml")]
    file: PathBuf,
}

impl Options {
    pub(crate) fn run(self) -> Result {
        wfc_kit::formats::write_starter_rules(&self.file)?;
        let file = self.file;
        console::note(format_args!("wrote {file:?}; now try: wfc generate {file:?} --size 72x24"));
        Ok(())
    }
}
