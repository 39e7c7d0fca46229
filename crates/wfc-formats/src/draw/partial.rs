//! A map that is still being solved, with each open cell as a blend of its candidates.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use wfc_grid::{CellId, Grid, Position, Topology};
use wfc_tiles::TileId;

use super::{Atlas, Picture, Sprite, check_picture_size};
use crate::colour::{CLEAR, Colour, mean};
use crate::error::Result;
use crate::model::{Model, anchor};
use crate::values::Stored;

const HIGHLIGHT: Colour = [255, 64, 32, 255];

/// All that decides how a position looks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Blend {
    candidates: Vec<TileId>,
    offset: Position,
    highlighted: bool,
}

impl Model {
    /// Draws each cell as the blend of its `candidates` by weight. The `highlighted` cells are
    /// tinted red, and a cell with no candidate is solid red. An open cube is left out, so that
    /// the decided ones show. Fails like [`draw`](Self::draw).
    pub fn draw_partial<I: IntoIterator<Item = TileId>>(
        &self,
        grid: &Grid,
        mut candidates: impl FnMut(CellId) -> I,
        highlighted: &[CellId],
    ) -> Result<Picture> {
        let (atlas, cells) = (self.atlas()?, self.shape_of(grid)?);
        let shape = self.output_of(cells)?;
        check_picture_size(atlas.picture_size(&shape))?;
        let highlighted: FxHashSet<_> = highlighted.iter().collect();
        let (mut blends, mut blend) = (IndexSet::with_hasher(FxBuildHasher), Blend::default());
        let mut values = Vec::with_capacity(shape.volume());
        for position in shape.positions() {
            let (position, offset) = anchor(&cells, position);
            let cell = grid.cell_at(position)?;
            blend.candidates.clear();
            let known = |tile: &TileId| tile.index() < self.rules.tile_count();
            blend.candidates.extend(candidates(cell).into_iter().filter(known));
            (blend.offset, blend.highlighted) = (offset, highlighted.contains(&cell));
            let index = blends.get_index_of(&blend);
            values.push(index.unwrap_or_else(|| blends.insert_full(blend.clone()).0) as u32);
        }
        let sprites = blends.iter().map(|blend| self.blended(atlas, blend)).collect();
        Atlas { sprites, ..*atlas }.picture(&Stored { shape, values })
    }

    fn blended(&self, atlas: &Atlas, blend: &Blend) -> Sprite {
        let mut shares = BTreeMap::<usize, f64>::new();
        for &tile in &blend.candidates {
            // A tile of weight 0 must still show when it is all that is left.
            let weight = self.rules.weight(tile).clamp(1e-9, 1e9);
            *shares.entry(self.value(tile, blend.offset)).or_default() += weight;
        }
        if shares.is_empty() {
            return Sprite::plain(self.topology, atlas.size, HIGHLIGHT);
        }
        if shares.len() > 1 && self.topology == Topology::Cube {
            return Sprite::plain(self.topology, atlas.size, CLEAR);
        }
        let parts = shares.iter().map(|(&value, &share)| (&atlas.sprites[value], share as f32));
        let parts: Vec<_> = parts.collect();
        let pixel = |index| {
            let colour = mean(parts.iter().map(|(sprite, share)| (sprite.pixels[index], *share)));
            if !blend.highlighted || colour[3] == 0 {
                return colour;
            }
            mean([(colour, 1.0), (HIGHLIGHT, 1.0)])
        };
        Sprite { size: atlas.size, pixels: (0..parts[0].0.pixels.len()).map(pixel).collect() }
    }
}
