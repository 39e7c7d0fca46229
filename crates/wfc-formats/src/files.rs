//! Where bytes come from.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use wfc_model::{Result, bail};

/// The most that one input may hold once decompressed.
pub const MAX_INPUT_BYTES: u64 = 256 << 20;

/// The bytes of each name: a folder, an archive, a game's assets. Files name each other by paths
/// relative to themselves, so a name may have `..` in it.
pub trait Files: Debug + Send + Sync {
    /// The whole of a file.
    fn read(&self, name: &Path) -> Result<Vec<u8>>;

    /// Whether there is such a file.
    fn exists(&self, name: &Path) -> bool {
        self.read(name).is_ok()
    }

    /// One name for all those that lead to the same file, which need not exist.
    fn real_name(&self, name: &Path) -> PathBuf {
        let mut real = PathBuf::new();
        for part in name.components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir if real.file_name().is_some() => _ = real.pop(),
                _ => real.push(part),
            }
        }
        real
    }
}

/// Files in memory. Clones share their contents.
///
/// ```
/// use wfc_formats::MemoryFiles;
///
/// let files = MemoryFiles::from_iter([("art/a.txt", "hello")]);
/// assert_eq!(files.get("maps/../art/a.txt"), Some(b"hello".to_vec()));
/// ```
#[derive(Clone, Default)]
pub struct MemoryFiles(Arc<Mutex<BTreeMap<PathBuf, Vec<u8>>>>);

impl MemoryFiles {
    /// Adds a file, or replaces it.
    pub fn insert(&self, name: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) {
        self.contents().insert(self.real_name(name.as_ref()), bytes.into());
    }

    /// A copy of a file.
    pub fn get(&self, name: impl AsRef<Path>) -> Option<Vec<u8>> {
        self.contents().get(&self.real_name(name.as_ref())).cloned()
    }

    /// The name of every file, in order.
    pub fn names(&self) -> Vec<PathBuf> {
        self.contents().keys().cloned().collect()
    }

    fn contents(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Debug for MemoryFiles {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("MemoryFiles").field(&self.names()).finish()
    }
}

impl<N: AsRef<Path>, B: Into<Vec<u8>>> FromIterator<(N, B)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (N, B)>>(entries: I) -> Self {
        let files = Self::default();
        entries.into_iter().for_each(|(name, bytes)| files.insert(name, bytes));
        files
    }
}

impl Files for MemoryFiles {
    fn read(&self, name: &Path) -> Result<Vec<u8>> {
        let Some(bytes) = self.get(name) else {
            bail!(Io, "there is no such file among those that were given");
        };
        Ok(bytes)
    }

    fn exists(&self, name: &Path) -> bool {
        self.contents().contains_key(&self.real_name(name))
    }
}

/// Fails when an input of this many bytes would pass [`MAX_INPUT_BYTES`].
pub fn check_input_size(bytes: u128) -> Result<()> {
    if bytes > MAX_INPUT_BYTES.into() {
        let (size, limit) = (bytes.div_ceil(1 << 20), MAX_INPUT_BYTES >> 20);
        bail!(
            TooLarge,
            "this needs {size} MiB once read, and the limit is {limit} MiB; use a smaller file"
        );
    }
    Ok(())
}

/// A file's bytes, within the limit. An error blames the file.
pub(crate) fn read_bytes(files: &dyn Files, name: &Path) -> Result<Vec<u8>> {
    let bytes = files.read(name).map_err(|error| error.in_file(name))?;
    check_input_size(bytes.len() as u128).map_err(|error| error.in_file(name))?;
    Ok(bytes)
}

pub(crate) fn extension(name: &Path) -> String {
    name.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A name as a file writes it: relative to that file, and perhaps with Windows separators.
pub(crate) fn beside(file: &Path, relative: &str) -> PathBuf {
    file.parent().unwrap_or(file).join(relative.replace('\\', "/"))
}

/// How the file `from` refers to the file `to`: the reverse of [`beside`].
#[cfg(any(feature = "ldtk", feature = "tiled"))]
pub(crate) fn relative(files: &dyn Files, from: &Path, to: &Path) -> Result<String> {
    // Only the folders are followed, so that a link to a file keeps its own name.
    let folder = |file: &Path| files.real_name(file.parent().unwrap_or(file));
    let target = folder(to).join(to.file_name().unwrap_or_default());
    let relative = pathdiff::diff_paths(&target, folder(from)).unwrap_or(target);
    let Some(text) = relative.to_str() else {
        bail!("the path {} is not Unicode, so a map cannot hold it", relative.display());
    };
    Ok(text.replace(std::path::MAIN_SEPARATOR, "/"))
}
