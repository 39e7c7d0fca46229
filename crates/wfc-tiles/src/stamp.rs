use wfc_grid::Position;

use crate::rows::{self, Rows};
use crate::{Pair, Rules, RulesBuilder, TileError, TileGroup, TileId, Transform};

/// A finished arrangement of tiles, such as a room, to be placed whole.
///
/// It becomes a [`Piece`](crate::Piece) whose parts are copies of those tiles: on the outside each
/// has the neighbours of its [original](Rules::original).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// Width, height and depth.
    pub size: [u32; 3],
    /// The tiles, in cell order. A cell with none is no part of the stamp.
    pub tiles: Vec<Option<TileId>>,
}

impl RulesBuilder {
    /// Adds a stamp and its `transforms`, in which tiles that have variants turn too. Add it once
    /// its tiles have all their pairs. Returns every part of every variant.
    ///
    /// # Errors
    /// When two of its tiles may not touch, a tile lacks a variant that is needed, or its cells do
    /// not hang together; and like [`add_piece`](Self::add_piece).
    ///
    /// ```
    /// use wfc_tiles::{RulesBuilder, Stamp, TileSet, Transform};
    ///
    /// let mut tiles = TileSet::new();
    /// let (floor, bed) = (tiles.add_named("floor", [0; 4], 9.0)?, tiles.add_named("bed", [0; 4], 0.0)?);
    /// let mut builder = RulesBuilder::from(tiles.compile()?);
    /// let ward = Stamp { size: [3, 1, 1], tiles: [bed, floor, bed].map(Some).into() };
    /// builder.add_stamp("ward", &ward, 1.0, Transform::all(builder.compass()))?;
    /// assert_eq!(builder.compile()?.pieces().len(), 2);
    /// # Ok::<(), wfc_tiles::TileError>(())
    /// ```
    pub fn add_stamp(
        &mut self,
        name: &str,
        stamp: &Stamp,
        weight: f64,
        transforms: impl IntoIterator<Item = Transform>,
    ) -> Result<Vec<TileId>, TileError> {
        let covers = |index| matches!(stamp.tiles.get(index), Some(Some(_)));
        let outline = self.catalogue.outline(name, stamp.size, covers)?;
        let expected = stamp.size.iter().product::<u32>() as usize;
        if stamp.tiles.len() != expected {
            return Err(TileError::CellCount { found: stamp.tiles.len(), expected });
        }
        let drawn: Vec<TileId> = stamp.tiles.iter().flatten().copied().collect();
        drawn.iter().try_for_each(|&tile| self.catalogue.check_tile(tile))?;

        // The tiles of the transformed stamp, in cell order.
        let tiles_of = |transform: Transform| -> Result<Vec<TileId>, TileError> {
            let (moved, sources) = outline.transformed(transform);
            let image = |source: &usize| {
                let tile = drawn[*source];
                let lacking = || TileError::StampVariant {
                    stamp: name.to_owned(),
                    tile: self.name(tile).into_owned(),
                };
                self.catalogue.transformed_or_same(tile, transform).ok_or_else(lacking)
            };
            let tiles = sources.iter().map(image).collect::<Result<Vec<_>, _>>()?;
            for (index, &at) in moved.offsets().iter().enumerate() {
                for side in self.compass().sides() {
                    let Some(next) = moved.beside(at, side) else { continue };
                    let pair = Pair::new(tiles[index], side, tiles[next]);
                    self.check_stamped(name, transform, outline.offsets()[sources[index]], pair)?;
                }
            }
            Ok(tiles)
        };
        let normal = |transform| Transform::IDENTITY.then(transform, self.compass());
        let transforms: Vec<Transform> = transforms.into_iter().map(normal).collect();
        for &transform in [Transform::IDENTITY].iter().chain(&transforms) {
            tiles_of(transform)?;
        }
        let compass = self.compass().clone();
        let looks: Vec<_> = Transform::every(&compass).map(|each| tiles_of(each).ok()).collect();
        let look = |transform: Transform| &looks[transform.index(&compass)];

        let known = self.catalogue.len();
        let alike = |a, b| look(a) == look(b);
        let added = self.catalogue.add_piece(name, &outline, weight, transforms, alike)?;
        let mut copied = Vec::new();
        for parts in added.chunks(drawn.len()) {
            copied.extend(look(self.catalogue.variant(parts[0]).transform).iter().flatten());
        }
        self.copy_pairs(known, &copied);
        for (&part, &tile) in added.iter().zip(&copied) {
            let original = self.catalogue.pieces.original(tile);
            self.catalogue.pieces.copies.push([part, original]);
        }
        Ok(added)
    }

    fn check_stamped(
        &self,
        name: &str,
        transform: Transform,
        [x, y, z]: Position,
        pair: Pair,
    ) -> Result<(), TileError> {
        if rows::contains(self.rows.row(pair.tile, pair.side), pair.neighbour) {
            return Ok(());
        }
        let stamp = match transform {
            Transform::IDENTITY => name.to_owned(),
            _ => self.catalogue.variant_name(name, transform),
        };
        let at = if self.compass().is_cube() { format!("{x},{y},{z}") } else { format!("{x},{y}") };
        Err(TileError::StampPair { stamp, at, pair: self.describe(pair) })
    }

    /// Gives the tiles from `known` on the pairs of those that they are `copied` from.
    fn copy_pairs(&mut self, known: usize, copied: &[TileId]) {
        let sides = self.compass().side_count();
        self.rows = Rows::from_fn(self.catalogue.len(), sides, |tile, side, row| {
            let source = tile.index().checked_sub(known).map_or(tile, |index| copied[index]);
            let allowed = self.rows.row(source, side);
            row.iter_mut().zip(allowed).for_each(|(word, allowed)| *word = *allowed);
            for (index, &original) in copied.iter().enumerate() {
                if rows::contains(allowed, original) {
                    rows::insert(row, TileId::new(known + index));
                }
            }
        });
    }
}

impl Rules {
    /// For a part of a [`Stamp`], the tile that it is a copy of. Any other tile is its own.
    pub fn original(&self, tile: TileId) -> TileId {
        self.catalogue.pieces.original(tile)
    }

    /// These tiles, and their copies in stamps.
    pub fn with_copies(&self, mut tiles: TileGroup) -> TileGroup {
        for &[part, original] in &self.catalogue.pieces.copies {
            if tiles.contains(original) {
                tiles.insert(part);
            }
        }
        tiles
    }
}
