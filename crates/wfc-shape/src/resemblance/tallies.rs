//! How often a map has each tile and pair, beside how often its example has.

use rustc_hash::FxHashMap;
use wfc_core::grid::{CellId, Side};
use wfc_core::tiles::{Map, Pair, Rules, TileId};

use crate::areas::Areas;

/// Tiles are also counted in areas of about this side, so that things neither gather in one part
/// of a large map nor huddle at its edge, where they need not close.
const AREA_SIDE: u32 = 40;

/// What pairs count for, beside tiles.
const PAIR_SHARE: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub(super) struct Tally {
    pub(super) count: f64,
    pub(super) target: f64,
    /// What the square of the difference costs. It is more for what is rare.
    price: f64,
}

impl Tally {
    fn new(target: f64, share: f64) -> Self {
        Self { count: 0.0, target, price: share / libm::sqrt(target + 1.0) }
    }

    /// Changes the count, and returns what that adds to the distance.
    #[inline]
    fn add(&mut self, change: f64) -> f64 {
        let excess = self.count - self.target;
        self.count += change;
        change * (2.0 * excess + change) * self.price
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tallies {
    tiles: Vec<Tally>,
    /// Each pair once, seen from the tile whose side has the lower index.
    pairs: FxHashMap<Pair, Tally>,
    areas: Areas,
    /// By tile, an area's tally with nothing counted; and by area and tile, the counts.
    area_targets: Vec<Tally>,
    area_counts: Vec<u32>,
    distance: f64,
    /// The place of the most common tile.
    pub(super) heaviest: usize,
}

impl Tallies {
    /// `common_price` multiplies what the count of the most common tile costs.
    pub(super) fn of(map: &Map, common_price: f64) -> Self {
        let (grid, rules) = (map.grid(), map.rules());
        let total =
            rules.tiles().map(|tile| rules.weight(tile)).sum::<f64>().max(f64::MIN_POSITIVE);
        let target = |tile| grid.cell_count() as f64 * (rules.weight(tile) / total);
        let areas = Areas::new(grid, AREA_SIDE);
        let in_area = |tile| Tally::new(target(tile) / areas.count() as f64, 1.0);
        let heaviest = rules.tiles().max_by(|&a, &b| target(a).total_cmp(&target(b)));
        let mut tallies = Self {
            tiles: rules.tiles().map(|tile| Tally::new(target(tile), 1.0)).collect(),
            pairs: pair_targets(rules, target),
            area_targets: rules.tiles().map(in_area).collect(),
            area_counts: vec![0; areas.count() * rules.tile_count()],
            areas,
            distance: 0.0,
            heaviest: heaviest.map_or(0, TileId::index),
        };
        if let Some(tally) = tallies.tiles.get_mut(tallies.heaviest) {
            tally.price *= common_price;
        }
        for (cell, &tile) in grid.cells().zip(map.tiles()) {
            tallies.add_tile(tallies.areas.of(grid, cell), tile, 1);
            if !tallies.pairs.is_empty() {
                for (side, other) in grid.neighbours(cell).filter(|&(_, other)| other > cell) {
                    tallies.add_pair(rules, Pair::new(tile, side, map.tiles()[other.index()]), 1.0);
                }
            }
        }
        tallies
    }

    pub(super) fn tiles(&self) -> &[Tally] {
        &self.tiles
    }

    /// The part of all other tiles whose room the most common one has taken.
    pub(super) fn bareness(&self) -> f64 {
        let Some(common) = self.tiles.get(self.heaviest) else { return 0.0 };
        let others = self.tiles.iter().map(|tally| tally.target).sum::<f64>() - common.target;
        (common.count - common.target).max(0.0) / others.max(1.0)
    }

    /// The sum of each tally's squared difference at its price, less that of an empty map.
    pub(super) fn distance(&self) -> f64 {
        self.distance
    }

    /// How many too many of a tile the area around a cell has.
    pub(super) fn excess_near(&self, map: &Map, cell: CellId, tile: TileId) -> f64 {
        let count =
            self.area_counts[self.areas.of(map.grid(), cell) * self.tiles.len() + tile.index()];
        f64::from(count) - self.area_targets[tile.index()].target
    }

    pub(super) fn replace(&mut self, map: &Map, cell: CellId, tile: TileId) {
        self.exchange(map, cell, map.tiles()[cell.index()], tile);
    }

    /// Whether the map would be closer with `tile` in this cell.
    pub(super) fn would_gain(&mut self, map: &Map, cell: CellId, tile: TileId) -> bool {
        let (old, before) = (map.tiles()[cell.index()], self.distance);
        self.exchange(map, cell, old, tile);
        let gains = self.distance < before;
        self.exchange(map, cell, tile, old);
        self.distance = before;
        gains
    }

    fn exchange(&mut self, map: &Map, cell: CellId, old: TileId, tile: TileId) {
        let area = self.areas.of(map.grid(), cell);
        self.add_tile(area, old, -1);
        self.add_tile(area, tile, 1);
        if !self.pairs.is_empty() {
            for (side, other) in map.grid().neighbours(cell).filter(|&(_, other)| other != cell) {
                let beside = map.tiles()[other.index()];
                self.add_pair(map.rules(), Pair::new(old, side, beside), -1.0);
                self.add_pair(map.rules(), Pair::new(tile, side, beside), 1.0);
            }
        }
    }

    #[inline]
    fn add_tile(&mut self, area: usize, tile: TileId, change: i32) {
        let count = &mut self.area_counts[area * self.tiles.len() + tile.index()];
        let mut in_area = Tally { count: f64::from(*count), ..self.area_targets[tile.index()] };
        *count = count.wrapping_add_signed(change);
        self.distance += self.tiles[tile.index()].add(change.into()) + in_area.add(change.into());
    }

    #[inline]
    fn add_pair(&mut self, rules: &Rules, pair: Pair, change: f64) {
        let back = pair.reversed(rules.compass());
        if let Some(tally) = self.pairs.get_mut(if pair.side <= back.side { &pair } else { &back })
        {
            self.distance += tally.add(change);
        }
    }
}

/// How often each pair would occur, if the rules have learned that. A pair's weight says how much
/// more often it occurs than by chance; with more than four sides, the root of that.
fn pair_targets(rules: &Rules, target: impl Fn(TileId) -> f64) -> FxHashMap<Pair, Tally> {
    let (compass, mut pairs) = (rules.compass(), FxHashMap::default());
    let sides: Vec<Side> = compass.sides().filter(|&side| side <= compass.opposite(side)).collect();
    for tile in rules.tiles().filter(|_| rules.has_pair_weights()) {
        for &side in &sides {
            let weights = rules.pair_weights(tile, side);
            let odds = |other: TileId| {
                let listed = weights.binary_search_by_key(&other, |&(tile, _)| tile);
                let weight = listed.map_or(1.0, |index| weights[index].1);
                rules.weight(other)
                    * if compass.side_count() > 4 { weight * weight } else { weight }
            };
            let total = rules.neighbours(tile, side).map(odds).sum::<f64>().max(f64::MIN_POSITIVE);
            pairs.extend(rules.neighbours(tile, side).map(|other| {
                (
                    Pair::new(tile, side, other),
                    Tally::new(target(tile) * odds(other) / total, PAIR_SHARE),
                )
            }));
        }
    }
    pairs
}
