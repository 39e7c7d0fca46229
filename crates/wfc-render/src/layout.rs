use std::ops::Range;

use wfc_grid::{Shape, Stagger, Topology};

/// Where the cells of a flat map lie in its picture, and which are in front. They are placed as
/// Tiled places them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The width and height of the box around one cell, in pixels.
    pub cell: [u32; 2],
    /// The length of a hexagon's sides that run along the staggered axis. At 0 it is a diamond.
    pub hex_side: u32,
    /// Whether squares are seen as diamonds, with x running down to the right and y to the left.
    pub isometric: bool,
    /// Whether upright squares are painted from right to left, and from the bottom up.
    pub reversed: [bool; 2],
}

impl Layout {
    /// Squares, or hexagons that fill the box.
    pub fn regular(topology: Topology, cell: [u32; 2]) -> Self {
        let hex_side = match topology {
            Topology::Hex(stagger) => cell[stagger.axis().index()] / 2,
            _ => 0,
        };
        Self { cell, hex_side, isometric: false, reversed: [false; 2] }
    }

    /// The distance from one column of hexagons, and from one row, to the next.
    fn hex_pitch(&self, stagger: Stagger) -> [i64; 2] {
        let mut pitch = self.cell.map(|length| i64::from(length & !1));
        let (axis, side) = (stagger.axis().index(), i64::from(self.hex_side));
        pitch[axis] = (pitch[axis] - side) / 2 + side;
        pitch.map(|length| length.max(1))
    }

    /// The middle of an upright square's or a hexagon's box, in pixels of the picture.
    pub fn centre(&self, topology: Topology, cell: [i64; 2]) -> [f64; 2] {
        let mut corner = [0, 1].map(|axis| cell[axis] * i64::from(self.cell[axis]));
        if let Topology::Hex(stagger) = topology {
            let (pitch, along) = (self.hex_pitch(stagger), stagger.axis().index());
            corner = [0, 1].map(|axis| cell[axis] * pitch[axis]);
            corner[1 - along] +=
                if stagger.is_shifted(cell[along]) { pitch[1 - along] / 2 } else { 0 };
        }
        [0, 1].map(|axis| corner[axis] as f64 + f64::from(self.cell[axis]) / 2.0)
    }

    pub(crate) fn picture_size(&self, shape: &Shape) -> [u64; 2] {
        let [columns, rows, _] = shape.size().map(u64::from);
        let [across, down] = self.cell.map(u64::from);
        match shape.topology() {
            Topology::Hex(stagger) => self.hex_picture_size(shape, stagger),
            _ if self.isometric => [across, down].map(|length| (columns + rows) * length / 2),
            _ => [columns * across, rows * down],
        }
    }

    fn hex_picture_size(&self, shape: &Shape, stagger: Stagger) -> [u64; 2] {
        let pitch = self.hex_pitch(stagger);
        let mut size = [0, 1].map(|axis| i64::from(shape.size()[axis]) * pitch[axis]);
        let (along, across) = (stagger.axis().index(), 1 - stagger.axis().index());
        size[along] += (pitch[along] - i64::from(self.hex_side)).max(0);
        if shape.size()[along] > 1 || stagger.is_shifted(0) {
            size[across] += pitch[across] / 2;
        }
        size.map(i64::unsigned_abs)
    }

    /// Visits at least the cells whose boxes start on the lines `tops`, from back to front. `visit`
    /// gets a cell's x and y, and the top left of its box.
    pub(crate) fn visit_cells(
        &self,
        shape: &Shape,
        tops: Range<i64>,
        mut visit: impl FnMut([u32; 2], [i64; 2]),
    ) {
        let [columns, rows, _] = shape.size().map(i64::from);
        let [across, down] = self.cell.map(|length| i64::from(length.max(1)));
        let near = |tops: Range<i64>, pitch: i64, count: i64| {
            (tops.start / pitch - 1).max(0)..(tops.end / pitch + 1).min(count)
        };
        let mut visit = |x: i64, y: i64, corner| visit([x as u32, y as u32], corner);
        match shape.topology() {
            Topology::Hex(stagger) => {
                let pitch = self.hex_pitch(stagger);
                for y in near(tops, pitch[1], rows) {
                    visit_hex_row(stagger, pitch, columns, y, &mut visit);
                }
            }
            _ if self.isometric => {
                for diagonal in near(2 * tops.start..2 * tops.end, down, columns + rows - 1) {
                    for x in (diagonal - rows + 1).max(0)..(diagonal + 1).min(columns) {
                        let y = diagonal - x;
                        visit(x, y, [(x - y + rows - 1) * across / 2, diagonal * down / 2]);
                    }
                }
            }
            _ => {
                for y in ordered(near(tops, down, rows), self.reversed[1]) {
                    for x in ordered(0..columns, self.reversed[0]) {
                        visit(x, y, [x * across, y * down]);
                    }
                }
            }
        }
    }
}

fn ordered(range: Range<i64>, reversed: bool) -> impl Iterator<Item = i64> {
    range.clone().map(move |at| if reversed { range.start + range.end - 1 - at } else { at })
}

fn visit_hex_row(
    stagger: Stagger,
    pitch: [i64; 2],
    columns: i64,
    y: i64,
    visit: &mut impl FnMut(i64, i64, [i64; 2]),
) {
    if stagger.shifts_rows() {
        let shift = if stagger.is_shifted(y) { pitch[0] / 2 } else { 0 };
        return (0..columns).for_each(|x| visit(x, y, [x * pitch[0] + shift, y * pitch[1]]));
    }
    // The columns that are shifted down stand in front.
    for (is_shifted, shift) in [(false, 0), (true, pitch[1] / 2)] {
        for x in (0..columns).filter(|&x| stagger.is_shifted(x) == is_shifted) {
            visit(x, y, [x * pitch[0], y * pitch[1] + shift]);
        }
    }
}
