//! The art of Tiled's tiles, cut from their sheets and placed as Tiled places it.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use wfc_grid::Topology;
use wfc_model::{CLEAR, Result, bail};
use wfc_render::{Atlas, Placed, Sprite};
use wfc_tiles::Transform;

use super::{Frame, Image, Tileset};
use crate::files::{Files, check_input_size};
use crate::rules::{RulesFile, read_sprite};

/// Reads each picture once, and cuts each gid's art once.
struct Cutter<'a> {
    files: &'a dyn Files,
    frame: &'a Frame,
    topology: Topology,
    pictures: FxHashMap<&'a Image, Sprite>,
    tiles: FxHashMap<u32, Sprite>,
}

pub(super) fn load(rules: &RulesFile, frame: &Frame) -> Result<Atlas> {
    let (files, topology) = (rules.files(), rules.model().topology());
    let (pictures, tiles) = Default::default();
    let mut cutter = Cutter { files, frame, topology, pictures, tiles };
    let mut layers = Vec::new();
    for (index, layer) in frame.layers.iter().enumerate() {
        let mut placed = Vec::new();
        for look in &rules.looks {
            let gid = look.art.stack().map_or(0, |stack| stack[index]);
            cutter.cut(gid)?;
            placed.push(cutter.placed(index, gid).map(|(art, offset)| {
                let mut sprite = art.clone();
                // Tiled rounds opacity down too.
                sprite
                    .pixels_mut()
                    .iter_mut()
                    .for_each(|pixel| pixel[3] = (f64::from(pixel[3]) * layer.opacity) as u8);
                Placed { sprite: Arc::new(sprite), offset }
            }));
        }
        layers.push(placed);
    }
    Ok(Atlas::of_layers(frame.layout, layers))
}

impl<'a> Cutter<'a> {
    /// A tile's art and its top left within the cell. Art stands on the cell's bottom left.
    fn placed(&self, layer: usize, gid: u32) -> Option<(&Sprite, [i64; 2])> {
        let (art, layer) = (self.tiles.get(&gid)?, &self.frame.layers[layer]);
        let tileset = &self.frame.tilesets[self.frame.locate(gid)?.0];
        let [x, y] = [0, 1].map(|axis| {
            i64::from(tileset.offset[axis]) + i64::from(layer.offset[axis].round() as i32)
        });
        let odd_pixel = u32::from(self.topology != Topology::Square);
        let bottom = i64::from(self.frame.layout.cell[1] & !odd_pixel);
        layer.visible.then_some((art, [x, y + bottom - i64::from(art.size()[1])]))
    }

    fn cut(&mut self, gid: u32) -> Result<()> {
        let located = self.frame.locate(gid).filter(|_| !self.tiles.contains_key(&gid));
        let Some((set, id)) = located else { return Ok(()) };
        let tileset = &self.frame.tilesets[set];
        let art = match (tileset.images.get(&id), &tileset.sheet) {
            (Some(image), _) => self.picture(image)?.clone(),
            (None, Some(sheet)) => from_sheet(self.picture(sheet)?, tileset, id)
                .map_err(|error| error.in_file(&sheet.path))?,
            (None, None) => bail!("tile {id} of the tile set \"{}\" has no image", tileset.name),
        };
        check_input_size(4 * art.pixels().len() as u128 * (self.tiles.len() as u128 + 1))?;
        self.tiles.insert(gid, flipped(&art, gid, self.topology)?);
        Ok(())
    }

    fn picture(&mut self, image: &'a Image) -> Result<&Sprite> {
        Ok(match self.pictures.entry(image) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => {
                let mut picture = read_sprite(self.files, &image.path, Topology::Square)?;
                let keyed =
                    picture.pixels_mut().iter_mut().filter(|pixel| Some(**pixel) == image.key);
                keyed.for_each(|pixel| *pixel = CLEAR);
                slot.insert(picture)
            }
        })
    }
}

fn from_sheet(sheet: &Sprite, tileset: &Tileset, id: u32) -> Result<Sprite> {
    let (margin, spacing) = (u64::from(tileset.margin), u64::from(tileset.spacing));
    let pitch = tileset.tile_size.map(|length| u64::from(length) + spacing);
    let [columns, rows] = [0, 1]
        .map(|axis| (u64::from(sheet.size()[axis]) + spacing).saturating_sub(margin) / pitch[axis]);
    let id = u64::from(id);
    if id >= columns * rows {
        bail!("the picture holds {} tiles, so it has no tile {id}", columns * rows);
    }
    let [left, top] =
        [id % columns * pitch[0], id / columns * pitch[1]].map(|at| (margin + at) as u32);
    let [width, height] = tileset.tile_size;
    Ok(Sprite::from_fn([width, height, 1], |[x, y, _]| sheet.get([left + x, top + y, 0])))
}

fn flipped(art: &Sprite, gid: u32, topology: Topology) -> Result<Sprite> {
    let has = |bit: u32| gid & bit != 0;
    let swap = topology == Topology::Square && has(super::FLIP_DIAGONAL);
    let swapped = |[x, y, z]: [u32; 3]| if swap { [y, x, z] } else { [x, y, z] };
    let size = swapped(art.size());
    let flipped = Sprite::from_fn(size, |[x, y, z]| {
        let x = if has(super::FLIP_X) { size[0] - 1 - x } else { x };
        let y = if has(super::FLIP_Y) { size[1] - 1 - y } else { y };
        art.get(swapped([x, y, z]))
    });
    if topology == Topology::Square {
        return Ok(flipped);
    }
    let clockwise = u8::from(has(super::FLIP_DIAGONAL)) + 2 * u8::from(has(super::TURN_THIRD));
    flipped.transformed(topology, Transform { turns: (6 - clockwise) % 6, mirrored: false })
}
