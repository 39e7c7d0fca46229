//! The disk, on which files appear whole or not at all.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;
use wfc_formats::{Files, MAX_INPUT_BYTES, check_input_size};
use wfc_model::{Result, bail};

use super::store::{Store, Unfinished};

/// The files on disk, by their paths.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Files for Disk {
    fn read(&self, name: &Path) -> Result<Vec<u8>> {
        let file = File::open(name)?;
        let size = file.metadata()?.len();
        check_input_size(size.into())?;
        // A pipe or device may be endless.
        let mut bytes = Vec::with_capacity(size as usize);
        file.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn exists(&self, name: &Path) -> bool {
        name.is_file()
    }

    fn real_name(&self, name: &Path) -> PathBuf {
        let name = if name.as_os_str().is_empty() { Path::new(".") } else { name };
        name.canonicalize().unwrap_or_else(|_| match name.parent().zip(name.file_name()) {
            Some((folder, file)) => self.real_name(folder).join(file),
            None => std::path::absolute(name).unwrap_or_else(|_| name.to_owned()),
        })
    }
}

impl Store for Disk {
    fn create(&self, name: &Path) -> io::Result<Box<dyn Unfinished>> {
        Ok(Box::new(Pending::create(name)?))
    }
}

pub(super) fn check_writable(path: &Path) -> Result<()> {
    let folder = folder_of(path);
    match path.metadata() {
        _ if !folder.is_dir() => {
            bail!(Io, "there is no folder {}; make it first", folder.display())
        }
        Ok(old) if !old.is_file() => bail!(Io, "this is a folder or a device; name a file"),
        Ok(old) if old.permissions().readonly() => bail!(Io, "the file is read-only"),
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error.into()),
        _ => match Pending::create(path) {
            Ok(_) => Ok(()),
            Err(error) => bail!(Io, "cannot write in {}: {}", folder.display(), error.kind()),
        },
    }
}

/// The temporary files of this process, which a signal would otherwise leave behind.
static UNFINISHED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn unfinished() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Deletes every half-written output of this process, then calls `exit`, during which no output
/// can start. It is for a Ctrl-C handler that runs on a thread of its own.
///
/// ```
/// # use wfc_kit::formats::{Output, Picture};
/// # let folder = tempfile::tempdir()?;
/// let mut gif = Output::new(folder.path().join("solve.gif"))?.animation()?;
/// gif.add(&Picture::new(4, 4), std::time::Duration::ZERO)?;
/// assert_eq!(folder.path().read_dir()?.count(), 1);
/// wfc_kit::formats::abandon_writes(|| { /* std::process::exit(130) */ });
/// assert_eq!(folder.path().read_dir()?.count(), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn abandon_writes(exit: impl FnOnce()) {
    let paths = unfinished();
    paths.iter().for_each(|path| _ = fs::remove_file(path));
    exit();
}

/// A temporary file that takes the place of `target` when committed, and else is deleted.
#[derive(Debug)]
struct Pending {
    file: BufWriter<File>,
    temporary: TempPath,
    target: PathBuf,
    /// Last, so that it is dropped after the file.
    _listed: Listed,
}

#[derive(Debug)]
struct Listed(PathBuf);

impl Drop for Listed {
    fn drop(&mut self) {
        unfinished().remove(&self.0);
    }
}

impl Pending {
    fn create(path: &Path) -> io::Result<Self> {
        // Write through a symbolic link, not over it.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        // Opened by hand, since a temporary file is otherwise private to its owner.
        let open = |path: &Path| File::create_new(path);
        let mut paths = unfinished();
        let file = tempfile::Builder::new().make_in(folder_of(&target), open)?;
        paths.insert(file.path().to_owned());
        drop(paths);
        let _listed = Listed(file.path().to_owned());
        if let Ok(old) = fs::metadata(&target) {
            file.as_file().set_permissions(old.permissions())?;
        }
        let (file, temporary) = file.into_parts();
        Ok(Self { file: BufWriter::with_capacity(1 << 16, file), temporary, target, _listed })
    }
}

impl Unfinished for Pending {
    fn commit(self: Box<Self>) -> io::Result<()> {
        drop(self.file.into_inner()?);
        Ok(self.temporary.persist(&self.target)?)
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

/// Writes a whole file, unless something has its name.
pub(super) fn create_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut pending = Pending::create(path)?;
    pending.write_all(bytes).and_then(|()| pending.flush())?;
    Ok(pending.temporary.persist_noclobber(path)?)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
