//! From a piece to its parts, and the pairs that join them.

use std::collections::BTreeMap;
use std::ops::Range;

use wfc_grid::{Compass, Position, Shape, Side, Topology};

use super::{Outline, Piece};
use crate::catalogue::{Catalogue, Orbit};
use crate::rows::{self, Rows};
use crate::{MAX_TILES, TileError, TileGroup, TileId, Transform, Variant};

/// The pieces of a catalogue.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Pieces {
    /// In the order of their parts.
    variants: Vec<Piece>,
    /// `NAME` is all its variants, and `NAME K` one.
    by_name: BTreeMap<String, Range<usize>>,
    /// Each part of a stamp with the tile that it copies, in order.
    pub(crate) copies: Vec<[TileId; 2]>,
}

impl Pieces {
    pub(crate) fn is_empty(&self) -> bool {
        self.variants.is_empty()
    }

    /// Whether pieces that were read could be those of rules with this many tiles.
    #[cfg(feature = "serde")]
    pub(crate) fn fit(&self, tiles: usize) -> bool {
        let end = |piece: &Piece| piece.anchor.index() + piece.outline.offsets().len();
        let is_listed =
            |range: &Range<usize>| !range.is_empty() && range.end <= self.variants.len();
        self.variants.iter().all(|piece| piece.outline.is_well_formed() && end(piece) <= tiles)
            && self.variants.is_sorted_by(|one, next| end(one) <= next.anchor.index())
            && self.by_name.values().all(is_listed)
            && self.copies.is_sorted()
            && self.copies.iter().flatten().all(|tile| tile.index() < tiles)
    }

    pub(crate) fn all(&self) -> &[Piece] {
        &self.variants
    }

    pub(crate) fn named(&self, name: &str) -> Option<&[Piece]> {
        Some(&self.variants[self.by_name.get(name)?.clone()])
    }

    pub(crate) fn of(&self, tile: TileId) -> Option<&Piece> {
        let after = self.variants.partition_point(|piece| piece.anchor <= tile);
        self.variants[..after].last().filter(|piece| piece.offset(tile).is_some())
    }

    pub(crate) fn original(&self, tile: TileId) -> TileId {
        let found = self.copies.binary_search_by_key(&tile, |&[part, _]| part);
        found.map_or(tile, |index| self.copies[index][1])
    }

    /// Adds the pieces of a catalogue whose tiles now come after `tiles` others.
    pub(crate) fn append(&mut self, other: &Self, tiles: usize) {
        let known = self.variants.len();
        let moved = |tile: TileId| TileId::new(tiles + tile.index());
        for (name, range) in &other.by_name {
            self.by_name.insert(name.clone(), known + range.start..known + range.end);
        }
        for piece in &other.variants {
            self.variants.push(Piece { anchor: moved(piece.anchor), ..piece.clone() });
        }
        self.copies.extend(other.copies.iter().map(|copy| copy.map(moved)));
    }

    /// The parts that have another part of their piece on `side`.
    pub(super) fn continuing(&self, side: Side) -> TileGroup {
        let mut parts = TileGroup::default();
        for piece in &self.variants {
            parts.extend(piece.parts().filter(|&part| piece.part_beside(part, side).is_some()));
        }
        parts
    }
}

impl Catalogue {
    /// The cells of a box for whose index `covers` holds, if they make a piece on this grid.
    pub(crate) fn outline(
        &self,
        name: &str,
        size: [u32; 3],
        covers: impl Fn(usize) -> bool,
    ) -> Result<Outline, TileError> {
        let topology = [Topology::Square, Topology::Cube]
            .into_iter()
            .find(|&topology| Compass::from(topology) == self.compass)
            .ok_or_else(|| TileError::PieceGrid { piece: name.to_owned() })?;
        let shape = Shape::new(topology, size)?;
        if shape.volume() > MAX_TILES {
            return Err(TileError::TooManyTiles);
        }
        let covered = shape.positions().enumerate().filter(|&(index, _)| covers(index));
        let outline = Outline::new(size, covered.map(|(_, at)| at).collect());
        if !outline.is_connected() {
            return Err(TileError::PieceApart { piece: name.to_owned() });
        }
        Ok(outline)
    }

    /// Adds the parts of each variant that looks unlike those before it, as drawn first. With no
    /// `transforms`, names have no numbers.
    pub(crate) fn add_piece(
        &mut self,
        name: &str,
        outline: &Outline,
        weight: f64,
        transforms: impl IntoIterator<Item = Transform>,
        look_alike: impl Fn(Transform, Transform) -> bool,
    ) -> Result<Vec<TileId>, TileError> {
        let mut transforms = transforms.into_iter().peekable();
        let has_variants = transforms.peek().is_some();
        let alike = |a, b| outline.transformed(a).0 == outline.transformed(b).0 && look_alike(a, b);
        let orbit = self.orbit(name, transforms, alike)?;

        let stems: Vec<String> =
            outline.offsets().iter().map(|&offset| self.part_name(name, offset)).collect();
        let mut names = vec![name.to_owned()];
        if has_variants {
            names.extend(orbit.distinct.iter().map(|&made| self.variant_name(name, made)));
        }
        names.extend(stems.iter().cloned());
        self.check_new(&names, stems.len() * orbit.distinct.len(), weight)?;

        // Any of its parts places the piece, so they share its weight.
        let weight = weight / stems.len() as f64;
        let first_tile = self.len();
        let first_variant = self.pieces.variants.len();
        for &transform in &orbit.distinct {
            let anchor = TileId::new(self.len());
            let (outline, sources) = outline.transformed(transform);
            for source in sources {
                let stem = &stems[source];
                let part =
                    if has_variants { self.variant_name(stem, transform) } else { stem.clone() };
                let base = TileId::new(first_tile + source);
                self.push(Some(part), weight, Variant { base, transform });
            }
            self.pieces.variants.push(Piece { name: name.to_owned(), transform, outline, anchor });
        }
        self.pieces.by_name.insert(name.to_owned(), first_variant..self.pieces.variants.len());
        if has_variants {
            self.record_variants(first_variant, &orbit, stems);
        }
        Ok((first_tile..self.len()).map(TileId::new).collect())
    }

    fn part_name(&self, piece: &str, [x, y, z]: Position) -> String {
        if self.compass.is_cube() {
            format!("{piece}@{x}:{y}:{z}")
        } else {
            format!("{piece}@{x}:{y}")
        }
    }

    /// Records what each transform makes of the piece at `first`, and of each of its parts.
    fn record_variants(&mut self, first: usize, orbit: &Orbit, part_names: Vec<String>) {
        let drawn = self.pieces.variants[first].clone();
        let variants: Vec<(Transform, Option<usize>)> = Transform::every(&self.compass)
            .zip(&orbit.variant_of)
            .map(|(transform, variant)| (transform, variant.map(|index| first + index)))
            .collect();
        for &(transform, variant) in &variants {
            if let Some(index) = variant {
                let name = self.variant_name(&drawn.name, transform);
                self.pieces.by_name.insert(name, index..index + 1);
            }
        }
        for ((part, &offset), name) in drawn.parts().zip(drawn.outline.offsets()).zip(part_names) {
            let image = |&(transform, variant): &(Transform, Option<usize>)| {
                let piece = &self.pieces.variants[variant?];
                piece.parts().nth(piece.outline.index_of(transform.position(offset, drawn.size()))?)
            };
            let images = variants.iter().map(image).collect();
            self.set_images(name, part, images);
        }
    }

    /// The same rows, but with each inner side of a piece meeting the next part and nothing else.
    pub(crate) fn join_parts(&self, rows: &Rows) -> Rows {
        let compass = &self.compass;
        let taken: Vec<TileGroup> =
            compass.sides().map(|side| self.pieces.continuing(compass.opposite(side))).collect();
        Rows::from_fn(self.len(), compass.side_count(), |tile, side, row| {
            match self.pieces.of(tile).and_then(|piece| piece.part_beside(tile, side)) {
                Some(next) => rows::insert(row, next),
                None => {
                    for (index, word) in row.iter_mut().enumerate() {
                        *word = rows.row(tile, side)[index] & !taken[side.index()].word(index);
                    }
                }
            }
        })
    }
}
