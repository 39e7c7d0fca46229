use wfc_core::grid::{CellId, Grid, Side};
use wfc_core::tiles::{Map, Rules, TileGroup, TileId};

use crate::groups::check_tiles;

/// The open sides of a cell are kept as the bits of one word.
pub(super) const MAX_SIDES: usize = 31;

/// Which tiles can be walked on, and through which of their sides.
///
/// Two neighbours are linked when both are open on the sides where they touch. Within a tile,
/// all open sides are joined.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    pub(crate) walkable: TileGroup,
    /// The tiles that are open on each side; empty when walkable tiles are open on all.
    pub(crate) open: Vec<TileGroup>,
}

impl Passage {
    /// These tiles, through every side.
    pub fn tiles(tiles: impl Into<TileGroup>) -> Self {
        Self { walkable: tiles.into(), open: Vec::new() }
    }

    /// The sides for which `is_open` holds, such as those labelled `road`. A tile with an open
    /// side is walkable.
    pub fn edges(rules: &Rules, is_open: impl Fn(TileId, Side) -> bool) -> Self {
        let on = |side| rules.tiles().filter(|&tile| is_open(tile, side)).collect();
        let open: Vec<TileGroup> = rules.compass().sides().map(on).collect();
        Self { walkable: open.iter().flat_map(TileGroup::iter).collect(), open }
    }

    /// The tiles that are open on `side`.
    pub(crate) fn open_on(&self, side: Side) -> &TileGroup {
        self.open.get(side.index()).unwrap_or(&self.walkable)
    }

    pub(crate) fn is_open(&self, tile: TileId, side: Side) -> bool {
        self.open_on(side).contains(tile)
    }

    /// Why it makes no sense for this grid or these rules.
    pub(crate) fn check(&self, grid: &Grid, rules: &Rules) -> Result<(), String> {
        check_tiles(&self.walkable, rules)?;
        let sides = grid.compass().side_count();
        if sides > MAX_SIDES {
            return Err(format!("cells may have at most {MAX_SIDES} sides"));
        }
        if ![0, sides].contains(&self.open.len()) {
            return Err("its passage was made for other rules".to_owned());
        }
        Ok(())
    }

    /// Which cells of a finished map can be walked to from `start`.
    pub(super) fn reach(&self, map: &Map, start: CellId) -> Vec<bool> {
        let (grid, tiles) = (map.grid(), map.tiles());
        let mut reached = vec![false; tiles.len()];
        let mut stack = Vec::from_iter(
            map.tile(start).filter(|&tile| self.walkable.contains(tile)).map(|_| start),
        );
        while let Some(cell) = stack.pop() {
            if !std::mem::replace(&mut reached[cell.index()], true) {
                let linked = grid.neighbours(cell).filter(|&(side, other)| {
                    self.is_open(tiles[cell.index()], side)
                        && self.is_open(tiles[other.index()], grid.compass().opposite(side))
                });
                stack.extend(linked.map(|(_, other)| other));
            }
        }
        reached
    }
}
