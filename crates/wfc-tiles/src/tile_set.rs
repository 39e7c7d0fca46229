use std::borrow::Cow;
use std::hash::Hash;

use smallvec::SmallVec;
use wfc_grid::{Compass, Side, Topology};

use crate::catalogue::Catalogue;
use crate::{Pair, Reversible, Rules, RulesBuilder, Tile, TileError, TileId, Transform};

/// Your own test for which tiles may touch; see [`TileSet::compile_with`]. Closures implement it.
pub trait Compatibility<E> {
    /// Whether `neighbour` may stand on `side` of `tile`. Each pair is asked about once, from the
    /// tile whose side has the lower index; the answer holds for both tiles.
    fn judge_possibility(&self, tile: &Tile<E>, side: Side, neighbour: &Tile<E>) -> bool;
}

impl<E, F: Fn(&Tile<E>, Side, &Tile<E>) -> bool> Compatibility<E> for F {
    fn judge_possibility(&self, tile: &Tile<E>, side: Side, neighbour: &Tile<E>) -> bool {
        self(tile, side, neighbour)
    }
}

/// Tiles with an edge of your own type `E` on each side. The [crate docs](crate) show its use.
#[derive(Clone, Debug)]
pub struct TileSet<E> {
    catalogue: Catalogue,
    tiles: Vec<Tile<E>>,
}

impl<E> Default for TileSet<E> {
    fn default() -> Self {
        Self::new()
    }
}

impl<E> TileSet<E> {
    /// No tiles yet, for a square grid: edges are north, west, south, east.
    pub fn new() -> Self {
        Self::with_compass(Topology::Square)
    }

    /// No tiles yet, for a [`Topology`] or any other [`Compass`].
    pub fn with_compass(compass: impl Into<Compass>) -> Self {
        Self { catalogue: Catalogue::new(compass.into()), tiles: Vec::new() }
    }

    /// The sides of a tile.
    pub fn compass(&self) -> &Compass {
        &self.catalogue.compass
    }

    /// The tiles, in order.
    pub fn tiles(&self) -> &[Tile<E>] {
        &self.tiles
    }

    /// Adds a tile with its edges in direction order.
    ///
    /// # Errors
    /// When the number of edges is wrong, the weight is negative or not finite, the set is full,
    /// or another tile was given this one's name, `tile K`.
    pub fn add_tile(
        &mut self,
        edges: impl IntoIterator<Item = E>,
        weight: f64,
    ) -> Result<TileId, TileError> {
        self.add(None, edges, weight)
    }

    /// Like [`add_tile`](Self::add_tile), with a name for maps and messages. Names must differ.
    pub fn add_named(
        &mut self,
        name: impl Into<String>,
        edges: impl IntoIterator<Item = E>,
        weight: f64,
    ) -> Result<TileId, TileError> {
        self.add(Some(name.into()), edges, weight)
    }

    fn add(
        &mut self,
        name: Option<String>,
        edges: impl IntoIterator<Item = E>,
        weight: f64,
    ) -> Result<TileId, TileError> {
        let edges = self.counted(name.as_deref(), edges)?;
        let id = self.catalogue.add(name, weight)?;
        self.tiles.push(Tile { id, weight, edges });
        Ok(id)
    }

    fn counted(
        &self,
        name: Option<&str>,
        edges: impl IntoIterator<Item = E>,
    ) -> Result<SmallVec<[E; 6]>, TileError> {
        let edges: SmallVec<_> = edges.into_iter().collect();
        let (found, expected) = (edges.len(), self.compass().side_count());
        if found == expected {
            return Ok(edges);
        }
        let tile = name.map_or_else(|| TileId::new(self.tiles.len()).to_string(), str::to_owned);
        Err(TileError::EdgeCount { tile, found, expected })
    }

    /// Compiles the rules by asking `judge` about every pair. Fails when there is no tile.
    ///
    /// ```
    /// use wfc_tiles::grid::Direction4;
    /// use wfc_tiles::{Tile, TileSet};
    ///
    /// let mut heights = TileSet::new();
    /// let (low, high) = (heights.add_tile([0; 4], 1.0)?, heights.add_tile([2; 4], 1.0)?);
    /// let no_cliff = |a: &Tile<u8>, _, b: &Tile<u8>| a.edges()[0].abs_diff(b.edges()[0]) < 2;
    /// assert!(!heights.compile_with(&no_cliff)?.allows(low, Direction4::East, high));
    /// # Ok::<(), wfc_tiles::TileError>(())
    /// ```
    pub fn compile_with(&self, judge: &impl Compatibility<E>) -> Result<Rules, TileError> {
        let mut builder = RulesBuilder::with_tiles(self.catalogue.clone());
        for side in self.compass().sides().filter(|&side| side <= self.compass().opposite(side)) {
            let undirected = side == self.compass().opposite(side);
            for (index, tile) in self.tiles.iter().enumerate() {
                for neighbour in &self.tiles[if undirected { index } else { 0 }..] {
                    if judge.judge_possibility(tile, side, neighbour) {
                        builder.allow(Pair::new(tile.id, side, neighbour.id))?;
                    }
                }
            }
        }
        builder.compile()
    }
}

impl<E: Reversible + Eq + Hash> TileSet<E> {
    /// Adds a base tile and its `transforms`, each with `weight` and named `NAME K`. Transforms
    /// with the same edges make one tile. Returns the tiles, base first, and fails like
    /// [`add_named`](Self::add_named).
    ///
    /// ```
    /// use wfc_tiles::{TileSet, Transform};
    ///
    /// let mut tiles = TileSet::new();
    /// let roads = tiles.add_variants("road", [1, 0, 1, 0], 1.0, Transform::all(tiles.compass()))?;
    /// let rules = tiles.compile()?;
    /// assert_eq!((roads.len(), rules.variant(roads[1]).transform.turns), (2, 1));
    /// # Ok::<(), wfc_tiles::TileError>(())
    /// ```
    pub fn add_variants(
        &mut self,
        name: &str,
        edges: impl IntoIterator<Item = E>,
        weight: f64,
        transforms: impl IntoIterator<Item = Transform>,
    ) -> Result<Vec<TileId>, TileError> {
        self.add_variants_by(name, edges, weight, transforms, |_, _| true)
    }

    /// Like [`add_variants`](Self::add_variants), for a picture that is less symmetric than its
    /// edges: transforms make one tile only if they also `look_alike`.
    pub fn add_variants_by(
        &mut self,
        name: &str,
        edges: impl IntoIterator<Item = E>,
        weight: f64,
        transforms: impl IntoIterator<Item = Transform>,
        look_alike: impl Fn(Transform, Transform) -> bool,
    ) -> Result<Vec<TileId>, TileError> {
        let (edges, compass) = (self.counted(Some(name), edges)?, self.compass().clone());
        let posed = |transform: Transform| {
            let mut posed = edges.clone();
            for (side, edge) in compass.sides().zip(&edges) {
                posed[transform.side(side, &compass).index()] =
                    if transform.mirrored { edge.reversed() } else { edge.clone() };
            }
            posed
        };
        let alike = |a, b| posed(a) == posed(b) && look_alike(a, b);
        let added = self.catalogue.add_orbit(name, weight, transforms, alike)?;
        self.tiles.extend(added.iter().map(|&(id, pose)| Tile { id, weight, edges: posed(pose) }));
        Ok(added.into_iter().map(|(tile, _)| tile).collect())
    }

    /// Compiles the rules in which each edge meets its [reverse](Reversible): for plain labels,
    /// an equal one. No pair of tiles is compared. Fails when there is no tile.
    pub fn compile(&self) -> Result<Rules, TileError> {
        let edge = |tile: TileId, side: Side| &self.tiles[tile.index()].edges[side.index()];
        let mut builder = RulesBuilder::with_tiles(self.catalogue.clone());
        builder.match_keys(
            |tile, side| Cow::Borrowed(edge(tile, side)),
            |tile, side| Cow::Owned(edge(tile, side).reversed()),
        );
        builder.compile()
    }
}
