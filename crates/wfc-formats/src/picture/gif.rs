use std::fmt;
use std::io::Write;
use std::time::Duration;

use image::imageops::{self, FilterType};
use wfc_model::{Colour, Result, bail};
use wfc_render::{Picture, check_picture_size, over};

use super::write_error;

/// Frames are drawn over each other, so a clear pixel needs a colour to wipe the one before it.
const BACKDROP: Colour = [32, 34, 40, 255];
/// Smaller pictures are enlarged by a whole factor, as far as this.
const EASY_SIDE: u32 = 480;

/// An animation being written. Of each frame, only the part that changed is stored.
pub struct GifWriter<W: Write> {
    encoder: gif::Encoder<W>,
    last: Picture,
    scale: u32,
}

/// A rectangle of pixels.
#[derive(Clone, Copy)]
struct Patch {
    left: u32,
    top: u32,
    width: u32,
    height: u32,
}

impl<W: Write> fmt::Debug for GifWriter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GifWriter").finish_non_exhaustive()
    }
}

pub(crate) fn check_gif_size([width, height]: [u64; 2]) -> Result<()> {
    if width.min(height) == 0 || width.max(height) > u16::MAX.into() {
        bail!(
            TooLarge,
            "a GIF is 1 to 65535 pixels a side, and this is {width}x{height}; use another size"
        );
    }
    check_picture_size([width, height])
}

impl<W: Write> GifWriter<W> {
    /// Starts with a frame that is shown for `delay`. Fails when it is too large, or writing fails.
    pub fn new(out: W, frame: &Picture, delay: Duration) -> Result<Self> {
        let (width, height) = frame.dimensions();
        check_gif_size([width.into(), height.into()])?;
        let scale = (EASY_SIDE / width.max(height)).max(1);
        let [wide, high] = [width, height].map(|length| (length * scale) as u16);
        let mut encoder = gif::Encoder::new(out, wide, high, &[]).map_err(write_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(write_error)?;
        let mut writer = Self { encoder, last: frame.clone(), scale };
        writer.encode(Patch { left: 0, top: 0, width, height }, delay)?;
        Ok(writer)
    }

    /// Adds a frame. Fails when it differs in size from the first, or writing fails.
    pub fn add(&mut self, frame: &Picture, delay: Duration) -> Result<()> {
        if frame.dimensions() != self.last.dimensions() {
            bail!("every frame of an animation must be the size of the first");
        }
        let patch = changed(&self.last, frame);
        self.last.clone_from(frame);
        self.encode(patch, delay)
    }

    /// Ends the animation, and gives back what it was written to. Fails when writing fails.
    pub fn finish(self) -> Result<W> {
        self.encoder.into_inner().map_err(write_error)
    }

    /// Writes a patch of the last frame.
    fn encode(&mut self, Patch { left, top, width, height }: Patch, delay: Duration) -> Result<()> {
        let mut part = imageops::crop_imm(&self.last, left, top, width, height).to_image();
        part.pixels_mut().for_each(|pixel| pixel.0 = over(pixel.0, BACKDROP));
        let [left, top, width, height] =
            [left, top, width, height].map(|at| (at * self.scale) as u16);
        let mut part = imageops::resize(&part, width.into(), height.into(), FilterType::Nearest);
        let delay = (delay.as_millis() / 10).clamp(2, u16::MAX.into()) as u16;
        let indexed = gif::Frame::from_rgba_speed(width, height, &mut part, 10);
        self.encoder.write_frame(&gif::Frame { left, top, delay, ..indexed }).map_err(write_error)
    }
}

/// The rectangle around the changes: one pixel, if there are none.
fn changed(before: &Picture, after: &Picture) -> Patch {
    let (mut left, mut top, mut right, mut bottom) = (u32::MAX, u32::MAX, 0, 0);
    for ((x, y, new), old) in after.enumerate_pixels().zip(before.pixels()) {
        if new != old {
            (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x), y);
        }
    }
    let (left, top) = (left.min(right), top.min(bottom));
    Patch { left, top, width: right + 1 - left, height: bottom + 1 - top }
}
