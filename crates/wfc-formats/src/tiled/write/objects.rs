//! Chosen tiles as point objects, such as spawn points.

use wfc_model::{Result, Shown, ValueGrid};
use wfc_render::Layout;

use super::{checksum, property};
use crate::export::Export;
use crate::tiled::document::Node;

const LAYER: &str = "Objects";
/// The layer's property that lists the names that were chosen, a line each.
const NAMES: &str = "tiles";
const CHECKSUM: &str = "checksum";

/// Gives a map a layer with an object on each chosen tile, in place of any such layer that it has
/// and nobody has edited. `origin` is the map's cell at which the output starts.
pub(super) fn update(
    map: &mut Node,
    export: &Export,
    shown: &Shown,
    layout: Layout,
    origin: [i64; 2],
) -> Result<()> {
    let old = map.children.iter().position(is_unedited);
    let mut names = export.objects.to_vec();
    if let Some(listed) =
        old.and_then(|index| map.children[index].property(NAMES)).filter(|_| names.is_empty())
    {
        names = listed
            .get("value")
            .unwrap_or(listed.text.as_str().into())
            .lines()
            .map(str::to_owned)
            .collect();
    }
    if names.is_empty() {
        return Ok(());
    }
    let mut take_id = |key: &str, count: usize| {
        let first = map.number::<u32>(key)?.unwrap_or(1);
        map.set(key, u64::from(first) + count as u64);
        Result::<u64>::Ok(first.into())
    };
    let objects = points(export, shown, &names, layout, origin)?;
    let ids = take_id("nextobjectid", objects.len())?..;
    let objects: Vec<_> =
        objects.into_iter().zip(ids).map(|(object, id)| object.with("id", id)).collect();
    let properties =
        [property(CHECKSUM, sum_of(objects.iter())), property(NAMES, names.join("\n"))];
    let mut layer = match old {
        Some(index) => map.children[index].without_children(),
        None => Node::new("objectgroup").with("id", take_id("nextlayerid", 1)?).with("name", LAYER),
    };
    layer.children.push(Node::new("properties").with_children(properties));
    layer.children.extend(objects);
    match old {
        Some(index) => map.children[index] = layer,
        None => map.children.push(layer),
    }
    Ok(())
}

/// An object in the middle of each cell, named for its tile, with the chosen name for a class.
fn points(
    export: &Export,
    shown: &Shown,
    names: &[String],
    layout: Layout,
    origin: [i64; 2],
) -> Result<Vec<Node>> {
    let model = export.rules.model();
    let chosen = names.iter().map(|name| Ok((name.trim(), export.rules.values_showing(name)?)));
    let chosen = chosen.collect::<Result<Vec<_>>>()?;
    let topology = shown.shape().topology().shifted_to([origin[0], origin[1], 0]);
    let mut objects = Vec::new();
    shown.each_row(|row, [y, _]| {
        for (x, &value) in (0..).zip(row) {
            let Some((class, _)) = chosen.iter().find(|(_, values)| values.contains(value)) else {
                continue;
            };
            let cell = [origin[0] + x, origin[1] + i64::from(y)];
            // Objects on an isometric map are placed along its axes, in steps of a cell's height.
            let [x, y] = match layout.isometric {
                true => cell.map(|at| (at as f64 + 0.5) * f64::from(layout.cell[1])),
                false => layout.centre(topology, cell),
            };
            let object = Node::new("object").with("id", 0).with("name", model.value_name(value));
            objects.push(
                object
                    .with("type", class)
                    .with("x", x)
                    .with("y", y)
                    .with_children([Node::new("point")]),
            );
        }
        Ok(())
    })?;
    Ok(objects)
}

/// Whether a node is a layer of objects as it was written here.
pub(super) fn is_unedited(layer: &Node) -> bool {
    let is_plain = |object: &Node| object.children.len() == 1 && object.child("point").is_some();
    layer.name == "objectgroup"
        && layer.child("properties").is_some_and(|properties| properties.children.len() == 2)
        && layer.all("object").all(is_plain)
        && layer
            .property(CHECKSUM)
            .is_some_and(|sum| sum.word("value") == sum_of(layer.all("object")))
}

fn sum_of<'a>(objects: impl Iterator<Item = &'a Node>) -> String {
    let describe = |object: &Node| {
        let at = ["x", "y", "rotation"]
            .map(|key| object.number::<f64>(key).ok().flatten().unwrap_or(0.0));
        format!("{} {}{} {at:?}\n", object.word("name"), object.word("type"), object.word("class"))
    };
    checksum([objects.map(describe).collect::<String>().as_bytes()])
}
