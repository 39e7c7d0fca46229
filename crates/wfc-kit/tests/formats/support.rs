use std::path::{Path, PathBuf};

use image::{Rgba, RgbaImage};
use wfc_grid::{CellId, Side};
use wfc_kit::formats::{FormatError, Model, Output, Plan, ReadOptions};
use wfc_tiles::{Map, TileId};

pub(crate) const OPEN: [bool; 3] = [false; 3];

pub(crate) struct Folder(tempfile::TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    pub(crate) fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    pub(crate) fn picture(&self, name: &str, rows: &str) -> PathBuf {
        picture(rows).save(self.path(name)).unwrap();
        self.path(name)
    }

    pub(crate) fn model(&self, name: &str, text: &str) -> Model {
        read(self.file(name, text))
    }

    pub(crate) fn write(&self, name: &str, model: &Model, map: &Map) -> PathBuf {
        Output::new(self.path(name)).unwrap().write(model, map, 7).unwrap();
        self.path(name)
    }

    /// A message without the folder's own path.
    pub(crate) fn tidy(&self, message: impl ToString) -> String {
        let prefix = format!("{}{}", self.0.path().display(), std::path::MAIN_SEPARATOR);
        message.to_string().replace(&prefix, "")
    }

    /// What reading each of some rules files fails with, a line each.
    pub(crate) fn errors(&self, name: &str, texts: &[&str]) -> String {
        let error = |text| Model::read(self.file(name, text), &ReadOptions::default()).unwrap_err();
        texts.iter().map(|text| self.tidy(error(text)) + "\n").collect()
    }
}

pub(crate) fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../wfc-formats/tests/fixtures/format-1").join(name)
}

pub(crate) fn read(path: impl AsRef<Path>) -> Model {
    Model::read(path, &ReadOptions::default()).unwrap()
}

pub(crate) fn read_with(
    path: impl AsRef<Path>,
    choose: impl FnOnce(&mut ReadOptions),
) -> Result<Model, FormatError> {
    let mut options = ReadOptions::default();
    choose(&mut options);
    Model::read(path, &options)
}

/// A picture from rows of letters, separated by spaces. A letter's code is its red; `_` is clear.
pub(crate) fn picture(rows: &str) -> RgbaImage {
    let rows: Vec<_> = rows.split_whitespace().map(str::as_bytes).collect();
    RgbaImage::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
        let letter = rows[y as usize][x as usize];
        Rgba(if letter == b'_' { [0; 4] } else { [letter, 0, 0, 255] })
    })
}

/// The reverse of [`picture`].
pub(crate) fn letters(picture: &RgbaImage) -> String {
    let letter = |pixel: &Rgba<u8>| if pixel[3] == 0 { '_' } else { pixel[0].into() };
    picture.rows().map(|row| row.map(letter).collect()).collect::<Vec<String>>().join(" ")
}

pub(crate) fn open(path: &Path) -> RgbaImage {
    image::open(path).unwrap().into_rgba8()
}

pub(crate) fn tile(model: &Model, name: &str) -> TileId {
    model.rules().find(name).unwrap_or_else(|| panic!("no tile {name}"))
}

pub(crate) fn side(model: &Model, name: &str) -> Side {
    model.rules().compass().find(name).unwrap()
}

pub(crate) fn neighbours(model: &Model, name: &str, on: &str) -> String {
    names(model, model.rules().neighbours(tile(model, name), side(model, on)))
}

pub(crate) fn names(model: &Model, tiles: impl Iterator<Item = TileId>) -> String {
    tiles.map(|tile| model.rules().name(tile)).collect::<Vec<_>>().join(", ")
}

pub(crate) fn map_of(model: &Model, size: [u32; 3], names: &[&str]) -> Map {
    let tiles = names.iter().map(|name| tile(model, name)).collect();
    Map::new(model.grid_shape(size, OPEN).unwrap(), model.rules().clone(), tiles).unwrap()
}

/// The map of seed 1.
pub(crate) fn solve(model: &Model, size: [u32; 3]) -> Map {
    let config = wfc_kit::WfcConfig::seeded(1);
    wfc_kit::jobs::Generate { size, config, ..Default::default() }.run(model).unwrap().map
}

/// Up to `most` of a plan's maps, by plain backtracking.
pub(crate) fn solutions(model: &Model, plan: &Plan, most: usize) -> Vec<Map> {
    let (mut found, mut tiles) = (Vec::new(), Vec::new());
    extend(model, plan, &mut tiles, &mut found, most);
    found
}

fn extend(model: &Model, plan: &Plan, tiles: &mut Vec<TileId>, found: &mut Vec<Map>, most: usize) {
    let (grid, rules, cell) = (plan.grid(), model.rules(), CellId::new(tiles.len()));
    if tiles.len() == grid.cell_count() {
        return found.push(Map::new(grid, rules.clone(), tiles.clone()).unwrap());
    }
    let limits: Vec<_> =
        plan.restrictions().iter().filter(|at| at.cells().contains(&cell)).collect();
    for tile in rules.tiles().filter(|&tile| limits.iter().all(|only| only.tiles().contains(tile)))
    {
        tiles.push(tile);
        let fits = |(side, other): (Side, CellId)| {
            tiles.get(other.index()).is_none_or(|&other| rules.allows(tile, side, other))
        };
        if found.len() < most && grid.neighbours(cell).all(fits) {
            extend(model, plan, tiles, found, most);
        }
        tiles.pop();
    }
}

/// A `.vox` file whose voxels are x, y, z and a colour from 0 to 254.
pub(crate) fn vox([x, y, z]: [u32; 3], voxels: &[[u8; 4]]) -> Vec<u8> {
    let voxels = voxels.iter().map(|&[x, y, z, i]| dot_vox::Voxel { x, y, z, i }).collect();
    let data = dot_vox::DotVoxData {
        version: 150,
        index_map: Vec::new(),
        models: vec![dot_vox::Model { size: dot_vox::Size { x, y, z }, voxels }],
        palette: (0..=255).map(|r| dot_vox::Color { r, g: 0, b: 0, a: 255 }).collect(),
        materials: Vec::new(),
        scenes: Vec::new(),
        layers: Vec::new(),
    };
    let mut bytes = Vec::new();
    data.write_vox(&mut bytes).unwrap();
    bytes
}
