use wfc_core::grid::{CellId, Grid};
use wfc_core::tiles::{Map, Rules, TileGroup};
use wfc_core::{Constraint, Narrowing, Presence, Violation};

use super::finished;
use super::ways::{Ways, has, links};
use crate::Passage;
use crate::groups::holds_one_of;

/// Every walkable cell is linked to two neighbours or more.
///
/// ```
/// # use wfc_constraints::{NoDeadEnds, Passage, core::tiles::TileId};
/// # let [corridor, stairs] = [0, 1].map(TileId::new);
/// let all_lead_on = NoDeadEnds::new(Passage::tiles([corridor, stairs])).except(stairs);
/// ```
#[derive(Clone, Debug)]
pub struct NoDeadEnds {
    ways: Ways,
    /// The walkable tiles that must lead on.
    through: TileGroup,
    /// Cells that may have too few links.
    pending: Vec<CellId>,
}

impl NoDeadEnds {
    /// No cell of `passage` is a dead end. A side that is open to the map's border is no link.
    pub fn new(passage: Passage) -> Self {
        Self { through: passage.walkable.clone(), ways: Ways::new(passage), pending: Vec::new() }
    }

    /// Lets a way end at these tiles, such as stairs or a river's spring.
    #[must_use]
    pub fn except(self, ends: impl Into<TileGroup>) -> Self {
        Self { through: self.through.difference(&ends.into()), ..self }
    }

    /// Bans the tiles from a cell with fewer than two ways, and opens both when it has just two.
    fn narrow(&self, grid: &Grid, cell: CellId, wave: &mut Narrowing<'_>) -> Result<(), Violation> {
        let possible = || links(grid, cell).filter(|link| self.ways.is_possible(link));
        let count = possible().count();
        if count > 2 {
            return Ok(());
        }
        match (wave.presence(cell, &self.through), count) {
            (Presence::Never, _) | (Presence::Maybe, 2) => Ok(()),
            (Presence::Always, 2) => {
                let ends = possible().flat_map(|link| [(cell, link.side), (link.other, link.back)]);
                for (end, side) in ends {
                    if !has(self.ways.of(end).certain, side) {
                        wave.restrict(end, self.ways.passage.open_on(side))?;
                    }
                }
                Ok(())
            }
            _ => wave.ban(cell, &self.through),
        }
    }
}

impl Constraint for NoDeadEnds {
    fn describe(&self, rules: &Rules) -> String {
        format!("no dead end at {}", rules.describe(&self.through))
    }

    fn start(&mut self, grid: &Grid, rules: &Rules) -> Result<(), String> {
        self.pending.clear();
        self.ways.start(grid, rules)
    }

    fn enforce(&mut self, changed: &[CellId], wave: &mut Narrowing<'_>) -> Result<(), Violation> {
        let grid = wave.grid().clone();
        for &cell in changed {
            let before = self.ways.update(cell, wave);
            self.pending.extend(self.ways.cut_off(&grid, cell, before));
            if self.ways.of(cell).walkable != Presence::Never {
                self.pending.push(cell);
            }
        }
        while let Some(&cell) = self.pending.last() {
            self.narrow(&grid, cell, wave)?;
            self.pending.pop();
        }
        Ok(())
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn holds(&self, map: &Map) -> bool {
        let mut cells = map.grid().cells().filter(|&cell| holds_one_of(map, cell, &self.through));
        cells.all(|cell| finished::linked(&self.ways.passage, map, cell).count() >= 2)
    }
}
