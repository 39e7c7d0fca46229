use std::path::{Path, PathBuf};

use pyo3::prelude::*;
use wfc_kit::api::{self, Solve, Summary, Tile};
use wfc_kit::formats::{self, Disk, Files, FormatError};

use crate::calls::{in_slices, json, on_a_thread};
use crate::level::{Level, numbers};
use crate::world::World;

#[pyclass(frozen, module = "wfc_kit._native")]
pub(crate) struct Model(formats::Model);

#[pymethods]
impl Model {
    #[staticmethod]
    fn read(py: Python<'_>, path: PathBuf, options: String) -> PyResult<Self> {
        on_a_thread(py, move || Ok(Self(formats::Model::read(path, &api::parse(&options)?)?)))
    }

    #[staticmethod]
    fn from_text(py: Python<'_>, name: PathBuf, text: String, options: String) -> PyResult<Self> {
        let files = TextOverDisk { name: name.clone(), text };
        on_a_thread(py, move || {
            Ok(Self(formats::Model::load(name, files, &api::parse(&options)?)?))
        })
    }

    #[staticmethod]
    fn learn(
        py: Python<'_>,
        size: Vec<u32>,
        names: Vec<String>,
        cells: &[u8],
        options: String,
    ) -> PyResult<Self> {
        let cells = numbers(cells);
        on_a_thread(py, move || {
            api::learn(&size, names, &cells, Disk, &api::parse(&options)?).map(Self)
        })
    }

    fn tiles(&self) -> Vec<Vec<&str>> {
        self.0.layers().map(|layer| Tile::all(layer).map(|tile| tile.name).collect()).collect()
    }

    fn axes(&self) -> usize {
        self.0.topology().axes().len()
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    fn summary(&self, py: Python<'_>) -> String {
        py.detach(|| json(&Summary::of(&self.0)))
    }

    fn generate(&self, py: Python<'_>, options: &str) -> PyResult<Level> {
        in_slices(py, || Solve::new(&self.0, &api::parse(options)?)).map(Level)
    }

    fn repair_file(&self, py: Python<'_>, path: PathBuf, options: String) -> PyResult<Level> {
        let model = self.0.clone();
        on_a_thread(py, move || api::Level::repair_file(&model, &path, &api::parse(&options)?))
            .map(Level)
    }

    fn repair_cells(
        &self,
        py: Python<'_>,
        size: Vec<u32>,
        cells: &[u8],
        options: String,
    ) -> PyResult<Level> {
        let (model, cells) = (self.0.clone(), numbers(cells));
        on_a_thread(py, move || {
            api::Level::repair_cells(&model, &size, &cells, &api::parse(&options)?).map(Level)
        })
    }

    fn world(&self, py: Python<'_>, options: String) -> PyResult<World> {
        let model = self.0.clone();
        on_a_thread(py, move || api::World::new(&model, &api::parse(&options)?).map(World::new))
    }
}

/// The disk, with some text in the place of one file, so that rules in a string find their art.
#[derive(Debug)]
struct TextOverDisk {
    name: PathBuf,
    text: String,
}

impl Files for TextOverDisk {
    fn read(&self, name: &Path) -> Result<Vec<u8>, FormatError> {
        if name == self.name { Ok(self.text.clone().into_bytes()) } else { Disk.read(name) }
    }

    fn exists(&self, name: &Path) -> bool {
        name == self.name || Disk.exists(name)
    }

    fn real_name(&self, name: &Path) -> PathBuf {
        Disk.real_name(name)
    }
}
