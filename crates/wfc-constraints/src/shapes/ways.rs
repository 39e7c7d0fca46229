//! The possible and certain links, as a constraint last saw them.

use wfc_core::grid::{CellId, Grid, Side};
use wfc_core::tiles::Rules;
use wfc_core::{Presence, Wave};

use crate::Passage;

/// The sides on which a cell may be open, and must be, as bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Way {
    pub(super) walkable: Presence,
    pub(super) possible: u32,
    pub(super) certain: u32,
}

impl Way {
    const UNKNOWN: Self = Self { walkable: Presence::Maybe, possible: u32::MAX, certain: 0 };

    fn of(cell: CellId, passage: &Passage, wave: &Wave) -> Self {
        let walkable = wave.presence(cell, &passage.walkable);
        let mut way = match walkable {
            Presence::Never => return Self { walkable, possible: 0, certain: 0 },
            Presence::Maybe => Self::UNKNOWN,
            Presence::Always => Self { walkable, possible: u32::MAX, certain: u32::MAX },
        };
        for (side, open) in passage.open.iter().enumerate() {
            let presence = wave.presence(cell, open);
            way.possible &= !(u32::from(presence == Presence::Never) << side);
            way.certain &= !(u32::from(presence != Presence::Always) << side);
        }
        way
    }
}

/// One cell's link to a neighbour.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub(super) cell: CellId,
    pub(super) side: Side,
    pub(super) other: CellId,
    pub(super) back: Side,
}

pub(super) fn has(sides: u32, side: Side) -> bool {
    sides >> side.index() & 1 == 1
}

/// A link to each neighbour, open or not.
pub(super) fn links(grid: &Grid, cell: CellId) -> impl Iterator<Item = Link> {
    let link = move |(side, other)| Link { cell, side, other, back: grid.compass().opposite(side) };
    grid.neighbours(cell).map(link)
}

#[derive(Clone, Debug)]
pub(super) struct Ways {
    pub(super) passage: Passage,
    cells: Vec<Way>,
}

impl Ways {
    pub(super) fn new(passage: Passage) -> Self {
        Self { passage, cells: Vec::new() }
    }

    pub(super) fn start(&mut self, grid: &Grid, rules: &Rules) -> Result<(), String> {
        self.passage.check(grid, rules)?;
        self.cells = vec![Way::UNKNOWN; grid.cell_count()];
        Ok(())
    }

    pub(super) fn of(&self, cell: CellId) -> Way {
        self.cells[cell.index()]
    }

    /// Reads a cell from the wave. Returns what it was before.
    pub(super) fn update(&mut self, cell: CellId, wave: &Wave) -> Way {
        std::mem::replace(&mut self.cells[cell.index()], Way::of(cell, &self.passage, wave))
    }

    pub(super) fn is_possible(&self, link: &Link) -> bool {
        has(self.of(link.cell).possible, link.side) && has(self.of(link.other).possible, link.back)
    }

    pub(super) fn is_certain(&self, link: &Link) -> bool {
        has(self.of(link.cell).certain, link.side) && has(self.of(link.other).certain, link.back)
    }

    /// The neighbours that `cell` could be linked to when it was `before`, and no longer can.
    pub(super) fn cut_off(
        &self,
        grid: &Grid,
        cell: CellId,
        before: Way,
    ) -> impl Iterator<Item = CellId> {
        let lost = before.possible & !self.of(cell).possible;
        let was_linked =
            move |link: &Link| has(lost, link.side) && has(self.of(link.other).possible, link.back);
        links(grid, cell).filter(was_linked).map(|link| link.other)
    }
}
