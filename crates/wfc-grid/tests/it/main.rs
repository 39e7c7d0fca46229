//! Grids through their public API.

mod general;
mod mesh;
mod regular;
