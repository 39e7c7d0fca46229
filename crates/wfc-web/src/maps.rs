//! Finished maps, maps under way, and worlds.

use wasm_bindgen::prelude::*;
use wfc_kit::api::{self, parse};

use crate::data::{File, Picture, Result, coordinates, json};

#[wasm_bindgen]
pub struct Level(pub(crate) api::Level);

#[wasm_bindgen]
impl Level {
    pub fn size(&self) -> Vec<u32> {
        self.0.info().size.into()
    }

    pub fn seed(&self) -> u64 {
        self.0.info().seed
    }

    pub fn outcome(&self) -> Result<String> {
        Ok(json(&self.0.outcome()?))
    }

    pub fn cells(&self, layer: usize) -> Result<Vec<u32>> {
        Ok(self.0.cells(layer)?)
    }

    pub fn picture(&self) -> Result<Picture> {
        Ok(self.0.picture()?.into())
    }

    pub fn files(&self, name: &str) -> Result<Vec<File>> {
        let files = self.0.files(name)?.into_iter();
        Ok(files.map(|api::File { name, bytes }| File { name, bytes }).collect())
    }

    pub fn repair(&self, options: &str) -> Result<Self> {
        Ok(Self(self.0.repair(&parse(options)?)?))
    }
}

#[wasm_bindgen]
pub struct Solve(pub(crate) api::Solve);

#[wasm_bindgen]
impl Solve {
    pub fn advance(&mut self, steps: usize) -> Result<bool> {
        Ok(self.0.advance(steps)?)
    }

    pub fn progress(&self) -> f64 {
        self.0.progress()
    }

    pub fn cells(&self) -> Vec<u32> {
        self.0.cells()
    }

    pub fn picture(&self) -> Result<Picture> {
        Ok(self.0.picture()?.into())
    }

    pub fn level(&self) -> Result<Level> {
        Ok(Level(self.0.level()?))
    }
}

#[wasm_bindgen]
pub struct World(pub(crate) api::World);

#[wasm_bindgen]
impl World {
    pub fn seed(&self) -> u64 {
        self.0.seed()
    }

    pub fn chunk_size(&self) -> Vec<u32> {
        self.0.chunk_size().into()
    }

    pub fn chunk(&self, chunk: &str) -> Result<Level> {
        Ok(Level(self.0.chunk(coordinates("chunk", chunk)?.position())?))
    }

    pub fn window(&self, at: &str, size: &str) -> Result<Level> {
        let (at, size) = (coordinates("at", at)?.position(), coordinates("size", size)?.size());
        Ok(Level(self.0.window(at, size)?))
    }
}
