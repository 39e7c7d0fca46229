//! Boxes of cells, as a rules file gives them.

use std::ops::Range;

use wfc_grid::{Axis, Position, Shape};
use wfc_tiles::TileGroup;

use crate::error::{Result, bail};

/// Two corners of a box, both included. A negative coordinate counts from the far side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// The corner nearest the origin.
    pub from: [i64; 3],
    /// The opposite corner.
    pub to: [i64; 3],
}

impl Area {
    /// All of a map, whatever its size.
    pub const WHOLE: Self = Self { from: [0; 3], to: [-1; 3] };

    /// One position.
    pub fn at(position: [i64; 3]) -> Self {
        Self { from: position, to: position }
    }

    /// The box in a map of this shape. `kind` is what an error calls its owner.
    pub(crate) fn ranges(&self, shape: &Shape, kind: &str) -> Result<[Range<u32>; 3]> {
        let mut ranges = [0..0, 0..0, 0..0];
        for (axis, length) in Axis::ALL.into_iter().zip(shape.size()) {
            ranges[axis.index()] = match self.along(axis, length) {
                Ok(range) => range,
                Err(at) => bail!("this {kind} reaches {axis} = {at}, outside the {shape} map"),
            };
        }
        Ok(ranges)
    }

    /// The range on an axis of this length, or else the coordinate that lies outside.
    pub(crate) fn along(&self, axis: Axis, length: u32) -> Result<Range<u32>, i64> {
        let (ends, length) = ([self.from[axis.index()], self.to[axis.index()]], i64::from(length));
        if let Some(&outside) = ends.iter().find(|at| !(-length..length).contains(at)) {
            return Err(outside);
        }
        let [from, to] = ends.map(|at| at.rem_euclid(length) as u32);
        // A margin such as 2 to -3 holds nothing in a map that is too small for it.
        Ok(from..to + 1)
    }
}

/// A pin or region of a rules file.
#[derive(Clone, Debug)]
pub(crate) struct Zone {
    pub(crate) kind: &'static str,
    pub(crate) line: usize,
    pub(crate) area: Area,
    pub(crate) values: TileGroup,
}

impl Zone {
    pub(crate) fn label(&self) -> String {
        format!("the {} on line {}", self.kind, self.line)
    }
}

/// The positions of a box, in cell order.
pub(crate) fn positions([xs, ys, zs]: [Range<u32>; 3]) -> impl Iterator<Item = Position> {
    let zs = if xs.is_empty() || ys.is_empty() { 0..0 } else { zs };
    let rows = zs.flat_map(move |z| ys.clone().map(move |y| (y, z)));
    rows.flat_map(move |(y, z)| xs.clone().map(move |x| [x, y, z]))
}

pub(crate) fn contains<T: PartialOrd>(ranges: &[Range<T>; 3], position: [T; 3]) -> bool {
    ranges.iter().zip(&position).all(|(range, at)| range.contains(at))
}
