use std::borrow::Cow;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wfc_grid::{Compass, Side};

use crate::{MAX_TILES, TileError, TileGroup, TileId, Transform, Variant};

/// What is known of each tile by itself: its name, weight and place in a symmetry orbit.
#[derive(Clone, Debug)]
pub(crate) struct Catalogue {
    pub(crate) compass: Compass,
    pub(crate) weights: Vec<f64>,
    /// Unnamed tiles are called by this word and their number.
    pub(crate) noun: &'static str,
    names: FxHashMap<TileId, String>,
    by_name: FxHashMap<String, TileId>,
    variants: Vec<Variant>,
    /// For each base tile, the tile that each transform makes of it.
    orbits: FxHashMap<TileId, SmallVec<[Option<TileId>; 12]>>,
    orbit_by_name: FxHashMap<String, TileId>,
}

pub(crate) fn check_weight(weight: f64, of: impl FnOnce() -> String) -> Result<(), TileError> {
    if weight.is_finite() && weight >= 0.0 {
        Ok(())
    } else {
        Err(TileError::InvalidWeight { of: of(), weight })
    }
}

fn split_number(name: &str) -> Option<(&str, usize)> {
    let (stem, number) = name.rsplit_once(' ')?;
    Some((stem, number.parse().ok()?))
}

impl Catalogue {
    pub(crate) fn new(compass: Compass) -> Self {
        Self {
            compass,
            weights: Vec::new(),
            noun: "tile",
            names: FxHashMap::default(),
            by_name: FxHashMap::default(),
            variants: Vec::new(),
            orbits: FxHashMap::default(),
            orbit_by_name: FxHashMap::default(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.weights.len()
    }

    pub(crate) fn add(&mut self, name: Option<String>, weight: f64) -> Result<TileId, TileError> {
        // Only a name that was given can be the one that an unnamed tile goes by.
        let at_risk =
            name.clone().or_else(|| (!self.names.is_empty()).then(|| self.unnamed(self.len())));
        self.check_new(at_risk.as_slice(), 1, weight)?;
        let base = TileId::new(self.len());
        Ok(self.push(name, weight, Variant { base, transform: Transform::IDENTITY }))
    }

    /// Adds one tile for each of `transforms` that looks unlike those before it, the identity first.
    pub(crate) fn add_orbit(
        &mut self,
        name: &str,
        weight: f64,
        transforms: impl IntoIterator<Item = Transform>,
        look_alike: impl Fn(Transform, Transform) -> bool,
    ) -> Result<Vec<(TileId, Transform)>, TileError> {
        let mut distinct = vec![Transform::IDENTITY];
        for transform in transforms {
            let transform = Transform::IDENTITY.then(transform, &self.compass);
            if !distinct.iter().any(|&known| known == transform || look_alike(known, transform)) {
                distinct.push(transform);
            }
        }
        let spell = |transform: &Transform| format!("{name} {}", transform.index(&self.compass));
        let names: Vec<String> =
            [name.to_owned()].into_iter().chain(distinct.iter().map(spell)).collect();
        self.check_new(&names, distinct.len(), weight)?;

        let base = TileId::new(self.len());
        let mut added = Vec::new();
        for (name, transform) in names.into_iter().skip(1).zip(distinct) {
            added.push((self.push(Some(name), weight, Variant { base, transform }), transform));
        }
        let pose = |wanted| {
            let alike = added.iter().find(|(_, made)| *made == wanted || look_alike(*made, wanted));
            alike.map(|&(tile, _)| tile)
        };
        self.orbits.insert(base, Transform::all(&self.compass).map(pose).collect());
        self.orbit_by_name.insert(name.to_owned(), base);
        Ok(added)
    }

    fn check_new(&self, names: &[String], count: usize, weight: f64) -> Result<(), TileError> {
        let first = || names.first().cloned().unwrap_or_else(|| self.unnamed(self.len()));
        check_weight(weight, first)?;
        let taken =
            |name: &&String| self.exactly(name).is_some() || self.orbit_by_name.contains_key(*name);
        if let Some(name) = names.iter().find(taken) {
            return Err(TileError::DuplicateName { name: name.clone() });
        }
        if self.len() + count > MAX_TILES {
            return Err(TileError::TooManyTiles);
        }
        Ok(())
    }

    fn push(&mut self, name: Option<String>, weight: f64, variant: Variant) -> TileId {
        let tile = TileId::new(self.len());
        self.weights.push(weight);
        self.variants.push(variant);
        if let Some(name) = name {
            self.by_name.insert(name.clone(), tile);
            self.names.insert(tile, name);
        }
        tile
    }

    fn unnamed(&self, index: usize) -> String {
        format!("{} {index}", self.noun)
    }

    pub(crate) fn check_tile(&self, tile: TileId) -> Result<(), TileError> {
        if tile.index() < self.len() { Ok(()) } else { Err(TileError::TileNotFound { tile }) }
    }

    pub(crate) fn check_side(&self, side: Side) -> Result<(), TileError> {
        let (side, sides) = (side.index(), self.compass.side_count());
        if side < sides { Ok(()) } else { Err(TileError::SideNotFound { side, sides }) }
    }

    pub(crate) fn name(&self, tile: TileId) -> Cow<'_, str> {
        self.names.get(&tile).map_or_else(|| self.unnamed(tile.index()).into(), Cow::from)
    }

    /// The tile whose own name this is.
    fn exactly(&self, name: &str) -> Option<TileId> {
        let unnamed = || {
            let tile = TileId::new(split_number(name)?.1);
            (tile.index() < self.len() && self.name(tile) == name).then_some(tile)
        };
        self.by_name.get(name).copied().or_else(unnamed)
    }

    pub(crate) fn find(&self, name: &str) -> Option<TileId> {
        let posed = || {
            let (stem, pose) = split_number(name)?;
            *self.orbits[self.orbit_by_name.get(stem)?].get(pose)?
        };
        self.exactly(name).or_else(|| self.orbit_by_name.get(name).copied()).or_else(posed)
    }

    pub(crate) fn find_group(&self, name: &str) -> Option<TileGroup> {
        match self.orbit_by_name.get(name) {
            Some(base) => Some(self.orbits[base].iter().flatten().copied().collect()),
            None => self.find(name).map(TileGroup::from),
        }
    }

    pub(crate) fn variant(&self, tile: TileId) -> Variant {
        let plain = Variant { base: tile, transform: Transform::IDENTITY };
        self.variants.get(tile.index()).copied().unwrap_or(plain)
    }

    pub(crate) fn transformed(&self, tile: TileId, transform: Transform) -> Option<TileId> {
        let variant = self.variants.get(tile.index())?;
        let pose = variant.transform.then(transform, &self.compass).index(&self.compass);
        self.orbits.get(&variant.base).map_or((pose == 0).then_some(tile), |orbit| orbit[pose])
    }
}
