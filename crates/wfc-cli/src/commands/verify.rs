use clap::Args;

use crate::console::{self, counted};
use crate::failure::{Failure, Result};
use crate::options::{MapFile, Request, Rules};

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
    request: Request,
}

impl Options {
    pub(crate) fn run(self) -> Result {
        let model = self.rules.read(self.map.examples())?;
        let mut saved = self.map.read(&model)?;
        model.add_request(saved.plan_mut(), &self.request.into())?;
        match console::print(saved.faults())? {
            0 => console::print([format!("valid: {}", saved.plan().output_shape())]).map(drop),
            faults => {
                Err(Failure::NoMap(format!("the map is invalid: {}", counted(faults, "fault"))))
            }
        }
    }
}
