use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use wfc_formats::{Export, Format, MemoryFiles};
use wfc_grid::Shape;
use wfc_model::{ErrorKind, FormatError, Result, SavedMap, Window, bail};
use wfc_render::Picture;
use wfc_tiles::Map;

use super::Model;
use super::store::{Store, Unfinished};

const DEFAULT_LIMIT: u64 = 4 << 30;

/// A file to write, whole or not at all. Make and [`check`](Self::check) it before solving, so
/// that no map is lost to a wrong path.
#[derive(Clone, Debug)]
pub struct Output {
    store: Arc<dyn Store>,
    path: PathBuf,
    format: Format,
    limit: u64,
    window: Option<Window>,
    original: Option<PathBuf>,
    objects: Vec<String>,
}

impl Output {
    /// An output that appears among `files`, in the format that its extension names. Fails when
    /// that is unknown.
    pub fn in_memory(name: impl AsRef<Path>, files: &MemoryFiles) -> Result<Self> {
        Self::in_store(name.as_ref(), Arc::new(files.clone()))
    }

    pub(super) fn in_store(path: &Path, store: Arc<dyn Store>) -> Result<Self> {
        let format = Format::of(path).map_err(|error| error.in_file(path))?;
        let path = path.to_owned();
        Ok(Self {
            store,
            path,
            format,
            limit: DEFAULT_LIMIT,
            window: None,
            original: None,
            objects: Vec::new(),
        })
    }

    /// Sets the most bytes that the output may take before compression. The default is 4 GiB.
    #[must_use]
    pub fn with_limit(self, bytes: u64) -> Self {
        Self { limit: bytes, ..self }
    }

    /// Sets where the map lies in a world. JSON and Tiled maps record it, so that the map is
    /// checked only against the borders that it touches.
    #[must_use]
    pub fn with_window(self, window: Window) -> Self {
        Self { window: Some(window), ..self }
    }

    /// Has a Tiled map get a point object on each tile that one of these names stands for, such as
    /// a spawn point. The object's class is that name. Other formats have no objects.
    #[must_use]
    pub fn with_objects(self, names: Vec<String>) -> Self {
        Self { objects: names, ..self }
    }

    /// Makes this a new version of a saved map, at the same place in its world. From one Tiled map
    /// to another, objects, upper layers and all other settings stay. Fails when the saved file is
    /// not among those that this one will be.
    pub fn with_original(self, saved: &SavedMap) -> Result<Self> {
        if !self.store.exists(saved.source()) {
            return Err(FormatError::new(ErrorKind::Io, "the map is gone").in_file(saved.source()));
        }
        let format = self.format.for_new_version_of(&*self.store, saved.source());
        Ok(Self {
            format,
            window: saved.window(),
            original: Some(saved.source().to_owned()),
            ..self
        })
    }

    /// The first thing that the [original](Self::with_original) has and this file will lack, such
    /// as an object layer. Fails when the original is unreadable.
    pub fn left_behind(&self, model: &Model) -> Result<Option<String>> {
        self.export(model)?.left_behind()
    }

    /// The same output, with this seed in place of each `{seed}` in its path.
    #[must_use]
    pub fn for_seed(&self, seed: u64) -> Self {
        let filled = self.path.to_str().map(|path| path.replace("{seed}", &seed.to_string()));
        Self { path: filled.map_or_else(|| self.path.clone(), PathBuf::from), ..self.clone() }
    }

    /// Whether the other output would be written to the same file.
    pub fn is_same_file(&self, other: &Self) -> bool {
        self.is_same(&self.path, &other.path)
    }

    /// What is legal about the file, but may not be what its user expects.
    pub fn warning(&self, model: &Model) -> Option<String> {
        self.export(model).ok()?.warning()
    }

    /// Where the file will be.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The kind of file.
    pub fn format(&self) -> Format {
        self.format
    }

    fn export<'a>(&'a self, model: &'a Model) -> Result<Export<'a>> {
        let mut export = Export::new(model.file(), &self.path)?;
        export.files = &*self.store;
        export.format = self.format;
        export.objects = &self.objects;
        export.window = self.window;
        export.original = self.original.as_deref();
        Ok(export)
    }

    pub(super) fn create(&self) -> Result<Box<dyn Unfinished>> {
        Ok(self.store.create(&self.path)?)
    }

    pub(super) fn blame<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        work().map_err(|error| error.in_file(&self.path))
    }
}

/// What can be known to be wrong before there is a map.
impl Output {
    /// Checks that a map of this model on a grid of [these cells](wfc_model::Model::grid_shape) can
    /// be written, and reads the art if the format needs it.
    ///
    /// # Errors
    /// When the format cannot hold the map, the art is unreadable, the file would pass the limit,
    /// or it would replace one of the model's own files, or one that holds more than it will.
    pub fn check(&self, model: &Model, cells: &Shape) -> Result<()> {
        let export = self.export(model)?;
        self.check_not_among(export.side_file(), model.file().inputs())?;
        self.blame(|| {
            let bytes = export.estimate_size(&model.output_of(*cells)?)?;
            if bytes > self.limit.into() {
                let [size, limit] = [bytes, self.limit.into()].map(|bytes| bytes.div_ceil(1 << 20));
                bail!(TooLarge, "this would take about {size} MiB, and the limit is {limit} MiB; use a smaller size or another format, or raise the limit");
            }
            export.check_nothing_is_lost()
        })
    }

    /// [Checks](Self::check) each of a job's outputs, and that none of them, or of the files that
    /// go beside them, would replace another or one of the job's other `inputs`.
    pub fn check_all(
        outputs: &[Self],
        model: &Model,
        cells: &Shape,
        inputs: &[PathBuf],
    ) -> Result<()> {
        for output in outputs {
            let side_file = output.export(model)?.side_file();
            let is_taken =
                |side: &PathBuf| outputs.iter().any(|other| other.is_same(&other.path, side));
            if let Some(side) = side_file.clone().filter(is_taken) {
                let map = output.path.display();
                let cause =
                    format!("a part of {map} goes in this file; give the output another name");
                return Err(FormatError::new(ErrorKind::WouldLoseData, cause).in_file(&side));
            }
            output.check_not_among(side_file, inputs.to_vec())?;
            output.check(model, cells)?;
        }
        Ok(())
    }

    /// Fails when this file or its side file is one of the inputs, under any name.
    fn check_not_among(&self, side_file: Option<PathBuf>, inputs: Vec<PathBuf>) -> Result<()> {
        for written in side_file.iter().chain([&self.path]).filter(|path| self.store.exists(path)) {
            if inputs.iter().any(|input| self.is_same(input, written)) {
                let cause = "the map is made from this file; give the output another name";
                return Err(FormatError::new(ErrorKind::WouldLoseData, cause).in_file(written));
            }
        }
        Ok(())
    }

    fn is_same(&self, one: &Path, other: &Path) -> bool {
        let [one, other] = [one, other].map(|name| self.store.real_name(name).into_os_string());
        let ignores_case = cfg!(any(windows, target_os = "macos"));
        one == other || ignores_case && one.eq_ignore_ascii_case(other)
    }
}

/// Writing.
impl Output {
    /// Writes a map, and where the format has room, the `seed` that made it. A Tiled map of rules
    /// that are not from Tiled gets their art beside it, as `NAME.tiles.png`.
    ///
    /// # Errors
    /// Like [`check`](Self::check), or when writing fails. Any file that was there then stays.
    pub fn write(&self, model: &Model, map: &Map, seed: u64) -> Result<()> {
        self.check(model, &self.blame(|| model.shape_of(map.grid()))?)?;
        self.blame(|| {
            let mut export = self.export(model)?;
            export.seed = Some(seed);
            let mut out = self.create()?;
            export.write(map, &mut out)?;
            out.flush()?;
            if let Some(name) = export.side_file() {
                let mut side = self.store.create(&name)?;
                export.write_side_file(map, &mut side)?;
                side.commit()?;
            }
            Ok(out.commit()?)
        })
    }

    /// Writes a model's [contact sheet](Model::contact_sheet), but never over its own art. Fails
    /// like [`write_picture`](Self::write_picture).
    pub fn write_contact_sheet(&self, model: &Model) -> Result<()> {
        self.check_not_among(None, model.file().inputs())?;
        self.write_picture(&model.contact_sheet()?)
    }

    /// Writes any picture. Fails unless the format is PNG or GIF, or when writing fails.
    pub fn write_picture(&self, picture: &Picture) -> Result<()> {
        self.blame(|| match self.format {
            Format::Gif => {
                let mut still = self.animation()?;
                still.add(picture, Duration::ZERO)?;
                still.finish()
            }
            Format::Png => {
                let mut out = self.create()?;
                wfc_formats::write_png(picture, &mut out)?;
                Ok(out.commit()?)
            }
            _ => bail!("a picture must be written to a .png or .gif file"),
        })
    }
}
