//! Boxes of cells, as rules give them for a map of any size.

use std::fmt;
use std::ops::Range;

use wfc_grid::{Axis, Region, Shape};

use crate::error::{Origin, Result};
use crate::{ValueSet, bail};

/// Two corners of a box, both included. A negative coordinate counts from the far side, so an
/// area is a [`Region`] only once the map's size is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct Area {
    /// The corner nearest the origin.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::coordinates::position"))]
    pub from: [i64; 3],
    /// The opposite corner.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::coordinates::position"))]
    pub to: [i64; 3],
}

impl Default for Area {
    fn default() -> Self {
        Self::WHOLE
    }
}

impl Area {
    /// All of a map, whatever its size.
    pub const WHOLE: Self = Self { from: [0; 3], to: [-1; 3] };

    /// One position.
    pub fn at(position: [i64; 3]) -> Self {
        Self { from: position, to: position }
    }

    /// The box in a map of this shape. `noun` is what an error calls its owner.
    pub fn region(&self, shape: &Shape, noun: &str) -> Result<Region> {
        let mut region = shape.region();
        for (axis, length) in Axis::ALL.into_iter().zip(shape.size()) {
            let range = match self.along(axis, length) {
                Ok(range) => range,
                Err(at) => bail!("this {noun} reaches {axis} = {at}, outside the {shape} map"),
            };
            region.origin[axis.index()] = range.start.into();
            region.size[axis.index()] = range.len() as u32;
        }
        Ok(region)
    }

    /// The range on an axis of this length, or else the coordinate that lies outside.
    pub(crate) fn along(&self, axis: Axis, length: u32) -> Result<Range<u32>, i64> {
        let ends = [self.from[axis.index()], self.to[axis.index()]];
        let length = i64::from(length);
        if let Some(&outside) = ends.iter().find(|at| !(-length..length).contains(at)) {
            return Err(outside);
        }
        let [from, to] = ends.map(|at| at.rem_euclid(length) as u32);
        // A margin such as 2 to -3 holds nothing in a map that is too small for it.
        Ok(from..to + 1)
    }
}

/// A pin or region of a model: the only values that an area may hold. It displays as what
/// messages call it.
#[derive(Clone, Debug)]
pub struct Zone {
    /// How the rules said it.
    pub kind: ZoneKind,
    /// Where the rules said it.
    pub origin: Origin,
    /// The positions.
    pub area: Area,
    /// What they may hold.
    pub values: ValueSet,
}

/// The two ways to state a [`Zone`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZoneKind {
    /// One position.
    Pin,
    /// A box.
    Region,
}

impl ZoneKind {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Pin => "pin",
            Self::Region => "region",
        }
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} on line {}", self.kind.noun(), self.origin.line)
    }
}
