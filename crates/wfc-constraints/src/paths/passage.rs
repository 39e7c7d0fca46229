use wfc_core::grid::{CellId, Grid, Side};
use wfc_core::tiles::{Map, Piece, Rules, TileGroup, TileId};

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
    /// side is walkable. A piece is asked about its outer sides, and those that are open are joined
    /// through it.
    pub fn edges(rules: &Rules, is_open: impl Fn(TileId, Side) -> bool) -> Self {
        let is_inner = |tile, side| {
            let piece = rules.piece(tile).filter(|_| rules.original(tile) == tile);
            piece.is_some_and(|piece| piece.part_beside(tile, side).is_some())
        };
        let on = |side| {
            rules.tiles().filter(|&tile| !is_inner(tile, side) && is_open(tile, side)).collect()
        };
        let mut open: Vec<TileGroup> = rules.compass().sides().map(on).collect();
        // A stamp's tiles have their own ways inside it.
        for piece in
            rules.pieces().iter().filter(|piece| rules.original(piece.anchor()) == piece.anchor())
        {
            join_doors(piece, rules, &mut open);
        }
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

/// Opens a way from each part of a piece that has an open side to the first such part. Each step
/// depends only on where it starts, so the ways close no loop.
fn join_doors(piece: &Piece, rules: &Rules, open: &mut [TileGroup]) {
    let doors: Vec<_> =
        piece.parts().filter(|&part| open.iter().any(|on| on.contains(part))).collect();
    let Some(&first) = doors.first() else { return };
    let distance = |part| {
        let [from, to] = [part, first].map(|part| piece.offset(part).unwrap_or_default());
        (0..3).map(|axis| from[axis].abs_diff(to[axis])).sum::<u32>()
    };
    for mut part in doors {
        let step = |part| {
            let mut beside = rules
                .compass()
                .sides()
                .filter_map(|side| Some((side, piece.part_beside(part, side)?)));
            beside.find(|&(_, next)| distance(next) < distance(part))
        };
        while let Some((side, next)) = step(part) {
            open[side.index()].insert(part);
            open[rules.compass().opposite(side).index()].insert(next);
            part = next;
        }
    }
}
