use std::any::Any;
use std::borrow::Cow;
use std::hash::Hash;

use smallvec::SmallVec;
use wfc_grid::{Compass, Position, Side, Topology};

use crate::catalogue::Catalogue;
use crate::{Pair, Reversible, Rules, RulesBuilder, Tile, TileError, TileId, Transform, Variant};

type Edges<E> = SmallVec<[E; 6]>;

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

    /// Hangs your own data on a tile and its variants; see [`Rules::data`]. Fails for an unknown
    /// tile.
    pub fn set_data(
        &mut self,
        tile: TileId,
        data: impl Any + Send + Sync,
    ) -> Result<(), TileError> {
        self.catalogue.set_data(tile, data)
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
    ) -> Result<Edges<E>, TileError> {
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
    /// with the same edges make one tile. Returns the tiles, base first.
    ///
    /// # Errors
    /// Like [`add_named`](Self::add_named), when directions of your own are to be turned, and when
    /// a cube with an edge that is not its own reverse is to be tipped over.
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
        let edges = self.counted(Some(name), edges)?;
        let compass = self.compass().clone();
        let transforms = Vec::from_iter(transforms);
        check_tilts(name, &edges, &transforms, &compass)?;

        let moved = |transform| transformed(&edges, transform, &compass);
        let alike = |a, b| moved(a) == moved(b) && look_alike(a, b);
        let added = self.catalogue.add_orbit(name, weight, transforms, alike)?;
        for &id in &added {
            let edges = moved(self.catalogue.variant(id).transform);
            self.tiles.push(Tile { id, weight, edges });
        }
        Ok(added)
    }

    /// Adds a [`Piece`](crate::Piece) that fills a box of `size`, and its `transforms`. `edge` gives
    /// the edge on a side of the cell at a position; those inside the piece are never compared.
    /// Transforms with the same edges make one variant. Returns every part of every variant.
    ///
    /// # Errors
    /// Like [`add_variants`](Self::add_variants), and when the grid is not of squares or cubes or
    /// the size does not suit it.
    ///
    /// ```
    /// let mut tiles = wfc_tiles::TileSet::new();
    /// tiles.add_named("lawn", ["grass"; 4], 9.0)?;
    /// let parts = tiles.add_piece("fountain", [3, 3, 1], |_, _| "grass", 1.0, [])?;
    /// let rules = tiles.compile()?;
    /// assert_eq!(rules.piece(parts[4]).unwrap().offset(parts[4]), Some([1, 1, 0]));
    /// # Ok::<(), wfc_tiles::TileError>(())
    /// ```
    pub fn add_piece(
        &mut self,
        name: &str,
        size: [u32; 3],
        edge: impl Fn(Position, Side) -> E,
        weight: f64,
        transforms: impl IntoIterator<Item = Transform>,
    ) -> Result<Vec<TileId>, TileError> {
        self.add_piece_by(name, size, edge, weight, transforms, |_, _| true)
    }

    /// Like [`add_piece`](Self::add_piece), for a picture that is less symmetric than its edges:
    /// transforms make one variant only if they also `look_alike`.
    pub fn add_piece_by(
        &mut self,
        name: &str,
        size: [u32; 3],
        edge: impl Fn(Position, Side) -> E,
        weight: f64,
        transforms: impl IntoIterator<Item = Transform>,
        look_alike: impl Fn(Transform, Transform) -> bool,
    ) -> Result<Vec<TileId>, TileError> {
        let outline = self.catalogue.outline(name, size, |_| true)?;
        let compass = self.compass().clone();
        let transforms = Vec::from_iter(transforms);
        let edges_at = |at| compass.sides().map(|side| edge(at, side)).collect();
        let drawn: Vec<Edges<E>> = outline.offsets().iter().copied().map(edges_at).collect();
        drawn.iter().try_for_each(|edges| check_tilts(name, edges, &transforms, &compass))?;

        // The edges around the transformed piece, part by part in cell order.
        let outer_edges = |transform: Transform| {
            let (moved, sources) = outline.transformed(transform);
            let mut outer = Vec::new();
            for (&at, source) in moved.offsets().iter().zip(sources) {
                let edges = compass.sides().zip(transformed(&drawn[source], transform, &compass));
                outer.extend(edges.filter(|&(side, _)| moved.beside(at, side).is_none()));
            }
            outer
        };
        let alike = |a, b| look_alike(a, b) && outer_edges(a) == outer_edges(b);
        let added = self.catalogue.add_piece(name, &outline, weight, transforms, alike)?;
        for &id in &added {
            let Variant { base, transform } = self.catalogue.variant(id);
            let edges = transformed(&drawn[base.index() - added[0].index()], transform, &compass);
            self.tiles.push(Tile { id, weight: self.catalogue.weights[id.index()], edges });
        }
        Ok(added)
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

/// A tile's edges once it is transformed, in direction order.
fn transformed<E: Reversible>(
    edges: &Edges<E>,
    transform: Transform,
    compass: &Compass,
) -> Edges<E> {
    let mut moved = edges.clone();
    for (side, edge) in compass.sides().zip(edges) {
        moved[transform.side(side, compass).index()] = edge.transformed(transform, compass);
    }
    moved
}

/// An edge is read clockwise from above, which says nothing of a face that is tipped over.
fn check_tilts<E: Reversible + Eq>(
    name: &str,
    edges: &[E],
    transforms: &[Transform],
    compass: &Compass,
) -> Result<(), TileError> {
    let is_tilted = transforms.iter().any(|transform| transform.is_tilted(compass));
    if is_tilted && edges.iter().any(|edge| *edge != edge.reversed()) {
        return Err(TileError::CannotTilt { tile: name.to_owned() });
    }
    Ok(())
}
