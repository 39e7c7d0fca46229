//! Where the cells of a flat map lie in its picture. Hexagons are placed as Tiled places them.

use wfc_grid::{Shape, Topology};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    /// The box around one cell, in pixels.
    pub(crate) cell: [u32; 2],
    /// The length of a hexagon's sides that run along the staggered axis.
    pub(crate) hex_side: u32,
}

impl Layout {
    /// Squares, or hexagons that fill the box.
    pub(crate) fn regular(topology: Topology, cell: [u32; 2]) -> Self {
        let hex_side = match topology {
            Topology::Hex(stagger) => cell[stagger.axis().index()] / 2,
            _ => 0,
        };
        Self { cell, hex_side }
    }

    /// The distance from one column, and from one row, to the next.
    pub(crate) fn pitch(&self, topology: Topology) -> [i64; 2] {
        let Topology::Hex(stagger) = topology else { return self.cell.map(i64::from) };
        let mut pitch = self.cell.map(|length| i64::from(length & !1));
        let (axis, side) = (stagger.axis().index(), i64::from(self.hex_side));
        pitch[axis] = (pitch[axis] - side) / 2 + side;
        pitch.map(|length| length.max(1))
    }

    /// The top left of a cell's box.
    #[inline]
    pub(crate) fn origin(&self, topology: Topology, pitch: [i64; 2], cell: [i64; 2]) -> [i64; 2] {
        let mut origin = [cell[0] * pitch[0], cell[1] * pitch[1]];
        if let Topology::Hex(stagger) = topology
            && stagger.is_shifted(cell[stagger.axis().index()])
        {
            let across = 1 - stagger.axis().index();
            origin[across] += pitch[across] / 2;
        }
        origin
    }

    pub(crate) fn picture_size(&self, shape: &Shape) -> [u64; 2] {
        let (topology, pitch) = (shape.topology(), self.pitch(shape.topology()));
        let mut size = [0, 1].map(|axis| i64::from(shape.size()[axis]) * pitch[axis]);
        if let Topology::Hex(stagger) = topology {
            let (along, across) = (stagger.axis().index(), 1 - stagger.axis().index());
            size[along] += (pitch[along] - i64::from(self.hex_side)).max(0);
            if shape.size()[along] > 1 || stagger.is_shifted(0) {
                size[across] += pitch[across] / 2;
            }
        }
        size.map(i64::unsigned_abs)
    }
}
