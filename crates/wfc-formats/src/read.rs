//! Which reader a file's name calls for.

use std::path::Path;
use std::sync::Arc;

use wfc_grid::Topology;
use wfc_model::{MapData, Result, bail};

use crate::files::{Files, extension};
use crate::rules::{ReadOptions, Reading, RulesFile, Stage, read_sprite_example};
use crate::text::Source;

impl RulesFile {
    /// Reads rules. The extension, in any letter case, says what the file is:
    ///
    /// | Extension | File |
    /// |---|---|
    /// | `toml` | Our own rules |
    /// | `xml` | A tile set with neighbour pairs and symmetry classes |
    /// | `png`, `bmp`, `gif`, `jpg`, `webp`, `tga`, `tiff` | An example picture |
    /// | `csv` | An example as rows of names or numbers |
    /// | `vox` | An example MagicaVoxel model |
    /// | `tsx`, `tsj` | A Tiled tile set with a Wang set |
    /// | `tmx`, `tmj` | An example Tiled map |
    /// | `json` | Either of those two, as Tiled exports them |
    /// | `ldtk` | An LDtk project, whose levels are the examples |
    ///
    /// Tile images are not opened until a picture needs them.
    ///
    /// # Errors
    /// When the file cannot be read, is wrong or too large, or an option does not apply to it.
    pub fn read(name: &Path, files: Arc<dyn Files>, options: &ReadOptions) -> Result<Self> {
        Self::read_reporting(name, files, options, |_| {})
    }

    /// Like [`read`](Self::read), and tells `report` of each stage as it is reached.
    pub fn read_reporting(
        name: &Path,
        files: Arc<dyn Files>,
        options: &ReadOptions,
        report: impl Fn(Stage),
    ) -> Result<Self> {
        let reading = Reading { name, files: &files, options, report: &report };
        let mut rules = read_rules(reading).map_err(|error| error.in_file(name))?;
        rules.included.extend_from_slice(&options.more_examples);
        Ok(rules)
    }

    /// Reads a map of these rules, of any kind that can be [written](crate::Format) but GIF.
    /// `start_of` is the size of the output that the map is to be the start of, if it is: a picture
    /// may then have one pixel to a cell, and nothing in the file may be passed over.
    ///
    /// # Errors
    /// When the file is broken, or names a tile that the rules lack.
    pub fn read_map(
        &self,
        files: &dyn Files,
        name: &Path,
        start_of: Option<[u32; 3]>,
    ) -> Result<MapData> {
        let read = || match extension(name).as_str() {
            "png" | "bmp" | "vox" if !self.upper_layers.is_empty() => {
                self.read_stacked_map(files, name, start_of)
            }
            "json" => self.read_json_map(files, &Source::read(files, name)?, start_of),
            #[cfg(feature = "csv")]
            "csv" => crate::csv::read(&self.model, &Source::read(files, name)?, start_of.is_some()),
            #[cfg(feature = "tiled")]
            "tmx" | "tmj" => {
                crate::tiled::read_saved(self, files, &Source::read(files, name)?, start_of)
            }
            #[cfg(feature = "ldtk")]
            kind @ ("ldtk" | "ldtkl") => {
                crate::ldtk::read_saved(self, files, &Source::read(files, name)?, kind == "ldtkl")
            }
            "png" | "bmp" | "vox" => crate::sprite_map::read(self, files, name, start_of),
            _ => bail!(
                Unsupported,
                "a map must be a .json, .csv, .tmx, .tmj, .ldtk, .png, .bmp or .vox file"
            ),
        };
        read().map_err(|error| error.in_file(name))
    }

    /// Reads a picture, which shows the rules' layers as one.
    fn read_stacked_map(
        &self,
        files: &dyn Files,
        name: &Path,
        start_of: Option<[u32; 3]>,
    ) -> Result<MapData> {
        let stacks = self.allowed_stacks()?;
        let flat = self.of_stacks(&stacks, true)?.read_map(files, name, start_of)?;
        Ok(flat.unstacked(&self.model, &stacks))
    }

    /// A `.json` map is ours, or one that Tiled exported.
    fn read_json_map(
        &self,
        files: &dyn Files,
        source: &Source,
        start_of: Option<[u32; 3]>,
    ) -> Result<MapData> {
        #[cfg(feature = "tiled")]
        if crate::tiled::is_tiled_json(source) {
            return crate::tiled::read_saved(self, files, source, start_of);
        }
        #[cfg(feature = "json")]
        return crate::json::read(&self.model, source);
        #[cfg(not(feature = "json"))]
        bail!(Unsupported, "this program was built without .json")
    }
}

fn read_rules(reading: Reading) -> Result<RulesFile> {
    match extension(reading.name).as_str() {
        #[cfg(feature = "toml")]
        "toml" => crate::toml::read(reading),
        #[cfg(feature = "tile-xml")]
        "xml" => crate::tile_xml::read(reading),
        #[cfg(feature = "tiled")]
        "tsx" | "tsj" | "tmx" | "tmj" | "json" => crate::tiled::read_rules(reading),
        #[cfg(feature = "picture")]
        other if crate::picture::EXTENSIONS.contains(&other) => {
            read_sprite_example(reading, Topology::Square)
        }
        #[cfg(feature = "csv")]
        "csv" => crate::csv::read_example(reading),
        #[cfg(feature = "ldtk")]
        "ldtk" => crate::ldtk::read_rules(reading),
        "vox" => read_sprite_example(reading, Topology::Cube),
        _ => bail!(
            Unsupported,
            "rules must be a .toml, .xml, .tsx, .tsj, .tmx, .tmj, .ldtk, .csv or .vox file, or a picture"
        ),
    }
}
