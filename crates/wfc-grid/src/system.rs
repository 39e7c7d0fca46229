use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use smallvec::{SmallVec, smallvec};

use crate::{CellId, Compass, Direction, Grid, GridError, Side, Slots};

/// A recipe for a custom grid; see [`GridSystem::from_builder`].
///
/// ```
/// use wfc_grid::{Direction4, GridBuilder, GridError, GridSystem};
///
/// struct Loop(usize);
///
/// impl GridBuilder for Loop {
///     type Direction = Direction4;
///
///     fn build(&self, grid: &mut GridSystem<Direction4>) -> Result<(), GridError> {
///         let cells: Vec<_> = (0..self.0).map(|_| grid.add_cell()).collect();
///         let mut links = cells.iter().zip(cells.iter().cycle().skip(1));
///         links.try_for_each(|(&cell, &next)| grid.connect(cell, Direction4::East, next))
///     }
/// }
///
/// assert_eq!(GridSystem::from_builder(&Loop(5))?.graph().edge_count(), 10);
/// # Ok::<(), GridError>(())
/// ```
pub trait GridBuilder {
    /// The directions in which its cells connect.
    type Direction: Direction;

    /// Adds the cells and connections.
    fn build(&self, grid: &mut GridSystem<Self::Direction>) -> Result<(), GridError>;
}

/// A general graph of cells, each with at most one neighbour in each direction.
///
/// ```
/// use wfc_grid::{Direction4, GridSystem};
///
/// let mut grid = GridSystem::new()?;
/// let (hall, cellar) = (grid.add_cell(), grid.add_cell());
/// grid.connect(hall, Direction4::South, cellar)?;
/// assert_eq!(grid.neighbour(cellar, Direction4::North), Some(hall));
/// # Ok::<(), wfc_grid::GridError>(())
/// ```
#[derive(Clone, Debug)]
pub struct GridSystem<D> {
    compass: Compass,
    graph: DiGraph<(), D>,
}

fn node(cell: CellId) -> NodeIndex {
    NodeIndex::new(cell.index())
}

impl<D: Direction> GridSystem<D> {
    /// A graph with no cells. Fails like [`Compass::of`].
    pub fn new() -> Result<Self, GridError> {
        Ok(Self { compass: Compass::of::<D>()?, graph: DiGraph::new() })
    }

    /// The graph that `builder` describes. Fails when it does, and like [`validate`](Self::validate).
    pub fn from_builder(builder: &impl GridBuilder<Direction = D>) -> Result<Self, GridError> {
        let mut grid = Self::new()?;
        builder.build(&mut grid)?;
        grid.validate().map(|()| grid)
    }

    /// Reads directions from the order of a plain graph's edges.
    ///
    /// Each cell has one edge for each direction, created last direction first (East, South, West,
    /// North), because petgraph lists edges in reverse. A border is an edge to the `outside` node.
    /// The other nodes become cells in order, so those after `outside` move down by one.
    ///
    /// # Errors
    /// When a cell has the wrong number of edges, or an edge has no opposite partner.
    ///
    /// ```
    /// use wfc_grid::{CellId, Direction4, GridSystem, petgraph::graph::DiGraph};
    ///
    /// let mut graph = DiGraph::<(), ()>::new();
    /// let [left, right, outside] = [(); 3].map(|node| graph.add_node(node));
    /// graph.extend_with_edges([right, outside, outside, outside].map(|to| (left, to)));
    /// graph.extend_with_edges([outside, outside, left, outside].map(|to| (right, to)));
    /// let grid = GridSystem::from_edge_order(&graph, Some(outside))?;
    /// assert_eq!(grid.neighbour(CellId::new(0), Direction4::East), Some(CellId::new(1)));
    /// # Ok::<(), wfc_grid::GridError>(())
    /// ```
    pub fn from_edge_order<N, E>(
        graph: &DiGraph<N, E>,
        outside: Option<NodeIndex>,
    ) -> Result<Self, GridError> {
        let cell_of = |node: NodeIndex| {
            CellId::new(node.index() - usize::from(outside.is_some_and(|outside| outside < node)))
        };
        let nodes = || graph.node_indices().filter(|&node| Some(node) != outside);
        let mut grid = Self::new()?;
        for _ in nodes() {
            grid.add_cell();
        }
        for from in nodes() {
            let (cell, found) = (cell_of(from), graph.neighbors(from).count());
            if found != D::ALL.len() {
                return Err(GridError::EdgeCount { cell, found, expected: D::ALL.len() });
            }
            for (to, &direction) in graph.neighbors(from).zip(D::ALL) {
                if Some(to) != outside {
                    grid.graph.add_edge(node(cell), node(cell_of(to)), direction);
                }
            }
        }
        grid.validate().map(|()| grid)
    }

    /// Adds a cell with a border on every side.
    pub fn add_cell(&mut self) -> CellId {
        CellId::new(self.graph.add_node(()).index())
    }

    /// Puts `to` in `direction` of `from`, and `from` in the opposite direction of `to`.
    ///
    /// # Errors
    /// When a cell is unknown or either slot is taken. Nothing changes then.
    pub fn connect(&mut self, from: CellId, direction: D, to: CellId) -> Result<(), GridError> {
        let mut edges: SmallVec<[_; 2]> =
            smallvec![(from, direction, to), (to, direction.opposite(), from)];
        edges.dedup();
        for &(cell, direction, _) in &edges {
            if cell.index() >= self.cell_count() {
                return Err(GridError::CellNotFound { cell });
            }
            if let Some(neighbour) = self.neighbour(cell, direction) {
                return Err(GridError::SlotTaken { cell, side: direction.name(), neighbour });
            }
        }
        for (cell, direction, other) in edges {
            self.graph.add_edge(node(cell), node(other), direction);
        }
        Ok(())
    }

    /// The cell in `direction`; `None` at a border and for an unknown cell.
    pub fn neighbour(&self, cell: CellId, direction: D) -> Option<CellId> {
        let edge = self.graph.edges(node(cell)).find(|edge| *edge.weight() == direction)?;
        Some(CellId::new(edge.target().index()))
    }

    /// How many cells there are.
    pub fn cell_count(&self) -> usize {
        self.graph.node_count()
    }

    /// Every cell, in order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = CellId> + use<D> {
        (0..self.cell_count()).map(CellId::new)
    }

    /// Checks that there is a cell, and that every edge has its opposite partner.
    pub fn validate(&self) -> Result<(), GridError> {
        if self.cell_count() == 0 {
            return Err(GridError::NoCells);
        }
        for edge in self.graph.edge_references() {
            let [from, to] = [edge.source(), edge.target()].map(|end| CellId::new(end.index()));
            let (side, back) = (*edge.weight(), edge.weight().opposite());
            if self.neighbour(to, back) != Some(from) {
                let (side, back) = (side.name(), back.name());
                return Err(GridError::OneWayEdge { from, side, to, back });
            }
        }
        Ok(())
    }

    /// The petgraph graph: node `i` is cell `i`, and each edge carries its direction.
    pub fn graph(&self) -> &DiGraph<(), D> {
        &self.graph
    }
}

impl<D: Direction> From<&GridSystem<D>> for Grid {
    fn from(system: &GridSystem<D>) -> Self {
        let neighbour = |cell, side: Side| {
            system.neighbour(CellId::new(cell), *D::ALL.get(side.index())?).map(CellId::index)
        };
        let slots = Slots::listed(&system.compass, system.cell_count(), neighbour);
        Self::irregular(system.compass.clone(), system.cell_count(), slots)
    }
}

impl<D: Direction> From<GridSystem<D>> for Grid {
    fn from(system: GridSystem<D>) -> Self {
        Self::from(&system)
    }
}
