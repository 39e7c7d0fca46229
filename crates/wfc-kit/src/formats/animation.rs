use std::time::Duration;

use wfc_formats::{Format, GifWriter};
use wfc_model::{Result, bail};
use wfc_render::Picture;

use super::Output;
use super::store::Unfinished;

/// An animation being written; [`Output::animation`] starts one. The file appears when it is
/// [finished](Self::finish).
#[derive(Debug)]
pub struct Gif {
    output: Output,
    writer: Option<GifWriter<Box<dyn Unfinished>>>,
}

impl Output {
    /// Starts an animation, whose frames may come from
    /// [`Model::draw_partial`](super::Model::draw_partial). Fails unless the format is GIF.
    pub fn animation(&self) -> Result<Gif> {
        self.blame(|| match self.format() {
            Format::Gif => Ok(Gif { output: self.clone(), writer: None }),
            _ => bail!("an animation must be written to a .gif file"),
        })
    }
}

impl Gif {
    /// Adds a frame, shown for `delay`. Only the part that changed is stored.
    ///
    /// # Errors
    /// When the frame is too large or differs in size from the first, or writing fails.
    pub fn add(&mut self, frame: &Picture, delay: Duration) -> Result<()> {
        self.output.blame(|| match &mut self.writer {
            Some(writer) => writer.add(frame, delay),
            None => {
                self.writer = Some(GifWriter::new(self.output.create()?, frame, delay)?);
                Ok(())
            }
        })
    }

    /// Puts the file in place. Fails when there is no frame, or writing fails.
    pub fn finish(self) -> Result<()> {
        self.output.blame(|| match self.writer {
            Some(writer) => Ok(writer.finish()?.commit()?),
            None => bail!("the animation has no frames"),
        })
    }
}
