//! Boxes of world positions, and tiles laid out in them.

use std::ops::Range;

use wfc_core::grid::{GridError, Position, Shape, Stagger, Topology};
use wfc_core::tiles::TileId;

/// Signed x, y and z in a world. Flat worlds have z 0.
pub type WorldPosition = [i64; 3];

/// No coordinate of a world is further from 0 than this.
pub const MAX_COORDINATE: i64 = 1 << 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    pub(crate) origin: WorldPosition,
    pub(crate) size: [u32; 3],
}

impl Region {
    pub(crate) fn spanning(ranges: [Range<i64>; 3]) -> Self {
        let size = ranges.each_ref().map(|range| (range.end - range.start).max(0) as u32);
        Self { origin: ranges.map(|range| range.start), size }
    }

    pub(crate) fn range(&self, axis: usize) -> Range<i64> {
        self.origin[axis]..self.origin[axis] + i64::from(self.size[axis])
    }

    pub(crate) fn volume(&self) -> usize {
        self.size.iter().map(|&length| length as usize).product()
    }

    pub(crate) fn overlap(&self, other: &Self) -> Self {
        Self::spanning([0, 1, 2].map(|axis| {
            let (ours, theirs) = (self.range(axis), other.range(axis));
            ours.start.max(theirs.start)..ours.end.min(theirs.end)
        }))
    }

    /// The number of a position in cell order, if it is inside.
    #[inline]
    pub(crate) fn index_of(&self, position: WorldPosition) -> Option<usize> {
        (0..3).rev().try_fold(0, |index, axis| {
            let (offset, length) = (position[axis] - self.origin[axis], self.size[axis]);
            (0..length.into()).contains(&offset).then(|| index * length as usize + offset as usize)
        })
    }

    #[inline]
    pub(crate) fn world_position(&self, local: Position) -> WorldPosition {
        [0, 1, 2].map(|axis| self.origin[axis] + i64::from(local[axis]))
    }

    /// The first position of each row.
    pub(crate) fn rows(&self) -> impl Iterator<Item = WorldPosition> + use<> {
        let (x, ys) = (self.origin[0], self.range(1));
        self.range(2).flat_map(move |z| ys.clone().map(move |y| [x, y, z]))
    }

    pub(crate) fn positions(&self) -> impl Iterator<Item = WorldPosition> + use<> {
        let xs = self.range(0);
        self.rows().flat_map(move |[_, y, z]| xs.clone().map(move |x| [x, y, z]))
    }

    /// The region as a grid of its own. A hex region that starts on an odd line has the other stagger.
    pub(crate) fn shape(&self, topology: Topology) -> Result<Shape, GridError> {
        let topology = match topology {
            Topology::Hex(stagger) => {
                let starts_shifted = stagger.is_shifted(self.origin[stagger.axis().index()]);
                Topology::Hex(match (stagger.shifts_rows(), starts_shifted) {
                    (true, false) => Stagger::OddRows,
                    (true, true) => Stagger::EvenRows,
                    (false, false) => Stagger::OddColumns,
                    (false, true) => Stagger::EvenColumns,
                })
            }
            other => other,
        };
        Shape::new(topology, self.size)
    }
}

/// A tile at each position of a region, in cell order.
#[derive(Clone, Debug)]
pub(crate) struct Patch {
    pub(crate) region: Region,
    pub(crate) tiles: Vec<TileId>,
}

impl Patch {
    #[inline]
    pub(crate) fn get(&self, position: WorldPosition) -> Option<TileId> {
        Some(self.tiles[self.region.index_of(position)?])
    }

    /// Copies in the tiles of another region, where the two overlap.
    pub(crate) fn paint(&mut self, region: &Region, tiles: &[TileId]) {
        let shared = self.region.overlap(region);
        let width = shared.size[0] as usize;
        for row in shared.rows() {
            if let Some((to, from)) = self.region.index_of(row).zip(region.index_of(row)) {
                self.tiles[to..to + width].copy_from_slice(&tiles[from..from + width]);
            }
        }
    }
}

/// A position as messages write it.
pub(crate) fn spell(position: WorldPosition, topology: Topology) -> String {
    position.map(|at| at.to_string())[..topology.axes().len()].join(",")
}
