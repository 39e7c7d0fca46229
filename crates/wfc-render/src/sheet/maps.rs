//! Many maps side by side, to choose from.

use image::imageops;
use wfc_model::Result;

use super::font::{self, LETTER};
use super::{GAP, INK, PAPER};
use crate::picture::blank_picture;
use crate::sprite::positions;
use crate::{Picture, over};

/// The longest side of a map on the sheet.
const SIDE: u32 = 320;
/// The pixels along one dot of a letter.
const DOT: u32 = 3;

/// A contact sheet of maps, each small and above a caption of digits and letters.
#[derive(Clone, Debug, Default)]
pub struct MapSheet {
    maps: Vec<(Picture, String)>,
}

impl MapSheet {
    /// A map's picture at the size that it has on a sheet.
    pub fn thumbnail(picture: &Picture) -> Picture {
        let (width, height) = picture.dimensions();
        let longest = width.max(height).max(1);
        if longest <= SIDE {
            let zoom = SIDE / longest;
            return Picture::from_fn(width * zoom, height * zoom, |x, y| {
                picture[(x / zoom, y / zoom)]
            });
        }
        let scaled =
            |length| (u64::from(length) * u64::from(SIDE) / u64::from(longest)).max(1) as u32;
        imageops::thumbnail(picture, scaled(width), scaled(height))
    }

    /// Adds a [thumbnail](Self::thumbnail) after those so far.
    pub fn add(&mut self, thumbnail: Picture, caption: impl Into<String>) {
        self.maps.push((thumbnail, caption.into()));
    }

    /// Whether it has no map.
    pub fn is_empty(&self) -> bool {
        self.maps.is_empty()
    }

    /// The sheet, about as wide as it is high. Fails when it would pass 1 GiB.
    pub fn picture(&self) -> Result<Picture> {
        let widest = |(map, caption): &(Picture, String)| {
            map.width().max(caption.len() as u32 * LETTER[0] * DOT)
        };
        let width = self.maps.iter().map(widest).max().unwrap_or(0);
        let height = self.maps.iter().map(|(map, _)| map.height()).max().unwrap_or(0);
        let pitch = [width, height + (LETTER[1] + 1) * DOT].map(|length| u64::from(length) + GAP);
        let count = self.maps.len().max(1) as u64;
        let columns = ((count - 1).isqrt() + 1).min(count);
        let mut sheet =
            blank_picture([columns * pitch[0] + GAP, count.div_ceil(columns) * pitch[1] + GAP])?;
        sheet.pixels_mut().for_each(|pixel| pixel.0 = PAPER);
        for ((map, caption), place) in self.maps.iter().zip(0..) {
            let [left, top] = [place % columns * pitch[0], place / columns * pitch[1]]
                .map(|at| (GAP + at) as u32);
            for (x, y, pixel) in map.enumerate_pixels() {
                sheet[(left + x, top + y)].0 = over(pixel.0, PAPER);
            }
            for [x, y] in font::pixels(caption).unwrap_or_default() {
                for [across, down, _] in positions([DOT, DOT, 1]) {
                    sheet[(left + x * DOT + across, top + height + (y + 1) * DOT + down)].0 = INK;
                }
            }
        }
        Ok(sheet)
    }
}
