//! Pictures and terminal text of a map, from art that is handed in. It reads and writes no file.
//!
//! An [`Atlas`] holds the art of each of a model's values, and makes the pictures.
//! [`write_text`] is for a terminal.
//!
//! ```
//! use wfc_render::model::core::{grid::Topology, tiles::{Map, TileSet}};
//! use wfc_render::{Atlas, Sprite, model::Model};
//!
//! let mut tiles = TileSet::new();
//! let sea = tiles.add_named("sea", [0; 4], 1.0)?;
//! let model = Model::new("sea", Topology::Square, tiles.compile()?)?;
//! let map = Map::new(model.grid_shape([3, 2, 1], [false; 3])?, model.rules().clone(), vec![sea; 6])?;
//!
//! let art = Sprite::plain(Topology::Square, [8, 8, 1], [40, 90, 200, 255]);
//! let picture = Atlas::of_cells(Topology::Square, vec![art]).picture(&model.show(&map)?)?;
//! assert_eq!(picture.dimensions(), (24, 16));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod atlas;
mod blend;
mod cubes;
mod flat;
mod geometry;
mod layout;
mod partial;
mod picture;
mod sheet;
mod sprite;
mod stacked;
mod text;

pub use atlas::{Atlas, Placed};
pub use blend::{distinct_colour, over};
pub use cubes::Voxels;
pub use geometry::Geometry;
pub use layout::Layout;
pub use picture::{Picture, check_picture_size};
pub use sheet::MapSheet;
pub use sprite::Sprite;
pub use text::{Glyph, TextStyle, write_text};
pub use wfc_model as model;
