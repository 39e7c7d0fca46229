use wfc_core::{Problem, Solver, WfcError, faults};
use wfc_grid::Region;
use wfc_repair::RegionSolver;
use wfc_tiles::{Map, Restriction};

use super::{JobError, Request, setup};
use crate::WfcConfig;
use crate::formats::{Model, Output, SavedMap};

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

        model.add_request(saved.plan_mut(), &self.request)?;
        self.keep.iter().try_for_each(|area| saved.keep(*area))?;
        let solver =
            RegionSolver { settings: self.config.settings()?, repair: self.config.repair() };
        let map = self.solve(saved, &solver).map_err(|error| self.blame_what_is_kept(error))?;
        let seed = solver.settings.seed;
        outputs.iter().try_for_each(|output| output.write(model, &map, seed))?;
        let left_behind = left_behind.and_then(|all| all.into_iter().next());
        Ok(Repaired { map, seed, left_behind })
    }

    fn solve(&self, saved: &mut SavedMap, solver: &RegionSolver) -> Result<Map, JobError> {
        let open = self.region.map(|region| saved.open(region)).transpose()?;
        let (problem, mut ground) = (saved.plan().clone().into_problem(), saved.rough_map()?);
        match &open {
            Some(cells) => {
                solver.regenerate(&problem, &mut ground, cells)?;
                explain_any_fault(&problem, &ground, solver)?;
            }
            None => ground = solver.mend(&problem, &ground, &Vec::from_iter(saved.gap_cells()))?,
        }
        let map = ground.with_upper_layers(saved.upper_layers()?).map_err(WfcError::from)?;
        Ok(solver.solve_upper_layers(&problem.upper_layers, map, &open.unwrap_or_default())?)
    }

    fn blame_what_is_kept(&self, error: JobError) -> JobError {
        let keeps_anything = self.region.is_some() || !self.keep.is_empty();
        match error {
            JobError::Solver(
                error @ (WfcError::Impossible(_) | WfcError::InvalidTileChoice(_)),
            ) if keeps_anything => JobError::Kept(error),
            other => other,
        }
    }
}

/// Fails with the solver's account of the map's first fault, if it has one.
fn explain_any_fault(problem: &Problem, map: &Map, solver: &RegionSolver) -> Result<(), WfcError> {
    let Some(cell) = faults(map, &problem.restrictions, &[]).find_map(|fault| fault.cell) else {
        return Ok(());
    };
    let mut held = problem.clone();
    for cell in map.grid().neighbours(cell).map(|(_, other)| other).chain([cell]) {
        let pin = Restriction::pin(cell, map.tiles()[cell.index()]);
        held.restrictions.push(pin.labelled("the map outside the region"));
    }
    Solver::from_problem(held, solver.settings, solver.repair.clone()).map(drop)
}
