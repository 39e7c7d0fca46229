//! The files to write.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use wfc_kit::formats::Output;

use crate::failure::Result;
use crate::values;

#[derive(Args)]
pub(crate) struct Outputs {
    /// Write a .png, .json, .csv, .tmx, .vox or .gif; repeat for more [default: draw in the terminal]
    #[arg(short, long = "output", value_name = "FILE", value_hint = ValueHint::FilePath)]
    outputs: Vec<PathBuf>,
    /// The most that the working memory, or an output, may be estimated to take
    #[arg(long, value_name = "SIZE", default_value = "4GiB", value_parser = values::bytes)]
    pub(crate) memory_limit: u64,
}

impl Outputs {
    pub(crate) fn open(&self) -> Result<Vec<Output>> {
        let open = |path| Ok(Output::new(path)?.with_limit(self.memory_limit));
        self.outputs.iter().map(open).collect()
    }
}
