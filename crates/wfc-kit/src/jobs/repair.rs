use std::ops::Range;

use wfc_formats::{Output, SavedMap};
use wfc_tiles::Map;

use super::{JobError, Request, mending, setup};
use crate::{WfcConfig, WfcManager};

/// Changes to a saved map. The [module docs](super) show its use.
#[derive(Clone, Debug, Default)]
pub struct Repair {
    /// A box of x, y and z ranges to roll again, while all else stays. Without one, the map's
    /// faults are mended and its gaps filled, changing few other cells.
    pub region: Option<[Range<u32>; 3]>,
    /// Boxes that must stay as they are.
    pub keep: Vec<[Range<u32>; 3]>,
    /// Pins and constraints, beside those of the rules file.
    pub request: Request,
    /// How to solve.
    pub config: WfcConfig,
    /// Where the new map goes.
    pub outputs: Vec<Output>,
}

/// A map after its repair.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Repaired {
    /// The new map.
    pub map: Map,
    /// The seed that repairs it in the same way again.
    pub seed: u64,
    /// The first thing in the saved file that [every output lacks](Output::left_behind).
    pub left_behind: Option<String>,
}

impl Repair {
    /// Makes and writes the new map, which [`SavedMap::changes`] compares with the old. The saved
    /// map keeps its tiles, and its plan gains the job's pins and constraints.
    ///
    /// # Errors
    /// When a box, the request or an output is wrong, or there is [no map](JobError::is_no_map).
    pub fn run(&self, saved: &mut SavedMap) -> Result<Repaired, JobError> {
        let (model, cells) = (saved.plan().model(), *saved.plan().grid_shape());
        let outputs = self.outputs.iter().map(|output| output.clone().with_original(saved));
        let outputs = outputs.collect::<Result<Vec<_>, _>>()?;
        let start = self.request.start.as_deref();
        setup::check(model, &cells, self.config.memory_limit, &outputs, start)?;
        let config = WfcConfig { random_seed: Some(self.config.seed_or_random()), ..self.config };

        self.request.add_to(saved.plan_mut())?;
        let (mut manager, asked) =
            (WfcManager::from_plan(saved.plan(), config)?, saved.plan().restrictions().len());
        self.keep.iter().try_for_each(|area| saved.keep(area.clone()))?;
        self.region.iter().try_for_each(|area| saved.keep_outside(area.clone()))?;
        manager.restrict(saved.plan().restrictions()[asked..].to_vec()).map_err(JobError::Kept)?;
        let map = match self.region {
            Some(_) => manager.run()?,
            None => mending::mend(saved, &mut manager, config)?,
        };
        outputs.iter().try_for_each(|output| output.write(model, &map, manager.seed()))?;
        let left_behind: Option<Vec<_>> = outputs.iter().map(Output::left_behind).collect();
        let left_behind = left_behind.and_then(|all| all.first().map(|&extra| extra.to_owned()));
        Ok(Repaired { map, seed: manager.seed(), left_behind })
    }
}
