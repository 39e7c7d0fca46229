//! Rules, and all that starts from them.

use std::path::Path;

use wasm_bindgen::prelude::*;
use wfc_kit::api::{self, Command, Summary, parse};
use wfc_kit::formats::{self, FormatError, MemoryFiles, ReadOptions};

use crate::data::{Geometry, Picture, Result, coordinates, json};
use crate::maps::{Level, Solve, World};

#[wasm_bindgen]
#[derive(Default)]
pub struct Files(MemoryFiles);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn insert(&self, name: &str, bytes: Vec<u8>) {
        self.0.insert(name, bytes);
    }

    /// The files that the rules `name` are so far known to need, so that they can be fetched.
    pub fn named_by(&self, name: &str, options: &str, absent: Vec<String>) -> Result<Vec<String>> {
        let files = Unfetched { fetched: self.0.clone(), absent };
        Ok(match formats::Model::load(name, files, &parse(options)?) {
            Ok(model) => inputs(&model),
            Err(error) => Vec::from_iter(api::Error::from(error).missing),
        })
    }
}

/// Files of which any may exist, until it is known not to. Rules that look for their art in
/// several places then name the next place to try.
#[derive(Debug)]
struct Unfetched {
    fetched: MemoryFiles,
    absent: Vec<String>,
}

impl formats::Files for Unfetched {
    fn read(&self, name: &Path) -> std::result::Result<Vec<u8>, FormatError> {
        self.fetched.read(name)
    }

    fn exists(&self, name: &Path) -> bool {
        !self.absent.iter().any(|absent| name == Path::new(absent))
    }
}

fn inputs(model: &formats::Model) -> Vec<String> {
    model.file().inputs().iter().map(|name| name.display().to_string()).collect()
}

#[wasm_bindgen]
pub struct Model {
    model: formats::Model,
    read: ReadOptions,
}

#[wasm_bindgen]
impl Model {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, files: &Files, options: &str) -> Result<Self> {
        let read = parse(options)?;
        Ok(Self { model: formats::Model::load(name, files.0.clone(), &read)?, read })
    }

    pub fn summary(&self) -> String {
        json(&Summary::of(&self.model))
    }

    pub fn inputs(&self) -> Vec<String> {
        inputs(&self.model)
    }

    pub fn tile_names(&self, layer: usize) -> Result<String> {
        Ok(json(&api::tile_names(&self.model, layer)?))
    }

    pub fn tile_picture(&self, layer: usize, tile: usize) -> Result<Picture> {
        Ok(api::tile_picture(&self.model, layer, tile)?.into())
    }

    pub fn geometry(&self, size: &str) -> Result<Geometry> {
        let found = api::geometry(&self.model, coordinates("size", size)?.size())?;
        let (centres, outline) = (found.centres.into_flattened(), found.outline.into_flattened());
        Ok(Geometry { centres, outline })
    }

    pub fn generate(&self, options: &str) -> Result<Level> {
        Ok(Level(api::Level::generate(&self.model, &parse(options)?)?))
    }

    pub fn solve(&self, options: &str) -> Result<Solve> {
        Ok(Solve(api::Solve::new(&self.model, &parse(options)?)?))
    }

    pub fn world(&self, options: &str) -> Result<World> {
        Ok(World(api::World::new(&self.model, &parse(options)?)?))
    }

    pub fn repair(&self, name: &str, files: &Files, options: &str) -> Result<Level> {
        let options: api::RepairOptions = parse(options)?;
        let saved = self.model.load_map(name, &files.0, options.wrap)?;
        Ok(Level(api::Level::repair_saved(&self.model, saved, &options)?))
    }

    pub fn generate_command(&self, options: &str, output: &str) -> Result<String> {
        let command = Command::generate(&self.model, &self.read, &parse(options)?)?;
        Ok(command.with_output(output).to_string())
    }

    pub fn repair_command(&self, map: &str, options: &str, output: &str) -> Result<String> {
        let command = Command::repair(&self.model, &self.read, map, &parse(options)?)?;
        Ok(command.with_output(output).to_string())
    }

    pub fn world_command(
        &self,
        options: &str,
        at: &str,
        size: &str,
        output: &str,
    ) -> Result<String> {
        let (at, size) = (coordinates("at", at)?.position(), coordinates("size", size)?.size());
        let command = Command::world(&self.model, &self.read, &parse(options)?, at, size)?;
        Ok(command.with_output(output).to_string())
    }
}
