use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};

use wfc_model::{Request, Result};

use super::Model;

/// One map to generate, of rules that can read files. It dereferences to the
/// [plain plan](wfc_model::Plan), which takes pins and constraints.
#[derive(Clone, Debug)]
pub struct Plan {
    model: Model,
    plain: wfc_model::Plan,
}

impl Model {
    /// Plans an output of `size`, with the file's borders, ground, pins, regions and
    /// constraints. A flat output has depth 1. An axis that wraps has no borders.
    ///
    /// # Errors
    /// When the size does not suit the model, or one of the file's pins or regions lies outside.
    pub fn plan(&self, size: [u32; 3], wrap: [bool; 3]) -> Result<Plan> {
        Ok(Plan { model: self.clone(), plain: self.file().model().plan(size, wrap)? })
    }
}

impl Plan {
    /// The rules that the plan is for.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Adds all of a request; see [`Model::add_request`].
    pub fn add(&mut self, request: &Request) -> Result<()> {
        self.model.add_request(&mut self.plain, request)
    }

    /// Pins whatever is painted in a map of the output's size, and leaves the rest open. Open
    /// means transparent in a picture, `null` in JSON, and empty in the other kinds. For tiles with
    /// a `colour`, a picture may also have just one pixel to a cell.
    ///
    /// # Errors
    /// When the file is broken, has another size, or holds something that the rules do not.
    pub fn start_from(&mut self, name: impl AsRef<Path>) -> Result<()> {
        self.add(&Request { start: Some(PathBuf::from(name.as_ref())), ..Request::default() })
    }
}

impl Deref for Plan {
    type Target = wfc_model::Plan;

    fn deref(&self) -> &wfc_model::Plan {
        &self.plain
    }
}

impl DerefMut for Plan {
    fn deref_mut(&mut self) -> &mut wfc_model::Plan {
        &mut self.plain
    }
}
