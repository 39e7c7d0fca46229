//! Values drawn as pixels, voxels and text.

mod atlas;
mod flat;
mod isometric;
mod layout;
mod partial;
mod sprite;
mod text;
mod tiled_art;

pub(crate) use atlas::Atlas;
pub(crate) use isometric::Volume;
pub(crate) use layout::Layout;
pub(crate) use sprite::{Sprite, positions};
pub use text::TextStyle;
use wfc_grid::{Shape, Topology};
use wfc_tiles::Map;

use crate::colour::Colour;
use crate::error::{Result, bail};
use crate::model::Model;
use crate::values::Values;

/// A picture in memory, 8 bits to each of red, green, blue and alpha.
pub type Picture = image::RgbaImage;

/// The most that a [`Picture`] may take. Files are streamed, and may be larger.
const MAX_PICTURE_BYTES: u128 = 1 << 30;

impl Model {
    /// Draws a map in memory. Cubes are seen from above the south-east corner.
    ///
    /// # Errors
    /// When the art is unreadable, the map is not this model's, or the picture would pass 1 GiB.
    pub fn draw(&self, map: &Map) -> Result<Picture> {
        self.atlas()?.picture(&self.show(map)?)
    }
}

impl Atlas {
    pub(crate) fn picture_size(&self, shape: &Shape) -> [u64; 2] {
        match shape.topology() {
            Topology::Cube => isometric::picture_size(self.voxel_size(shape)),
            _ => self.layout.picture_size(shape),
        }
    }

    pub(crate) fn voxel_size(&self, shape: &Shape) -> [u64; 3] {
        [0, 1, 2].map(|axis| u64::from(shape.size()[axis]) * u64::from(self.size[axis]))
    }

    /// Hands each row of the picture to `emit`, from the top.
    pub(crate) fn paint(
        &self,
        values: &impl Values,
        emit: impl FnMut(&[Colour]) -> Result<()>,
    ) -> Result<()> {
        match values.shape().topology() {
            Topology::Cube => isometric::paint(&Volume::new(self, values)?, emit),
            _ => flat::paint(self, values, emit),
        }
    }

    pub(crate) fn picture(&self, values: &impl Values) -> Result<Picture> {
        let mut picture = blank_picture(self.picture_size(values.shape()))?;
        let width = picture.width() as usize;
        let mut rows = picture.as_chunks_mut().0.chunks_exact_mut(width);
        self.paint(values, |row| {
            rows.next().into_iter().for_each(|pixels| pixels.copy_from_slice(row));
            Ok(())
        })?;
        Ok(picture)
    }
}

pub(crate) fn check_picture_size([width, height]: [u64; 2]) -> Result<()> {
    if 4 * u128::from(width) * u128::from(height) > MAX_PICTURE_BYTES {
        bail!("a {width}x{height} picture takes more than 1 GiB of memory; use a smaller size");
    }
    Ok(())
}

pub(crate) fn blank_picture(size: [u64; 2]) -> Result<Picture> {
    check_picture_size(size).map(|()| Picture::new(size[0] as u32, size[1] as u32))
}
