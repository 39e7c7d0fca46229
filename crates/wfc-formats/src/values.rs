//! A map seen as its output: a value at each position.

use wfc_grid::{Grid, Position, Shape};
use wfc_tiles::Map;

use crate::error::{Result, bail};
use crate::model::{Model, anchor};

/// A value at each position of a shape.
pub(crate) trait Values {
    fn shape(&self) -> &Shape;

    /// Replaces `row` with the values along x.
    fn read_row(&self, y: u32, z: u32, row: &mut Vec<u32>);

    /// Visits the rows in order, each with its y and z.
    fn each_row(&self, mut visit: impl FnMut(&[u32], [u32; 2]) -> Result<()>) -> Result<()> {
        let ([_, height, depth], mut row) = (self.shape().size(), Vec::new());
        for (y, z) in (0..depth).flat_map(|z| (0..height).map(move |y| (y, z))) {
            self.read_row(y, z, &mut row);
            visit(&row, [y, z])?;
        }
        Ok(())
    }
}

/// Values that are stored, in cell order.
pub(crate) struct Stored {
    pub(crate) shape: Shape,
    pub(crate) values: Vec<u32>,
}

impl Values for Stored {
    fn shape(&self) -> &Shape {
        &self.shape
    }

    fn read_row(&self, y: u32, z: u32, row: &mut Vec<u32>) {
        row.clear();
        row.extend_from_slice(&self.values[row_range(&self.shape, [0, y, z])]);
    }
}

/// Values that are read from a map as they are needed.
pub(crate) struct Shown<'a> {
    model: &'a Model,
    map: &'a Map,
    cells: Shape,
    output: Shape,
}

impl Model {
    /// The shape of a grid that this model's files can hold.
    pub(crate) fn shape_of(&self, grid: &Grid) -> Result<Shape> {
        self.rules.check_grid(grid)?;
        match grid.shape() {
            Some(&shape) if shape.volume() == grid.cell_count() => Ok(shape),
            _ => bail!("files hold whole square, hex and cube grids, not masks or general graphs"),
        }
    }

    pub(crate) fn show<'a>(&'a self, map: &'a Map) -> Result<Shown<'a>> {
        if map.rules().tile_count() != self.rules.tile_count() {
            bail!("the map was made with other rules than those of {}", self.path.display());
        }
        let cells = self.shape_of(map.grid())?;
        Ok(Shown { model: self, map, cells, output: self.output_of(cells)? })
    }
}

impl Values for Shown<'_> {
    fn shape(&self) -> &Shape {
        &self.output
    }

    fn read_row(&self, y: u32, z: u32, row: &mut Vec<u32>) {
        let (start, offset @ [_, dy, dz]) = anchor(&self.cells, [0, y, z]);
        let tiles = &self.map.tiles()[row_range(&self.cells, start)];
        row.clear();
        row.extend(tiles.iter().map(|&tile| self.model.value(tile, offset) as u32));
        let overhang = 1..=self.output.size()[0] - self.cells.size()[0];
        row.extend(
            overhang.map(|dx| self.model.value(tiles[tiles.len() - 1], [dx, dy, dz]) as u32),
        );
    }
}

fn row_range(shape: &Shape, start: Position) -> std::ops::Range<usize> {
    let start = shape.index_of(start).unwrap_or(0);
    start..start + shape.size()[0] as usize
}
