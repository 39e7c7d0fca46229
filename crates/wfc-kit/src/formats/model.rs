use std::cell::Cell;
use std::io::Write;
use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use wfc_formats::{Export, Files, Format, ReadOptions, RulesFile, Stage};
use wfc_grid::{CellId, Grid, Region};
use wfc_model::{MapData, Report, Request, Result, SavedMap, Window};
use wfc_render::{Picture, TextStyle};
use wfc_tiles::{Map, TileId};

use crate::clock::Stopwatch;

/// A rules file of any kind, with its art. It dereferences to the [plain model](wfc_model::Model),
/// which has the compiled rules and their names. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Model {
    file: Arc<RulesFile>,
    compile_time: Duration,
}

impl Deref for Model {
    type Target = wfc_model::Model;

    fn deref(&self) -> &wfc_model::Model {
        self.file.model()
    }
}

impl From<RulesFile> for Model {
    fn from(file: RulesFile) -> Self {
        Self { file: Arc::new(file), compile_time: Duration::ZERO }
    }
}

impl Model {
    /// Reads the rules called `name` among `files`, which also hold their art. The extension says
    /// [what the file is](RulesFile::read). Art is not opened until a picture needs it.
    ///
    /// # Errors
    /// When the file cannot be read, is wrong or too large, or an option does not apply to it.
    pub fn load(
        name: impl AsRef<Path>,
        files: impl Files + 'static,
        options: &ReadOptions,
    ) -> Result<Self> {
        let clock = Stopwatch::start();
        let (parsed, compiled) = (Cell::new(Duration::ZERO), Cell::new(Duration::ZERO));
        let note = |stage| match stage {
            Stage::Parsed => parsed.set(clock.elapsed()),
            Stage::Compiled => compiled.set(clock.elapsed()),
        };
        let file = RulesFile::read_reporting(name.as_ref(), Arc::new(files), options, note)?;
        Ok(Self { file: Arc::new(file), compile_time: compiled.get().saturating_sub(parsed.get()) })
    }

    /// The rules as the format crate has them, to make an [`Export`] or to get at their art.
    pub fn file(&self) -> &RulesFile {
        &self.file
    }

    /// How long it took to get from the parsed file to compiled rules. It is 0 without the feature
    /// `formats`, which has the clock.
    pub fn compile_time(&self) -> Duration {
        self.compile_time
    }

    /// Examines the rules and their art.
    pub fn check(&self) -> Report {
        let mut report = self.file.model().check();
        report.warnings.extend(self.file.art_warnings());
        report
    }

    /// What may surprise whoever looks at a map that has been written or drawn: that it shows
    /// nothing, or that its art is less symmetric than the rules say.
    pub fn map_warnings(&self, map: &Map) -> Vec<String> {
        let mut warnings = Vec::new();
        let is_blank = |value| self.file.is_blank(value);
        let mut used = wfc_tiles::TileGroup::default();
        let is_empty = map.tiles().iter().all(|&tile| {
            let is_new = !used.contains(tile);
            used.insert(tile);
            !is_new || is_blank(self.value(tile, [0; 3]))
        });
        if is_empty && map.upper_layers().is_empty() {
            warnings.push("the map is empty; try another seed or a larger size, or ask for a tile with a pin or a count".to_owned());
        }
        if self.file.has_read_art() {
            match &self.file.art_warnings()[..] {
                [] => {}
                [only] => warnings.push(only.clone()),
                [first, rest @ ..] => {
                    warnings.push(format!("{first} (check lists {} more)", rest.len()))
                }
            }
        }
        warnings
    }

    /// Reads a map of these rules from where they came from: the disk, or the files given to
    /// [`load`](Self::load). It wraps along the axes that the file names and those in `wrap`.
    ///
    /// # Errors
    /// When the file is broken or does not suit the rules, or is a picture in which different
    /// tiles look the same. Illegal pairs and gaps are not errors, but [faults](SavedMap::faults).
    pub fn read_map(&self, name: impl AsRef<Path>, wrap: [bool; 3]) -> Result<SavedMap> {
        self.load_map(name, self.file.files(), wrap)
    }

    /// Like [`read_map`](Self::read_map), from other files.
    pub fn load_map(
        &self,
        name: impl AsRef<Path>,
        files: &dyn Files,
        wrap: [bool; 3],
    ) -> Result<SavedMap> {
        self.reshaped(self.file.read_map(files, name.as_ref(), None)?, |map| {
            let own = map.shape.wrap();
            map.shape = map.shape.wrapped([0, 1, 2].map(|axis| own[axis] || wrap[axis]))?;
            Ok(())
        })
    }

    /// Like [`read_map`](Self::read_map), for a part of a world. JSON and Tiled files record their
    /// own window, so only the other kinds need this.
    pub fn read_window(&self, name: impl AsRef<Path>, window: Window) -> Result<SavedMap> {
        self.reshaped(self.file.read_map(self.file.files(), name.as_ref(), None)?, |map| {
            let shown = Region { origin: window.origin, size: map.shape.size() };
            map.shape = shown.shape(self.topology())?;
            map.window = Some(window);
            Ok(())
        })
    }

    fn reshaped(
        &self,
        mut map: MapData,
        reshape: impl FnOnce(&mut MapData) -> Result<()>,
    ) -> Result<SavedMap> {
        reshape(&mut map).map_err(|error| error.in_file(&map.source))?;
        SavedMap::new(self, map)
    }

    /// Adds a request to a plan of these rules. The maps that it names are read from where the
    /// rules came from. Fails like [`Plan::add`](wfc_model::Plan::add).
    pub fn add_request(&self, plan: &mut wfc_model::Plan, request: &Request) -> Result<()> {
        plan.add(request, |name, size| self.file.read_map(self.file.files(), name, Some(size)))?;
        self.guides(request)?.iter().try_for_each(|guide| plan.constrain(guide))
    }

    /// What the request's guide, if it has one, wishes for.
    pub(crate) fn guides(&self, request: &Request) -> Result<Vec<wfc_model::ConstraintSpec>> {
        let Some(name) = &request.guide else { return Ok(Vec::new()) };
        let sketches = self.file.read_guide(self.file.files(), name, &request.legend)?;
        let area = wfc_model::Area::WHOLE;
        Ok(sketches
            .into_iter()
            .map(|sketch| wfc_model::ConstraintSpec::Guide { sketch, area })
            .collect())
    }

    /// Writes a map to any writer, as if to a file `map` beside the rules. An [`Output`] or an
    /// [`Export`] also records a seed, and writes the sheet that a Tiled map may need.
    ///
    /// # Errors
    /// When the format cannot hold the map, the art is unreadable, or writing fails.
    ///
    /// [`Output`]: super::Output
    pub fn write(&self, map: &Map, format: Format, out: impl Write) -> Result<()> {
        let name = self.source().with_file_name("map").with_extension(format.extension());
        Export::new(&self.file, &name)?.write(map, out)
    }

    /// Draws a map in memory. Cubes are seen from above the south-east corner.
    ///
    /// # Errors
    /// When the art is unreadable, the map is not this model's, or the picture would pass 1 GiB.
    pub fn draw(&self, map: &Map) -> Result<Picture> {
        let flat = self.file.flatten(map, true)?;
        let (file, map) = flat.as_ref().map_or((&*self.file, map), |flat| (&flat.rules, &flat.map));
        file.atlas()?.picture(&file.model().show(map)?)
    }

    /// Draws each cell as the blend of its `candidates` by weight. The `highlighted` cells are
    /// tinted red, and a cell with no candidate is solid red. An open cube is left out, so that
    /// the decided ones show. Fails like [`draw`](Self::draw).
    pub fn draw_partial<I: IntoIterator<Item = TileId>>(
        &self,
        grid: &Grid,
        candidates: impl FnMut(CellId) -> I,
        highlighted: &[CellId],
    ) -> Result<Picture> {
        self.file.atlas()?.partial_picture(self, grid, candidates, highlighted)
    }

    /// Draws a map as text, a cube map level by level from the bottom. Tiles show their glyphs.
    /// Without glyphs they are blocks of colour or, without colour, letters with a key.
    ///
    /// # Errors
    /// When colour needs art that is unreadable, the map is not this model's, or writing fails.
    pub fn draw_text(&self, map: &Map, style: TextStyle, out: impl Write) -> Result<()> {
        let flat = self.file.flatten(map, style.colour)?;
        let (file, map) = flat.as_ref().map_or((&*self.file, map), |flat| (&flat.rules, &flat.map));
        wfc_render::write_text(file.model(), map, &file.glyphs(), || file.atlas(), style, out)
    }

    /// A picture of every tile, variant or pattern above its name. The names of tiles that cannot
    /// stand far from a border are red. Fails like [`draw`](Self::draw).
    pub fn contact_sheet(&self) -> Result<Picture> {
        self.file.atlas()?.contact_sheet(self)
    }
}
