//! Bringing a map to the frequencies of an example.

mod start;
mod tallies;

use std::sync::Arc;

use wfc_core::grid::{CellId, Side};
use wfc_core::tiles::{Map, TileId};
use wfc_core::{Bias, Block, Objective, Placement, Sampler, Term};

use self::start::{PlainStart, plainness};
use self::tallies::Tallies;
use crate::wish::fills;

/// The default passes: about where more stop showing in the picture.
const PASSES: u32 = 8;

/// The radii of blocks. Smaller ones cannot hold a whole house or pond, and change little.
const LEAST_RADIUS: usize = 4;
const MOST_RADIUS: usize = 10;
const EFFORT: u64 = 4;

/// In a block, a tile's weight is multiplied by its target over its count to this power, and by
/// at most this much either way.
const GAIN: f64 = 1.5;
const MOST_FACTOR: f64 = 20.0;

/// Of all blocks, the shares that grow something that is there, and that clear something away.
/// The rest start something new.
const GROWING: f64 = 0.6;
const CLEARING: f64 = 0.2;

/// How many cells are looked at to find one where a tile would grow, and one to clear or start at.
const GROWING_TRIES: usize = 100;
const OTHER_TRIES: usize = 6;

/// In a sparse layer, how much more the count of the empty tile matters than others, and how far
/// the other tiles are wanted beyond their own counts while the layer is bare.
const BARENESS_PRICE: f64 = 20.0;
const STAND_IN: f64 = 4.0;

/// How many tiles are tried for a swap before each block, and how many cells for each.
const SWAP_TILES: usize = 6;
const SWAP_CELLS: usize = 12;

/// A wish that a map be like the example that its rules were learned from: that its tiles, and its
/// pairs of neighbours, be as common. The pairs give the ratio of coast to land, and so the size of
/// things. Nothing is copied, so the map is new.
///
/// The frequencies are read from the rules' weights, as [`learn`](wfc_core::tiles::RulesBuilder::learn)
/// and [`Patterns`](wfc_core::tiles::Patterns) leave them, so a changed weight changes the aim.
///
/// ```
/// let like_the_example = wfc_shape::Resemblance::new();
/// ```
#[derive(Clone, Debug)]
pub struct Resemblance {
    passes: u32,
    is_sparse: bool,
    tallies: Tallies,
    /// By tile, what the plain start multiplies its weight by.
    plainness: Vec<f64>,
    /// By tile, the factors for a block and the running sum of the shortfalls, as of a few blocks ago.
    factors: Option<Arc<[f64]>>,
    shortfalls: Vec<f64>,
    blocks_since: usize,
    /// The distance when the last swap was proposed.
    swapped_at: Option<f64>,
}

impl Default for Resemblance {
    fn default() -> Self {
        Self::new()
    }
}

impl Resemblance {
    /// A resemblance that gets its default passes of refinement.
    pub fn new() -> Self {
        Self {
            passes: PASSES,
            is_sparse: false,
            tallies: Tallies::default(),
            plainness: Vec::new(),
            factors: None,
            shortfalls: Vec::new(),
            blocks_since: 0,
            swapped_at: None,
        }
    }

    /// One that does nothing unless [the settings](wfc_core::Settings::refine) ask for passes.
    pub fn on_request() -> Self {
        Self { passes: 0, ..Self::new() }
    }

    /// One for a layer that is mostly empty, and stands on another. Its large things may find no
    /// room, so it aims first to be as full as the example, and lets other things stand in.
    pub fn sparse() -> Self {
        Self { passes: 2 * PASSES, is_sparse: true, ..Self::new() }
    }

    fn aim(&mut self) {
        let tiles = self.tallies.tiles();
        let factor = |(tally, plainness): (&tallies::Tally, &f64)| {
            let factor = libm::pow((tally.target + 1.0) / (tally.count + 1.0), GAIN);
            factor.clamp(1.0 / MOST_FACTOR, MOST_FACTOR) / plainness
        };
        self.factors = Some(tiles.iter().zip(&self.plainness).map(factor).collect());
        self.shortfalls.clear();
        let bareness = if self.is_sparse { self.tallies.bareness() } else { 0.0 };
        let (mut sum, stand_in) = (0.0, 1.0 + STAND_IN * bareness);
        let heaviest = self.tallies.heaviest;
        for (index, tally) in tiles.iter().enumerate() {
            let wanted = if index == heaviest { tally.target } else { tally.target * stand_in };
            sum += (wanted - tally.count).max(0.0);
            self.shortfalls.push(sum);
        }
    }

    /// A tile, by how far it is short.
    fn wanted(&mut self, random: &mut Sampler) -> Option<TileId> {
        // With many tiles, aiming costs more than a block.
        if self.blocks_since >= self.plainness.len() / 16 || self.factors.is_none() {
            self.aim();
            self.blocks_since = 0;
        }
        self.blocks_since += 1;
        let point = random.fraction() * self.shortfalls.last()?;
        let index = self.shortfalls.partition_point(|&sum| sum <= point);
        (index < self.shortfalls.len()).then(|| TileId::new(index))
    }

    /// One cell in which a tile that is short fits as it is: a plant, or another kind of grass. A
    /// larger block would change so much else that so small a gain is lost.
    fn swap(&mut self, map: &Map, random: &mut Sampler) -> Option<Block> {
        // The last one came to nothing, perhaps against a pin, so a block gets its turn.
        if self.swapped_at.take() == Some(self.distance()) {
            return None;
        }
        for _ in 0..SWAP_TILES {
            let wanted = self.wanted(random)?;
            for _ in 0..SWAP_CELLS {
                let cell = random.cell();
                let fits = |(side, other): (Side, CellId)| {
                    map.rules().allows(wanted, side, map.tiles()[other.index()])
                };
                if map.grid().neighbours(cell).all(fits)
                    && self.tallies.would_gain(map, cell, wanted)
                {
                    self.swapped_at = Some(self.distance());
                    let mut block = Block::around(cell, 0);
                    block.wish = Some((wanted.into(), 0));
                    return Some(block);
                }
            }
        }
        None
    }

    /// A cell at the edge of something that `wanted` could extend.
    fn growing_place(&self, map: &Map, wanted: TileId, random: &mut Sampler) -> Option<CellId> {
        let (grid, rules, tiles) = (map.grid(), map.rules(), map.tiles());
        (0..GROWING_TRIES).find_map(|_| {
            let (cell, side) =
                (random.cell(), Side::new(random.below(rules.compass().side_count())));
            let (own, beside) = (tiles[cell.index()], tiles[grid.neighbour(cell, side)?.index()]);
            let fits = own != wanted && own != beside && rules.allows(wanted, side, beside);
            (fits && self.tallies.excess_near(map, cell, wanted) < 0.0).then_some(cell)
        })
    }
}

/// Of a few random cells, the one with the highest score.
fn best_cell(random: &mut Sampler, score: impl Fn(CellId) -> f64) -> CellId {
    let scored = (0..OTHER_TRIES).map(|_| random.cell()).map(|cell| (score(cell), cell));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cell)| cell).unwrap_or_default()
}

impl From<Resemblance> for Term {
    fn from(resemblance: Resemblance) -> Self {
        let bias =
            (resemblance.passes > 0).then(|| Box::new(PlainStart::default()) as Box<dyn Bias>);
        Self::Preference { bias, objective: Some(Box::new(resemblance)) }
    }
}

impl Objective for Resemblance {
    fn start(&mut self, map: &Map, _: &Placement) {
        let count = map.rules().tile_count();
        self.tallies = Tallies::of(map, if self.is_sparse { BARENESS_PRICE } else { 1.0 });
        self.plainness = if self.passes > 0 { plainness(map.rules()) } else { vec![1.0; count] };
        self.factors = None;
    }

    fn replace(&mut self, map: &Map, cell: CellId, tile: TileId) {
        self.tallies.replace(map, cell, tile);
    }

    fn distance(&self) -> f64 {
        self.tallies.distance()
    }

    fn passes(&self, _: bool) -> u32 {
        self.passes
    }

    fn propose(&mut self, map: &Map, random: &mut Sampler) -> Option<Block> {
        if let Some(swap) = self.swap(map, random) {
            return Some(swap);
        }
        let wanted = self.wanted(random)?;
        let (kind, radius) = (random.fraction(), random.radius(LEAST_RADIUS, MOST_RADIUS));
        let mut block = if kind < CLEARING {
            let surplus = |cell: CellId| {
                let tally = self.tallies.tiles()[map.tiles()[cell.index()].index()];
                (tally.count + 1.0) / (tally.target + 1.0)
            };
            Block::around(best_cell(random, surplus), radius)
        } else {
            let growing =
                (kind < CLEARING + GROWING).then(|| self.growing_place(map, wanted, random));
            let lack = |cell| -self.tallies.excess_near(map, cell, wanted);
            let centre = growing.flatten().unwrap_or_else(|| best_cell(random, lack));
            let mut block = Block::around(centre, radius);
            block.wish = Some((
                wanted.into(),
                if fills(wanted, map.rules()) { random.below(radius * 2 / 5 + 1) } else { 0 },
            ));
            block
        };
        block.factors = self.factors.clone();
        block.effort = EFFORT;
        Some(block)
    }
}
