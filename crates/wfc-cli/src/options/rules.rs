//! A rules file, and how to read it.

use std::path::PathBuf;

use clap::Args;
use wfc_kit::formats::{Model, ReadOptions};

use crate::console;
use crate::failure::Result;

#[derive(Args)]
#[command(next_help_heading = "Reading the rules")]
pub(crate) struct Rules {
    /// Rules (.toml), a tile set (.xml, .tsx, .tsj) or an example (a picture, .tmx, .tmj, .ldtk, .vox)
    #[arg(value_name = "RULES", help_heading = None)]
    path: PathBuf,
    /// Tile set XML: use only this subset
    #[arg(long, value_name = "NAME")]
    subset: Option<String>,
    /// Tiled: use this Wang set
    #[arg(long, value_name = "NAME")]
    wang_set: Option<String>,
    /// Examples: the side of a pattern [default: 3; a Tiled map teaches pairs]
    #[arg(long, value_name = "N")]
    pattern_size: Option<u32>,
    /// Examples: how many turns and mirrors of a pattern count [default: 8; 1 for a Tiled map]
    #[arg(long, value_name = "1..8")]
    symmetry: Option<u8>,
    /// Examples: keep the sample's bottom at the bottom
    #[arg(long)]
    ground: bool,
    /// Examples: do not continue patterns across the sample's edges
    #[arg(long)]
    no_wrap_sample: bool,
}

impl Rules {
    /// Reads the rules, and shows their warnings.
    pub(crate) fn read(self) -> Result<Model> {
        let model = self.read_quietly()?;
        model.warnings().iter().for_each(console::warn);
        Ok(model)
    }

    pub(crate) fn read_quietly(self) -> Result<Model> {
        let Self { path, subset, wang_set, pattern_size, symmetry, ground, no_wrap_sample } = self;
        let wrap_sample = !no_wrap_sample;
        let options = ReadOptions { subset, wang_set, pattern_size, symmetry, ground, wrap_sample };
        Ok(Model::read(path, &options)?)
    }
}
