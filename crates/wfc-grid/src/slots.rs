use crate::{CellId, Compass, Shape, Side};

/// The offset of an empty slot: it leads past every cell of every grid.
const BORDER: u32 = 1 << 31;

/// Each cell's neighbours by side, in the form that a solver's inner loop reads.
///
/// A slot holds the offset to a neighbour. Cells of a regular grid that lie alike toward its
/// borders share their offsets, so that such a grid costs one byte a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slots {
    /// Each cell's row of `offsets`. When empty, every cell has a row of its own.
    classes: Vec<u8>,
    offsets: Vec<[u32; Self::GROUP]>,
    groups: usize,
}

impl Slots {
    /// Sides are read this many at a time; the last group is padded with empty slots.
    pub const GROUP: usize = 4;

    fn empty(compass: &Compass) -> Self {
        let groups = compass.side_count().div_ceil(Self::GROUP);
        Self { classes: Vec::new(), offsets: Vec::new(), groups }
    }

    pub(crate) fn listed(
        compass: &Compass,
        cell_count: usize,
        neighbour: impl Fn(usize, Side) -> Option<usize>,
    ) -> Self {
        let mut slots = Self::empty(compass);
        for cell in 0..cell_count {
            slots.push_row(cell, |side| neighbour(cell, side));
        }
        slots
    }

    pub(crate) fn regular(compass: &Compass, shape: &Shape) -> Self {
        // Along each axis a cell is first, last, or an odd or even one between.
        let size = shape.size();
        let kind = |axis: usize, at: u32| match at {
            0 => 0,
            _ if at + 1 == size[axis] => 3,
            _ => 2 - (at & 1) as u8,
        };
        let example = |axis: usize, kind: u32| if kind == 3 { size[axis] - 1 } else { kind };

        let mut slots = Self::empty(compass);
        for class in 0..if size[2] == 1 { 16 } else { 64 } {
            let position = [0, 1, 2].map(|axis| example(axis, class >> (2 * axis) & 3));
            let cell = shape.index_of(position).unwrap_or(0);
            slots.push_row(cell, |side| shape.index_of(shape.neighbour(position, side)?));
        }
        let columns: Vec<u8> = (0..size[0]).map(|x| kind(0, x)).collect();
        slots.classes.reserve_exact(shape.volume());
        for z in 0..size[2] {
            for y in 0..size[1] {
                let row = kind(1, y) << 2 | kind(2, z) << 4;
                slots.classes.extend(columns.iter().map(|column| column | row));
            }
        }
        slots
    }

    fn push_row(&mut self, cell: usize, neighbour: impl Fn(Side) -> Option<usize>) {
        self.offsets.extend((0..self.groups).map(|group| {
            std::array::from_fn(|lane| {
                neighbour(Side::new(group * Self::GROUP + lane))
                    .map_or(BORDER, |other| other.wrapping_sub(cell) as u32)
            })
        }));
    }

    /// How many groups of sides a cell has.
    #[inline]
    pub fn groups(&self) -> usize {
        self.groups
    }

    /// The neighbours of `cell` on one group of sides. An empty slot gives a number past the
    /// grid's last cell.
    ///
    /// # Panics
    /// May panic when the grid has no such cell or group, so only the solver's crates call it.
    #[inline(always)]
    pub fn group(&self, cell: CellId, group: usize) -> [CellId; Self::GROUP] {
        let [a, b, c, d] = self.offsets[self.row(cell) * self.groups + group];
        let reach = |offset| Self::reach(cell, offset);
        [reach(a), reach(b), reach(c), reach(d)]
    }

    /// The slots of a cell that the grid has, by side.
    #[inline(always)]
    pub(crate) fn offsets(&self, cell: CellId) -> &[u32] {
        self.offsets[self.row(cell) * self.groups..][..self.groups].as_flattened()
    }

    /// Where a slot of `cell` leads.
    #[inline(always)]
    pub fn reach(cell: CellId, offset: u32) -> CellId {
        CellId::new(offset.wrapping_add(cell.index() as u32) as usize)
    }

    #[inline(always)]
    fn row(&self, cell: CellId) -> usize {
        self.classes.get(cell.index()).map_or(cell.index(), |&class| class.into())
    }

    /// Like [`group`](Self::group), but each neighbour has yet to be [reached](Self::reach).
    #[inline(always)]
    pub fn group_offsets(&self, cell: CellId, group: usize) -> &[u32; Self::GROUP] {
        let row = self.classes.get(cell.index()).map_or(cell.index(), |&class| class.into());
        &self.offsets[row * self.groups + group]
    }
}
