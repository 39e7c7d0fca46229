//! Whole pictures, in memory or row by row.

use wfc_grid::{Shape, Topology};
use wfc_model::{Colour, Result, ValueGrid, bail};

use crate::{Atlas, Voxels, cubes, flat};

/// A picture in memory, 8 bits to each of red, green, blue and alpha.
pub type Picture = image::RgbaImage;

/// The most that a [`Picture`] may take. Files are streamed, and may be larger.
const MAX_PICTURE_BYTES: u128 = 1 << 30;

impl Atlas {
    /// The width and height, in pixels, of the picture of an output of this shape.
    pub fn picture_size(&self, shape: &Shape) -> [u64; 2] {
        match shape.topology() {
            Topology::Cube => cubes::picture_size(self.voxel_size(shape)),
            _ => self.layout().picture_size(shape),
        }
    }

    /// The sides, in voxels, of an output of cubes.
    pub fn voxel_size(&self, shape: &Shape) -> [u64; 3] {
        [0, 1, 2].map(|axis| u64::from(shape.size()[axis]) * u64::from(self.cell_size()[axis]))
    }

    /// Hands each row of the picture to `emit`, from the top. A flat picture is never held whole.
    /// Fails when `emit` does.
    pub fn paint(
        &self,
        values: &impl ValueGrid,
        emit: impl FnMut(&[Colour]) -> Result<()>,
    ) -> Result<()> {
        match values.shape().topology() {
            Topology::Cube => cubes::paint(&Voxels::new(self, values), emit),
            _ => flat::paint(self, values, emit),
        }
    }

    /// The picture of an output. Cubes are seen from above the south-east corner.
    ///
    /// # Errors
    /// When the picture would pass 1 GiB.
    pub fn picture(&self, values: &impl ValueGrid) -> Result<Picture> {
        let mut picture = blank_picture(self.picture_size(values.shape()))?;
        let width = picture.width().max(1) as usize;
        let mut rows = picture.as_chunks_mut().0.chunks_exact_mut(width);
        self.paint(values, |row| {
            if let Some(pixels) = rows.next() {
                pixels.copy_from_slice(row);
            }
            Ok(())
        })?;
        Ok(picture)
    }
}

/// Fails when a [`Picture`] of this width and height would pass 1 GiB.
pub fn check_picture_size([width, height]: [u64; 2]) -> Result<()> {
    if 4 * u128::from(width) * u128::from(height) > MAX_PICTURE_BYTES {
        bail!(
            TooLarge,
            "a {width}x{height} picture takes more than 1 GiB of memory; use a smaller size"
        );
    }
    Ok(())
}

pub(crate) fn blank_picture(size: [u64; 2]) -> Result<Picture> {
    check_picture_size(size)?;
    Ok(Picture::new(size[0] as u32, size[1] as u32))
}
