use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use image::imageops::{self, FilterType};

use super::pending::Pending;
use crate::colour::{Colour, over};
use crate::draw::Picture;
use crate::error::{FormatError, Result, bail};

/// Frames are drawn over each other, so a clear pixel needs a colour to wipe the one before it.
const BACKDROP: Colour = [32, 34, 40, 255];
/// Smaller pictures are enlarged by a whole factor, as far as this.
const EASY_SIDE: u32 = 480;

/// An animation being written; [`Output::animation`](crate::Output::animation) starts one. The
/// file appears when it is [finished](Self::finish).
pub struct Gif {
    path: PathBuf,
    /// The encoder, and the frame that it was last given.
    started: Option<(gif::Encoder<Pending>, Picture)>,
}

impl fmt::Debug for Gif {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gif").field("path", &self.path).finish_non_exhaustive()
    }
}

pub(super) fn check_size([width, height]: [u64; 2]) -> Result<()> {
    if width.min(height) == 0 || width.max(height) > u16::MAX.into() {
        bail!("a GIF is 1 to 65535 pixels a side, and this is {width}x{height}; use another size");
    }
    crate::draw::check_picture_size([width, height])
}

impl Gif {
    pub(super) fn new(path: PathBuf) -> Self {
        Self { path, started: None }
    }

    /// Adds a frame, shown for `delay`. Only the part that changed is stored.
    ///
    /// # Errors
    /// When the frame is too large or differs in size from the first, or writing fails.
    pub fn add(&mut self, frame: &Picture, delay: Duration) -> Result<()> {
        self.encode(frame, delay).map_err(|error| error.in_file(&self.path))
    }

    /// Puts the file in place. Fails when there is no frame, or writing fails.
    pub fn finish(self) -> Result<()> {
        let finish = || {
            let Some((encoder, _)) = self.started else { bail!("the animation has no frames") };
            Ok(encoder.into_inner().map_err(FormatError::new)?.commit()?)
        };
        finish().map_err(|error: FormatError| error.in_file(&self.path))
    }

    fn encode(&mut self, frame: &Picture, delay: Duration) -> Result<()> {
        let (width, height) = frame.dimensions();
        check_size([width.into(), height.into()])?;
        let scale = (EASY_SIDE / width.max(height)).max(1);
        let (encoder, [left, top, across, down]) = match &mut self.started {
            Some((_, last)) if last.dimensions() != frame.dimensions() => {
                bail!("every frame of an animation must be the size of the first")
            }
            Some((encoder, last)) => {
                (encoder, changed(&std::mem::replace(last, frame.clone()), frame))
            }
            None => {
                let [wide, high] = [width, height].map(|length| (length * scale) as u16);
                let encoder = gif::Encoder::new(Pending::create(&self.path)?, wide, high, &[]);
                let mut encoder = encoder.map_err(FormatError::new)?;
                encoder.set_repeat(gif::Repeat::Infinite).map_err(FormatError::new)?;
                (&mut self.started.insert((encoder, frame.clone())).0, [0, 0, width, height])
            }
        };
        let mut part = imageops::crop_imm(frame, left, top, across, down).to_image();
        part.pixels_mut().for_each(|pixel| pixel.0 = over(pixel.0, BACKDROP));
        let mut part = imageops::resize(&part, across * scale, down * scale, FilterType::Nearest);
        let [left, top, across, down] =
            [left, top, across, down].map(|length| (length * scale) as u16);
        let delay = (delay.as_millis() / 10).clamp(2, u16::MAX.into()) as u16;
        let indexed = gif::Frame::from_rgba_speed(across, down, &mut part, 10);
        encoder.write_frame(&gif::Frame { left, top, delay, ..indexed }).map_err(FormatError::new)
    }
}

/// The left, top, width and height of the box around the changes: one pixel, if there are none.
fn changed(before: &Picture, after: &Picture) -> [u32; 4] {
    let changes =
        after.enumerate_pixels().zip(before.pixels()).filter(|((.., new), old)| new != old);
    let boxes = changes.map(|((x, y, _), _)| [x, y, x, y]);
    let joined =
        boxes.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]);
    let [left, top, right, bottom] = joined.unwrap_or_default();
    [left, top, right + 1 - left, bottom + 1 - top]
}
