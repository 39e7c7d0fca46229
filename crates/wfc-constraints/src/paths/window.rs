//! The cells near one cell of a square grid, as the bits of one word.
//!
//! Most questions of whether a way round exists are settled here, by a few shifts.

use wfc_core::grid::{CellId, Grid, Topology};

/// How far a window reaches from its middle. Each row takes a byte, whose last bit stays clear.
const REACH: usize = 3;
const MIDDLE: u64 = 1 << (8 * REACH + REACH);
const EDGE: u64 = 0x007f_4141_4141_417f;

/// What a window shows of the neighbours of its middle, once that is closed.
#[derive(PartialEq, Eq)]
pub(super) enum Verdict {
    /// They are linked without it.
    Linked,
    /// Two of them lead out of the window, and do not meet in it.
    Apart,
    /// One of them may be enclosed.
    Unclear,
}

/// One bit for each cell that may be walkable, with a closed margin all round.
#[derive(Clone, Debug)]
pub(super) struct Windows {
    bytes: Vec<u8>,
    width: u32,
    /// The bits in one row.
    stride: usize,
}

fn spread(cells: u64) -> u64 {
    cells | cells << 1 | cells >> 1 | cells << 8 | cells >> 8
}

impl Windows {
    /// `None` unless the grid is a whole rectangle that does not wrap.
    pub(super) fn of(grid: &Grid) -> Option<Self> {
        let shape = grid.shape().filter(|shape| shape.topology() == Topology::Square)?;
        let [width, height, _] = shape.size();
        let stride = (width as usize + 2 * REACH).next_multiple_of(8);
        let is_plain = shape.volume() == grid.cell_count() && !shape.wrap().contains(&true);
        is_plain.then(|| Self {
            bytes: vec![0; stride / 8 * (height as usize + 2 * REACH) + 1],
            width,
            stride,
        })
    }

    /// The bit at the top left of a cell's window.
    #[inline]
    fn corner(&self, cell: CellId) -> usize {
        let index = cell.index() as u32;
        (index / self.width) as usize * self.stride + (index % self.width) as usize
    }

    #[inline]
    pub(super) fn set(&mut self, cell: CellId, is_open: bool) {
        let bit = self.corner(cell) + REACH * self.stride + REACH;
        let byte = &mut self.bytes[bit / 8];
        *byte = *byte & !(1 << (bit % 8)) | u8::from(is_open) << (bit % 8);
    }

    #[inline]
    pub(super) fn judge(&self, cell: CellId) -> Verdict {
        let (corner, mut open) = (self.corner(cell), 0);
        for row in 0..=2 * REACH {
            let at = (corner + row * self.stride) / 8;
            let pair = u16::from_le_bytes([self.bytes[at], self.bytes[at + 1]]);
            open |= u64::from(pair >> (corner % 8) & 0x7f) << (8 * row);
        }
        open &= !MIDDLE;

        let (mut left, mut ways_out) = (spread(MIDDLE) & open, 0);
        let neighbours = left;
        while left != 0 {
            let (mut reached, mut before) = (left & left.wrapping_neg(), 0);
            while reached != before {
                before = reached;
                // Four steps at a time, which is the way round two corners.
                reached = (0..4).fold(reached, |reached, _| spread(reached) & open);
                if reached & neighbours == neighbours {
                    return Verdict::Linked;
                }
            }
            left &= !reached;
            ways_out += u32::from(reached & EDGE != 0);
        }
        match ways_out {
            _ if neighbours == 0 => Verdict::Linked,
            2.. => Verdict::Apart,
            _ => Verdict::Unclear,
        }
    }
}
