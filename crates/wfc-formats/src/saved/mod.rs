//! Maps read back from files, which may be wrong or only partly filled in.

mod editing;
mod faults;
mod painting;
mod picture;
mod start;
mod text;
mod tmx;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use wfc_grid::{CellId, Shape};
use wfc_tiles::{Map, TileId};

pub use self::editing::Change;
use self::faults::Known;
use self::painting::{Mark, Painting};
pub(crate) use self::tmx::value_finder;
use crate::error::{Result, bail};
use crate::model::Model;
use crate::plan::Plan;
use crate::world::Window;

/// A map from a file; [`Model::read_map`] makes one. It need not be valid or complete.
#[derive(Clone, Debug)]
pub struct SavedMap<'a> {
    pub(crate) path: PathBuf,
    plan: Plan<'a>,
    tiles: Vec<Option<TileId>>,
    /// The cells without a tile in which the file has something that the rules do not know.
    strange: BTreeSet<CellId>,
    painting: Painting,
    known: OnceLock<Option<Known>>,
}

impl Model {
    /// Reads a `.json`, `.csv`, `.tmx`, `.png` or `.vox` map of these rules. It wraps along the
    /// axes that the file names and those in `wrap`.
    ///
    /// # Errors
    /// When the file is broken or does not suit the rules, or is a picture in which different
    /// tiles look the same. Illegal pairs and gaps are not errors, but [faults](SavedMap::faults).
    pub fn read_map(&self, path: impl AsRef<Path>, wrap: [bool; 3]) -> Result<SavedMap<'_>> {
        let path = path.as_ref();
        let read = || {
            let mut painting = Painting::read(self, path, None)?;
            let own = painting.shape.wrap();
            painting.shape =
                painting.shape.wrapped([0, 1, 2].map(|axis| own[axis] || wrap[axis]))?;
            SavedMap::of(self, path, painting)
        };
        read().map_err(|error| error.in_file(path))
    }

    /// Like [`read_map`](Self::read_map), for a part of a world. JSON and TMX files record their
    /// own window, so only the other kinds need this.
    pub fn read_window(&self, path: impl AsRef<Path>, window: Window) -> Result<SavedMap<'_>> {
        let path = path.as_ref();
        let read = || {
            let painting = Painting::read(self, path, None)?;
            let shape = Shape::new(window.topology(self.topology), painting.shape.size())?;
            SavedMap::of(self, path, Painting { shape, window: Some(window), ..painting })
        };
        read().map_err(|error| error.in_file(path))
    }
}

impl<'a> SavedMap<'a> {
    fn of(model: &'a Model, path: &Path, painting: Painting) -> Result<Self> {
        let value = |mark: &Mark| match mark.values[..] {
            [] => Ok(None),
            [only] => Ok(Some(only)),
            [first, second, ..] => {
                let [first, second] = [first, second].map(|value| &model.looks[value.index()].name);
                bail!(
                    "{first} and {second} look the same, so a picture cannot tell them apart; use a .json map"
                )
            }
        };
        let values = painting.legend.iter().map(value).collect::<Result<Vec<_>>>()?;
        let (shape, patterns) = (painting.shape, model.patterns.as_ref());
        let patterns = patterns.filter(|_| !painting.of_tiles);
        let cells = if patterns.is_some() { model.cells_of(shape)? } else { shape };
        let plan = match &painting.window {
            Some(window) => model.plan_window(cells, window)?,
            None => model.plan_of(cells)?,
        };
        let (mut tiles, mut strange) = (Vec::new(), BTreeSet::new());
        let offsets: Vec<_> = patterns.map_or(vec![[0; 3]], |of| of.shape().positions().collect());
        let mut window = Vec::new();
        for (cell, start) in plan.grid().cells().zip(cells.positions()) {
            let marks = offsets.iter().map(|offset| {
                let at = [0, 1, 2].map(|axis| (start[axis] + offset[axis]) % shape.size()[axis]);
                painting.marks[shape.index_of(at).unwrap_or(0)] as usize
            });
            window.clear();
            window.extend(marks.clone().filter_map(|mark| Some(values[mark]?.index() as u16)));
            let tile = match patterns {
                Some(patterns) => patterns.find(&window),
                None => window.first().map(|&value| TileId::new(value.into())),
            };
            let is_gap = |mark: usize| painting.legend[mark].blank && values[mark].is_none();
            if tile.is_none() && !marks.clone().any(is_gap) {
                strange.insert(cell);
            }
            tiles.push(tile);
        }
        Ok(Self { path: path.to_owned(), plan, tiles, strange, painting, known: OnceLock::new() })
    }

    /// The map's grid, with all that the rules require on it.
    pub fn plan(&self) -> &Plan<'a> {
        &self.plan
    }

    /// The plan, to add pins and constraints to.
    pub fn plan_mut(&mut self) -> &mut Plan<'a> {
        self.known.take();
        &mut self.plan
    }

    /// Each cell's tile. `None` is a gap, or something that the rules do not have.
    pub fn tiles(&self) -> &[Option<TileId>] {
        &self.tiles
    }

    /// The seed that the file records.
    pub fn seed(&self) -> Option<u64> {
        self.painting.seed
    }

    /// Where the map lies, if it is part of a world.
    pub fn window(&self) -> Option<Window> {
        self.painting.window
    }

    /// The map, legal or not. Fails when a cell has no tile.
    pub fn to_map(&self) -> Result<Map> {
        let Some(tiles) = self.tiles.iter().copied().collect() else {
            bail!("the map is not complete: {}", self.gaps().next().unwrap_or_default());
        };
        Ok(Map::new(self.plan.grid(), self.plan.model.rules.clone(), tiles)?)
    }
}
