//! The rules files that are measured.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use wfc_kit::formats::{Model, ReadOptions};

use crate::workspace;

/// The gallery's picture to learn from.
pub(super) const OWN_SAMPLE: &str = "lagoon.png";
/// The gallery's cubes.
pub(super) const OWN_CUBES: &str = "castle.toml";

/// A rules file, and how to read and wrap it.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Case {
    pub(super) name: String,
    pub(super) path: PathBuf,
    #[serde(with = "SavedOptions")]
    pub(super) options: ReadOptions,
    pub(super) wrap: [bool; 3],
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "ReadOptions")]
struct SavedOptions {
    subset: Option<String>,
    wang_set: Option<String>,
    layer: Option<String>,
    pattern_size: Option<u32>,
    symmetry: Option<u8>,
    ground: bool,
    wrap_sample: bool,
    fuse_layers: bool,
    more_examples: Vec<PathBuf>,
}

impl Case {
    /// A file of the project's gallery.
    pub(super) fn own(file: &str) -> Self {
        Self::new(file, workspace::root().join("examples").join(file))
    }

    /// A tile set with perhaps a subset, as `Knots TE`, or a picture with perhaps a symmetry, as
    /// `Flowers.png 2`.
    pub(super) fn in_corpus(corpus: &Path, spelling: &str) -> Self {
        let (file, option) = spelling.split_once(' ').unzip();
        let file = file.unwrap_or(spelling);
        let mut case;
        if file.ends_with(".png") {
            case = Self::new(file, corpus.join("samples").join(file));
            case.options.symmetry = option.and_then(|poses| poses.parse().ok());
        } else {
            case = Self::new(spelling, corpus.join("tilesets").join(file).with_extension("xml"));
            case.options.subset = option.map(Into::into);
        }
        case
    }

    /// Pictures are solved wrapped, and tile sets are not.
    fn new(name: &str, path: PathBuf) -> Self {
        let wraps = name.ends_with(".png");
        Self {
            name: name.into(),
            path,
            options: ReadOptions::default(),
            wrap: [wraps, wraps, false],
        }
    }

    pub(super) fn is_picture(&self) -> bool {
        self.path.extension().is_some_and(|extension| extension == "png")
    }

    pub(super) fn read(&self) -> Result<Model> {
        Ok(Model::read(&self.path, &self.options)?)
    }
}
