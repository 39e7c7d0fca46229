//! Which writer a format calls for, and what can be known before there is a map.

use std::io::Write;
use std::path::{Path, PathBuf};

use wfc_grid::{Shape, Topology};
use wfc_model::{Result, ValueGrid, bail};
use wfc_tiles::Map;

use crate::export::{Export, Format};
use crate::files::{Files, extension};
use crate::text::Source;

const WAY_OUT: &str = "write to another name, or remove the file first";

impl Format {
    /// The format of a new version of `original`: this one, but Tiled's JSON stays Tiled's.
    pub fn for_new_version_of(self, files: &dyn Files, original: &Path) -> Self {
        #[cfg(feature = "tiled")]
        if self == Self::Json
            && extension(original) == "json"
            && crate::tiled::is_map_file(files, original)
        {
            return Self::Tmj;
        }
        self
    }
}

impl Export<'_> {
    /// Writes a map. The [side file](Self::side_file), if there is one, must be written too.
    ///
    /// # Errors
    /// When the format cannot hold the map, the art is unreadable, or writing fails.
    pub fn write(&self, map: &Map, mut out: impl Write) -> Result<()> {
        let has_layers = matches!(self.format, Format::Json);
        if !has_layers && let Some(flat) = self.rules.flatten(map, self.format != Format::Csv)? {
            return Export { rules: &flat.rules, ..*self }
                .write(&flat.map, &mut out as &mut dyn Write);
        }
        self.rules.check_layers(map)?;
        let (rules, model) = (self.rules, self.rules.model());
        let (shown, out) = (model.show(map)?, &mut out as &mut dyn Write);
        self.estimate_size(shown.shape())?;
        match self.format {
            #[cfg(feature = "json")]
            Format::Json => crate::json::write(self, map, out),
            #[cfg(feature = "csv")]
            Format::Csv => crate::csv::write(model, &shown, out),
            #[cfg(feature = "picture")]
            Format::Png => {
                let atlas = rules.atlas()?;
                let size = atlas.picture_size(shown.shape());
                crate::picture::write_png_rows(size, None, |emit| atlas.paint(&shown, emit), out)
            }
            #[cfg(feature = "picture")]
            Format::Gif => {
                let picture = rules.atlas()?.picture(&shown)?;
                let gif = crate::picture::GifWriter::new(out, &picture, std::time::Duration::ZERO)?;
                gif.finish().map(drop)
            }
            #[cfg(feature = "tiled")]
            Format::Tmx | Format::Tmj => crate::tiled::write_map(self, &shown, out),
            #[cfg(feature = "ldtk")]
            Format::Ldtk => crate::ldtk::write(self, &shown, out),
            #[cfg(feature = "vox")]
            Format::Vox => crate::vox::write(model, rules.atlas()?, &shown, out),
            #[allow(unreachable_patterns, reason = "a format's feature may be off")]
            other => bail!(Unsupported, "this program was built without .{}", other.extension()),
        }
    }

    /// The name of the file that must lie beside the map, if one must: the sheet of art for a Tiled
    /// map of rules that are not from Tiled, or the level of an LDtk project that saves those apart.
    pub fn side_file(&self) -> Option<PathBuf> {
        match self.format {
            #[cfg(feature = "tiled")]
            Format::Tmx | Format::Tmj => crate::tiled::sheet_name(self),
            #[cfg(feature = "ldtk")]
            Format::Ldtk => crate::ldtk::level_file(self),
            _ => None,
        }
    }

    /// Writes the [side file](Self::side_file), or nothing if there is none. Fails like
    /// [`write`](Self::write).
    pub fn write_side_file(&self, map: &Map, mut out: impl Write) -> Result<()> {
        match self.side_file() {
            #[cfg(feature = "ldtk")]
            Some(_) if self.format == Format::Ldtk => {
                crate::ldtk::write_level_file(self, &self.rules.model().show(map)?, &mut out)
            }
            #[cfg(feature = "tiled")]
            Some(_) => crate::tiled::write_sheet(self.rules, &mut out),
            _ => Ok(()),
        }
    }

    /// About how many bytes an output of this shape takes before compression.
    ///
    /// # Errors
    /// When the format cannot hold it, or needs art that is unreadable.
    pub fn estimate_size(&self, output: &Shape) -> Result<u128> {
        let (rules, model) = (self.rules, self.rules.model());
        let text = |per_position: usize| Ok(output.volume() as u128 * per_position as u128);
        let is_flat = output.topology() != Topology::Cube;
        match self.format {
            Format::Json => text(model.rules().tile_count().to_string().len() + 1),
            Format::Csv => text(
                model.values().map(|value| model.value_name(value).len() + 1).max().unwrap_or(1),
            ),
            Format::Tmx | Format::Tmj if !is_flat => {
                bail!(Unsupported, "a Tiled map is flat; write cubes as .vox, .png or .json")
            }
            Format::Vox if is_flat => bail!(
                Unsupported,
                "a .vox model is made of cubes; write a flat map as .png, .tmx or .json"
            ),
            #[cfg(feature = "tiled")]
            Format::Tmx | Format::Tmj => text(crate::tiled::bytes_per_cell(self)?),
            #[cfg(feature = "ldtk")]
            Format::Ldtk => text(crate::ldtk::bytes_per_cell(self)?),
            #[cfg(feature = "vox")]
            Format::Vox => crate::vox::estimate_size(model, rules.atlas()?, output),
            #[cfg(feature = "picture")]
            Format::Png | Format::Gif => {
                let size @ [width, height] = rules.atlas()?.picture_size(output);
                if self.format == Format::Gif {
                    crate::picture::check_gif_size(size)?;
                } else if width.max(height) > i32::MAX as u64 {
                    bail!(TooLarge, "a PNG cannot be {width}x{height} pixels; use a smaller size");
                }
                Ok(4 * u128::from(width) * u128::from(height))
            }
            #[allow(unreachable_patterns, reason = "a format's feature may be off")]
            other => bail!(Unsupported, "this program was built without .{}", other.extension()),
        }
    }

    /// Fails when a file that is already there holds something that this one will not, such as an
    /// object layer, or cannot be read to tell.
    pub fn check_nothing_is_lost(&self) -> Result<()> {
        let check = || {
            #[cfg(feature = "ldtk")]
            if self.format == Format::Ldtk {
                return crate::ldtk::check_is_unedited(self);
            }
            #[cfg(feature = "tiled")]
            if self.format.is_tiled() {
                crate::tiled::check_sheet_is_ours(self)?;
            }
            let is_map = self.format == Format::Json || self.format.is_tiled();
            if !is_map || !self.files.exists(self.name) {
                return Ok(());
            }
            #[cfg(feature = "tiled")]
            if crate::tiled::is_kept_by_revision(self)? {
                return Ok(());
            }
            match self.extra_in(self.name) {
                Ok(None) => Ok(()),
                Ok(Some(extra)) => {
                    bail!(WouldLoseData, "replacing this file would lose {extra}; {WAY_OUT}")
                }
                Err(error) => bail!(
                    WouldLoseData,
                    "cannot tell what replacing this file would lose ({}); {WAY_OUT}",
                    error.cause()
                ),
            }
        };
        check().map_err(|error| error.in_file(self.name))
    }

    /// What is legal about the file, but may not be what its user expects.
    pub fn warning(&self) -> Option<String> {
        match self.format {
            #[cfg(feature = "ldtk")]
            Format::Ldtk => crate::ldtk::warning(self).map(wfc_model::printable),
            _ => None,
        }
    }

    /// The first thing that the [original](Self::original) has and this file will lack, such as an
    /// object layer. Fails when the original is unreadable.
    pub fn left_behind(&self) -> Result<Option<String>> {
        #[cfg(feature = "tiled")]
        if crate::tiled::revised(self).is_some() {
            return Ok(None);
        }
        self.original.map_or(Ok(None), |original| self.extra_in(original))
    }

    /// The first thing in a map file that no fresh map of these rules would carry over.
    fn extra_in(&self, name: &Path) -> Result<Option<String>> {
        let extension = extension(name);
        if !["json", "tmx", "tmj"].contains(&extension.as_str()) {
            return Ok(None);
        }
        let source = Source::read(self.files, name)?;
        let is_our_json = self.format == Format::Json && name == self.name;
        let extra = match extension.as_str() {
            _ if source.text.trim().is_empty() => None,
            #[cfg(feature = "tiled")]
            other if other != "json" || !is_our_json && crate::tiled::is_tiled_json(&source) => {
                crate::tiled::extra_in(self, &source)?
            }
            #[cfg(feature = "json")]
            "json" => crate::json::extra_key(self.rules.model(), &source)?,
            _ => None::<String>,
        };
        Ok(extra.map(wfc_model::printable))
    }
}
