//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A temporary file that takes the place of `target` when committed, and else is deleted.
#[derive(Debug)]
pub(super) struct Pending {
    file: BufWriter<NamedTempFile>,
    target: PathBuf,
}

impl Pending {
    pub(super) fn create(path: &Path) -> io::Result<Self> {
        // Write through a symbolic link, not over it.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        // Opened by hand, since a temporary file is otherwise private to its owner.
        let open = |path: &Path| File::create_new(path);
        let file = tempfile::Builder::new().make_in(folder_of(&target), open)?;
        if let Ok(old) = fs::metadata(&target) {
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self { file: BufWriter::with_capacity(1 << 16, file), target })
    }

    pub(super) fn commit(self) -> io::Result<()> {
        self.file.into_inner()?.persist(self.target)?;
        Ok(())
    }
}

impl Write for Pending {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
