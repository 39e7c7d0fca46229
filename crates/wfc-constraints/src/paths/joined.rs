use wfc_core::grid::{CellId, Grid, Side};
use wfc_core::tiles::{Map, Rules, TileId};
use wfc_core::{Constraint, Narrowing, Quota, Violation, Wave};

use super::links::{Links, Openings};
use super::reachability::Reachability;
use super::way::{Way, span};
use super::{Passage, route};
use crate::groups::{check_cells, rule_out};

/// A choice that breaks a way is vetoed unless a detour shows within this many cells.
const NEARBY: usize = 64;

/// This many steps of a way are scanned in the time that one cell is visited.
const STEPS_PER_WORK: usize = 16;

/// A path joins some cells. Other walkable cells may lie anywhere.
///
/// It plans a winding way that is still possible, favours tiles that keep it, and makes a detour
/// where the rest of the map cuts it.
///
/// ```
/// # use wfc_constraints::core::{grid::CellId, tiles::TileId};
/// # use wfc_constraints::{Joined, Passage};
/// # let (spring, mouth, water) = (CellId::new(0), CellId::new(99), TileId::new(0));
/// let river = Joined::new([spring, mouth], Passage::tiles(water));
/// ```
#[derive(Clone, Debug)]
pub struct Joined {
    ends: Vec<CellId>,
    passage: Passage,
    links: Links,
    /// The way from each end to the next, for as many as are planned.
    ways: Vec<Way>,
    /// For each cell, the sides that a way leaves it through.
    needed: Vec<u32>,
    /// The cells that have lost such a side since the ways were last whole.
    cut: Vec<CellId>,
    /// The way and the step of it up to which the solver has been led.
    led: (usize, usize),
    /// The ends with no way between them, or twice the end that cannot be walked on.
    failed: Option<[CellId; 2]>,
    reachability: Reachability,
}

impl Joined {
    /// Each of `cells` is walkable, and reachable from the others through `passage`.
    pub fn new(cells: impl IntoIterator<Item = CellId>, passage: Passage) -> Self {
        Self {
            ends: cells.into_iter().collect(),
            passage,
            links: Links::default(),
            ways: Vec::new(),
            needed: Vec::new(),
            cut: Vec::new(),
            led: (0, 0),
            failed: None,
            reachability: Reachability::default(),
        }
    }

    /// Plans way `index`, or replaces the broken stretch of it.
    fn mend(&mut self, index: usize, wave: &mut Narrowing<'_>) -> Result<(), Violation> {
        let ends = [self.ends[index], self.ends[index + 1]];
        self.failed = Some(ends);
        let Some(way) = self.ways.get_mut(index) else {
            let salt = wave.random();
            let (way, visited) = route::plan(&self.links, wave.grid(), ends, salt);
            wave.spend(visited);
            let Some(way) = way else {
                let (cell, visited) =
                    route::first_obstacle(&self.links, wave.grid(), ends[0], |cell| {
                        cell == ends[1]
                    });
                wave.spend(visited);
                return Err(Violation::at(cell));
            };
            let way = Way::new(&way, &self.links, wave.grid());
            way.mark(&span(way.cells()), &mut self.needed);
            self.ways.push(way);
            return Ok(());
        };
        wave.spend(way.len() / STEPS_PER_WORK);
        let Some(stretch) = way.broken(&span(self.cut.iter().copied()), &self.links) else {
            return Ok(());
        };
        let budget = if wave.may_veto() { NEARBY } else { usize::MAX };
        let sides = [way.cell(*stretch.start()), way.cell(*stretch.end())];
        let is_settled = self.reachability.run(&self.links, wave.grid(), &sides, budget);
        wave.spend(self.reachability.visited());
        let objection = if is_settled { Violation::at } else { Violation::veto };
        let detour = self.reachability.way().ok_or(objection(way.cell(stretch.start() + 1)))?;
        let touched = way.replace(stretch, &detour, &self.links, wave.grid());
        touched.iter().for_each(|cell| self.needed[cell.index()] = 0);
        let touched = span(touched.iter().copied());
        self.ways.iter().for_each(|way| way.mark(&touched, &mut self.needed));
        Ok(())
    }
}

impl Constraint for Joined {
    fn describe(&self, rules: &Rules) -> String {
        format!("{} cells joined by {}", self.ends.len(), rules.describe(&self.passage.walkable))
    }

    fn start(&mut self, grid: &Grid, rules: &Rules) -> Result<(), String> {
        check_cells(&self.ends, grid)?;
        if self.ends.len() < 2 {
            return Err("it needs at least two cells".to_owned());
        }
        (self.ways, self.needed, self.cut) = (Vec::new(), vec![0; grid.cell_count()], Vec::new());
        self.led = (0, 0);
        self.links.start(&self.passage, grid, rules)
    }

    fn enforce(&mut self, changed: &[CellId], wave: &mut Narrowing<'_>) -> Result<(), Violation> {
        for &cell in changed {
            let now = Openings::of(cell, &self.passage, wave);
            self.links.cells[cell.index()] = now;
            if self.needed[cell.index()] & !now.sides() != 0 {
                self.cut.push(cell);
            }
        }
        for &end in self.ends.iter().filter(|&&end| !self.links.of(end).is_required()) {
            self.failed = Some([end; 2]);
            wave.restrict(end, &self.passage.walkable)?;
        }
        let is_cut = |cell: &CellId| self.needed[cell.index()] & !self.links.of(*cell).sides() != 0;
        self.cut.retain(is_cut);
        if !self.cut.is_empty() || self.ways.len() + 1 < self.ends.len() {
            (0..self.ends.len() - 1).try_for_each(|index| self.mend(index, wave))?;
            self.cut.clear();
        }
        Ok(())
    }

    fn weigh(&mut self, cell: CellId, tiles: &[TileId], weights: &mut [f64], wave: &Wave) {
        let needed = self.needed[cell.index()];
        if needed != 0 {
            let is_needed = |side: &Side| needed >> side.index() & 1 == 1;
            let sides = wave.grid().compass().sides().filter(is_needed);
            rule_out(tiles, weights, |tile| {
                !sides.clone().all(|side| self.passage.is_open(tile, side))
            });
        }
    }

    fn lead(&mut self, _: &Wave) -> Option<CellId> {
        let (way, step) = &mut self.led;
        if *step >= self.ways.get(*way)?.len() {
            (*way, *step) = (*way + 1, 0);
        }
        *step += 1;
        Some(self.ways.get(*way)?.cell(*step - 1))
    }

    fn explain(&self, wave: &Wave) -> Option<String> {
        let [from, to] = self.failed?.map(|end| wave.grid().describe(end));
        Some(if from == to {
            format!("{from} cannot hold such a tile; move that end")
        } else {
            format!("{from} is walled off from {to}; open a way between them")
        })
    }

    fn rules_out(&self, quota: &Quota, wave: &Wave) -> Option<String> {
        let first = *self.ends.first().filter(|_| self.passage.walkable.is_subset(&quota.tiles))?;
        route::too_long(&self.links, wave, first, |cell| self.ends.contains(&cell), quota)
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn holds(&self, map: &Map) -> bool {
        self.ends.first().is_none_or(|&first| {
            let reached = self.passage.reach(map, first);
            self.ends.iter().all(|end| reached.get(end.index()) == Some(&true))
        })
    }
}
