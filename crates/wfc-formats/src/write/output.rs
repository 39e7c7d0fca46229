use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use wfc_grid::{Shape, Topology};
use wfc_tiles::Map;

use super::pending::{Pending, folder_of};
use super::{Gif, csv, gif, json, png, tmx};
use crate::draw::{Picture, Volume};
use crate::error::{FormatError, Result, bail};
use crate::model::Model;
use crate::source::extension;
use crate::values::Values;
use crate::voxels;
use crate::world::Window;

/// The largest output, in bytes before compression, unless [`Output::with_limit`] raises it.
pub const DEFAULT_OUTPUT_LIMIT: u64 = 4 << 30;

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
    path: PathBuf,
    format: Format,
    limit: u64,
    window: Option<Window>,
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
        Ok(Self { path: path.to_owned(), format, limit: DEFAULT_OUTPUT_LIMIT, window: None })
    }

    /// Sets the most bytes that the output may take before compression.
    #[must_use]
    pub fn with_limit(self, bytes: u64) -> Self {
        Self { limit: bytes, ..self }
    }

    /// Sets where the map lies in a world. JSON and TMX record it, so that the map is checked
    /// only against the borders that it touches.
    #[must_use]
    pub fn with_window(self, window: Option<Window>) -> Self {
        Self { window, ..self }
    }

    /// Fails when writing would replace one of these files, under any name.
    pub fn check_spares<P: AsRef<Path>>(&self, inputs: impl IntoIterator<Item = P>) -> Result<()> {
        let sheet = (self.format == Format::Tmx).then(|| tmx::sheet_path(&self.path));
        let written = sheet.iter().chain([&self.path]);
        let written: Vec<_> =
            written.filter_map(|path| Some((path.canonicalize().ok()?, path))).collect();
        for input in inputs.into_iter().take_while(|_| !written.is_empty()) {
            let input = input.as_ref().canonicalize().ok();
            if let Some((_, path)) = written.iter().find(|(real, _)| Some(real) == input.as_ref()) {
                return Err(FormatError::new(
                    "the map is made from this file; give the output another name",
                )
                .in_file(path));
            }
        }
        Ok(())
    }

    /// Where the file will be.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The kind of file.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Checks that a map of this model on a grid of [these cells](Model::grid_shape) can be
    /// written, and reads the art if the
    /// format needs it.
    ///
    /// # Errors
    /// When the format cannot hold the map, the art is unreadable, the file would pass the limit,
    /// or it would replace one of the model's own files, or a map with [extras](Model::extra_in).
    pub fn check(&self, model: &Model, cells: &Shape) -> Result<()> {
        self.check_spares(model.files())?;
        self.blame(|| {
            self.check_nothing_is_lost(model)?;
            let bytes = self.estimate(model, &model.output_of(*cells)?)?;
            if bytes > self.limit.into() {
                let [size, limit] = [bytes, self.limit.into()].map(|bytes| bytes.div_ceil(1 << 20));
                bail!("this would take about {size} MiB, and the limit is {limit} MiB; use a smaller size or another format, or raise the limit");
            }
            Ok(())
        })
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
        self.check_spares(model.files())?;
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

    fn check_nothing_is_lost(&self, model: &Model) -> Result<()> {
        const WAY_OUT: &str = "write to another name, or remove the file first";
        if !self.path.metadata().is_ok_and(|old| old.len() > 0) {
            return Ok(());
        }
        match model.extra_in(&self.path) {
            Ok(Some(extra)) => bail!("replacing this file would lose {extra}; {WAY_OUT}"),
            Err(error) if self.format == Format::Tmx => {
                bail!(
                    "cannot tell what replacing this file would lose ({}); {WAY_OUT}",
                    error.cause()
                )
            }
            _ => Ok(()),
        }
    }

    fn blame<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        work().map_err(|error| error.in_file(&self.path))
    }

    /// The bytes before compression, if the format can hold an output of this shape at all.
    fn estimate(&self, model: &Model, shape: &Shape) -> Result<u128> {
        let text = |per_position: usize| Ok(shape.volume() as u128 * per_position as u128);
        let digits = |count: usize| count.to_string().len() + 1;
        match (self.format, shape.topology()) {
            (Format::Tmx, Topology::Cube) => {
                bail!("a Tiled map is flat; write cubes as .vox, .png or .json")
            }
            (Format::Json, _) => text(digits(model.rules.tile_count())),
            (Format::Csv, _) => {
                text(model.looks.iter().map(|look| look.name.len() + 1).max().unwrap_or(1))
            }
            (Format::Tmx, _) => match &model.frame {
                Some(frame) => text(frame.layers.len() * digits(10_000)),
                None => model.atlas().and_then(|_| text(digits(model.looks.len()))),
            },
            (Format::Vox, Topology::Cube) => {
                let (atlas, size) = (model.atlas()?, model.atlas()?.voxel_size(shape));
                voxels::check_size(size).and_then(|()| voxels::palette(&atlas.sprites))?;
                Ok(4 * u128::from(size.iter().product::<u64>()))
            }
            (Format::Vox, _) => {
                bail!("a .vox model is made of cubes; write a flat map as .png, .tmx or .json")
            }
            (Format::Png | Format::Gif, _) => {
                let size @ [width, height] = model.atlas()?.picture_size(shape);
                if self.format == Format::Gif {
                    gif::check_size(size)?;
                } else if width.max(height) > i32::MAX as u64 {
                    bail!("a PNG cannot be {width}x{height} pixels; use a smaller size");
                }
                Ok(4 * u128::from(width) * u128::from(height))
            }
        }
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

fn check_writable(path: &Path) -> Result<()> {
    let folder = folder_of(path);
    match path.metadata() {
        _ if !folder.is_dir() => bail!("there is no folder {}; make it first", folder.display()),
        Ok(old) if !old.is_file() => bail!("this is a folder or a device; name a file"),
        Ok(old) if old.permissions().readonly() => bail!("the file is read-only"),
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => Err(error.into()),
        _ => Pending::create(path).map(drop).map_err(|error| {
            FormatError::new(format_args!("cannot write in {}: {}", folder.display(), error.kind()))
        }),
    }
}
