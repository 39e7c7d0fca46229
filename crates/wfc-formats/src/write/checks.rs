//! What can be known to be wrong with an output before there is a map.

use std::path::Path;

use wfc_grid::{Shape, Topology};

use super::pending::{Pending, folder_of};
use super::revised::surroundings;
use super::{Format, Output, gif, tmx};
use crate::error::{FormatError, Result, bail};
use crate::model::Model;
use crate::voxels;

impl Output {
    /// Checks that a map of this model on a grid of [these cells](Model::grid_shape) can be
    /// written, and reads the art if the format needs it.
    ///
    /// # Errors
    /// When the format cannot hold the map, the art is unreadable, the file would pass the limit,
    /// or it would replace one of the model's own files, or a map that holds more than it will.
    pub fn check(&self, model: &Model, cells: &Shape) -> Result<()> {
        self.check_not_among(model.files())?;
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

    /// Fails when writing would replace one of these files, under any name.
    pub fn check_not_among<P: AsRef<Path>>(
        &self,
        inputs: impl IntoIterator<Item = P>,
    ) -> Result<()> {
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

    fn check_nothing_is_lost(&self, model: &Model) -> Result<()> {
        const WAY_OUT: &str = "write to another name, or remove the file first";
        if !self.path.metadata().is_ok_and(|old| old.len() > 0) {
            return Ok(());
        }
        if let Some(original) = self.revised() {
            let rest = |path| surroundings(model, path, folder_of(&self.path));
            if rest(&self.path) == Ok(rest(original)?) {
                return Ok(());
            }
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

pub(super) fn check_writable(path: &Path) -> Result<()> {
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
