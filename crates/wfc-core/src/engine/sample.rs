//! Sampling one of a cell's candidates by weight.

use wfc_tiles::{Rules, TileId};

use super::bits::Bits;

/// A cell's candidates in order, with their weights.
#[derive(Clone)]
pub(crate) struct Candidates {
    tiles: Vec<TileId>,
    weights: Vec<f64>,
    len: usize,
    /// The random number that came with the cell that was last offered.
    pub(super) random: u64,
}

impl Candidates {
    pub(crate) fn new(tile_count: usize) -> Self {
        Self {
            tiles: vec![TileId::new(0); tile_count],
            weights: vec![0.0; tile_count],
            len: 0,
            random: 0,
        }
    }

    #[inline(always)]
    pub(super) fn fill<B: Bits>(&mut self, set: &B, weights: &[f64]) {
        let mut len = 0;
        set.for_each(|tile| {
            (self.tiles[len], self.weights[len]) = (TileId::new(tile), weights[tile]);
            len += 1;
        });
        self.len = len;
    }

    /// Takes these tiles, and returns their weights.
    pub(crate) fn list(&mut self, tiles: &[TileId], rules: &Rules) -> &mut [f64] {
        self.len = tiles.len();
        for (index, &tile) in tiles.iter().enumerate() {
            (self.tiles[index], self.weights[index]) = (tile, rules.weight(tile));
        }
        self.parts().1
    }

    #[inline]
    pub(crate) fn parts(&mut self) -> (&[TileId], &mut [f64]) {
        (&self.tiles[..self.len], &mut self.weights[..self.len])
    }

    /// Multiplies the weights of the listed tiles, which are in order.
    #[inline]
    pub(super) fn scale(&mut self, factors: &[(TileId, f64)]) {
        let (tiles, weights) = self.parts();
        for (tile, weight) in tiles.iter().zip(weights) {
            if let Ok(at) = factors.binary_search_by_key(tile, |factor| factor.0) {
                *weight *= factors[at].1;
            }
        }
    }

    /// Uses up the weights. `None` when their sum is not finite and above `least`.
    #[inline(always)]
    pub(crate) fn pick(&mut self, random: u64, least: f64) -> Option<TileId> {
        let (tiles, weights) = self.parts();
        let mut total = 0.0;
        for weight in weights.iter_mut() {
            total += *weight;
            *weight = total;
        }
        // The point is never 0, so a weight too small to move the sum is never sampled.
        let point = ((random >> 11) + 1) as i64 as f64 / (1u64 << 53) as f64 * total;
        let passed = weights.iter().fold(0, |passed, &sum| passed + usize::from(sum < point));
        tiles.get(passed).copied().filter(|_| total > least && total < f64::INFINITY)
    }
}

/// The chances of a few tiles, laid out so that sampling needs no branch.
#[derive(Clone, Copy, Default)]
pub(super) struct Odds {
    /// The share of all samples that go to each tile or an earlier one, out of `i32::MAX`.
    limits: [i32; Self::MOST],
    tiles: [TileId; Self::MOST],
}

impl Odds {
    pub(super) const MOST: usize = 16;

    /// For a set of at most [`MOST`](Self::MOST) tiles.
    #[inline(always)]
    pub(super) fn of<B: Bits>(set: &B, weights: &[f64]) -> Self {
        let (mut sums, mut tiles) = ([f64::INFINITY; Self::MOST], [TileId::default(); Self::MOST]);
        let (mut count, mut total) = (0, 0.0);
        set.for_each(|tile| {
            total += weights[tile];
            (sums[count % Self::MOST], tiles[count % Self::MOST]) = (total, TileId::new(tile));
            count += 1;
        });
        let mut limits = [i32::MAX; Self::MOST];
        for (limit, sum) in limits.iter_mut().zip(&sums[..count]) {
            *limit = (sum / total * f64::from(i32::MAX)) as i32;
        }
        Self { limits, tiles }
    }

    #[inline(always)]
    pub(super) fn pick(&self, random: u64) -> TileId {
        let point = (((random >> 32) * i32::MAX as u64) >> 32) as i32;
        // Without LTO an iterator's sum may not be inlined, and would lose the vector instructions.
        let mut passed = 0u32;
        for &limit in &self.limits {
            passed += u32::from(limit <= point);
        }
        self.tiles[passed as usize % Self::MOST]
    }
}
