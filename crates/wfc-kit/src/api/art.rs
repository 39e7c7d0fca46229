//! What a program needs to show tiles, and to let people point at cells.

use wfc_grid::Shape;
use wfc_model::{Stored, ValueId};
use wfc_render::{Geometry, check_picture_size};

use super::summary::layer_of;
use super::{Error, ErrorKind, Result};
use crate::formats::{Model, Picture};

/// A picture of one of a layer's [tiles](super::tile_names), as a map of one cell.
///
/// # Errors
/// When there is no such layer or tile, or the art is unreadable.
pub fn tile_picture(model: &Model, layer: usize, tile: usize) -> Result<Picture> {
    if tile >= layer_of(model, layer)?.value_count() {
        return Err(Error::new(ErrorKind::Invalid, format!("there is no tile {tile}")));
    }
    let looks = model.file().layers().nth(layer).unwrap_or(model.file());
    let cell = Stored::new(shape(model, [1; 3])?, vec![ValueId::new(tile)])?;
    Ok(looks.atlas()?.picture(&cell)?)
}

/// Where the cells of a map of this size lie in its picture. Fails like [`Model::draw`].
pub fn geometry(model: &Model, size: [u32; 3]) -> Result<Geometry> {
    let (atlas, shape) = (model.file().atlas()?, shape(model, size)?);
    check_picture_size(atlas.picture_size(&shape))?;
    Ok(atlas.geometry(&shape))
}

fn shape(model: &Model, size: [u32; 3]) -> wfc_model::Result<Shape> {
    Ok(Shape::new(model.topology(), size)?)
}
