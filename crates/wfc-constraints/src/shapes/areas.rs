//! The areas that certain links form, kept up to date through undoing and repair.

use smallvec::SmallVec;
use wfc_core::grid::{CellId, Grid, Side};

use super::ways::{Link, Ways, has, links};

#[derive(Clone, Copy, Debug)]
struct Label {
    cells: u32,
    /// A link was cut, so its cells may be in several areas. They are told apart when asked for.
    may_be_split: bool,
}

/// An area that is open toward a cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Offer {
    pub(super) side: Side,
    pub(super) area: u32,
    pub(super) size: usize,
}

/// Each cell has the label of its area; one with no link is an area by itself.
#[derive(Clone, Debug, Default)]
pub(super) struct Areas {
    /// For each cell, the sides of the links that have been joined.
    joined: Vec<u32>,
    label_of: Vec<u32>,
    labels: Vec<Label>,
    unused: Vec<u32>,
    /// Cells that may have a certain link that is not joined yet.
    pending: Vec<CellId>,
    stack: Vec<CellId>,
    /// The cells visited since the work was last counted.
    pub(super) work: usize,
}

impl Areas {
    pub(super) fn new(grid: &Grid) -> Self {
        let cells = grid.cell_count();
        Self {
            joined: vec![0; cells],
            label_of: (0..cells as u32).collect(),
            labels: vec![Label { cells: 1, may_be_split: false }; cells],
            ..Self::default()
        }
    }

    /// Takes in a cell whose certain sides have changed.
    pub(super) fn update(&mut self, grid: &Grid, ways: &Ways, cell: CellId) {
        let certain = ways.of(cell).certain;
        if certain != 0 {
            self.pending.push(cell);
        }
        if self.joined[cell.index()] & !certain != 0 {
            for link in links(grid, cell) {
                if self.is_joined(&link) && !has(certain, link.side) {
                    self.cut(grid, link);
                }
            }
        }
    }

    fn is_joined(&self, link: &Link) -> bool {
        has(self.joined[link.cell.index()], link.side)
    }

    fn cut(&mut self, grid: &Grid, link: Link) {
        self.joined[link.cell.index()] &= !(1 << link.side.index());
        self.joined[link.other.index()] &= !(1 << link.back.index());
        match [link.cell, link.other].into_iter().find(|end| self.joined[end.index()] == 0) {
            Some(alone) => self.give_new_label(grid, alone),
            None => self.labels[self.label_of[link.cell.index()] as usize].may_be_split = true,
        }
    }

    /// A certain link that is not joined yet. It comes again until it is joined or undone.
    pub(super) fn next_link(&mut self, grid: &Grid, ways: &Ways) -> Option<Link> {
        while let Some(&cell) = self.pending.last() {
            let new = links(grid, cell).find(|link| ways.is_certain(link) && !self.is_joined(link));
            if new.is_some() {
                return new;
            }
            self.pending.pop();
        }
        None
    }

    pub(super) fn join(&mut self, grid: &Grid, link: Link) {
        let (mut smaller, mut larger) = (link.cell, link.other);
        if self.size(grid, smaller) > self.size(grid, larger) {
            std::mem::swap(&mut smaller, &mut larger);
        }
        self.relabel(grid, smaller, self.label_of[larger.index()]);
        self.joined[link.cell.index()] |= 1 << link.side.index();
        self.joined[link.other.index()] |= 1 << link.back.index();
    }

    /// A number that the cells of one area share.
    pub(super) fn area(&mut self, grid: &Grid, cell: CellId) -> u32 {
        if self.labels[self.label_of[cell.index()] as usize].may_be_split {
            self.give_new_label(grid, cell);
        }
        self.label_of[cell.index()]
    }

    /// How many cells the area of `cell` has.
    pub(super) fn size(&mut self, grid: &Grid, cell: CellId) -> usize {
        let area = self.area(grid, cell);
        self.labels[area as usize].cells as usize
    }

    /// A size that the area of `cell` has at least, which costs no search.
    pub(super) fn least_size(&self, cell: CellId) -> usize {
        let label = self.labels[self.label_of[cell.index()] as usize];
        if label.may_be_split { 1 } else { label.cells as usize }
    }

    /// The areas that `cell` would newly join by opening toward them.
    pub(super) fn offers(
        &mut self,
        grid: &Grid,
        ways: &Ways,
        cell: CellId,
    ) -> SmallVec<[Offer; 6]> {
        let mut offers = SmallVec::new();
        for link in links(grid, cell) {
            if has(ways.of(link.other).certain, link.back) && !self.is_joined(&link) {
                let area = self.area(grid, link.other);
                offers.push(Offer { side: link.side, area, size: self.size(grid, link.other) });
            }
        }
        offers
    }

    fn give_new_label(&mut self, grid: &Grid, cell: CellId) {
        let label = self.unused.pop().unwrap_or(self.labels.len() as u32);
        let empty = Label { cells: 0, may_be_split: false };
        match self.labels.get_mut(label as usize) {
            Some(reused) => *reused = empty,
            None => self.labels.push(empty),
        }
        self.relabel(grid, cell, label);
    }

    /// Labels `start` and all that is joined to it.
    fn relabel(&mut self, grid: &Grid, start: CellId, label: u32) {
        self.stack.push(start);
        while let Some(cell) = self.stack.pop() {
            let old = std::mem::replace(&mut self.label_of[cell.index()], label);
            if old == label {
                continue;
            }
            self.work += 1;
            self.labels[label as usize].cells += 1;
            self.labels[old as usize].cells -= 1;
            if self.labels[old as usize].cells == 0 {
                self.unused.push(old);
            }
            let joined = self.joined[cell.index()];
            let linked = grid.neighbours(cell).filter(|&(side, _)| has(joined, side));
            self.stack.extend(linked.map(|(_, other)| other));
        }
    }
}
