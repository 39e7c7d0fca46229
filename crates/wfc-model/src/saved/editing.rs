//! Holding parts of a saved map still, and telling what became of the rest.

use std::collections::BTreeMap;
use std::fmt;

use wfc_grid::{CellId, Position, Region};
use wfc_tiles::{Map, TileId};

use super::SavedMap;
use crate::error::Result;
use crate::topology::place;
use crate::{Anchor, Plan, ValueId};

/// A position that differs between two maps. It displays as `3,4: wall -> floor`.
#[derive(Clone, Copy, Debug)]
pub struct Change<'a> {
    plan: &'a Plan,
    /// Where it is in the output.
    pub position: Position,
    /// What stood there, if anything did that the rules know.
    pub before: Option<ValueId>,
    /// What stands there now.
    pub after: ValueId,
}

impl fmt::Display for Change<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |value| self.plan.model().value_name(value);
        let place = place(self.plan.output_shape(), self.position);
        write!(f, "{place}: {} -> {}", self.before.map_or("nothing", name), name(self.after))
    }
}

impl SavedMap {
    /// Pins, in the map's plan, what stands in a region. Gaps stay open. Fails when the region
    /// reaches outside.
    pub fn keep(&mut self, region: Region) -> Result<()> {
        self.pin_as_they_are(self.plan.positions(region)?, "what is to be kept");
        let (positions, shape) =
            (Vec::from_iter(self.plan.positions(region)?), *self.plan.grid_shape());
        let value_at = |upper: usize, position| {
            Some(ValueId::new(self.upper_tiles[upper][shape.index_of(position)?]?.index()))
        };
        self.plan.require_above(&positions, value_at, "what is to be kept");
        Ok(())
    }

    /// The cells to solve so that a region is rolled again and the gaps are filled. Patterns reach
    /// past their cell, so what they cover outside the region is pinned in the plan.
    ///
    /// # Errors
    /// When the region reaches outside.
    pub fn open(&mut self, region: Region) -> Result<Vec<CellId>> {
        self.plan.positions(region).map(drop)?;
        let output = *self.plan.output_shape();
        let reach = self.plan.model().extent().into_iter().max().unwrap_or(1) - 1;
        let around = |margin| {
            let margin = if region.is_empty() { 0 } else { margin };
            region.grown(margin).positions().filter_map(move |at| output.wrap_position(at))
        };
        let outside = around(2 * reach).filter(|at| !region.contains(at.map(i64::from)));
        self.pin_as_they_are(outside, "the map outside the region");
        let cells = around(reach).filter_map(|position| self.plan.grid().cell_at(position).ok());
        Ok(cells.chain(self.gap_cells()).collect())
    }

    /// The cells that have no tile, in order.
    pub fn gap_cells(&self) -> impl Iterator<Item = CellId> {
        self.plan
            .grid()
            .cells()
            .zip(self.tiles())
            .filter(|(_, tile)| tile.is_none())
            .map(|(cell, _)| cell)
    }

    /// The ground as a map, with the first tile in each gap.
    pub fn rough_map(&self) -> Result<Map> {
        let tiles = self.tiles().iter().map(|tile| tile.unwrap_or_default()).collect();
        Ok(Map::new(self.plan.grid(), self.plan.model().rules().clone(), tiles)?)
    }

    /// The positions at which `map` differs from this one, in order, layer by layer. A map of another size
    /// has none.
    pub fn changes<'a>(&'a self, map: &'a Map) -> impl Iterator<Item = Change<'a>> {
        let plan = &self.plan;
        let [width, height, depth] = plan.output_shape().size();
        let rows = if map.grid() == plan.grid() { height * depth } else { 0 };
        // Most rows are as they were, which their tiles show at a glance.
        let rows = (0..rows).map(move |row| [0, row % height, row / height]);
        let rows = rows.filter(move |&start| !self.has_same_row(map, start));
        let positions = rows.flat_map(move |[_, y, z]| (0..width).map(move |x| [x, y, z]));
        let ground = positions.filter_map(move |position| {
            let after = shown(plan, position, |cell| map.tiles().get(cell).copied())?;
            let before = self.value_at(position);
            (before != Some(after)).then_some(Change { plan, position, before, after })
        });
        let upper = plan.upper_layers().iter().zip(&self.upper_tiles).zip(map.upper_layers());
        ground.chain(upper.flat_map(|((plan, old), new)| {
            let cells = plan.grid_shape().positions().zip(old.iter().zip(new.tiles()));
            cells.filter(|(_, (old, new))| **old != Some(**new)).map(
                move |(position, (old, new))| {
                    let value = |tile: &TileId| ValueId::new(tile.index());
                    Change { plan, position, before: old.as_ref().map(value), after: value(new) }
                },
            )
        }))
    }

    /// Whether the row of the output that begins at `start` comes from the same tiles in `map`.
    fn has_same_row(&self, map: &Map, start: Position) -> bool {
        let cells = self.plan.grid_shape();
        let first = cells.index_of(Anchor::of(cells, start).cell).unwrap_or(0);
        let row = first..first + cells.size()[0] as usize;
        self.tiles()[row.clone()].iter().zip(&map.tiles()[row]).all(|(old, new)| *old == Some(*new))
    }

    /// The value at a position of the output, if the file has one there that the rules know.
    pub fn value_at(&self, position: Position) -> Option<ValueId> {
        let index = self.plan.output_shape().index_of(position)?;
        match &self.contents.values {
            Some(values) => values[index],
            None => shown(&self.plan, position, |cell| self.tiles()[cell]),
        }
    }

    fn pin_as_they_are(&mut self, all: impl Iterator<Item = Position>, label: &str) {
        let mut places = BTreeMap::<ValueId, Vec<Position>>::new();
        for position in all {
            if let Some(value) = self.value_at(position) {
                places.entry(value).or_default().push(position);
            }
        }
        for (value, positions) in places {
            self.plan_mut().require(positions, &value.into(), label);
        }
    }
}

/// The value at a position of the output, given each cell's tile.
fn shown(
    plan: &Plan,
    position: Position,
    tile: impl Fn(usize) -> Option<TileId>,
) -> Option<ValueId> {
    let Anchor { cell, offset } = Anchor::of(plan.grid_shape(), position);
    let tile = tile(plan.grid_shape().index_of(cell)?)?;
    (tile.index() < plan.model().rules().tile_count()).then(|| plan.model().value(tile, offset))
}
