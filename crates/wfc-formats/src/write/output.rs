use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use wfc_tiles::Map;

use super::checks::check_writable;
use super::pending::{Pending, folder_of};
use super::{Gif, csv, json, png, revised, tmx};
use crate::draw::{Picture, Volume};
use crate::error::{Result, bail};
use crate::model::Model;
use crate::saved::SavedMap;
use crate::source::extension;
use crate::values::Values;
use crate::voxels;
use crate::world::Window;

const DEFAULT_LIMIT: u64 = 4 << 30;

/// A kind of output file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The tiles' names, and a number for each cell.
    Json,
    /// A name at each position.
    Csv,
    /// A picture.
    Png,
    /// A picture, or an [animation](Output::animation).
    Gif,
    /// A Tiled map, of square or hex cells.
    Tmx,
    /// A MagicaVoxel model, of cubes.
    Vox,
}

/// A file to write, whole or not at all. Make and [`check`](Self::check) it before solving, so
/// that no map is lost to a wrong path.
#[derive(Clone, Debug)]
pub struct Output {
    pub(super) path: PathBuf,
    pub(super) format: Format,
    pub(super) limit: u64,
    window: Option<Window>,
    original: Option<Original>,
}

/// The file that an output is a new version of, when that holds more than tiles.
#[derive(Clone, Debug)]
enum Original {
    Revised(PathBuf),
    /// With the first thing that is not carried over.
    LeftBehind(String),
}

impl Output {
    /// An output in the format that the extension names.
    ///
    /// # Errors
    /// When the extension is unknown, or no file can be written there.
    pub fn new(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let format = format_of(path).and_then(|format| check_writable(path).map(|()| format));
        let format = format.map_err(|error| error.in_file(path))?;
        Ok(Self {
            path: path.to_owned(),
            format,
            limit: DEFAULT_LIMIT,
            window: None,
            original: None,
        })
    }

    /// Sets the most bytes that the output may take before compression. The default is 4 GiB.
    #[must_use]
    pub fn with_limit(self, bytes: u64) -> Self {
        Self { limit: bytes, ..self }
    }

    /// Sets where the map lies in a world. JSON and TMX record it, so that the map is checked
    /// only against the borders that it touches.
    #[must_use]
    pub fn with_window(self, window: Window) -> Self {
        Self { window: Some(window), ..self }
    }

    /// Makes this a new version of a saved map, at the same place in its world. From TMX to TMX,
    /// objects, upper layers and all other settings stay. Fails when the saved file is unreadable.
    pub fn with_original(self, saved: &SavedMap) -> Result<Self> {
        let original = saved.plan().model().extra_in(&saved.path)?.map(|extra| {
            match (self.format, extension(&saved.path).as_str()) {
                (Format::Tmx, "tmx") => Original::Revised(saved.path.clone()),
                _ => Original::LeftBehind(extra),
            }
        });
        Ok(Self { window: saved.window(), original, ..self })
    }

    /// The first thing that the [original](Self::with_original) has and this file will lack, such
    /// as an object layer.
    pub fn left_behind(&self) -> Option<&str> {
        match &self.original {
            Some(Original::LeftBehind(extra)) => Some(extra),
            _ => None,
        }
    }

    pub(super) fn revised(&self) -> Option<&Path> {
        match &self.original {
            Some(Original::Revised(path)) => Some(path),
            _ => None,
        }
    }

    /// Where the file will be.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The kind of file.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Writes a map, and where the format has room, the `seed` that made it. A TMX of rules that
    /// are not from Tiled gets their art beside it, as `NAME.tiles.png`.
    ///
    /// # Errors
    /// Like [`check`](Self::check), or when writing fails. Any file that was there then stays.
    pub fn write(&self, model: &Model, map: &Map, seed: u64) -> Result<()> {
        self.check(model, &self.blame(|| model.shape_of(map.grid()))?)?;
        self.blame(|| {
            let (shown, mut out) = (model.show(map)?, Pending::create(&self.path)?);
            match self.format {
                Format::Gif => return self.write_picture(&model.draw(map)?),
                Format::Json => json::write(&mut out, model, map, seed, self.window.as_ref())?,
                Format::Csv => csv::write(&mut out, model, &shown)?,
                Format::Vox => voxels::write(&mut out, &Volume::new(model.atlas()?, &shown)?)?,
                Format::Png => {
                    let atlas = model.atlas()?;
                    let size = atlas.picture_size(shown.shape());
                    png::write(&mut out, size, |emit| atlas.paint(&shown, emit))?;
                }
                Format::Tmx if let Some(original) = self.revised() => {
                    revised::write(&mut out, model, &shown, original, folder_of(&self.path))?;
                }
                Format::Tmx => {
                    let sheet = tmx::write(
                        &mut out,
                        &self.path,
                        model,
                        &shown,
                        seed,
                        self.window.as_ref(),
                    )?;
                    out.flush()?;
                    sheet.map(Pending::commit).transpose()?;
                }
            }
            Ok(out.commit()?)
        })
    }

    /// Writes a model's [contact sheet](Model::contact_sheet), but never over its own art. Fails
    /// like [`write_picture`](Self::write_picture).
    pub fn write_contact_sheet(&self, model: &Model) -> Result<()> {
        self.check_not_among(model.files())?;
        self.write_picture(&model.contact_sheet()?)
    }

    /// Writes any picture. Fails unless the format is PNG or GIF, or when writing fails.
    pub fn write_picture(&self, picture: &Picture) -> Result<()> {
        self.blame(|| match self.format {
            Format::Gif => {
                let mut still = self.animation()?;
                still.add(picture, Duration::ZERO).and_then(|()| still.finish())
            }
            Format::Png => {
                let (mut out, (width, height)) =
                    (Pending::create(&self.path)?, picture.dimensions());
                let rows = picture.as_chunks().0.chunks(width.max(1) as usize);
                let mut rows = rows.take(height as usize);
                png::write(&mut out, [width.into(), height.into()], |emit| {
                    rows.try_for_each(emit)
                })?;
                Ok(out.commit()?)
            }
            _ => bail!("a picture must be written to a .png or .gif file"),
        })
    }

    /// Starts an animation, whose frames may come from [`Model::draw_partial`]. Fails unless the
    /// format is GIF.
    ///
    /// ```
    /// # use wfc_formats::{Model, Output, ReadOptions};
    /// # let model = Model::read("tests/fixtures/format-1/labels.toml", &ReadOptions::default())?;
    /// # let folder = tempfile::tempdir()?;
    /// let plan = model.plan([8, 8, 1], [false; 3])?;
    /// let mut gif = Output::new(folder.path().join("solve.gif"))?.animation()?;
    /// let all_open = model.draw_partial(plan.grid(), |_| model.rules().tiles(), &[])?;
    /// gif.add(&all_open, std::time::Duration::from_millis(40))?;
    /// gif.finish()?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn animation(&self) -> Result<Gif> {
        self.blame(|| match self.format {
            Format::Gif => Ok(Gif::new(self.path.clone())),
            _ => bail!("an animation must be written to a .gif file"),
        })
    }

    pub(super) fn blame<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        work().map_err(|error| error.in_file(&self.path))
    }
}

fn format_of(path: &Path) -> Result<Format> {
    Ok(match extension(path).as_str() {
        "json" => Format::Json,
        "csv" => Format::Csv,
        "png" => Format::Png,
        "gif" => Format::Gif,
        "tmx" => Format::Tmx,
        "vox" => Format::Vox,
        _ => bail!("an output must be a .json, .csv, .png, .gif, .tmx or .vox file"),
    })
}
