//! Putting a conflict into words.

use std::fmt::{Display, Write};

use wfc_tiles::{Restriction, TileGroup};

use crate::conflict::Cause;
use crate::verify::describe_restriction;
use crate::{Conflict, Deduction, Explanation, Reason, Search, Wave};

/// The most dead ends or restrictions that a message lists.
pub(super) const LISTED: usize = 4;
/// A longer chain of deductions is told by this many from each end.
const TOLD_FROM_EACH_END: usize = 4;

/// A message under construction, about a search that is stuck.
pub(super) struct Message<'a> {
    search: &'a Search,
    conflict: Conflict,
    explanation: Explanation,
}

/// What messages call a restriction.
pub(super) fn name(restriction: &Restriction, wave: &Wave) -> String {
    describe_restriction(restriction, wave.rules(), |cell| wave.describe(cell))
}

impl<'a> Message<'a> {
    pub(super) fn new(search: &'a Search, conflict: Conflict, headline: String) -> Self {
        let explanation = Explanation {
            cell: conflict.cell(),
            side: conflict.side(),
            tiles: search.wave().candidates(conflict.cell()),
            restrictions: Vec::new(),
            deductions: Vec::new(),
            text: headline,
        };
        Self { search, conflict, explanation }
    }

    pub(super) fn line(&mut self, line: impl Display) {
        let _ = write!(self.explanation.text, "\n  {line}");
    }

    pub(super) fn blame(&mut self, restrictions: Vec<Restriction>) {
        self.explanation.restrictions = restrictions;
    }

    /// Says how the blamed restrictions and the rules empty a cell, or else [the last
    /// step](Self::last_step) of it.
    pub(super) fn proof(&mut self) {
        let (wave, blamed) = (self.search.wave(), &self.explanation.restrictions);
        match super::replay::refute(wave.grid(), wave.rules(), blamed, self.conflict.cell()) {
            Some(deductions) => self.tell(deductions),
            None => self.last_step(),
        }
    }

    /// Says which neighbour emptied the cell as the wave stands, or why the constraint objected.
    pub(super) fn last_step(&mut self) {
        let (wave, cell) = (self.search.wave(), self.conflict.cell());
        let given = |cell| Deduction { cell, tiles: wave.candidates(cell), reason: Reason::Given };
        let constraint = |index: u32| &self.search.terms.constraints[index as usize].1;
        match self.conflict.cause {
            Cause::Emptied => self.tell(vec![given(cell)]),
            Cause::Neighbour(side) => {
                let other = wave.grid().neighbour(cell, side).unwrap_or(cell);
                let reason = Reason::Neighbour { cell: other, side };
                let emptied = Deduction { cell, tiles: TileGroup::default(), reason };
                self.tell(vec![given(cell), given(other), emptied]);
            }
            Cause::Violated(index) => {
                let (name, why) =
                    (constraint(index).describe(wave.rules()), constraint(index).explain(wave));
                let why = why.unwrap_or_else(|| format!("it breaks at {}", wave.describe(cell)));
                self.line(format!("the constraint \"{name}\" cannot hold: {why}"));
            }
            Cause::Bound { quota, by } => {
                let [first, second] = [quota, by].map(|at| constraint(at).describe(wave.rules()));
                let why =
                    constraint(quota).quota().and_then(|it| constraint(by).rules_out(&it, wave));
                let why = why.unwrap_or_default();
                self.line(format!("\"{first}\" and \"{second}\" cannot both hold: {why}"));
            }
            Cause::Unmet(index) => {
                let name = constraint(index).describe(wave.rules());
                self.line(format!("the constraint \"{name}\" does not hold on the finished map"));
            }
        }
    }

    fn tell(&mut self, deductions: Vec<Deduction>) {
        let untold = TOLD_FROM_EACH_END..deductions.len().saturating_sub(TOLD_FROM_EACH_END);
        for (index, deduction) in deductions.iter().enumerate() {
            if deduction.tiles.is_empty() {
                self.tell_emptying(deduction, &deductions[..index]);
            } else if untold.len() < 2 || !untold.contains(&index) {
                self.line(self.sentence(deduction));
            } else if index == untold.start {
                self.line(format!("and so on, for {} more steps", untold.len()));
            }
        }
        self.explanation.deductions = deductions;
    }

    fn sentence(&self, Deduction { cell, tiles, reason }: &Deduction) -> String {
        let wave = self.search.wave();
        let verb = if tiles.len() == 1 { "is" } else { "can only be" };
        let (place, tiles) = (wave.describe(*cell), wave.rules().describe(tiles));
        match *reason {
            Reason::Given | Reason::Restriction(_) => format!("{place} {verb} {tiles}"),
            Reason::Neighbour { cell, side } => {
                let (other, side) = (wave.describe(cell), wave.grid().compass().name(side));
                format!("{place} has {other} to its {side}, so it {verb} {tiles}")
            }
        }
    }

    fn tell_emptying(&mut self, last: &Deduction, earlier: &[Deduction]) {
        let wave = self.search.wave();
        let before = earlier.iter().rfind(|deduction| deduction.cell == last.cell);
        let had = before.map_or_else(|| wave.rules().tiles().collect(), |it| it.tiles.clone());
        let (side, cause) = match last.reason {
            Reason::Neighbour { cell, side } => {
                let name = wave.grid().compass().name(side);
                (Some(side), format!("has {} to its {name}", wave.describe(cell)))
            }
            Reason::Restriction(index) => {
                (None, format!("is under {}", name(&self.explanation.restrictions[index], wave)))
            }
            Reason::Given => (None, "is in conflict".to_owned()),
        };
        self.line(format!("that leaves no tile for {}, which {cause}", wave.describe(last.cell)));
        self.explanation.cell = last.cell;
        self.explanation.side = side;
        self.explanation.tiles = had;
    }

    /// Names the tiles that have no neighbour on some side, and so fit only at a border.
    pub(super) fn dead_ends(&mut self) {
        let rules = self.search.wave().rules();
        for (tile, side) in rules.dead_ends().take(LISTED) {
            let (tile, side) = (rules.name(tile), rules.compass().name(side));
            self.line(format!(
                "{tile} has no neighbour to its {side}, so it fits only on the {side} border"
            ));
        }
    }

    pub(super) fn finish(mut self, advice: &str) -> Box<Explanation> {
        self.line(format!("try: {advice}"));
        // The caller knows the whole map, of which the search may have had only a part.
        let whole = |cell| self.search.wave().placement().whole_cell(cell);
        let mut why = self.explanation;
        why.cell = whole(why.cell);
        for restriction in &mut why.restrictions {
            *restriction = restriction.on(restriction.cells().iter().copied().map(whole));
        }
        for deduction in &mut why.deductions {
            deduction.cell = whole(deduction.cell);
            if let Reason::Neighbour { cell, .. } = &mut deduction.reason {
                *cell = whole(*cell);
            }
        }
        Box::new(why)
    }
}
