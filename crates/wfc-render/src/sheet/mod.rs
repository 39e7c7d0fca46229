//! Contact sheets: a picture of every tile, or of many maps.

mod font;
mod maps;

use wfc_grid::Shape;
use wfc_model::{Colour, Model, Result, Stored};
use wfc_tiles::TileId;

use self::font::LETTER;
pub use self::maps::MapSheet;
use crate::picture::blank_picture;
use crate::sprite::positions;
use crate::{Atlas, Picture, over};

const PAPER: Colour = [40, 42, 48, 255];
const INK: Colour = [225, 225, 220, 255];
const DEAD_INK: Colour = [255, 96, 80, 255];
/// Smaller art is enlarged by a whole factor, as far as this.
const EASY_SIDE: u64 = 64;
const GAP: u64 = 12;
const LONGEST_CAPTION: usize = 24;

impl Atlas {
    /// A picture of every tile, variant or pattern above its name. The names of tiles that cannot
    /// stand far from a border are red. Fails like [`picture`](Self::picture).
    pub fn contact_sheet(&self, model: &Model) -> Result<Picture> {
        let count = model.rules().tile_count() as u64;
        let shape = Shape::new(model.topology(), model.extent())?;
        let art = self.picture_size(&shape);
        let zoom = if count > 1024 { 1 } else { 2 };
        let scale = (EASY_SIDE * zoom / 2 / art[0].max(art[1])).max(1);
        let captions: Vec<_> = model.rules().tiles().map(|tile| caption(model, tile)).collect();
        let longest = captions.iter().flatten().map(|&[x, _]| u64::from(x) + 1).max().unwrap_or(0);
        let caption_top = art[1] * scale + 2 * zoom;
        let pitch =
            [(art[0] * scale).max(longest * zoom), caption_top + u64::from(LETTER[1]) * zoom];
        let pitch = pitch.map(|length| length + GAP);
        let columns = count.isqrt().next_multiple_of(4).min(count);
        let mut sheet =
            blank_picture([columns * pitch[0] + GAP, count.div_ceil(columns) * pitch[1] + GAP])?;
        sheet.pixels_mut().for_each(|pixel| pixel.0 = PAPER);
        let mut dot = |[left, top]: [u64; 2], side: u64, colour: Colour| {
            for [x, y, _] in positions([side as u32, side as u32, 1]) {
                sheet[(left as u32 + x, top as u32 + y)].0 = over(colour, PAPER);
            }
        };

        let dead: wfc_tiles::TileGroup =
            model.rules().dead_tiles().iter().map(|dead| dead.tile).collect();
        for ((tile, caption), place) in model.rules().tiles().zip(captions).zip(0..) {
            let [left, top] = [GAP + place % columns * pitch[0], GAP + place / columns * pitch[1]];
            let values = shape.positions().map(|offset| model.value(tile, offset)).collect();
            for (x, y, pixel) in self.picture(&Stored::new(shape, values)?)?.enumerate_pixels() {
                dot([left + u64::from(x) * scale, top + u64::from(y) * scale], scale, pixel.0);
            }
            let ink = if dead.contains(tile) { DEAD_INK } else { INK };
            for [x, y] in caption.into_iter().map(|at| at.map(|at| u64::from(at) * zoom)) {
                dot([left + x, top + caption_top + y], zoom, ink);
            }
        }
        Ok(sheet)
    }
}

/// The pixels of a tile's name or, where that will not do, of its number.
fn caption(model: &Model, tile: TileId) -> Vec<[u32; 2]> {
    let name = model.rules().name(tile);
    let fits = model.patterns().is_none() && name.len() <= LONGEST_CAPTION;
    let lettered = font::pixels(&name).filter(|_| fits);
    lettered.or_else(|| font::pixels(&tile.index().to_string())).unwrap_or_default()
}
