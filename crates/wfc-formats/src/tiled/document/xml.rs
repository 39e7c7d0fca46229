//! The tree, from and to XML.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use quick_xml::Writer;
use quick_xml::events::{BytesComment, BytesDecl, BytesStart, BytesText, Event};
use wfc_model::{Result, bail};

use super::{COMMENT, Cells, FreshCells, Node, Place, as_text};
use crate::text::Source;
use crate::text::xml::{self, Element};

/// JSON's reader stops at about the same depth.
const MAX_DEPTH: usize = 64;

pub(super) fn parse(source: &Source) -> Result<Node> {
    let document = xml::parse(source)?;
    convert(Element { node: document.root_element(), source }, &source.path.as_path().into(), 0)
}

fn convert(element: Element, file: &Arc<Path>, depth: usize) -> Result<Node> {
    if depth > MAX_DEPTH {
        return Err(element.error(format_args!("elements are nested more than {MAX_DEPTH} deep")));
    }
    let mut node = Node::new(element.name());
    let (file, line) = (Some(file.clone()), Some(element.line()));
    node.place = Place { file, line, bytes: element.node.range(), values: Vec::new() };
    for attribute in element.node.attributes() {
        node.set(attribute.name(), attribute.value());
        node.place.values.push(attribute.range_value());
    }
    let holds_cells = matches!(element.name(), "data" | "chunk");
    let mut gids = Vec::new();
    for child in element.node.children() {
        let inner = Element { node: child, ..element };
        if child.is_text() {
            node.text.push_str(child.text().unwrap_or_default());
        } else if child.is_comment() {
            let text = child.text().unwrap_or_default().to_owned();
            node.children.push(Node { text, ..Node::new(COMMENT) });
        } else if holds_cells && inner.name() == "tile" {
            gids.push(inner.number("gid")?.unwrap_or(0));
        } else if let Some(file) = node.place.file.as_ref().filter(|_| child.is_element()) {
            node.children.push(convert(inner, file, depth + 1)?);
        }
    }
    if !gids.is_empty() {
        node.cells = Some(Cells::Gids { gids, width: 0 });
    }
    if node.text.trim().is_empty() && !matches!(element.name(), "text" | "property")
        || node.child("properties").is_some()
    {
        node.text.clear();
    }
    Ok(node)
}

/// Writes a whole file, laid out as Tiled lays it out.
pub(super) fn write(root: &Node, fresh: FreshCells, out: &mut dyn Write) -> Result<()> {
    let mut writer = Writer::new_with_indent(out, ' ', 1);
    writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    write_node(root, fresh, &mut writer)?;
    Ok(writeln!(writer.get_mut())?)
}

fn write_node(node: &Node, fresh: FreshCells, writer: &mut Writer<&mut dyn Write>) -> Result<()> {
    if node.name == COMMENT {
        let comment = BytesComment::new(&node.text).map_err(|_| "a comment holds its own end")?;
        return Ok(writer.write_event(Event::Comment(comment))?);
    }
    let mut start = BytesStart::new(&node.name);
    let mut text = node.text.clone();
    // A key of JSON's that is no name in XML means nothing to Tiled.
    for (key, value) in node.attributes.iter().filter(|(key, _)| is_name(key)) {
        let value = as_text(value);
        check_text(&value)?;
        if node.name == "property" && key == "value" && value.contains('\n') {
            text = value.into_owned();
        } else {
            start.push_attribute((key.as_str(), &*value));
        }
    }
    let numbers = node.cells.as_ref().filter(|_| text.is_empty());
    let has_numbers = numbers.is_some() || node.child("chunk").is_some();
    if node.name == "data" && has_numbers && node.get("encoding").is_none() {
        start.push_attribute(("encoding", "csv"));
    }
    if text.is_empty() && node.children.is_empty() && numbers.is_none() {
        return Ok(writer.write_event(Event::Empty(start))?);
    }
    writer.write_event(Event::Start(start.borrow()))?;
    for child in &node.children {
        write_node(child, fresh, writer)?;
    }
    if let Some(cells) = numbers {
        writer.write_event(Event::Text(BytesText::from_escaped("\n")))?;
        cells.write(fresh, writer.get_mut())?;
        writeln!(writer.get_mut())?;
    } else if !text.is_empty() {
        check_text(&text)?;
        writer.write_event(Event::Text(BytesText::new(&text)))?;
    }
    Ok(writer.write_event(Event::End(start.to_end()))?)
}

fn is_name(key: &str) -> bool {
    let is_inside = |letter: char| letter.is_ascii_alphanumeric() || "_-.".contains(letter);
    key.starts_with(|letter: char| letter.is_ascii_alphabetic()) && key.chars().all(is_inside)
}

fn check_text(text: &str) -> Result<()> {
    let is_barred = |letter: &char| matches!(letter, '\0'..='\u{8}' | '\u{b}' | '\u{c}' | '\u{e}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}');
    if let Some(letter) = text.chars().find(is_barred) {
        let code = u32::from(letter);
        bail!(
            Unsupported,
            "XML cannot hold the character U+{code:04X} of \"{text:.60}\"; write a .tmj"
        );
    }
    Ok(())
}

/// Writes the `text` of the file that `old` was read from, with only those parts replaced in which
/// `new` differs. Its author's quotes, spaces and comments stay.
pub(in crate::tiled) fn write_changes(
    text: &str,
    old: &Node,
    new: &Node,
    fresh: FreshCells,
    out: &mut dyn Write,
) -> Result<()> {
    let mut splicer = Splicer { text, copied: 0, fresh, out };
    splicer.compare(old, new)?;
    splicer.skip(text.len()..text.len())
}

struct Splicer<'a> {
    text: &'a str,
    copied: usize,
    fresh: FreshCells<'a>,
    out: &'a mut dyn Write,
}

impl Splicer<'_> {
    /// Copies the text up to `bytes`, and passes over those.
    fn skip(&mut self, bytes: std::ops::Range<usize>) -> Result<()> {
        self.out
            .write_all(self.text.get(self.copied..bytes.start).unwrap_or_default().as_bytes())?;
        self.copied = bytes.end;
        Ok(())
    }

    fn compare(&mut self, old: &Node, new: &Node) -> Result<()> {
        if old.name == COMMENT {
            return Ok(());
        }
        let has_same_parts = old.attributes.keys().eq(new.attributes.keys())
            && old.attributes.len() == old.place.values.len()
            && old
                .children
                .iter()
                .map(|child| &child.name)
                .eq(new.children.iter().map(|child| &child.name));
        if !has_same_parts || old.cells != new.cells || old.text != new.text {
            self.skip(old.place.bytes.clone())?;
            return write_node(
                new,
                self.fresh,
                &mut Writer::new_with_indent(&mut *self.out, ' ', 1),
            );
        }
        let values = old.attributes.values().zip(new.attributes.values());
        for ((before, after), bytes) in values.zip(&old.place.values) {
            if before != after {
                self.skip(bytes.clone())?;
                self.out.write_all(quick_xml::escape::escape(as_text(after)).as_bytes())?;
            }
        }
        old.children.iter().zip(&new.children).try_for_each(|(old, new)| self.compare(old, new))
    }
}
