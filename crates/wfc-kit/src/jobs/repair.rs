use std::ops::Range;

use wfc_core::{Solver, WfcError, illegal_pairs};
use wfc_formats::{Output, SavedMap};
use wfc_grid::{CellId, Rings};
use wfc_tiles::{Map, Restriction, TileId};

use super::{JobError, Request};
use crate::{WfcConfig, WfcManager};

/// A try at filling gaps may take this much work for each cell before its margin is widened.
const TRIAL_WORK_PER_CELL: u64 = 400;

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

impl Repair {
    /// Makes and writes the new map, which [`SavedMap::changes`] compares with the old. The saved
    /// map keeps its tiles, and its plan gains the job's pins and constraints.
    ///
    /// # Errors
    /// When a box, the request or an output is wrong, or there is [no map](JobError::is_no_map).
    pub fn run(&self, saved: &mut SavedMap) -> Result<Map, JobError> {
        let (model, cells) = (saved.plan().model(), *saved.plan().grid_shape());
        Solver::check_memory(cells.volume() as u64, model.rules(), self.config.memory_limit)?;
        for output in &self.outputs {
            output.check(model, &cells).and_then(|()| output.check_spares(&self.request.start))?;
        }
        let config = WfcConfig { random_seed: Some(self.config.seed_or_random()), ..self.config };

        self.request.add_to(saved.plan_mut())?;
        let (mut manager, asked) =
            (WfcManager::from_plan(saved.plan(), config)?, saved.plan().restrictions().len());
        self.keep.iter().try_for_each(|area| saved.keep(area.clone()))?;
        self.region.iter().try_for_each(|area| saved.keep_outside(area.clone()))?;
        manager.restrict(saved.plan().restrictions()[asked..].to_vec()).map_err(JobError::Kept)?;
        if self.region.is_none() {
            manager.load(&with_gaps_filled(saved, config)?)?;
            manager.resolve_conflicts()?;
        }
        let map = manager.run()?;
        for output in &self.outputs {
            output.clone().with_window(saved.window()).write(model, &map, manager.seed())?;
        }
        Ok(map)
    }
}

/// The saved tiles, and in each gap one that suits its surroundings as well as was found.
///
/// The map is solved with all pinned but a margin round its faults, which doubles until that works.
fn with_gaps_filled(saved: &SavedMap, config: WfcConfig) -> Result<Map, JobError> {
    let (plan, tiles) = (saved.plan(), saved.tiles());
    let (grid, rules) = (plan.grid(), plan.model().rules());
    let filled = |filler: &dyn Fn(usize) -> TileId| {
        let tiles =
            tiles.iter().enumerate().map(|(cell, tile)| tile.unwrap_or_else(|| filler(cell)));
        Map::new(grid, rules.clone(), tiles.collect()).map_err(WfcError::from)
    };
    let rough = filled(&|_| TileId::new(0))?;
    if !tiles.contains(&None) {
        return Ok(rough);
    }
    let mut open = Rings::default();
    open.start(grid, grid.cells().filter(|cell| tiles[cell.index()].is_none()));
    faulty_cells(saved, &rough).into_iter().for_each(|cell| open.add(cell));

    let trial_budget = TRIAL_WORK_PER_CELL * (grid.cell_count() as u64).max(1 << 10);
    let mut rings = 1;
    loop {
        let is_last = open.cells().len() == grid.cell_count();
        let work_budget = if is_last { config.work_budget } else { Some(trial_budget) };
        let mut manager =
            WfcManager::new(grid, rules.clone(), WfcConfig { work_budget, ..config })?;
        let mut places = vec![Vec::new(); rules.tile_count()];
        for (cell, tile) in
            grid.cells().zip(rough.tiles()).filter(|&(cell, _)| !open.contains(cell))
        {
            places[tile.index()].push(cell);
        }
        let pins = places.into_iter().zip(rules.tiles()).filter(|(cells, _)| !cells.is_empty());
        let pins = pins.map(|(cells, tile)| Restriction::new(cells, tile));
        let restricted = manager.restrict(plan.restrictions().iter().cloned().chain(pins));
        match restricted.and_then(|()| manager.run()) {
            Ok(map) => return Ok(filled(&|cell| map.tiles()[cell])?),
            Err(error) if is_last => return Err(error.into()),
            Err(_) => (0..rings).for_each(|_| _ = open.grow(grid, |_| true)),
        }
        rings *= 2;
    }
}

/// The saved cells that clash with each other or with a restriction.
fn faulty_cells(saved: &SavedMap, rough: &Map) -> Vec<CellId> {
    let tile = |cell: CellId| saved.tiles()[cell.index()];
    let pairs = illegal_pairs(rough).map(|pair| [pair.cell, pair.neighbour]);
    let pairs = pairs.filter(|cells| cells.iter().all(|&cell| tile(cell).is_some()));
    let restricted = saved.plan().restrictions().iter().flat_map(|only| {
        let breaks = |&cell: &CellId| tile(cell).is_some_and(|tile| !only.tiles().contains(tile));
        only.cells().iter().copied().filter(breaks)
    });
    pairs.flatten().chain(restricted).collect()
}
