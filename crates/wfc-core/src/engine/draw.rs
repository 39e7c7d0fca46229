//! Drawing one of a cell's candidates by weight.

use wfc_tiles::TileId;

use super::bits::Bits;

/// A cell's candidates in order, with their weights.
#[derive(Clone)]
pub(crate) struct Draw {
    tiles: Vec<TileId>,
    weights: Vec<f64>,
    len: usize,
}

impl Draw {
    pub(crate) fn new(tile_count: usize) -> Self {
        Self { tiles: vec![TileId::new(0); tile_count], weights: vec![0.0; tile_count], len: 0 }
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
    pub(super) fn pick(&mut self, random: u64, least: f64) -> Option<TileId> {
        let (tiles, weights) = self.parts();
        let mut total = 0.0;
        for weight in weights.iter_mut() {
            total += *weight;
            *weight = total;
        }
        // The point is never 0, so a weight too small to move the sum is never drawn.
        let point = ((random >> 11) + 1) as i64 as f64 / (1u64 << 53) as f64 * total;
        let passed = weights.iter().fold(0, |passed, &sum| passed + usize::from(sum < point));
        tiles.get(passed).copied().filter(|_| total > least && total < f64::INFINITY)
    }
}
