//! The search of one region, which grows until it can be filled.

use std::collections::BTreeMap;

use wfc_core::grid::{CellId, Rings};
use wfc_core::tiles::{Rules, TileGroup, TileId};
use wfc_core::{Bits, Choice, Search};

use super::analysis::{Analysis, Lesson};
use super::patch::{Cell, Emptied, Patch, Place, RIM_LEVEL, Reason};
use super::recency::Recency;
use super::{Learner, Progress};

/// Some faults, such as a parity, are slow to prove and quick to mend once the region is larger.
/// So the whole rim reopens after this many conflicts, then after twice as many more, and so on.
const PATIENCE: u64 = 30;

/// The rings that reopen around the cells of the rim that a proof blames.
const MARGIN: usize = 1;

/// One more ring for each this many proofs, so that a far cause is reached in few steps.
const PROOFS_PER_RING: usize = 10;

/// The fewest conflicts between two restarts.
const SHORTEST_RUN: u64 = 50;

/// Clauses are first thinned out when there are this many.
const MOST_CLAUSES: usize = 2000;

/// The work of copying one cell from the wave.
const WORK_PER_CELL: u64 = 4;

/// What the patch's cell is in the wave.
#[derive(Clone)]
struct Member<B> {
    cell: CellId,
    /// While it is on the rim, the tiles that it is held to.
    held: Option<B>,
}

#[derive(Clone)]
pub(super) struct Region<B> {
    patch: Patch<B>,
    analysis: Analysis<B>,
    recency: Recency,
    members: Vec<Member<B>>,
    place_of: BTreeMap<CellId, Place>,
    rings: Rings,
    /// For each tile, the chance that it fits among neighbours taken at random.
    freedom: Vec<f64>,
    tiles: Vec<TileId>,
    conflicts: u64,
    restarts: u64,
    /// The counts of conflicts at which the choices are next undone, and the whole rim reopened.
    next_restart: u64,
    next_growth: u64,
    growths: u64,
    /// How often cells of the rim have been blamed.
    proofs: usize,
    most_clauses: usize,
}

fn bits_of<B: Bits>(tiles: &TileGroup) -> B {
    B::from_words(|index| tiles.word(index))
}

/// 1, 1, 2, 1, 1, 2, 4, and so on: Luby's lengths for runs between restarts.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

fn freedom(rules: &Rules) -> Vec<f64> {
    let sizes: Vec<u32> =
        rules.rows().map(|row| row.iter().map(|word| word.count_ones()).sum()).collect();
    let share = |tile, side| {
        f64::from(sizes[rules.row_index(tile, side)].max(1)) / rules.tile_count() as f64
    };
    let of_tile = |tile| rules.compass().sides().map(|side| share(tile, side)).product();
    rules.tiles().map(of_tile).collect()
}

impl<B: Bits> Region<B> {
    pub(super) fn new(rules: &Rules) -> Self {
        Self {
            patch: Patch::new(rules),
            analysis: Analysis::new(),
            recency: Recency::new(),
            members: Vec::new(),
            place_of: BTreeMap::new(),
            rings: Rings::default(),
            tiles: Vec::new(),
            freedom: freedom(rules),
            conflicts: 0,
            restarts: 0,
            next_restart: 0,
            next_growth: 0,
            growths: 0,
            proofs: 0,
            most_clauses: 0,
        }
    }

    /// Takes these cells and `margin` rings around them into the region, and their neighbours
    /// into its rim. What has been learned stays true, since no clause takes the rim for granted.
    fn grow(&mut self, search: &Search, cells: Vec<CellId>, margin: usize) {
        self.undo_to(0);
        let (grid, mut rings) = (search.wave().grid(), std::mem::take(&mut self.rings));
        rings.start(grid, cells);
        rings.grow(grid, margin, |cell| search.covers(cell));
        for &cell in rings.cells() {
            let place = self.place(search, cell);
            if search.covers(cell) && self.members[place as usize].held.take().is_some() {
                for (_, other) in grid.neighbours(cell) {
                    self.place(search, other);
                }
            }
        }
        self.rings = rings;
    }

    /// The place of a cell, which joins the rim if it has none yet.
    fn place(&mut self, search: &Search, cell: CellId) -> Place {
        if let Some(&place) = self.place_of.get(&cell) {
            return place;
        }
        let (wave, may_change) = (search.wave(), search.covers(cell));
        let now: B = bits_of(&wave.candidates(cell));
        let root = if may_change { bits_of(&search.root_candidates(cell)) } else { now };
        let place = self.patch.add(root, now.single());
        let held = Some(now.and(&root)).filter(|held| !held.is_empty()).unwrap_or(root);
        self.members.push(Member { cell, held: Some(held) });
        self.place_of.insert(cell, place);
        self.recency.push();
        self.patch.work += WORK_PER_CELL;
        // Cells that may not change need not fit each other, and blank ones hold nothing to fit.
        for (side, other) in wave.grid().neighbours(cell).filter(|_| !root.is_empty()) {
            if let Some(&theirs) = self.place_of.get(&other)
                && (may_change || search.covers(other))
                && !self.patch.roots[theirs as usize].is_empty()
            {
                self.patch.link(place, side, theirs);
            }
        }
        place
    }

    fn rim(&self, search: &Search) -> Vec<CellId> {
        let held = self.members.iter().filter(|member| member.held.is_some());
        held.map(|member| member.cell).filter(|&cell| search.covers(cell)).collect()
    }

    fn undo_to(&mut self, level: u32) {
        self.patch.undo_to(level);
        self.recency.rewind();
    }

    fn hold_rim(&mut self) -> Result<(), Emptied> {
        self.patch.keep_as_root();
        if self.patch.clauses.all.len() > self.most_clauses {
            self.patch.clauses.thin_out();
            self.most_clauses += self.most_clauses / 8;
        }
        self.patch.level = RIM_LEVEL;
        for (member, place) in self.members.iter().zip(0..) {
            if let Some(held) = &member.held {
                self.patch.narrow(place, held, Reason::Held)?;
            }
        }
        Ok(())
    }

    /// Propagates and chooses, until the work reaches `limit`. Returns whether the region is filled.
    fn descend(&mut self, search: &mut Search, limit: u64) -> Result<bool, Emptied> {
        while self.patch.propagate(limit)? {
            if self.patch.level == 0 {
                self.hold_rim()?;
            } else if self.conflicts >= self.next_growth {
                self.growths += 1;
                self.next_growth = self.conflicts + PATIENCE * self.growths;
                self.grow(search, self.rim(search), MARGIN);
            } else if self.conflicts >= self.next_restart {
                self.restarts += 1;
                self.next_restart = self.conflicts + SHORTEST_RUN * luby(self.restarts);
                let is_full = self.patch.clauses.all.len() > self.most_clauses;
                self.undo_to(if is_full { 0 } else { RIM_LEVEL });
            } else if !self.choose(search)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Returns whether there was a cell left to decide.
    fn choose(&mut self, search: &mut Search) -> Result<bool, Emptied> {
        let (cells, members) = (&self.patch.cells, &self.members);
        let is_open = |place: Place| {
            members[place as usize].held.is_none() && cells[place as usize].set.single().is_none()
        };
        let Some(place) = self.recency.next(is_open) else { return Ok(false) };
        let cell = &cells[place as usize];
        let fits = |tile: &TileId| !cell.set.and(&B::only(*tile)).is_empty();
        let tile = match cell.last_tile.filter(fits) {
            Some(tile) => tile,
            None => self.sample(search, place),
        };
        self.patch.level += 1;
        self.patch.narrow(place, &B::only(tile), Reason::Choice)?;
        Ok(true)
    }

    /// Samples by weight. Once the region has proved hard, it favours tiles that fit beside many.
    fn sample(&mut self, search: &mut Search, place: Place) -> TileId {
        self.tiles.clear();
        self.patch.cells[place as usize].set.for_each(|tile| self.tiles.push(TileId::new(tile)));
        let is_hard = self.conflicts >= PATIENCE;
        let factor = |tile: TileId| if is_hard { self.freedom[tile.index()] } else { 1.0 };
        search.sample(self.members[place as usize].cell, &self.tiles, factor).unwrap_or_default()
    }

    /// Learns from a conflict. Returns false if it proves that there is no map.
    fn learn(&mut self, search: &Search) -> bool {
        if self.patch.level == 0 {
            return false;
        }
        self.conflicts += 1;
        let lesson = self.analysis.run(&mut self.patch);
        self.recency.promote(&mut self.analysis.involved);
        match lesson {
            Lesson::Clause { clause, level } => {
                self.undo_to(level);
                let first = clause.literals[0];
                let is_unit = clause.literals.len() == 1;
                let number = if is_unit { 0 } else { self.patch.clauses.add(clause) };
                self.patch.narrow(first.place, &first.tiles, Reason::Clause(number)).is_ok()
            }
            Lesson::Rim(blamed) if blamed.is_empty() => false,
            Lesson::Rim(blamed) => {
                self.proofs += 1;
                let cells = blamed.iter().map(|&place| self.members[place as usize].cell);
                self.grow(search, cells.collect(), MARGIN + self.proofs / PROOFS_PER_RING);
                true
            }
        }
    }

    fn filling(&self) -> Vec<Choice> {
        let all = self.members.iter().zip(&self.patch.cells);
        let inner = all.filter(|(member, _)| member.held.is_none());
        let choice = |(member, cell): (&Member<B>, &Cell<B>)| {
            Some(Choice { cell: member.cell, tile: cell.set.single()? })
        };
        inner.filter_map(choice).collect()
    }
}

impl<B: Bits> Learner for Region<B> {
    fn start(&mut self, search: &Search, centre: CellId, layers: usize) {
        self.patch.clear();
        self.recency = Recency::new();
        self.members.clear();
        self.proofs = 0;
        self.place_of.clear();
        (self.conflicts, self.restarts, self.growths) = (0, 0, 1);
        (self.next_restart, self.next_growth) = (0, PATIENCE);
        self.most_clauses = MOST_CLAUSES;
        self.grow(search, vec![centre], layers);
    }

    fn resume(&mut self, search: &mut Search, work: u64) -> Progress {
        let progress = loop {
            match self.descend(search, work) {
                Ok(true) => break Progress::Filled(self.filling()),
                Ok(false) => break Progress::Paused,
                Err(Emptied) if self.learn(search) => {}
                Err(Emptied) => break Progress::Impossible,
            }
        };
        search.spend(std::mem::take(&mut self.patch.work));
        progress
    }

    fn cell_count(&self) -> usize {
        self.members.len()
    }
}
