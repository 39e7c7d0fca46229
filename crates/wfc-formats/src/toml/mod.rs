//! Our rules TOML.

mod amend;
mod areas;
mod constraints;
mod edges;
mod from;
mod guides;
mod item;
mod layers;
mod looks;
mod pairs;
mod patterns;
mod pixels;
mod stamps;
mod tables;
mod tiles;

use wfc_grid::Topology;
use wfc_model::{Model, Result, ValueSet};

use self::from::Sources;
use self::item::Item;
use self::tables::Tables;
use crate::rules::{Reading, RulesFile, Stage};
use crate::text::check_format;

const SETTINGS: &[&str] =
    &["format", "topology", "stagger", "tile_size", "sheet", "edges_from_pixels", "edge_tolerance"];
const SECTIONS: &[&str] =
    &["from", "tile", "stamp", "allow", "forbid", "prefer", "border", "pin", "region", "guide"];

/// One layer, as the files say it.
struct Scope<'a> {
    reading: Reading<'a>,
    /// Its own table, to blame for what has no line.
    table: Item<'a>,
    /// The same, after those of the files that it is from.
    sections: Tables<'a>,
    /// The same again, after those of the ground if this is an upper layer.
    settings: Tables<'a>,
    /// The grid, if this is an upper layer, which has the ground's.
    over: Option<Topology>,
}

pub(crate) fn read(reading: Reading) -> Result<RulesFile> {
    let source = reading.source()?;
    let document = item::parse(&source)?;
    let root = Item::root(&document, &source);
    check_file(root)?;
    (reading.report)(Stage::Parsed);
    let mut rules = with_scope(reading, &[root], None, |scope, imported| {
        let mut rules = read_tiles(scope, imported)?;
        layers::read(scope, &mut rules)?;
        (reading.report)(Stage::Compiled);
        read_demands(scope, &mut rules)?;
        Ok(rules)
    })?;
    rules.model.set_source(reading.name);
    rules.share_layers();
    Ok(rules)
}

/// Reads what `tables` are from, and hands `read` their scope and any rules of another kind.
/// `ground` is the scope and grid that an upper layer lies over.
fn with_scope(
    reading: Reading,
    tables: &[Item],
    ground: Option<(&Scope, Topology)>,
    read: impl FnOnce(&Scope, Option<RulesFile>) -> Result<RulesFile>,
) -> Result<RulesFile> {
    let sources = Sources::gather(reading, tables)?;
    let documents = sources.texts.iter().map(item::parse).collect::<Result<Vec<_>>>()?;
    let mut sections = Tables::default();
    for (document, source) in documents.iter().zip(&sources.texts) {
        sections.0.push(check_file(Item::root(document, source))?);
    }
    sections.0.extend(tables);
    let inherited = ground.iter().flat_map(|(scope, _)| &scope.settings.0);
    let settings = Tables(inherited.chain(&sections.0).copied().collect());
    let table = tables[tables.len() - 1];
    let scope = Scope { reading, table, sections, settings, over: ground.map(|(_, grid)| grid) };

    let mut rules = read(&scope, sources.read_imports(reading)?)?;
    rules.included.extend(sources.texts.iter().map(|source| source.path.clone()));
    Ok(rules)
}

/// The tiles of a layer and their pairs, added to those that were `imported`.
fn read_tiles(scope: &Scope, mut imported: Option<RulesFile>) -> Result<RulesFile> {
    let topology = topology(scope, imported.as_ref().map(|rules| rules.model.topology()))?;
    let (mut new, mut amendments) = (Vec::new(), Vec::new());
    for (name, tables) in scope.sections.by_name("tile")? {
        let is_amendment = amend::is_amendment(name, &tables, imported.as_ref());
        if is_amendment { &mut amendments } else { &mut new }.push((name, tables));
    }
    let mut declared = tiles::declare(scope, new, topology, imported.as_ref())?;
    let mut rules = match (declared.is_empty(), imported.take()) {
        (true, Some(imported)) => imported,
        (true, None) => {
            return Err(scope.table.error("there are no tiles; add a [[tile]] with a name"));
        }
        (false, imported) => tiles::compile(scope, &mut declared, topology, imported)?,
    };
    amendments.iter().try_for_each(|(name, tables)| amend::apply(name, tables, &mut rules))?;

    let model = &mut rules.model;
    pairs::read(&scope.sections, &declared, model).map_err(|error| layers::hint(scope, error))?;
    let has_only_new_tiles =
        declared.iter().map(|tile| tile.tiles.len()).sum::<usize>() == model.value_count();
    if has_only_new_tiles && model.edges().is_empty() && model.implied_pairs().is_empty() {
        let cause = "no tile may touch any other; give each tile edges, such as edges = \"grass\", or neighbour lists";
        model.warn(scope.table.error(cause));
    }
    if let Some(warning) = edges::unmet(&declared, model) {
        model.warn(warning);
    }
    stamps::read(scope, &mut rules)?;
    Ok(rules)
}

/// What every map must hold.
fn read_demands(scope: &Scope, rules: &mut RulesFile) -> Result<()> {
    guides::read(scope, rules)?;
    let model = &mut rules.model;
    areas::read(&scope.sections, model)?;
    scope.sections.0.iter().try_for_each(|&table| constraints::read(table, model))
}

fn check_file(root: Item) -> Result<Item> {
    // First, since a newer format may have keys that are unknown here.
    if let Some(format) = root.get("format") {
        check_format(format.integer()?).map_err(|error| format.error(error))?;
    }
    root.table(&[SETTINGS, SECTIONS, &["layer"], &constraints::sections()])?;
    check_settings_come_first(root)?;
    Ok(root)
}

/// TOML gives a key to the section above it, which is easy to overlook.
fn check_settings_come_first(root: Item) -> Result<()> {
    // A layer has settings of its own, and the `from` of a box is a position.
    let sections = root.entries()?.filter(|section| section.key != "layer").flat_map(Item::list);
    let mut keys = sections.filter_map(|section| section.entries().ok()).flatten();
    let is_from = |item: &Item| item.key == "from" && item.list().any(|file| file.text().is_ok());
    match keys.find(|item| SETTINGS.contains(&item.key) || is_from(item)) {
        Some(late) => Err(late.error(format_args!(
            "{} is a setting; move it to the top of the file, above every [section]",
            late.key
        ))),
        None => Ok(()),
    }
}

/// The grid, which all the files must agree on.
fn topology(scope: &Scope, imported: Option<Topology>) -> Result<Topology> {
    let mut known = imported.or(scope.over);
    for table in &scope.sections.0 {
        let Some(said) = table.get("topology").or(table.get("stagger")) else { continue };
        let usual = known.map_or("square", wfc_model::topology::kind);
        let name = table.optional("topology", Item::text)?.unwrap_or(usual);
        let parse = |key, stagger| {
            let item = table.get(key).unwrap_or(said);
            wfc_model::topology::parse(name, stagger).map_err(|error| item.error(error))
        };
        parse("topology", None)?;
        let own = match (table.optional("stagger", Item::text)?, known) {
            (None, Some(known)) if name.eq_ignore_ascii_case(usual) => known,
            (stagger, _) => parse("stagger", stagger)?,
        };
        if let Some(other) = known.replace(own).filter(|&other| other != own) {
            let [own, other] = [own, other].map(wfc_model::topology::describe);
            return Err(said.error(format_args!(
                "these rules are {own}, and those that they add to are {other}"
            )));
        }
    }
    Ok(known.unwrap_or(Topology::Square))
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

/// The lowest layer that has the first of these names.
fn layer_of(names: Item, model: &Model) -> Result<usize> {
    let Some(first) = names.list().next() else { return Ok(0) };
    let name = first.text()?;
    let layers = model.layers_with(|layer| layer.tiles_named(name).map(drop));
    Ok(layers.map_err(|error| first.error(error))?[0])
}
