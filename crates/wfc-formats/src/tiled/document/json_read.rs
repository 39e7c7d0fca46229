//! The tree, from JSON.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, SeqAccess, Visitor};
use serde_json::{Map, Value};
use wfc_model::Result;

use super::json_keys::{IMAGE, LAYERS, LISTS, MARKS, OUTLINES, SINGLES};
use super::{Cells, Node, as_text};
use crate::text::Source;

type Object = Map<String, Value>;

/// A map, layer or chunk. Its cells are read apart from the rest, as plain numbers.
#[derive(Deserialize)]
#[serde(expecting = "a Tiled map, tile set, layer or chunk")]
struct Holder {
    #[serde(default)]
    layers: Vec<Holder>,
    chunks: Option<Vec<Holder>>,
    data: Option<Data>,
    #[serde(flatten)]
    rest: Object,
}

enum Data {
    Gids(Vec<u32>),
    Base64(String),
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct DataVisitor;
        impl<'de> Visitor<'de> for DataVisitor {
            type Value = Data;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("tile numbers, or base64 text")
            }

            fn visit_str<E>(self, text: &str) -> Result<Data, E> {
                Ok(Data::Base64(text.to_owned()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, gids: A) -> Result<Data, A::Error> {
                Vec::deserialize(serde::de::value::SeqAccessDeserializer::new(gids)).map(Data::Gids)
            }
        }
        deserializer.deserialize_any(DataVisitor)
    }
}

/// Whether a `.json` file is a map or tile set of Tiled's.
pub(crate) fn is_tiled_json(source: &Source) -> bool {
    const KEY: &str = "tilewidth";
    let keys = || serde_json::from_str::<BTreeMap<String, IgnoredAny>>(&source.text);
    source.text.contains(KEY)
        && keys().map_or(true, |keys| keys.contains_key(KEY) && !keys.contains_key("cells"))
}

pub(super) fn parse(source: &Source) -> Result<Node> {
    let root: Holder = serde_json::from_str(&source.text).map_err(|error| {
        source.syntax_error(source.offset(error.line()), format_args!("broken Tiled JSON: {error}"))
    })?;
    let is_map = !root.layers.is_empty() || root.rest.contains_key("orientation");
    let mut root = convert_holder(if is_map { "map" } else { "tileset" }, root);
    let file = Arc::<Path>::from(source.path.as_path());
    root.visit_mut(&mut |node| {
        node.place.file = Some(file.clone());
        Ok(())
    })?;
    Ok(root)
}

fn convert_holder(name: &str, Holder { layers, chunks, data, mut rest }: Holder) -> Node {
    rest.shift_remove("type");
    let mut cells = Node::new("data");
    for key in ["encoding", "compression"] {
        let value = rest.shift_remove(key).filter(|value| value != "");
        cells.attributes.extend(value.map(|value| (key.to_owned(), value)));
    }
    let mut node = convert(name, rest);
    cells.children.extend(chunks.into_iter().flatten().map(|chunk| convert_holder("chunk", chunk)));
    let holder = if name == "chunk" { &mut node } else { &mut cells };
    match data {
        Some(Data::Gids(gids)) => holder.cells = Some(Cells::Gids { gids, width: 0 }),
        Some(Data::Base64(text)) => holder.text = text,
        None => {}
    }
    if name == "layer" {
        node.children.push(cells);
    }
    for layer in layers {
        let kind = layer.rest.get("type").and_then(Value::as_str);
        let known = LAYERS.iter().find(|(_, own)| Some(*own) == kind);
        node.children.push(convert_holder(known.map_or("layer", |(name, _)| name), layer));
    }
    node
}

fn convert(name: &str, mut object: Object) -> Node {
    modernise(&mut object);
    let mut node = Node::new(name);
    if let Some(Value::Array(properties)) = take_if(&mut object, "properties", Value::is_array) {
        node.children.push(convert_properties(properties));
    }
    for single in SINGLES {
        if let Some(Value::Object(mut inner)) = take_if(&mut object, single, Value::is_object) {
            inner.shift_remove("type");
            let text = inner.shift_remove("text").map(|text| as_text(&text).into_owned());
            node.children.push(Node { text: text.unwrap_or_default(), ..convert(single, inner) });
        }
    }
    node.children.extend(convert_image(&mut object));
    for list in LISTS {
        let Some(Value::Array(items)) = take_if(&mut object, list.key, Value::is_array) else {
            continue;
        };
        let items = objects(items).map(|item| convert(list.item, item));
        match list.wrapper {
            Some(wrapper) => node.children.push(Node::new(wrapper).with_children(items)),
            None => node.children.extend(items),
        }
    }
    for (key, value) in object {
        convert_entry(&mut node, key, value);
    }
    node
}

fn convert_entry(node: &mut Node, key: String, value: Value) {
    let is_value = key == "value";
    match value {
        Value::Null => {}
        Value::Bool(true) if MARKS.contains(&key.as_str()) => node.children.push(Node::new(&key)),
        Value::Bool(flag) if is_value => node.set(&key, flag),
        Value::Object(members) if is_value => {
            node.children.push(convert_properties(named_values(members, &Object::new())));
        }
        Value::Array(points) if OUTLINES.contains(&key.as_str()) => {
            let points: Vec<_> =
                points.iter().map(|at| format!("{},{}", at["x"], at["y"])).collect();
            node.children.push(Node::new(&key).with("points", points.join(" ")));
        }
        Value::Array(numbers) if key == "wangid" || key == "terrain" => {
            let text =
                |number: &Value| if *number == -1 { String::new() } else { number.to_string() };
            node.set(&key, numbers.iter().map(text).collect::<Vec<_>>().join(","));
        }
        other => _ = node.attributes.insert(key, other),
    }
}

fn convert_properties(properties: Vec<Value>) -> Node {
    Node::new("properties")
        .with_children(objects(properties).map(|property| convert("property", property)))
}

fn convert_image(object: &mut Object) -> Option<Node> {
    object.get("image")?;
    let mut image = Node::new("image");
    for (key, attribute) in IMAGE {
        image
            .attributes
            .extend(object.shift_remove(key).map(|value| (attribute.to_owned(), value)));
    }
    Some(image)
}

/// Before Tiled 1.2, properties were an object by name, and tiles an object by number.
fn modernise(object: &mut Object) {
    let mut take = |key| match take_if(object, key, Value::is_object) {
        Some(Value::Object(inner)) => inner,
        _ => Object::new(),
    };
    let (properties, types) = (take("properties"), take("propertytypes"));
    let (mut tiles, tile_properties, tile_types) =
        (take("tiles"), take("tileproperties"), take("tilepropertytypes"));
    if !properties.is_empty() {
        object.insert("properties".into(), named_values(properties, &types).into());
    }
    for (key, by_tile) in [("properties", tile_properties), ("propertytypes", tile_types)] {
        for (id, value) in by_tile {
            if let Value::Object(tile) = tiles.entry(id).or_insert(Object::new().into()) {
                tile.insert(key.into(), value);
            }
        }
    }
    if !tiles.is_empty() {
        let numbered = tiles.into_iter().filter_map(|(id, mut tile)| {
            tile.as_object_mut()?.insert("id".into(), id.into());
            Some(tile)
        });
        object.insert("tiles".into(), numbered.collect());
    }
}

/// An object of values as a list of properties. Those that `types` lacks go by their JSON type.
fn named_values(values: Object, types: &Object) -> Vec<Value> {
    let property = |(name, value): (String, Value)| {
        let own = match &value {
            Value::Bool(_) => "bool",
            Value::Number(number) if number.is_f64() => "float",
            Value::Number(_) => "int",
            Value::Object(_) => "class",
            Value::Array(_) => "list",
            Value::String(_) | Value::Null => "string",
        };
        let kind = types.get(&name).cloned().unwrap_or(own.into());
        serde_json::json!({ "name": name, "type": kind, "value": value })
    };
    values.into_iter().map(property).collect()
}

fn take_if(object: &mut Object, key: &str, fits: fn(&Value) -> bool) -> Option<Value> {
    object.get(key).filter(|value| fits(value))?;
    object.shift_remove(key)
}

fn objects(items: Vec<Value>) -> impl Iterator<Item = Object> {
    items.into_iter().filter_map(|item| match item {
        Value::Object(object) => Some(object),
        _ => None,
    })
}
