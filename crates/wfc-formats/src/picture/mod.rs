//! Pictures, decoded and encoded.

mod gif;
mod png;

use std::io::Cursor;

use image::{ImageDecoder, ImageError, ImageFormat, ImageReader};
use wfc_model::{CLEAR, Colour, ErrorKind, FormatError, Result, bail};
use wfc_render::Sprite;

pub use self::gif::GifWriter;
pub(crate) use self::gif::check_gif_size;
pub use self::png::write_png;
pub(crate) use self::png::{comment_of, write_png_rows};
use crate::files::check_input_size;

/// The extensions of the pictures that can be read.
pub(crate) const EXTENSIONS: &[&str] =
    &["png", "bmp", "gif", "jpg", "jpeg", "webp", "tga", "tif", "tiff"];

/// Decodes a picture, in which every fully transparent pixel becomes [`CLEAR`].
pub(crate) fn decode(bytes: &[u8]) -> Result<Sprite> {
    // A TGA is the one kind that does not say what it is, so it is the guess if all else fails.
    let reader =
        ImageReader::with_format(Cursor::new(bytes), ImageFormat::Tga).with_guessed_format()?;
    let is_unknown = reader.format() == Some(ImageFormat::Tga);
    let broken = |error: ImageError| {
        let cause = match is_unknown {
            true => {
                "this is not a PNG, JPEG, GIF, WebP, BMP, TIFF, TGA, PNM or ICO picture".to_owned()
            }
            false => format!("not a readable picture: {error}"),
        };
        FormatError::new(ErrorKind::Syntax, cause).with_source(error)
    };
    let decoder = reader.into_decoder().map_err(broken)?;
    let (width, height) = decoder.dimensions();
    let as_rgba = 4 * u128::from(width) * u128::from(height);
    check_input_size(as_rgba.max(decoder.total_bytes().into()))?;
    if as_rgba == 0 {
        bail!("the picture has no pixels");
    }
    let image = image::DynamicImage::from_decoder(decoder).map_err(broken)?.into_rgba8();
    let pixel = |&pixel: &Colour| if pixel[3] == 0 { CLEAR } else { pixel };
    Ok(Sprite::new([width, height, 1], image.as_chunks().0.iter().map(pixel).collect()))
}

/// An encoder fails only when what it writes to does.
fn write_error(error: impl std::error::Error + Send + Sync + 'static) -> FormatError {
    FormatError::caused_by(ErrorKind::Io, error)
}
