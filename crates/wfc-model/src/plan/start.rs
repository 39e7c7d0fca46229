//! A partly painted map as the start of a new one.

use std::collections::BTreeMap;

use wfc_grid::CellId;
use wfc_tiles::TileId;

use crate::error::Result;
use crate::topology::place;
use crate::{Cells, LegendEntry, MapData};
use crate::{Plan, bail, printable};

impl Plan {
    /// Pins whatever is painted in a map of the output's size, and leaves the rest open.
    ///
    /// # Errors
    /// When the map has another size, or holds something that the rules do not.
    pub fn pin_painted(&mut self, map: &MapData) -> Result<()> {
        self.pin_cells(map).map_err(|error| error.in_file(&map.source))
    }

    fn pin_cells(&mut self, map: &MapData) -> Result<()> {
        let wanted = match map.cells {
            Cells::Tiles(_) => self.grid_shape(),
            Cells::Values { .. } => self.output_shape(),
        };
        if map.shape.size() != wanted.size() {
            let found = map.shape;
            bail!("this map is {found}, and the one to be made is {wanted}; give them one size");
        }
        map.check(self.model())?;
        for (layer, cells) in std::iter::once(&map.cells).chain(&map.upper_layers).enumerate() {
            self.layer_mut(layer).pin_layer(map, cells)?;
        }
        Ok(())
    }

    fn pin_layer(&mut self, map: &MapData, cells: &Cells) -> Result<()> {
        let label = format!("the start map {}", printable(map.source.display()));
        match cells {
            Cells::Tiles(tiles) => {
                let mut places = BTreeMap::<TileId, Vec<CellId>>::new();
                for (cell, tile) in self.grid().cells().zip(tiles) {
                    if let Some(tile) = tile {
                        places.entry(*tile).or_default().push(cell);
                    }
                }
                for (tile, cells) in places {
                    self.require_tiles(cells, tile.into(), &label);
                }
            }
            Cells::Values { legend, indices } => {
                let mut places = vec![Vec::new(); legend.len()];
                for (position, &index) in map.shape.positions().zip(indices) {
                    match &legend[usize::from(index)] {
                        LegendEntry { blank: true, .. } => {}
                        LegendEntry { values, .. } if values.is_empty() => bail!(
                            "what is painted at {} is no tile or colour of the rules",
                            place(&map.shape, position)
                        ),
                        _ => places[usize::from(index)].push(position),
                    }
                }
                for (entry, positions) in legend.iter().zip(places) {
                    self.require(positions, &entry.values.iter().copied().collect(), &label);
                }
            }
        }
        Ok(())
    }
}
