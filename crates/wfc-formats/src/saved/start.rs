//! A partly painted map as the start of a new one.

use std::path::Path;

use wfc_grid::CellId;
use wfc_tiles::{Restriction, TileGroup};

use super::painting::{Mark, Painting};
use crate::error::{Result, bail};
use crate::plan::{Plan, spell};

impl Plan<'_> {
    /// Pins whatever is painted in a map of the output's size, and leaves the rest open. Open
    /// means transparent in a picture, `null` in JSON, and empty in CSV, TMX and `.vox`. For
    /// tiles with a `colour`, a picture may also have just one pixel to a cell.
    ///
    /// # Errors
    /// When the file is broken, has another size, or holds something that the rules do not.
    pub fn start_from(&mut self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let painting = Painting::read(self.model, path, Some(self.output.size()));
        painting
            .and_then(|painting| self.pin_all(&painting, path))
            .map_err(|error| error.in_file(path))
    }

    fn pin_all(&mut self, painting: &Painting, path: &Path) -> Result<()> {
        let (found, wanted) =
            (painting.shape, if painting.of_tiles { self.cells } else { self.output });
        if found.size() != wanted.size() {
            bail!("this map is {found}, and the one to be made is {wanted}; give them one size");
        }
        let mut places = vec![Vec::new(); painting.legend.len()];
        for (position, &index) in found.positions().zip(&painting.marks) {
            match &painting.legend[index as usize] {
                Mark { blank: true, .. } => {}
                Mark { values, .. } if values.is_empty() => {
                    bail!(
                        "what is painted at {} is no tile or colour of the rules",
                        spell(&found, position)
                    )
                }
                _ => places[index as usize].push(position),
            }
        }
        let label = format!("the start map {}", crate::error::printable(path.display()));
        for (mark, positions) in painting.legend.iter().zip(places) {
            let values: TileGroup = mark.values.iter().copied().collect();
            if !painting.of_tiles {
                self.require(positions, &values, &label)?;
            } else if !positions.is_empty() {
                let cells = positions.into_iter().filter_map(|at| found.index_of(at));
                let pins = Restriction::new(cells.map(CellId::new), values);
                self.restrictions.push(pins.labelled(&label));
            }
        }
        Ok(())
    }
}
