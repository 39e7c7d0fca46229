//! A rules file, and how to read it.

use std::path::PathBuf;

use clap::Args;
use wfc_kit::formats::{Model, ReadOptions};

use crate::console;
use crate::failure::Result;

#[derive(Args)]
#[command(next_help_heading = "Reading the rules")]
pub(crate) struct Rules {
    /// Rules (.toml), a tile set (.xml, .tsx) or an example (.png, .tmx, .csv, .vox)
    #[arg(value_name = "RULES", help_heading = None)]
    path: PathBuf,
    /// Tile set XML: use only this subset
    #[arg(long, value_name = "NAME")]
    subset: Option<String>,
    /// Tiled: use this Wang set
    #[arg(long, value_name = "NAME")]
    wang_set: Option<String>,
    /// LDtk: learn this IntGrid or tile layer [default: the top IntGrid layer]
    #[arg(long, value_name = "NAME")]
    layer: Option<String>,
    /// Examples: the side of a pattern [default: 3; a Tiled map teaches pairs]
    #[arg(long, value_name = "N")]
    pattern_size: Option<u32>,
    /// Examples: in how many turns and mirrors they count; hexagons take 1, 2, 3, 6 or 12 [default: 8; 1 for a map]
    #[arg(long, value_name = "1..8")]
    symmetry: Option<u8>,
    /// Examples: keep the sample's bottom at the bottom
    #[arg(long)]
    ground: bool,
    /// Examples: do not continue patterns across the sample's edges
    #[arg(long)]
    no_wrap_sample: bool,
    /// Example maps: count the tiles that stack in a cell as one, and solve no layer by itself
    #[arg(long)]
    fuse_layers: bool,
}

#[derive(Args)]
pub(crate) struct MoreExamples {
    /// More examples of the same kind, all of which teach
    #[arg(value_name = "EXAMPLES", help_heading = None, value_parser = crate::values::file())]
    pub(crate) examples: Vec<PathBuf>,
}

impl Rules {
    /// Reads the rules, and shows their warnings.
    pub(crate) fn read(self, more_examples: Vec<PathBuf>) -> Result<Model> {
        let model = self.read_quietly(more_examples)?;
        model.warnings().iter().for_each(console::warn);
        Ok(model)
    }

    pub(crate) fn read_quietly(self, more_examples: Vec<PathBuf>) -> Result<Model> {
        let options = ReadOptions {
            subset: self.subset,
            wang_set: self.wang_set,
            layer: self.layer,
            pattern_size: self.pattern_size,
            symmetry: self.symmetry,
            ground: self.ground,
            wrap_sample: !self.no_wrap_sample,
            fuse_layers: self.fuse_layers,
            more_examples,
        };
        Ok(Model::read(self.path, &options)?)
    }
}
