//! The grid that a spec is laid on, which turns its coordinates into cells.

use wfc_grid::{CellId, Grid, Position, Region, Shape};

use crate::error::Result;
use crate::{Area, bail};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Site<'a> {
    /// No grid yet: the spec is only being checked.
    Unknown,
    /// A general graph, which has no coordinates.
    Graph { cells: usize },
    /// A regular grid, perhaps masked, with the shapes of its cells and of its output.
    Regular { grid: &'a Grid, cells: Shape, output: Shape },
}

impl Site<'_> {
    /// The cells of an area, unless it is the whole map. `noun` is what an error calls its owner.
    pub(crate) fn cells_in(self, area: &Area, noun: &str) -> Result<Option<Vec<CellId>>> {
        match self {
            _ if *area == Area::WHOLE => Ok(None),
            Self::Unknown => Ok(None),
            Self::Graph { .. } => {
                bail!("this {noun} has coordinates, and a general graph has none")
            }
            Self::Regular { grid, output, .. } => {
                let positions = Self::positions(area.region(&output, noun)?);
                Ok(Some(positions.filter_map(|position| grid.cell_at(position).ok()).collect()))
            }
        }
    }

    /// How many cells an area has; none when there is no grid yet.
    pub(crate) fn cell_count(self, area: &Area, noun: &str) -> Result<usize> {
        Ok(match (self.cells_in(area, noun)?, self) {
            (Some(cells), _) => cells.len(),
            (None, Self::Unknown) => 0,
            (None, Self::Graph { cells }) => cells,
            (None, Self::Regular { grid, .. }) => grid.cell_count(),
        })
    }

    /// The cell at a position, whose negative coordinates count from the far side.
    pub(crate) fn cell_at(self, position: [i64; 3], noun: &str) -> Result<CellId> {
        match self {
            Self::Unknown => Ok(CellId::new(0)),
            Self::Graph { .. } => {
                bail!("this {noun} has coordinates, and a general graph has none")
            }
            Self::Regular { grid, cells, output } => {
                let position = Area::at(position).region(&output, noun)?.origin.map(|at| at as u32);
                if cells.index_of(position).is_none() {
                    let place = crate::topology::place(&output, position);
                    bail!(
                        "no pattern starts at {place}; join places in the first {cells}, or wrap the output"
                    );
                }
                Ok(grid.cell_at(position)?)
            }
        }
    }

    /// The positions of a region that lies within a map.
    pub(crate) fn positions(region: Region) -> impl Iterator<Item = Position> + Clone {
        region.positions().map(|position| position.map(|at| at as u32))
    }
}
