//! As few of some tiles as the other demands allow.

use wfc_core::grid::CellId;
use wfc_core::tiles::{Map, TileGroup, TileId};
use wfc_core::{Bias, Block, Objective, Placement, Sampler, Term};

use crate::wish::avoid;

/// Refinement stops when each cell to be rid of has been tried about this often with no gain.
const PATIENCE: usize = 3;

/// A wish for as few of some tiles as pins and constraints allow: short roads, for one.
///
/// ```
/// # let road = wfc_shape::core::tiles::TileId::new(0);
/// let short_roads = wfc_shape::Minimise::new(road);
/// ```
#[derive(Clone, Debug)]
pub struct Minimise {
    tiles: TileGroup,
    found: Blemishes,
}

impl Minimise {
    /// As few cells as possible hold one of `tiles`.
    pub fn new(tiles: impl Into<TileGroup>) -> Self {
        Self { tiles: tiles.into(), found: Blemishes::default() }
    }
}

impl From<Minimise> for Term {
    fn from(minimise: Minimise) -> Self {
        Self::Preference {
            bias: Some(Box::new(minimise.clone())),
            objective: Some(Box::new(minimise)),
        }
    }
}

impl Bias for Minimise {
    fn weigh(&self, _: CellId, tiles: &[TileId], weights: &mut [f64]) {
        avoid(&self.tiles, tiles, weights);
    }
}

impl Objective for Minimise {
    fn start(&mut self, map: &Map, _: &Placement) {
        self.found = Blemishes::find(map, |_, tile| self.tiles.contains(tile));
    }

    fn replace(&mut self, _: &Map, cell: CellId, tile: TileId) {
        self.found.set(cell, self.tiles.contains(tile));
    }

    fn distance(&self) -> f64 {
        self.found.count() as f64
    }

    fn propose(&mut self, _: &Map, random: &mut Sampler) -> Option<Block> {
        let mut block = Block::around(self.found.pick(random)?, random.radius(2, 12));
        block.is_outward = random.below(2) == 0;
        Some(block)
    }
}

/// The cells that an objective would be rid of.
#[derive(Clone, Debug, Default)]
pub(crate) struct Blemishes {
    is_one: fixedbitset::FixedBitSet,
    count: usize,
    /// All of them, and some that have been put right since.
    listed: Vec<CellId>,
    fewest: usize,
    fruitless: usize,
}

impl Blemishes {
    pub(crate) fn find(map: &Map, mut is_one: impl FnMut(CellId, TileId) -> bool) -> Self {
        let is_one_bits = fixedbitset::FixedBitSet::with_capacity(map.tiles().len());
        let mut found = Self { is_one: is_one_bits, fewest: usize::MAX, ..Self::default() };
        for (cell, &tile) in map.grid().cells().zip(map.tiles()) {
            found.set(cell, is_one(cell, tile));
        }
        found
    }

    pub(crate) fn set(&mut self, cell: CellId, is_one: bool) {
        if self.is_one[cell.index()] != is_one {
            self.is_one.set(cell.index(), is_one);
            self.count = if is_one { self.count + 1 } else { self.count - 1 };
            self.listed.extend(is_one.then_some(cell));
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// One to try next, unless there is none or trying has stopped paying.
    pub(crate) fn pick(&mut self, random: &mut Sampler) -> Option<CellId> {
        self.fruitless = if self.count < self.fewest { 0 } else { self.fruitless + 1 };
        self.fewest = self.count;
        if self.count == 0 || self.fruitless > PATIENCE * self.count + 8 {
            return None;
        }
        if self.listed.len() > 2 * self.count {
            self.listed = self.is_one.ones().map(CellId::new).collect();
        }
        let mut cells = std::iter::repeat_with(|| self.listed[random.below(self.listed.len())]);
        cells.find(|cell| self.is_one[cell.index()])
    }
}
