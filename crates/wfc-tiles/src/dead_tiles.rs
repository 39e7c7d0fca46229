use wfc_grid::Side;

use crate::rows::tiles_in;
use crate::{Rules, TileId};

/// A tile that cannot stand far from a border, and so never in a fully wrapped map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct DeadTile {
    /// The tile.
    pub tile: TileId,
    /// A side on which nothing can follow it for long.
    pub side: Side,
    /// The most cells that can lie between it and a border. At 0 it has no neighbour on `side`;
    /// otherwise all its neighbours there are dead tiles with less reach.
    pub reach: usize,
}

impl Rules {
    /// Each tile and side that has no neighbour at all.
    pub fn dead_ends(&self) -> impl Iterator<Item = (TileId, Side)> {
        let sides = self.compass().sides();
        self.tiles()
            .flat_map(move |tile| sides.clone().map(move |side| (tile, side)))
            .filter(|&(tile, side)| self.rows.row(tile, side).iter().all(|&word| word == 0))
    }

    /// The tiles that cannot stand far from a border, least reach first.
    pub fn dead_tiles(&self) -> Vec<DeadTile> {
        let sides = self.compass().side_count();
        let row_sizes: Vec<u32> =
            self.rows().map(|row| row.iter().map(|word| word.count_ones()).sum()).collect();
        let mut living_neighbours: Vec<u32> = (self.tiles())
            .flat_map(|tile| self.compass().sides().map(move |side| (tile, side)))
            .map(|(tile, side)| row_sizes[self.row_index(tile, side)])
            .collect();

        let mut is_dead = vec![false; self.tile_count()];
        let mut dies = |tile: TileId| !std::mem::replace(&mut is_dead[tile.index()], true);
        let mut dead: Vec<_> = (self.dead_ends())
            .filter(|&(tile, _)| dies(tile))
            .map(|(tile, side)| DeadTile { tile, side, reach: 0 })
            .collect();
        let mut next = 0;
        while let Some(&DeadTile { tile: lost, reach, .. }) = dead.get(next) {
            next += 1;
            for toward in self.compass().sides() {
                let side = self.compass().opposite(toward);
                for tile in tiles_in(self.rows.row(lost, toward)) {
                    let living = &mut living_neighbours[tile.index() * sides + side.index()];
                    *living -= 1;
                    if *living == 0 && dies(tile) {
                        dead.push(DeadTile { tile, side, reach: reach + 1 });
                    }
                }
            }
        }
        dead
    }
}
