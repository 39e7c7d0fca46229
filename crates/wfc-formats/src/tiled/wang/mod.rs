//! Tiled's Wang sets, whose tiles have a colour at each corner and edge.

mod compile;
mod sets;

use std::collections::BTreeSet;

use wfc_model::{FormatError, Result};

use self::compile::Compiler;
use self::sets::Listed;
use super::document::Node;
use super::frame::Frame;
use super::map::TiledMap;
use super::write::plain_layer;
use crate::rules::{Reading, RulesFile, Stage};

pub(super) fn read_from_tileset(reading: Reading, root: Node) -> Result<RulesFile> {
    reading.options.only("a Tiled tile set", &["wang-set"])?;
    let (mut map, size) = (Node::new("map"), ["tilewidth", "tileheight"]);
    let grid = root.child("grid").filter(|grid| grid.has("orientation", "isometric"));
    map.set("orientation", if grid.is_some() { "isometric" } else { "orthogonal" });
    for (key, in_grid) in size.into_iter().zip(["width", "height"]) {
        let length: std::num::NonZeroU16 = match grid {
            Some(grid) => grid.required_number(in_grid)?,
            None => root.required_number(key)?,
        };
        map.set(key, length);
    }
    let reference = root.reference(1);
    map.children = vec![root.with("firstgid", 1), plain_layer()];
    let mut frame = Frame::of(&**reading.files, &map)?;
    frame.skeleton.children[0] = reference;

    let listed: Vec<_> = sets::list(&frame.tilesets[0]).collect();
    if let Some(name) = &reading.options.wang_set {
        return compile(reading, &frame, find(&listed, name)?);
    }
    let mut usable = listed.iter().filter(|set| !set.is_empty());
    let Some(first) = usable.next() else {
        let cause = "there is no Wang set with tiles; add a terrain set in Tiled, or use a map made of these tiles as an example";
        return Err(frame.tilesets[0].node.error(cause));
    };
    let mut rules = compile(reading, &frame, first)?;
    let others: Vec<_> = usable.map(|set| set.name.as_str()).collect();
    if !others.is_empty() {
        let others = others.join("\", \"");
        rules.model.warn(format_args!(
            "using the first Wang set, \"{}\", and not \"{others}\"",
            first.name
        ));
    }
    Ok(rules)
}

/// Reads a Wang set from the tile sets of a map. It fills maps like that one, on one layer.
pub(super) fn read_from_map(reading: Reading, map: TiledMap, name: &str) -> Result<RulesFile> {
    reading.options.only("a Wang set", &["wang-set"])?;
    let listed: Vec<_> = map.frame.tilesets.iter().flat_map(sets::list).collect();
    let unreadable = map.frame.tilesets.iter().find_map(|set| set.unreadable.clone());
    let chosen = find(&listed, name).map_err(|error| match unreadable {
        Some(cause) if listed.is_empty() => cause,
        _ => error,
    })?;
    let mut skeleton = map.frame.skeleton.clone();
    skeleton.children.retain(|child| match child.name.as_str() {
        "tileset" => child.number("firstgid") == Ok(Some(chosen.tileset.first_gid)),
        other => other == "properties",
    });
    skeleton.children.push(plain_layer());
    compile(reading, &Frame::of(&**reading.files, &skeleton)?, chosen)
}

fn find<'a>(listed: &'a [Listed<'a>], name: &str) -> Result<&'a Listed<'a>> {
    let mut named = listed.iter().filter(|set| set.name == name.trim());
    let found = named.clone().find(|set| !set.is_empty()).or_else(|| named.next());
    found.ok_or_else(|| FormatError::unknown("Wang set", name, listed.iter().map(|set| &set.name)))
}

fn compile(reading: Reading, frame: &Frame, listed: &Listed) -> Result<RulesFile> {
    (reading.report)(Stage::Parsed);
    let set = listed.read()?;
    let mut compiler = Compiler::new(&set, frame);
    let compiled =
        compiler.add_tiles(&listed.tileset.node).and_then(|()| compiler.finish(reading.name));
    let blame =
        |error: FormatError| if error.path().is_some() { error } else { listed.node.error(error) };
    let (model, stacks) = compiled.map_err(blame)?;
    (reading.report)(Stage::Compiled);
    let mut rules = super::example::finish(reading, model, frame.clone(), stacks);
    // A guide can then be painted in the colours that Tiled shows.
    for terrain in set.colours.iter().filter(|terrain| rules.model.is_tag(&terrain.name)) {
        for value in rules.model.values_named(&[&terrain.name])?.iter() {
            rules.looks[value.index()].colour = terrain.colour;
        }
    }
    Ok(rules)
}

/// The gids of the tiles that Tiled's terrain brush paints.
pub(super) fn brush_tiles(frame: &Frame) -> BTreeSet<u32> {
    let sets = frame.tilesets.iter().flat_map(sets::list);
    let gids = sets.flat_map(|set| {
        let ids = set.node.all("wangtile").filter_map(|tile| tile.number::<u32>("tileid").ok()?);
        ids.map(move |id| set.tileset.first_gid.saturating_add(id))
    });
    gids.collect()
}
