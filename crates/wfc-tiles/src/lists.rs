use std::collections::{BTreeMap, BTreeSet};

use wfc_grid::Side;

use crate::{Pair, RulesBuilder, TileError, TileId};

/// Rules as lists: for a tile and a side, the tiles that may stand there.
///
/// A side with no list is implied by the other tiles' lists, weights included. An empty list
/// allows nothing.
///
/// ```
/// use wfc_tiles::grid::{Direction4, Topology};
/// use wfc_tiles::{NeighbourLists, RulesBuilder};
///
/// let mut builder = RulesBuilder::new(Topology::Square);
/// let (air, rock) = (builder.add_tile("air", 1.0)?, builder.add_tile("rock", 1.0)?);
/// let mut lists = NeighbourLists::default();
/// lists.add(air, Direction4::South, [(air, 5.0), (rock, 1.0)]);
/// lists.apply(&mut builder)?;
/// assert!(builder.compile()?.allows(rock, Direction4::North, air));
/// # Ok::<(), wfc_tiles::TileError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NeighbourLists {
    listed: BTreeSet<(TileId, Side)>,
    entries: BTreeMap<Pair, f64>,
}

impl NeighbourLists {
    /// Adds to the list for `side` of `tile`. Once `tile` is placed, each entry's weight
    /// multiplies that neighbour's chance; 1 leaves it as it is.
    pub fn add(
        &mut self,
        tile: TileId,
        side: impl Into<Side>,
        entries: impl IntoIterator<Item = (TileId, f64)>,
    ) {
        let side = side.into();
        self.listed.insert((tile, side));
        let pairs = entries.into_iter().map(|(to, weight)| (Pair::new(tile, side, to), weight));
        self.entries.extend(pairs);
    }

    /// Allows and weighs the listed pairs.
    ///
    /// # Errors
    /// When two lists disagree on a pair, a tile or side is unknown, or a weight is negative or
    /// not finite. The builder is then unchanged.
    pub fn apply(&self, builder: &mut RulesBuilder) -> Result<(), TileError> {
        for &(tile, side) in &self.listed {
            builder.catalogue.check_tile(tile)?;
            builder.catalogue.check_side(side)?;
        }
        let mut changed = builder.clone();
        for (&pair, &weight) in &self.entries {
            changed.allow(pair)?;
            changed.weigh(pair, weight)?;
            let back = pair.reversed(builder.compass());
            if !self.listed.contains(&(back.tile, back.side)) {
                changed.weigh(back, weight)?;
            } else if !self.entries.contains_key(&back) {
                return Err(TileError::ListsDisagree {
                    pair,
                    tile: builder.name(pair.tile).into_owned(),
                    side: builder.compass().name(pair.side),
                    neighbour: builder.name(back.tile).into_owned(),
                    back: builder.compass().name(back.side),
                });
            }
        }
        *builder = changed;
        Ok(())
    }
}
