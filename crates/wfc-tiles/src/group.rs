use std::fmt;
use std::hash::{Hash, Hasher};

use fixedbitset::FixedBitSet;

use wfc_grid::Side;

use crate::{Rules, RulesBuilder, TileError, TileId};

/// A set of tiles. Collect one from an iterator, or convert a tile, an array, a slice or a vector.
///
/// ```
/// use wfc_tiles::{TileGroup, TileSet, Transform};
///
/// let mut tiles = TileSet::new();
/// let grass = tiles.add_tile([0; 4], 1.0)?;
/// let transforms = Transform::all(tiles.compass());
/// let bends = TileGroup::from(tiles.add_variants("bend", [1, 1, 0, 0], 1.0, transforms)?);
/// assert_eq!(tiles.compile()?.all_but(&bends), grass.into());
/// # Ok::<(), wfc_tiles::TileError>(())
/// ```
#[derive(Clone, Default)]
pub struct TileGroup(FixedBitSet);

impl TileGroup {
    /// Adds a tile.
    pub fn insert(&mut self, tile: TileId) {
        self.0.grow_and_insert(tile.index());
    }

    /// Whether the tile is in the group.
    #[inline]
    pub fn contains(&self, tile: TileId) -> bool {
        self.0.contains(tile.index())
    }

    /// How many tiles there are.
    pub fn len(&self) -> usize {
        self.0.count_ones(..)
    }

    /// Whether there is no tile.
    pub fn is_empty(&self) -> bool {
        self.0.is_clear()
    }

    /// The tiles, in order.
    pub fn iter(&self) -> impl Iterator<Item = TileId> {
        self.0.ones().map(TileId::new)
    }

    /// The tiles that are in either group.
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        Self(&self.0 | &other.0)
    }

    /// The tiles that are in both groups.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        Self(&self.0 & &other.0)
    }

    /// The tiles that are not in `other`.
    #[must_use]
    pub fn difference(&self, other: &Self) -> Self {
        let mut rest = self.clone();
        rest.0.difference_with(&other.0);
        rest
    }

    /// Whether `other` has every one of these tiles.
    pub fn is_subset(&self, other: &Self) -> bool {
        self.0.is_subset(&other.0)
    }

    /// Whether the groups have no tile in common.
    pub fn is_disjoint(&self, other: &Self) -> bool {
        self.0.is_disjoint(&other.0)
    }

    /// Tiles `64 * index` and the 63 after it, one bit each, lowest first.
    #[doc(hidden)]
    #[inline]
    pub fn word(&self, index: usize) -> u64 {
        const BLOCKS: usize = (u64::BITS / usize::BITS) as usize;
        let blocks = self.0.as_slice().iter().skip(index.saturating_mul(BLOCKS)).take(BLOCKS);
        blocks.zip(0..).fold(0, |word, (&block, at)| word | (block as u64) << (at * usize::BITS))
    }
}

impl Rules {
    /// The same rules, with the weights of some tiles multiplied by `factor`. Fails when one would
    /// be negative or not finite.
    pub fn reweighted(&self, tiles: &TileGroup, factor: f64) -> Result<Self, TileError> {
        let mut builder = RulesBuilder::from(self.clone());
        tiles.iter().try_for_each(|tile| builder.set_weight(tile, self.weight(tile) * factor))?;
        builder.compile()
    }

    /// The tiles that may stand on `side` of at least one of `tiles`.
    pub fn support(&self, tiles: &TileGroup, side: Side) -> TileGroup {
        let mut words = vec![0; self.tile_count().div_ceil(64)];
        for tile in tiles.iter() {
            words.iter_mut().zip(self.rows.row(tile, side)).for_each(|(word, row)| *word |= row);
        }
        let shifts = (0..u64::BITS).step_by(usize::BITS as usize);
        let blocks =
            words.iter().flat_map(|word| shifts.clone().map(move |at| (word >> at) as usize));
        TileGroup(FixedBitSet::with_capacity_and_blocks(self.tile_count(), blocks))
    }
}

impl PartialEq for TileGroup {
    fn eq(&self, other: &Self) -> bool {
        self.0.is_subset(&other.0) && other.0.is_subset(&self.0)
    }
}

impl Eq for TileGroup {}

impl Hash for TileGroup {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.len().hash(state);
        self.iter().for_each(|tile| tile.hash(state));
    }
}

impl fmt::Debug for TileGroup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.ones()).finish()
    }
}

impl Extend<TileId> for TileGroup {
    fn extend<I: IntoIterator<Item = TileId>>(&mut self, tiles: I) {
        tiles.into_iter().for_each(|tile| self.insert(tile));
    }
}

impl FromIterator<TileId> for TileGroup {
    fn from_iter<I: IntoIterator<Item = TileId>>(tiles: I) -> Self {
        let mut group = Self::default();
        group.extend(tiles);
        group
    }
}

impl From<TileId> for TileGroup {
    fn from(tile: TileId) -> Self {
        Self::from_iter([tile])
    }
}

impl<const N: usize> From<[TileId; N]> for TileGroup {
    fn from(tiles: [TileId; N]) -> Self {
        Self::from_iter(tiles)
    }
}

impl From<&[TileId]> for TileGroup {
    fn from(tiles: &[TileId]) -> Self {
        tiles.iter().copied().collect()
    }
}

impl From<Vec<TileId>> for TileGroup {
    fn from(tiles: Vec<TileId>) -> Self {
        Self::from_iter(tiles)
    }
}

impl From<&TileGroup> for TileGroup {
    fn from(tiles: &TileGroup) -> Self {
        tiles.clone()
    }
}
