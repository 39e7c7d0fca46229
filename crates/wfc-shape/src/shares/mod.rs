//! How much of a map some tiles cover, and in what patches.

mod balance;
mod endless;
mod growth;

use std::sync::Arc;

use wfc_core::Term;
use wfc_core::tiles::{Map, Rules, TileGroup, TileId};

use self::balance::Balance;
use self::growth::Growth;
use crate::ShapeError;
use crate::wish::{Elsewhere, around};

/// A cell remembers its share in one byte.
const MOST_SHARES: usize = 254;
const LARGEST_CLUMP: f64 = 1e6;

/// Shares within this of 100% count as the whole, so that three of 33.3% do.
const ROUNDING: f64 = 0.002;

/// The clump of tiles that ask for none. A small map gets a part of its side.
const DEFAULT_CLUMP: f64 = 16.0;
const CLUMPS_ACROSS: f64 = 3.0;

/// A wish that about so much of a map holds some tiles.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Share {
    /// The tiles.
    pub tiles: TileGroup,
    /// Their part of the cells, from 0 to 1.
    pub fraction: f64,
    /// About how many cells across their patches are. At 1 they are scattered. The default is 16,
    /// less on a small map, and 1 for tiles that cannot fill an area.
    pub clump: Option<f64>,
    /// What messages call the tiles.
    pub label: Option<String>,
}

impl Share {
    /// This `fraction` of the cells, from 0 to 1.
    pub fn new(tiles: impl Into<TileGroup>, fraction: f64) -> Self {
        Self { tiles: tiles.into(), fraction, clump: None, label: None }
    }

    /// In patches about `size` cells across.
    #[must_use]
    pub fn clumped(self, size: f64) -> Self {
        Self { clump: Some(size), ..self }
    }

    /// Sets what messages call the tiles.
    #[must_use]
    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    /// What messages call the tiles.
    pub fn name(&self, rules: &Rules) -> String {
        self.label.clone().unwrap_or_else(|| rules.describe(&self.tiles))
    }

    /// Whether the tiles can have one of their own on every side.
    fn can_fill(&self, rules: &Rules) -> bool {
        let mut sides = rules.compass().sides();
        sides.all(|side| !rules.support(&self.tiles, side).is_disjoint(&self.tiles))
    }
}

/// All the shares that are asked of a map. The [crate docs](crate) show their use.
///
/// Each grows from the low places of its own smooth noise until it has its part of the cells, the
/// solver makes the transitions, and refinement puts right what they added or took.
///
/// Shares that add up to 100% are proportions among their tiles, which leaves room for transitions.
#[derive(Clone, Debug)]
pub struct Shares(Arc<Checked>);

#[derive(Clone, Debug)]
struct Checked {
    all: Vec<Share>,
    can_fill: Vec<bool>,
    /// For each share, whether it touches two others that cannot touch each other.
    connects: Vec<bool>,
    /// For each tile, one more than the index of its share; 0 if it is in none.
    share_of: Vec<u8>,
    named: TileGroup,
    elsewhere: Elsewhere,
    is_whole: bool,
    /// The shares from this one on divide whatever room the others leave.
    first_filler: usize,
    is_optional: bool,
}

impl Shares {
    /// Checks the shares.
    ///
    /// # Errors
    /// When a share or a clump is out of range, the shares add up to more than 100%, or a tile is
    /// in two of them.
    pub fn new(shares: impl IntoIterator<Item = Share>, rules: &Rules) -> Result<Self, ShapeError> {
        let all: Vec<Share> = shares.into_iter().collect();
        if all.len() > MOST_SHARES {
            return Err(ShapeError::TooManyShares { count: all.len(), most: MOST_SHARES });
        }
        let percent = |fraction: f64| (fraction * 1e6).round() / 1e4;
        let mut share_of = vec![0; rules.tile_count()];
        for (share, number) in all.iter().zip(1..) {
            let tiles = share.name(rules);
            if !(0.0..=1.0).contains(&share.fraction) {
                return Err(ShapeError::ShareOutOfRange {
                    tiles,
                    percent: percent(share.fraction),
                });
            }
            if let Some(size) = share.clump.filter(|size| !(1.0..=LARGEST_CLUMP).contains(size)) {
                return Err(ShapeError::ClumpOutOfRange { tiles, size });
            }
            for tile in rules.tiles().filter(|&tile| share.tiles.contains(tile)) {
                if let Some(earlier) = usize::from(share_of[tile.index()]).checked_sub(1) {
                    let (tile, first) = (rules.name(tile).into_owned(), all[earlier].name(rules));
                    return Err(ShapeError::SharesOverlap { tile, first, second: tiles });
                }
                share_of[tile.index()] = number;
            }
        }
        let sum: f64 = all.iter().map(|share| share.fraction).sum();
        if sum > 1.0 + ROUNDING {
            let names: Vec<_> = all.iter().map(|share| share.name(rules)).collect();
            return Err(ShapeError::SharesAboveWhole {
                tiles: names.join(", "),
                percent: percent(sum),
            });
        }
        let named = all.iter().flat_map(|share| share.tiles.iter()).collect();
        Ok(Self(Arc::new(Checked {
            can_fill: all.iter().map(|share| share.can_fill(rules)).collect(),
            connects: connectors(&all, rules),
            elsewhere: Elsewhere::than(&named, rules),
            named,
            is_whole: sum >= 1.0 - ROUNDING,
            first_filler: all.len(),
            is_optional: false,
            share_of,
            all,
        })))
    }

    /// Has all shares but the first `count` divide the room that those leave, in proportion.
    #[must_use]
    pub fn filling_after(mut self, count: usize) -> Self {
        if (1..self.0.all.len()).contains(&count) {
            let own = Arc::make_mut(&mut self.0);
            (own.first_filler, own.is_whole) = (count, false);
        }
        self
    }

    /// Makes them a default, which the plain algorithm [leaves out](wfc_core::Bias::is_optional).
    #[must_use]
    pub fn optional(mut self) -> Self {
        Arc::make_mut(&mut self.0).is_optional = true;
        self
    }

    /// The shares, as they were asked.
    pub fn asked(&self) -> &[Share] {
        &self.0.all
    }

    /// The fraction that each share has of a map; of the cells with any share's tiles, if they
    /// add up to 100%.
    pub fn reached(&self, map: &Map) -> Vec<f64> {
        let counts = self.count(map);
        let whole = self.whole(&counts).max(1) as f64;
        counts[1..].iter().map(|&count| count as f64 / whole).collect()
    }

    /// How many cells are in no share, and then in each.
    fn count(&self, map: &Map) -> Vec<usize> {
        let mut counts = vec![0; self.0.all.len() + 1];
        map.tiles().iter().for_each(|&tile| counts[self.number_of(tile)] += 1);
        counts
    }

    /// How many cells the shares are fractions of.
    fn whole(&self, counts: &[usize]) -> usize {
        counts[usize::from(self.0.is_whole)..].iter().sum()
    }

    /// One more than the index of the tile's share; 0 if it is in none.
    #[inline]
    fn number_of(&self, tile: TileId) -> usize {
        self.0.share_of.get(tile.index()).map_or(0, |&number| number.into())
    }

    /// The clump of a share, on a map whose side is this long.
    fn clump(&self, index: usize, side: f64) -> f64 {
        let default = DEFAULT_CLUMP.min(side / CLUMPS_ACROSS).max(1.0);
        self.0.all[index].clump.unwrap_or(if self.0.can_fill[index] { default } else { 1.0 })
    }
}

fn connectors(all: &[Share], rules: &Rules) -> Vec<bool> {
    let neighbours: Vec<TileGroup> = all.iter().map(|share| around(&share.tiles, rules)).collect();
    let touch = |one: usize, other: usize| !neighbours[one].is_disjoint(&all[other].tiles);
    let connects = |middle: usize| {
        let ends = || (0..all.len()).filter(move |&end| end != middle && touch(middle, end));
        ends().any(|one| ends().any(|other| one != other && !touch(one, other)))
    };
    (0..all.len()).map(connects).collect()
}

impl From<Shares> for Term {
    fn from(shares: Shares) -> Self {
        let bias = Box::new(Growth::new(shares.clone()));
        Self::Preference { bias: Some(bias), objective: Some(Box::new(Balance::new(shares))) }
    }
}
