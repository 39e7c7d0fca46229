use clap::Args;
use wfc_kit::grid::Region;
use wfc_kit::jobs::{Repair, Repaired};

use crate::console::{self, counted};
use crate::failure::Result;
use crate::options::{MapFile, Outputs, Request, Rules, Solving};
use crate::values;

const EXAMPLES: &str = "\
Examples:
  wfc repair rules.toml edited.tmx -o mended.tmx --keep 12,7
  wfc repair rules.toml map.json -o map.json --region 10,4,16x12 --seed 2";

/// Mend an edited map, or roll one region of it again
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    #[command(flatten)]
    outputs: Outputs,
    /// Roll this box again, and keep everything else
    #[arg(long, value_name = "X,Y,WxH", value_parser = values::area)]
    region: Option<Region>,
    /// Keep this cell or box as it is; repeat for more
    #[arg(long, value_name = "X,Y[,WxH]", value_parser = values::area)]
    keep: Vec<Region>,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    map: MapFile,
    #[command(flatten)]
    request: Request,
    #[command(flatten)]
    solving: Solving,
}

impl Options {
    pub(crate) fn run(self) -> Result {
        let outputs = self.outputs.open()?;
        let model = self.rules.read(self.map.examples())?;
        let mut saved = self.map.read(&model)?;
        let job = Repair {
            region: self.region,
            keep: self.keep,
            request: self.request.into(),
            config: self.solving.config(self.outputs.memory_limit),
            outputs,
        };
        let Repaired { map, left_behind, .. } = job.run(&model, &mut saved)?;
        if job.outputs.is_empty() {
            console::draw(&model, &map)?;
        } else if let Some(extra) = left_behind {
            console::warn(format_args!(
                "only tiles are carried over, so the new map lacks {extra}"
            ));
        }
        let changed = console::print(saved.changes(&map))?;
        console::note(format_args!("changed {}", counted(changed, "cell")));
        Ok(())
    }
}
