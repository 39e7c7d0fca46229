//! The files to write.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use wfc_kit::formats::Output;

use crate::failure::{Failure, Result};
use crate::values;

#[derive(Args)]
pub(crate) struct Outputs {
    /// Write a .png, .json, .csv, .tmx, .tmj, .ldtk, .vox or .gif; repeat for more [default: draw in the terminal]
    #[arg(short, long = "output", value_name = "FILE", value_hint = ValueHint::FilePath)]
    outputs: Vec<PathBuf>,
    /// In a .tmx or .tmj, also put a point object on each of these tiles
    #[arg(long, value_name = "TILES", value_delimiter = ',')]
    objects: Vec<String>,
    /// The most that the working memory, or an output, may be estimated to take
    #[arg(long, value_name = "SIZE", default_value = "4GiB", value_parser = values::bytes)]
    pub(crate) memory_limit: u64,
}

impl Outputs {
    pub(crate) fn open(&self) -> Result<Vec<Output>> {
        let open = |path| {
            Ok(Output::new(path)?.with_limit(self.memory_limit).with_objects(self.objects.clone()))
        };
        let outputs = self.outputs.iter().map(open).collect::<Result<Vec<_>>>()?;
        if !self.objects.is_empty() && !outputs.iter().any(|output| output.format().is_tiled()) {
            return Err(Failure::bad_input(
                "--objects needs a Tiled map to put them in; add -o map.tmx",
            ));
        }
        Ok(outputs)
    }
}
