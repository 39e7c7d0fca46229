//! PNG, compressed as its rows arrive.

use std::io::Write;

use wfc_model::{Colour, Result};
use wfc_render::Picture;

use super::write_error;

/// Writes any picture as a PNG. Fails when it has no pixels, or writing fails.
pub fn write_png(picture: &Picture, mut out: impl Write) -> Result<()> {
    let (width, height) = picture.dimensions();
    let mut rows = picture.as_chunks().0.chunks(width.max(1) as usize).take(height as usize);
    write_png_rows([width.into(), height.into()], None, |emit| rows.try_for_each(emit), &mut out)
}

/// Writes the rows that `paint` emits, and a comment. The caller has checked that the size fits.
pub(crate) fn write_png_rows(
    [width, height]: [u64; 2],
    comment: Option<String>,
    paint: impl FnOnce(&mut dyn FnMut(&[Colour]) -> Result<()>) -> Result<()>,
    out: &mut dyn Write,
) -> Result<()> {
    let mut encoder = png::Encoder::new(out, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgba);
    // Maps repeat their tiles, which the quickest search for matches finds and filters only hide.
    encoder.set_deflate_compression(png::DeflateCompression::Level(1));
    encoder.set_filter(png::Filter::NoFilter);
    if let Some(comment) = comment {
        encoder.add_text_chunk("Comment".to_owned(), comment).map_err(write_error)?;
    }
    let mut writer = encoder.write_header().map_err(write_error)?;
    let mut stream = writer.stream_writer_with_size(1 << 16).map_err(write_error)?;
    paint(&mut |row| Ok(stream.write_all(row.as_flattened())?))?;
    stream.finish().and_then(|()| writer.finish()).map_err(write_error)
}

/// The comment that a PNG was [written](write_png_rows) with.
pub(crate) fn comment_of(bytes: &[u8]) -> Option<String> {
    let reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().ok()?;
    Some(reader.info().uncompressed_latin1_text.first()?.text.clone())
}
