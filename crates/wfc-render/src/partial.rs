//! A map that is still being solved, with each open cell as a blend of its candidates.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use wfc_grid::{CellId, Grid, Position, Topology};
use wfc_model::{CLEAR, Colour, Model, Result, Stored, ValueId};
use wfc_tiles::TileId;

use crate::blend::mean;
use crate::{Atlas, Picture, Placed, Sprite, check_picture_size};

const HIGHLIGHT: Colour = [255, 64, 32, 255];

/// All that decides how a position looks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Blend {
    candidates: Vec<TileId>,
    offset: Position,
    highlighted: bool,
}

impl Atlas {
    /// Shows each cell as the blend of its `candidates` by weight. The `highlighted` cells are
    /// tinted red, and a cell with no candidate is solid red. An open cube is left out, so that
    /// the decided ones show. Fails like [`picture`](Self::picture).
    pub fn partial_picture<I: IntoIterator<Item = TileId>>(
        &self,
        model: &Model,
        grid: &Grid,
        mut candidates: impl FnMut(CellId) -> I,
        highlighted: &[CellId],
    ) -> Result<Picture> {
        let cells = model.shape_of(grid)?;
        let shape = model.output_of(cells)?;
        check_picture_size(self.picture_size(&shape))?;
        let highlighted: FxHashSet<_> = highlighted.iter().collect();
        let is_known = |tile: &TileId| tile.index() < model.rules().tile_count();

        let mut blends = IndexSet::with_hasher(FxBuildHasher);
        let mut blend = Blend::default();
        let mut values = Vec::with_capacity(shape.volume());
        for position in shape.positions() {
            let anchor = wfc_model::Anchor::of(&cells, position);
            let cell = grid.cell_at(anchor.cell)?;
            blend.candidates.clear();
            blend.candidates.extend(candidates(cell).into_iter().filter(is_known));
            blend.offset = anchor.offset;
            blend.highlighted = highlighted.contains(&cell);
            let known = blends.get_index_of(&blend);
            values.push(ValueId::new(known.unwrap_or_else(|| blends.insert_full(blend.clone()).0)));
        }
        let layers = self
            .layers()
            .iter()
            .map(|layer| blends.iter().map(|blend| self.blended(model, layer, blend)).collect());
        self.with_layers(layers.collect()).picture(&Stored::new(shape, values)?)
    }

    fn blended(&self, model: &Model, layer: &[Option<Placed>], blend: &Blend) -> Option<Placed> {
        let mut shares = BTreeMap::<ValueId, f32>::new();
        for &tile in &blend.candidates {
            // A tile of weight 0 must still show when it is all that is left.
            let weight = model.rules().weight(tile).clamp(1e-9, 1e9) as f32;
            *shares.entry(model.value(tile, blend.offset)).or_default() += weight;
        }
        if shares.is_empty() {
            return Some(Sprite::plain(model.topology(), self.cell_size(), HIGHLIGHT).into());
        }
        if shares.len() > 1 && model.topology() == Topology::Cube {
            return None;
        }
        let art = |value: ValueId| layer.get(value.index()).and_then(Option::as_ref);
        let parts: Vec<_> = shares.into_iter().map(|(value, share)| (art(value), share)).collect();
        let first = parts.iter().find_map(|(placed, _)| *placed)?;
        if parts.len() == 1 && !blend.highlighted {
            return Some(first.clone());
        }

        // A blend is cut to its cell, since one tall candidate would else make every blend tall.
        let sprite = Sprite::from_fn(self.cell_size(), |[x, y, z]| {
            let pixel = |placed: &Placed| placed.get([x.into(), y.into()], z);
            let colour = mean(parts.iter().map(|&(art, share)| (art.map_or(CLEAR, pixel), share)));
            match blend.highlighted && colour != CLEAR {
                true => mean([(colour, 1.0), (HIGHLIGHT, 1.0)]),
                false => colour,
            }
        });
        Some(sprite.into())
    }
}
