//! What a user has added to a map file, and a map written in its place would lack.

use wfc_model::Result;

use super::write::OWN_TILESET;
use super::{Frame, Layer, Origin};
use crate::rules::RulesFile;
use crate::text::Source;
use crate::text::xml::{self, Element};

const MAP_PROPERTIES: &[&str] =
    &["seed", "wrap_x", "wrap_y", "origin_x", "origin_y", "bound_x", "bound_y"];
/// The settings of maps, layers and tiles that are never written.
const SETTINGS: &[&str] = &[
    "backgroundcolor",
    "tintcolor",
    "parallaxx",
    "parallaxy",
    "parallaxoriginx",
    "parallaxoriginy",
    "mode",
    "class",
    "probability",
];

/// The first thing in a map that no map of these rules would carry over, such as an object layer.
pub(crate) fn extra_in(rules: &RulesFile, source: &Source) -> Result<Option<String>> {
    let document = xml::parse(source)?;
    Ok(extra_in_tmx(rules, Element::root(&document, source, "map")?))
}

fn extra_in_tmx(rules: &RulesFile, map: Element) -> Option<String> {
    let (plain, frame) = ([Layer::plain()], rules.project::<Frame>());
    let layers = frame.map_or(&plain[..], |frame| &frame.layers);
    let tilesets = frame.map_or(&[][..], |frame| &frame.tilesets);
    let embedded = tilesets.iter().filter_map(|set| match &set.origin {
        Origin::Embedded(text, _) => Some(text.as_str()),
        Origin::File(_) => None,
    });
    let copied: Vec<_> = embedded.chain(layers.iter().map(|layer| &*layer.properties)).collect();

    let is_ours = |element: Element| {
        Layer::read(element).is_ok_and(|old| layers.iter().any(|new| new.looks_like(&old)))
    };
    let is_swapped = |set: &Element| frame.is_none() && set.text("name") != Some(OWN_TILESET);
    let mut old_layers = map.children("layer").enumerate();
    let odd_layer = old_layers.find(|&(index, old)| index >= layers.len() || !is_ours(old));
    let extra = (odd_layer.map(|(_, layer)| layer))
        .or_else(|| map.children("tileset").nth(tilesets.len().max(1)))
        .or_else(|| map.child("tileset").filter(is_swapped))
        .or_else(|| map.elements().find_map(|child| first_extra(child, "map", &copied)));
    let Some(extra) = extra else {
        return setting(map).map(|name| format!("the map's {name}"));
    };
    let name = extra.text("name").map(|name| format!(" \"{name:.60}\"")).unwrap_or_default();
    Some(format!("the <{}>{name} on line {}", extra.name(), extra.line()))
}

fn setting(element: Element) -> Option<&'static str> {
    SETTINGS.iter().copied().find(|name| element.text(name).is_some())
}

/// The first element from this one down that is neither written anew nor `copied` from the rules.
fn first_extra<'a>(element: Element<'a>, parent: &str, copied: &[&str]) -> Option<Element<'a>> {
    let is_written = match (parent, element.name()) {
        ("map", "editorsettings") | ("layer", "data") => return None,
        ("map", "properties" | "tileset" | "layer") | ("tileset", "tile") => true,
        ("tileset" | "tile", "image") => true,
        ("properties", _) => {
            element.text("name").is_some_and(|name| MAP_PROPERTIES.contains(&name))
        }
        _ => false,
    };
    let is_copied =
        || copied.iter().any(|text| text.contains(&element.source.text[element.node.range()]));
    if is_written && setting(element).is_none() {
        element.elements().find_map(|child| first_extra(child, element.name(), copied))
    } else {
        (!is_copied()).then_some(element)
    }
}
