use std::sync::Arc;

use wfc_grid::Topology;
use wfc_model::{CLEAR, ValueId};

use crate::{Layout, Sprite, over};

/// The art of a model's values: in each layer, a sprite or nothing for each value.
#[derive(Clone, Debug)]
pub struct Atlas {
    layout: Layout,
    /// The voxels from the bottom of a cell to its top; 1 if the art is flat.
    depth: u32,
    layers: Vec<Vec<Option<Placed>>>,
}

/// A sprite, and where it stands. It may be of any size, and reach out of its cell.
#[derive(Clone, Debug)]
pub struct Placed {
    /// The pixels, which several values may share.
    pub sprite: Arc<Sprite>,
    /// From the top left of the cell's box to the top left of the sprite.
    pub offset: [i64; 2],
}

impl Placed {
    /// From the top left of the cell's box to just past the sprite's bottom right.
    pub(crate) fn end(&self) -> [i64; 2] {
        [0, 1].map(|axis| self.offset[axis] + i64::from(self.sprite.size()[axis]))
    }

    /// The pixel at a place in the cell's box, which is clear outside the sprite.
    pub(crate) fn get(&self, [x, y]: [i64; 2], z: u32) -> wfc_model::Colour {
        match (u32::try_from(x - self.offset[0]), u32::try_from(y - self.offset[1])) {
            (Ok(x), Ok(y)) => self.sprite.get([x, y, z]),
            _ => CLEAR,
        }
    }
}

impl From<Sprite> for Placed {
    fn from(sprite: Sprite) -> Self {
        Self { sprite: Arc::new(sprite), offset: [0; 2] }
    }
}

impl Atlas {
    /// One sprite for each value, in order. A cell is as large as the first.
    pub fn of_cells(topology: Topology, sprites: Vec<Sprite>) -> Self {
        let [width, height, depth] = sprites.first().map_or([1; 3], Sprite::size);
        let layer = sprites.into_iter().map(|sprite| Some(sprite.into())).collect();
        Self { layout: Layout::regular(topology, [width, height]), depth, layers: vec![layer] }
    }

    /// Flat art in layers, from the bottom up, each with an entry for each value.
    pub fn of_layers(layout: Layout, layers: Vec<Vec<Option<Placed>>>) -> Self {
        Self { layout, depth: 1, layers }
    }

    /// Other art in the same cells.
    pub(crate) fn with_layers(&self, layers: Vec<Vec<Option<Placed>>>) -> Self {
        Self { layout: self.layout, depth: self.depth, layers }
    }

    /// Where the cells lie.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The pixels or voxels along the box of a cell.
    pub fn cell_size(&self) -> [u32; 3] {
        let [width, height] = self.layout.cell;
        [width, height, self.depth].map(|length| length.max(1))
    }

    pub(crate) fn layers(&self) -> &[Vec<Option<Placed>>] {
        &self.layers
    }

    /// A value's sprites, from the bottom layer up.
    pub fn sprites(&self, value: ValueId) -> impl Iterator<Item = &Placed> + Clone {
        self.layers.iter().filter_map(move |layer| layer.get(value.index())?.as_ref())
    }

    /// What a value shows within the box of its cell, with the layers merged.
    pub fn cell_sprite(&self, value: ValueId) -> Sprite {
        Sprite::from_fn(self.cell_size(), |[x, y, z]| {
            let pixels = self.sprites(value).map(|placed| placed.get([x.into(), y.into()], z));
            pixels.fold(CLEAR, |below, pixel| over(pixel, below))
        })
    }

    /// Whether no sprite reaches out of the box of its cell.
    pub fn stays_in_cells(&self) -> bool {
        let cell = self.layout.cell.map(i64::from);
        let is_inside = |placed: &Placed| {
            (0..2).all(|axis| placed.offset[axis] >= 0 && placed.end()[axis] <= cell[axis])
        };
        self.layers.iter().flatten().flatten().all(is_inside)
    }
}
