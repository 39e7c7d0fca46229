use std::fmt;
use std::sync::Arc;

use wfc_grid::CellId;
use wfc_tiles::{Map, Rules, TileId};

use crate::{Constraint, Narrowing, Violation, Wave};

/// Tile weights that vary by cell. They affect the draw and not the entropy, and forbid nothing.
///
/// ```
/// # use wfc_core::{CellWeights, tiles::TileId};
/// # let forest = TileId::new(0);
/// let wooded_north = CellWeights::new(move |cell, tile| {
///     if tile == forest && cell.index() < 500 { 8.0 } else { 1.0 }
/// });
/// ```
#[derive(Clone)]
pub struct CellWeights(Arc<Scale>);

/// Scales all of a cell's weights in one call, so that the factor is inlined.
type Scale = dyn Fn(CellId, &[TileId], &mut [f64]) + Send + Sync;

impl CellWeights {
    /// Multiplies a tile's weight in a cell by `factor`. A negative or NaN factor counts as 0.
    pub fn new(factor: impl Fn(CellId, TileId) -> f64 + Send + Sync + 'static) -> Self {
        Self(Arc::new(move |cell, tiles, weights| {
            for (&tile, weight) in tiles.iter().zip(weights) {
                let factor = factor(cell, tile);
                *weight *= if factor > 0.0 { factor.min(1e100) } else { 0.0 };
            }
        }))
    }
}

impl Constraint for CellWeights {
    fn describe(&self, _: &Rules) -> String {
        "weights by cell".to_owned()
    }

    fn enforce(&mut self, _: &[CellId], _: &mut Narrowing<'_>) -> Result<(), Violation> {
        Ok(())
    }

    fn weigh(&mut self, cell: CellId, tiles: &[TileId], weights: &mut [f64], _: &Wave) {
        self.0(cell, tiles, weights);
    }

    fn only_weighs(&self) -> bool {
        true
    }

    fn holds(&self, _: &Map) -> bool {
        true
    }
}

impl fmt::Debug for CellWeights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CellWeights").finish_non_exhaustive()
    }
}
