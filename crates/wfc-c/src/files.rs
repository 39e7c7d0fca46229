//! Files in memory, on their way in and out.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use wfc_kit::api::{File, Result};
use wfc_kit::formats::MemoryFiles;

use crate::WfcStatus;
use crate::arguments::{array, c_string, give, item, required, text};

/// A file in memory.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct WfcFile {
    /// The path by which other files name it, with `/` between folders.
    pub name: *const c_char,
    /// All of it.
    pub bytes: *const u8,
    /// How many bytes there are.
    pub length: usize,
}

/// A map as a file, then any file that goes beside it.
#[derive(Debug)]
pub struct WfcExport {
    files: Vec<(CString, Vec<u8>)>,
}

impl WfcExport {
    pub(crate) fn new(files: Vec<File>) -> Self {
        Self { files: files.into_iter().map(|file| (c_string(&file.name), file.bytes)).collect() }
    }
}

/// # Safety
/// The pointers of each file are null or valid.
pub(crate) unsafe fn copy_files(files: &[WfcFile]) -> Result<MemoryFiles> {
    // SAFETY: the caller vouches for them.
    let read = |file: &WfcFile| unsafe {
        Ok((text(file.name, "a file's name")?, array(file.bytes, file.length, "a file's bytes")?))
    };
    files.iter().map(read).collect()
}

/// How many files there are.
#[unsafe(no_mangle)]
pub extern "C" fn wfc_export_count(
    exported: Option<&WfcExport>,
    out: Option<&mut MaybeUninit<usize>>,
) -> WfcStatus {
    give(out, || Ok(required(exported, "exported")?.files.len()))
}

/// One of the files; the map is number 0. Its pointers last until the export is freed.
#[unsafe(no_mangle)]
pub extern "C" fn wfc_export_file(
    exported: Option<&WfcExport>,
    index: usize,
    out: Option<&mut MaybeUninit<WfcFile>>,
) -> WfcStatus {
    give(out, || {
        let (name, bytes) = item(&required(exported, "exported")?.files, index, "file")?;
        Ok(WfcFile { name: name.as_ptr(), bytes: bytes.as_ptr(), length: bytes.len() })
    })
}

/// Frees an export. NULL is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn wfc_export_free(exported: Option<Box<WfcExport>>) {
    drop(exported);
}
