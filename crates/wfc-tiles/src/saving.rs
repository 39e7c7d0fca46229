//! Rules and maps as serde data. What is read is checked, as if it had been built by hand. The data
//! that a program has hung on tiles is not saved.

use std::borrow::Cow;
use std::sync::Arc;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use wfc_grid::{Grid, Shape, Side};

use crate::catalogue::Catalogue;
use crate::rows::Rows;
use crate::{Map, Pair, Rules, RulesBuilder, TileId};

/// The number of this form of rules. A later release reads every earlier one.
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Rules", deny_unknown_fields)]
struct RulesData<'a> {
    format: u32,
    catalogue: Cow<'a, Catalogue>,
    /// Each different set of neighbours, with tile T as bit `T % 32` of word `T / 32`.
    sets: Vec<Vec<u32>>,
    /// By tile and side, a place in `sets`.
    neighbours: Vec<u32>,
    pair_weights: Vec<(TileId, u8, TileId, f64)>,
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let halves =
            |row: &[u64]| row.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect();
        let (mut neighbours, mut pair_weights) = (Vec::new(), Vec::new());
        for tile in self.tiles() {
            for side in self.compass().sides() {
                neighbours.push(self.row_index(tile, side) as u32);
                let weights = self.pair_weights(tile, side).iter();
                pair_weights.extend(
                    weights.map(|&(other, weight)| (tile, side.index() as u8, other, weight)),
                );
            }
        }
        let (catalogue, sets) = (Cow::Borrowed(&self.catalogue), self.rows().map(halves).collect());
        RulesData { format: FORMAT, catalogue, sets, neighbours, pair_weights }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        RulesData::deserialize(deserializer)?.compile().map_err(Error::custom)
    }
}

impl RulesData<'_> {
    fn compile(self) -> Result<Rules, Box<dyn std::error::Error>> {
        if self.format != FORMAT {
            return Err(format!(
                "these rules are in format {}; open them with a newer release",
                self.format
            )
            .into());
        }
        let (tiles, sides) = (self.catalogue.len(), self.catalogue.compass.side_count());
        let is_known = |&set: &u32| (set as usize) < self.sets.len();
        if self.neighbours.len() != tiles * sides || !self.neighbours.iter().all(is_known) {
            return Err("every tile needs a set of neighbours on each side".into());
        }
        let rows = Rows::from_fn(tiles, sides, |tile, side, row| {
            let set = &self.sets[self.neighbours[tile.index() * sides + side.index()] as usize];
            for (word, &[low, high]) in row.iter_mut().zip(set.as_chunks().0) {
                *word = u64::from(low) | u64::from(high) << 32;
            }
        });
        let catalogue = self.catalogue.into_owned();
        let rules =
            Rules { catalogue, rows, pair_weights: Vec::new(), solver_tables: Default::default() };
        check_two_way(&rules)?;
        let mut builder = RulesBuilder::from(rules);
        for (tile, side, neighbour, weight) in self.pair_weights {
            builder.weigh(Pair::new(tile, Side::new(side.into()), neighbour), weight)?;
        }
        Ok(builder.compile()?)
    }
}

fn check_two_way(rules: &Rules) -> Result<(), String> {
    for tile in rules.tiles() {
        for side in rules.compass().sides() {
            let back = rules.compass().opposite(side);
            if let Some(other) =
                rules.neighbours(tile, side).find(|&other| !rules.allows(other, back, tile))
            {
                let (tile, other, side) =
                    (rules.name(tile), rules.name(other), rules.compass().name(side));
                return Err(format!(
                    "{tile} allows {other} to its {side}, but not the other way round"
                ));
            }
        }
    }
    Ok(())
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Map", deny_unknown_fields)]
struct MapData<'a> {
    cells: Cells,
    /// From the lowest up.
    layers: Vec<Layer<'a>>,
}

/// A whole grid is not built until its tiles show that it is as large as it says.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Cells {
    Shape(Shape),
    Grid(Grid),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Layer<'a> {
    rules: Cow<'a, Rules>,
    tiles: Cow<'a, [TileId]>,
}

/// A map is saved with its grid and its rules, so it stands alone.
impl Serialize for Map {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cells = match self.grid().shape() {
            Some(&shape) if *self.grid() == Grid::from(shape) => Cells::Shape(shape),
            _ => Cells::Grid(self.grid().clone()),
        };
        let layers = [self].into_iter().chain(self.upper_layers());
        let layers = layers
            .map(|map| Layer { rules: Cow::Borrowed(map.rules()), tiles: map.tiles().into() });
        MapData { cells, layers: layers.collect() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Map {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let MapData { cells, layers } = MapData::deserialize(deserializer)?;
        let Some(found) = layers.first().map(|lowest| lowest.tiles.len()) else {
            return Err(Error::custom("a map has at least one layer"));
        };
        let grid = match cells {
            Cells::Shape(shape) if shape.volume() == found => shape.into(),
            Cells::Shape(shape) => {
                return Err(Error::custom(format_args!("{found} tiles cannot fill a {shape} map")));
            }
            Cells::Grid(grid) => grid,
        };
        let map = |layer: Layer| {
            Self::new(&grid, Arc::new(layer.rules.into_owned()), layer.tiles.into_owned())
        };
        let mut maps =
            layers.into_iter().map(map).collect::<Result<Vec<_>, _>>().map_err(Error::custom)?;
        maps.remove(0).with_upper_layers(maps).map_err(Error::custom)
    }
}
