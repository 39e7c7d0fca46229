//! What the text formats share.

#[cfg(any(feature = "tile-xml", feature = "tiled"))]
pub(crate) mod xml;

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use wfc_model::{ErrorKind, FormatError, Origin, Result, bail};

use crate::files::{Files, read_bytes};

/// The `format` number of the rules and maps that this release writes.
pub(crate) const FORMAT: u64 = 1;

pub(crate) fn check_format(format: u64) -> Result<()> {
    match format {
        FORMAT => Ok(()),
        0 => bail!("there is no format 0; formats start at 1"),
        _ => bail!(
            Unsupported,
            "this is format {format}, and this release reads up to format {FORMAT}; open it with a newer release"
        ),
    }
}

/// UTF-8, or the UTF-16 that a byte order mark announces. The error is the text with each fault
/// replaced. A library for this would put tables of every other encoding into the wasm module.
fn decode(mut bytes: Vec<u8>) -> Result<String, String> {
    let unit = match bytes[..] {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => {
            if bytes.starts_with("\u{feff}".as_bytes()) {
                bytes.drain(..3);
            }
            let text = String::from_utf8(bytes);
            return text.map_err(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
        }
    };
    let (pairs, rest) = bytes[2..].as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    let text = String::from_utf16(&units).ok().filter(|_| rest.is_empty());
    text.ok_or_else(|| String::from_utf16_lossy(&units) + "\u{fffd}")
}

/// A text file, which turns byte offsets into errors with a line.
#[derive(Debug)]
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    pub(crate) text: String,
    line_ends: OnceLock<Vec<u32>>,
}

impl Source {
    pub(crate) fn read(files: &dyn Files, path: &Path) -> Result<Self> {
        let decoded = decode(read_bytes(files, path)?);
        let is_malformed = decoded.is_err();
        let text = decoded.unwrap_or_else(|marked| marked);
        let source = Self::new(path, text);
        if is_malformed {
            let at = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            let cause = "this is not UTF-8 text; save the file as UTF-8";
            return Err(source.error(at, FormatError::new(ErrorKind::Syntax, cause)));
        }
        Ok(source)
    }

    pub(crate) fn new(path: &Path, text: String) -> Self {
        Self { path: path.to_owned(), text, line_ends: OnceLock::new() }
    }

    fn line_ends(&self) -> &[u32] {
        let find = || self.text.match_indices('\n').map(|(at, _)| at as u32).collect();
        self.line_ends.get_or_init(find)
    }

    pub(crate) fn line(&self, offset: usize) -> usize {
        1 + self.line_ends().partition_point(|&end| (end as usize) < offset)
    }

    /// Where a line, counted from 1, starts.
    pub(crate) fn offset(&self, line: usize) -> usize {
        let before = line.checked_sub(2).and_then(|index| self.line_ends().get(index));
        before.map_or(0, |&end| end as usize + 1)
    }

    pub(crate) fn origin(&self, offset: usize) -> Origin {
        Origin { file: self.path.clone(), line: self.line(offset) }
    }

    pub(crate) fn error(&self, offset: usize, cause: impl Into<FormatError>) -> FormatError {
        cause.into().at(&self.origin(offset))
    }

    /// Like [`error`](Self::error), but blames a merge conflict if the file has one.
    pub(crate) fn syntax_error(&self, offset: usize, cause: impl Display) -> FormatError {
        let (at, cause) = match self.text.find("<<<<<<< ") {
            Some(at) => (at, "an unresolved merge conflict starts here; keep one side".to_owned()),
            None => (offset, cause.to_string()),
        };
        self.error(at, FormatError::new(ErrorKind::Syntax, cause))
    }
}

/// The value of the attribute `name`, as a number.
pub(crate) fn parse_number<T: std::str::FromStr>(name: &str, text: &str) -> Result<T> {
    let Ok(number) = text.trim().parse() else {
        let form = match "0.5".parse::<T>() {
            Ok(_) => "a number, such as 2 or 0.5",
            Err(_) => "a whole number, and not too large or small",
        };
        bail!("{name}=\"{text:.60}\" must be {form}");
    };
    Ok(number)
}

/// The value of the attribute `name`: a boolean in any letter case, or an integer that is true
/// unless 0.
pub(crate) fn parse_flag(name: &str, text: &str) -> Result<bool> {
    let as_number = |_| text.trim().parse::<i64>().map(|number| number != 0);
    let Ok(flag) = text.trim().to_lowercase().parse().or_else(as_number) else {
        bail!("{name}=\"{text:.60}\" must be true or false");
    };
    Ok(flag)
}

/// The text of each value, joined into rows without formatting anything twice.
pub(crate) struct Tokens {
    texts: Vec<String>,
    row: Vec<u8>,
}

impl Tokens {
    pub(crate) fn new(texts: impl Iterator<Item = String>) -> Self {
        Self { texts: texts.map(|text| text + ",").collect(), row: Vec::new() }
    }

    /// The texts with these numbers, with commas between them.
    pub(crate) fn joined(&mut self, numbers: impl Iterator<Item = usize>) -> &[u8] {
        self.row.clear();
        for number in numbers {
            self.row.extend_from_slice(self.texts[number].as_bytes());
        }
        self.row.pop();
        &self.row
    }
}
