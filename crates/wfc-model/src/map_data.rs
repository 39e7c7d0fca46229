//! Maps as their files hold them.

use std::path::PathBuf;

use wfc_grid::{Compass, Shape, WorldPosition};
use wfc_tiles::TileId;

use crate::error::Result;
use crate::topology::describe;
use crate::{Model, ValueId, ValueSet, bail};

/// Where a map lies in a world. Like sizes, it is in pixels for an example picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct Window {
    /// The position of the map's first cell.
    pub origin: WorldPosition,
    /// The world's length along x, y and z, from 0. `None` is endless both ways.
    pub bounds: [Option<u32>; 3],
}

/// What a map file of any kind holds, in a model's terms.
#[derive(Clone, Debug)]
pub struct MapData {
    /// What messages call the map.
    pub source: PathBuf,
    /// The shape of the grid if the cells are tiles, and else of the output.
    pub shape: Shape,
    /// What stands at each position, in cell order.
    pub cells: Cells,
    /// The same for the layers over the ground. Those that are left out are empty, or open.
    pub upper_layers: Vec<Cells>,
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
        Self {
            source: source.into(),
            shape,
            cells,
            upper_layers: Vec::new(),
            seed: None,
            window: None,
        }
    }

    /// Splits each value into its layers, if value K stands for stack K. A stack's empty layers are
    /// left open.
    #[must_use]
    pub fn unstacked(self, model: &Model, stacks: &[Vec<ValueId>]) -> Self {
        let Cells::Values { legend, indices } = &self.cells else { return self };
        let layer = |layer: usize| {
            let entry = |entry: &LegendEntry| {
                let values =
                    entry.values.iter().filter_map(|stack| stacks.get(stack.index())?.get(layer));
                let values = Vec::from_iter(ValueSet::from_iter(values.copied()).iter());
                let Some(empty) = model.empty_of(layer) else {
                    return LegendEntry { values, ..*entry };
                };
                let blank = values.is_empty() || values.contains(&empty);
                LegendEntry { values: if blank { vec![empty] } else { values }, blank }
            };
            Cells::Values { legend: legend.iter().map(entry).collect(), indices: indices.clone() }
        };
        let (cells, upper_layers) = (layer(0), (1..model.layers().count()).map(layer).collect());
        Self { cells, upper_layers, ..self }
    }

    /// Fails unless the data is whole, and could be a map of this model.
    pub(crate) fn check(&self, model: &Model) -> Result<()> {
        if Compass::from(self.shape.topology()) != *model.rules().compass() {
            let [own, wanted] = [self.shape.topology(), model.topology()].map(describe);
            bail!("this map is {own}, and the rules are {wanted}");
        }
        if self.upper_layers.len() > model.upper_layers().len() {
            bail!("this map has more layers than {}", model.source().display());
        }
        self.check_cells(&self.cells, model, true)?;
        let mut upper = self.upper_layers.iter().zip(model.upper_layers());
        upper.try_for_each(|(cells, layer)| self.check_cells(cells, layer.model(), false))
    }

    fn check_cells(&self, cells: &Cells, model: &Model, is_ground: bool) -> Result<()> {
        let (count, is_in_range) = match cells {
            Cells::Tiles(tiles) => {
                let count = model.rules().tile_count();
                (tiles.len(), tiles.iter().flatten().all(|tile| tile.index() < count))
            }
            Cells::Values { legend, indices } => {
                let mut painted = legend.iter().filter(|entry| !entry.blank).peekable();
                if is_ground
                    && painted.peek().is_some()
                    && painted.all(|entry| entry.values.is_empty())
                {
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
