//! Grids through their public API.

mod general;
mod regular;
