//! Maps read back from files, which may be wrong or only partly filled in.

mod data;
mod editing;
mod faults;
mod start;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use fixedbitset::FixedBitSet;
use wfc_grid::Shape;
use wfc_tiles::{Map, Patterns, TileId};

pub use self::data::{Cells, LegendEntry, MapData};
pub use self::editing::Change;
use self::faults::Known;
use crate::error::Result;
use crate::{Model, Plan, ValueId, Window, bail};

/// A map from a file, with the plan that it should meet. It need not be valid or complete.
#[derive(Clone, Debug)]
pub struct SavedMap {
    source: PathBuf,
    seed: Option<u64>,
    window: Option<Window>,
    plan: Plan,
    contents: Contents,
    known: OnceLock<Option<Known>>,
}

#[derive(Clone, Debug, Default)]
struct Contents {
    tiles: Vec<Option<TileId>>,
    /// The cells without a tile in which the file has something that the rules do not know.
    strange: FixedBitSet,
    /// The output's values, if the file gave those for a pattern model: a value can be known
    /// where no pattern that holds it is.
    values: Option<Vec<Option<ValueId>>>,
}

impl SavedMap {
    /// Finds the tile in each cell.
    ///
    /// # Errors
    /// When the data does not suit the model, or is a picture in which different tiles look the
    /// same. Illegal pairs and gaps are not errors, but [faults](Self::faults).
    pub fn new(model: &Model, map: MapData) -> Result<Self> {
        let source = map.source.clone();
        Self::of(model, map).map_err(|error| error.in_file(&source))
    }

    fn of(model: &Model, map: MapData) -> Result<Self> {
        map.check(model)?;
        let MapData { source, shape, cells, seed, window } = map;
        let (cells, contents) = match cells {
            Cells::Tiles(tiles) => (shape, Contents { tiles, ..Contents::default() }),
            Cells::Values { legend, indices } => {
                let cells = model.cells_of(shape)?;
                let meanings = legend.iter().map(|entry| Meaning::of(entry, model));
                let meanings = meanings.collect::<Result<Vec<_>>>()?;
                let at = |index: usize| meanings[usize::from(indices[index])];
                match model.patterns() {
                    Some(patterns) => (cells, find_patterns(patterns, &cells, &shape, at)),
                    None => (cells, find_tiles(&cells, at)),
                }
            }
        };
        let plan = match &window {
            Some(window) => model.plan_window(cells, window)?,
            None => model.plan_on(cells.into(), cells)?,
        };
        Ok(Self { source, seed, window, plan, contents, known: OnceLock::new() })
    }

    /// The name of the file that the map is from.
    pub fn source(&self) -> &Path {
        &self.source
    }

    /// The map's grid, with all that the rules require on it.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The plan, to add pins and constraints to.
    pub fn plan_mut(&mut self) -> &mut Plan {
        self.known.take();
        &mut self.plan
    }

    /// Each cell's tile. `None` is a gap, or something that the rules do not have.
    pub fn tiles(&self) -> &[Option<TileId>] {
        &self.contents.tiles
    }

    /// The seed that the file records.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// Where the map lies, if it is part of a world.
    pub fn window(&self) -> Option<Window> {
        self.window
    }

    /// The map, legal or not. Fails when a cell has no tile.
    pub fn to_map(&self) -> Result<Map> {
        if let Some(gap) = self.gaps().next() {
            bail!("the map is not complete: {gap}");
        }
        let tiles = self.tiles().iter().map(|tile| tile.unwrap_or_default()).collect();
        Ok(Map::new(self.plan.grid(), self.plan.model().rules().clone(), tiles)?)
    }
}

/// What one entry of a legend comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Meaning {
    Value(ValueId),
    Gap,
    Strange,
}

impl Meaning {
    fn of(entry: &LegendEntry, model: &Model) -> Result<Self> {
        match entry.values[..] {
            [] if entry.blank => Ok(Self::Gap),
            [] => Ok(Self::Strange),
            [only] => Ok(Self::Value(only)),
            [first, second, ..] => {
                let [first, second] = [first, second].map(|value| model.value_name(value));
                bail!(
                    "{first} and {second} look the same, so a picture cannot tell them apart; use a .json map"
                )
            }
        }
    }

    fn value(self) -> Option<ValueId> {
        match self {
            Self::Value(value) => Some(value),
            Self::Gap | Self::Strange => None,
        }
    }
}

fn find_tiles(cells: &Shape, at: impl Fn(usize) -> Meaning) -> Contents {
    let tile = |cell| at(cell).value().map(|value| TileId::new(value.index()));
    Contents {
        tiles: (0..cells.volume()).map(tile).collect(),
        strange: (0..cells.volume()).filter(|&cell| at(cell) == Meaning::Strange).collect(),
        values: None,
    }
}

fn find_patterns(
    patterns: &Patterns,
    cells: &Shape,
    output: &Shape,
    at: impl Fn(usize) -> Meaning,
) -> Contents {
    let values = (0..output.volume()).map(|index| at(index).value()).collect();
    let mut contents = Contents { values: Some(values), ..Contents::default() };
    let offsets: Vec<_> = patterns.shape().positions().collect();
    let mut window = Vec::new();
    for (cell, start) in cells.positions().enumerate() {
        let mut meanings = offsets.iter().map(|offset| {
            let position = [0, 1, 2].map(|axis| (start[axis] + offset[axis]) % output.size()[axis]);
            at(output.index_of(position).unwrap_or(0))
        });
        window.clear();
        window
            .extend(meanings.clone().filter_map(Meaning::value).map(|value| value.index() as u16));
        let tile = patterns.find(&window);
        if tile.is_none() && !meanings.any(|meaning| meaning == Meaning::Gap) {
            contents.strange.grow_and_insert(cell);
        }
        contents.tiles.push(tile);
    }
    contents
}
