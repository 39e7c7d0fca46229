//! Making a saved map valid while changing few of its cells.

use std::collections::BTreeMap;

use crate::formats::SavedMap;
use wfc_core::{Wave, WfcError, illegal_pairs};
use wfc_grid::{CellId, Rings};
use wfc_tiles::{Map, Restriction, TileId};

use super::JobError;
use crate::{WfcConfig, WfcManager};

/// A try that has a fallback may take this much work for each cell.
const TRIAL_WORK_PER_CELL: u64 = 400;

/// `manager` is fresh, and holds all of the saved map's plan.
pub(super) fn mend(
    saved: &SavedMap,
    manager: &mut WfcManager,
    config: WfcConfig,
) -> Result<Map, JobError> {
    let (plan, tiles) = (saved.plan(), saved.tiles());
    let cells = tiles.len().max(1 << 10) as u64;
    let trial = WfcConfig { work_budget: Some(TRIAL_WORK_PER_CELL * cells), ..config };
    let rough = filled(saved, |_| TileId::new(0))?;
    let mut open = Rings::default();
    open.start(plan.grid(), culprits(saved, &rough, manager.wave()));

    // Most often it is enough to change the cells at fault.
    if let Ok(map) = solve_open(WfcManager::from_plan(plan, trial)?, &rough, &open) {
        return Ok(map);
    }
    let at_fault = open.cells().to_vec();
    let mut whole = match tiles.contains(&None) {
        true => with_gaps_filled(saved, &rough, open, [trial, config])?,
        false => rough,
    };
    // One fault that needs a wider repair must not widen those of the others.
    for cell in at_fault {
        if let Some(tile) = best_fit(&whole, manager.wave(), cell) {
            whole.set(cell, tile).map_err(WfcError::from)?;
        }
    }
    manager.load(&whole)?;
    manager.resolve_conflicts()?;
    Ok(manager.run()?)
}

/// Of a cell's candidates that fit all its neighbours, its own tile, or else the heaviest.
fn best_fit(map: &Map, root: &Wave, cell: CellId) -> Option<TileId> {
    let (rules, tiles, mut fitting) = (map.rules(), map.tiles(), Vec::new());
    root.for_each_candidate(cell, |tile| {
        let mut around = map.grid().neighbours(cell);
        let fits = around.all(|(side, other)| rules.allows(tile, side, tiles[other.index()]));
        fitting.extend(fits.then_some(tile));
    });
    let own = Some(tiles[cell.index()]).filter(|own| fitting.contains(own));
    own.or_else(|| fitting.into_iter().max_by(|&a, &b| rules.weight(a).total_cmp(&rules.weight(b))))
}

/// The gaps, the cells that a restriction rules out, and of each illegal pair the likelier
/// culprit: a cell that is free to change, can be put right alone, and is in the most such pairs.
fn culprits(saved: &SavedMap, rough: &Map, root: &Wave) -> Vec<CellId> {
    let tile = |cell: CellId| saved.tiles()[cell.index()];
    let is_ruled_out = |cell| {
        let mut is_candidate = false;
        root.for_each_candidate(cell, |candidate| is_candidate |= Some(candidate) == tile(cell));
        !is_candidate
    };
    let mut culprits: Vec<_> = rough.grid().cells().filter(|&cell| is_ruled_out(cell)).collect();

    let pairs = illegal_pairs(rough).map(|pair| [pair.cell, pair.neighbour]);
    let pairs: Vec<_> = pairs.filter(|pair| !pair.iter().any(|&cell| is_ruled_out(cell))).collect();
    let mut clashes = BTreeMap::<CellId, usize>::new();
    pairs.iter().flatten().for_each(|&cell| *clashes.entry(cell).or_default() += 1);
    for [one, other] in pairs {
        let mends_alone = |cell| best_fit(rough, root, cell).is_some();
        let blame = |cell| (root.tile(cell).is_none(), mends_alone(cell), clashes[&cell]);
        culprits.push(if blame(one) >= blame(other) { one } else { other });
    }
    culprits
}

/// The saved tiles, and in each gap one from a map that differs from them only in a margin round
/// the faults. The margin doubles until there is such a map. Constraints are left for later.
fn with_gaps_filled(
    saved: &SavedMap,
    rough: &Map,
    mut open: Rings,
    [trial, last]: [WfcConfig; 2],
) -> Result<Map, WfcError> {
    let grid = rough.grid();
    let mut rings = 1;
    loop {
        open.grow(grid, rings, |_| true);
        let is_last = open.cells().len() == grid.cell_count();
        let mut manager =
            WfcManager::new(grid, rough.rules().clone(), if is_last { last } else { trial })?;
        manager.restrict(saved.plan().restrictions().iter().cloned())?;
        match solve_open(manager, rough, &open) {
            Ok(map) => return filled(saved, |cell| map.tiles()[cell]),
            Err(error) if is_last => return Err(error),
            Err(_) => rings *= 2,
        }
    }
}

/// Solves the `open` cells, with all others pinned as they are in `map`.
fn solve_open(mut manager: WfcManager, map: &Map, open: &Rings) -> Result<Map, WfcError> {
    let mut places = BTreeMap::<TileId, Vec<CellId>>::new();
    for (cell, &tile) in
        map.grid().cells().zip(map.tiles()).filter(|&(cell, _)| !open.contains(cell))
    {
        places.entry(tile).or_default().push(cell);
    }
    manager.restrict(places.into_iter().map(|(tile, cells)| Restriction::new(cells, tile)))?;
    manager.run()
}

fn filled(saved: &SavedMap, filler: impl Fn(usize) -> TileId) -> Result<Map, WfcError> {
    let tiles = saved.tiles().iter().enumerate();
    let tiles = tiles.map(|(cell, tile)| tile.unwrap_or_else(|| filler(cell))).collect();
    Ok(Map::new(saved.plan().grid(), saved.plan().model().rules().clone(), tiles)?)
}
