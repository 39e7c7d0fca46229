//! Values drawn as pixels.

mod atlas;
mod flat;
mod layout;
mod sprite;

pub(crate) use atlas::Atlas;
pub(crate) use flat::paint_rows;
pub(crate) use sprite::Sprite;
