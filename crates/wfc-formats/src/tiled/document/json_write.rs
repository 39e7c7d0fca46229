//! The tree, to JSON.

use std::io::Write;

use serde_json::{Map, Value, json};
use wfc_model::Result;

use super::json_keys::{FLAGS, IMAGE, LAYERS, LISTS, MARKS, NUMBERS, OUTLINES, SINGLES};
use super::{Cells, FreshCells, Node};

type Object = Map<String, Value>;

/// Stands for `data` while the tree is a `Value`. It holds a place in [`Converter::cells`].
const CELLS: &str = "\0cells";

pub(super) fn write(root: &Node, fresh: FreshCells, out: &mut dyn Write) -> Result<()> {
    let mut converter = Converter { cells: Vec::new() };
    let mut object = converter.convert(root);
    object.insert("type".into(), root.name.as_str().into());
    object.entry("tilesets").or_insert(json!([]));
    converter.print(&object.into(), 0, fresh, out)?;
    Ok(writeln!(out)?)
}

struct Converter<'a> {
    cells: Vec<&'a Cells>,
}

impl<'a> Converter<'a> {
    fn convert(&mut self, node: &'a Node) -> Object {
        let mut object: Object = node
            .attributes
            .iter()
            .map(|(key, value)| (key.clone(), typed(node, key, value)))
            .collect();
        match (&node.cells, node.name.as_str()) {
            (Some(_), _) if !node.text.is_empty() => {
                _ = object.insert("data".into(), node.text.trim().into())
            }
            (Some(cells), _) => {
                object.insert(CELLS.into(), self.cells.len().into());
                self.cells.push(cells);
            }
            (None, "text") => _ = object.insert("text".into(), node.text.as_str().into()),
            (None, "property") => _ = object.entry("value").or_insert(node.text.as_str().into()),
            (None, _) => {}
        }
        for child in &node.children {
            self.add_child(node, child, &mut object);
        }
        add_defaults(node, &mut object);
        object
    }

    fn add_child(&mut self, parent: &Node, child: &'a Node, object: &mut Object) {
        let name = child.name.as_str();
        let mut push = |key: &str, item: Object| match object.entry(key).or_insert(json!([])) {
            Value::Array(items) => items.push(item.into()),
            other => *other = json!([item]),
        };
        let is_layer = LAYERS.iter().any(|(layer, _)| *layer == name);
        if is_layer && parent.name != "tile" {
            push("layers", self.convert(child));
        } else if name == "chunk" {
            push("chunks", self.convert(child));
        } else if name == "properties" && matches!(parent.name.as_str(), "property" | "item") {
            let members = child
                .all("property")
                .map(|member| (member.word("name"), self.convert(member)["value"].clone()));
            object.insert("value".into(), members.collect::<Object>().into());
        } else if name == "properties" {
            child.all("property").for_each(|property| push("properties", self.convert(property)));
        } else if let Some(list) = LISTS.iter().find(|list| list.wrapper == Some(name)) {
            child.all(list.item).for_each(|item| push(list.key, self.convert(item)));
        } else if let Some(list) = LISTS.iter().find(|list| list.item == name) {
            push(list.key, self.convert(child));
        } else if SINGLES.contains(&name) {
            object.insert(name.into(), self.convert(child).into());
        } else if MARKS.contains(&name) {
            object.insert(name.into(), true.into());
        } else if OUTLINES.contains(&name) {
            object.insert(name.into(), points(&child.word("points")));
        } else if name == "image" {
            add_image(child, object);
        } else if name == "data" {
            object.extend(self.convert(child));
        }
    }

    /// Objects take a line to a key, and cells a line to a row.
    fn print(
        &self,
        value: &Value,
        depth: usize,
        fresh: FreshCells,
        out: &mut dyn Write,
    ) -> Result<()> {
        let indent = " ".repeat(depth);
        match value {
            Value::Object(object) => {
                write!(out, "{{")?;
                for (index, (key, value)) in object.iter().enumerate() {
                    write!(out, "{}\n {indent}", if index == 0 { "" } else { "," })?;
                    let cells = value.as_u64().filter(|_| key == CELLS);
                    if let Some(cells) = cells.and_then(|index| self.cells.get(index as usize)) {
                        writeln!(out, "\"data\": [")?;
                        cells.write(fresh, out)?;
                        write!(out, "]")?;
                    } else {
                        write!(out, "{}: ", json!(key))?;
                        self.print(value, depth + 1, fresh, out)?;
                    }
                }
                Ok(write!(out, "\n{indent}}}")?)
            }
            Value::Array(items) if items.iter().any(Value::is_object) => {
                for (index, item) in items.iter().enumerate() {
                    write!(out, "{}", if index == 0 { "[" } else { ", " })?;
                    self.print(item, depth, fresh, out)?;
                }
                Ok(write!(out, "]")?)
            }
            plain => Ok(write!(out, "{plain}")?),
        }
    }
}

/// An attribute with the type that JSON gives it.
fn typed(node: &Node, key: &str, value: &Value) -> Value {
    let Value::String(text) = value else { return value.clone() };
    let is_of = |kinds: &[&str]| key == "value" && kinds.iter().any(|kind| node.has("type", kind));
    if NUMBERS.contains(&key) || is_of(&["int", "float", "object"]) {
        number(text).unwrap_or_else(|| value.clone())
    } else if FLAGS.contains(&key) || is_of(&["bool"]) {
        crate::text::parse_flag(key, text).map_or_else(|_| value.clone(), Value::Bool)
    } else if let Some(digits) = text.strip_prefix("0x").filter(|_| key == "wangid") {
        let id = u32::from_str_radix(digits, 16).unwrap_or(0);
        (0..8).map(|place| id >> (4 * place) & 15).collect()
    } else if key == "wangid" || key == "terrain" {
        text.split(',').map(|part| number(part).unwrap_or(json!(-1))).collect()
    } else {
        value.clone()
    }
}

fn number(text: &str) -> Option<Value> {
    let whole = text.trim().parse::<i64>().map(Value::from).ok();
    whole.or_else(|| serde_json::Number::from_f64(text.trim().parse().ok()?).map(Value::Number))
}

fn points(text: &str) -> Value {
    let pairs = text.split_whitespace().filter_map(|pair| pair.split_once(','));
    pairs.map(|(x, y)| json!({ "x": number(x), "y": number(y) })).collect()
}

fn add_image(image: &Node, object: &mut Object) {
    for (key, attribute) in IMAGE {
        if let Some(value) = image.attributes.get(attribute) {
            object.insert(key.into(), typed(image, attribute, value));
        }
    }
    if let Some(colour) = image.get("trans") {
        object.insert(
            "transparentcolor".into(),
            format!("#{}", colour.trim_start_matches('#')).into(),
        );
    }
    if let Some(data) = image.child("data") {
        let letters: String = data.text.split_whitespace().collect();
        object.insert(
            "image".into(),
            format!("data:image/{};base64,{letters}", image.word("format")).into(),
        );
    }
}

/// What XML leaves out, and readers of JSON expect.
fn add_defaults(node: &Node, object: &mut Object) {
    let mut add = |defaults: Value| {
        for (key, value) in defaults.as_object().into_iter().flatten() {
            object.entry(key).or_insert_with(|| value.clone());
        }
    };
    if let Some((_, kind)) = LAYERS.iter().find(|(name, _)| *name == node.name) {
        add(json!({ "type": kind, "name": "", "x": 0, "y": 0, "opacity": 1, "visible": true }));
    }
    match node.name.as_str() {
        "group" => add(json!({ "layers": [] })),
        "objectgroup" => add(json!({ "draworder": "topdown", "objects": [] })),
        "object" if node.get("template").is_none() => {
            add(json!({ "name": "", "width": 0, "height": 0, "rotation": 0, "visible": true }));
        }
        "tileset" if node.get("source").is_none() => add(json!({ "margin": 0, "spacing": 0 })),
        "property" => add(json!({ "type": "string" })),
        "wangcolor" => add(json!({ "probability": 1 })),
        "data" if node.cells.is_none() => add(json!({ "chunks": [] })),
        _ => {}
    }
    // Tiled saves an empty collection with tiles of no size, and then refuses that in JSON.
    for key in ["tilewidth", "tileheight"].into_iter().filter(|key| node.has(key, "0")) {
        object.insert(key.into(), 1.into());
    }
}
