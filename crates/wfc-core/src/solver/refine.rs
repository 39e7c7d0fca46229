//! Solving blocks of a finished map again, and keeping what brings it closer to its objectives.

use wfc_grid::{CellId, Rings};
use wfc_tiles::{Map, TileId};

use super::{Solver, sorted};
use crate::problem::{Proposal, Role};
use crate::search::Mode;
use crate::{Block, Order, Sampler};

/// A block counts for at least this many cells, so that refinement ends however small they are.
const FEWEST_CELLS: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Refinement {
    pub(super) progress: Progress,
    /// The map that the objectives have read, unless they must read it again.
    pub(super) map: Option<Map>,
    rings: Rings,
}

#[derive(Clone, Debug, Default)]
pub(super) enum Progress {
    /// It begins when the map is valid.
    #[default]
    Waiting,
    Running(Box<Pass>),
    Done,
}

#[derive(Clone, Debug)]
pub(super) struct Pass {
    cells_left: u64,
    random: Sampler,
    /// The objectives that may propose a block, the next one first.
    proposers: Vec<usize>,
}

impl Refinement {
    /// For when the map or the objectives change in some other way than by refinement.
    pub(super) fn forget_map(&mut self) {
        self.map = None;
        if matches!(self.progress, Progress::Running(_)) {
            self.progress = Progress::Waiting;
        }
    }
}

impl Solver {
    /// Whether the map is valid and [refinement](crate::Objective) has blocks left to try. The
    /// [map](Self::map) can then be taken after any step.
    pub fn is_refining(&self) -> bool {
        // A map that pins alone have decided is the only one.
        self.search.is_solved()
            && !matches!(self.search.mode, Mode::Root)
            && match self.refinement.progress {
                Progress::Waiting => !self.search.is_mending() && self.passes().any(|it| it > 0),
                Progress::Running(_) => true,
                Progress::Done => false,
            }
    }

    /// The passes that each objective gets.
    fn passes(&self) -> impl Iterator<Item = u32> {
        let search = &self.search;
        let was_swept = search.settings.order == Order::Auto
            && search.mode.cells().is_none()
            && matches!(search.order(), Order::Scanline | Order::Outward);
        let objectives = search.terms.objectives.iter();
        objectives
            .map(move |(_, one)| search.settings.refine.unwrap_or_else(|| one.passes(was_swept)))
    }

    /// Tries one block, and returns how many cells it had; none when refinement is over.
    pub(super) fn refine(&mut self) -> Option<usize> {
        if !self.is_refining() {
            return None;
        }
        let mut map = self.refinement.map.take().or_else(|| self.start_objectives())?;
        let mut pass = match std::mem::replace(&mut self.refinement.progress, Progress::Done) {
            Progress::Running(pass) => pass,
            _ => self.begin_passes(&mut map),
        };
        let cells = self.next_block(&mut pass, &map).map(|block| self.try_block(&block, &mut map));
        if let Some(cells) = cells {
            pass.cells_left = pass.cells_left.saturating_sub(cells as u64);
            if pass.cells_left > 0 && self.search.is_solved() {
                self.refinement.progress = Progress::Running(pass);
            }
        }
        self.refinement.map = self.search.is_solved().then_some(map);
        cells
    }

    fn start_objectives(&mut self) -> Option<Map> {
        let map = self.map().ok()?;
        self.search.wave.placement.seed = self.seed();
        for (_, objective) in &mut self.search.terms.objectives {
            objective.start(&map, self.search.wave.placement());
        }
        Some(map)
    }

    fn begin_passes(&mut self, map: &mut Map) -> Box<Pass> {
        let cells = self.search.mode.cells().map(<[CellId]>::to_vec);
        // After an edit the objectives need to hear only of its region.
        self.tell_objectives(map, cells.as_deref().unwrap_or_default());
        let count = self.search.cell_count();
        let passes: Vec<u32> = self.passes().collect();
        Box::new(Pass {
            cells_left: u64::from(passes.iter().copied().max().unwrap_or(0)) * count as u64,
            random: Sampler::new(self.search.random(), cells, count),
            proposers: (0..passes.len()).filter(|&index| passes[index] > 0 && count > 0).collect(),
        })
    }

    /// The objectives take turns, and those that are content pass.
    fn next_block(&mut self, pass: &mut Pass, map: &Map) -> Option<Block> {
        (0..pass.proposers.len()).find_map(|_| {
            let (_, objective) = &mut self.search.terms.objectives[pass.proposers[0]];
            pass.proposers.rotate_left(1);
            objective.propose(map, &mut pass.random)
        })
    }

    /// Returns the cells that it counts for. A wish that pins or a lower layer rule out is cheap.
    fn try_block(&mut self, block: &Block, map: &mut Map) -> usize {
        let may_stand = |tile| self.wave().engine.root_allows(block.centre, tile);
        let is_known = self.search.covers(block.centre);
        if is_known && block.wish.as_ref().is_some_and(|(wish, _)| !wish.iter().any(may_stand)) {
            return 1;
        }
        let (outward, proposal) = self.lay_out(block, map);
        let mut cells = outward.clone();
        self.search.add_tied_cells(&mut cells);
        cells.retain(|&cell| self.search.covers(cell));
        let cells = sorted(cells);
        let before = self.distance();
        let outer = self.search.open_block(cells.clone(), proposal, block.effort);
        if block.is_outward && self.search.stuck.is_none() {
            self.search.decide_first(outward);
        }
        self.recovery.reset();
        let is_solved = self.search_to_the_end().is_ok();

        let old = if is_solved { self.tell_objectives(map, &cells) } else { Vec::new() };
        let is_kept = is_solved && self.distance() <= before;
        if !is_kept {
            old.into_iter().for_each(|(cell, tile)| self.replace(map, cell, tile));
            self.search.overwrite(cells.iter().map(|&cell| (cell, map.tile(cell))));
            let _ = self.search.settle();
        }
        self.search.close_block(outer, is_kept);
        cells.len().max(FEWEST_CELLS)
    }

    /// The block's cells from the centre outward, and how to weigh them.
    fn lay_out(&mut self, block: &Block, map: &Map) -> (Vec<CellId>, Proposal) {
        let (grid, search, rings) = (map.grid(), &self.search, &mut self.refinement.rings);
        let admit = |cell| search.covers(cell);
        let (wish, wish_radius) = block.wish.clone().unzip();
        let mut cells = Vec::new();
        rings.start(grid, search.covers(block.centre).then_some(block.centre));
        for steps in 0..=block.radius {
            let role = |cell: CellId| match (wish_radius, block.keeps_beyond) {
                (Some(radius), _) if steps <= radius => Role::Wished,
                (_, Some(radius)) if steps > radius => Role::Keeps(map.tiles()[cell.index()]),
                _ => Role::Free,
            };
            let ring = rings.grow(grid, steps.min(1), admit);
            if ring.is_empty() {
                break;
            }
            let roles = ring.iter().map(|&cell| (cell, role(cell)));
            cells.extend(roles.filter(|(_, role)| !matches!(role, Role::Free)));
        }
        cells.sort_unstable_by_key(|&(cell, _)| cell);
        let (wish, factors) = (wish.unwrap_or_default(), block.factors.clone());
        (rings.cells().to_vec(), Proposal { is_active: true, cells, wish, factors })
    }

    fn distance(&self) -> f64 {
        self.search.terms.objectives.iter().map(|(_, objective)| objective.distance()).sum()
    }

    /// Brings `map` up to date with the wave in some cells, and returns what those that changed held.
    fn tell_objectives(&mut self, map: &mut Map, cells: &[CellId]) -> Vec<(CellId, TileId)> {
        let mut old = Vec::new();
        for &cell in cells {
            let before = map.tiles()[cell.index()];
            if let Some(tile) = self.wave().tile(cell).filter(|&tile| tile != before) {
                self.replace(map, cell, tile);
                old.push((cell, before));
            }
        }
        old
    }

    fn replace(&mut self, map: &mut Map, cell: CellId, tile: TileId) {
        for (_, objective) in &mut self.search.terms.objectives {
            objective.replace(map, cell, tile);
        }
        // Both come from the wave, which has the same grid and rules.
        let _ = map.set(cell, tile);
    }

    /// Ends an edit, whose region the objectives have yet to hear of unless it was refined.
    pub(super) fn end_edit(&mut self) {
        if let Mode::Region(cells) = std::mem::replace(&mut self.search.mode, Mode::Fresh)
            && let Some(mut map) = self.refinement.map.take()
        {
            self.tell_objectives(&mut map, &cells);
            self.refinement.map = Some(map);
        }
        self.refinement.progress = Progress::Done;
    }
}
