use std::path::PathBuf;

use wfc_grid::{Compass, Shape};
use wfc_tiles::TileId;

use crate::error::Result;
use crate::topology::describe;
use crate::{Model, ValueId, Window, bail};

/// What a map file of any kind holds, in a model's terms.
#[derive(Clone, Debug)]
pub struct MapData {
    /// What messages call the map.
    pub source: PathBuf,
    /// The shape of the grid if the cells are tiles, and else of the output.
    pub shape: Shape,
    /// What stands at each position, in cell order.
    pub cells: Cells,
    /// The seed that made it.
    pub seed: Option<u64>,
    /// Where it lies, if it is part of a world.
    pub window: Option<Window>,
}

/// The two ways in which a file says what stands where.
#[derive(Clone, Debug)]
pub enum Cells {
    /// The rules' own tiles, even where those are patterns. `None` is a gap.
    Tiles(Vec<Option<TileId>>),
    /// Values, through a legend.
    Values {
        /// Each different thing that the file holds.
        legend: Vec<LegendEntry>,
        /// At each position, a place in the legend.
        indices: Vec<u16>,
    },
}

/// What a name, number or picture in a map file means.
#[derive(Clone, Debug, Default)]
pub struct LegendEntry {
    /// The values that it may mean: none, when the rules do not know it.
    pub values: Vec<ValueId>,
    /// Whether it is how the file leaves a position open. That may be a value too, such as air.
    pub blank: bool,
}

impl MapData {
    /// A map that records no seed or window.
    pub fn new(source: impl Into<PathBuf>, shape: Shape, cells: Cells) -> Self {
        Self { source: source.into(), shape, cells, seed: None, window: None }
    }

    /// Fails unless the data is whole, and could be a map of this model.
    pub(super) fn check(&self, model: &Model) -> Result<()> {
        if Compass::from(self.shape.topology()) != *model.rules().compass() {
            let [own, wanted] = [self.shape.topology(), model.topology()].map(describe);
            bail!("this map is {own}, and the rules are {wanted}");
        }
        let (count, is_in_range) = match &self.cells {
            Cells::Tiles(tiles) => {
                let count = model.rules().tile_count();
                (tiles.len(), tiles.iter().flatten().all(|tile| tile.index() < count))
            }
            Cells::Values { legend, indices } => {
                let mut painted = legend.iter().filter(|entry| !entry.blank).peekable();
                if painted.peek().is_some() && painted.all(|entry| entry.values.is_empty()) {
                    bail!(
                        "nothing in this map is a tile of {}; give the rules that it was made with",
                        model.source().display()
                    );
                }
                let mut values = legend.iter().flat_map(|entry| &entry.values);
                let last = indices.iter().copied().max().unwrap_or(0);
                let are_known = values.all(|value| value.index() < model.value_count());
                (indices.len(), are_known && usize::from(last) < legend.len())
            }
        };
        if count != self.shape.volume() || !is_in_range {
            bail!("these are not the cells of a {} map of these rules", self.shape);
        }
        Ok(())
    }
}
