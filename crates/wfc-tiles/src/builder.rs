use std::any::Any;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::OnceLock;

use wfc_grid::{Compass, Side};

use crate::catalogue::{Catalogue, check_weight};
use crate::rows::Rows;
use crate::{Rules, TileError, TileId, Transform};

/// Two tiles side by side: `neighbour` stands on `side` of `tile`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pair {
    /// The tile that is looked from.
    pub tile: TileId,
    /// Where its neighbour is.
    pub side: Side,
    /// The tile on that side.
    pub neighbour: TileId,
}

impl Pair {
    /// `neighbour` on `side` of `tile`.
    pub fn new(tile: TileId, side: impl Into<Side>, neighbour: TileId) -> Self {
        Self { tile, side: side.into(), neighbour }
    }

    /// The same two tiles, seen from the neighbour.
    #[must_use]
    pub fn reversed(self, compass: &Compass) -> Self {
        Self::new(self.neighbour, compass.opposite(self.side), self.tile)
    }
}

/// Rules stated pair by pair. No pair is allowed until you say so. Compiled [`Rules`] convert
/// back to a builder, to add or forbid single pairs.
///
/// ```
/// use wfc_tiles::grid::{Direction4, Topology};
/// use wfc_tiles::{Pair, RulesBuilder, Transform};
///
/// let mut builder = RulesBuilder::new(Topology::Square);
/// let transforms = Transform::all(builder.compass());
/// let road = builder.add_variants("road", 1.0, transforms, |a, b| a.turns % 2 == b.turns % 2)?;
/// for pair in builder.orbit(Pair::new(road[0], Direction4::North, road[0])) {
///     builder.allow(pair)?;
/// }
/// assert!(builder.compile()?.allows(road[1], Direction4::East, road[1]));
/// # Ok::<(), wfc_tiles::TileError>(())
/// ```
#[derive(Clone, Debug)]
pub struct RulesBuilder {
    pub(crate) catalogue: Catalogue,
    pub(crate) rows: Rows,
    pair_weights: BTreeMap<Pair, f64>,
}

impl RulesBuilder {
    /// No tiles yet, for a [`Topology`](wfc_grid::Topology) or any other [`Compass`].
    pub fn new(compass: impl Into<Compass>) -> Self {
        Self::with_tiles(Catalogue::new(compass.into()))
    }

    pub(crate) fn with_tiles(catalogue: Catalogue) -> Self {
        let rows = Rows::new(catalogue.len(), catalogue.compass.side_count());
        Self { catalogue, rows, pair_weights: BTreeMap::new() }
    }

    /// The sides of a tile.
    pub fn compass(&self) -> &Compass {
        &self.catalogue.compass
    }

    /// Adds a tile.
    ///
    /// # Errors
    /// When the name is taken, the weight is negative or not finite, or the rules are full.
    pub fn add_tile(&mut self, name: impl Into<String>, weight: f64) -> Result<TileId, TileError> {
        let tile = self.catalogue.add(Some(name.into()), weight)?;
        self.rows.grow(self.catalogue.len());
        Ok(tile)
    }

    /// Adds a base tile and its `transforms`, each with `weight` and named `NAME K`. Transforms
    /// that `look_alike` make one tile. Returns the tiles, base first.
    ///
    /// # Errors
    /// Like [`add_tile`](Self::add_tile), and when directions of your own are to be turned.
    pub fn add_variants(
        &mut self,
        name: &str,
        weight: f64,
        transforms: impl IntoIterator<Item = Transform>,
        look_alike: impl Fn(Transform, Transform) -> bool,
    ) -> Result<Vec<TileId>, TileError> {
        let added = self.catalogue.add_orbit(name, weight, transforms, look_alike)?;
        self.rows.grow(self.catalogue.len());
        Ok(added)
    }

    /// Adds a [`Piece`](crate::Piece) that fills a box of `size`, as [`add_variants`] adds a tile.
    /// Its parts are joined; allow the pairs on its outer sides. Returns every part of every
    /// variant.
    ///
    /// # Errors
    /// Like [`add_variants`], and when the grid is not of squares or cubes or the size does not
    /// suit it.
    ///
    /// [`add_variants`]: Self::add_variants
    pub fn add_piece(
        &mut self,
        name: &str,
        size: [u32; 3],
        weight: f64,
        transforms: impl IntoIterator<Item = Transform>,
        look_alike: impl Fn(Transform, Transform) -> bool,
    ) -> Result<Vec<TileId>, TileError> {
        let outline = self.catalogue.outline(name, size, |_| true)?;
        let added = self.catalogue.add_piece(name, &outline, weight, transforms, look_alike)?;
        self.rows.grow(self.catalogue.len());
        Ok(added)
    }

    /// Sets how often a tile is drawn. Fails for an unknown tile, or a weight that is negative or
    /// not finite.
    pub fn set_weight(&mut self, tile: TileId, weight: f64) -> Result<(), TileError> {
        self.catalogue.check_tile(tile)?;
        check_weight(weight, || self.name(tile).into_owned())?;
        self.catalogue.weights[tile.index()] = weight;
        Ok(())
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

    /// See [`Rules::find`].
    pub fn find(&self, name: &str) -> Option<TileId> {
        self.catalogue.find(name)
    }

    /// See [`Rules::name`].
    pub fn name(&self, tile: TileId) -> Cow<'_, str> {
        self.catalogue.name(tile)
    }

    /// The pair and each distinct turn and mirror of it whose two tiles exist, the pair first.
    pub fn orbit(&self, pair: Pair) -> Vec<Pair> {
        let mut pairs = vec![pair];
        for transform in Transform::every(self.compass()) {
            let moved = |tile| self.catalogue.transformed(tile, transform);
            if let Some((tile, neighbour)) = moved(pair.tile).zip(moved(pair.neighbour)) {
                let image = Pair::new(tile, transform.side(pair.side, self.compass()), neighbour);
                if !pairs.contains(&image) && !pairs.contains(&image.reversed(self.compass())) {
                    pairs.push(image);
                }
            }
        }
        pairs
    }

    /// Allows a pair, seen from either tile. Fails for an unknown tile or side.
    pub fn allow(&mut self, pair: Pair) -> Result<(), TileError> {
        self.set(pair, true)
    }

    /// Forbids a pair, seen from either tile. Fails for an unknown tile or side.
    pub fn forbid(&mut self, pair: Pair) -> Result<(), TileError> {
        self.set(pair, false)
    }

    /// Multiplies the chance of `pair.neighbour` by `weight` wherever `pair.tile` is placed
    /// first. The reversed pair has a weight of its own.
    ///
    /// # Errors
    /// For an unknown tile or side, or a weight that is negative or not finite.
    pub fn weigh(&mut self, pair: Pair, weight: f64) -> Result<(), TileError> {
        self.check(pair)?;
        check_weight(weight, || self.describe(pair))?;
        if weight == 1.0 {
            self.pair_weights.remove(&pair);
        } else {
            self.pair_weights.insert(pair, weight);
        }
        Ok(())
    }

    /// Finishes the rules. Inside a piece each part meets the next and nothing else, whatever was
    /// allowed or forbidden. Fails when there is no tile.
    pub fn compile(self) -> Result<Rules, TileError> {
        let (tiles, sides) = (self.catalogue.len(), self.compass().side_count());
        if tiles == 0 {
            return Err(TileError::NoTiles);
        }
        let lists = if self.pair_weights.is_empty() { 0 } else { tiles * sides };
        let mut pair_weights = vec![Vec::new(); lists];
        for (Pair { tile, side, neighbour }, weight) in self.pair_weights {
            pair_weights[tile.index() * sides + side.index()].push((neighbour, weight));
        }
        let rows = if self.catalogue.pieces.is_empty() {
            self.rows.compacted()
        } else {
            self.catalogue.join_parts(&self.rows)
        };
        Ok(Rules { catalogue: self.catalogue, rows, pair_weights, solver_tables: OnceLock::new() })
    }

    /// Allows exactly the pairs whose keys are equal: `near` for the tile that looks along an axis,
    /// `far` for the tile that looks back.
    pub(crate) fn match_keys<K: Hash + Eq>(
        &mut self,
        near: impl Fn(TileId, Side) -> K,
        far: impl Fn(TileId, Side) -> K,
    ) {
        for side in self.compass().sides() {
            let back = self.compass().opposite(side);
            if side <= back {
                self.rows.match_keys([side, back], |tile| near(tile, side), |tile| far(tile, back));
            }
        }
    }

    pub(crate) fn describe(&self, Pair { tile, side, neighbour }: Pair) -> String {
        let side = self.compass().name(side);
        format!("{} to the {side} of {}", self.name(neighbour), self.name(tile))
    }

    fn check(&self, pair: Pair) -> Result<(), TileError> {
        self.catalogue.check_tile(pair.tile)?;
        self.catalogue.check_tile(pair.neighbour)?;
        self.catalogue.check_side(pair.side)
    }

    fn set(&mut self, pair: Pair, allowed: bool) -> Result<(), TileError> {
        self.check(pair)?;
        for Pair { tile, side, neighbour } in [pair, pair.reversed(self.compass())] {
            self.rows.set(tile, side, neighbour, allowed);
        }
        Ok(())
    }
}

impl From<Rules> for RulesBuilder {
    fn from(rules: Rules) -> Self {
        let mut pair_weights = BTreeMap::new();
        for tile in rules.tiles() {
            for side in rules.compass().sides() {
                let weights = rules.pair_weights(tile, side).iter();
                pair_weights
                    .extend(weights.map(|&(to, weight)| (Pair::new(tile, side, to), weight)));
            }
        }
        Self { catalogue: rules.catalogue, rows: rules.rows, pair_weights }
    }
}
