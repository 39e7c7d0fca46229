//! The cells that Wave Function Collapse fills, and which of them touch.
//!
//! Every connection is a pair of opposite directed edges. [`SquareGrid`], [`HexGrid`] and
//! [`CubeGrid`] compute theirs; a [`QuadMesh`] joins squares at any sides, and [`GridSystem`] holds
//! any other graph. All convert to a [`Grid`], the immutable form that a solver reads.
//!
//! | Word | Meaning |
//! |---|---|
//! | [`Direction`] | A type that names the sides of a cell, such as [`Direction4`] |
//! | [`Side`], [`Compass`] | One direction, and all of a type's, as plain values |
//! | [`Topology`] | Squares, hexagons or cubes |
//! | [`Shape`] | A topology with a size and wrapping, and no cells yet |
//! | [`CellId`], [`Position`] | A cell's number, and its coordinates on a regular grid |
//! | [`Region`] | A box of positions |
//!
//! ```
//! use wfc_grid::{Direction4, SquareGrid};
//!
//! let grid = SquareGrid::new(4, 3)?.wrapped([true, false])?;
//! let corner = grid.cell(0, 0)?;
//! assert_eq!(grid.neighbour(corner, Direction4::West), Some(grid.cell(3, 0)?));
//! assert_eq!(grid.neighbour(corner, Direction4::North), None);
//! # Ok::<(), wfc_grid::GridError>(())
//! ```

mod cell;
mod compass;
mod direction;
mod error;
mod grid;
mod mesh;
mod region;
mod regular;
mod rings;
#[cfg(feature = "serde")]
mod saving;
mod shape;
mod slots;
mod system;
mod topology;

pub use cell::CellId;
pub use compass::{Compass, FindSide, Side};
pub use direction::{CubeDirection, Direction, Direction4, FlatHex, PointyHex};
pub use error::GridError;
pub use grid::Grid;
pub use mesh::QuadMesh;
pub use petgraph;
pub use region::{MAX_COORDINATE, Region, WorldPosition};
pub use regular::{CubeGrid, HexGrid, RegularGrid, SquareGrid, SquareSide};
pub use rings::Rings;
pub use shape::{Axis, MAX_CELLS, Position, Shape};
#[doc(hidden)]
pub use slots::Slots;
pub use system::{GridBuilder, GridSystem};
pub use topology::{Stagger, Topology};
