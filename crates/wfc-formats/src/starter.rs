//! A first rules file.

use std::path::Path;

use crate::error::{FormatError, Result, bail};
use crate::source::extension;
use crate::write::create_new;

/// Writes a small, commented rules file that needs no art: islands with paths and houses.
///
/// # Errors
/// When the name does not end in `.toml`, something has that name already, or writing fails.
///
/// ```
/// # use wfc_formats::{Model, ReadOptions};
/// # let folder = tempfile::tempdir()?;
/// let path = folder.path().join("rules.toml");
/// wfc_formats::write_starter_rules(&path)?;
/// assert!(Model::read(&path, &ReadOptions::default())?.check().dead_tiles.is_empty());
/// assert!(wfc_formats::write_starter_rules(&path).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_starter_rules(path: impl AsRef<Path>) -> Result<()> {
    let path = path.as_ref();
    let write = || {
        if extension(path) != "toml" {
            bail!("the name of a rules file ends in .toml");
        }
        create_new(path, include_bytes!("starter.toml")).map_err(|error| match error.kind() {
            std::io::ErrorKind::AlreadyExists => {
                FormatError::new("this file exists; choose another name")
            }
            kind => FormatError::new(format_args!("cannot write this file: {kind}")),
        })
    };
    write().map_err(|error| error.in_file(path))
}
