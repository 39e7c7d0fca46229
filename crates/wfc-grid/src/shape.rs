use std::fmt;

use crate::{GridError, Region, Side, Topology, WorldPosition};

/// The most cells that a grid may have.
pub const MAX_CELLS: usize = 1 << 30;

/// Coordinates x, y and z. The origin is top left; y grows south and z up. Flat grids have z 0.
pub type Position = [u32; 3];

/// An axis of a regular grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Axis {
    /// West to east.
    X,
    /// North to south.
    Y,
    /// Bottom to top.
    Z,
}

impl Axis {
    /// Every axis, in index order.
    pub const ALL: [Self; 3] = [Self::X, Self::Y, Self::Z];

    /// The position of this axis in a [`Position`].
    pub fn index(self) -> usize {
        self as usize
    }
}

impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["x", "y", "z"][self.index()])
    }
}

/// The topology, size and wrapping of a regular grid. It takes no memory for cells.
///
/// ```
/// use wfc_grid::{Grid, Shape, Topology};
///
/// // For a topology that is known only at run time.
/// let cylinder = Shape::new(Topology::Square, [8, 3, 1])?.wrapped([true, false, false])?;
/// assert_eq!(Grid::from(cylinder).cell_count(), 24);
/// # Ok::<(), wfc_grid::GridError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    topology: Topology,
    size: [u32; 3],
    wrap: [bool; 3],
}

impl Shape {
    /// An unwrapped shape. A flat one has depth 1.
    ///
    /// # Errors
    /// When a length is 0, a flat shape has depth, or there are more than [`MAX_CELLS`] cells.
    pub fn new(topology: Topology, size: [u32; 3]) -> Result<Self, GridError> {
        let cells: u128 = size.iter().map(|&length| u128::from(length)).product();
        if let Some(axis) = Axis::ALL.into_iter().find(|axis| size[axis.index()] == 0) {
            Err(GridError::ZeroSize { axis })
        } else if topology != Topology::Cube && size[2] != 1 {
            Err(GridError::FlatWithDepth { depth: size[2] })
        } else if cells > MAX_CELLS as u128 {
            Err(GridError::TooManyCells { cells })
        } else {
            Ok(Self { topology, size, wrap: [false; 3] })
        }
    }

    /// The same shape, with the two ends of the chosen axes joined. A flat shape ignores z.
    ///
    /// # Errors
    /// When an odd number of staggered hex lines would wrap, since the ends would not mesh.
    pub fn wrapped(self, mut wrap: [bool; 3]) -> Result<Self, GridError> {
        wrap[2] &= self.topology == Topology::Cube;
        if let Topology::Hex(stagger) = self.topology {
            let axis = stagger.axis();
            let length = self.size[axis.index()];
            if wrap[axis.index()] && length % 2 == 1 {
                return Err(GridError::OddHexWrap { axis, length });
            }
        }
        Ok(Self { wrap, ..self })
    }

    /// The kind of cell.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// Width, height and depth.
    pub fn size(&self) -> [u32; 3] {
        self.size
    }

    /// Which of x, y and z wrap.
    pub fn wrap(&self) -> [bool; 3] {
        self.wrap
    }

    /// How many positions there are.
    pub fn volume(&self) -> usize {
        self.size.iter().map(|&length| length as usize).product()
    }

    /// Every position, in cell order.
    pub fn positions(&self) -> impl Iterator<Item = Position> + Clone + use<> {
        self.region().positions().map(|[x, y, z]| [x as u32, y as u32, z as u32])
    }

    /// The box that it fills.
    pub fn region(&self) -> Region {
        Region::of_size(self.size)
    }

    /// The number of a position in cell order, if it is inside.
    #[inline]
    pub fn index_of(&self, [x, y, z]: Position) -> Option<usize> {
        let [width, height, depth] = self.size;
        (x < width && y < height && z < depth).then(|| (x + width * (y + height * z)) as usize)
    }

    #[inline]
    pub(crate) fn position_of(&self, index: u32) -> Position {
        let [width, height, _] = self.size;
        [index % width, index / width % height, index / width / height]
    }

    /// The position across `side`, or `None` at a border.
    pub(crate) fn neighbour(&self, position: Position, side: Side) -> Option<Position> {
        let step = self.topology.step(position.map(i64::from), side)?;
        self.wrap_position([0, 1, 2].map(|axis| i64::from(position[axis]) + step[axis]))
    }

    /// The position that these coordinates come to once wrapped, unless they lie beyond a border.
    pub fn wrap_position(&self, position: WorldPosition) -> Option<Position> {
        let mut inside = [0; 3];
        for axis in 0..3 {
            let wrapped = position[axis].rem_euclid(self.size[axis].into());
            if wrapped != position[axis] && !self.wrap[axis] {
                return None;
            }
            inside[axis] = wrapped as u32;
        }
        Some(inside)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height, depth] = self.size;
        match self.topology {
            Topology::Cube => write!(f, "{width}x{height}x{depth}"),
            _ => write!(f, "{width}x{height}"),
        }
    }
}
