use std::path::Path;

use wfc_grid::Shape;
use wfc_tiles::TileId;

use super::{picture, text, tmx};
use crate::error::{Result, bail};
use crate::model::Model;
use crate::read::TILED_JSON;
use crate::source::extension;
use crate::world::Window;

/// What a map file of any kind holds.
#[derive(Clone, Debug)]
pub(super) struct Painting {
    pub(super) shape: Shape,
    /// Whether it holds the rules' tiles even where those are patterns, and not values.
    pub(super) of_tiles: bool,
    pub(super) legend: Vec<Mark>,
    /// At each position, a place in the legend.
    pub(super) marks: Vec<u32>,
    pub(super) seed: Option<u64>,
    pub(super) window: Option<Window>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Mark {
    /// What it may mean: nothing, when the rules do not know it.
    pub(super) values: Vec<TileId>,
    /// Whether it is how the file leaves a position open. That may be a value too, such as air.
    pub(super) blank: bool,
}

impl Painting {
    /// `expected` is the output's size, when the file is a start for one.
    pub(super) fn read(model: &Model, path: &Path, expected: Option<[u32; 3]>) -> Result<Self> {
        let painting = match extension(path).as_str() {
            "json" => text::read_json(model, path)?,
            "csv" => text::read_csv(model, path)?,
            "tmx" => tmx::read(model, path, expected.is_some())?,
            "png" | "bmp" | "vox" => picture::read(model, path, expected)?,
            "tmj" => bail!("{TILED_JSON}"),
            _ => bail!("a map must be a .json, .csv, .tmx, .png, .bmp or .vox file"),
        };
        let [own, wanted] = [painting.shape.topology(), model.topology];
        if wfc_grid::Compass::from(own) != *model.rules.compass() {
            let [own, wanted] = [own, wanted].map(crate::topology::describe);
            bail!("this map is {own}, and the rules are {wanted}");
        }
        let mut painted = painting.legend.iter().filter(|mark| !mark.blank).peekable();
        if painted.peek().is_some() && painted.all(|mark| mark.values.is_empty()) {
            let rules = model.path.display();
            bail!("nothing in this map is a tile of {rules}; give the rules that it was made with");
        }
        Ok(painting)
    }
}
