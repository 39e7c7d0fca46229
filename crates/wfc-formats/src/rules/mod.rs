//! What every kind of rules file is read into, and what their readers share.

mod array;
mod art;
mod cut;
mod example;
mod options;
mod stacks;
mod symmetry;

use std::any::Any;
use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use wfc_model::{FormatError, Layer, Model, Result, ValueId, bail};
use wfc_render::Atlas;
use wfc_tiles::TileError;

pub(crate) use self::art::{Art, Look, read_sprite, symmetries};
pub(crate) use self::cut::Cut;
pub(crate) use self::example::{learn_from_map, read_sprite_example};
pub use self::options::ReadOptions;
pub use self::stacks::Flattened;
pub(crate) use self::symmetry::Symmetry;
use crate::files::Files;
use crate::text::Source;

/// All that a rules file says: a [`Model`], and how its values look.
#[derive(Clone, Debug)]
pub struct RulesFile {
    pub(crate) model: Model,
    /// By value.
    pub(crate) looks: Vec<Look>,
    /// The pixels along a tile that has no image, if the file says.
    pub(crate) plain_size: Option<[u32; 2]>,
    /// What rules from a map editor keep of its file.
    pub(crate) project: Option<Arc<dyn Project>>,
    /// The other rules and examples that went into these.
    pub(crate) included: Vec<PathBuf>,
    /// How the values of each of the model's upper layers look.
    pub(crate) upper_layers: Vec<RulesFile>,
    /// The rules with layers whose stacks these values are, if they are.
    layered: Option<Box<RulesFile>>,
    /// Edges from pixels that are nearly the same, for a check to list.
    pub(crate) near_misses: Vec<String>,
    pub(crate) files: Arc<dyn Files>,
    atlas: OnceLock<Result<Atlas>>,
}

/// The part of a map editor's file that is not cells: its tile sets, layers and settings.
pub(crate) trait Project: Any + Debug + Send + Sync {
    /// Reads the art of the values, whose looks are [stacks](Art::Stack).
    fn atlas(&self, rules: &RulesFile) -> Result<Atlas>;

    /// The files that the project refers to.
    fn inputs(&self) -> Vec<PathBuf>;
}

/// How far the reading of rules has come, for a caller who times it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The file is parsed, and its rules are about to be compiled.
    Parsed,
    /// The rules are compiled.
    Compiled,
}

/// The rules file that is being read.
#[derive(Clone, Copy)]
pub(crate) struct Reading<'a> {
    pub(crate) name: &'a Path,
    pub(crate) files: &'a Arc<dyn Files>,
    pub(crate) options: &'a ReadOptions,
    pub(crate) report: &'a dyn Fn(Stage),
}

impl Reading<'_> {
    pub(crate) fn source(&self) -> Result<Source> {
        Source::read(&**self.files, self.name)
    }

    /// The names of this example and the others. Fails when they are of different kinds.
    pub(crate) fn examples(&self) -> Result<impl Iterator<Item = &Path>> {
        let kind = |name: &Path| match &*crate::files::extension(name) {
            "csv" => "a CSV file",
            "vox" => "a voxel model",
            "tmx" | "tmj" | "json" => "a Tiled map",
            "toml" | "xml" | "tsx" | "tsj" => "no example",
            _ => "a picture",
        };
        let (first, more) = (kind(self.name), &self.options.more_examples);
        if let Some(other) = more.iter().find(|other| kind(other) != first) {
            let cause = format!(
                "this is {}, and the first example is {first}; all must be of one kind",
                kind(other)
            );
            return Err(FormatError::from(cause).in_file(other));
        }
        Ok(std::iter::once(self.name).chain(more.iter().map(PathBuf::as_path)))
    }

    /// The rules, once there is a look for each value.
    pub(crate) fn finish(&self, model: Model, looks: Vec<Look>) -> RulesFile {
        RulesFile {
            model,
            looks,
            plain_size: None,
            project: None,
            included: Vec::new(),
            upper_layers: Vec::new(),
            layered: None,
            near_misses: Vec::new(),
            files: self.files.clone(),
            atlas: OnceLock::new(),
        }
    }
}

impl RulesFile {
    /// The rules without their art.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Where the rules came from, and their art will.
    pub fn files(&self) -> &dyn Files {
        &*self.files
    }

    /// The names of the files that the rules and their art are made from.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let mut inputs = vec![self.model.source().to_owned()];
        inputs.extend(self.included.iter().cloned());
        inputs.extend(self.looks.iter().filter_map(|look| Some(look.art.file()?.to_owned())));
        inputs.extend(self.project.iter().flat_map(|project| project.inputs()));
        inputs.extend(self.upper_layers.iter().flat_map(Self::inputs));
        inputs
    }

    /// Adds the tiles of other rules after these. Fails like [`Model::append`].
    pub(crate) fn append(&mut self, other: RulesFile) -> Result<()> {
        if !other.upper_layers.is_empty() {
            bail!(
                Unsupported,
                "an example with layers must come first among the files that rules are from"
            );
        }
        self.model.append(&other.model)?;
        self.included.extend(other.inputs());
        self.near_misses.extend_from_slice(&other.near_misses);
        self.plain_size = other.plain_size.or(self.plain_size);
        let other = Arc::new(other);
        // A tile number means nothing outside its own project.
        let look = |(value, look): (ValueId, &Look)| match look.art {
            Art::Stack(_) => Look { art: Art::Borrowed(other.clone(), value), ..look.clone() },
            _ => look.clone(),
        };
        self.looks.extend(other.model.values().zip(&other.looks).map(look));
        Ok(())
    }

    /// Puts a layer over those so far. `looks` are those of the layer's values.
    pub(crate) fn add_layer(&mut self, layer: Layer, mut looks: RulesFile) -> Result<()> {
        looks.model = layer.model().clone();
        self.model.add_layer(layer)?;
        self.upper_layers.push(looks);
        Ok(())
    }

    /// The project, if all the art of every layer is in it.
    fn shared_project(&self) -> Option<&Arc<dyn Project>> {
        let project = self.project.as_ref()?;
        let is_of_project = |layer: &Self| {
            layer.project.as_ref().is_some_and(|own| Arc::ptr_eq(own, project))
                && layer.looks.iter().all(|look| look.art.stack().is_some())
        };
        self.layers().all(is_of_project).then_some(project)
    }

    /// The project, if the rules are wholly from the editor whose projects have this type.
    pub(crate) fn project<P: Project>(&self) -> Option<&P> {
        (&**self.shared_project()? as &dyn Any).downcast_ref()
    }
}

/// Names go into messages and files of every kind, so they must be plain text.
pub(crate) fn check_name(name: &str) -> Result<()> {
    if name.is_empty() || name.contains(char::is_control) {
        bail!("\"{name}\" cannot be a name: a name is not empty and has no control characters");
    }
    // XML cannot hold the last two, and the first is dropped from the start of any text.
    if let Some(odd) =
        name.chars().find(|letter| matches!(letter, '\u{feff}' | '\u{fffe}' | '\u{ffff}'))
    {
        bail!(
            "\"{}\" cannot be a name: files cannot hold its invisible character U+{:04X}; delete it",
            name.escape_debug(),
            u32::from(odd)
        );
    }
    Ok(())
}

/// Readers catch repeated names themselves, so a clash that is left involves a variant's name.
pub(crate) fn explain(error: TileError) -> FormatError {
    match error {
        TileError::DuplicateName { name } => {
            format!("\"{name}\" is both a tile and a variant of another tile; rename one of them")
                .into()
        }
        other => other.into(),
    }
}
