//! Rules, maps and pictures, to and from files. This crate never runs a solver.

mod colour;
mod draw;
mod error;
mod ground;
mod model;
mod plan;
mod read;
mod source;
mod topology;
mod values;
mod write;
mod xml;

pub use error::FormatError;
pub use model::{Edge, Model, parse_edge};
pub use plan::Plan;
pub use read::ReadOptions;
pub use write::{Format, Output};
