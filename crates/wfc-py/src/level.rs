use std::path::PathBuf;

use pyo3::prelude::*;
use wfc_kit::api;
use wfc_kit::formats::Output;

use crate::calls::{detached, exception, json, on_a_thread};

#[pyclass(frozen, module = "wfc_kit._native")]
pub(crate) struct Level(pub(crate) api::Level);

/// Cells cross as the bytes of 32-bit numbers, which numpy views without a copy.
pub(crate) fn numbers(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect()
}

#[pymethods]
impl Level {
    fn info(&self) -> String {
        json(&self.0.info())
    }

    /// Keeps the lock, like `cells`.
    fn outcome(&self, py: Python<'_>) -> PyResult<String> {
        self.0.outcome().map(|outcome| json(&outcome)).map_err(|error| exception(py, &error))
    }

    /// Keeps the lock: winning it back can take much longer than this does.
    fn cells(&self, py: Python<'_>, layer: usize) -> PyResult<Vec<u8>> {
        let cells = self.0.cells(layer).map_err(|error| exception(py, &error))?;
        Ok(cells.into_iter().map(u32::to_ne_bytes).collect::<Vec<_>>().into_flattened())
    }

    fn picture(&self, py: Python<'_>) -> PyResult<(u32, u32, Vec<u8>)> {
        let picture = detached(py, || self.0.picture())?;
        Ok((picture.width(), picture.height(), picture.into_raw()))
    }

    fn files(&self, py: Python<'_>, name: &str) -> PyResult<Vec<(String, Vec<u8>)>> {
        let files = detached(py, || self.0.files(name))?;
        Ok(files.into_iter().map(|file| (file.name, file.bytes)).collect())
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        detached(py, || self.0.write(Output::new(path)?))
    }

    fn repair(
        &self,
        py: Python<'_>,
        size: Vec<u32>,
        edited: &[u8],
        options: String,
    ) -> PyResult<Self> {
        let (level, edited) = (self.0.clone(), numbers(edited));
        on_a_thread(py, move || {
            level.check_size(&size)?;
            level.repair_edited(&edited, &api::parse(&options)?).map(Self)
        })
    }
}
