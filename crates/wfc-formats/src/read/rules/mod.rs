//! Our rules TOML.

mod areas;
mod constraints;
mod edges;
mod item;
mod pairs;
mod tiles;

use std::path::Path;
use std::time::Instant;

use wfc_grid::Topology;
use wfc_tiles::TileGroup;

use self::item::Item;
use super::ReadOptions;
use crate::error::Result;
use crate::model::Model;
use crate::source::{Source, check_format};

const SETTINGS: &[&str] = &["format", "topology", "stagger", "tile_size", "edges_from_pixels"];
const SECTIONS: &[&str] = &["tile", "allow", "forbid", "border", "pin", "region"];

pub(super) fn read(path: &Path, options: &ReadOptions) -> Result<Model> {
    options.only("rules TOML", &[])?;
    let source = Source::read(path)?;
    let document = item::parse(&source)?;
    let root = Item::root(&document, &source);
    // First, since a newer format may have keys that are unknown here.
    if let Some(format) = root.get("format") {
        check_format(format.integer()?).map_err(|error| format.error(error))?;
    }
    root.table(&[SETTINGS, SECTIONS, &constraints::SECTIONS.map(|(name, _)| name)])?;

    let started = Instant::now();
    let (mut model, declared) = tiles::read(root, topology(root)?)?;
    pairs::read(root, &declared, &mut model)?;
    model.compile_time = started.elapsed();

    areas::read(root, &mut model)?;
    constraints::read(root, &mut model)?;
    if let Some(size) = root.get("tile_size") {
        model.plain_size = match size.integer()? {
            side @ 1..=256 => Some(side),
            _ => return Err(size.error("tile_size must be 1 to 256")),
        };
    }
    Ok(model)
}

fn topology(root: Item) -> Result<Topology> {
    let name = root.optional("topology", Item::text)?.unwrap_or("square");
    let parse = |key, stagger| {
        let item = root.get(key).unwrap_or(root);
        crate::topology::parse(name, stagger).map_err(|error| item.error(error))
    };
    parse("topology", None)?;
    parse("stagger", root.optional("stagger", Item::text)?)
}

/// The tiles that a name, or a list of names, stands for.
fn group(item: Item, model: &Model) -> Result<TileGroup> {
    let mut tiles = TileGroup::default();
    for name in item.list() {
        tiles.extend(model.tiles_named(name.text()?).map_err(|error| name.error(error))?.iter());
    }
    Ok(tiles)
}
