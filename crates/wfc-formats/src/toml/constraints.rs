//! `[[count]]`, `[[connect]]`, `[[separate]]`, `[[longest_run]]`, `[[mirror]]` and `[[weight]]`.

use wfc_grid::Axis;
use wfc_model::{ConstraintKind, ConstraintSpec, Model, PassageSpec, Result, choose};

use super::areas::{area, position};
use super::group;
use super::item::Item;

/// The name of a section, and what reads one of its tables.
struct Section(&'static str, fn(Item, &Model) -> Result<ConstraintSpec>);

/// The section in which a kind of constraint is written, unless it shares that of another kind.
fn section(kind: ConstraintKind) -> Option<Section> {
    Some(match kind {
        ConstraintKind::Count => Section("count", count),
        ConstraintKind::Connect => Section("connect", connect),
        ConstraintKind::Join => return None,
        ConstraintKind::Separate => Section("separate", separate),
        ConstraintKind::LongestRun => Section("longest_run", longest_run),
        ConstraintKind::Mirror => Section("mirror", mirror),
        ConstraintKind::Weight => Section("weight", weight),
    })
}

pub(super) fn sections() -> Vec<&'static str> {
    ConstraintKind::ALL.iter().filter_map(|&kind| Some(section(kind)?.0)).collect()
}

pub(super) fn read(root: Item, model: &mut Model) -> Result<()> {
    for Section(name, reader) in ConstraintKind::ALL.iter().copied().filter_map(section) {
        for table in root.all(name) {
            model.add_constraint(reader(table, model)?, table.origin())?;
        }
    }
    Ok(())
}

fn count(table: Item, model: &Model) -> Result<ConstraintSpec> {
    table.table(&[&["tile", "min", "max", "exactly", "from", "to"]])?;
    let number = |key| table.optional(key, Item::integer::<usize>);
    let (min, max) = match (number("min")?, number("max")?, number("exactly")?) {
        (None, None, Some(exactly)) => (exactly, Some(exactly)),
        (min, max, None) if min.or(max).is_some() => (min.unwrap_or(0), max),
        _ => return Err(table.error("a count needs \"min\", \"max\" or both, or else \"exactly\"")),
    };
    Ok(ConstraintSpec::Count { tiles: tiles(table, model)?, min, max, area: area(table, model)? })
}

fn connect(table: Item, model: &Model) -> Result<ConstraintSpec> {
    table.table(&[&["tile", "edge", "cells"]])?;
    let through = match (table.get("tile"), table.get("edge")) {
        (Some(_), None) => PassageSpec::Tiles(tiles(table, model)?),
        (None, Some(labels)) => PassageSpec::Edges(texts(labels)?),
        _ => return Err(table.error("a connection needs either \"tile\" or \"edge\"")),
    };
    let Some(cells) = table.get("cells") else { return Ok(ConstraintSpec::Connect { through }) };
    let cells = cells.list().map(|cell| position(cell.called("each cell"), model));
    Ok(ConstraintSpec::Join { cells: cells.collect::<Result<_>>()?, through })
}

fn separate(table: Item, model: &Model) -> Result<ConstraintSpec> {
    let distance = table.table(&[&["tile", "distance"]])?.required("distance")?.integer()?;
    Ok(ConstraintSpec::Separate { tiles: tiles(table, model)?, distance })
}

fn longest_run(table: Item, model: &Model) -> Result<ConstraintSpec> {
    let length = table.table(&[&["tile", "axis", "length"]])?.required("length")?.integer()?;
    Ok(ConstraintSpec::LongestRun { tiles: tiles(table, model)?, axis: axis(table)?, length })
}

fn mirror(table: Item, _: &Model) -> Result<ConstraintSpec> {
    table.table(&[&["axis", "pairs"]])?;
    let pair = |pair: Item| {
        let wrong = |_| pair.error("pairs must be like [[\"cliff west\", \"cliff east\"]]");
        texts(pair)?.try_into().map_err(wrong)
    };
    let pairs = table.all("pairs").map(pair).collect::<Result<_>>()?;
    Ok(ConstraintSpec::Mirror { axis: axis(table)?, pairs })
}

fn weight(table: Item, model: &Model) -> Result<ConstraintSpec> {
    let factor = table.table(&[&["tile", "factor", "from", "to"]])?.required("factor")?.weight()?;
    Ok(ConstraintSpec::Weight { tiles: tiles(table, model)?, factor, area: area(table, model)? })
}

/// The names under `tile`. They are looked up here, so that a wrong one gets its own line.
fn tiles(table: Item, model: &Model) -> Result<Vec<String>> {
    let names = table.required("tile")?;
    group(names, model).and_then(|_| texts(names))
}

fn texts(list: Item) -> Result<Vec<String>> {
    list.list().map(|item| item.text().map(str::to_owned)).collect()
}

fn axis(table: Item) -> Result<Axis> {
    let name = table.required("axis")?;
    let name_of = |axis: Axis| ["x", "y", "z"][axis.index()];
    choose("axis", name.text()?, Axis::ALL, name_of).map_err(|error| name.error(error))
}
