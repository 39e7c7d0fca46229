//! Moving the outlines of patches until each share is met.

use wfc_core::grid::{CellId, Side};
use wfc_core::tiles::{Map, TileGroup, TileId};
use wfc_core::{Block, Objective, Placement, Sampler};

use super::Shares;

/// A share is met within this fraction of the map.
const TOLERANCE: f64 = 0.004;

/// What a cell too many or too few adds to the distance. A share was asked for in so many words,
/// so it outweighs the likeness to an example.
const CELL_COST: f64 = 8.0;

/// How many cells are looked at to find one on an outline.
const TRIES: usize = 200;

/// After this many blocks in a row with no gain, the shares are out of reach.
const PATIENCE: usize = 200;

#[derive(Clone, Debug)]
pub(super) struct Balance {
    shares: Shares,
    /// How many cells are in no share, and then in each.
    counts: Vec<usize>,
    unnamed: TileGroup,
    best: f64,
    fruitless: usize,
}

impl Balance {
    pub(super) fn new(shares: Shares) -> Self {
        Self { shares, counts: Vec::new(), unnamed: TileGroup::default(), best: 0.0, fruitless: 0 }
    }

    /// How many cells each share has too many.
    fn excesses(&self) -> impl Iterator<Item = f64> {
        let whole = self.shares.whole(&self.counts) as f64;
        let shares =
            self.shares.asked().iter().zip(&self.counts[1..]).take(self.shares.0.first_filler);
        shares.map(move |(share, &count)| count as f64 - share.fraction * whole)
    }

    fn tiles(&self, number: usize) -> &TileGroup {
        number.checked_sub(1).map_or(&self.unnamed, |index| &self.shares.asked()[index].tiles)
    }

    /// A cell of one number with a cell of the other a short walk away, or else any cell.
    fn on_outline(
        &self,
        map: &Map,
        random: &mut Sampler,
        own: Option<usize>,
        other: usize,
    ) -> CellId {
        let number = |cell: CellId| self.shares.number_of(map.tiles()[cell.index()]);
        let mut found = random.cell();
        for _ in 0..TRIES {
            let start = random.cell();
            if own.map_or(number(start) != other, |own| number(start) == own) {
                found = start;
                let mut cell = start;
                let side = Side::new(random.below(map.grid().compass().side_count()));
                for _ in 0..2 {
                    cell = map.grid().neighbour(cell, side).unwrap_or(cell);
                    if number(cell) == other {
                        return start;
                    }
                }
            }
        }
        found
    }
}

impl Objective for Balance {
    fn start(&mut self, map: &Map, _: &Placement) {
        self.counts = self.shares.count(map);
        self.unnamed = map.rules().all_but(&self.shares.0.named);
        (self.best, self.fruitless) = (f64::INFINITY, 0);
    }

    fn replace(&mut self, map: &Map, cell: CellId, tile: TileId) {
        self.counts[self.shares.number_of(map.tiles()[cell.index()])] -= 1;
        self.counts[self.shares.number_of(tile)] += 1;
    }

    fn distance(&self) -> f64 {
        CELL_COST * self.excesses().map(f64::abs).sum::<f64>()
    }

    fn propose(&mut self, map: &Map, random: &mut Sampler) -> Option<Block> {
        let distance = self.distance();
        self.fruitless = if distance < self.best { 0 } else { self.fruitless + 1 };
        self.best = distance;
        let excesses: Vec<f64> = self.excesses().collect();
        let tolerance = (TOLERANCE * self.shares.whole(&self.counts) as f64).max(0.5);
        let off: Vec<usize> =
            (0..excesses.len()).filter(|&at| excesses[at].abs() > tolerance).collect();
        if off.is_empty() || self.fruitless > PATIENCE {
            return None;
        }

        let index = off[random.below(off.len())];
        let (shrinking, growing) = if excesses[index] < 0.0 {
            (None, index + 1)
        } else if self.shares.0.is_whole {
            let short: Vec<usize> = (0..excesses.len()).filter(|&at| excesses[at] < 0.0).collect();
            (Some(index + 1), short.get(random.below(short.len())).map_or(0, |at| at + 1))
        } else {
            let fillers = self.shares.0.first_filler..self.shares.asked().len();
            let filler = fillers.clone().nth(random.below(fillers.len()));
            (Some(index + 1), filler.map_or(0, |at| at + 1))
        };
        let reach = random.below(3);
        let centre = self.on_outline(map, random, shrinking, growing);
        let mut block = Block::around(centre, reach + random.radius(2, 5));
        block.wish = Some((self.tiles(growing).clone(), reach));
        block.keeps_beyond = Some(reach);
        Some(block)
    }
}
