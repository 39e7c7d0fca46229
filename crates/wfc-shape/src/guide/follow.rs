//! Following a guide: deciding its cells first, and refining those that it missed.

use wfc_core::grid::{CellId, Rings};
use wfc_core::tiles::{Map, TileGroup, TileId};
use wfc_core::{Bias, Block, Objective, Placement, Sampler, Wave};

use super::Guide;
use crate::minimise::Blemishes;
use crate::wish::favour;

/// The mark of a cell with no wish. No guide has more groups than the rules have tiles.
const FREE: u16 = u16::MAX;

/// Cells this near an outline are decided from both sides toward it, so that neither side has to
/// give all the room for a transition.
const OUTLINE_RINGS: usize = 2;

/// What a wish that is missed adds to the distance; it outweighs the likeness to an example.
const MISS_COST: f64 = 4.0;

#[derive(Clone, Debug)]
pub(super) struct Follow {
    guide: Guide,
    /// For each cell, the index of its wish.
    marks: Vec<u16>,
    /// The cells to decide, the next one last.
    order: Vec<CellId>,
    outlines: Rings,
}

impl Follow {
    pub(super) fn new(guide: Guide) -> Self {
        Self { guide, marks: Vec::new(), order: Vec::new(), outlines: Rings::default() }
    }

    fn plan(&mut self, wave: &Wave, cells: impl DoubleEndedIterator<Item = CellId> + Clone) {
        let grid = wave.grid();
        self.guide.start(wave.placement());
        self.marks.resize(grid.cell_count(), FREE);
        for cell in cells.clone() {
            let index = self.guide.index_at(grid, wave.placement(), cell);
            self.marks[cell.index()] = index.and_then(|it| it.try_into().ok()).unwrap_or(FREE);
        }
        let mark = |cell: CellId| self.marks[cell.index()];
        let wished = cells.filter(|&cell| mark(cell) != FREE);
        let is_on_outline = |&cell: &CellId| {
            grid.neighbours(cell).any(|(_, other)| mark(other) != mark(cell) && mark(other) != FREE)
        };
        self.outlines.start(grid, wished.clone().filter(is_on_outline));
        self.outlines.grow(grid, OUTLINE_RINGS, |cell| mark(cell) != FREE);
        self.order.clear();
        self.order.extend(self.outlines.cells());
        self.order.extend(wished.rev().filter(|&cell| !self.outlines.contains(cell)));
    }
}

impl Bias for Follow {
    fn is_optional(&self) -> bool {
        self.guide.is_optional
    }

    fn start(&mut self, wave: &Wave, cells: Option<&[CellId]>, _: u64) {
        match cells {
            Some(cells) => self.plan(wave, cells.iter().copied()),
            None => self.plan(wave, (0..wave.grid().cell_count()).map(CellId::new)),
        }
    }

    fn lead(&mut self, _: &Wave) -> Option<(CellId, Option<&TileGroup>)> {
        let cell = self.order.pop()?;
        Some((cell, self.guide.groups.get(usize::from(self.marks[cell.index()]))))
    }

    fn affects(&self, cell: CellId) -> bool {
        self.guide.elsewhere.is_some()
            || self.marks.get(cell.index()).is_some_and(|&mark| mark != FREE)
    }

    fn weigh(&self, cell: CellId, tiles: &[TileId], weights: &mut [f64]) {
        let mark = self.marks.get(cell.index()).copied().unwrap_or(FREE);
        match (self.guide.groups.get(usize::from(mark)), &self.guide.elsewhere) {
            (Some(wish), _) => favour(wish, tiles, weights),
            (None, Some(elsewhere)) => elsewhere.weigh(tiles, weights),
            (None, None) => {}
        }
    }
}

/// The cells that do not hold what was wished for.
#[derive(Clone, Debug)]
pub(super) struct Misses {
    guide: Guide,
    placement: Placement,
    missed: Blemishes,
}

impl Misses {
    pub(super) fn new(guide: Guide) -> Self {
        Self { guide, placement: Placement::default(), missed: Blemishes::default() }
    }

    fn is_missed(&mut self, map: &Map, cell: CellId, tile: TileId) -> bool {
        match self.guide.index_at(map.grid(), &self.placement, cell) {
            Some(index) => !self.guide.groups[index].contains(tile),
            None => {
                self.guide.elsewhere.is_some()
                    && self.guide.groups.iter().any(|it| it.contains(tile))
            }
        }
    }
}

impl Objective for Misses {
    fn start(&mut self, map: &Map, placement: &Placement) {
        self.placement = placement.clone();
        self.guide.start(placement);
        self.missed = Blemishes::find(map, |cell, tile| self.is_missed(map, cell, tile));
    }

    fn replace(&mut self, map: &Map, cell: CellId, tile: TileId) {
        let is_missed = self.is_missed(map, cell, tile);
        self.missed.set(cell, is_missed);
    }

    fn distance(&self) -> f64 {
        MISS_COST * self.missed.count() as f64
    }

    fn passes(&self, _: bool) -> u32 {
        if self.guide.is_exact { 8 } else { 0 }
    }

    fn propose(&mut self, map: &Map, random: &mut Sampler) -> Option<Block> {
        let centre = self.missed.pick(random)?;
        let mut block = Block::around(centre, random.radius(2, 8));
        let index = self.guide.index_at(map.grid(), &self.placement, centre);
        block.wish = index.map(|index| (self.guide.groups[index].clone(), 0));
        block.keeps_beyond = Some(random.below(block.radius + 1));
        Some(block)
    }
}
