use clap::Args;
use wfc_kit::jobs::Request;

use crate::console::{self, counted};
use crate::demands::Demands;
use crate::failure::{Failure, Result};
use crate::options::{MapFile, Rules};

const EXAMPLES: &str = "\
Examples:
  wfc verify rules.toml map.tmx
  wfc verify cave.toml map.json --count chest=7..9 --connect floor,chest";

/// Say whether a map is valid, and list its faults by position
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    map: MapFile,
    #[command(flatten)]
    demands: Demands,
}

impl Options {
    pub(crate) fn run(self) -> Result {
        let model = self.rules.read()?;
        let mut saved = self.map.read(&model)?;
        Request::from(self.demands).add_to(saved.plan_mut())?;
        match console::print(saved.faults())? {
            0 => console::print([format!("valid: {}", saved.plan().output_shape())]).map(drop),
            faults => {
                Err(Failure::NoMap(format!("the map is invalid: {}", counted(faults, "fault"))))
            }
        }
    }
}
