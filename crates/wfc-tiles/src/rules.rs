use std::any::Any;
use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, OnceLock};

use wfc_grid::{Compass, Grid, Side};

use crate::catalogue::Catalogue;
use crate::rows::{Rows, tiles_in};
use crate::{TileError, TileGroup, TileId, Transform, Variant};

/// Compiled rules: the tiles, and which may touch on each side. They never change, so share them
/// between solvers and threads with an [`Arc`](std::sync::Arc).
///
/// Rules are two-way: if `a` allows `b` to its east, `b` allows `a` to its west. An unknown tile
/// has weight 0 and no neighbours.
#[derive(Clone)]
pub struct Rules {
    pub(crate) catalogue: Catalogue,
    pub(crate) rows: Rows,
    /// By tile and side; empty when no pair has a weight.
    pub(crate) pair_weights: Vec<Vec<(TileId, f64)>>,
    pub(crate) solver_tables: OnceLock<Arc<dyn Any + Send + Sync>>,
}

pub(crate) fn check_fit(grid: &Grid, compass: &Compass, found: usize) -> Result<(), TileError> {
    if grid.compass() != compass {
        let spell = |compass: &Compass| {
            compass.sides().map(|side| compass.name(side)).collect::<Vec<_>>().join(", ")
        };
        Err(TileError::WrongGrid { grid: spell(grid.compass()), rules: spell(compass) })
    } else if found != grid.cell_count() {
        Err(TileError::CellCount { found, expected: grid.cell_count() })
    } else {
        Ok(())
    }
}

impl Rules {
    /// The sides of a tile.
    #[inline]
    pub fn compass(&self) -> &Compass {
        &self.catalogue.compass
    }

    /// Checks that the grid's cells have the same sides as these tiles.
    pub fn check_grid(&self, grid: &Grid) -> Result<(), TileError> {
        check_fit(grid, self.compass(), grid.cell_count())
    }

    /// How many tiles there are: at least one.
    #[inline]
    pub fn tile_count(&self) -> usize {
        self.catalogue.len()
    }

    /// Every tile, in order.
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = TileId> + Clone + use<> {
        (0..self.tile_count()).map(TileId::new)
    }

    /// Every tile that is not in `tiles`.
    pub fn all_but(&self, tiles: impl Into<TileGroup>) -> TileGroup {
        let tiles = tiles.into();
        self.tiles().filter(|&tile| !tiles.contains(tile)).collect()
    }

    /// How often the tile is drawn, relative to others.
    #[inline]
    pub fn weight(&self, tile: TileId) -> f64 {
        self.catalogue.weights.get(tile.index()).copied().unwrap_or(0.0)
    }

    /// The tile's name: as given, `NAME K` for transform K of a generated variant, and otherwise
    /// `tile K` or `pattern K`.
    pub fn name(&self, tile: TileId) -> Cow<'_, str> {
        self.catalogue.name(tile)
    }

    /// The names of some tiles for a message, as `a, b or c`. A long list is cut short.
    pub fn describe(&self, tiles: &TileGroup) -> String {
        const SHOWN: usize = 4;
        let mut names: Vec<_> = tiles.iter().take(SHOWN + 1).map(|tile| self.name(tile)).collect();
        if tiles.len() > SHOWN + 1 {
            names[SHOWN] = format!("{} more", tiles.len() - SHOWN).into();
        }
        match names.split_last() {
            None => "no tile".to_owned(),
            Some((only, [])) => only.to_string(),
            Some((last, rest)) => format!("{} or {last}", rest.join(", ")),
        }
    }

    /// The tile with this name. For a tile with variants, `NAME` is the base tile and `NAME K`
    /// is whichever variant looks like its transform K.
    pub fn find(&self, name: &str) -> Option<TileId> {
        self.catalogue.find(name)
    }

    /// Like [`find`](Self::find), but a base tile's name covers all its variants.
    pub fn find_group(&self, name: &str) -> Option<TileGroup> {
        self.catalogue.find_group(name)
    }

    /// How to draw the tile: its base tile and transform.
    pub fn variant(&self, tile: TileId) -> Variant {
        self.catalogue.variant(tile)
    }

    /// The tile that looks like `tile` transformed, if the rules have one.
    pub fn transformed(&self, tile: TileId, transform: Transform) -> Option<TileId> {
        self.catalogue.transformed(tile, transform)
    }

    /// Whether `neighbour` may stand on `side` of `tile`.
    #[inline]
    pub fn allows(&self, tile: TileId, side: impl Into<Side>, neighbour: TileId) -> bool {
        let word = self.rows.row(tile, side.into()).get(neighbour.index() / 64);
        word.is_some_and(|word| word >> (neighbour.index() % 64) & 1 == 1)
    }

    /// The tiles that may stand on `side` of `tile`, in order.
    pub fn neighbours(&self, tile: TileId, side: impl Into<Side>) -> impl Iterator<Item = TileId> {
        tiles_in(self.rows.row(tile, side.into()))
    }

    /// Whether any pair has a weight other than 1.
    #[doc(hidden)]
    #[inline]
    pub fn has_pair_weights(&self) -> bool {
        !self.pair_weights.is_empty()
    }

    /// The factors by which a placed `tile` changes the chances of the candidates on its `side`.
    /// Those left out have factor 1.
    #[inline]
    pub fn pair_weights(&self, tile: TileId, side: impl Into<Side>) -> &[(TileId, f64)] {
        let (side, sides) = (side.into().index(), self.compass().side_count());
        let listed = self.pair_weights.get(tile.index() * sides + side).filter(|_| side < sides);
        listed.map_or(&[], Vec::as_slice)
    }

    /// The bit rows that tiles share, for solvers. Tile `t` is bit `t % 64` of word `t / 64`.
    #[doc(hidden)]
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u64]> {
        self.rows.all()
    }

    /// Which of the [`rows`](Self::rows) holds the neighbours on `side` of `tile`.
    #[doc(hidden)]
    #[inline]
    pub fn row_index(&self, tile: TileId, side: impl Into<Side>) -> usize {
        self.rows.index(tile, side.into())
    }

    /// Where the first solver leaves its lookup tables, for all later ones to share.
    #[doc(hidden)]
    pub fn solver_tables(&self) -> &OnceLock<Arc<dyn Any + Send + Sync>> {
        &self.solver_tables
    }

    /// The bytes that the compiled tables take.
    pub fn table_bytes(&self) -> usize {
        self.rows.bytes() + size_of_val(&self.catalogue.weights[..])
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (tiles, sides) = (self.tile_count(), self.compass().side_count());
        f.debug_struct("Rules")
            .field("tiles", &tiles)
            .field("sides", &sides)
            .finish_non_exhaustive()
    }
}
