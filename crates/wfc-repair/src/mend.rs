//! Making a map valid while changing few of its cells.

use std::collections::BTreeMap;

use wfc_core::grid::{CellId, Rings};
use wfc_core::tiles::{Map, TileGroup, TileId};
use wfc_core::{Problem, Settings, WfcError, illegal_pairs};

use crate::RegionSolver;
use crate::region::{check_fit, sorted};

/// A try that has a fallback may take this much work for each cell, and at least for this many.
const TRIAL_WORK_PER_CELL: u64 = 400;
const FEWEST_TRIAL_CELLS: usize = 1 << 10;

/// Repair is first tried within this many steps of the faults, which costs those and not the map.
const MARGIN: usize = 24;

impl RegionSolver {
    /// Mends a map's faults and fills its `gaps`, whose tiles mean nothing. It first tries
    /// changing only the cells at fault, then repairs outward from them.
    ///
    /// # Errors
    /// Like [`regenerate`](Self::regenerate).
    pub fn mend(&self, problem: &Problem, map: &Map, gaps: &[CellId]) -> Result<Map, WfcError> {
        check_fit(problem, map)?;
        if let Some(&cell) = gaps.iter().find(|&&cell| !problem.grid.contains(cell)) {
            return Err(WfcError::CellNotFound(cell));
        }
        let (mut map, gaps) = (map.clone(), sorted(gaps.to_vec()));
        let faults = Faults::find(problem, &map, &gaps);
        let culprits = faults.culprits(&map);
        if self.trial(&culprits).regenerate(problem, &mut map, &culprits).is_ok() {
            return Ok(map);
        }
        if !gaps.is_empty() {
            self.fill_gaps(problem, &mut map, &gaps, &culprits)?;
        }
        // One fault that needs a wider repair must not widen those of the others.
        for &cell in &culprits {
            if let Some(tile) = faults.best_fit(&map, cell) {
                map.set(cell, tile)?;
            }
        }
        let mut near = Rings::default();
        near.start(&problem.grid, culprits);
        near.grow(&problem.grid, MARGIN, |_| true);
        if self.trial(near.cells()).mend_within(problem, &mut map, near.cells()).is_err() {
            self.mend_within(problem, &mut map, &Vec::from_iter(problem.grid.cells()))?;
        }
        Ok(map)
    }

    fn trial(&self, cells: &[CellId]) -> Self {
        let work = TRIAL_WORK_PER_CELL * cells.len().max(FEWEST_TRIAL_CELLS) as u64;
        Self { settings: Settings { work_budget: Some(work), ..self.settings }, ..self.clone() }
    }

    /// Gives each gap its tile from a map that differs only in a margin round the culprits. The
    /// margin doubles until there is such a map. Constraints are left for later.
    fn fill_gaps(
        &self,
        problem: &Problem,
        map: &mut Map,
        gaps: &[CellId],
        culprits: &[CellId],
    ) -> Result<(), WfcError> {
        let (mut loose, mut donor) = (problem.clone(), map.clone());
        loose.constraints.clear();
        let mut open = Rings::default();
        open.start(&problem.grid, culprits.iter().copied());
        let mut rings = 1;
        loop {
            if open.grow(&problem.grid, rings, |_| true).is_empty() {
                self.regenerate(&loose, &mut donor, open.cells())?;
                break;
            }
            if self.trial(open.cells()).regenerate(&loose, &mut donor, open.cells()).is_ok() {
                break;
            }
            rings *= 2;
        }
        gaps.iter().try_for_each(|&cell| Ok(map.set(cell, donor.tiles()[cell.index()])?))
    }
}

/// What is wrong with a map.
struct Faults {
    /// The gaps, and the cells whose tile a restriction rules out, in order.
    ruled_out: Vec<CellId>,
    /// The illegal pairs among the other cells.
    pairs: Vec<[CellId; 2]>,
    /// What the restrictions allow in each of all those cells.
    allowed: BTreeMap<CellId, Option<TileGroup>>,
}

impl Faults {
    fn find(problem: &Problem, map: &Map, gaps: &[CellId]) -> Self {
        let mut ruled_out = gaps.to_vec();
        for restriction in &problem.restrictions {
            let breaks = |cell: &&CellId| {
                map.tile(**cell).is_some_and(|tile| !restriction.tiles().contains(tile))
            };
            ruled_out.extend(restriction.cells().iter().filter(breaks));
        }
        let ruled_out = sorted(ruled_out);
        let pairs: Vec<_> = illegal_pairs(map)
            .map(|pair| [pair.cell, pair.neighbour])
            .filter(|pair| pair.iter().all(|cell| ruled_out.binary_search(cell).is_err()))
            .collect();

        let suspects = ruled_out.iter().chain(pairs.iter().flatten());
        let mut allowed: BTreeMap<_, Option<TileGroup>> =
            suspects.map(|&cell| (cell, None)).collect();
        for restriction in &problem.restrictions {
            for cell in restriction.cells() {
                if let Some(tiles) = allowed.get_mut(cell) {
                    let before = tiles.as_ref().unwrap_or(restriction.tiles());
                    *tiles = Some(before.intersection(restriction.tiles()));
                }
            }
        }
        Self { ruled_out, pairs, allowed }
    }

    /// The cells that are ruled out, and of each illegal pair the likelier culprit: a cell that
    /// is free to change, can be put right alone, and is in the most such pairs.
    fn culprits(&self, map: &Map) -> Vec<CellId> {
        let mut clashes = BTreeMap::<CellId, usize>::new();
        for &cell in self.pairs.iter().flatten() {
            *clashes.entry(cell).or_default() += 1;
        }
        let suspicion = |cell: CellId| {
            let is_free = self.allowed[&cell].as_ref().is_none_or(|tiles| tiles.len() > 1);
            (is_free, self.best_fit(map, cell).is_some(), clashes[&cell])
        };
        let likelier = |&[one, other]: &[CellId; 2]| {
            if suspicion(one) >= suspicion(other) { one } else { other }
        };
        sorted(self.pairs.iter().map(likelier).chain(self.ruled_out.iter().copied()).collect())
    }

    /// Of the tiles that a suspect may hold beside all its neighbours, its own, or else the heaviest.
    fn best_fit(&self, map: &Map, cell: CellId) -> Option<TileId> {
        let (rules, tiles) = (map.rules(), map.tiles());
        let fits = |&tile: &TileId| {
            let mut around = map.grid().neighbours(cell);
            self.allowed[&cell].as_ref().is_none_or(|allowed| allowed.contains(tile))
                && around.all(|(side, other)| rules.allows(tile, side, tiles[other.index()]))
        };
        let heaviest = || {
            rules.tiles().filter(fits).max_by(|&a, &b| rules.weight(a).total_cmp(&rules.weight(b)))
        };
        Some(tiles[cell.index()]).filter(fits).or_else(heaviest)
    }
}
