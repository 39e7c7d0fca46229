//! A Tiled file as a tree in the words of its XML form, whichever form it is read from or written
//! in. What is not understood stays in the tree, and so is carried over.

mod cells;
mod json_keys;
mod json_read;
mod json_write;
mod xml;

use std::borrow::Cow;
use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::Value;
use wfc_model::{FormatError, Result};

pub(super) use self::cells::{Cells, FreshCells, unbase64};
pub(crate) use self::json_read::is_tiled_json;
pub(super) use self::xml::write_changes;
use crate::export::Format;
use crate::files::{Files, beside, relative};
use crate::text::Source;

/// The name of a node that is an XML comment.
const COMMENT: &str = "!";

/// An element.
#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    pub(super) name: String,
    /// Those from XML are all text; those from JSON keep their types.
    pub(super) attributes: IndexMap<String, Value>,
    pub(super) children: Vec<Node>,
    pub(super) text: String,
    /// What a layer's `<data>`, or a `<chunk>`, holds.
    pub(super) cells: Option<Cells>,
    place: Place,
}

/// Where a node was read. JSON has only the file.
#[derive(Clone, Debug, Default)]
struct Place {
    file: Option<Arc<Path>>,
    line: Option<usize>,
    bytes: Range<usize>,
    /// The bytes of each attribute's value.
    values: Vec<Range<usize>>,
}

/// Whether a file is XML and not JSON, by its first character or else by its name.
pub(super) fn is_xml(source: &Source) -> bool {
    match source.text.trim_start().chars().next() {
        Some('<') => true,
        Some('{') => false,
        _ => crate::files::extension(&source.path).ends_with('x'),
    }
}

impl Node {
    /// Reads a map or a tile set, from XML or JSON.
    pub(super) fn parse(source: &Source) -> Result<Self> {
        let mut root = if is_xml(source) { xml::parse(source)? } else { json_read::parse(source)? };
        cells::decode(&mut root)?;
        Ok(root)
    }

    /// Fails unless the node is called `name`.
    pub(super) fn expect(self, name: &str) -> Result<Self> {
        if self.name != name {
            return Err(
                self.error(format_args!("expected a <{name}> element, not <{}>", self.name))
            );
        }
        Ok(self)
    }

    pub(super) fn write(
        &self,
        format: Format,
        fresh: FreshCells,
        out: &mut dyn Write,
    ) -> Result<()> {
        match format {
            Format::Tmj => json_write::write(self, fresh, out),
            _ => xml::write(self, fresh, out),
        }
    }

    pub(super) fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub(super) fn without_children(&self) -> Self {
        let (name, attributes, place) =
            (self.name.clone(), self.attributes.clone(), self.place.clone());
        Self { name, attributes, place, ..Self::default() }
    }

    /// The `<tileset>` by which a map refers to the file that this one is the root of.
    pub(super) fn reference(&self, first_gid: u32) -> Self {
        let name = self.place.file.as_deref().and_then(Path::file_name).unwrap_or_default();
        let place = Place { file: self.place.file.clone(), ..Place::default() };
        Self { place, ..Self::new("tileset") }
            .with("firstgid", first_gid)
            .with("source", name.display())
    }

    pub(super) fn with(mut self, key: &str, value: impl ToString) -> Self {
        self.set(key, value);
        self
    }

    pub(super) fn with_children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    pub(super) fn set(&mut self, key: &str, value: impl ToString) {
        self.attributes.insert(key.to_owned(), value.to_string().into());
    }

    pub(super) fn line(&self) -> Option<usize> {
        self.place.line
    }

    /// The element as messages call it, such as `<layer> "Ground"`.
    pub(super) fn describe(&self) -> String {
        let name = self.get("name").map(|name| format!(" \"{name:.60}\"")).unwrap_or_default();
        format!("<{}>{name}", self.name)
    }

    pub(super) fn error(&self, cause: impl Into<FormatError>) -> FormatError {
        let (error, file) = (cause.into(), self.place.file.as_deref().unwrap_or(Path::new("")));
        match self.place.line {
            Some(line) => error.at(&wfc_model::Origin { file: file.to_owned(), line }),
            None => {
                let cause = format!("in the {}: {error}", self.describe());
                FormatError::new(error.kind(), cause).with_source(error).in_file(file)
            }
        }
    }

    /// An attribute as XML writes it.
    pub(super) fn get(&self, key: &str) -> Option<Cow<'_, str>> {
        self.attributes.get(key).map(as_text)
    }

    /// Whether an attribute has this value, but for spaces around it.
    pub(super) fn has(&self, key: &str, value: &str) -> bool {
        self.get(key).is_some_and(|own| own.trim() == value)
    }

    /// An attribute without the spaces around it, which is empty if it is absent.
    pub(super) fn word(&self, key: &str) -> String {
        self.get(key).unwrap_or_default().trim().to_owned()
    }

    pub(super) fn number<T: FromStr>(&self, key: &str) -> Result<Option<T>> {
        let parse = |text: Cow<str>| {
            crate::text::parse_number(key, &text).map_err(|error| self.error(error))
        };
        self.get(key).map(parse).transpose()
    }

    pub(super) fn required_number<T: FromStr>(&self, key: &str) -> Result<T> {
        let missing = || self.error(format_args!("<{}> needs a \"{key}\" attribute", self.name));
        self.number(key)?.ok_or_else(missing)
    }

    pub(super) fn flag(&self, key: &str) -> Result<Option<bool>> {
        let parse =
            |text: Cow<str>| crate::text::parse_flag(key, &text).map_err(|error| self.error(error));
        self.get(key).map(parse).transpose()
    }

    pub(super) fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> + Clone {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub(super) fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// The custom property with this name.
    pub(super) fn property(&self, name: &str) -> Option<&Self> {
        self.child("properties")?.children.iter().find(|property| property.has("name", name))
    }

    /// Visits this node and all under it, parents first.
    pub(super) fn visit_mut(
        &mut self,
        visit: &mut impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        visit(self)?;
        self.children.iter_mut().try_for_each(|child| child.visit_mut(visit))
    }

    /// The attribute that is a path, if this kind of node has one.
    fn path_key(&self) -> Option<&'static str> {
        match self.name.as_str() {
            "tileset" | "image" => Some("source"),
            "object" => Some("template"),
            "export" => Some("target"),
            "property" | "item" if self.has("type", "file") => Some("value"),
            _ => None,
        }
    }

    /// The file that the node refers to, unless that is built into Tiled or is a URL.
    pub(super) fn path(&self) -> Option<PathBuf> {
        let text = self.get(self.path_key()?)?;
        let is_url = text.contains("://")
            || ["data:", "qrc:", "ext:"].iter().any(|kind| text.starts_with(kind));
        let is_file = !text.is_empty() && !text.starts_with(":/") && !is_url;
        is_file.then(|| beside(self.place.file.as_deref().unwrap_or(Path::new("")), text.trim()))
    }

    /// Makes every relative path in the tree right for a file called `name`.
    pub(super) fn move_to(&mut self, files: &dyn Files, name: &Path) -> Result<()> {
        let folder = |file: &Path| files.real_name(file.parent().unwrap_or(file));
        let (new_folder, name) = (folder(name), Arc::<Path>::from(name));
        self.visit_mut(&mut |node| {
            if let (Some(key), Some(path)) = (node.path_key(), node.path()) {
                let text = node.word(key);
                let is_absolute = text.starts_with(['/', '\\']) || text.get(1..2) == Some(":");
                let is_moved =
                    node.place.file.as_deref().is_some_and(|old| folder(old) != new_folder);
                if is_moved && !is_absolute {
                    node.set(key, relative(files, &name, &path)?);
                }
                node.place.file = Some(name.clone());
            }
            Ok(())
        })
    }
}

fn as_text(value: &Value) -> Cow<'_, str> {
    match value {
        Value::String(text) => text.into(),
        Value::Bool(flag) => (if *flag { "1" } else { "0" }).into(),
        other => other.to_string().into(),
    }
}
