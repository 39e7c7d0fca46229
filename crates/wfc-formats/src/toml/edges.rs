//! Edge labels, as written or as the art's border shows them.

use rustc_hash::FxHashSet;
use wfc_grid::Compass;
use wfc_model::{Edge, Model, Result, colour_name, edge_label, parse_edge};
use wfc_render::Sprite;
use wfc_tiles::Reversible;

use super::item::{Item, side_keys};
use super::tiles::Declared;

/// A table of labels by side, or one label for every side.
pub(super) fn written(edges: Item, compass: &Compass) -> Result<Vec<Edge>> {
    let labels = if edges.is_table() {
        edges.table(&[&side_keys(compass)])?.by_side(compass)
    } else if edges.text().is_ok() {
        compass.sides().map(|side| (side, edges)).collect()
    } else {
        let first = side_keys(compass)[0];
        let form =
            format!("one label, or a table such as {{ {first} = \"road\", all = \"grass\" }}");
        return Err(edges.error(format_args!("edges must be {form}")));
    };
    let edge = |side| {
        let name = compass.name(side);
        let Some((_, label)) = labels.iter().find(|(labelled, _)| *labelled == side) else {
            return Err(edges.error(format_args!("the {name} edge has no label")));
        };
        match parse_edge(label.text()?) {
            edge if edge.is_empty() => Err(label.error("an edge label cannot be empty")),
            edge if edge.len() > 1 && side.index() >= compass.turns() => Err(label.error(
                format_args!("the {name} face has no ends to read parts between; use one word"),
            )),
            edge => Ok(edge),
        }
    };
    compass.sides().map(edge).collect()
}

/// The colours along the north, west, south and east of a picture, each read clockwise.
pub(super) fn of_pixels(art: &Sprite) -> Vec<Edge> {
    let [width, height, _] = art.size();
    let part = |x, y| colour_name(art.get([x, y, 0]));
    vec![
        (0..width).map(|x| part(x, 0)).collect(),
        (0..height).rev().map(|y| part(0, y)).collect(),
        (0..width).rev().map(|x| part(x, height - 1)).collect(),
        (0..height).map(|y| part(width - 1, y)).collect(),
    ]
}

/// A warning for the first written label whose reverse no tile has, such as a name of two words.
pub(super) fn unmet(declared: &[Declared], model: &Model) -> Option<String> {
    let all: FxHashSet<_> = model.edges().iter().flatten().collect();
    declared.iter().find_map(|tile| {
        let written = tile.item.get("edges")?;
        let own = &model.edges()[tile.tiles[0].index()];
        let edge = own.iter().find(|edge| !all.contains(&edge.reversed()))?;
        let [label, wanted] = [edge, &edge.reversed()].map(|edge| edge_label(edge));
        let cause = format!(
            "\"{label}\" has {} parts and meets only \"{wanted}\", which no tile has; for a plain label, use one word",
            edge.len()
        );
        Some(written.error(cause).to_string())
    })
}
