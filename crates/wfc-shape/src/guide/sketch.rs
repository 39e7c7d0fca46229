//! A small sketch, stretched over a map with rounded outlines.

use std::sync::Arc;

use wfc_core::grid::{Region, WorldPosition};

use super::Wishes;
use crate::ShapeError;
use crate::noise::Noise;

/// A sketch that is stretched less than this has no blocks to round.
const LEAST_ROUNDED: f32 = 1.5;

/// How far noise moves an outline, and the size of its hills, in cells of the sketch.
const WOBBLE: f32 = 0.2;
const WOBBLE_SIZE: f64 = 0.9;

/// A mark, or none, at each position of a small grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sketch {
    size: [u32; 3],
    marks: Arc<[Option<u16>]>,
}

impl Sketch {
    /// A sketch of this width, height and depth, with its marks in cell order.
    ///
    /// # Errors
    /// When it is empty, or the number of marks is not its volume.
    pub fn new(size: [u32; 3], marks: Vec<Option<u16>>) -> Result<Self, ShapeError> {
        if marks.is_empty() || marks.len() != Region::of_size(size).volume() {
            return Err(ShapeError::SketchSize { size, marks: marks.len() });
        }
        Ok(Self { size, marks: marks.into() })
    }

    /// Its width, height and depth.
    pub fn size(&self) -> [u32; 3] {
        self.size
    }

    /// The mark at a position, or at the nearest one inside.
    #[inline]
    fn mark(&self, position: [i64; 3]) -> Option<u16> {
        let [x, y, z] =
            [0, 1, 2].map(|axis| position[axis].clamp(0, i64::from(self.size[axis]) - 1) as usize);
        self.marks[(z * self.size[1] as usize + y) * self.size[0] as usize + x]
    }
}

#[derive(Clone)]
pub(super) struct Stretched {
    sketch: Sketch,
    over: Region,
    /// Cells of the sketch for each of the map, by axis.
    scale: [f64; 3],
    /// Moves outlines along x and y; none if they are not rounded.
    wobble: Option<[Noise; 2]>,
    /// The last cell of the sketch that was asked about, and whether all around it is the same.
    last: Option<([i64; 3], bool)>,
}

impl Stretched {
    pub(super) fn new(sketch: Sketch, over: Region) -> Self {
        let scale =
            [0, 1, 2].map(|axis| f64::from(sketch.size[axis]) / f64::from(over.size[axis].max(1)));
        let stretch = 1.0 / scale[0].min(scale[1]);
        let wobble = (stretch as f32 >= LEAST_ROUNDED)
            .then(|| [1, 2].map(|seed| Noise::new(WOBBLE_SIZE * stretch, seed, None)));
        Self { sketch, over, scale, wobble, last: None }
    }

    /// Whether a cell of the sketch has the same mark as its eight neighbours.
    fn is_plain(&mut self, cell @ [x, y, z]: [i64; 3]) -> bool {
        if self.last.is_none_or(|(last, _)| last != cell) {
            let mut around = Region { origin: [x - 1, y - 1, z], size: [3, 3, 1] }.positions();
            let own = self.sketch.mark(cell);
            self.last = Some((cell, around.all(|other| self.sketch.mark(other) == own)));
        }
        self.last.is_some_and(|(_, is_plain)| is_plain)
    }

    /// The mark that weighs most under a smooth bell around a point, which rounds every corner.
    fn rounded(&self, x: f64, y: f64, z: i64) -> Option<u16> {
        let bell = |at: f64| {
            let cell = (at + 1.0) as i64 - 1;
            let off = (at - cell as f64) as f32;
            let (before, after) = (0.5 * (1.0 - off) * (1.0 - off), 0.5 * off * off);
            (cell, [before, 1.0 - before - after, after])
        };
        let ((column, across), (row, down)) = (bell(x), bell(y));
        let (mut totals, mut count) = ([(None, 0.0); 9], 0);
        for (dy, down) in (-1..).zip(down) {
            for (dx, across) in (-1..).zip(across) {
                let mark = self.sketch.mark([column + dx, row + dy, z]);
                let slot =
                    totals[..count].iter().position(|total| total.0 == mark).unwrap_or(count);
                count = count.max(slot + 1);
                totals[slot] = (mark, totals[slot].1 + across * down);
            }
        }
        totals[..count].iter().max_by(|a, b| a.1.total_cmp(&b.1)).and_then(|total| total.0)
    }
}

impl Wishes for Stretched {
    fn at(&mut self, position: WorldPosition) -> Option<usize> {
        let local = self.over.local_position(position)?;
        let [x, y, z] = [0, 1, 2].map(|axis| (f64::from(local[axis]) + 0.5) * self.scale[axis]);
        let cell = [x as i64, y as i64, z as i64];
        if self.wobble.is_none() || self.is_plain(cell) {
            return self.sketch.mark(cell).map(usize::from);
        }
        let [east, south] =
            self.wobble.as_mut()?.each_mut().map(|noise| WOBBLE * noise.height(position));
        self.rounded(x + f64::from(east), y + f64::from(south), cell[2]).map(usize::from)
    }
}
