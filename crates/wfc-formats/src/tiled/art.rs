//! The art of Tiled's tiles, cut from their sheets and placed as Tiled places it.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use wfc_grid::Topology;
use wfc_model::{CLEAR, Result, bail};
use wfc_render::{Atlas, Placed, Sprite};
use wfc_tiles::Transform;

use super::frame::{Frame, Layer, Orientation};
use super::gid::{FLIP_DIAGONAL, FLIP_X, FLIP_Y, TURN_THIRD};
use super::tileset::{Image, ImageBytes, Scaling, Tileset};
use crate::files::{Files, check_input_size};
use crate::rules::{RulesFile, read_sprite};

pub(super) fn read(rules: &RulesFile, frame: &Frame) -> Result<Atlas> {
    let mut cutter =
        Cutter { files: rules.files(), frame, pictures: FxHashMap::default(), bytes: 0 };
    let mut layers = Vec::new();
    for (index, layer) in frame.layers.iter().enumerate() {
        let mut by_gid = FxHashMap::default();
        let mut by_value = Vec::new();
        for look in &rules.looks {
            let gid = look.art.stack().and_then(|stack| stack.get(index)).copied().unwrap_or(0);
            by_value.push(match by_gid.entry(gid) {
                Entry::Occupied(known) => Option::clone(known.get()),
                Entry::Vacant(slot) => slot.insert(cutter.place(gid, layer)?).clone(),
            });
        }
        layers.push(by_value);
    }
    Ok(Atlas::of_layers(frame.layout, layers))
}

/// Reads each picture once.
struct Cutter<'a> {
    files: &'a dyn Files,
    frame: &'a Frame,
    pictures: FxHashMap<&'a Image, Sprite>,
    /// How much the sprites so far take.
    bytes: u128,
}

impl<'a> Cutter<'a> {
    /// A tile as a layer shows it. Art stands on the bottom left of the cell's box.
    fn place(&mut self, gid: u32, layer: &Layer) -> Result<Option<Placed>> {
        let frame = self.frame;
        let Some((set, id)) = frame.locate(gid).filter(|_| layer.visible) else { return Ok(None) };
        let tileset = &frame.tilesets[set];
        let first_frame = tileset.tiles.get(&id).and_then(|tile| tile.first_frame);
        let art = self.cut(tileset, first_frame.unwrap_or(id))?;

        let own = [art.size()[0], art.size()[1]].map(f64::from);
        let room =
            if tileset.scaling == Scaling::None { own } else { frame.layout.cell.map(f64::from) };
        let mut scale = [room[0] / own[0], room[1] / own[1]];
        if tileset.scaling == Scaling::FitInGrid {
            scale = [scale[0].min(scale[1]); 2];
        }
        let size = [0, 1].map(|axis| (own[axis] * scale[axis]).round().max(1.0) as u32);
        self.bytes += 4 * u128::from(size[0]) * u128::from(size[1]);
        check_input_size(self.bytes)?;
        let mut sprite = flipped(&scaled(&art, size), gid, frame)?;
        tint(&mut sprite, layer);

        // Art that is smaller than its room stands in the middle, and the room turns with it.
        let mut spare = [0, 1].map(|axis| (room[axis] - f64::from(size[axis])) / 2.0);
        if swaps_axes(gid, frame) {
            spare.reverse();
        }
        let is_staggered = frame.topology != Topology::Square;
        let bottom = f64::from(frame.layout.cell[1] & !u32::from(is_staggered));
        let corner = [spare[0], bottom - spare[1] - f64::from(sprite.size()[1])];
        let offset = [0, 1].map(|axis| {
            let shift = f64::from(tileset.offset[axis]) * scale[axis] + layer.offset[axis];
            i64::from((corner[axis] + shift).round() as i32)
        });
        Ok(Some(Placed { sprite: Arc::new(sprite), offset }))
    }

    fn cut(&mut self, tileset: &'a Tileset, id: u32) -> Result<Sprite> {
        let own = tileset.tiles.get(&id).and_then(|tile| Some((tile, tile.image.as_ref()?)));
        if let Some((tile, image)) = own {
            let picture = self.picture(image)?;
            let size = [0, 1].map(|axis| {
                let rest = picture.size()[axis].saturating_sub(tile.corner[axis]);
                tile.size[axis].filter(|&length| length > 0).map_or(rest, |length| length.min(rest))
            });
            if size.contains(&0) {
                bail!("tile {id} of the tile set \"{}\" lies outside its image", tileset.name);
            }
            return Ok(picture.cropped(tile.corner, size));
        }
        let Some(image) = &tileset.sheet else {
            bail!("tile {id} of the tile set \"{}\" has no image", tileset.name);
        };
        from_sheet(self.picture(image)?, tileset, id).map_err(|error| match &image.bytes {
            ImageBytes::File(path) => error.in_file(path),
            ImageBytes::Embedded(_) => error,
        })
    }

    fn picture(&mut self, image: &'a Image) -> Result<&Sprite> {
        let slot = match self.pictures.entry(image) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(slot) => slot,
        };
        let mut picture = match &image.bytes {
            ImageBytes::File(path) => read_sprite(self.files, path, Topology::Square)?,
            ImageBytes::Embedded(bytes) => crate::picture::decode(bytes)?,
        };
        let keyed = picture.pixels_mut().iter_mut().filter(|pixel| Some(**pixel) == image.key);
        keyed.for_each(|pixel| *pixel = CLEAR);
        Ok(slot.insert(picture))
    }
}

fn from_sheet(sheet: &Sprite, tileset: &Tileset, id: u32) -> Result<Sprite> {
    if tileset.tile_size.contains(&0) {
        bail!("the tile set \"{}\" needs a tilewidth and a tileheight", tileset.name);
    }
    let (margin, spacing) = (u64::from(tileset.margin), u64::from(tileset.spacing));
    let pitch = tileset.tile_size.map(|length| u64::from(length) + spacing);
    let [columns, rows] = [0, 1]
        .map(|axis| (u64::from(sheet.size()[axis]) + spacing).saturating_sub(margin) / pitch[axis]);
    let id = u64::from(id);
    if id >= columns * rows {
        bail!("the picture holds {} tiles, so it has no tile {id}", columns * rows);
    }
    let corner = [id % columns * pitch[0], id / columns * pitch[1]].map(|at| (margin + at) as u32);
    Ok(sheet.cropped(corner, tileset.tile_size))
}

/// Each new pixel is the old one under its centre.
fn scaled(art: &Sprite, size: [u32; 2]) -> Sprite {
    let source = |at: u32, axis: usize| {
        ((2 * u64::from(at) + 1) * u64::from(art.size()[axis]) / (2 * u64::from(size[axis]))) as u32
    };
    Sprite::from_fn([size[0], size[1], 1], |[x, y, _]| art.get([source(x, 0), source(y, 1), 0]))
}

fn swaps_axes(gid: u32, frame: &Frame) -> bool {
    gid & FLIP_DIAGONAL != 0 && frame.orientation != Orientation::Hexagonal
}

fn flipped(art: &Sprite, gid: u32, frame: &Frame) -> Result<Sprite> {
    let has = |bit: u32| gid & bit != 0;
    let swap = swaps_axes(gid, frame);
    let swapped = |[x, y, z]: [u32; 3]| if swap { [y, x, z] } else { [x, y, z] };
    let size = swapped(art.size());
    let flipped = Sprite::from_fn(size, |[x, y, z]| {
        let x = if has(FLIP_X) { size[0] - 1 - x } else { x };
        let y = if has(FLIP_Y) { size[1] - 1 - y } else { y };
        art.get(swapped([x, y, z]))
    });
    if frame.orientation != Orientation::Hexagonal {
        return Ok(flipped);
    }
    let clockwise = u8::from(has(FLIP_DIAGONAL)) + 2 * u8::from(has(TURN_THIRD));
    flipped.transformed(
        frame.topology,
        Transform { turns: (6 - clockwise) % 6, ..Transform::IDENTITY },
    )
}

fn tint(sprite: &mut Sprite, layer: &Layer) {
    for pixel in sprite.pixels_mut() {
        let [red, green, blue, alpha] =
            [0, 1, 2, 3].map(|at| (f64::from(pixel[at]) * layer.tint[at]).round());
        // Tiled rounds opacity down.
        *pixel = match [red, green, blue, alpha * layer.opacity].map(|channel| channel as u8) {
            [.., 0] => CLEAR,
            colour => colour,
        };
    }
}
