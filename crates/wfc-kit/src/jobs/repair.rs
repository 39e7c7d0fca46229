use crate::formats::{Model, Output, SavedMap};
use wfc_core::WfcError;
use wfc_grid::Region;
use wfc_repair::RegionSolver;
use wfc_tiles::Map;

use super::{JobError, Request, mending, setup};
use crate::{WfcConfig, WfcManager};

/// Changes to a saved map. The [module docs](super) show its use.
#[derive(Clone, Debug, Default)]
pub struct Repair {
    /// A box to roll again, while all else stays. Without one, the map's
    /// faults are mended and its gaps filled, changing few other cells.
    pub region: Option<Region>,
    /// Boxes that must stay as they are.
    pub keep: Vec<Region>,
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
    pub fn run(&self, model: &Model, saved: &mut SavedMap) -> Result<Repaired, JobError> {
        let cells = *saved.plan().grid_shape();
        let outputs = self.outputs.iter().map(|output| output.clone().with_original(saved));
        let outputs = outputs.collect::<Result<Vec<_>, _>>()?;
        setup::check(model, &cells, self.config.memory_limit, &outputs, &self.request)?;
        // Asked now, since an output may replace the saved file.
        let left_behind = outputs.iter().map(|output| output.left_behind(model));
        let left_behind = left_behind.collect::<Result<Option<Vec<_>>, _>>()?;
        let config = WfcConfig { random_seed: Some(self.config.seed_or_random()?), ..self.config };

        model.add_request(saved.plan_mut(), &self.request)?;
        let (mut manager, asked) =
            (WfcManager::from_plan(saved.plan(), config)?, saved.plan().restrictions().len());
        self.keep.iter().try_for_each(|area| saved.keep(*area))?;
        self.region.iter().try_for_each(|area| saved.keep_outside(*area))?;
        manager.restrict(saved.plan().restrictions()[asked..].to_vec()).map_err(JobError::Kept)?;
        let map = match self.region {
            Some(_) => manager.run()?,
            None => mending::mend(saved, &mut manager, config)?,
        };
        let map = self.with_upper_layers(map, saved, config)?;
        outputs.iter().try_for_each(|output| output.write(model, &map, manager.seed()))?;
        let left_behind = left_behind.and_then(|all| all.into_iter().next());
        Ok(Repaired { map, seed: manager.seed(), left_behind })
    }

    /// The saved map's upper layers over a new ground, changed only in the region and where they
    /// no longer fit.
    fn with_upper_layers(
        &self,
        ground: Map,
        saved: &SavedMap,
        config: WfcConfig,
    ) -> Result<Map, JobError> {
        if saved.plan().upper_layers().is_empty() {
            return Ok(ground);
        }
        let (plan, old) = (saved.plan(), saved.upper_layers()?);
        let positions = self.region.map(|region| plan.positions(region)).transpose()?;
        let rolled: Vec<_> =
            positions.into_iter().flatten().flat_map(|at| plan.grid().cell_at(at)).collect();
        let solver = RegionSolver { settings: config.settings()?, repair: config.repair() };
        let map = ground.with_upper_layers(old).map_err(WfcError::from)?;
        Ok(solver.solve_upper_layers(&plan.clone().into_problem().upper_layers, map, &rolled)?)
    }
}
