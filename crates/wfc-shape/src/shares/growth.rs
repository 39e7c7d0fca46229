//! Deciding each share's cells before any others, from the middle of its patches outward.

use wfc_core::grid::{CellId, Rings};
use wfc_core::tiles::{TileGroup, TileId};
use wfc_core::{Bias, Presence, Wave};

use super::Shares;
use crate::noise::{LEVELS, Noise, mix};
use crate::wish::favour;

/// Noise makes patches of about this part of its hills' size.
pub(super) const PATCH_TO_HILL: f64 = 0.8;

#[derive(Clone, Debug)]
pub(super) struct Growth {
    shares: Shares,
    /// For each cell, one more than the index of the share that has claimed it; 0 if none has.
    claims: Vec<u8>,
    /// The shares that are still growing.
    fronts: Vec<Front>,
    /// The shares that lie between others, as sand does between sea and grass. They grow last,
    /// when it is known how many cells the others have forced on them.
    connectors: Vec<Front>,
}

#[derive(Clone, Debug)]
struct Front {
    index: usize,
    /// The cells that it has yet to try, the next one last.
    cells: Vec<CellId>,
    /// How much of its share it has, and how much one more cell adds.
    progress: f64,
    step: f64,
}

impl Growth {
    pub(super) fn new(shares: Shares) -> Self {
        Self { shares, claims: Vec::new(), fronts: Vec::new(), connectors: Vec::new() }
    }

    fn start_connectors(&mut self, wave: &Wave) {
        self.fronts = std::mem::take(&mut self.connectors);
        for front in &mut self.fronts {
            let tiles = &self.shares.asked()[front.index].tiles;
            for &cell in &front.cells {
                if self.claims[cell.index()] == 0 && wave.presence(cell, tiles) == Presence::Always
                {
                    self.claims[cell.index()] = front.index as u8 + 1;
                    front.progress += front.step;
                }
            }
        }
    }
}

impl Bias for Growth {
    fn is_optional(&self) -> bool {
        self.shares.0.is_optional
    }

    fn start(&mut self, wave: &Wave, cells: Option<&[CellId]>, seed: u64) {
        let grid = wave.grid();
        self.claims.resize(grid.cell_count(), 0);
        match cells {
            Some(cells) => cells.iter().for_each(|cell| self.claims[cell.index()] = 0),
            None => self.claims.fill(0),
        }
        let count = cells.map_or(grid.cell_count(), <[CellId]>::len);
        let longest = grid.shape().and_then(|shape| shape.size().into_iter().max());
        let side = longest.map_or(libm::sqrt(grid.cell_count() as f64), f64::from);
        let wanted = self.shares.asked().iter().enumerate().filter(|(_, it)| it.fraction > 0.0);
        let front = |(index, share): (usize, &super::Share)| {
            let (clump, seed) = (self.shares.clump(index, side), mix(seed, index as u64));
            let cells = match cells {
                Some(cells) => by_depth(wave, cells.iter().copied(), clump, seed),
                None => by_depth(wave, grid.cells(), clump, seed),
            };
            let step = 1.0 / (share.fraction * count as f64);
            // Starting half a cell in rounds the count to the nearest.
            Front { index, cells, progress: step / 2.0, step }
        };
        (self.connectors, self.fronts) =
            wanted.map(front).partition(|it| self.shares.0.connects[it.index]);
    }

    /// The share that is furthest behind claims its next cell, so that all run out of room together.
    fn lead(&mut self, wave: &Wave) -> Option<(CellId, Option<&TileGroup>)> {
        loop {
            if self.fronts.is_empty() {
                self.start_connectors(wave);
            }
            // Fillers hold back, or they would leave the others too little room.
            let first_filler = self.shares.0.first_filler;
            let progress = |&turn: &usize| {
                let Front { index, progress, .. } = self.fronts[turn];
                if index < first_filler { progress } else { 2.0 * progress }
            };
            let turn = (0..self.fronts.len()).min_by(|a, b| progress(a).total_cmp(&progress(b)))?;
            let front = &mut self.fronts[turn];
            let tiles = &self.shares.asked()[front.index].tiles;
            // Shares of the whole go on to the last cell, but for the room that connectors need.
            let is_hungry = front.progress < 1.0
                || (self.shares.0.is_whole || front.index >= first_filler)
                    && self.connectors.is_empty();
            let mut cells = std::iter::from_fn(|| front.cells.pop().filter(|_| is_hungry));
            let has_room = |&cell: &CellId| {
                self.claims[cell.index()] == 0 && wave.presence(cell, tiles) != Presence::Never
            };
            match cells.find(has_room) {
                Some(cell) => {
                    self.claims[cell.index()] = front.index as u8 + 1;
                    front.progress += front.step;
                    return Some((cell, Some(&self.shares.0.all[front.index].tiles)));
                }
                None => drop(self.fronts.remove(turn)),
            }
        }
    }

    fn weigh(&self, cell: CellId, tiles: &[TileId], weights: &mut [f64]) {
        match self.claims.get(cell.index()).map_or(0, |&claim| usize::from(claim)) {
            0 => self.shares.0.elsewhere.weigh(tiles, weights),
            claim => favour(&self.shares.asked()[claim - 1].tiles, tiles, weights),
        }
    }
}

/// The cells, those deepest inside a patch last.
fn by_depth(
    wave: &Wave,
    cells: impl ExactSizeIterator<Item = CellId> + Clone,
    clump: f64,
    seed: u64,
) -> Vec<CellId> {
    let (grid, placement) = (wave.grid(), wave.placement());
    let Some(shape) = grid.shape() else { return around_seeds(wave, cells, clump, seed) };
    let mut noise = Noise::new(clump / PATCH_TO_HILL, seed, Some(shape));
    let level = |cell| noise.level(placement.position(grid, cell).unwrap_or_default());
    let levels: Vec<u8> = cells.clone().map(level).collect();

    // A counting sort, from the end of the list.
    let mut ends = [0; LEVELS];
    levels.iter().for_each(|&level| ends[usize::from(level)] += 1);
    let mut left = levels.len();
    for end in &mut ends {
        (*end, left) = (left, left - *end);
    }
    let mut sorted = vec![CellId::default(); levels.len()];
    for (cell, level) in cells.zip(levels) {
        ends[usize::from(level)] -= 1;
        sorted[ends[usize::from(level)]] = cell;
    }
    sorted
}

/// A general graph has no positions for noise, so patches grow ring by ring from random cells.
fn around_seeds(
    wave: &Wave,
    cells: impl ExactSizeIterator<Item = CellId> + Clone,
    clump: f64,
    seed: u64,
) -> Vec<CellId> {
    let mut shuffled: Vec<CellId> = cells.collect();
    shuffled.sort_by_cached_key(|cell| mix(seed, cell.index() as u64));
    let seeds = libm::ceil(shuffled.len() as f64 / (2.0 * clump * clump)) as usize;
    let mut rings = Rings::default();
    rings.start(wave.grid(), shuffled[..seeds].iter().copied());
    for &cell in &shuffled {
        rings.grow(wave.grid(), usize::MAX, |cell| wave.candidate_count(cell) > 1);
        rings.add(cell);
    }
    rings.cells().iter().rev().copied().collect()
}
