//! PNG, compressed as its rows arrive.

use std::io::Write;

use crate::colour::Colour;
use crate::error::{FormatError, Result};

/// Writes the rows that `paint` emits. The caller has checked that the size fits a PNG.
pub(super) fn write(
    out: &mut impl Write,
    [width, height]: [u64; 2],
    paint: impl FnOnce(&mut dyn FnMut(&[Colour]) -> Result<()>) -> Result<()>,
) -> Result<()> {
    let mut encoder = png::Encoder::new(out, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgba);
    // Maps repeat their tiles, which the quickest search for matches finds and filters only hide.
    encoder.set_deflate_compression(png::DeflateCompression::Level(1));
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header().map_err(FormatError::new)?;
    let mut stream = writer.stream_writer_with_size(1 << 16).map_err(FormatError::new)?;
    paint(&mut |row| Ok(stream.write_all(row.as_flattened())?))?;
    stream.finish().and_then(|()| writer.finish()).map_err(FormatError::new)
}
