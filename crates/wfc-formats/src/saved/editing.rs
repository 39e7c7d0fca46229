//! Holding parts of a saved map still, and telling what became of the rest.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use wfc_grid::Position;
use wfc_tiles::{Map, TileId};

use super::SavedMap;
use crate::area;
use crate::error::Result;
use crate::model::anchor;
use crate::plan::{Plan, spell};

/// A position that differs between two maps. It displays as `3,4: wall -> floor`.
#[derive(Clone, Copy, Debug)]
pub struct Change<'a> {
    plan: &'a Plan<'a>,
    /// Where it is in the output.
    pub position: Position,
    before: Option<usize>,
    after: usize,
}

impl fmt::Display for Change<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |value: usize| self.plan.model.looks[value].name.as_str();
        let place = spell(&self.plan.output, self.position);
        write!(f, "{place}: {} -> {}", self.before.map_or("nothing", name), name(self.after))
    }
}

impl SavedMap<'_> {
    /// Pins, in the map's plan, what stands in a box of x, y and z ranges. Gaps stay open. Fails
    /// when the box reaches outside.
    pub fn keep(&mut self, area: [Range<u32>; 3]) -> Result<()> {
        self.pin_as_they_are(self.plan.positions(area)?, "what is to be kept")
    }

    /// Like [`keep`](Self::keep), for all that stands outside the box.
    pub fn keep_outside(&mut self, area: [Range<u32>; 3]) -> Result<()> {
        self.plan.positions(area.clone()).map(drop)?;
        let outside = self.plan.output.positions().filter(|&at| !area::contains(&area, at));
        self.pin_as_they_are(outside, "the map outside the region")
    }

    /// The positions at which `map` differs from this one, in order. A map of another size
    /// has none.
    pub fn changes<'a>(&'a self, map: &'a Map) -> impl Iterator<Item = Change<'a>> {
        let plan = &self.plan;
        let positions = plan.output.positions().filter(|_| map.grid() == plan.grid());
        positions.filter_map(move |position| {
            let after = shown(plan, position, |cell| map.tiles().get(cell).copied())?;
            let before = self.value_at(position);
            (before != Some(after)).then_some(Change { plan, position, before, after })
        })
    }

    fn pin_as_they_are(&mut self, all: impl Iterator<Item = Position>, label: &str) -> Result<()> {
        let mut places = BTreeMap::<usize, Vec<Position>>::new();
        for (position, value) in all.filter_map(|at| Some((at, self.value_at(at)?))) {
            places.entry(value).or_default().push(position);
        }
        places.into_iter().try_for_each(|(value, positions)| {
            self.plan_mut().require(positions, &TileId::new(value).into(), label)
        })
    }

    fn value_at(&self, position: Position) -> Option<usize> {
        let painting = &self.painting;
        if painting.of_tiles {
            return shown(&self.plan, position, |cell| self.tiles[cell]);
        }
        let mark = painting.marks[painting.shape.index_of(position)?];
        painting.legend[mark as usize].values.first().map(|value| value.index())
    }
}

/// The value at a position of the output, given each cell's tile.
fn shown(plan: &Plan, position: Position, tile: impl Fn(usize) -> Option<TileId>) -> Option<usize> {
    let (cell, offset) = anchor(&plan.cells, position);
    let tile = tile(plan.cells.index_of(cell)?)?;
    (tile.index() < plan.model.rules.tile_count()).then(|| plan.model.value(tile, offset))
}
