//! The art of one tile.

use std::path::Path;

use wfc_grid::{Stagger, Topology};
use wfc_tiles::Transform;

use crate::colour::{CLEAR, Colour};
use crate::error::{Result, bail};
use crate::source::read_image;

/// A box of pixels or voxels, in cell order. A picture has depth 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sprite {
    pub(crate) size: [u32; 3],
    pub(crate) pixels: Vec<Colour>,
}

impl Sprite {
    pub(crate) fn from_fn(size: [u32; 3], pixel: impl FnMut([u32; 3]) -> Colour) -> Self {
        Self { size, pixels: positions(size).map(pixel).collect() }
    }

    /// Reads the art of a tile of this topology.
    pub(crate) fn read(path: &Path, topology: Topology) -> Result<Self> {
        if topology == Topology::Cube {
            return crate::voxels::read(path);
        }
        let image = read_image(path)?;
        Ok(Self { size: [image.width(), image.height(), 1], pixels: image.as_chunks().0.to_vec() })
    }

    pub(crate) fn spell(size: [u32; 3], topology: Topology) -> String {
        size.map(|length| length.to_string())[..topology.axes().len()].join("x")
    }

    /// A square, hexagon or cube of one colour.
    pub(crate) fn plain(topology: Topology, size: [u32; 3], colour: Colour) -> Self {
        Self::from_fn(size, |[x, y, _]| match topology {
            Topology::Hex(stagger) if !in_hexagon(stagger, size, [x, y]) => CLEAR,
            _ => colour,
        })
    }

    /// The pixel at a position, which is clear outside.
    pub(crate) fn get(&self, [x, y, z]: [u32; 3]) -> Colour {
        let [width, height, depth] = self.size;
        let inside = x < width && y < height && z < depth;
        if inside { self.pixels[(x + width * (y + height * z)) as usize] } else { CLEAR }
    }

    pub(crate) fn transformed(&self, topology: Topology, transform: Transform) -> Result<Self> {
        let [width, height, _] = self.size;
        let mirrored = |x: u32| if transform.mirrored { width - 1 - x } else { x };
        Ok(match topology {
            _ if transform.turns == 0 => {
                Self::from_fn(self.size, |[x, y, z]| self.get([mirrored(x), y, z]))
            }
            Topology::Hex(stagger) => Self::from_fn(self.size, |[x, y, _]| {
                self.turned_pixel(stagger, [mirrored(x), y], transform.turns)
            }),
            _ if transform.turns == 2 => Self::from_fn(self.size, |[x, y, z]| {
                self.get([width - 1 - mirrored(x), height - 1 - y, z])
            }),
            _ if width != height => bail!("the art is {width}x{height}; only square art can turn"),
            _ => Self::from_fn(self.size, |[x, y, z]| {
                let [x, y] = transform.source([x, y], width);
                self.get([x, y, z])
            }),
        })
    }

    /// Pixels do not turn by sixths, so this takes the nearest one. The outline stays as it is,
    /// which keeps turned hexagons free of gaps.
    fn turned_pixel(&self, stagger: Stagger, [x, y]: [u32; 2], turns: u8) -> Colour {
        const ROOT: f64 = 0.866_025_403_784_438_6;
        if self.get([x, y, 0]) == CLEAR {
            return CLEAR;
        }
        let half = [0, 1].map(|axis| f64::from(self.size[axis]) / 2.0);
        let regular = if stagger.shifts_rows() { [ROOT, 1.0] } else { [1.0, ROOT] };
        let point = [0, 1]
            .map(|axis| (f64::from([x, y][axis]) + 0.5 - half[axis]) / half[axis] * regular[axis]);
        let turn = |[x, y]: [f64; 2], _| [0.5 * x - ROOT * y, ROOT * x + 0.5 * y];
        let source = (0..turns).fold(point, turn);
        let inward = [1.0, 0.95, 0.9, 0.8].into_iter().map(|scale| {
            let [x, y] =
                [0, 1].map(|axis| (source[axis] * scale / regular[axis] + 1.0) * half[axis]);
            self.get([x as u32, y as u32, 0])
        });
        inward.into_iter().find(|&pixel| pixel != CLEAR).unwrap_or(CLEAR)
    }
}

/// Whether a pixel's centre lies in the hexagon that fills a box of `size`.
fn in_hexagon(stagger: Stagger, size: [u32; 3], pixel: [u32; 2]) -> bool {
    let (along, across) = (stagger.axis().index(), 1 - stagger.axis().index());
    let from_centre = |axis: usize| u64::from((2 * pixel[axis] + 1).abs_diff(size[axis]));
    let (long, wide) = (u64::from(size[along]), u64::from(size[across]));
    2 * from_centre(along) * wide + from_centre(across) * long <= 2 * long * wide
}

/// Every position in a box, in cell order.
pub(crate) fn positions([width, height, depth]: [u32; 3]) -> impl Iterator<Item = [u32; 3]> {
    let rows = (0..depth).flat_map(move |z| (0..height).map(move |y| (y, z)));
    rows.flat_map(move |(y, z)| (0..width).map(move |x| [x, y, z]))
}
