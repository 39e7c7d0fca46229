use wfc_grid::CellId;

use crate::{Restriction, Rules, TileError, TileGroup, TileId};

/// What the tiles of an upper layer may stand on.
///
/// Layers are numbered from 0, the ground. A tile stands on the highest tile under it that is not
/// its layer's empty one. The empty tile itself stands anywhere, and so does a tile of which nothing
/// is said.
///
/// ```
/// use wfc_tiles::{Footing, TileSet};
///
/// let (mut ground, mut plants) = (TileSet::new(), TileSet::new());
/// let (grass, sea) = (ground.add_tile([0; 4], 1.0)?, ground.add_tile([0; 4], 1.0)?);
/// let (empty, flower) = (plants.add_tile([0; 4], 9.0)?, plants.add_tile([0; 4], 1.0)?);
/// let mut footing = Footing::over_ground(&ground.compile()?, &plants.compile()?, empty)?;
/// footing.allow(flower, 0, grass)?;
/// assert_eq!(footing.allowed(|_| sea), &empty.into());
/// # Ok::<(), wfc_tiles::TileError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Footing {
    empty: TileId,
    tile_count: usize,
    /// From the ground up.
    below: Vec<Floor>,
    /// The tiles of which something has been said.
    restricted: TileGroup,
}

/// One of the layers under a footing.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Floor {
    /// The ground has none.
    empty: Option<TileId>,
    /// By its tile, what may stand on that.
    allowed: Vec<TileGroup>,
}

impl Floor {
    fn new(tile_count: usize, empty: Option<TileId>, upper: &Rules) -> Self {
        Self { empty, allowed: vec![upper.tiles().collect(); tile_count] }
    }
}

impl Footing {
    /// For layer 1, which has the tiles of `rules`. Fails when they lack `empty`.
    pub fn over_ground(ground: &Rules, rules: &Rules, empty: TileId) -> Result<Self, TileError> {
        Self::new(vec![Floor::new(ground.tile_count(), None, rules)], rules, empty)
    }

    /// For the layer over the one whose footing this is. Fails when its `rules` lack `empty`.
    pub fn next(&self, rules: &Rules, empty: TileId) -> Result<Self, TileError> {
        let lower =
            self.below.iter().map(|floor| Floor::new(floor.allowed.len(), floor.empty, rules));
        let own = Floor::new(self.tile_count, Some(self.empty), rules);
        Self::new(lower.chain([own]).collect(), rules, empty)
    }

    fn new(below: Vec<Floor>, rules: &Rules, empty: TileId) -> Result<Self, TileError> {
        rules.catalogue.check_tile(empty)?;
        Ok(Self { empty, tile_count: rules.tile_count(), below, restricted: TileGroup::default() })
    }

    /// Lets `tiles` stand on the tiles `under` of a lower `layer`. From then on they stand only on
    /// what they are allowed. Fails for an unknown layer or tile.
    pub fn allow(
        &mut self,
        tiles: impl Into<TileGroup>,
        layer: usize,
        under: impl Into<TileGroup>,
    ) -> Result<(), TileError> {
        let (tiles, under) = (tiles.into().difference(&self.empty.into()), under.into());
        let floor = self.below.get(layer).ok_or(TileError::LayerNotFound { layer })?;
        for (group, count) in [(&tiles, self.tile_count), (&under, floor.allowed.len())] {
            if let Some(tile) = group.iter().find(|tile| tile.index() >= count) {
                return Err(TileError::TileNotFound { tile });
            }
        }
        let fresh = tiles.difference(&self.restricted);
        if !fresh.is_empty() {
            for allowed in self.below.iter_mut().flat_map(|floor| &mut floor.allowed) {
                *allowed = allowed.difference(&fresh);
            }
            self.restricted.extend(fresh.iter());
        }
        for tile in under.iter() {
            self.below[layer].allowed[tile.index()].extend(tiles.iter());
        }
        Ok(())
    }

    /// The number of its layer, which is how many lie under it.
    pub fn layer(&self) -> usize {
        self.below.len()
    }

    /// The tile that stands for nothing.
    pub fn empty(&self) -> TileId {
        self.empty
    }

    /// The tiles that may stand in a cell, given its tile in each lower layer.
    pub fn allowed(&self, tile_in: impl Fn(usize) -> TileId) -> &TileGroup {
        let (layer, tile) = self.top(tile_in);
        &self.below[layer].allowed[tile]
    }

    /// The layer and number of the highest tile that is not empty.
    fn top(&self, tile_in: impl Fn(usize) -> TileId) -> (usize, usize) {
        let is_filled = |&layer: &usize| Some(tile_in(layer)) != self.below[layer].empty;
        let layer = (1..self.below.len()).rev().find(is_filled).unwrap_or(0);
        (layer, tile_in(layer).index().min(self.below[layer].allowed.len() - 1))
    }

    /// The tiles of the ground over which one of `tiles` could stand.
    pub fn ground_for(&self, tiles: &TileGroup) -> TileGroup {
        let bears = |allowed: &TileGroup| !allowed.is_disjoint(tiles);
        let on_upper = self.below[1..].iter().any(|floor| floor.allowed.iter().any(bears));
        let ground = self.below[0].allowed.iter().enumerate();
        ground
            .filter(|(_, allowed)| on_upper || bears(allowed))
            .map(|(at, _)| TileId::new(at))
            .collect()
    }

    /// What the lower layers ask of this one. Each is its tiles in cell order, from the ground up;
    /// one that is missing counts as empty.
    pub fn restrictions(&self, below: &[&[TileId]]) -> Vec<Restriction> {
        // Many tiles bear the same ones, and share a restriction.
        let mut groups = indexmap::IndexSet::new();
        let mut number = |allowed| groups.insert_full(allowed).0;
        let group_of: Vec<Vec<usize>> = self
            .below
            .iter()
            .map(|floor| floor.allowed.iter().map(&mut number).collect())
            .collect();
        let mut cells = vec![Vec::new(); groups.len()];
        for cell in 0..below.first().map_or(0, |ground| ground.len()) {
            let (layer, tile) = self.top(|layer| {
                let tile = below.get(layer).and_then(|tiles| tiles.get(cell).copied());
                tile.or(self.below[layer].empty).unwrap_or_default()
            });
            cells[group_of[layer][tile]].push(CellId::new(cell));
        }
        let narrowing = groups.into_iter().zip(cells);
        narrowing
            .filter(|(allowed, cells)| !cells.is_empty() && allowed.len() < self.tile_count)
            .map(|(allowed, cells)| Restriction::new(cells, allowed).labelled("what lies under it"))
            .collect()
    }
}
