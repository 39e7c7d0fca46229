//! The words for topologies and positions, in files and messages.

use std::fmt::Display;

use wfc_grid::{Shape, Stagger, Topology};

use crate::bail;
use crate::error::{Result, choose};

const STAGGERS: [Stagger; 4] =
    [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];

/// `square`, `hex` or `cube`.
pub fn kind(topology: Topology) -> &'static str {
    match topology {
        Topology::Square => "square",
        Topology::Hex(_) => "hex",
        Topology::Cube => "cube",
    }
}

/// A name such as `odd-rows`.
pub fn stagger_name(stagger: Stagger) -> &'static str {
    match stagger {
        Stagger::OddRows => "odd-rows",
        Stagger::EvenRows => "even-rows",
        Stagger::OddColumns => "odd-columns",
        Stagger::EvenColumns => "even-columns",
    }
}

/// The topology of a [`kind`] and a [`stagger_name`]. Fails for an unknown name.
pub fn parse(name: &str, stagger: Option<&str>) -> Result<Topology> {
    let kinds = [Topology::Square, Topology::Hex(Stagger::default()), Topology::Cube];
    match (choose("topology", name, kinds, kind)?, stagger) {
        (topology, None) => Ok(topology),
        (Topology::Hex(_), Some(name)) => {
            choose("stagger", name, STAGGERS, stagger_name).map(Topology::Hex)
        }
        (_, Some(_)) => bail!("only a hex topology has a stagger"),
    }
}

/// The kind, with the stagger if it has one.
pub fn describe(topology: Topology) -> String {
    match topology {
        Topology::Hex(stagger) => format!("hex ({})", stagger_name(stagger)),
        _ => kind(topology).to_owned(),
    }
}

/// A position in a shape as `3,4`, or as `3,4,5` among cubes.
pub fn place<T: Display + Default + PartialEq>(shape: &Shape, position: [T; 3]) -> String {
    let axes = if position[2] == T::default() { shape.topology().axes().len() } else { 3 };
    position.map(|at| at.to_string())[..axes].join(",")
}
