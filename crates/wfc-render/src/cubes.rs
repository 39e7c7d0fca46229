//! Cube maps as voxels, and as a picture seen from above the south-east corner.

use wfc_grid::Position;
use wfc_model::{CLEAR, Colour, Result, Stored, ValueGrid};

use crate::sprite::positions;
use crate::{Atlas, over};

/// A cube map with each value expanded to its voxels.
#[derive(Debug)]
pub struct Voxels<'a> {
    atlas: &'a Atlas,
    cells: Stored,
}

impl<'a> Voxels<'a> {
    /// The voxels of an output of cubes.
    pub fn new(atlas: &'a Atlas, values: &impl ValueGrid) -> Self {
        Self { atlas, cells: Stored::copy_of(values) }
    }

    /// The sides, in voxels.
    pub fn size(&self) -> [u32; 3] {
        self.atlas.voxel_size(self.cells.shape()).map(|length| length as u32)
    }

    /// The voxel at a position, which is clear outside.
    #[inline]
    pub fn get(&self, at: Position) -> Colour {
        let size = self.atlas.cell_size();
        let cell = self.cells.shape().index_of([0, 1, 2].map(|axis| at[axis] / size[axis]));
        let art = cell.and_then(|cell| self.atlas.sprites(self.cells.values()[cell]).next());
        art.map_or(CLEAR, |art| art.sprite.get([0, 1, 2].map(|axis| at[axis] % size[axis])))
    }
}

/// A quarter of a voxel's width in pixels. Small models are drawn larger.
pub(crate) fn unit([x, y, z]: [u64; 3]) -> u64 {
    (512 / (x + y).max(z)).clamp(1, 6)
}

pub(crate) fn picture_size(size @ [x, y, z]: [u64; 3]) -> [u64; 2] {
    [2 * (x + y), x + y + 2 * z].map(|length| length * unit(size))
}

/// The pixels of one cube, each with the share of light, out of 256, that its face gets.
fn faces(unit: usize) -> Vec<([usize; 2], u16)> {
    let pixel = |[x, y, _]: Position| {
        let (x, y) = (x as usize, y as usize);
        // How far the top face's edges are from its far and near corners in this column.
        let drop = (2 * x + 1).abs_diff(4 * unit).div_ceil(2) / 2;
        let side = if x < 2 * unit { 204 } else { 156 };
        let light = if y < 2 * unit - drop { 256 } else { side };
        (drop..4 * unit - drop).contains(&y).then_some(([x, y], light))
    };
    positions([4 * unit as u32, 4 * unit as u32, 1]).filter_map(pixel).collect()
}

pub(crate) fn paint(voxels: &Voxels, emit: impl FnMut(&[Colour]) -> Result<()>) -> Result<()> {
    let size = voxels.size();
    let [width, height] = picture_size(size.map(u64::from)).map(|length| length as usize);
    let unit = unit(size.map(u64::from)) as usize;
    let (faces, mut pixels) = (faces(unit), vec![CLEAR; width * height]);
    // Cell order runs from back to front.
    for at @ [x, y, z] in positions(size) {
        let colour = voxels.get(at);
        let in_front = [[x + 1, y, z], [x, y + 1, z], [x, y, z + 1]];
        if colour == CLEAR || in_front.iter().all(|&other| voxels.get(other)[3] == 255) {
            continue;
        }
        // A shadow under overhangs and at the foot of walls tells heights apart.
        let shaded = [[x, y, z + 2], [x.wrapping_sub(1), y, z + 1]];
        let shadow = if shaded.iter().any(|&other| voxels.get(other) != CLEAR) { 28 } else { 0 };
        let left = 2 * unit * (x + size[1] - 1 - y) as usize;
        let top = unit * (x + y + 2 * (size[2] - 1 - z)) as usize;
        for &([dx, dy], light) in &faces {
            let light = if light == 256 { light - shadow } else { light };
            let [red, green, blue, _] =
                colour.map(|channel| ((u16::from(channel) * light) >> 8) as u8);
            let below = &mut pixels[left + dx + width * (top + dy)];
            *below = over([red, green, blue, colour[3]], *below);
        }
    }
    pixels.chunks_exact(width).try_for_each(emit)
}
