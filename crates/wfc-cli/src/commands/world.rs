use clap::Args;
use wfc_kit::formats::ConstraintSpec;
use wfc_kit::jobs::{Request, WorldWindow};
use wfc_kit::world::WorldPosition;

use crate::failure::Result;
use crate::options::{MoreExamples, Outputs, Place, Rules, Threads, Wishes, seed_or_drawn};
use crate::{console, values};

const EXAMPLES: &str = "\
Examples:
  wfc world rules.toml --seed 7 --at=-500,1000000 --size 128x128 -o far.png
  wfc world hills.toml --seed 7 --at=4000,0 --size 120x24 --bound y=24 --pin 4010,20=rock";

/// Give any window onto an endless world
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    /// The same seed gives the same world [default: drawn, and reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The window's size in cells; for an example picture, in pixels
    #[arg(long, value_name = "WxH[xD]", value_parser = values::size)]
    size: [u32; 3],
    #[command(flatten)]
    place: Place,
    /// A landmark at a position of the world; give every window the same ones
    #[arg(long, value_name = "X,Y=TILE", value_parser = values::pin::<i64>)]
    #[arg(allow_hyphen_values = true)]
    pin: Vec<(WorldPosition, String)>,
    /// Passes that bring each block nearer to what is asked; 0 is the plain algorithm
    #[arg(long, value_name = "PASSES")]
    refine: Option<u32>,
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    more: MoreExamples,
    #[command(flatten)]
    wishes: Wishes,
}

impl Options {
    pub(crate) fn run(self) -> Result {
        let outputs = self.outputs.open()?;
        let model = self.rules.read(self.more.examples)?;
        let mut request = Request::from(self.wishes);
        request.constraints.extend(self.refine.map(|passes| ConstraintSpec::Refine { passes }));
        let job = WorldWindow {
            request,
            window: self.place.window().unwrap_or_default(),
            size: self.size,
            seed: seed_or_drawn(self.seed),
            pins: self.pin,
            memory_limit: self.outputs.memory_limit,
            outputs,
        };
        let (map, stats) = self.threads.pool()?.install(|| job.run(&model))?;
        if stats.fallbacks > 0 {
            console::warn(format_args!(
                "{} of {} blocks fell back to the tiles under them; the map is valid, but may repeat there",
                stats.fallbacks, stats.blocks
            ));
        }
        if job.outputs.is_empty() {
            console::draw(&model, &map)?;
        }
        console::warn_of_map(&model, &map, &job.outputs);
        Ok(())
    }
}
