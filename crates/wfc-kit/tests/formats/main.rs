//! Each reader and writer, through the public interface.

mod broken;
mod composition;
mod constraints;
mod drawing;
mod examples;
mod layers;
mod maps;
mod pieces;
mod rules_toml;
mod samples;
mod support;
mod tile_xml;
mod tiled;
mod tiled_kinds;
mod tiled_output;
mod voxels;
