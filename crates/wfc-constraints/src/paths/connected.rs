use wfc_core::grid::{CellId, Grid};
use wfc_core::tiles::{Map, Rules, TileGroup, TileId};
use wfc_core::{Company, Constraint, Narrowing, Quota, Violation, Wave};

use super::links::{Links, Openings};
use super::reachability::Reachability;
use super::window::{Verdict, Windows};
use super::{Passage, route, territory};
use crate::groups::{holds_one_of, rule_out};

/// A choice is vetoed unless a way round it shows within this many cells. Finding every long way
/// round would cost more than the rest of the solve, and leave a maze with hardly a loop.
/// Sparse walkable cells need long ways, so each restart looks four times as far.
const NEARBY: usize = 48;

/// All walkable cells form one area. The [crate docs](crate) show its use.
#[derive(Clone, Debug)]
pub struct Connected {
    passage: Passage,
    links: Links,
    /// One whole component of the possible links: the one that the area will lie in.
    main: Vec<bool>,
    has_main: bool,
    required: Required,
    /// Holds every possible cell outside `main`, as long as `main` has a required cell.
    outside: Vec<CellId>,
    losses: Vec<(CellId, Openings)>,
    stack: Vec<CellId>,
    reachability: Reachability,
    /// Where the grid and the passage are plain enough.
    windows: Option<Windows>,
    /// The rival areas, until the first choice is made and the map is shared with them.
    company: Option<Company>,
    /// For each cell, whether it is left to a rival. Empty when there are none.
    foreign: Vec<bool>,
}

/// How many cells are certain to be walkable.
#[derive(Clone, Copy, Debug, Default)]
struct Required {
    all: usize,
    in_main: usize,
}

impl Required {
    fn stranded(self) -> usize {
        self.all - self.in_main
    }
}

impl Connected {
    /// Every cell that `passage` can walk on is reachable from every other.
    pub fn new(passage: Passage) -> Self {
        Self {
            passage,
            links: Links::default(),
            main: Vec::new(),
            has_main: false,
            required: Required::default(),
            outside: Vec::new(),
            losses: Vec::new(),
            stack: Vec::new(),
            reachability: Reachability::default(),
            windows: None,
            company: None,
            foreign: Vec::new(),
        }
    }

    fn is_main(&self, cell: CellId) -> bool {
        self.main[cell.index()]
    }

    /// Changes a cell's openings and its place in `main`, and keeps the counts right.
    #[inline]
    fn update(&mut self, cell: CellId, openings: Openings, is_main: bool) {
        let (was_required, is_required) =
            (self.links.of(cell).is_required(), openings.is_required());
        self.required.all += usize::from(is_required);
        self.required.all -= usize::from(was_required);
        self.required.in_main += usize::from(is_required & is_main);
        self.required.in_main -= usize::from(was_required & self.is_main(cell));
        if let Some(windows) = &mut self.windows
            && openings.is_possible() != self.links.of(cell).is_possible()
        {
            windows.set(cell, openings.is_possible());
        }
        (self.links.cells[cell.index()], self.main[cell.index()]) = (openings, is_main);
    }

    /// Adds `start` and all that it is linked to to `main`. Returns how many cells that visited.
    fn flood(&mut self, grid: &Grid, start: CellId) -> usize {
        let mut visited = 0;
        self.stack.push(start);
        while let Some(cell) = self.stack.pop() {
            if visited == 0 || !self.is_main(cell) {
                visited += 1;
                self.update(cell, self.links.of(cell), true);
                self.links.for_each(grid, cell, |_, other| {
                    if !self.main[other.index()] {
                        self.stack.push(other);
                    }
                });
            }
        }
        visited
    }

    fn clear_main(&mut self) {
        self.main.fill(false);
        self.has_main = false;
        self.required.in_main = 0;
    }

    /// Makes `main` the component with the most required cells.
    fn choose_main(&mut self, wave: &mut Narrowing<'_>) {
        let (grid, mut best) = (wave.grid(), (0, CellId::default()));
        self.clear_main();
        for cell in grid.cells() {
            if self.links.of(cell).is_required() && !self.is_main(cell) {
                let before = self.required.in_main;
                self.flood(grid, cell);
                best = best.max((self.required.in_main - before, cell));
            }
        }
        self.clear_main();
        self.flood(grid, best.1);
        self.has_main = true;
        self.outside.clear();
        let is_outside =
            |cell: &CellId| !self.main[cell.index()] && self.links.of(*cell).is_possible();
        self.outside.extend(grid.cells().filter(is_outside));
        wave.spend(self.main.len());
    }

    /// Takes in what the changed cells have gained, and lists what they have lost.
    fn gain(&mut self, changed: &[CellId], wave: &mut Narrowing<'_>) {
        self.losses.clear();
        for &cell in changed {
            let (before, now) = (self.links.of(cell), Openings::of(cell, &self.passage, wave));
            let widened = now.before_losing(before);
            self.update(cell, widened, self.is_main(cell));
            if widened != now {
                self.losses.push((cell, now));
            }
            if widened.sides() != before.sides() {
                let mut touches_main = self.is_main(cell);
                self.links.for_each(wave.grid(), cell, |_, other| {
                    touches_main |= self.main[other.index()]
                });
                if touches_main {
                    let visited = self.flood(wave.grid(), cell);
                    wave.spend(visited);
                }
            }
            if now.is_possible() && !self.is_main(cell) {
                self.outside.push(cell);
            }
        }
    }

    /// Closes sides of a cell, and drops from `main` the pockets that this cuts off.
    fn lose(
        &mut self,
        cell: CellId,
        now: Openings,
        wave: &mut Narrowing<'_>,
    ) -> Result<(), Violation> {
        let (before, was_main) = (self.links.of(cell), self.is_main(cell));
        self.update(cell, now, was_main && now.is_possible());
        if !was_main || self.required.in_main == 0 {
            return Ok(());
        }
        // What the area loses in a rival's territory was never meant to be its own.
        let may_veto = wave.may_veto() && self.foreign.get(cell.index()) != Some(&true);
        match self.windows.as_ref().map_or(Verdict::Unclear, |windows| windows.judge(cell)) {
            Verdict::Linked => return Ok(()),
            Verdict::Apart if may_veto && wave.restarts() == 0 => {
                self.update(cell, now.before_losing(before), true);
                return Err(Violation::veto(cell));
            }
            Verdict::Apart | Verdict::Unclear => {}
        }
        self.stack.extend(now.is_possible().then_some(cell));
        let lost = before.sides() & !now.sides();
        self.links.for_each_through(wave.grid(), cell, lost, |_, other| self.stack.push(other));
        let nearby = NEARBY.saturating_mul(4_usize.saturating_pow(wave.restarts()));
        let budget = if may_veto { nearby } else { usize::MAX };
        let is_settled = self.reachability.run(&self.links, wave.grid(), &self.stack, budget);
        self.stack.clear();
        wave.spend(self.reachability.visited());
        // Walling in the only walkable cells would be valid, but would leave a dull map.
        let strands = || self.reachability.enclosed().any(|cell| self.links.of(cell).is_required());
        if may_veto && (!is_settled || strands()) {
            self.update(cell, now.before_losing(before), true);
            return Err(Violation::veto(cell));
        }
        let known = self.outside.len();
        self.outside.extend(self.reachability.enclosed());
        for index in known..self.outside.len() {
            let enclosed = self.outside[index];
            self.update(enclosed, self.links.of(enclosed), false);
        }
        Ok(())
    }

    /// Where to dig toward `main`, when the map was split from the start.
    fn obstacle(&self, wave: &mut Narrowing<'_>) -> CellId {
        let stranded = self.stranded().unwrap_or_default();
        let (cell, visited) =
            route::first_obstacle(&self.links, wave.grid(), stranded, |cell| self.is_main(cell));
        wave.spend(visited);
        cell
    }

    /// A cell that must be walkable and cannot reach `main`.
    fn stranded(&self) -> Option<CellId> {
        self.outside
            .iter()
            .copied()
            .rfind(|&cell| !self.is_main(cell) && self.links.of(cell).is_required())
    }
}

impl Constraint for Connected {
    fn describe(&self, rules: &Rules) -> String {
        format!("one connected area of {}", rules.describe(&self.passage.walkable))
    }

    fn start(&mut self, grid: &Grid, rules: &Rules) -> Result<(), String> {
        (self.main, self.required) = (vec![false; grid.cell_count()], Required::default());
        self.outside.clear();
        self.windows = Windows::of(grid).filter(|_| self.passage.open.is_empty());
        (self.company, self.foreign) = (None, Vec::new());
        self.links.start(&self.passage, grid, rules)
    }

    fn enforce(&mut self, changed: &[CellId], wave: &mut Narrowing<'_>) -> Result<(), Violation> {
        self.gain(changed, wave);
        if self.has_main && self.required.in_main == 0 {
            self.clear_main();
        }
        let mut cut = None;
        while let Some((cell, now)) = self.losses.pop() {
            let stranded = self.required.stranded();
            self.lose(cell, now, wave)?;
            cut = cut.or((self.required.stranded() > stranded).then_some(cell));
        }
        match self.required {
            // With no walkable cell yet the area may lie anywhere, and `main` means nothing.
            Required { all: 0, .. } => {
                self.outside.clear();
                return Ok(());
            }
            Required { in_main: 0, .. } => self.choose_main(wave),
            _ => {}
        }
        if self.required.stranded() > 0 {
            return Err(Violation::at(cut.unwrap_or_else(|| self.obstacle(wave))));
        }
        while let Some(cell) = self.outside.pop() {
            if !self.is_main(cell) {
                wave.ban(cell, &self.passage.walkable)?;
            }
        }
        Ok(())
    }

    fn weigh(&mut self, cell: CellId, tiles: &[TileId], weights: &mut [f64], wave: &Wave) {
        if let Some(company) = self.company.take() {
            self.foreign = territory::foreign_cells(&company, &self.passage.walkable, wave);
        }
        if self.foreign.get(cell.index()) == Some(&true) {
            rule_out(tiles, weights, |tile| self.passage.walkable.contains(tile));
        }
    }

    fn area(&self) -> Option<&TileGroup> {
        Some(&self.passage.walkable)
    }

    fn meet(&mut self, company: &Company) {
        let rivals = territory::rivals(company);
        self.company =
            (rivals.len() > 1 && rivals.contains(&&self.passage.walkable)).then(|| company.clone());
    }

    fn rules_out(&self, quota: &Quota, wave: &Wave) -> Option<String> {
        let is_required = |cell| self.links.of(cell).is_required();
        let is_counted = self.passage.walkable.is_subset(&quota.tiles);
        let first = wave.grid().cells().find(|&cell| is_counted && is_required(cell))?;
        route::too_long(&self.links, wave, first, is_required, quota)
    }

    fn explain(&self, wave: &Wave) -> Option<String> {
        let grid = wave.grid();
        let other =
            grid.cells().find(|&cell| self.is_main(cell) && self.links.of(cell).is_required())?;
        let (stranded, other) = (grid.describe(self.stranded()?), grid.describe(other));
        Some(format!("{stranded} is walled off from {other}; open a way between them"))
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn holds(&self, map: &Map) -> bool {
        let mut walkable =
            map.grid().cells().filter(|&cell| holds_one_of(map, cell, &self.passage.walkable));
        walkable.next().is_none_or(|first| {
            let reached = self.passage.reach(map, first);
            walkable.all(|cell| reached[cell.index()])
        })
    }
}
