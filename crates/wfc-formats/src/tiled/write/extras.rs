//! What a user has added to a map, and a fresh map written in its place would lack.

use rustc_hash::FxHashMap;
use wfc_grid::Shape;
use wfc_model::Result;

use super::{fresh_map, objects, sheet};
use crate::export::Export;
use crate::text::Source;
use crate::tiled::document::Node;
use crate::tiled::frame::Frame;
use crate::tiled::map::OWN_PROPERTIES;

/// The attributes of maps, layers and tile sets that follow from the size and the rules.
const DERIVED: [&str; 25] = [
    "version",
    "tiledversion",
    "orientation",
    "width",
    "height",
    "tilewidth",
    "tileheight",
    "hexsidelength",
    "staggeraxis",
    "staggerindex",
    "infinite",
    "compressionlevel",
    "nextlayerid",
    "nextobjectid",
    "id",
    "locked",
    "startx",
    "starty",
    "firstgid",
    "source",
    "tilecount",
    "columns",
    "margin",
    "spacing",
    "format",
];

/// The values that say nothing, which JSON writes all the same.
const DEFAULTS: [(&str, &str); 9] = [
    ("renderorder", "right-down"),
    ("opacity", "1"),
    ("visible", "1"),
    ("x", "0"),
    ("y", "0"),
    ("offsetx", "0"),
    ("offsety", "0"),
    ("type", "string"),
    ("draworder", "topdown"),
];

/// The first thing in a map that no fresh map of these rules would carry over.
pub(crate) fn extra_in(export: &Export, source: &Source) -> Result<Option<String>> {
    let mut old = Node::parse(source)?.expect("map")?;
    old.move_to(export.files, export.name)?;
    let new = match fresh_map(export, &Shape::new(export.rules.model().topology(), [1; 3])?) {
        Ok(new) => new,
        // A map of another kind needs no art, and the art's own error comes when it is written.
        Err(_) => Node::new("map").with_children([Node::new("tileset"), super::plain_layer()]),
    };
    if let Some(key) = lost_attribute(&old, Some(&new)) {
        return Ok(Some(format!("the map's {key}")));
    }
    let has_sheet = export.rules.project::<Frame>().is_none();
    let swapped = old.child("tileset").filter(|set| has_sheet && !set.has("name", sheet::NAME));
    let extra = swapped.or_else(|| lost_child(&old, Some(&new)));
    Ok(extra.map(|node| match node.line() {
        Some(line) => format!("the {} on line {line}", node.describe()),
        None => format!("the {}", node.describe()),
    }))
}

/// The first node under `old` that has something which its counterpart under `new` lacks.
fn lost_child<'a>(old: &'a Node, new: Option<&Node>) -> Option<&'a Node> {
    let counterparts: FxHashMap<_, _> = new.into_iter().flat_map(identified).collect();
    identified(old).find_map(|(identity, child)| {
        let counterpart = counterparts.get(&identity).copied();
        let may_go = match (old.name.as_str(), child.name.as_str()) {
            ("map", "editorsettings") | ("layer", "data") => return None,
            ("map", _) if objects::is_unedited(child) => return None,
            (_, "property") if OWN_PROPERTIES.contains(&identity.1.as_str()) => return None,
            ("map", "tileset") if child.has("name", sheet::NAME) && counterpart.is_some() => {
                return lost_in_sheet(child, counterpart);
            }
            (_, "properties" | "tile" | "image") => true,
            _ => false,
        };
        let is_lost = match counterpart {
            None if !may_go => true,
            _ => {
                lost_attribute(child, counterpart).is_some()
                    || text(child) != counterpart.map_or("", text)
            }
        };
        if is_lost { Some(child) } else { lost_child(child, counterpart) }
    })
}

/// Like [`lost_child`], in a tile set that was made from rules, whose classes are their names.
fn lost_in_sheet<'a>(old: &'a Node, new: Option<&Node>) -> Option<&'a Node> {
    let is_plain = |node: &Node| {
        let is_written = |key: &String| DERIVED.contains(&key.as_str()) || key == "type";
        matches!(node.name.as_str(), "tile" | "image") && node.attributes.keys().all(is_written)
    };
    let added = old
        .children
        .iter()
        .find_map(|child| if is_plain(child) { child.children.first() } else { Some(child) });
    // A tile set of the user's own may have that name too.
    added.filter(|_| lost_child(old, new).is_some())
}

/// Each child with what tells it from its siblings: its name or number, or else its place.
fn identified(parent: &Node) -> impl Iterator<Item = ((&str, String), &Node)> {
    let mut counts = FxHashMap::<&str, usize>::default();
    parent.children.iter().map(move |child| {
        let count = counts.entry(&child.name).or_default();
        *count += 1;
        let identity = match child.name.as_str() {
            "property" => child.word("name"),
            "tile" => child.word("id"),
            _ => count.to_string(),
        };
        ((child.name.as_str(), identity), child)
    })
}

fn text(node: &Node) -> &str {
    // A long property is text in XML and a value in JSON.
    node.attributes
        .get("value")
        .and_then(|value| value.as_str())
        .filter(|value| value.contains('\n'))
        .unwrap_or(&node.text)
        .trim()
}

fn lost_attribute<'a>(old: &'a Node, new: Option<&Node>) -> Option<&'a str> {
    let is_container = matches!(old.name.as_str(), "map" | "layer" | "group" | "tileset" | "image");
    old.attributes.keys().map(String::as_str).find(|&key| {
        let value = old.word(key);
        let is_derived = is_container && DERIVED.contains(&key) || key == "id";
        let is_default =
            DEFAULTS.contains(&(key, &value)) || value.is_empty() || value.contains('\n');
        let is_same = |new: &Node| {
            let other = new.word(key);
            let as_numbers = value.parse::<f64>().is_ok_and(|number| other.parse() == Ok(number));
            as_numbers || other.trim_start_matches('#') == value.trim_start_matches('#')
        };
        let is_zero =
            value == "0" && new.is_some_and(|new| new.get(key).is_none()) && old.name == "object";
        !(is_derived || is_default || is_zero || new.is_some_and(is_same))
    })
}
