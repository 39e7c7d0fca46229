//! Rules that are put together from others.

use crate::rows::{self, Rows};
use crate::{Pair, Rules, RulesBuilder, TileError, TileId};

impl RulesBuilder {
    /// Adds the tiles of other rules after its own, with their names, variants, pieces and pairs.
    /// No tile of the one may touch any of the other yet. Returns the first of the new tiles.
    ///
    /// # Errors
    /// When the tiles have other sides, a name is in both, or there would be too many tiles.
    pub fn append(&mut self, other: &Rules) -> Result<TileId, TileError> {
        crate::rules::check_compass(self.compass(), other.compass())?;
        let known = self.catalogue.len();
        let moved = |tile: TileId| TileId::new(known + tile.index());
        self.catalogue.append(&other.catalogue)?;
        self.rows =
            Rows::from_fn(self.catalogue.len(), other.compass().side_count(), |tile, side, row| {
                match tile.index().checked_sub(known) {
                    Some(theirs) => (other.neighbours(TileId::new(theirs), side))
                        .for_each(|neighbour| rows::insert(row, moved(neighbour))),
                    None => row
                        .iter_mut()
                        .zip(self.rows.row(tile, side))
                        .for_each(|(to, own)| *to = *own),
                }
            });
        for tile in other.tiles() {
            for side in other.compass().sides() {
                for &(neighbour, weight) in other.pair_weights(tile, side) {
                    self.weigh(Pair::new(moved(tile), side, moved(neighbour)), weight)?;
                }
            }
        }
        Ok(TileId::new(known))
    }

    /// Gives a tile and its variants another name. They still answer to the old one.
    ///
    /// # Errors
    /// When the tile is unknown or a part of a piece, or the name is taken.
    pub fn rename(&mut self, tile: TileId, name: &str) -> Result<(), TileError> {
        self.catalogue.rename(tile, name)
    }
}
