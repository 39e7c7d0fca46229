//! Putting a conflict into words.

use std::fmt::Write;

use wfc_grid::{CellId, Grid};
use wfc_tiles::{Restriction, Rules};

use crate::{Conflict, Explanation, Search, Wave};

/// The most steps, dead ends or restrictions that a message lists.
pub(crate) const LISTED: usize = 4;

/// What messages call a restriction.
pub(crate) fn describe(restriction: &Restriction, grid: &Grid, rules: &Rules) -> String {
    let tiles = rules.describe(restriction.tiles());
    match (restriction.label(), restriction.cells()) {
        (Some(label), _) => label.to_owned(),
        (None, &[cell]) => format!("the pin of {tiles} at {}", grid.describe(cell)),
        (None, cells) => format!("the restriction of {} cells to {tiles}", cells.len()),
    }
}

/// A message under construction, about a search that is stuck.
pub(crate) struct Account<'a> {
    search: &'a Search,
    conflict: Conflict,
    text: String,
}

impl<'a> Account<'a> {
    pub(crate) fn new(search: &'a Search, conflict: Conflict, headline: String) -> Self {
        Self { search, conflict, text: headline }
    }

    pub(crate) fn line(mut self, line: impl std::fmt::Display) -> Self {
        let _ = write!(self.text, "\n  {line}");
        self
    }

    /// Says how the cell ran out of tiles, or why the constraint objected.
    pub(crate) fn reason(mut self) -> Self {
        let (wave, cell) = (self.search.wave(), self.conflict.cell());
        let (grid, rules) = (wave.grid(), wave.rules());
        if let Some(index) = self.conflict.constraint {
            let constraint = &self.search.constraints.all[index as usize];
            let (name, place) = (constraint.describe(rules), grid.describe(cell));
            let why = constraint.explain(wave).unwrap_or_else(|| format!("it breaks at {place}"));
            return self.line(format!("the constraint \"{name}\" cannot hold: {why}"));
        }
        let neighbour =
            self.conflict.side().and_then(|side| Some((side, grid.neighbour(cell, side)?)));
        let Some((side, neighbour)) = neighbour else {
            return self.line(holding(wave, cell));
        };
        let chain = chain(wave, neighbour);
        for (index, &link) in chain.iter().rev().enumerate() {
            self =
                self.line(format!("{}{}", if index > 0 { "so " } else { "" }, holding(wave, link)));
        }
        let (side, tiles) = (grid.compass().name(side), rules.describe(&wave.candidates(cell)));
        let (cell, neighbour) = (grid.describe(cell), grid.describe(neighbour));
        self.line(format!(
            "that leaves no tile for {cell}, which has {neighbour} to its {side} and could only be {tiles}"
        ))
    }

    /// Names the tiles that have no neighbour on some side, and so fit only at a border.
    pub(crate) fn dead_ends(mut self) -> Self {
        let rules = self.search.wave().rules();
        for (tile, side) in rules.dead_ends().take(LISTED) {
            let (tile, side) = (rules.name(tile), rules.compass().name(side));
            self = self.line(format!(
                "{tile} has no neighbour to its {side}, so it fits only on the {side} border"
            ));
        }
        self
    }

    pub(crate) fn finish(self, advice: &str, restrictions: Vec<Restriction>) -> Box<Explanation> {
        let (cell, side) = (self.conflict.cell(), self.conflict.side());
        let tiles = self.search.wave().candidates(cell);
        let text = self.line(format!("try: {advice}")).text;
        Box::new(Explanation { cell, side, tiles, restrictions, text })
    }
}

fn holding(wave: &Wave, cell: CellId) -> String {
    let tiles = wave.candidates(cell);
    let verb = if tiles.len() == 1 { "is" } else { "can only be" };
    format!("{} {verb} {}", wave.grid().describe(cell), wave.rules().describe(&tiles))
}

/// `last`, the neighbour that narrowed it, the one that narrowed that, and so on.
fn chain(wave: &Wave, last: CellId) -> Vec<CellId> {
    let trail = wave.engine.trail();
    let end = trail.iter().rposition(|&cell| cell == last).unwrap_or(0);
    let mut chain = vec![last];
    let mut cell = last;
    for &earlier in trail[..end].iter().rev() {
        let narrows = |(side, other)| {
            let tiles = || wave.candidates(earlier);
            other == earlier && !chain.contains(&earlier) && {
                let tiles = tiles();
                let fits =
                    |tile| tiles.iter().any(|beside| wave.rules().allows(tile, side, beside));
                !wave.rules().tiles().all(fits)
            }
        };
        if chain.len() < LISTED && wave.grid().neighbours(cell).any(narrows) {
            chain.push(earlier);
            cell = earlier;
        }
    }
    chain
}
