//! The entry points that take paths on disk.

use std::io::ErrorKind::AlreadyExists;
use std::path::Path;
use std::sync::Arc;

use wfc_formats::{ReadOptions, SampleEntry};
use wfc_model::{Result, bail};

use super::disk::{check_writable, create_new};
use super::{Disk, Model, Output, STARTER_RULES};

impl Model {
    /// Reads rules from the disk. Fails like [`load`](Self::load).
    ///
    /// ```
    /// use wfc_kit::formats::{Model, ReadOptions, write_starter_rules};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let path = folder.path().join("rules.toml");
    /// write_starter_rules(&path)?;
    /// assert!(Model::read(&path, &ReadOptions::default())?.check().dead_tiles.is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        Self::load(path, Disk, options)
    }
}

impl Output {
    /// An output on disk, in the format that the extension names.
    ///
    /// # Errors
    /// When the extension is unknown, or no file can be written there.
    pub fn new(path: impl AsRef<Path>) -> Result<Self> {
        let output = Self::in_store(path.as_ref(), Arc::new(Disk))?;
        output.blame(|| check_writable(output.path()))?;
        Ok(output)
    }
}

/// The contents of a `samples.xml`, in its old or new dialect.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Samples {
    /// The entries in order. One that is wrong does not spoil the others.
    pub entries: Vec<Result<SampleEntry>>,
    /// A line for each attribute that was ignored as unknown.
    pub warnings: Vec<String>,
}

impl Samples {
    /// Reads the list, but none of the files that it names.
    ///
    /// # Errors
    /// When the file cannot be read, or is not a `<samples>` document.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let mut warnings = Vec::new();
        let entries = SampleEntry::read_all(path.as_ref(), &Disk, &mut warnings)?;
        Ok(Self { entries, warnings })
    }
}

/// Writes the [`STARTER_RULES`] to a new file.
///
/// # Errors
/// When the name does not end in `.toml`, something has that name already, or writing fails.
pub fn write_starter_rules(path: impl AsRef<Path>) -> Result<()> {
    let path = path.as_ref();
    let write = || {
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            bail!("the name of a rules file ends in .toml");
        }
        match create_new(path, STARTER_RULES.as_bytes()).map_err(|error| error.kind()) {
            Ok(()) => Ok(()),
            Err(AlreadyExists) => bail!(WouldLoseData, "this file exists; choose another name"),
            Err(kind) => bail!(Io, "cannot write this file: {kind}"),
        }
    };
    write().map_err(|error: wfc_model::FormatError| error.in_file(path))
}
