//! XML elements whose errors carry a file and line.

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};
use wfc_model::{FormatError, Result};

use super::{Source, parse_flag, parse_number};

pub(crate) fn parse(source: &Source) -> Result<Document<'_>> {
    // Old Tiled files begin with a DOCTYPE. Entities in one could expand far past the size limit.
    if let Some(at) = source.text.find("<!ENTITY") {
        return Err(source.error(at, "entities cannot be declared; write their text in place"));
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(&source.text, options).map_err(|error| {
        let at = match error {
            roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => {
                source.text.trim_end().len()
            }
            _ => source.offset(error.pos().row as usize),
        };
        source.syntax_error(at, format_args!("broken XML: {error}"))
    })
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Element<'a> {
    pub(crate) node: Node<'a, 'a>,
    pub(crate) source: &'a Source,
}

impl<'a> Element<'a> {
    /// The root element, which must be called `name`.
    pub(crate) fn root(document: &'a Document<'a>, source: &'a Source, name: &str) -> Result<Self> {
        let root = Self { node: document.root_element(), source };
        match root.name() {
            found if found == name => Ok(root),
            "samples" => Err(root.error("this is a list of samples; run it as a batch")),
            found => Err(root.error(format_args!("expected a <{name}> element, not <{found}>"))),
        }
    }

    pub(crate) fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub(crate) fn line(self) -> usize {
        self.source.line(self.node.range().start)
    }

    pub(crate) fn error(self, cause: impl Into<FormatError>) -> FormatError {
        self.source.error(self.node.range().start, cause)
    }

    pub(crate) fn elements(self) -> impl Iterator<Item = Self> + Clone {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    pub(crate) fn children(self, name: &'static str) -> impl Iterator<Item = Self> + Clone {
        self.elements().filter(move |child| child.name() == name)
    }

    pub(crate) fn child(self, name: &'static str) -> Option<Self> {
        self.children(name).next()
    }

    pub(crate) fn required_child(self, name: &'static str) -> Result<Self> {
        let missing = || self.error(format_args!("<{}> has no <{name}> element", self.name()));
        self.child(name).ok_or_else(missing)
    }

    pub(crate) fn strange_attributes(self, known: &[&str]) -> impl Iterator<Item = FormatError> {
        let names = self.node.attributes().map(|attribute| attribute.name());
        let strange = names.filter(|name| !known.contains(name));
        strange.map(move |name| self.error(FormatError::unknown("attribute", name, known)))
    }

    pub(crate) fn text(self, name: &str) -> Option<&'a str> {
        self.node.attribute(name).map(str::trim)
    }

    pub(crate) fn required(self, name: &str) -> Result<&'a str> {
        self.text(name).ok_or_else(|| self.missing(name))
    }

    pub(crate) fn number<T: FromStr>(self, name: &str) -> Result<Option<T>> {
        let parse = |text| parse_number(name, text).map_err(|error| self.error(error));
        self.text(name).map(parse).transpose()
    }

    pub(crate) fn flag(self, name: &str) -> Result<Option<bool>> {
        let parse = |text| parse_flag(name, text).map_err(|error| self.error(error));
        self.text(name).map(parse).transpose()
    }

    fn missing(self, name: &str) -> FormatError {
        self.error(format_args!("<{}> needs a \"{name}\" attribute", self.name()))
    }
}
