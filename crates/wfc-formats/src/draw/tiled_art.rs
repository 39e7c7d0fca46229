//! The art of Tiled's tiles, cut from their sheets and placed as Tiled places it.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use wfc_grid::Topology;
use wfc_tiles::Transform;

use super::atlas::check_total;
use super::{Atlas, Sprite};
use crate::colour::CLEAR;
use crate::error::{Result, bail};
use crate::model::{Art, Model};
use crate::tiled::{self, Frame, Image, Tileset};

/// Reads each picture once, and cuts each gid's art once.
struct Cutter<'a> {
    frame: &'a Frame,
    topology: Topology,
    pictures: FxHashMap<&'a Image, Sprite>,
    tiles: FxHashMap<u32, Sprite>,
}

pub(super) fn load(model: &Model, frame: &Frame) -> Result<Atlas> {
    let stacks = model.looks.iter().map(|look| match &look.art {
        Art::Stack(stack) => &stack[..],
        _ => &[],
    });
    let (pictures, tiles) = Default::default();
    let mut cutter = Cutter { frame, topology: model.topology, pictures, tiles };
    let (mut low, mut high) = ([0; 2], frame.layout.cell.map(i64::from));
    for (layer, &gid) in stacks.clone().flat_map(|stack| stack.iter().enumerate()) {
        cutter.cut(gid)?;
        if let Some((art, corner)) = cutter.placed(layer, gid) {
            low = [0, 1].map(|axis| corner[axis].min(low[axis]));
            high = [0, 1].map(|axis| (corner[axis] + i64::from(art.size[axis])).max(high[axis]));
        }
    }
    let [width, height] =
        [0, 1].map(|axis| u32::try_from(high[axis] - low[axis]).unwrap_or(u32::MAX));
    let size = [width, height, frame.layers.len() as u32];
    check_total(size, model.looks.len())?;
    let sprite = |stack: &[u32]| {
        let placed: Vec<_> =
            stack.iter().zip(0..).map(|(&gid, at)| cutter.placed(at, gid)).collect();
        Sprite::from_fn(size, |[x, y, layer]| {
            let Some(Some((art, corner))) = placed.get(layer as usize) else { return CLEAR };
            let [x, y] =
                [0, 1].map(|axis| (i64::from([x, y][axis]) + low[axis] - corner[axis]) as u32);
            let [red, green, blue, alpha] = art.get([x, y, 0]);
            // Tiled rounds opacity down too.
            match (f64::from(alpha) * frame.layers[layer as usize].opacity) as u8 {
                0 => CLEAR,
                alpha => [red, green, blue, alpha],
            }
        })
    };
    Ok(Atlas { layout: frame.layout, size, offset: low, sprites: stacks.map(sprite).collect() })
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
        layer.visible.then_some((art, [x, y + bottom - i64::from(art.size[1])]))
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
        check_total(art.size, self.tiles.len() + 1)?;
        self.tiles.insert(gid, flipped(&art, gid, self.topology)?);
        Ok(())
    }

    fn picture(&mut self, image: &'a Image) -> Result<&Sprite> {
        Ok(match self.pictures.entry(image) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => {
                let mut picture = Sprite::read(&image.path, Topology::Square)?;
                let keyed = picture.pixels.iter_mut().filter(|pixel| Some(**pixel) == image.key);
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
        .map(|axis| (u64::from(sheet.size[axis]) + spacing).saturating_sub(margin) / pitch[axis]);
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
    let swap = topology == Topology::Square && has(tiled::FLIP_DIAGONAL);
    let swapped = |[x, y, z]: [u32; 3]| if swap { [y, x, z] } else { [x, y, z] };
    let size = swapped(art.size);
    let flipped = Sprite::from_fn(size, |[x, y, z]| {
        let x = if has(tiled::FLIP_X) { size[0] - 1 - x } else { x };
        let y = if has(tiled::FLIP_Y) { size[1] - 1 - y } else { y };
        art.get(swapped([x, y, z]))
    });
    if topology == Topology::Square {
        return Ok(flipped);
    }
    let clockwise = u8::from(has(tiled::FLIP_DIAGONAL)) + 2 * u8::from(has(tiled::TURN_THIRD));
    flipped.transformed(topology, Transform { turns: (6 - clockwise) % 6, mirrored: false })
}
