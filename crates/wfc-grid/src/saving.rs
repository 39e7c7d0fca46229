//! Grids as serde data. What is read is checked, as if it had been built by hand.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{CellId, Compass, Grid, Shape, Side, Slots, Topology};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Shape", deny_unknown_fields)]
struct ShapeData {
    topology: Topology,
    size: [u32; 3],
    #[serde(default)]
    wrap: [bool; 3],
}

impl Serialize for Shape {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ShapeData { topology: self.topology(), size: self.size(), wrap: self.wrap() }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let ShapeData { topology, size, wrap } = ShapeData::deserialize(deserializer)?;
        Self::new(topology, size).and_then(|shape| shape.wrapped(wrap)).map_err(Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Compass", rename_all = "snake_case")]
enum CompassData {
    Regular(Topology),
    /// Each side's name, and the index of its opposite.
    Own(Vec<(String, u8)>),
}

impl Serialize for Compass {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let side = |side| (self.name(side).to_owned(), self.opposite(side).index() as u8);
        match Topology::ALL.into_iter().find(|&topology| Self::from(topology) == *self) {
            Some(topology) => CompassData::Regular(topology),
            None => CompassData::Own(self.sides().map(side).collect()),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Compass {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let sides = match CompassData::deserialize(deserializer)? {
            CompassData::Regular(topology) => return Ok(topology.into()),
            CompassData::Own(sides) => sides,
        };
        let side =
            |(name, opposite): (String, u8)| Some((interned(name)?, Side::new(opposite.into())));
        let sides: Option<Vec<_>> = sides.into_iter().map(side).collect();
        let sides = sides.ok_or_else(|| {
            Error::custom("too many directions have been read, or too long a name")
        })?;
        Self::of_sides(&sides).map_err(Error::custom)
    }
}

/// A direction's name lasts as long as the program. Each is kept once, and all within 256 KiB.
fn interned(name: String) -> Option<&'static str> {
    const MOST_NAMES: usize = 4096;
    const LONGEST: usize = 64;
    static NAMES: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    if !names.contains(name.as_str()) && names.len() < MOST_NAMES && name.len() <= LONGEST {
        names.insert(Box::leak(name.as_str().into()));
    }
    names.get(name.as_str()).copied()
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Grid", rename_all = "snake_case", deny_unknown_fields)]
enum GridData {
    Whole(Shape),
    /// `kept` says for each position whether it is a cell.
    Masked {
        shape: Shape,
        kept: Vec<bool>,
    },
    /// `neighbours` is by cell and side.
    Graph {
        compass: Compass,
        neighbours: Vec<Vec<Option<CellId>>>,
    },
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_kept = |position| self.cell_at(position).is_ok();
        let neighbours =
            |cell| self.compass().sides().map(|side| self.neighbour(cell, side)).collect();
        match self.shape().copied() {
            Some(shape) if *self == Self::from(shape) => GridData::Whole(shape),
            Some(shape) if Self::masked(shape, is_kept).as_ref() == Ok(self) => {
                GridData::Masked { shape, kept: shape.positions().map(is_kept).collect() }
            }
            _ => GridData::Graph {
                compass: self.compass().clone(),
                neighbours: self.cells().map(neighbours).collect(),
            },
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match GridData::deserialize(deserializer)? {
            GridData::Whole(shape) => Ok(shape.into()),
            GridData::Masked { shape, kept } if kept.len() == shape.volume() => {
                let is_kept = |position| shape.index_of(position).is_some_and(|index| kept[index]);
                Self::masked(shape, is_kept).map_err(Error::custom)
            }
            GridData::Masked { shape, .. } => {
                Err(Error::custom(format_args!("the mask is not {shape}")))
            }
            GridData::Graph { compass, neighbours } => {
                graph(compass, &neighbours).map_err(Error::custom)
            }
        }
    }
}

fn graph(compass: Compass, neighbours: &[Vec<Option<CellId>>]) -> Result<Grid, String> {
    if neighbours.is_empty() || neighbours.iter().any(|row| row.len() != compass.side_count()) {
        return Err("a graph has cells, each with an entry for every side".to_owned());
    }
    for (cell, row) in neighbours.iter().enumerate() {
        for (side, other) in
            compass.sides().zip(row).filter_map(|(side, other)| Some((side, (*other)?)))
        {
            let back =
                neighbours.get(other.index()).and_then(|row| row[compass.opposite(side).index()]);
            if back != Some(CellId::new(cell)) {
                return Err(format!(
                    "the edge from cell {cell} to its {} has none back",
                    compass.name(side)
                ));
            }
        }
    }
    let slots = Slots::listed(&compass, neighbours.len(), |cell, side| {
        Some(neighbours[cell][side.index()]?.index())
    });
    Ok(Grid::irregular(compass, neighbours.len(), slots))
}
