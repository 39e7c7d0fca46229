use std::ops::Range;

use crate::{GridError, Position, Shape, Topology};

/// Signed x, y and z, as in an endless world. Flat grids have z 0.
pub type WorldPosition = [i64; 3];

/// No coordinate of a world is further from 0 than this.
pub const MAX_COORDINATE: i64 = 1 << 60;

/// A box of positions: a part of a map or of a world. A flat one has depth 1.
///
/// ```
/// use wfc_grid::Region;
///
/// let room = Region::spanning([2..6, 1..4, 0..1]);
/// assert_eq!((room.origin, room.size), ([2, 1, 0], [4, 3, 1]));
/// assert_eq!(room.overlap(&Region::of_size([3, 3, 1])).volume(), 2);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Region {
    /// The corner with the lowest coordinates.
    pub origin: WorldPosition,
    /// Width, height and depth.
    pub size: [u32; 3],
}

impl Region {
    /// The box with these ranges of x, y and z. A range is cut short at `u32::MAX` positions.
    pub fn spanning(ranges: [Range<i64>; 3]) -> Self {
        let length = |range: &Range<i64>| range.end.saturating_sub(range.start);
        let size = ranges.each_ref().map(|range| length(range).clamp(0, u32::MAX.into()) as u32);
        Self { origin: ranges.map(|range| range.start), size }
    }

    /// The box of this size whose origin is 0,0,0.
    pub fn of_size(size: [u32; 3]) -> Self {
        Self { origin: [0; 3], size }
    }

    /// The box of one position.
    pub fn cell(position: WorldPosition) -> Self {
        Self { origin: position, size: [1; 3] }
    }

    /// The coordinates that it covers along the axis with this index.
    ///
    /// # Panics
    /// When the index is not 0, 1 or 2.
    #[inline]
    pub fn range(&self, axis: usize) -> Range<i64> {
        self.origin[axis]..self.origin[axis].saturating_add(self.size[axis].into())
    }

    /// How many positions it has, at most `usize::MAX`.
    pub fn volume(&self) -> usize {
        self.size.iter().fold(1, |volume, &length| volume.saturating_mul(length as usize))
    }

    /// Whether it has no position.
    pub fn is_empty(&self) -> bool {
        self.size.contains(&0)
    }

    /// The corner with the highest coordinates, unless the box is empty.
    pub fn last(&self) -> Option<WorldPosition> {
        (!self.is_empty()).then(|| [0, 1, 2].map(|axis| self.range(axis).end - 1))
    }

    /// Whether the position is inside.
    #[inline]
    pub fn contains(&self, position: WorldPosition) -> bool {
        (0..3).all(|axis| self.range(axis).contains(&position[axis]))
    }

    /// The positions that both boxes have.
    #[must_use]
    pub fn overlap(&self, other: &Self) -> Self {
        Self::spanning([0, 1, 2].map(|axis| {
            let (ours, theirs) = (self.range(axis), other.range(axis));
            ours.start.max(theirs.start)..ours.end.min(theirs.end)
        }))
    }

    /// The box with `margin` more positions on every side.
    #[must_use]
    pub fn grown(&self, margin: u32) -> Self {
        Self::spanning([0, 1, 2].map(|axis| {
            let Range { start, end } = self.range(axis);
            start.saturating_sub(margin.into())..end.saturating_add(margin.into())
        }))
    }

    /// A position as counted from the box's origin, if it is inside.
    #[inline]
    pub fn local_position(&self, position: WorldPosition) -> Option<Position> {
        let offset = |axis: usize| (position[axis] - self.origin[axis]) as u32;
        self.contains(position).then(|| [offset(0), offset(1), offset(2)])
    }

    /// The position that lies `local` from the box's origin.
    #[inline]
    pub fn world_position(&self, local: Position) -> WorldPosition {
        [0, 1, 2].map(|axis| self.origin[axis].saturating_add(local[axis].into()))
    }

    /// The number of a position in cell order, if it is inside.
    #[inline]
    pub fn index_of(&self, position: WorldPosition) -> Option<usize> {
        let [x, y, z] = self.local_position(position)?.map(|at| at as usize);
        let [width, height, _] = self.size.map(|length| length as usize);
        z.checked_mul(height)?.checked_add(y)?.checked_mul(width)?.checked_add(x)
    }

    /// The first position of each row, in cell order.
    pub fn rows(&self) -> impl Iterator<Item = WorldPosition> + Clone + use<> {
        let (x, ys) = (self.origin[0], self.range(1));
        let zs = if self.is_empty() { 0..0 } else { self.range(2) };
        zs.flat_map(move |z| ys.clone().map(move |y| [x, y, z]))
    }

    /// Every position, in cell order.
    pub fn positions(&self) -> impl Iterator<Item = WorldPosition> + Clone + use<> {
        let xs = self.range(0);
        self.rows().flat_map(move |[_, y, z]| xs.clone().map(move |x| [x, y, z]))
    }

    /// The box as a grid of its own, cut from a grid or world of this topology. Fails like
    /// [`Shape::new`].
    pub fn shape(&self, topology: Topology) -> Result<Shape, GridError> {
        Shape::new(topology.shifted_to(self.origin), self.size)
    }
}

impl From<[Range<u32>; 3]> for Region {
    fn from(ranges: [Range<u32>; 3]) -> Self {
        Self::spanning(ranges.map(|range| range.start.into()..range.end.into()))
    }
}
