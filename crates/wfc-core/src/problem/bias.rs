use std::fmt;

use dyn_clone::DynClone;
use wfc_grid::CellId;
use wfc_tiles::{TileGroup, TileId};

use crate::Wave;

/// Something that makes some tiles likelier in some cells. Unlike a
/// [`Constraint`](crate::Constraint) it forbids nothing, and is never told what changed.
/// [`CellWeights`](crate::CellWeights) is the simplest.
pub trait Bias: DynClone + fmt::Debug + Send + Sync {
    /// Prepares for an attempt at the `cells`, or at the whole map if there are none. It is
    /// called before the first choice, after each restart, and for each edit.
    fn start(&mut self, _wave: &Wave, _cells: Option<&[CellId]>, _seed: u64) {}

    /// The next cell to decide ahead of the solver's order, perhaps with the tiles that are
    /// wished for there; it is passed over if none of those fits. After the first `None` the bias
    /// is not asked again until it is started again.
    ///
    /// Weights alone cannot keep a shore from creeping over a sea, since a cell behind the shore
    /// has no water left to weigh. Deciding the sea first does.
    fn lead(&mut self, _wave: &Wave) -> Option<(CellId, Option<&TileGroup>)> {
        None
    }

    /// Whether it is a default that nobody asked for, which the plain algorithm
    /// ([`refine`](crate::Settings::refine) of 0) leaves out.
    fn is_optional(&self) -> bool {
        false
    }

    /// Whether it may change the weights of this cell. Other cells are sampled faster.
    fn affects(&self, _cell: CellId) -> bool {
        true
    }

    /// Scales the `weights` with which one of `tiles` is about to be sampled for `cell`. Weights
    /// must not become negative. If none is left positive, the tiles' own weights are used.
    fn weigh(&self, cell: CellId, tiles: &[TileId], weights: &mut [f64]);
}

dyn_clone::clone_trait_object!(Bias);
