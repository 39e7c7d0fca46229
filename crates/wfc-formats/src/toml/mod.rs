//! Our rules TOML.

mod areas;
mod constraints;
mod edges;
mod item;
mod pairs;
mod tiles;

use wfc_grid::Topology;
use wfc_model::{Model, Result, ValueSet};
use wfc_tiles::TileGroup;

use self::item::Item;
use crate::rules::{Reading, RulesFile, Stage};
use crate::text::check_format;

const SETTINGS: &[&str] = &["format", "topology", "stagger", "tile_size", "edges_from_pixels"];
const SECTIONS: &[&str] = &["tile", "allow", "forbid", "prefer", "border", "pin", "region"];

pub(crate) fn read(reading: Reading) -> Result<RulesFile> {
    reading.options.only("rules TOML", &[])?;
    let source = reading.source()?;
    let document = item::parse(&source)?;
    let root = Item::root(&document, &source);
    // First, since a newer format may have keys that are unknown here.
    if let Some(format) = root.get("format") {
        check_format(format.integer()?).map_err(|error| format.error(error))?;
    }
    root.table(&[SETTINGS, SECTIONS, &constraints::sections()])?;
    check_settings_come_first(root)?;

    (reading.report)(Stage::Parsed);
    let (mut model, declared) = tiles::read(root, topology(root)?, &**reading.files)?;
    pairs::read(root, &declared, &mut model)?;
    (reading.report)(Stage::Compiled);

    if model.edges().is_empty() && model.implied_pairs().is_empty() {
        let cause = "no tile may touch any other; give each tile edges, such as edges = \"grass\", or neighbour lists";
        model.warn(root.error(cause));
    }
    if let Some(warning) = edges::unmet(&declared, &model) {
        model.warn(warning);
    }
    areas::read(root, &mut model)?;
    constraints::read(root, &mut model)?;

    let looks = tiles::looks(&declared, &model)?;
    let mut rules = reading.finish(model, looks);
    if let Some(size) = root.get("tile_size") {
        rules.plain_size = match size.integer()? {
            side @ 1..=256 => Some(side),
            _ => return Err(size.error("tile_size must be 1 to 256")),
        };
    }
    Ok(rules)
}

/// TOML gives a key to the section above it, which is easy to overlook.
fn check_settings_come_first(root: Item) -> Result<()> {
    let sections = root.entries()?.flat_map(Item::list);
    let mut keys = sections.filter_map(|section| section.entries().ok()).flatten();
    match keys.find(|item| SETTINGS.contains(&item.key)) {
        Some(late) => Err(late.error(format_args!(
            "{} is a setting; move it to the top of the file, above every [section]",
            late.key
        ))),
        None => Ok(()),
    }
}

fn topology(root: Item) -> Result<Topology> {
    let name = root.optional("topology", Item::text)?.unwrap_or("square");
    let parse = |key, stagger| {
        let item = root.get(key).unwrap_or(root);
        wfc_model::topology::parse(name, stagger).map_err(|error| item.error(error))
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

/// The values that a name, or a list of names, stands for.
fn values(item: Item, model: &Model) -> Result<ValueSet> {
    let mut values = ValueSet::default();
    for name in item.list() {
        values
            .extend(model.values_named(&[name.text()?]).map_err(|error| name.error(error))?.iter());
    }
    Ok(values)
}
