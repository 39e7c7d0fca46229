use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use wfc_tiles::Map;

use super::{json, png};
use crate::draw::{Atlas, paint_rows};
use crate::error::{Result, bail};
use crate::model::Model;
use crate::values::Values;

/// A kind of output file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Tile names and numbers.
    Json,
    /// A picture.
    Png,
}

/// A file to write.
#[derive(Clone, Debug)]
pub struct Output {
    path: PathBuf,
    format: Format,
}

impl Output {
    /// Checks the extension.
    pub fn new(path: impl AsRef<Path>) -> Result<Self> {
        let format = match crate::source::extension(path.as_ref()).as_str() {
            "json" => Format::Json,
            "png" => Format::Png,
            _ => bail!("an output must be a .json or .png file"),
        };
        Ok(Self { path: path.as_ref().to_owned(), format })
    }

    /// Writes the map whole or not at all.
    pub fn write(&self, model: &Model, map: &Map, seed: u64) -> Result<()> {
        let shown = model.show(map)?;
        let mut out =
            BufWriter::new(tempfile::NamedTempFile::new_in(self.path.with_file_name("."))?);
        match self.format {
            Format::Json => json::write(&mut out, model, map, &model.shape_of(map.grid())?, seed)?,
            Format::Png => {
                let atlas = Atlas::load(model)?;
                let size = atlas.layout.picture_size(shown.shape());
                png::write(&mut out, size, |emit| paint_rows(&atlas, &shown, emit))?;
            }
        }
        out.flush()?;
        out.into_inner()
            .map_err(|error| error.into_error())?
            .persist(&self.path)
            .map_err(|error| error.error)?;
        Ok(())
    }
}
