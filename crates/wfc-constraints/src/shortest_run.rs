use wfc_core::grid::{Axis, CellId, CubeDirection, Grid};
use wfc_core::tiles::{Map, Rules, TileGroup};
use wfc_core::{Constraint, Narrowing, Presence, Violation};

use crate::groups::{check_tiles, holds_one_of, lined_shape};

/// Each cell that holds one of some tiles is in a line of at least so many. For square and cube
/// grids. One along x and one along y give rooms a least width.
///
/// ```
/// # use wfc_constraints::core::{grid::Axis, tiles::TileId};
/// # let floor = TileId::new(0);
/// let roomy = [Axis::X, Axis::Y].map(|axis| wfc_constraints::ShortestRun::new(floor, axis, 3));
/// ```
#[derive(Clone, Debug)]
pub struct ShortestRun {
    tiles: TileGroup,
    axis: Axis,
    length: usize,
    seen: Vec<Presence>,
    /// Cells whose change is not yet dealt with.
    pending: Vec<CellId>,
}

impl ShortestRun {
    /// Runs along `axis` are at least `length` long. They continue across a wrapped edge, and end
    /// at a border.
    pub fn new(tiles: impl Into<TileGroup>, axis: Axis, length: usize) -> Self {
        Self { tiles: tiles.into(), axis, length, seen: Vec::new(), pending: Vec::new() }
    }

    fn directions(&self) -> [CubeDirection; 2] {
        use CubeDirection::{Down, East, North, South, Up, West};
        [[West, East], [North, South], [Down, Up]][self.axis.index()]
    }

    /// The cells after `cell` that one shortest run could share with it.
    fn line<'a>(
        &self,
        grid: &'a Grid,
        cell: CellId,
        direction: CubeDirection,
    ) -> impl Iterator<Item = CellId> + use<'a> {
        let next = move |at: &CellId| grid.neighbour(*at, direction).filter(|&next| next != cell);
        std::iter::successors(next(&cell), next).take(self.length.saturating_sub(1))
    }

    /// How far the run through `cell` reaches each way, counted no further than is needed.
    fn reach(&self, grid: &Grid, cell: CellId, is_member: impl Fn(CellId) -> bool) -> [usize; 2] {
        let [back, ahead] = self
            .directions()
            .map(|way| self.line(grid, cell, way).take_while(|&at| is_member(at)).count());
        // Around a short wrapped axis, both ways meet the same cells.
        let others = grid.shape().map_or(0, |shape| shape.size()[self.axis.index()] as usize - 1);
        if others < self.length - 1 { [0, 0] } else { [back, ahead] }
    }

    fn is_possible(&self, cell: CellId) -> bool {
        self.seen[cell.index()] != Presence::Never
    }

    /// Bans the tiles where a run has no room, and extends a run where it has room one way only.
    fn narrow(&self, grid: &Grid, cell: CellId, wave: &mut Narrowing<'_>) -> Result<(), Violation> {
        let [back, ahead] = self.reach(grid, cell, |at| self.is_possible(at));
        wave.spend(back + ahead);
        if back + 1 + ahead < self.length {
            return wave.ban(cell, &self.tiles);
        }
        if self.seen[cell.index()] == Presence::Always {
            for (direction, other_way) in self.directions().into_iter().zip([ahead, back]) {
                for at in self.line(grid, cell, direction).take(self.length - 1 - other_way) {
                    if self.seen[at.index()] != Presence::Always {
                        wave.restrict(at, &self.tiles)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// A cell that cannot be in a run ends those on both sides of it.
    fn narrow_beside(
        &self,
        grid: &Grid,
        cell: CellId,
        wave: &mut Narrowing<'_>,
    ) -> Result<(), Violation> {
        for direction in self.directions() {
            let run = self.line(grid, cell, direction).take_while(|&at| self.is_possible(at));
            for (steps, at) in run.enumerate() {
                let is_certain = self.seen[at.index()] == Presence::Always;
                if steps == 0 || is_certain {
                    self.narrow(grid, at, wave)?;
                }
                if is_certain {
                    break;
                }
            }
        }
        Ok(())
    }
}

impl Constraint for ShortestRun {
    fn describe(&self, rules: &Rules) -> String {
        let Self { length, axis, .. } = self;
        format!("at least {length} of {} in each line along {axis}", rules.describe(&self.tiles))
    }

    fn start(&mut self, grid: &Grid, rules: &Rules) -> Result<(), String> {
        check_tiles(&self.tiles, rules)?;
        lined_shape(grid, self.axis)?;
        if self.length == 0 {
            return Err("a run is at least 1 long".to_owned());
        }
        self.seen = vec![Presence::Maybe; grid.cell_count()];
        self.pending = grid.cells().collect();
        Ok(())
    }

    fn enforce(&mut self, changed: &[CellId], wave: &mut Narrowing<'_>) -> Result<(), Violation> {
        for &cell in changed {
            let now = wave.presence(cell, &self.tiles);
            if std::mem::replace(&mut self.seen[cell.index()], now) != now {
                self.pending.push(cell);
            }
        }
        let grid = wave.grid().clone();
        while let Some(&cell) = self.pending.last() {
            if self.is_possible(cell) {
                self.narrow(&grid, cell, wave)?;
            } else {
                self.narrow_beside(&grid, cell, wave)?;
            }
            self.pending.pop();
        }
        Ok(())
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn holds(&self, map: &Map) -> bool {
        let is_member = |cell| holds_one_of(map, cell, &self.tiles);
        let is_long = |cell| {
            let [back, ahead] = self.reach(map.grid(), cell, is_member);
            back + 1 + ahead >= self.length
        };
        self.length == 0 || map.grid().cells().filter(|&cell| is_member(cell)).all(is_long)
    }
}
