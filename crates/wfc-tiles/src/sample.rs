use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use wfc_grid::{CellId, Grid, Shape, Side};

use crate::{MAX_TILES, TileError};

pub(crate) type Window = SmallVec<[u16; 16]>;
pub(crate) type Counts = IndexMap<Window, f64, FxBuildHasher>;

/// An example to learn patterns from: a number, such as a palette index, at each position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    shape: Shape,
    values: Vec<u16>,
}

impl Sample {
    /// A sample with its values in cell order. Patterns continue across the axes
    /// that `shape` wraps.
    ///
    /// # Errors
    /// When the number of values is not its volume.
    pub fn new(shape: Shape, values: Vec<u16>) -> Result<Self, TileError> {
        if values.len() != shape.volume() {
            return Err(TileError::CellCount { found: values.len(), expected: shape.volume() });
        }
        Ok(Self { shape, values })
    }

    /// The sample's size and wrapping.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The values, in cell order.
    pub fn values(&self) -> &[u16] {
        &self.values
    }

    /// Counts each distinct window of size `extent` in a square or cube sample.
    pub(crate) fn windows(&self, extent: [u32; 3]) -> Result<Counts, TileError> {
        let (size, wrap) = (self.shape.size(), self.shape.wrap());
        if (0..3).any(|axis| extent[axis] > size[axis] && !wrap[axis]) {
            return Err(TileError::SampleTooSmall { sample: self.shape, size: extent[0] });
        }
        // Along each axis, the offsets into `values` that windows slide over.
        let strides = [1, size[0], size[0] * size[1]];
        let [xs, ys, zs] = [0, 1, 2].map(|axis| {
            let length = size[axis] + if wrap[axis] { extent[axis] - 1 } else { 0 };
            (0..length).map(|at| (at % size[axis] * strides[axis]) as usize).collect::<Vec<_>>()
        });
        let mut counts = Counts::default();
        let mut window = Window::from_elem(0, extent.iter().product::<u32>() as usize);
        let mut rows = Vec::new();
        for zs in zs.windows(extent[2] as usize) {
            for ys in ys.windows(extent[1] as usize) {
                rows.clear();
                rows.extend(zs.iter().flat_map(|z| ys.iter().map(move |y| y + z)));
                for xs in xs.windows(extent[0] as usize) {
                    for (values, row) in window.chunks_exact_mut(xs.len()).zip(&rows) {
                        for (value, x) in values.iter_mut().zip(xs) {
                            *value = self.values[row + x];
                        }
                    }
                    tally(&mut counts, &window, 1.0)?;
                }
            }
        }
        Ok(counts)
    }

    /// Adds to `counts` the values that `paths` lead to, from each cell where all stay inside.
    pub(crate) fn windows_along(
        &self,
        paths: &[Vec<Side>],
        counts: &mut Counts,
    ) -> Result<(), TileError> {
        let grid = Grid::from(self.shape);
        for cell in grid.cells() {
            let value = |path: &Vec<Side>| Some(self.values[follow(&grid, cell, path)?.index()]);
            if let Some(window) = paths.iter().map(value).collect::<Option<Window>>() {
                tally(counts, &window, 1.0)?;
            }
        }
        Ok(())
    }
}

pub(crate) fn tally(counts: &mut Counts, window: &[u16], count: f64) -> Result<(), TileError> {
    if let Some(total) = counts.get_mut(window) {
        *total += count;
    } else if counts.len() < MAX_TILES {
        counts.insert(Window::from_slice(window), count);
    } else {
        return Err(TileError::TooManyPatterns);
    }
    Ok(())
}

/// The cell at the end of some steps, if none crosses a border.
pub(crate) fn follow(grid: &Grid, mut cell: CellId, path: &[Side]) -> Option<CellId> {
    for &side in path {
        cell = grid.neighbour(cell, side)?;
    }
    Some(cell)
}
