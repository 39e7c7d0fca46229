//! The art of one tile.

use wfc_grid::{Stagger, Topology};
use wfc_model::{CLEAR, Colour, Result, bail};
use wfc_tiles::Transform;

/// A box of pixels or voxels, in cell order. A picture has depth 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sprite {
    size: [u32; 3],
    pixels: Vec<Colour>,
}

impl Sprite {
    /// A sprite of these pixels, cut or padded with clear ones to fill `size`.
    pub fn new(size: [u32; 3], mut pixels: Vec<Colour>) -> Self {
        pixels.resize(size.iter().map(|&length| length as usize).product(), CLEAR);
        Self { size, pixels }
    }

    /// A sprite with `pixel` of each position.
    pub fn from_fn(size: [u32; 3], pixel: impl FnMut([u32; 3]) -> Colour) -> Self {
        Self { size, pixels: positions(size).map(pixel).collect() }
    }

    /// The width, height and depth.
    pub fn size(&self) -> [u32; 3] {
        self.size
    }

    /// The pixels, in cell order.
    pub fn pixels(&self) -> &[Colour] {
        &self.pixels
    }

    /// The pixels, to change.
    pub fn pixels_mut(&mut self) -> &mut [Colour] {
        &mut self.pixels
    }

    /// A square, hexagon or cube of one colour.
    pub fn plain(topology: Topology, size: [u32; 3], colour: Colour) -> Self {
        Self::from_fn(size, |[x, y, _]| match topology {
            Topology::Hex(stagger) if !in_hexagon(stagger, size, [x, y]) => CLEAR,
            _ => colour,
        })
    }

    /// The rectangle of a picture with this top left `corner`, width and height.
    #[must_use]
    pub fn cropped(&self, [left, top]: [u32; 2], [width, height]: [u32; 2]) -> Self {
        Self::from_fn([width, height, 1], |[x, y, _]| {
            self.get([left.saturating_add(x), top.saturating_add(y), 0])
        })
    }

    /// The pixel at a position, which is clear outside.
    pub fn get(&self, [x, y, z]: [u32; 3]) -> Colour {
        let [width, height, depth] = self.size;
        let inside = x < width && y < height && z < depth;
        if inside { self.pixels[(x + width * (y + height * z)) as usize] } else { CLEAR }
    }

    /// The sprite turned and mirrored as a tile of this topology is. Fails when a square tile's
    /// art would turn on its side, and is not square.
    pub fn transformed(&self, topology: Topology, transform: Transform) -> Result<Self> {
        let [width, height, depth] = self.size;
        let mirrored = |x: u32| if transform.mirrored { width - 1 - x } else { x };
        Ok(match topology {
            Topology::Cube if transform.is_tilted(&topology.into()) => {
                if transform.size(self.size) != self.size {
                    bail!("the model is {width}x{height}x{depth}; only a cube can be tipped over");
                }
                let mut tipped = self.clone();
                for (at, &voxel) in positions(self.size).zip(&self.pixels) {
                    let [x, y, z] = transform.position(at, self.size);
                    tipped.pixels[(x + width * (y + height * z)) as usize] = voxel;
                }
                tipped
            }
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

/// Every position in a box of pixels or voxels, in cell order.
pub(crate) fn positions(size: [u32; 3]) -> impl Iterator<Item = [u32; 3]> {
    wfc_grid::Region::of_size(size).positions().map(|position| position.map(|at| at as u32))
}
