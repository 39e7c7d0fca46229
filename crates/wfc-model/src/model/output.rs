//! A map seen as its output: a value at each position.

use std::ops::Range;

use wfc_grid::{Grid, Position, Shape};
use wfc_tiles::{Map, TileGroup, TileId};

use super::Model;
use crate::error::Result;
use crate::{ValueId, ValueSet, bail};

/// A value at each position of a shape.
pub trait ValueGrid {
    /// The positions.
    fn shape(&self) -> &Shape;

    /// The value at a position of the shape.
    fn value_at(&self, position: Position) -> ValueId;

    /// Replaces `row` with the values along x.
    fn read_row(&self, y: u32, z: u32, row: &mut Vec<ValueId>);

    /// Visits the rows in order, each with its y and z. Fails when `visit` does.
    fn each_row(&self, mut visit: impl FnMut(&[ValueId], [u32; 2]) -> Result<()>) -> Result<()> {
        let [_, height, depth] = self.shape().size();
        let mut row = Vec::new();
        for z in 0..depth {
            for y in 0..height {
                self.read_row(y, z, &mut row);
                visit(&row, [y, z])?;
            }
        }
        Ok(())
    }
}

/// Values that are stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stored {
    shape: Shape,
    values: Vec<ValueId>,
}

impl Stored {
    /// `values` in cell order. Fails unless there is one for each position.
    pub fn new(shape: Shape, values: Vec<ValueId>) -> Result<Self> {
        if values.len() != shape.volume() {
            bail!("{} values were given for a {shape} map", values.len());
        }
        Ok(Self { shape, values })
    }

    /// A copy of other values.
    pub fn copy_of(other: &impl ValueGrid) -> Self {
        let shape = *other.shape();
        Self { shape, values: shape.positions().map(|at| other.value_at(at)).collect() }
    }

    /// The values, in cell order.
    pub fn values(&self) -> &[ValueId] {
        &self.values
    }
}

impl ValueGrid for Stored {
    fn shape(&self) -> &Shape {
        &self.shape
    }

    #[inline]
    fn value_at(&self, position: Position) -> ValueId {
        self.values[self.shape.index_of(position).unwrap_or(0)]
    }

    fn read_row(&self, y: u32, z: u32, row: &mut Vec<ValueId>) {
        row.clear();
        row.extend_from_slice(&self.values[row_range(&self.shape, [0, y, z])]);
    }
}

/// Values that are read from a map as they are needed; [`Model::show`] makes them.
#[derive(Clone, Debug)]
pub struct Shown<'a> {
    model: &'a Model,
    map: &'a Map,
    cells: Shape,
    output: Shape,
}

impl ValueGrid for Shown<'_> {
    fn shape(&self) -> &Shape {
        &self.output
    }

    #[inline]
    fn value_at(&self, position: Position) -> ValueId {
        let Anchor { cell, offset } = Anchor::of(&self.cells, position);
        self.model.value(self.map.tiles()[self.cells.index_of(cell).unwrap_or(0)], offset)
    }

    fn read_row(&self, y: u32, z: u32, row: &mut Vec<ValueId>) {
        let Anchor { cell, offset } = Anchor::of(&self.cells, [0, y, z]);
        let tiles = &self.map.tiles()[row_range(&self.cells, cell)];
        row.clear();
        row.extend(tiles.iter().map(|&tile| self.model.value(tile, offset)));
        let overhang = self.cells.size()[0]..self.output.size()[0];
        row.extend(overhang.map(|x| self.value_at([x, y, z])));
    }
}

fn row_range(shape: &Shape, start: Position) -> Range<usize> {
    let start = shape.index_of(start).unwrap_or(0);
    start..start + shape.size()[0] as usize
}

/// The cell whose tile says what a position of the output holds. It is the position itself, but
/// for the last rows and columns of a pattern model, in which no pattern starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Anchor {
    /// The cell's position.
    pub cell: Position,
    /// From the cell to the position.
    pub offset: Position,
}

impl Anchor {
    /// The anchor of `position`, among `cells`.
    #[inline]
    pub fn of(cells: &Shape, position: Position) -> Self {
        let cell = [0, 1, 2].map(|axis| position[axis].min(cells.size()[axis] - 1));
        Self { cell, offset: [0, 1, 2].map(|axis| position[axis] - cell[axis]) }
    }
}

impl Model {
    /// A map's output. Fails when the map is of other rules, or not on a whole regular grid.
    pub fn show<'a>(&'a self, map: &'a Map) -> Result<Shown<'a>> {
        if map.rules().tile_count() != self.rules().tile_count() {
            bail!("the map was made with other rules than those of {}", self.source().display());
        }
        let cells = self.shape_of(map.grid())?;
        Ok(Shown { model: self, map, cells, output: self.output_of(cells)? })
    }

    /// The shape of a grid. Fails unless it is whole and regular, and fits the rules.
    pub fn shape_of(&self, grid: &Grid) -> Result<Shape> {
        self.rules().check_grid(grid)?;
        match grid.shape() {
            Some(&shape) if shape.volume() == grid.cell_count() => Ok(shape),
            _ => bail!(
                Unsupported,
                "files hold whole square, hex and cube grids, not masks or general graphs"
            ),
        }
    }

    /// The shape of the grid behind an output of `size`. Patterns reach past their cell, so an
    /// unwrapped axis of a pattern model has N - 1 fewer cells than the output has pixels.
    ///
    /// # Errors
    /// When the size does not suit the topology, or is less than a pattern.
    pub fn grid_shape(&self, size: [u32; 3], wrap: [bool; 3]) -> Result<Shape> {
        self.cells_of(Shape::new(self.topology(), size)?.wrapped(wrap)?)
    }

    pub(crate) fn cells_of(&self, output: Shape) -> Result<Shape> {
        let (size, overhang) = (output.size(), self.overhang(&output));
        if (0..3).any(|axis| size[axis] <= overhang[axis]) {
            let side = self.extent()[0];
            bail!("{output} is smaller than a pattern of size {side}; ask for a larger output");
        }
        resized(&output, [0, 1, 2].map(|axis| size[axis] - overhang[axis]))
    }

    /// The shape of the output of a grid: the reverse of [`grid_shape`](Self::grid_shape).
    pub fn output_of(&self, cells: Shape) -> Result<Shape> {
        let overhang = self.overhang(&cells);
        resized(&cells, [0, 1, 2].map(|axis| cells.size()[axis] + overhang[axis]))
    }

    /// How many positions one tile covers along each axis.
    pub fn extent(&self) -> [u32; 3] {
        self.patterns().map_or([1; 3], |patterns| patterns.shape().size())
    }

    fn overhang(&self, shape: &Shape) -> [u32; 3] {
        [0, 1, 2].map(|axis| if shape.wrap()[axis] { 0 } else { self.extent()[axis] - 1 })
    }

    /// The value that a tile shows at `offset` from its cell.
    #[inline]
    pub fn value(&self, tile: TileId, offset: Position) -> ValueId {
        ValueId::new(match self.patterns() {
            None => tile.index(),
            Some(patterns) => patterns.value(tile, offset).unwrap_or(0).into(),
        })
    }

    /// The tiles that show one of `values` at `offset` from their cell.
    pub fn tiles_showing(&self, values: &ValueSet, offset: Position) -> TileGroup {
        if self.patterns().is_none() {
            return values.iter().map(|value| TileId::new(value.index())).collect();
        }
        self.rules().tiles().filter(|&tile| values.contains(self.value(tile, offset))).collect()
    }
}

fn resized(shape: &Shape, size: [u32; 3]) -> Result<Shape> {
    Ok(Shape::new(shape.topology(), size)?.wrapped(shape.wrap())?)
}
