//! What rules hold, and what is wrong with them.

use serde::Serialize;
use wfc_model::{ValueId, topology};
use wfc_tiles::TileId;

use super::{Error, ErrorKind, Result};
use crate::formats::Model;

/// What `wfc check` knows of some rules.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// `square`, `hex` or `cube`.
    pub topology: &'static str,
    /// The ground, then the layers over it.
    pub layers: Vec<LayerSummary>,
    /// What is legal in the rules, but probably not what their author wants.
    pub warnings: Vec<String>,
    /// All that the command prints.
    pub report: String,
    /// The names of the files that the rules and their art are made from.
    pub files: Vec<String>,
}

/// One layer of a [`Summary`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LayerSummary {
    /// Its name.
    pub name: String,
    /// What each number in its [cells](super::Level::cells) stands for.
    pub tiles: Vec<TileSummary>,
    /// The names for groups of its tiles.
    pub tags: Vec<String>,
}

/// A tile or variant, or a colour of an example picture.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TileSummary {
    /// Its name.
    pub name: String,
    /// The name of the tile that it is a variant of, or else its own.
    pub base: String,
    /// The name of the piece that it is a part of, if it is.
    pub piece: Option<String>,
    /// What keeps it from standing anywhere, in sentences.
    pub findings: Vec<String>,
}

impl Summary {
    /// Examines rules and their art.
    pub fn of(model: &Model) -> Self {
        let report = model.check();
        let files = model.file().inputs().into_iter().map(|name| name.display().to_string());
        let mut files: Vec<_> = files.collect();
        files.sort();
        files.dedup();
        Self {
            topology: topology::kind(model.topology()),
            layers: model.layers().map(LayerSummary::of).collect(),
            report: report.to_string(),
            warnings: report.warnings,
            files,
        }
    }
}

impl LayerSummary {
    fn of(layer: &wfc_model::Model) -> Self {
        let tile = |value: ValueId| TileSummary {
            name: layer.value_name(value).to_owned(),
            base: layer.base_name(value).to_owned(),
            piece: layer
                .rules()
                .piece(TileId::new(value.index()))
                .map(|piece| piece.name().to_owned()),
            findings: Vec::new(),
        };
        let mut tiles: Vec<_> = layer.values().map(tile).collect();
        // What is found about a pattern is not about any one colour.
        if layer.patterns().is_none() {
            for (tile, finding) in layer.check().findings() {
                tiles[tile.index()].findings.push(finding);
            }
        }
        Self {
            name: layer.layer_name().to_owned(),
            tiles,
            tags: layer.tags().map(str::to_owned).collect(),
        }
    }
}

/// What each number in a layer's [cells](super::Level::cells) stands for. It is much quicker than a
/// [`Summary`]. Fails when there is no such layer.
pub fn tile_names(model: &Model, layer: usize) -> Result<Vec<&str>> {
    let layer = layer_of(model, layer)?;
    Ok(layer.values().map(|value| layer.value_name(value)).collect())
}

pub(super) fn layer_of(model: &Model, layer: usize) -> Result<&wfc_model::Model> {
    model.layers().nth(layer).ok_or_else(|| {
        let last = model.layers().count() - 1;
        Error::new(ErrorKind::Invalid, format!("there is no layer {layer}; the last is {last}"))
    })
}
