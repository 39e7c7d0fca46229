use std::ops::{Deref, Range};

use crate::{CellId, Direction4, FindSide, Grid, GridError, Shape, Side, Stagger, Topology};

/// A grid with `AXES` coordinates and `SIDES` sides to a cell: a [`SquareGrid`], [`HexGrid`] or
/// [`CubeGrid`]. It has every method of [`Grid`] too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RegularGrid<const AXES: usize, const SIDES: usize> {
    grid: Grid,
    shape: Shape,
}

/// Squares, with the sides of [`Direction4`]. Its methods are on [`RegularGrid`].
///
/// ```
/// let yard = wfc_grid::SquareGrid::new(5, 5)?.masked(|at| at != [2, 2])?;
/// assert_eq!(yard.rect(1..4, 1..4)?.len(), 8);
/// # Ok::<(), wfc_grid::GridError>(())
/// ```
pub type SquareGrid = RegularGrid<2, 4>;
/// Hexagons, with the sides of [`PointyHex`](crate::PointyHex) or [`FlatHex`](crate::FlatHex).
///
/// ```
/// use wfc_grid::{HexGrid, PointyHex, Stagger};
///
/// let grid = HexGrid::new(4, 4, Stagger::OddRows)?;
/// assert_eq!(grid.neighbour(grid.cell(1, 1)?, PointyHex::SouthEast), Some(grid.cell(2, 2)?));
/// # Ok::<(), wfc_grid::GridError>(())
/// ```
pub type HexGrid = RegularGrid<2, 6>;
/// Cubes, with the faces of [`CubeDirection`](crate::CubeDirection).
///
/// ```
/// use wfc_grid::{CubeDirection, CubeGrid};
///
/// let grid = CubeGrid::new(4, 4, 2)?;
/// assert_eq!(grid.neighbour(grid.cell(1, 1, 0)?, CubeDirection::Up), Some(grid.cell(1, 1, 1)?));
/// # Ok::<(), wfc_grid::GridError>(())
/// ```
pub type CubeGrid = RegularGrid<3, 6>;

impl SquareGrid {
    /// An unwrapped grid. Fails like [`Shape::new`].
    pub fn new(width: u32, height: u32) -> Result<Self, GridError> {
        Shape::new(Topology::Square, [width, height, 1]).map(Self::whole)
    }

    /// The cells that have a border on `side`. The direction of another grid does not compile:
    ///
    /// ```compile_fail
    /// let square = wfc_grid::SquareGrid::new(5, 5).unwrap();
    /// square.border(wfc_grid::CubeDirection::Up);
    /// ```
    pub fn border(&self, side: impl SquareSide) -> Vec<CellId> {
        self.grid.border(side)
    }
}

/// What names a side of a square: a [`Direction4`], or a [`Side`] of its compass.
pub trait SquareSide: FindSide {}

impl SquareSide for Direction4 {}
impl SquareSide for Side {}

impl HexGrid {
    /// An unwrapped grid. Fails like [`Shape::new`].
    pub fn new(width: u32, height: u32, stagger: Stagger) -> Result<Self, GridError> {
        Shape::new(Topology::Hex(stagger), [width, height, 1]).map(Self::whole)
    }
}

impl CubeGrid {
    /// An unwrapped grid, `depth` levels tall. Fails like [`Shape::new`].
    pub fn new(width: u32, height: u32, depth: u32) -> Result<Self, GridError> {
        Shape::new(Topology::Cube, [width, height, depth]).map(Self::whole)
    }

    /// The cell at these coordinates. Fails like [`Grid::cell_at`].
    pub fn cell(&self, x: u32, y: u32, z: u32) -> Result<CellId, GridError> {
        self.cell_at([x, y, z])
    }
}

impl<const SIDES: usize> RegularGrid<2, SIDES> {
    /// The cell at these coordinates. Fails like [`Grid::cell_at`].
    pub fn cell(&self, x: u32, y: u32) -> Result<CellId, GridError> {
        self.cell_at([x, y, 0])
    }

    /// The cells of a rectangle. Fails like [`Grid::cells_in`].
    pub fn rect(&self, x: Range<u32>, y: Range<u32>) -> Result<Vec<CellId>, GridError> {
        self.cells_in([x, y, 0..1])
    }
}

impl<const AXES: usize, const SIDES: usize> RegularGrid<AXES, SIDES> {
    fn whole(shape: Shape) -> Self {
        Self { grid: shape.into(), shape }
    }

    /// The same cells, with the two ends of the chosen axes joined. Fails like [`Shape::wrapped`].
    pub fn wrapped(self, axes: [bool; AXES]) -> Result<Self, GridError> {
        let shape = self.shape.wrapped([0, 1, 2].map(|axis| axes.get(axis) == Some(&true)))?;
        if self.cell_count() == shape.volume() {
            Ok(Self::whole(shape))
        } else {
            Self { shape, ..self }.masked(|_| true)
        }
    }

    /// Only the cells at whose coordinates `keep` holds. Fails like [`Grid::masked`].
    pub fn masked(self, mut keep: impl FnMut([u32; AXES]) -> bool) -> Result<Self, GridError> {
        let grid = Grid::masked(self.shape, |position| {
            self.cell_at(position).is_ok() && keep(std::array::from_fn(|axis| position[axis]))
        })?;
        Ok(Self { grid, ..self })
    }
}

impl<const AXES: usize, const SIDES: usize> Deref for RegularGrid<AXES, SIDES> {
    type Target = Grid;

    fn deref(&self) -> &Grid {
        &self.grid
    }
}

impl<const AXES: usize, const SIDES: usize> From<RegularGrid<AXES, SIDES>> for Grid {
    fn from(regular: RegularGrid<AXES, SIDES>) -> Self {
        regular.grid
    }
}

impl<const AXES: usize, const SIDES: usize> From<&RegularGrid<AXES, SIDES>> for Grid {
    fn from(regular: &RegularGrid<AXES, SIDES>) -> Self {
        regular.grid.clone()
    }
}
