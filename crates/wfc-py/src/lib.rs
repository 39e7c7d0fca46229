//! `wfc_kit._native`: [`wfc_kit::api`] with Python's types. The package in `python` adds numpy and
//! keywords, and `_native.pyi` there has the signatures of this module.

mod calls;
mod level;
mod model;
mod world;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::{level::Level, model::Model, world::World};
}
