use std::any::Any;
use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;
use wfc_grid::{Compass, Grid, Side};

use crate::catalogue::Catalogue;
use crate::rows::{self, Rows, tiles_in};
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

pub(crate) fn check_compass(grid: &Compass, rules: &Compass) -> Result<(), TileError> {
    if grid == rules {
        return Ok(());
    }
    let side_names = |compass: &Compass| {
        if *compass == Compass::of_mesh() {
            return "of a mesh, which Rules::for_mesh gives".to_owned();
        }
        compass.sides().map(|side| compass.name(side)).collect::<Vec<_>>().join(", ")
    };
    Err(TileError::WrongGrid { grid: side_names(grid), rules: side_names(rules) })
}

pub(crate) fn check_fit(grid: &Grid, compass: &Compass, found: usize) -> Result<(), TileError> {
    check_compass(grid.compass(), compass)?;
    if found != grid.cell_count() {
        return Err(TileError::CellCount { found, expected: grid.cell_count() });
    }
    Ok(())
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

    /// The name that the tile was given, which its variants share: `bend` for `bend 1`. The parts
    /// of a piece have the piece's, and those of a stamp have their [original](Self::original)'s.
    /// It is empty for a tile that was given no name.
    ///
    /// ```
    /// use wfc_tiles::{TileSet, Transform};
    ///
    /// struct Cost(u32);
    ///
    /// let mut tiles = TileSet::new();
    /// let bends = tiles.add_variants("bend", [1, 1, 0, 0], 1.0, Transform::all(tiles.compass()))?;
    /// tiles.set_data(bends[0], Cost(3))?;
    /// let rules = tiles.compile()?;
    /// assert_eq!(rules.base_name(bends[1]), "bend");
    /// assert_eq!(rules.data::<Cost>(bends[1]).map(|cost| cost.0), Some(3));
    /// # Ok::<(), wfc_tiles::TileError>(())
    /// ```
    pub fn base_name(&self, tile: TileId) -> &str {
        self.catalogue.base_name(self.original(tile))
    }

    /// Your data of type `T` on this tile, which all tiles of one [base name](Self::base_name)
    /// share. A tile holds one value of each type. Data is not saved with the rules.
    pub fn data<T: Any>(&self, tile: TileId) -> Option<&T> {
        self.catalogue.data(self.original(tile))
    }

    /// The names of some tiles for a message, as `a, b or c`. A long list is cut short.
    pub fn describe(&self, tiles: &TileGroup) -> String {
        const SHOWN: usize = 4;
        let names: IndexSet<_> = tiles.iter().map(|tile| self.name_among(tile, tiles)).collect();
        let mut names = Vec::from_iter(names);
        if names.len() > SHOWN + 1 {
            names[SHOWN] = format!("{} more", names.len() - SHOWN).into();
            names.truncate(SHOWN + 1);
        }
        match names.split_last() {
            None => "no tile".to_owned(),
            Some((only, [])) => only.to_string(),
            Some((last, rest)) => format!("{} or {last}", rest.join(", ")),
        }
    }

    /// A piece is named once, and the copies of a tile go by its name.
    fn name_among(&self, tile: TileId, tiles: &TileGroup) -> Cow<'_, str> {
        let original = self.original(tile);
        match self.piece(tile) {
            Some(_) if original != tile && tiles.contains(original) => self.name(original),
            Some(piece) if tiles.contains(piece.anchor()) => piece.name().into(),
            _ => self.name(tile),
        }
    }

    /// The tile with this name. For a tile with variants, `NAME` is the base tile and `NAME K`
    /// is whichever variant looks like its transform K. A piece's name gives its
    /// [anchor](crate::Piece::anchor).
    pub fn find(&self, name: &str) -> Option<TileId> {
        self.catalogue.find(name)
    }

    /// Like [`find`](Self::find), but a base tile's name covers all its variants, and a piece's
    /// all its parts. The copies of those tiles in stamps are covered too.
    pub fn find_group(&self, name: &str) -> Option<TileGroup> {
        self.catalogue.find_group(name).map(|tiles| self.with_copies(tiles))
    }

    /// How to draw the tile: its base tile and transform.
    pub fn variant(&self, tile: TileId) -> Variant {
        self.catalogue.variant(self.original(tile))
    }

    /// Whether turned or mirrored versions of the tile were asked for, even if all look alike.
    pub fn has_variants(&self, tile: TileId) -> bool {
        self.catalogue.has_variants(tile)
    }

    /// The tile that looks like `tile` transformed, if the rules have one.
    pub fn transformed(&self, tile: TileId, transform: Transform) -> Option<TileId> {
        self.catalogue.transformed(tile, transform)
    }

    /// Whether `neighbour` may stand on `side` of `tile`.
    #[inline]
    pub fn allows(&self, tile: TileId, side: impl Into<Side>, neighbour: TileId) -> bool {
        rows::contains(self.rows.row(tile, side.into()), neighbour)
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
