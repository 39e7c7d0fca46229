//! Tiles of several cells.
//!
//! A piece compiles to one plain tile for each of its cells, its *parts*. Inside the piece a part
//! allows only the next part, so propagation places all of them or none, and the solver knows
//! nothing of pieces.

mod compile;
mod outline;

use std::collections::BTreeSet;

use wfc_grid::{CellId, Grid, Position, Side};

pub(crate) use self::compile::Pieces;
use self::outline::Outline;
use crate::{Map, Restriction, Rules, TileGroup, TileId, Transform};

/// One variant of a tile of several cells, or of a [`Stamp`](crate::Stamp).
///
/// Each cell holds one of its parts, a tile named `NAME@X:Y` after its place as drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Piece {
    name: String,
    transform: Transform,
    outline: Outline,
    /// The other parts follow it, in the order of their offsets.
    anchor: TileId,
}

impl Piece {
    /// The name that all its variants share.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What was done to the piece as drawn.
    pub fn transform(&self) -> Transform {
        self.transform
    }

    /// The box around it, once transformed.
    pub fn size(&self) -> [u32; 3] {
        self.outline.size()
    }

    /// The first part in cell order, which stands for the piece when it is counted or pinned.
    pub fn anchor(&self) -> TileId {
        self.anchor
    }

    /// The parts, in cell order.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = TileId> + Clone + use<> {
        let first = self.anchor.index();
        (first..first + self.outline.offsets().len()).map(TileId::new)
    }

    /// Where one of its parts is in the box.
    pub fn offset(&self, part: TileId) -> Option<Position> {
        self.outline.offsets().get(part.index().checked_sub(self.anchor.index())?).copied()
    }

    /// The part on `side` of another; `None` on the outside of the piece.
    pub fn part_beside(&self, part: TileId, side: Side) -> Option<TileId> {
        let index = self.outline.beside(self.offset(part)?, side)?;
        Some(TileId::new(self.anchor.index() + index))
    }

    /// Where each part is when `part` is in `cell`, in the order of [`parts`](Self::parts). A part
    /// that would be off the grid has no cell.
    pub fn cells<'a>(
        &'a self,
        part: TileId,
        cell: CellId,
        grid: &'a Grid,
    ) -> impl Iterator<Item = Option<CellId>> {
        let corner = self.corner(part, cell, grid);
        self.outline.offsets().iter().map(move |offset| {
            let corner = corner?;
            let at = wrapped([0, 1, 2].map(|axis| corner[axis] + i64::from(offset[axis])), grid);
            let [x, y, z] = at.map(|coordinate| u32::try_from(coordinate).ok());
            grid.cell_at([x?, y?, z?]).ok()
        })
    }

    /// The least corner of the box when `part` is in `cell`.
    fn corner(&self, part: TileId, cell: CellId, grid: &Grid) -> Option<[i64; 3]> {
        let (at, offset) = (grid.position(cell)?, self.offset(part)?);
        Some(wrapped([0, 1, 2].map(|axis| i64::from(at[axis]) - i64::from(offset[axis])), grid))
    }
}

fn wrapped(mut position: [i64; 3], grid: &Grid) -> [i64; 3] {
    if let Some(shape) = grid.shape() {
        for axis in (0..3).filter(|&axis| shape.wrap()[axis]) {
            position[axis] = position[axis].rem_euclid(shape.size()[axis].into());
        }
    }
    position
}

/// A piece on a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlacedPiece<'a> {
    /// Its name, transform and size.
    pub piece: &'a Piece,
    /// The least corner of its box. In a window onto a world, it may lie outside the window.
    pub at: [i64; 3],
}

impl Rules {
    /// Every variant of every piece and stamp.
    pub fn pieces(&self) -> &[Piece] {
        self.catalogue.pieces.all()
    }

    /// The piece that a tile is a part of.
    pub fn piece(&self, tile: TileId) -> Option<&Piece> {
        self.catalogue.pieces.of(tile)
    }

    /// The same tiles, with each piece that is wholly among them reduced to its
    /// [anchor](Piece::anchor). Counting or pinning the result counts or pins pieces.
    pub fn anchors(&self, tiles: &TileGroup) -> TileGroup {
        let is_whole = |piece: &&Piece| piece.parts().all(|part| tiles.contains(part));
        let whole = self.pieces().iter().filter(is_whole);
        // A stamp of nothing but floor is still so many cells of floor.
        let named = whole.filter(|piece| {
            piece.parts().all(|part| self.original(part) == part)
                || piece.parts().any(|part| !tiles.contains(self.original(part)))
        });
        let others: TileGroup = named.flat_map(|piece| piece.parts().skip(1)).collect();
        tiles.iter().filter(|&tile| !others.contains(tile)).collect()
    }

    /// For each side on which a border would cut some piece, the tiles that it would not cut.
    pub fn uncut_tiles(&self) -> Vec<(Side, TileGroup)> {
        let mut uncut = Vec::new();
        for side in self.compass().sides() {
            let cut = self.catalogue.pieces.continuing(side);
            if !cut.is_empty() {
                uncut.push((side, self.all_but(cut)));
            }
        }
        uncut
    }

    /// The restrictions that keep the borders of `grid` from cutting pieces.
    pub fn whole_pieces(&self, grid: &Grid) -> Vec<Restriction> {
        let restriction = |(side, tiles)| {
            let label = format!("whole pieces at the {} border", self.compass().name(side));
            Restriction::new(grid.border(side), tiles).labelled(label)
        };
        self.uncut_tiles().into_iter().map(restriction).collect()
    }
}

impl Map {
    /// Each piece and stamp that has a part on the map, in the cell order of their corners.
    pub fn pieces(&self) -> Vec<PlacedPiece<'_>> {
        let rules = self.rules();
        let mut found = BTreeSet::new();
        for (cell, &tile) in self.grid().cells().zip(self.tiles()) {
            if let Some(piece) = rules.piece(tile)
                && let Some([x, y, z]) = piece.corner(tile, cell, self.grid())
            {
                found.insert(([z, y, x], piece.anchor));
            }
        }
        let placed = |([z, y, x], anchor): ([i64; 3], TileId)| {
            Some(PlacedPiece { piece: rules.piece(anchor)?, at: [x, y, z] })
        };
        found.into_iter().filter_map(placed).collect()
    }
}
