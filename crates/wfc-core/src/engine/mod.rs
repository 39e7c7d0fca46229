//! The wave as bit sets, at the narrowest width that holds the tiles.
//!
//! [`Store`] is generic over the width and does all work on sets. The rest of the crate sees it
//! as an [`Engine`], and so is compiled once.

mod bits;
mod cell;
mod choose;
pub(crate) mod entropy;
mod memo;
mod propagate;
mod queue;
mod sample;
mod shuffle;
mod state;
mod store;
mod sweep;
mod tables;
mod trail;

use std::sync::Arc;

use dyn_clone::DynClone;
use wfc_grid::{CellId, Grid};
use wfc_tiles::{Rules, TileGroup, TileId};

pub use self::bits::Bits;
pub(crate) use self::sample::Candidates;
pub(crate) use self::state::State;
use self::store::Store;
use crate::{Choice, Conflict, Order, Presence};

/// The tiles that a cell is narrowed to.
#[derive(Clone, Copy)]
pub(crate) enum Keep<'a> {
    Not(TileId),
    Within(&'a TileGroup),
    Outside(&'a TileGroup),
}

/// A choice that can be undone.
#[derive(Clone, Copy)]
pub(crate) struct Level {
    pub(crate) choice: Choice,
    /// Where the trail was before it.
    pub(crate) position: usize,
}

/// The biases, as the inner loop calls them.
pub(crate) trait Weigh {
    fn affects(&self, cell: CellId) -> bool;
    fn weigh(&self, cell: CellId, tiles: &[TileId], weights: &mut [f64]);
}

/// Cells passed in must exist, except to the methods that only read.
pub(crate) trait Engine: DynClone + Send + Sync {
    fn state(&self) -> &State;
    fn state_mut(&mut self) -> &mut State;

    fn tile(&self, cell: CellId) -> Option<TileId>;
    fn count(&self, cell: CellId) -> usize;
    fn visit_candidates(&self, cell: CellId, visit: &mut dyn FnMut(TileId, f64));
    fn presence(&self, cell: CellId, tiles: &TileGroup) -> Presence;
    /// Every cell's tile; meaningful only when none is open.
    fn tiles(&self) -> Vec<TileId>;
    /// Whether every tile has a neighbour on every side, so that a full wave is at its fixed point.
    fn is_stable_when_full(&self) -> bool;

    /// Makes up to `count` choices, each with its propagation, and notes them in `levels`.
    fn advance(
        &mut self,
        count: usize,
        biases: Option<&dyn Weigh>,
        candidates: &mut Candidates,
        levels: &mut Vec<Level>,
    ) -> Result<(), Conflict>;
    /// Lays out the candidates of `cell`, or else of the next cell in the order, and returns that
    /// cell. The caller must then [`accept`](Self::accept).
    fn offer(&mut self, cell: Option<CellId>, candidates: &mut Candidates) -> Option<CellId>;
    /// Chooses the `given` tile or else samples one, notes the choice in `levels`, propagates, and
    /// drains the changes.
    fn accept(
        &mut self,
        cell: CellId,
        given: Option<TileId>,
        candidates: &mut Candidates,
        levels: &mut Vec<Level>,
        changes: &mut Vec<CellId>,
    ) -> Result<(), Conflict>;

    /// Narrows a cell, without propagating. Fails, changing nothing, if it would be empty.
    fn narrow(&mut self, cell: CellId, keep: Keep<'_>) -> Result<(), Conflict>;
    /// Has a cell narrow its neighbours at the next propagation.
    fn touch(&mut self, cell: CellId);
    /// Runs to the fixed point. After a conflict it can be undone, or resumed once cells reopen.
    fn propagate(&mut self) -> Result<(), Conflict>;
    /// Propagates from at most `cells` cells, and returns whether that reached the fixed point.
    fn propagate_some(&mut self, cells: usize) -> Result<bool, Conflict>;

    fn position(&self) -> usize;
    fn undo_to(&mut self, position: usize);
    fn forget_before(&mut self, position: usize);
    /// If the state is `watched`, appends each cell that changed since the last call, perhaps
    /// more than once.
    fn drain_changes(&mut self, changes: &mut Vec<CellId>);

    /// Makes the present sets the root: what cells go back to when they reopen.
    fn save_root(&mut self);
    fn clear_root(&mut self);
    fn narrow_root(&mut self, cell: CellId, tiles: &TileGroup);
    fn root_allows(&self, cell: CellId, tile: TileId) -> bool;
    fn root_tiles(&self, cell: CellId) -> TileGroup;
    fn root_tile(&self, cell: CellId) -> Option<TileId>;
    /// Puts every cell back to the root, to be taken in `order`.
    fn restart(&mut self, order: Order);
    /// Takes cells in `order` from now on. Only `cells` may be open.
    fn reorder(&mut self, order: Order, cells: &[CellId]);
    /// Puts cells back to the root, with no way to undo it, and narrows them to their rim.
    /// Returns how many were decided.
    fn reopen(&mut self, cells: &[CellId]) -> usize;
    /// Decides or blanks cells, with no check, no propagation and no way to undo it.
    fn overwrite(&mut self, cells: &mut dyn Iterator<Item = (CellId, Option<TileId>)>);
}

dyn_clone::clone_trait_object!(Engine);

/// One width of set.
pub(crate) struct Width {
    capacity: usize,
    /// The bytes that a cell and its root take.
    pub(crate) cell_bytes: usize,
    pub(crate) build: fn(Grid, Arc<Rules>) -> Box<dyn Engine>,
}

impl Width {
    const ALL: [Self; 13] = [
        Self::of::<u8>(),
        Self::of::<u16>(),
        Self::of::<u32>(),
        Self::of::<u64>(),
        Self::of::<[u64; 2]>(),
        Self::of::<[u64; 4]>(),
        Self::of::<[u64; 8]>(),
        Self::of::<[u64; 16]>(),
        Self::of::<[u64; 28]>(),
        Self::of::<[u64; 44]>(),
        Self::of::<[u64; 80]>(),
        Self::of::<[u64; 144]>(),
        Self::of::<[u64; 256]>(),
    ];

    const fn of<B: Bits>() -> Self {
        Self {
            capacity: B::CAPACITY,
            cell_bytes: size_of::<cell::Cell<B>>() + size_of::<B>(),
            build: |grid, rules| Box::new(Store::<B>::new(grid, rules)),
        }
    }

    pub(crate) fn narrowest(tile_count: usize) -> &'static Self {
        let [narrower @ .., widest] = &Self::ALL;
        narrower.iter().find(|width| tile_count <= width.capacity).unwrap_or(widest)
    }
}
