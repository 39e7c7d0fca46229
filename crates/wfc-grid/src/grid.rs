use std::fmt;
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::{CellId, Compass, FindSide, GridError, Position, Region, Shape, Side, Slots};

/// Any grid, finished and immutable. Clones share their storage.
///
/// ```
/// use wfc_grid::{Direction4, Grid, SquareGrid};
///
/// let grid = Grid::from(SquareGrid::new(4, 3)?);
/// let corner = grid.cell_at([3, 2, 0])?;
/// assert_eq!(grid.neighbours(corner).count(), 2);
/// assert!(grid.border(Direction4::South).contains(&corner));
/// # Ok::<(), wfc_grid::GridError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Grid(Arc<Storage>);

#[derive(PartialEq, Eq)]
struct Storage {
    compass: Compass,
    cell_count: usize,
    slots: Slots,
    shape: Option<Shape>,
    /// Under a mask, each cell's number in the unmasked shape, ascending.
    kept: Option<Vec<u32>>,
}

impl From<Shape> for Grid {
    fn from(shape: Shape) -> Self {
        let compass = Compass::from(shape.topology());
        let slots = Slots::regular(&compass, &shape);
        let cell_count = shape.volume();
        Self(Arc::new(Storage { compass, cell_count, slots, shape: Some(shape), kept: None }))
    }
}

impl From<&Grid> for Grid {
    fn from(grid: &Grid) -> Self {
        grid.clone()
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Grid");
        fields.field("cells", &self.cell_count()).field("shape", &self.shape());
        fields.finish_non_exhaustive()
    }
}

impl Grid {
    pub(crate) fn irregular(compass: Compass, cell_count: usize, slots: Slots) -> Self {
        Self(Arc::new(Storage { compass, cell_count, slots, shape: None, kept: None }))
    }

    /// The positions of `shape` for which `keep` holds. The others are not cells at all, so their
    /// neighbours have a border there.
    ///
    /// # Errors
    /// When no cell is left.
    pub fn masked(shape: Shape, mut keep: impl FnMut(Position) -> bool) -> Result<Self, GridError> {
        let mut kept = Vec::new();
        let mut cell_at = vec![None; shape.volume()];
        for (index, position) in shape.positions().enumerate() {
            if keep(position) {
                cell_at[index] = Some(CellId::new(kept.len()));
                kept.push(index as u32);
            }
        }
        if kept.is_empty() {
            return Err(GridError::NoCells);
        }
        let (compass, cell_count) = (Compass::from(shape.topology()), kept.len());
        let slots = Slots::listed(&compass, cell_count, |cell, side| {
            let reached = shape.neighbour(shape.position_of(kept[cell]), side)?;
            cell_at[shape.index_of(reached)?].map(CellId::index)
        });
        let (shape, kept) = (Some(shape), Some(kept));
        Ok(Self(Arc::new(Storage { compass, cell_count, slots, shape, kept })))
    }

    /// Some cells and their neighbours as a grid of their own, and what this grid calls each cell
    /// of that one, in order. The cells keep their positions. The neighbours, which are the rim,
    /// are connected only to `cells`. Unknown cells are left out.
    pub fn part(&self, cells: &[CellId]) -> (Self, Vec<CellId>) {
        let inner = cells.iter().copied().filter(|&cell| self.contains(cell));
        let rim = inner.clone().flat_map(|cell| self.neighbours(cell).map(|(_, other)| other));
        let mut members: Vec<CellId> = inner.clone().chain(rim).collect();
        members.sort_unstable();
        members.dedup();
        let own = |cell: CellId| members.binary_search(&cell).ok();
        let mut is_inner = FixedBitSet::with_capacity(members.len());
        is_inner.extend(inner.filter_map(own));

        let (compass, cell_count) = (self.compass().clone(), members.len());
        let slots = Slots::listed(&compass, cell_count, |cell, side| {
            let other = own(self.neighbour(members[cell], side)?)?;
            (is_inner[cell] || is_inner[other]).then_some(other)
        });
        let unmasked = |cell: &CellId| match &self.0.kept {
            Some(kept) => kept[cell.index()],
            None => cell.index() as u32,
        };
        let (shape, kept) = (self.0.shape, Some(members.iter().map(unmasked).collect()));
        (Self(Arc::new(Storage { compass, cell_count, slots, shape, kept })), members)
    }

    /// The sides of a cell.
    #[inline]
    pub fn compass(&self) -> &Compass {
        &self.0.compass
    }

    /// The shape of a regular grid; `None` for a general graph.
    #[inline]
    pub fn shape(&self) -> Option<&Shape> {
        self.0.shape.as_ref()
    }

    /// The neighbour table, for the inner loops of this project's crates.
    #[doc(hidden)]
    #[inline]
    pub fn slots(&self) -> &Slots {
        &self.0.slots
    }

    /// How many cells there are.
    #[inline]
    pub fn cell_count(&self) -> usize {
        self.0.cell_count
    }

    /// Every cell, in order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = CellId> + Clone + use<> {
        (0..self.cell_count()).map(CellId::new)
    }

    /// Whether the grid has this cell.
    #[inline]
    pub fn contains(&self, cell: CellId) -> bool {
        cell.index() < self.cell_count()
    }

    /// The cell across `side`; `None` at a border, and for an unknown cell or side.
    #[inline]
    pub fn neighbour(&self, cell: CellId, side: impl Into<Side>) -> Option<CellId> {
        if !self.contains(cell) {
            return None;
        }
        let other = Slots::reach(cell, *self.slots().offsets(cell).get(side.into().index())?);
        self.contains(other).then_some(other)
    }

    /// The cell's neighbours with their sides, borders left out.
    #[inline]
    pub fn neighbours(&self, cell: CellId) -> impl Iterator<Item = (Side, CellId)> {
        let offsets = if self.contains(cell) { self.slots().offsets(cell) } else { &[] };
        let reach = move |(side, &offset)| (Side::new(side), Slots::reach(cell, offset));
        offsets.iter().enumerate().map(reach).filter(|&(_, other)| self.contains(other))
    }

    /// The cells that have a border on `side`.
    ///
    /// A direction that these cells lack gives only [`CellId::NO_SUCH_BORDER`], so the restriction
    /// or constraint that takes the cells is refused.
    pub fn border(&self, side: impl FindSide) -> Vec<CellId> {
        let Some(side) = side.find_in(self.compass()) else {
            return vec![CellId::NO_SUCH_BORDER];
        };
        self.cells().filter(|&cell| self.neighbour(cell, side).is_none()).collect()
    }

    /// The cell at a position.
    ///
    /// # Errors
    /// When the position is outside or masked, or the grid is a general graph.
    pub fn cell_at(&self, position: Position) -> Result<CellId, GridError> {
        let shape = *self.shape().ok_or(GridError::NoCoordinates)?;
        let index = shape.index_of(position).ok_or(GridError::OutOfRange { position, shape })?;
        match &self.0.kept {
            None => Ok(index),
            Some(kept) => kept.binary_search(&(index as u32)),
        }
        .map(CellId::new)
        .map_err(|_| GridError::Masked { position, shape })
    }

    /// The cells in a box, in order, masked positions left out.
    ///
    /// # Errors
    /// When the box reaches outside, or the grid is a general graph.
    pub fn cells_in(&self, region: impl Into<Region>) -> Result<Vec<CellId>, GridError> {
        let region = region.into();
        let shape = *self.shape().ok_or(GridError::NoCoordinates)?;
        let Some(last) = region.last() else { return Ok(Vec::new()) };
        if region.origin.iter().any(|&at| at < 0) {
            return Err(GridError::BeforeOrigin { region, shape });
        }
        if !shape.region().contains(last) {
            let position = last.map(|at| u32::try_from(at).unwrap_or(u32::MAX));
            return Err(GridError::OutOfRange { position, shape });
        }
        let positions = region.positions().map(|position| position.map(|at| at as u32));
        Ok(positions.filter_map(|position| self.cell_at(position).ok()).collect())
    }

    /// Where a cell of a regular grid is.
    #[inline]
    pub fn position(&self, cell: CellId) -> Option<Position> {
        let shape = self.shape().filter(|_| self.contains(cell))?;
        let index = self.0.kept.as_ref().map_or(cell.index() as u32, |kept| kept[cell.index()]);
        Some(shape.position_of(index))
    }

    /// What messages call a cell: `3,4` on a regular grid, `cell 17` on a general graph.
    pub fn describe(&self, cell: CellId) -> String {
        match self.shape().zip(self.position(cell)) {
            Some((shape, position)) => shape.topology().describe(position.map(i64::from)),
            None => cell.to_string(),
        }
    }

    /// The grid as a petgraph graph: node `i` is cell `i`, and each connection is two opposite
    /// edges that carry their sides.
    pub fn to_graph(&self) -> DiGraph<(), Side> {
        let mut graph = DiGraph::new();
        for _ in self.cells() {
            graph.add_node(());
        }
        for cell in self.cells() {
            for (side, other) in self.neighbours(cell) {
                graph.add_edge(NodeIndex::new(cell.index()), NodeIndex::new(other.index()), side);
            }
        }
        graph
    }
}
