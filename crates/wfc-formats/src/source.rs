//! Input files, read within the size limit.

use std::fmt::Display;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use image::{ImageDecoder, ImageReader, RgbaImage};

use crate::colour::CLEAR;
use crate::error::{FormatError, Result, bail};

/// The most that one input may hold once decompressed.
const MAX_INPUT_BYTES: u64 = 256 << 20;

/// The `format` number of the rules and maps that this release writes.
pub(crate) const FORMAT: u64 = 1;

pub(crate) fn check_format(format: u64) -> Result<()> {
    match format {
        FORMAT => Ok(()),
        0 => bail!("there is no format 0; formats start at 1"),
        _ => bail!(
            "this is format {format}, and this release reads up to format {FORMAT}; open it with a newer release"
        ),
    }
}

pub(crate) fn check_input_size(bytes: u128) -> Result<()> {
    if bytes > MAX_INPUT_BYTES.into() {
        let (size, limit) = (bytes.div_ceil(1 << 20), MAX_INPUT_BYTES >> 20);
        bail!("this needs {size} MiB once read, and the limit is {limit} MiB; use a smaller file");
    }
    Ok(())
}

pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A path as a file writes it: relative to that file, and perhaps with Windows separators.
pub(crate) fn beside(file: &Path, relative: &str) -> PathBuf {
    file.parent().unwrap_or(file).join(relative.replace('\\', "/"))
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        check_input_size(file.metadata()?.len().into())?;
        let mut bytes = Vec::new();
        file.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes)?;
        check_input_size(bytes.len() as u128).map(|()| bytes)
    };
    read().map_err(|error| error.in_file(path))
}

/// Reads a picture, in which every fully transparent pixel is [`CLEAR`].
pub(crate) fn read_image(path: &Path) -> Result<RgbaImage> {
    let decode = || -> Result<RgbaImage> {
        let reader = ImageReader::new(Cursor::new(read_bytes(path)?)).with_guessed_format()?;
        let broken =
            |cause| FormatError::new(format_args!("not a readable PNG or BMP picture: {cause}"));
        let decoder = reader.into_decoder().map_err(broken)?;
        let (width, height) = decoder.dimensions();
        let as_rgba = 4 * u128::from(width) * u128::from(height);
        check_input_size(as_rgba.max(decoder.total_bytes().into()))?;
        if as_rgba == 0 {
            bail!("the picture has no pixels");
        }
        Ok(image::DynamicImage::from_decoder(decoder).map_err(broken)?.into_rgba8())
    };
    let mut image = decode().map_err(|error| error.in_file(path))?;
    image.pixels_mut().filter(|pixel| pixel[3] == 0).for_each(|pixel| pixel.0 = CLEAR);
    Ok(image)
}

/// A text file, which turns byte offsets into errors with a line.
#[derive(Debug)]
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    pub(crate) text: String,
    line_ends: Vec<u32>,
}

impl Source {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let bytes = read_bytes(path)?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let line_ends = text.match_indices('\n').map(|(at, _)| at as u32).collect();
        let source = Self { path: path.to_owned(), text: text.into_owned(), line_ends };
        if malformed {
            let at = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            return Err(source.error(at, "this is not UTF-8 text; save the file as UTF-8"));
        }
        Ok(source)
    }

    pub(crate) fn line(&self, offset: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| (end as usize) < offset)
    }

    /// Like [`error`](Self::error), but blames a merge conflict if the file has one.
    pub(crate) fn syntax_error(&self, offset: usize, cause: impl Display) -> FormatError {
        match self.text.find("<<<<<<< ") {
            Some(at) => self.error(at, "an unresolved merge conflict starts here; keep one side"),
            None => self.error(offset, cause),
        }
    }

    /// Where a line, counted from 1, starts.
    pub(crate) fn offset(&self, line: usize) -> usize {
        let before = line.checked_sub(2).and_then(|index| self.line_ends.get(index));
        before.map_or(0, |&end| end as usize + 1)
    }

    pub(crate) fn error(&self, offset: usize, cause: impl Display) -> FormatError {
        FormatError::new(cause).in_file(&self.path).on_line(self.line(offset))
    }
}
