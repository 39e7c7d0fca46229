//! The catalogue as serde data, in an order that does not depend on hashes.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use wfc_grid::Compass;

use super::{Catalogue, check_weight};
use crate::piece::Pieces;
use crate::{MAX_TILES, TileError, TileId, Transform, Variant};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Catalogue", deny_unknown_fields)]
struct CatalogueData {
    compass: Compass,
    are_patterns: bool,
    tiles: Vec<TileData>,
    /// The names that tiles had before they were renamed.
    aliases: BTreeMap<String, TileId>,
    /// The names that stand for a base tile with its variants.
    orbits: BTreeMap<String, TileId>,
    pieces: Pieces,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TileData {
    name: Option<String>,
    weight: f64,
    variant: Variant,
    /// What each transform makes of it, if it is the base of variants.
    images: Option<Vec<Option<TileId>>>,
}

impl Serialize for Catalogue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tile = |tile: TileId| TileData {
            name: self.names.get(&tile).cloned(),
            weight: self.weights[tile.index()],
            variant: self.variant(tile),
            images: self.orbits.get(&tile).map(|images| images.to_vec()),
        };
        let owned = |(name, tile): (&String, &TileId)| (name.clone(), *tile);
        let aliases = self.by_name.iter().filter(|(name, tile)| self.names.get(tile) != Some(name));
        CatalogueData {
            compass: self.compass.clone(),
            are_patterns: self.noun == "pattern",
            tiles: (0..self.len()).map(TileId::new).map(tile).collect(),
            aliases: aliases.map(owned).collect(),
            orbits: self.orbit_by_name.iter().map(owned).collect(),
            pieces: self.pieces.clone(),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Catalogue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        CatalogueData::deserialize(deserializer)?.build().map_err(Error::custom)
    }
}

impl CatalogueData {
    fn build(self) -> Result<Catalogue, Box<dyn std::error::Error>> {
        if self.tiles.len() > MAX_TILES {
            return Err(TileError::TooManyTiles.into());
        }
        let mut catalogue = Catalogue::new(self.compass);
        if self.are_patterns {
            catalogue.noun = "pattern";
        }
        let transforms = Transform::all(&catalogue.compass).count();
        for TileData { name, weight, variant, images } in self.tiles {
            check_weight(weight, || format!("tile {}", catalogue.len()))?;
            if let Some(name) = name.clone().filter(|name| catalogue.by_name.contains_key(name)) {
                return Err(TileError::DuplicateName { name }.into());
            }
            if images.as_ref().is_some_and(|images| images.len() < transforms) {
                return Err("a base tile needs an entry for each transform".into());
            }
            let tile = catalogue.push(name, weight, variant);
            catalogue.orbits.extend(images.map(|images| (tile, images.into())));
        }
        catalogue.by_name.extend(self.aliases);
        catalogue.orbit_by_name.extend(self.orbits);
        catalogue.pieces = self.pieces;

        let images = catalogue.orbits.values().flatten().flatten();
        let bases = catalogue.variants.iter().map(|variant| &variant.base);
        for &tile in catalogue.by_name.values().chain(images).chain(bases) {
            catalogue.check_tile(tile)?;
        }
        if !catalogue.orbit_by_name.values().all(|base| catalogue.orbits.contains_key(base)) {
            return Err("a name for variants stands for a tile that has none".into());
        }
        if !catalogue.pieces.fit(catalogue.len()) {
            return Err("the pieces do not fit the tiles".into());
        }
        Ok(catalogue)
    }
}
