//! The symmetry classes of square tiles.

use std::collections::BTreeSet;

use wfc_grid::{Compass, Topology};
use wfc_model::{Result, bail};
use wfc_tiles::Transform;

/// Each class, with points of a 3x3 square that have exactly its symmetries.
const CLASSES: [(&str, &[[u32; 2]]); 6] = [
    ("X", &[]),
    ("I", &[[1, 0], [1, 2]]),
    ("\\", &[[0, 0], [2, 2]]),
    ("T", &[[1, 0]]),
    ("L", &[[2, 0]]),
    ("F", &[[0, 0], [1, 0]]),
];

/// A number for each transform, the same for those that look alike.
#[derive(Debug)]
pub(crate) struct Symmetry {
    compass: Compass,
    numbers: Vec<usize>,
}

impl Symmetry {
    pub(crate) fn of_class(class: &str, topology: Topology) -> Result<Self> {
        let class = class.to_ascii_uppercase();
        match (CLASSES.iter().find(|(known, _)| *known == class), topology) {
            (Some(("X", _)), _) => Self::by(topology, |_| Ok(())),
            (Some(("F", _)), _) => Self::by(topology, Ok),
            (_, Topology::Hex(_)) => bail!("the symmetry of a hexagon must be X or F, not {class}"),
            (None, _) => bail!("the symmetry must be one of X I \\ T L F, not \"{class}\""),
            (Some((_, marks)), _) => Self::by(topology, |transform| {
                // The marks are on top, so that a cube which is upside down differs.
                let moved = |&[x, y]: &[u32; 2]| transform.position([x, y, 2], [3; 3]);
                Ok(BTreeSet::from_iter(marks.iter().map(moved)))
            }),
        }
    }

    /// Transforms look alike when `apply` gives them equal results.
    pub(crate) fn by<T: PartialEq>(
        topology: Topology,
        apply: impl Fn(Transform) -> Result<T>,
    ) -> Result<Self> {
        let compass = Compass::from(topology);
        let results = Transform::every(&compass).map(apply).collect::<Result<Vec<T>>>()?;
        let first_like = |result| results.iter().take_while(|&other| other != result).count();
        Ok(Self { numbers: results.iter().map(first_like).collect(), compass })
    }

    pub(crate) fn alike(&self, a: Transform, b: Transform) -> bool {
        self.numbers[a.index(&self.compass)] == self.numbers[b.index(&self.compass)]
    }
}
