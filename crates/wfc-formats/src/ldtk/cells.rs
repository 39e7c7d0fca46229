//! One layer of one level, as a stack of numbers in each cell. In an IntGrid layer a stack is the
//! cell's value, unless that is 0; in a tile layer it is the [tiles](StackedTile), bottom first.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use wfc_grid::{Shape, Topology};
use wfc_model::{Result, bail, numbered};
use wfc_tiles::MAX_TILES;

use super::schema::{LayerDef, LayerInstance};
use crate::files::check_input_size;

/// A tile and its flips, as a number that is not 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct StackedTile(pub(super) u32);

impl StackedTile {
    const FLIP_SHIFT: u32 = 30;

    pub(super) fn tile(self) -> u32 {
        (self.0 & ((1 << Self::FLIP_SHIFT) - 1)).wrapping_sub(1)
    }

    /// Bit 0 mirrors it left to right, and bit 1 top to bottom.
    pub(super) fn flips(self) -> u32 {
        self.0 >> Self::FLIP_SHIFT
    }
}

#[derive(Debug)]
pub(super) struct LayerCells {
    pub(super) shape: Shape,
    /// Each different stack.
    pub(super) stacks: Vec<Vec<u32>>,
    /// At each position, a place in `stacks`.
    pub(super) indices: Vec<u16>,
}

impl LayerInstance {
    pub(super) fn is_painted(&self) -> bool {
        !self.grid_tiles.is_empty() || self.int_grid_csv.iter().flatten().any(|&value| value != 0)
    }

    pub(super) fn cells(&self, def: &LayerDef) -> Result<LayerCells> {
        let shape = Shape::new(Topology::Square, [self.width, self.height, 1])?;
        check_input_size(4 * shape.volume() as u128)?;
        if def.is_int_grid() {
            self.values(shape)
        } else {
            self.tiles(shape, def.grid_size.max(1).into())
        }
    }

    fn values(&self, shape: Shape) -> Result<LayerCells> {
        let Some(values) = &self.int_grid_csv else {
            bail!(Unsupported, "this is an old project; save it with LDtk 1.0 or later");
        };
        if values.len() != shape.volume() {
            bail!(
                "a {shape} layer has {} cells, but intGridCsv lists {}",
                shape.volume(),
                values.len()
            );
        }
        let (used, indices) = numbered(values.iter().copied(), "values")?;
        let stacks = used.into_iter().map(|value| if value == 0 { vec![] } else { vec![value] });
        Ok(LayerCells { shape, stacks: stacks.collect(), indices })
    }

    fn tiles(&self, shape: Shape, grid_size: i32) -> Result<LayerCells> {
        let mut placed = Vec::with_capacity(self.grid_tiles.len());
        for tile in &self.grid_tiles {
            if tile.t >= (1 << StackedTile::FLIP_SHIFT) - 1 || tile.f > 3 {
                bail!("no tile set has a tile {} with the flips {}", tile.t, tile.f);
            }
            // The editor shows no tile that is left outside when a level shrinks.
            let [x, y] = tile.px.map(|at| at.div_euclid(grid_size) as u32);
            let number = (tile.t + 1) | u32::from(tile.f) << StackedTile::FLIP_SHIFT;
            placed.extend(shape.index_of([x, y, 0]).map(|cell| (cell, number)));
        }
        placed.sort_by_key(|&(cell, _)| cell);

        let mut stacks = IndexSet::<Vec<u32>, FxBuildHasher>::default();
        let (mut indices, mut stack, mut rest) =
            (Vec::with_capacity(shape.volume()), Vec::new(), &placed[..]);
        for cell in 0..shape.volume() {
            stack.clear();
            stack.extend(rest.iter().take_while(|(at, _)| *at == cell).map(|(_, number)| number));
            rest = &rest[stack.len()..];
            let known = stacks.get_index_of(&stack);
            indices.push(known.unwrap_or_else(|| stacks.insert_full(stack.clone()).0) as u16);
            if stacks.len() > MAX_TILES {
                bail!(
                    TooLarge,
                    "there are more than {MAX_TILES} different tiles; use a layer with fewer"
                );
            }
        }
        Ok(LayerCells { shape, stacks: stacks.into_iter().collect(), indices })
    }
}
