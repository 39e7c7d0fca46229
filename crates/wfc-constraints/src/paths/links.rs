//! The links that are still possible, as a constraint last saw them.

use wfc_core::grid::{CellId, Grid, Side, Slots};
use wfc_core::tiles::Rules;
use wfc_core::{Presence, Wave};

use super::Passage;
use super::passage::MAX_SIDES;

/// The sides on which a cell may be open, and whether it is certain to be walkable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Openings(u32);

impl Openings {
    const REQUIRED: u32 = 1 << MAX_SIDES;

    pub(super) fn of(cell: CellId, passage: &Passage, wave: &Wave) -> Self {
        let required = match wave.presence(cell, &passage.walkable) {
            Presence::Never => return Self(0),
            Presence::Maybe => 0,
            Presence::Always => Self::REQUIRED,
        };
        let mut sides = !Self::REQUIRED;
        for (side, tiles) in passage.open.iter().enumerate() {
            sides &= !(u32::from(wave.presence(cell, tiles) == Presence::Never) << side);
        }
        Self(sides | required)
    }

    pub(super) fn sides(self) -> u32 {
        self.0 & !Self::REQUIRED
    }

    pub(super) fn is_possible(self) -> bool {
        self.0 != 0
    }

    pub(super) fn is_required(self) -> bool {
        self.0 & Self::REQUIRED != 0
    }

    /// These openings, with the sides of `earlier` not yet closed.
    pub(super) fn before_losing(self, earlier: Self) -> Self {
        Self(self.0 | earlier.sides())
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Links {
    pub(super) cells: Vec<Openings>,
    /// For each side, the bit of the side that faces it.
    facing: Vec<u32>,
}

impl Links {
    pub(super) fn start(
        &mut self,
        passage: &Passage,
        grid: &Grid,
        rules: &Rules,
    ) -> Result<(), String> {
        passage.check(grid, rules)?;
        let compass = grid.compass();
        self.cells = vec![Openings::default(); grid.cell_count()];
        self.facing = compass.sides().map(|side| 1 << compass.opposite(side).index()).collect();
        Ok(())
    }

    #[inline]
    pub(super) fn of(&self, cell: CellId) -> Openings {
        self.cells[cell.index()]
    }

    /// Visits the neighbours that `cell` may be linked to.
    #[inline(always)]
    pub(super) fn for_each(&self, grid: &Grid, cell: CellId, visit: impl FnMut(Side, CellId)) {
        self.for_each_through(grid, cell, self.of(cell).sides(), visit);
    }

    /// Visits the neighbours on `sides` that are open toward `cell`.
    #[inline(always)]
    pub(super) fn for_each_through(
        &self,
        grid: &Grid,
        cell: CellId,
        sides: u32,
        mut visit: impl FnMut(Side, CellId),
    ) {
        for (group, facing) in self.facing.chunks(Slots::GROUP).enumerate() {
            for (lane, (other, facing)) in
                grid.slots().group(cell, group).into_iter().zip(facing).enumerate()
            {
                let side = group * Slots::GROUP + lane;
                let far = self.cells.get(other.index()).map_or(0, |far| far.0);
                if (sides >> side & 1 != 0) & (far & facing != 0) {
                    visit(Side::new(side), other);
                }
            }
        }
    }

    /// The side through which `from` may be linked to `to`.
    pub(super) fn side_toward(&self, grid: &Grid, from: CellId, to: CellId) -> Option<Side> {
        let mut found = None;
        self.for_each(grid, from, |side, other| found = found.or((other == to).then_some(side)));
        found
    }
}
