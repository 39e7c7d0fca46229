//! Where outputs go.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use wfc_formats::{Files, MemoryFiles};

/// Files that can be written too.
pub(super) trait Store: Files {
    fn create(&self, name: &Path) -> io::Result<Box<dyn Unfinished>>;
}

/// A file that takes its name when it is committed, and else leaves no trace.
pub(super) trait Unfinished: Write + Send {
    fn commit(self: Box<Self>) -> io::Result<()>;
}

struct Buffer {
    files: MemoryFiles,
    name: PathBuf,
    bytes: Vec<u8>,
}

impl Store for MemoryFiles {
    fn create(&self, name: &Path) -> io::Result<Box<dyn Unfinished>> {
        Ok(Box::new(Buffer { files: self.clone(), name: name.to_owned(), bytes: Vec::new() }))
    }
}

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Unfinished for Buffer {
    fn commit(self: Box<Self>) -> io::Result<()> {
        self.files.insert(self.name, self.bytes);
        Ok(())
    }
}
