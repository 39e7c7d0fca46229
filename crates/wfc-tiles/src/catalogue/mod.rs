#[cfg(feature = "serde")]
mod saving;

use std::any::{Any, TypeId};
use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wfc_grid::{Compass, Side};

use crate::piece::Pieces;
use crate::{MAX_TILES, Piece, TileError, TileGroup, TileId, Transform, Variant};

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
    /// By base tile.
    orbits: FxHashMap<TileId, Images>,
    orbit_by_name: FxHashMap<String, TileId>,
    pub(crate) pieces: Pieces,
    /// By the first tile of a base name, and type.
    data: FxHashMap<(TileId, TypeId), Arc<dyn Any + Send + Sync>>,
}

/// The tile that each transform makes of a base tile, by the transform's index.
pub(crate) type Images = SmallVec<[Option<TileId>; 12]>;

/// The variants that some transforms give.
pub(crate) struct Orbit {
    /// A transform for each variant, the identity first.
    pub(crate) distinct: Vec<Transform>,
    /// By a transform's index, the variant that looks like it.
    pub(crate) variant_of: Vec<Option<usize>>,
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
            pieces: Pieces::default(),
            data: FxHashMap::default(),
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
    ) -> Result<Vec<TileId>, TileError> {
        let orbit = self.orbit(name, transforms, look_alike)?;
        let variant_names = orbit.distinct.iter().map(|&made| self.variant_name(name, made));
        let names: Vec<String> = [name.to_owned()].into_iter().chain(variant_names).collect();
        self.check_new(&names, orbit.distinct.len(), weight)?;

        let base = TileId::new(self.len());
        let mut added = Vec::new();
        for (name, transform) in names.into_iter().skip(1).zip(orbit.distinct) {
            added.push(self.push(Some(name), weight, Variant { base, transform }));
        }
        let images = orbit.variant_of.iter().map(|variant| Some(added[(*variant)?]));
        self.set_images(name.to_owned(), base, images.collect());
        Ok(added)
    }

    /// Sorts `transforms` into those that look alike.
    pub(crate) fn orbit(
        &self,
        name: &str,
        transforms: impl IntoIterator<Item = Transform>,
        look_alike: impl Fn(Transform, Transform) -> bool,
    ) -> Result<Orbit, TileError> {
        let compass = &self.compass;
        let find = |known: &[Transform], wanted| {
            known.iter().position(|&made| made == wanted || look_alike(made, wanted))
        };
        let mut distinct = vec![Transform::IDENTITY];
        let mut is_tilted = false;
        for transform in transforms {
            if compass.turns() == 1 && transform != Transform::IDENTITY {
                return Err(TileError::CannotTurn { tile: name.to_owned() });
            }
            let transform = Transform::IDENTITY.then(transform, compass);
            is_tilted |= transform.is_tilted(compass);
            if find(&distinct, transform).is_none() {
                distinct.push(transform);
            }
        }
        let wanted = Transform::every(compass).filter(|each| is_tilted || !each.is_tilted(compass));
        let variant_of = wanted.map(|transform| find(&distinct, transform)).collect();
        Ok(Orbit { distinct, variant_of })
    }

    pub(crate) fn variant_name(&self, name: &str, transform: Transform) -> String {
        format!("{name} {}", transform.index(&self.compass))
    }

    pub(crate) fn set_images(&mut self, name: String, base: TileId, images: Images) {
        self.orbits.insert(base, images);
        self.orbit_by_name.insert(name, base);
    }

    pub(crate) fn check_new(
        &self,
        names: &[String],
        count: usize,
        weight: f64,
    ) -> Result<(), TileError> {
        let first = || names.first().cloned().unwrap_or_else(|| self.unnamed(self.len()));
        check_weight(weight, first)?;
        let taken = |name: &&String| {
            self.exactly(name).is_some()
                || self.orbit_by_name.contains_key(*name)
                || self.pieces.named(name).is_some()
        };
        if let Some(name) = names.iter().find(taken) {
            return Err(TileError::DuplicateName { name: name.clone() });
        }
        if self.len() + count > MAX_TILES {
            return Err(TileError::TooManyTiles);
        }
        Ok(())
    }

    pub(crate) fn push(&mut self, name: Option<String>, weight: f64, variant: Variant) -> TileId {
        let tile = TileId::new(self.len());
        self.weights.push(weight);
        self.variants.push(variant);
        if let Some(name) = name {
            self.by_name.insert(name.clone(), tile);
            self.names.insert(tile, name);
        }
        tile
    }

    /// Adds all of another catalogue.
    pub(crate) fn append(&mut self, other: &Self) -> Result<(), TileError> {
        let named = other.by_name.keys().chain(other.orbit_by_name.keys()).map(String::as_str);
        let mut names: Vec<String> =
            named.chain(other.pieces.all().iter().map(Piece::name)).map(str::to_owned).collect();
        names.sort_unstable();
        self.check_new(&names, other.len(), 0.0)?;

        let known = self.len();
        let moved = |tile: &TileId| TileId::new(known + tile.index());
        let by_name = |(name, tile): (&String, &TileId)| (name.clone(), moved(tile));
        let images =
            |images: &Images| images.iter().map(|image| image.as_ref().map(moved)).collect();
        self.weights.extend(&other.weights);
        self.names.extend(other.names.iter().map(|(tile, name)| (moved(tile), name.clone())));
        self.by_name.extend(other.by_name.iter().map(by_name));
        self.orbit_by_name.extend(other.orbit_by_name.iter().map(by_name));
        self.variants
            .extend(other.variants.iter().map(|of| Variant { base: moved(&of.base), ..*of }));
        self.orbits.extend(other.orbits.iter().map(|(base, all)| (moved(base), images(all))));
        for ((tile, kind), data) in &other.data {
            self.data.insert((moved(tile), *kind), data.clone());
        }
        self.pieces.append(&other.pieces, known);
        Ok(())
    }

    pub(crate) fn rename(&mut self, tile: TileId, name: &str) -> Result<(), TileError> {
        self.check_tile(tile)?;
        if self.pieces.of(tile).is_some() {
            return Err(TileError::RenamedPart { tile: self.name(tile).into_owned() });
        }
        let base = self.variant(tile).base;
        let renamed: Vec<(TileId, String)> = match self.orbits.get(&base) {
            Some(images) => TileGroup::from_iter(images.iter().flatten().copied())
                .iter()
                .map(|tile| (tile, self.variant_name(name, self.variant(tile).transform)))
                .collect(),
            None => vec![(tile, name.to_owned())],
        };
        let new_names = renamed.iter().map(|(_, name)| name.clone());
        self.check_new(&Vec::from_iter(new_names.chain([name.to_owned()])), 0, 0.0)?;
        if self.has_variants(tile) {
            self.orbit_by_name.insert(name.to_owned(), base);
        }
        for (tile, name) in renamed {
            self.by_name.insert(self.name(tile).into_owned(), tile);
            self.by_name.insert(name.clone(), tile);
            self.names.insert(tile, name);
        }
        Ok(())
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

    pub(crate) fn base_name(&self, tile: TileId) -> &str {
        if let Some(piece) = self.pieces.of(tile) {
            return piece.name();
        }
        let name = self.names.get(&tile).map_or("", String::as_str);
        match split_number(name) {
            Some((stem, _)) if self.has_variants(tile) => stem,
            _ => name,
        }
    }

    /// The first tile that has the same base name.
    fn first_of_name(&self, tile: TileId) -> TileId {
        let base = self.variant(tile).base;
        self.pieces.of(base).map_or(base, Piece::anchor)
    }

    pub(crate) fn set_data<T: Any + Send + Sync>(
        &mut self,
        tile: TileId,
        data: T,
    ) -> Result<(), TileError> {
        self.check_tile(tile)?;
        self.data.insert((self.first_of_name(tile), TypeId::of::<T>()), Arc::new(data));
        Ok(())
    }

    pub(crate) fn data<T: Any>(&self, tile: TileId) -> Option<&T> {
        self.data.get(&(self.first_of_name(tile), TypeId::of::<T>()))?.downcast_ref()
    }

    pub(crate) fn find(&self, name: &str) -> Option<TileId> {
        if let Some(tile) = self.exactly(name).or_else(|| self.orbit_by_name.get(name).copied()) {
            return Some(tile);
        }
        if let Some(variants) = self.pieces.named(name) {
            return Some(variants[0].anchor());
        }
        let (stem, transform) = split_number(name)?;
        *self.orbits[self.orbit_by_name.get(stem)?].get(transform)?
    }

    pub(crate) fn find_group(&self, name: &str) -> Option<TileGroup> {
        if let Some(variants) = self.pieces.named(name) {
            return Some(variants.iter().flat_map(Piece::parts).collect());
        }
        match self.orbit_by_name.get(name) {
            Some(base) => Some(self.orbits[base].iter().flatten().copied().collect()),
            None => self.find(name).map(TileGroup::from),
        }
    }

    pub(crate) fn variant(&self, tile: TileId) -> Variant {
        let plain = Variant { base: tile, transform: Transform::IDENTITY };
        self.variants.get(tile.index()).copied().unwrap_or(plain)
    }

    pub(crate) fn has_variants(&self, tile: TileId) -> bool {
        self.orbits.contains_key(&self.variant(tile).base)
    }

    pub(crate) fn transformed(&self, tile: TileId, transform: Transform) -> Option<TileId> {
        let variant = self.variants.get(tile.index())?;
        let index = variant.transform.then(transform, &self.compass).index(&self.compass);
        match self.orbits.get(&variant.base) {
            Some(images) => *images.get(index)?,
            None => (index == 0).then_some(tile),
        }
    }

    /// Like [`transformed`](Self::transformed), but a tile without variants stays as it is.
    pub(crate) fn transformed_or_same(&self, tile: TileId, transform: Transform) -> Option<TileId> {
        if self.has_variants(tile) { self.transformed(tile, transform) } else { Some(tile) }
    }
}
