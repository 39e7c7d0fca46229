use std::fmt;
use std::sync::Arc;

use wfc_grid::{CellId, Grid};
use wfc_tiles::{Map, Rules, TileError, TileGroup, TileId};

use crate::engine::{Engine, entropy};
use crate::{Placement, Presence};

/// How far a cell has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellState {
    /// Several tiles are left.
    Uncollapsed,
    /// One tile is left.
    Collapsed,
    /// No tile is left: it was part of an illegal pair on a [loaded](crate::Solver::load) map.
    Conflict,
}

/// The tiles that each cell may still hold. An unknown cell reads as having none.
#[derive(Clone)]
pub struct Wave {
    pub(crate) engine: Box<dyn Engine>,
    grid: Grid,
    rules: Arc<Rules>,
    pub(crate) placement: Placement,
}

impl Wave {
    pub(crate) fn new(engine: Box<dyn Engine>, placement: Placement) -> Self {
        let (grid, rules) = (engine.state().grid.clone(), engine.state().rules.clone());
        Self { engine, grid, rules, placement }
    }

    /// Meaningful only when no cell is open.
    pub(crate) fn to_map(&self) -> Result<Map, TileError> {
        Map::new(&self.grid, self.rules.clone(), self.engine.tiles())
    }

    /// Where the grid lies, if it is a part of something larger.
    #[inline]
    pub fn placement(&self) -> &Placement {
        &self.placement
    }

    /// What messages call a cell: its position in the whole map, or its number on a general graph.
    pub fn describe(&self, cell: CellId) -> String {
        self.placement.describe(&self.grid, cell)
    }

    /// The cells.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The rules.
    #[inline]
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// How many cells are not collapsed. During a conflict it may count some that are.
    #[inline]
    pub fn open_count(&self) -> usize {
        self.engine.state().open
    }

    /// How far the cell has come, if the grid has it.
    pub fn state(&self, cell: CellId) -> Option<CellState> {
        self.grid.contains(cell).then(|| match self.candidate_count(cell) {
            0 => CellState::Conflict,
            1 => CellState::Collapsed,
            _ => CellState::Uncollapsed,
        })
    }

    /// The tile of a collapsed cell.
    #[inline]
    pub fn tile(&self, cell: CellId) -> Option<TileId> {
        self.engine.tile(cell)
    }

    /// The tiles that remain for the cell.
    pub fn candidates(&self, cell: CellId) -> TileGroup {
        let mut tiles = TileGroup::default();
        self.for_each_candidate(cell, |tile| tiles.insert(tile));
        tiles
    }

    /// Visits the tiles that remain for the cell, in order, without allocating.
    #[inline]
    pub fn for_each_candidate(&self, cell: CellId, mut visit: impl FnMut(TileId)) {
        self.engine.visit_candidates(cell, &mut |tile, _| visit(tile));
    }

    /// How many tiles remain for the cell.
    #[inline]
    pub fn candidate_count(&self, cell: CellId) -> usize {
        self.engine.count(cell)
    }

    /// Whether the cell will hold one of `tiles`.
    #[inline]
    pub fn presence(&self, cell: CellId, tiles: &TileGroup) -> Presence {
        self.engine.presence(cell, tiles)
    }

    /// Shannon's entropy over the weights of the remaining tiles, `ln W - sum(w ln w) / W`.
    pub fn entropy(&self, cell: CellId) -> f64 {
        let mut weights = Vec::new();
        self.engine.visit_candidates(cell, &mut |_, weight| weights.push(weight));
        entropy::shannon(&weights)
    }
}

impl fmt::Debug for Wave {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cells, open) = (self.grid.cell_count(), self.open_count());
        f.debug_struct("Wave").field("cells", &cells).field("open", &open).finish_non_exhaustive()
    }
}
