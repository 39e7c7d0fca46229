//! The first map, which refinement then brings to the example.

use wfc_core::grid::CellId;
use wfc_core::tiles::{Rules, TileGroup, TileId};
use wfc_core::{Bias, Wave};

use crate::wish::fills;

/// Makes the first map plainer than the example. A tile that the example shows only at its edge
/// can never close, and might else spread over a slab that no block can remove.
#[derive(Clone, Debug, Default)]
pub(super) struct PlainStart {
    factors: Vec<f64>,
    /// The patterns that show something, the cell that is to hold one, and whether that is to come.
    details: TileGroup,
    middle: Option<CellId>,
    is_bare: bool,
}

/// It is milder for an example that no one tile dominates. Patterns need none: each stands for a
/// whole window, and few can spread.
pub(super) fn plainness(rules: &Rules) -> Vec<f64> {
    let heaviest = rules.tiles().map(|tile| rules.weight(tile)).fold(f64::MIN_POSITIVE, f64::max);
    let dominance = heaviest / rules.tiles().map(|tile| rules.weight(tile)).sum::<f64>();
    let factor =
        |tile| libm::pow(rules.weight(tile) / heaviest, (2.5 * dominance).min(1.0)).max(1e-12);
    rules.tiles().map(|tile| if rules.has_pair_weights() { factor(tile) } else { 1.0 }).collect()
}

impl Bias for PlainStart {
    fn is_optional(&self) -> bool {
        true
    }

    fn start(&mut self, wave: &Wave, cells: Option<&[CellId]>, _: u64) {
        let rules = wave.rules();
        self.factors = plainness(rules);
        self.is_bare = cells.is_none() && !rules.has_pair_weights();
        let shape = wave.grid().shape().filter(|_| self.is_bare);
        self.middle = shape.and_then(|it| wave.grid().cell_at(it.size().map(|side| side / 2)).ok());
        if self.is_bare {
            self.details = rules.tiles().filter(|&tile| !fills(tile, rules)).collect();
        }
    }

    /// A wall that cannot end fits in no block, so refinement could never add it to an empty map.
    fn lead(&mut self, _: &Wave) -> Option<(CellId, Option<&TileGroup>)> {
        Some((self.middle.filter(|_| std::mem::take(&mut self.is_bare))?, Some(&self.details)))
    }

    fn weigh(&self, cell: CellId, tiles: &[TileId], weights: &mut [f64]) {
        for (tile, weight) in tiles.iter().zip(weights) {
            let is_too_plain = self.middle == Some(cell) && !self.details.contains(*tile);
            *weight *= if is_too_plain { 0.0 } else { self.factors[tile.index()] };
        }
    }
}
