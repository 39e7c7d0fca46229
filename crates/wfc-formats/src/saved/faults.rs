//! What is wrong with a saved map.

use std::fmt;

use wfc_grid::{CellId, Side};
use wfc_tiles::TileId;

use super::SavedMap;

/// One thing that makes a map invalid. It displays as `x,y: what is wrong`.
#[derive(Clone, Copy)]
pub struct Fault<'a> {
    map: &'a SavedMap<'a>,
    /// Where it is.
    pub cell: CellId,
    /// What it is.
    pub kind: FaultKind,
}

/// The kinds of [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// The file leaves the cell open.
    Gap,
    /// The file has a tile, or a pattern of pixels, that the rules do not.
    Unknown,
    /// The tile on this side may not stand there.
    Pair(Side),
    /// The tile breaks the plan's restriction with this index.
    Restriction(usize),
}

impl SavedMap<'_> {
    /// Every fault: cells without a tile, illegal pairs (each once), then broken borders and
    /// pins. A map with none is valid.
    pub fn faults(&self) -> impl Iterator<Item = Fault<'_>> {
        let (grid, rules) = (self.plan.grid(), &self.plan.model.rules);
        let tile = |cell: CellId| self.tiles[cell.index()];
        let pairs = grid.cells().flat_map(move |cell| {
            let is_illegal = move |&(side, other): &(Side, CellId)| {
                let once = (cell, side) < (other, grid.compass().opposite(side));
                once && tile(cell).zip(tile(other)).is_some_and(|(a, b)| !rules.allows(a, side, b))
            };
            let illegal = grid.neighbours(cell).filter(is_illegal);
            illegal.map(move |(side, _)| Fault { map: self, cell, kind: FaultKind::Pair(side) })
        });
        let broken = self.plan.restrictions().iter().enumerate().flat_map(move |(index, only)| {
            let breaks =
                move |&&cell: &&CellId| tile(cell).is_some_and(|at| !only.tiles().contains(at));
            let kind = FaultKind::Restriction(index);
            only.cells().iter().filter(breaks).map(move |&cell| Fault { map: self, cell, kind })
        });
        self.gaps().chain(pairs).chain(broken)
    }

    pub(super) fn gaps(&self) -> impl Iterator<Item = Fault<'_>> {
        self.plan.grid().cells().filter(|cell| self.tiles[cell.index()].is_none()).map(|cell| {
            let kind =
                if self.strange.contains(&cell) { FaultKind::Unknown } else { FaultKind::Gap };
            Fault { map: self, cell, kind }
        })
    }
}

impl fmt::Display for Fault<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (plan, grid) = (&self.map.plan, self.map.plan.grid());
        let name = |cell: CellId| {
            let tile: Option<TileId> = self.map.tiles.get(cell.index()).copied().flatten();
            tile.map(|tile| plan.model.rules.name(tile)).unwrap_or_default()
        };
        write!(f, "{}: ", grid.describe(self.cell))?;
        match self.kind {
            FaultKind::Gap => f.write_str("nothing is painted here"),
            FaultKind::Unknown if plan.model.patterns.is_some() => {
                f.write_str("the pattern that starts here is not in the sample")
            }
            FaultKind::Unknown => f.write_str("this is no tile of the rules"),
            FaultKind::Pair(side) => {
                let other = grid.neighbour(self.cell, side).unwrap_or(self.cell);
                let (tile, side) = (name(self.cell), grid.compass().name(side));
                write!(
                    f,
                    "{tile} may not have {} to its {side}, at {}",
                    name(other),
                    grid.describe(other)
                )
            }
            FaultKind::Restriction(index) => {
                let Some(only) = plan.restrictions().get(index) else { return Ok(()) };
                let (label, allowed) = (only.label(), plan.model.rules.describe(only.tiles()));
                write!(
                    f,
                    "{} breaks {}, which allows {allowed}",
                    name(self.cell),
                    label.unwrap_or_default()
                )
            }
        }
    }
}

impl fmt::Debug for Fault<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
