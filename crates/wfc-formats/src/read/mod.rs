//! Rules files of each kind, read into a [`Model`].

mod example_map;
mod rules;
mod sample;
mod symmetry;
mod tile_xml;
mod wang;

use std::path::Path;

pub(crate) use self::sample::numbered;
use crate::Model;
use crate::error::{Result, bail};
use crate::source::extension;

/// Choices for [`Model::read`]. Setting one that does not apply to the file's kind is an error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadOptions {
    /// Tile set XML: use only the tiles of this subset.
    pub subset: Option<String>,
    /// Tiled: the Wang set to use. A tile set's first is the default.
    pub wang_set: Option<String>,
    /// Examples: the side N of a pattern, 3 by default. Without it, a Tiled map teaches pairs.
    pub pattern_size: Option<u32>,
    /// Patterns: how many of their 8 poses count. The default is 8, and 1 for a Tiled map.
    pub symmetry: Option<u8>,
    /// Patterns: the sample's bottom is the output's bottom, and appears nowhere else.
    pub ground: bool,
    /// Examples: patterns continue across the edges of a picture or voxel model, as they do by
    /// default. A Tiled map is never wrapped.
    pub wrap_sample: bool,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            subset: None,
            wang_set: None,
            pattern_size: None,
            symmetry: None,
            ground: false,
            wrap_sample: true,
        }
    }
}

impl ReadOptions {
    /// Fails when an option is set that a file of this `kind` has no use for.
    fn only(&self, kind: &str, useful: &[&str]) -> Result<()> {
        let options = [
            ("subset", self.subset.is_some(), "tile set XML"),
            ("wang-set", self.wang_set.is_some(), "Tiled files"),
            ("pattern-size", self.pattern_size.is_some(), "examples"),
            ("symmetry", self.symmetry.is_some(), "examples cut into patterns"),
            ("ground", self.ground, "examples cut into patterns"),
            ("no-wrap-sample", !self.wrap_sample, "examples"),
        ];
        match options.iter().find(|(name, set, _)| *set && !useful.contains(name)) {
            Some((name, _, home)) => bail!("the {name} option is for {home}, and this is {kind}"),
            None => Ok(()),
        }
    }
}

pub(crate) const TILED_JSON: &str = "this is Tiled's JSON; in Tiled, save it as .tmx or .tsx";
const PATTERN_OPTIONS: &[&str] = &["pattern-size", "symmetry", "ground", "no-wrap-sample"];

impl Model {
    /// Reads rules. The extension, in any letter case, says what the file is:
    ///
    /// | Extension | File |
    /// |---|---|
    /// | `toml` | Our own rules |
    /// | `xml` | A tile set with neighbour pairs and symmetry classes |
    /// | `png`, `bmp` | An example picture |
    /// | `vox` | An example MagicaVoxel model |
    /// | `tsx` | A Tiled tile set with a Wang set |
    /// | `tmx` | An example Tiled map |
    ///
    /// Tile images are not opened until a picture needs them.
    ///
    /// # Errors
    /// When the file cannot be read, is wrong or too large, or an option does not apply to it.
    pub fn read(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        let path = path.as_ref();
        let read = || match extension(path).as_str() {
            "toml" => rules::read(path, options),
            "xml" => tile_xml::read(path, options),
            "png" | "bmp" => sample::read_picture(path, options),
            "vox" => sample::read_voxels(path, options),
            "tsx" => wang::read_tileset(path, options),
            "tmx" => match &options.wang_set {
                Some(name) => wang::read_from_map(path, name, options),
                None => example_map::read(path, options),
            },
            "tmj" | "tsj" => bail!("{TILED_JSON}"),
            _ => bail!("rules must be a .toml, .xml, .png, .bmp, .vox, .tsx or .tmx file"),
        };
        read().map_err(|error| error.in_file(path))
    }
}

/// Names go into messages and files of every kind, so they must be plain text.
fn check_name(name: &str) -> Result<()> {
    if name.is_empty() || name.contains(char::is_control) {
        bail!("\"{name}\" cannot be a name: a name is not empty and has no control characters");
    }
    Ok(())
}

/// Readers catch repeated names themselves, so a clash that is left involves a variant's name.
fn explain(error: wfc_tiles::TileError) -> String {
    match error {
        wfc_tiles::TileError::DuplicateName { name } => {
            format!("\"{name}\" is both a tile and a variant of another tile; rename one of them")
        }
        other => other.to_string(),
    }
}
