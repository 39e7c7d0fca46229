//! Each reader and writer, through the public interface.

mod broken;
mod composition;
mod constraints;
mod drawing;
mod examples;
mod layers;
mod ldtk;
mod library;
mod maps;
mod pieces;
mod rules_toml;
mod samples;
#[cfg(feature = "serde")]
mod saving;
mod support;
mod tile_xml;
mod tiled;
mod tiled_kinds;
mod tiled_output;
mod voxels;
