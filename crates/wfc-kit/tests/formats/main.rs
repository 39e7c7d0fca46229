//! Each reader and writer, through the public interface.

mod broken;
mod constraints;
mod drawing;
mod examples;
mod maps;
mod rules_toml;
mod samples;
mod support;
mod tile_xml;
mod tiled;
mod tiled_kinds;
mod tiled_output;
mod voxels;
