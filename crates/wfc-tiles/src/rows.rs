use std::hash::Hash;

use rustc_hash::FxHashMap;
use wfc_grid::Side;

use crate::TileId;

/// For each tile and side, the allowed neighbours as a row of bits. Tiles share rows, and a shared
/// row is copied when it is written to.
#[derive(Clone, Debug)]
pub(crate) struct Rows {
    sides: usize,
    words: usize,
    bits: Vec<u64>,
    row_of: Vec<u32>,
    /// Rows from this one on have a single owner.
    first_owned: usize,
}

impl Rows {
    /// Rows that allow nothing.
    pub(crate) fn new(tiles: usize, sides: usize) -> Self {
        let words = tiles.div_ceil(64).max(1);
        Self { sides, words, bits: vec![0; words], row_of: vec![0; tiles * sides], first_owned: 1 }
    }

    /// Rows that `fill` writes, each of which starts empty.
    pub(crate) fn from_fn(
        tiles: usize,
        sides: usize,
        mut fill: impl FnMut(TileId, Side, &mut [u64]),
    ) -> Self {
        let mut rows = Self::new(tiles, sides);
        let mut row = vec![0; rows.words];
        let mut known = FxHashMap::from_iter([(row.clone(), 0)]);
        for slot in 0..tiles * sides {
            row.fill(0);
            fill(TileId::new(slot / sides), Side::new(slot % sides), &mut row);
            rows.row_of[slot] = known.get(&row).copied().unwrap_or_else(|| {
                let fresh = known.len() as u32;
                known.insert(row.clone(), fresh);
                rows.bits.extend_from_slice(&row);
                fresh
            });
        }
        rows.first_owned = rows.count();
        rows
    }

    pub(crate) fn count(&self) -> usize {
        self.bits.len() / self.words
    }

    pub(crate) fn all(&self) -> impl ExactSizeIterator<Item = &[u64]> {
        self.bits.chunks_exact(self.words)
    }

    /// Row 0, which is empty, for an unknown tile or side.
    #[inline]
    pub(crate) fn index(&self, tile: TileId, side: Side) -> usize {
        let slot = self.row_of.get(tile.index() * self.sides + side.index());
        slot.filter(|_| side.index() < self.sides).map_or(0, |&row| row as usize)
    }

    #[inline]
    pub(crate) fn row(&self, tile: TileId, side: Side) -> &[u64] {
        &self.bits[self.index(tile, side) * self.words..][..self.words]
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.bits[..]) + size_of_val(&self.row_of[..])
    }

    /// Makes room for tiles added since. Rows double in width, so that adding stays linear.
    pub(crate) fn grow(&mut self, tiles: usize) {
        self.row_of.resize(tiles * self.sides, 0);
        if tiles > self.words * 64 {
            let words = tiles.div_ceil(64).max(2 * self.words);
            let mut bits = vec![0; self.count() * words];
            for (wider, row) in bits.chunks_exact_mut(words).zip(self.all()) {
                wider[..row.len()].copy_from_slice(row);
            }
            (self.words, self.bits) = (words, bits);
        }
    }

    pub(crate) fn set(&mut self, tile: TileId, side: Side, neighbour: TileId, allowed: bool) {
        let mut row = self.index(tile, side);
        if row < self.first_owned {
            self.bits.extend_from_within(row * self.words..(row + 1) * self.words);
            row = self.count() - 1;
            self.row_of[tile.index() * self.sides + side.index()] = row as u32;
        }
        let word = &mut self.bits[row * self.words + neighbour.index() / 64];
        let bit = 1 << (neighbour.index() % 64);
        *word = if allowed { *word | bit } else { *word & !bit };
    }

    /// Lets a tile have on `side` exactly the tiles whose key for `opposite` equals its own for
    /// `side`, and the other way round. One hash lookup a key; no pair is compared.
    pub(crate) fn match_keys<K: Hash + Eq>(
        &mut self,
        [side, opposite]: [Side; 2],
        key: impl Fn(TileId) -> K,
        opposite_key: impl Fn(TileId) -> K,
    ) {
        let tiles = self.row_of.len() / self.sides;
        let (words, mut count) = (self.words, self.count());
        // Each key has two rows: who offers it on `side`, and who on `opposite`.
        let mut classes = FxHashMap::with_capacity_and_hasher(tiles.min(512), Default::default());
        for tile in (0..tiles).map(TileId::new) {
            for (end, facing, key) in [(0, side, key(tile)), (1, opposite, opposite_key(tile))] {
                let pair = *classes.entry(key).or_insert_with(|| {
                    count += 2;
                    self.bits.resize(count * words, 0);
                    count as u32 - 2
                }) as usize;
                self.bits[(pair + end) * words + tile.index() / 64] |= 1 << (tile.index() % 64);
                self.row_of[tile.index() * self.sides + facing.index()] = (pair + 1 - end) as u32;
            }
        }
        self.first_owned = count;
    }

    /// Stores each distinct row once, at the width that the tiles need.
    pub(crate) fn compacted(self) -> Self {
        if self.first_owned == self.count() {
            return self;
        }
        Self::from_fn(self.row_of.len() / self.sides, self.sides, |tile, side, row| {
            row.copy_from_slice(&self.row(tile, side)[..row.len()]);
        })
    }
}

pub(crate) fn insert(row: &mut [u64], tile: TileId) {
    row[tile.index() / 64] |= 1 << (tile.index() % 64);
}

#[inline]
pub(crate) fn contains(row: &[u64], tile: TileId) -> bool {
    row.get(tile.index() / 64).is_some_and(|word| word >> (tile.index() % 64) & 1 == 1)
}

/// The tiles of a row.
pub(crate) fn tiles_in(row: &[u64]) -> impl Iterator<Item = TileId> {
    row.iter().enumerate().flat_map(|(index, &word)| {
        let rest = |word: &u64| Some(word & (word - 1)).filter(|&rest| rest != 0);
        std::iter::successors(Some(word).filter(|&word| word != 0), rest)
            .map(move |word| TileId::new(index * 64 + word.trailing_zeros() as usize))
    })
}
