use std::path::Path;

use serde::Serialize;
use wfc_grid::{Shape, WorldPosition};
use wfc_model::ValueGrid;
use wfc_tiles::Map;

use super::summary::layer_of;
use super::{Error, MapOptions, RepairOptions, Result};
use crate::formats::{
    Format, MemoryFiles, Model, Outcome, Output, Picture, Request, SavedMap, Window,
};
use crate::jobs::Generate;

/// A finished map, with the rules that give its cells their names and art. The
/// [module docs](super) show its use.
#[derive(Clone, Debug)]
pub struct Level {
    model: Model,
    map: Map,
    seed: u64,
    shape: Shape,
    source: Source,
}

/// What made a level.
#[derive(Clone, Debug)]
pub(super) enum Source {
    Solve(Box<Generate>),
    World(Window),
    Repair(Option<Window>, Box<Request>),
}

/// All about a [`Level`] but its cells.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LevelInfo {
    /// Its width, height and depth.
    pub size: [u32; 3],
    /// The seed that makes it again.
    pub seed: u64,
    /// Where its first cell lies, if it is part of a world.
    pub at: Option<WorldPosition>,
    /// How many layers it has, the ground included.
    pub layers: usize,
}

/// A file in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Its name.
    pub name: String,
    /// All of it.
    pub bytes: Vec<u8>,
}

impl Level {
    /// Makes the map that `wfc generate` makes. Fails when the options are wrong, or there is none.
    pub fn generate(model: &Model, options: &MapOptions) -> Result<Self> {
        let job = options.job()?;
        let cells = model.grid_shape(job.size, job.wrap)?;
        let made = job.run(model).map_err(|error| Error::on_grid(error, cells))?;
        Self::new(model, made.map, made.seed, Source::Solve(Box::new(job)))
    }

    pub(super) fn new(model: &Model, map: Map, seed: u64, source: Source) -> Result<Self> {
        let shape = model.output_of(model.shape_of(map.grid())?)?;
        Ok(Self { model: model.clone(), map, seed, shape, source })
    }

    /// Makes the map that `wfc repair` makes of this one. As there, the pins and constraints that
    /// made this one hold only if the rules or `options` state them. Fails like
    /// [`generate`](Self::generate).
    pub fn repair(&self, options: &RepairOptions) -> Result<Self> {
        // Going through a file gives the command's result, whatever a map comes to record.
        let (files, name) = (MemoryFiles::default(), "level.json");
        self.write(Output::in_memory(name, &files)?)?;
        Self::repair_saved(&self.model, self.model.load_map(name, &files, options.wrap)?, options)
    }

    /// Like [`repair`](Self::repair), for a map file that lies among those of the rules.
    pub fn repair_file(model: &Model, name: &Path, options: &RepairOptions) -> Result<Self> {
        Self::repair_saved(model, model.read_map(name, options.wrap)?, options)
    }

    /// Like [`repair`](Self::repair), for a map from anywhere.
    pub fn repair_saved(model: &Model, mut map: SavedMap, options: &RepairOptions) -> Result<Self> {
        let cells = *map.plan().grid_shape();
        let made = options.job()?.run(model, &mut map);
        let made = made.map_err(|error| Error::on_grid(error, cells))?;
        Self::new(
            model,
            made.map,
            made.seed,
            Source::Repair(map.window(), Box::new(options.request.clone())),
        )
    }

    /// The rules that it is of.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The map, as the rest of the library takes it.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Its size, its seed and its place.
    pub fn info(&self) -> LevelInfo {
        LevelInfo {
            size: self.shape.size(),
            seed: self.seed,
            at: self.window().map(|window| window.origin),
            layers: self.map.layers().count(),
        }
    }

    /// What stands at each position of a layer, as places in its [names](super::tile_names): x runs
    /// fastest, then y, then z. The ground is layer 0. Fails when there is no such layer.
    pub fn cells(&self, layer: usize) -> Result<Vec<u32>> {
        let model = layer_of(&self.model, layer)?;
        let map = self.map.layers().nth(layer).unwrap_or(&self.map);
        let mut cells = Vec::with_capacity(self.shape.volume());
        model.show(map)?.each_row(|row, _| {
            cells.extend(row.iter().map(|value| value.index() as u32));
            Ok(())
        })?;
        Ok(cells)
    }

    /// How near it came to the shares and guides of its rules and options. A part of a world has
    /// nothing to report, since those hold for the whole.
    pub fn outcome(&self) -> Result<Outcome> {
        let request = match &self.source {
            Source::Solve(job) => &job.request,
            Source::Repair(None, request) => request,
            Source::Repair(Some(_), _) | Source::World(_) => return Ok(Outcome::default()),
        };
        let mut plan = self.model.plan(self.shape.size(), self.shape.wrap())?;
        plan.add(request)?;
        Ok(plan.outcome(&self.map))
    }

    /// Its picture. Fails like [`Model::draw`].
    pub fn picture(&self) -> Result<Picture> {
        Ok(self.model.draw(&self.map)?)
    }

    /// The file that `--output name` would write, then any that goes beside it. `name` is a path
    /// among the files of the rules. Fails like [`write`](Self::write).
    pub fn files(&self, name: &str) -> Result<Vec<File>> {
        let written = MemoryFiles::default();
        let output = Output::in_memory(name, &written)?;
        let side_files = crate::formats::Export::new(self.model.file(), name.as_ref())?.side_file();
        self.write(output)?;
        let names = [name.into()].into_iter().chain(side_files);
        let file = |name: std::path::PathBuf| File {
            bytes: written.get(&name).unwrap_or_default(),
            name: name.display().to_string(),
        };
        Ok(names.map(file).collect())
    }

    /// Writes it as the command would: the GIF of a generated map is an animation of its solve.
    /// Fails like [`Output::write`].
    pub fn write(&self, output: Output) -> Result<()> {
        match (&self.source, self.window()) {
            (Source::Solve(job), _) if output.format() == Format::Gif => {
                Generate { outputs: vec![output], ..Generate::clone(job) }.run(&self.model)?;
            }
            (_, Some(window)) => {
                output.with_window(window).write(&self.model, &self.map, self.seed)?;
            }
            (_, None) => output.write(&self.model, &self.map, self.seed)?,
        }
        Ok(())
    }

    pub(super) fn shape(&self) -> Shape {
        self.shape
    }

    pub(super) fn window(&self) -> Option<Window> {
        match self.source {
            Source::Solve(_) => None,
            Source::World(window) => Some(window),
            Source::Repair(window, _) => window,
        }
    }
}
