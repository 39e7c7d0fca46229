use std::sync::Arc;

use pyo3::prelude::*;
use wfc_kit::api;

use crate::calls::{detached, on_a_thread};
use crate::level::Level;

#[pyclass(frozen, module = "wfc_kit._native")]
pub(crate) struct World(Arc<api::World>);

impl World {
    pub(crate) fn new(world: api::World) -> Self {
        Self(Arc::new(world))
    }
}

#[pymethods]
impl World {
    fn seed(&self) -> u64 {
        self.0.seed()
    }

    fn chunk_size(&self) -> [u32; 3] {
        self.0.chunk_size()
    }

    fn chunk(&self, py: Python<'_>, at: Vec<i64>) -> PyResult<Level> {
        detached(py, || self.0.chunk(api::Coordinates::try_from(at)?.position())).map(Level)
    }

    fn window(&self, py: Python<'_>, at: Vec<i64>, size: Vec<u32>) -> PyResult<Level> {
        let world = self.0.clone();
        on_a_thread(py, move || {
            let (at, size) = (api::Coordinates::try_from(at)?, api::Coordinates::try_from(size)?);
            world.window(at.position(), size.size()).map(Level)
        })
    }
}
