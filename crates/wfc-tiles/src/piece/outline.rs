use wfc_grid::{Position, Side, Topology};

use crate::Transform;

/// The cells of a box that a piece covers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Outline {
    size: [u32; 3],
    /// In cell order.
    offsets: Vec<Position>,
}

fn cell_order([x, y, z]: Position) -> Position {
    [z, y, x]
}

impl Outline {
    pub(super) fn new(size: [u32; 3], offsets: Vec<Position>) -> Self {
        Self { size, offsets }
    }

    pub(crate) fn size(&self) -> [u32; 3] {
        self.size
    }

    pub(crate) fn offsets(&self) -> &[Position] {
        &self.offsets
    }

    pub(super) fn index_of(&self, offset: Position) -> Option<usize> {
        self.offsets.binary_search_by_key(&cell_order(offset), |&at| cell_order(at)).ok()
    }

    /// The index of the covered cell on `side` of `offset`.
    pub(crate) fn beside(&self, offset: Position, side: Side) -> Option<usize> {
        let step = Topology::Cube.step([0; 3], side)?;
        let [x, y, z] = [0, 1, 2].map(|axis| offset[axis].checked_add_signed(step[axis] as i32));
        self.index_of([x?, y?, z?])
    }

    /// The transformed outline, and for each of its cells the index of the one that it came from.
    pub(crate) fn transformed(&self, transform: Transform) -> (Self, Vec<usize>) {
        let moved = |index: usize| transform.position(self.offsets[index], self.size);
        let mut sources: Vec<usize> = (0..self.offsets.len()).collect();
        sources.sort_by_cached_key(|&index| cell_order(moved(index)));
        let offsets = sources.iter().copied().map(moved).collect();
        (Self { size: transform.size(self.size), offsets }, sources)
    }

    /// Whether there is a cell, and each can be reached from every other.
    pub(super) fn is_connected(&self) -> bool {
        let mut reached = vec![false; self.offsets.len()];
        let mut stack = Vec::from_iter(self.offsets.first().map(|_| 0));
        while let Some(index) = stack.pop() {
            if !std::mem::replace(&mut reached[index], true) {
                let sides = (0..6).map(Side::new);
                stack.extend(sides.filter_map(|side| self.beside(self.offsets[index], side)));
            }
        }
        !reached.is_empty() && !reached.contains(&false)
    }

    /// Whether it has cells, joined, in order and within its size.
    #[cfg(feature = "serde")]
    pub(super) fn is_well_formed(&self) -> bool {
        let is_inside = |at: &Position| (0..3).all(|axis| at[axis] < self.size[axis]);
        let is_in_order = self.offsets.is_sorted_by(|&a, &b| cell_order(a) < cell_order(b));
        is_in_order && self.offsets.iter().all(is_inside) && self.is_connected()
    }
}
