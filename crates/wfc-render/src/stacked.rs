//! The art of several layers, for values that are stacks of theirs.

use std::sync::Arc;

use wfc_model::{CLEAR, ValueId};

use crate::{Atlas, Placed, Sprite};

impl Atlas {
    /// An atlas whose value K is stack K: a value of each of `layers`, from the ground up. Art for
    /// smaller cells than the largest is enlarged.
    pub fn stacked(layers: &[&Atlas], stacks: &[Vec<ValueId>]) -> Self {
        let volume = |atlas: &&&Atlas| atlas.cell_size().iter().product::<u32>();
        let Some(largest) = layers.iter().rev().max_by_key(volume) else {
            return Self::of_cells(wfc_grid::Topology::Square, Vec::new());
        };
        let mut all = Vec::new();
        for (index, atlas) in layers.iter().enumerate() {
            for layer in atlas.layers() {
                let fitted = |placed: &Option<Placed>| {
                    let shows =
                        |placed: &&Placed| placed.sprite.pixels().iter().any(|&it| it != CLEAR);
                    Some(
                        placed
                            .as_ref()
                            .filter(shows)?
                            .scaled(atlas.cell_size(), largest.cell_size()),
                    )
                };
                let layer: Vec<Option<Placed>> = layer.iter().map(fitted).collect();
                let of = |stack: &Vec<ValueId>| layer.get(stack.get(index)?.index())?.clone();
                all.push(stacks.iter().map(of).collect());
            }
        }
        largest.with_layers(all)
    }

    /// The same atlas, with one more layer of art on top.
    #[must_use]
    pub fn with_layer(&self, layer: Vec<Option<Placed>>) -> Self {
        self.with_layers(self.layers().iter().cloned().chain([layer]).collect())
    }
}

impl Placed {
    /// The same art in a cell of another size.
    fn scaled(&self, from: [u32; 3], to: [u32; 3]) -> Self {
        if from == to {
            return self.clone();
        }
        let scale = |at: [u32; 3], from: [u32; 3], to: [u32; 3]| {
            [0, 1, 2].map(|axis| {
                (u64::from(at[axis]) * u64::from(to[axis]) / u64::from(from[axis])) as u32
            })
        };
        let size = scale(self.sprite.size(), from, to);
        let sprite = Sprite::from_fn(size, |at| self.sprite.get(scale(at, to, from)));
        let offset =
            [0, 1].map(|axis| self.offset[axis] * i64::from(to[axis]) / i64::from(from[axis]));
        Self { sprite: Arc::new(sprite), offset }
    }
}
