//! Solving some cells of a map while all others are held.

use wfc_core::grid::CellId;
use wfc_core::tiles::{Map, TileError, TileId};
use wfc_core::{Placement, Problem, Settings, Solver, WfcError};

use crate::LayeredRepair;

/// Solves some cells of a map while their rim is held. Rolling a region again, mending, a world's
/// blocks and its seams are all this.
///
/// Only the cells and their rim get a wave, so time and memory are the region's. Constraints
/// span the map: they are checked on the result, and only if one fails does the whole map get a wave.
///
/// ```
/// use wfc_repair::RegionSolver;
/// use wfc_repair::core::{Problem, Settings, grid::SquareGrid, tiles::{Map, TileSet}};
///
/// let mut tiles = TileSet::new();
/// let (sand, _stone) = (tiles.add_tile([0; 4], 1.0)?, tiles.add_tile([0; 4], 1.0)?);
/// let grid = SquareGrid::new(500, 500)?;
/// let problem = Problem::new(&grid, tiles.compile()?);
/// let mut map = Map::new(&grid, problem.rules.clone(), vec![sand; 250_000])?;
///
/// let solver = RegionSolver::new(Settings::seeded(1));
/// let changed = solver.regenerate(&problem, &mut map, &grid.rect(10..20, 10..20)?)?;
/// assert!((1..100).contains(&changed.len()));
/// # Ok::<(), wfc_repair::core::WfcError>(())
/// ```
#[derive(Clone, Debug)]
pub struct RegionSolver {
    /// The seed, the order and the budget of each solve.
    pub settings: Settings,
    /// What happens at a conflict.
    pub repair: LayeredRepair,
}

/// What becomes of the tiles that the region holds.
#[derive(Clone, Copy)]
enum OldTiles {
    Dropped,
    KeptWhereTheyFit,
}

impl RegionSolver {
    /// A solver with these settings, and as many layers of repair as it takes.
    pub fn new(settings: Settings) -> Self {
        Self { settings, repair: LayeredRepair::new() }
    }

    /// Rolls `cells` again, whatever they hold, and returns those that changed, in order. Faults
    /// among the other cells stay.
    ///
    /// # Errors
    /// When the map is for another grid or other rules, a cell is unknown, or no filling is
    /// found. The map is then as it was.
    pub fn regenerate(
        &self,
        problem: &Problem,
        map: &mut Map,
        cells: &[CellId],
    ) -> Result<Vec<CellId>, WfcError> {
        self.solve(problem, map, cells, OldTiles::Dropped)
    }

    /// Like [`regenerate`](Self::regenerate), but it starts at the faults among `cells`, and
    /// changes as few of them as it can.
    pub fn mend_within(
        &self,
        problem: &Problem,
        map: &mut Map,
        cells: &[CellId],
    ) -> Result<Vec<CellId>, WfcError> {
        self.solve(problem, map, cells, OldTiles::KeptWhereTheyFit)
    }

    fn solve(
        &self,
        problem: &Problem,
        map: &mut Map,
        cells: &[CellId],
        old_tiles: OldTiles,
    ) -> Result<Vec<CellId>, WfcError> {
        check_fit(problem, map)?;
        if let Some(&cell) = cells.iter().find(|&&cell| !problem.grid.contains(cell)) {
            return Err(WfcError::CellNotFound(cell));
        }
        let cells = sorted(cells.to_vec());
        if 2 * cells.len() < problem.grid.cell_count() {
            let part = Part::around(problem, map, &cells)?;
            let tiles = self.fill(part.problem, &part.map, &part.cells, old_tiles)?;
            let replaced = exchange(map, cells.iter().copied().zip(tiles))?;
            if problem.constraints.iter().all(|constraint| constraint.holds(map)) {
                return Ok(replaced.into_iter().map(|(cell, _)| cell).collect());
            }
            exchange(map, replaced)?;
        }
        let tiles = self.fill(problem.clone(), map, &cells, old_tiles)?;
        let replaced = exchange(map, cells.into_iter().zip(tiles))?;
        Ok(replaced.into_iter().map(|(cell, _)| cell).collect())
    }

    /// New tiles for `cells`.
    fn fill(
        &self,
        problem: Problem,
        map: &Map,
        cells: &[CellId],
        old_tiles: OldTiles,
    ) -> Result<Vec<TileId>, WfcError> {
        let mut solver = Solver::lazy(problem, self.settings, self.repair.clone())?;
        match old_tiles {
            OldTiles::Dropped => solver.load_around(map, cells.iter().copied())?,
            OldTiles::KeptWhereTheyFit => solver.load_within(map, cells.iter().copied())?,
        }
        let solved = solver.run()?;
        Ok(cells.iter().map(|cell| solved.tiles()[cell.index()]).collect())
    }
}

/// Some cells and their rim, as a problem of its own with no constraints.
struct Part {
    problem: Problem,
    map: Map,
    /// The cells to solve, as the part numbers them.
    cells: Vec<CellId>,
}

impl Part {
    /// `cells` are in order.
    fn around(whole: &Problem, map: &Map, cells: &[CellId]) -> Result<Self, WfcError> {
        let (grid, members) = whole.grid.part(cells);
        let own = |cell: &CellId| members.binary_search(cell).ok().map(CellId::new);
        let is_solved = |cell: &&CellId| cells.binary_search(cell).is_ok();
        let restrictions = whole.restrictions.iter().filter_map(|restriction| {
            let inside: Vec<_> =
                restriction.cells().iter().filter(is_solved).filter_map(own).collect();
            (!inside.is_empty()).then(|| restriction.on(inside))
        });

        let mut problem = Problem::new(&grid, whole.rules.clone());
        problem.restrictions = restrictions.collect();
        problem.biases = whole.biases.clone();
        problem.objectives = whole.objectives.clone();
        let whole_cells = members.iter().map(|&cell| whole.placement.whole_cell(cell)).collect();
        problem.placement = Placement { whole_cells: Some(whole_cells), ..whole.placement.clone() };
        problem.refine = whole.refine;
        let tiles = members.iter().map(|cell| map.tiles()[cell.index()]).collect();
        let map = Map::new(grid, map.rules().clone(), tiles)?;
        Ok(Self { problem, map, cells: cells.iter().filter_map(own).collect() })
    }
}

pub(crate) fn check_fit(problem: &Problem, map: &Map) -> Result<(), WfcError> {
    if *map.grid() != problem.grid {
        let (found, expected) = (map.grid().cell_count(), problem.grid.cell_count());
        return Err(TileError::OtherGrid { found, expected }.into());
    }
    if !std::sync::Arc::ptr_eq(map.rules(), &problem.rules) {
        map.with_rules(problem.rules.clone())?;
    }
    Ok(())
}

/// Puts tiles in a map, and returns each cell that changed with the tile that it had.
fn exchange(
    map: &mut Map,
    tiles: impl IntoIterator<Item = (CellId, TileId)>,
) -> Result<Vec<(CellId, TileId)>, WfcError> {
    let mut replaced = Vec::new();
    for (cell, tile) in tiles {
        let old = map.tiles()[cell.index()];
        if old != tile {
            map.set(cell, tile)?;
            replaced.push((cell, old));
        }
    }
    Ok(replaced)
}

pub(crate) fn sorted(mut cells: Vec<CellId>) -> Vec<CellId> {
    cells.sort_unstable();
    cells.dedup();
    cells
}
