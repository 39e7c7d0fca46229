//! A saved map, its wrapping, and its place in a world.

use std::path::PathBuf;

use clap::Args;
use wfc_kit::formats::{Model, SavedMap, Window};
use wfc_kit::grid::Axis;

use crate::failure::Result;
use crate::values;

#[derive(Args)]
pub(crate) struct Wrap {
    /// Join opposite edges: of every axis, or of some, as in --wrap=x
    #[arg(long, value_name = "AXES", value_parser = values::axes)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "xyz")]
    wrap: Option<[bool; 3]>,
}

impl Wrap {
    pub(crate) fn axes(&self) -> [bool; 3] {
        self.wrap.unwrap_or_default()
    }
}

#[derive(Args)]
pub(crate) struct Place {
    /// Where in the world the window's top left cell is [default: 0,0]
    #[arg(long, value_name = "X,Y", value_parser = values::position::<i64>)]
    #[arg(allow_hyphen_values = true)]
    at: Option<[i64; 3]>,
    /// Make an axis of the world run from 0 for this length, between the rules' borders
    #[arg(long, value_name = "AXIS=LENGTH", value_parser = values::bound, value_delimiter = ',')]
    bound: Vec<(Axis, u32)>,
}

impl Place {
    /// None if neither option is given.
    pub(crate) fn window(&self) -> Option<Window> {
        let mut window = Window { origin: self.at.unwrap_or_default(), bounds: [None; 3] };
        self.bound.iter().for_each(|&(axis, length)| window.bounds[axis.index()] = Some(length));
        (self.at.is_some() || !self.bound.is_empty()).then_some(window)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Reading a map that is not JSON or TMX, which record these")]
#[command(mut_arg("wrap", |wrap| wrap.conflicts_with_all(["at", "bound"])))]
pub(crate) struct MapFile {
    /// A .json, .tmx, .tmj, .ldtk, .csv, .png or .vox map. More examples may come before it
    #[arg(id = "map", value_name = "MAP", help_heading = None, required = true)]
    #[arg(value_parser = values::file())]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    wrap: Wrap,
    #[command(flatten)]
    place: Place,
}

impl MapFile {
    /// The files between the rules and the map.
    pub(crate) fn examples(&self) -> Vec<PathBuf> {
        self.paths[..self.paths.len() - 1].to_vec()
    }

    pub(crate) fn read(&self, model: &Model) -> Result<SavedMap> {
        let path = &self.paths[self.paths.len() - 1];
        Ok(match self.place.window() {
            Some(window) => model.read_window(path, window)?,
            None => model.read_map(path, self.wrap.axes())?,
        })
    }
}
