use std::fmt;

use smallvec::SmallVec;
use wfc_grid::Side;

/// The most tiles or patterns that one set of rules may have.
pub const MAX_TILES: usize = 16_384;

/// A tile of a set of rules. Tiles are numbered from 0 in the order they were added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TileId(u16);

impl TileId {
    /// The tile with this number. A number too large for any rules names no tile.
    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(if index > u16::MAX as usize { u16::MAX } else { index as u16 })
    }

    /// The tile's number.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for TileId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tile {}", self.0)
    }
}

/// A tile of a [`TileSet`](crate::TileSet), with one edge of your own type on each side.
#[derive(Clone, Debug, PartialEq)]
pub struct Tile<E> {
    pub(crate) id: TileId,
    pub(crate) weight: f64,
    pub(crate) edges: SmallVec<[E; 6]>,
}

impl<E> Tile<E> {
    /// The tile's number.
    pub fn id(&self) -> TileId {
        self.id
    }

    /// How often it is drawn, relative to other tiles.
    pub fn weight(&self) -> f64 {
        self.weight
    }

    /// The edges, in direction order.
    pub fn edges(&self) -> &[E] {
        &self.edges
    }

    /// The edge on one side, if the tile has that side.
    pub fn edge(&self, side: impl Into<Side>) -> Option<&E> {
        self.edges.get(side.into().index())
    }
}
