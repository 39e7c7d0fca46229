//! A map file that is about to be written.

use std::path::Path;

use wfc_model::{Result, Window, bail};

use crate::files::{Files, extension};
use crate::rules::RulesFile;

/// A kind of map file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The tiles' names, and a number for each cell.
    Json,
    /// A name at each position.
    Csv,
    /// A picture.
    Png,
    /// A picture, or an animation.
    Gif,
    /// A Tiled map as XML, of square or hex cells.
    Tmx,
    /// The same as JSON.
    Tmj,
    /// The LDtk project that the rules are from, with the map as one more level.
    Ldtk,
    /// A MagicaVoxel model, of cubes.
    Vox,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 8] =
        [Self::Json, Self::Csv, Self::Png, Self::Gif, Self::Tmx, Self::Tmj, Self::Ldtk, Self::Vox];

    /// The format that a name's extension stands for, in any letter case.
    pub fn of(name: &Path) -> Result<Self> {
        let extension = extension(name);
        match Self::ALL.into_iter().find(|format| format.extension() == extension) {
            Some(format) => Ok(format),
            None => {
                bail!(
                    Unsupported,
                    "an output must be a .json, .csv, .png, .gif, .tmx, .tmj, .ldtk or .vox file"
                )
            }
        }
    }

    /// Whether it is one of Tiled's two.
    pub fn is_tiled(self) -> bool {
        matches!(self, Self::Tmx | Self::Tmj)
    }

    /// The extension of its files, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Png => "png",
            Self::Gif => "gif",
            Self::Tmx => "tmx",
            Self::Tmj => "tmj",
            Self::Ldtk => "ldtk",
            Self::Vox => "vox",
        }
    }
}

/// All about a map file but its cells. The [crate's docs](crate) show its use.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Export<'a> {
    /// The rules that the map is of.
    pub rules: &'a RulesFile,
    /// The files that it will lie among. It refers to them by relative paths.
    pub files: &'a dyn Files,
    /// Its name among them.
    pub name: &'a Path,
    /// Its kind.
    pub format: Format,
    /// The seed that made the map, which is recorded where the format has room.
    pub seed: Option<u64>,
    /// Where the map lies in a world, which is recorded likewise.
    pub window: Option<Window>,
    /// The map file that this is a new version of. Where both are of one editor, all but the
    /// layers that the rules fill is kept.
    pub original: Option<&'a Path>,
    /// The names of the tiles that a Tiled map also gets as point objects.
    pub objects: &'a [String],
}

impl<'a> Export<'a> {
    /// A file among those of the rules, in the format that its name says. Fails for an unknown
    /// extension.
    pub fn new(rules: &'a RulesFile, name: &'a Path) -> Result<Self> {
        let (files, format) =
            (rules.files(), Format::of(name).map_err(|error| error.in_file(name))?);
        Ok(Self {
            rules,
            files,
            name,
            format,
            seed: None,
            window: None,
            original: None,
            objects: &[],
        })
    }
}
