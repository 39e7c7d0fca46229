//! Maps read back from files, which may be wrong or only partly filled in.

mod editing;
mod faults;
mod layers;
mod stamps;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use fixedbitset::FixedBitSet;
use wfc_grid::{Grid, Shape, Topology};
use wfc_tiles::{Map, Patterns, TileId};

pub use self::editing::Change;
use self::faults::Known;
use crate::error::Result;
use crate::{Cells, LegendEntry, MapData};
use crate::{Model, Plan, ValueId, Window, bail};

/// A map from a file, with the plan that it should meet. It need not be valid or complete.
#[derive(Clone, Debug)]
pub struct SavedMap {
    source: PathBuf,
    seed: Option<u64>,
    window: Option<Window>,
    plan: Plan,
    contents: Contents,
    /// By upper layer and cell. `None` is something that the rules do not know.
    upper_tiles: Vec<Vec<Option<TileId>>>,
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

impl Contents {
    /// Returns the shape of the grid too.
    fn of(model: &Model, shape: Shape, cells: Cells) -> Result<(Shape, Self)> {
        let (legend, indices) = match cells {
            Cells::Tiles(tiles) => return Ok((shape, Self { tiles, ..Self::default() })),
            Cells::Values { legend, indices } => (legend, indices),
        };
        let cells = model.cells_of(shape)?;
        let meanings = legend.iter().map(|entry| Meaning::of(entry, model));
        let meanings = meanings.collect::<Result<Vec<_>>>()?;
        let at = |index: usize| meanings[usize::from(indices[index])];
        let mut contents = match (model.patterns(), shape.topology()) {
            (Some(patterns), Topology::Hex(_)) => find_hex_patterns(model, patterns, cells, at),
            (Some(patterns), _) => find_patterns(patterns, &cells, &shape, at),
            (None, _) => find_tiles(&cells, at),
        };
        if legend.iter().any(|entry| entry.values.len() > 1) {
            stamps::recognise(model.rules(), &cells.into(), &mut contents.tiles);
        }
        Ok((cells, contents))
    }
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
        let MapData { source, shape, cells, upper_layers, seed, window } = map;
        let (cells, contents) = Contents::of(model, shape, cells)?;
        let mut upper_layers = upper_layers.into_iter();
        let mut upper_tiles = Vec::new();
        for layer in model.upper_layers() {
            let given =
                upper_layers.next().unwrap_or_else(|| Cells::Tiles(vec![None; cells.volume()]));
            let (_, Contents { mut tiles, strange, .. }) =
                Contents::of(layer.model(), cells, given)?;
            for cell in (0..tiles.len()).filter(|&cell| !strange.contains(cell)) {
                tiles[cell].get_or_insert(TileId::new(layer.empty().index()));
            }
            upper_tiles.push(tiles);
        }
        let plan = match &window {
            Some(window) => model.plan_window(cells, window)?,
            None => model.plan_on(cells.into(), cells)?,
        };
        Ok(Self { source, seed, window, plan, contents, upper_tiles, known: OnceLock::new() })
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
        Ok(self.rough_map()?.with_upper_layers(self.upper_layers()?)?)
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
        // The parts of a stamp look like their originals, and are told by where they stand.
        let original = |value: &ValueId| model.rules().original(TileId::new(value.index()));
        let mut values = entry.values.clone();
        values.sort_by_key(|value| (original(value), *value));
        values.dedup_by_key(|value| original(value));
        match values[..] {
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

/// A hexagon's window lies around it, so near a border it is only partly known.
fn find_hex_patterns(
    model: &Model,
    patterns: &Patterns,
    cells: Shape,
    at: impl Fn(usize) -> Meaning,
) -> Contents {
    let values = (0..cells.volume()).map(|index| at(index).value()).collect();
    let mut contents = Contents { values: Some(values), ..Contents::default() };
    let (grid, mut choices) = (Grid::from(cells), Vec::new());
    for cell in grid.cells() {
        let window: Vec<_> =
            patterns.window(&grid, cell).map(|cell| Some(at(cell?.index()))).collect();
        let number = |meaning: &Option<Meaning>| Some((*meaning)?.value()?.index() as u16);
        let agrees = |&tile: &TileId| {
            let mut places = window.iter().zip(patterns.values(tile));
            places.all(|(seen, &value)| seen.is_none() || number(seen) == Some(value))
        };
        let found: Vec<TileId> = match window.iter().map(number).collect::<Option<Vec<u16>>>() {
            Some(whole) => patterns.find(&whole).into_iter().collect(),
            None => model.rules().tiles().filter(agrees).collect(),
        };
        if found.is_empty() && !window.contains(&Some(Meaning::Gap)) {
            contents.strange.grow_and_insert(cell.index());
        }
        choices.push(found);
    }
    contents.tiles = crate::model::settle(model.rules(), &grid, choices);
    contents
}
