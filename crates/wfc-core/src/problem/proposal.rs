//! How the cells of a block are weighed while refinement solves it again.

use std::sync::Arc;

use wfc_grid::CellId;
use wfc_tiles::{TileGroup, TileId};

/// Beside a wished tile, the others weigh this much: next to nothing, but a count that needs one
/// can still steer toward it.
pub(crate) const UNWISHED: f64 = 1e-9;

#[derive(Clone, Copy)]
pub(crate) enum Role {
    Wished,
    Free,
    Keeps(TileId),
}

#[derive(Clone, Default)]
pub(crate) struct Proposal {
    pub(crate) is_active: bool,
    /// The cells that are not [free](Role::Free), in order.
    pub(crate) cells: Vec<(CellId, Role)>,
    pub(crate) wish: TileGroup,
    pub(crate) factors: Option<Arc<[f64]>>,
}

impl Proposal {
    #[inline]
    pub(crate) fn role(&self, cell: CellId) -> Role {
        let found = self.cells.binary_search_by_key(&cell, |&(own, _)| own);
        found.map_or(Role::Free, |index| self.cells[index].1)
    }

    /// Weighs the candidates of a cell, and returns whether that overrules the biases.
    #[inline]
    pub(crate) fn weigh(&self, cell: CellId, tiles: &[TileId], weights: &mut [f64]) -> bool {
        let role = self.role(cell);
        if let Role::Keeps(old) = role
            && let Ok(index) = tiles.binary_search(&old)
        {
            weights.fill(UNWISHED);
            weights[index] = 1.0;
            return true;
        }
        if let Some(factors) = &self.factors {
            for (tile, weight) in tiles.iter().zip(&mut *weights) {
                *weight *= factors.get(tile.index()).copied().unwrap_or(1.0);
            }
        }
        let is_wished = matches!(role, Role::Wished);
        if is_wished {
            for (&tile, weight) in tiles.iter().zip(weights) {
                *weight *= if self.wish.contains(tile) { 1.0 } else { UNWISHED };
            }
        }
        is_wished
    }
}
