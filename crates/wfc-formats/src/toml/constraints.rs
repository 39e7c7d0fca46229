//! The sections of constraints, such as `[[count]]` and `[[connect]]`.

mod wishes;

use wfc_grid::Axis;
use wfc_model::{ConstraintKind, ConstraintSpec, Model, PassageSpec, Result, choose};

use super::areas::{area, position};
use super::item::Item;

/// The name of a section, and what reads one of its tables.
struct Section(&'static str, fn(Item, &Model) -> Result<ConstraintSpec>);

/// The section in which a kind of constraint is written, unless it shares that of another kind.
fn section(kind: ConstraintKind) -> Option<Section> {
    Some(match kind {
        ConstraintKind::Count => Section("count", count),
        ConstraintKind::Connect => Section("connect", connect),
        ConstraintKind::Join | ConstraintKind::CountPercent => return None,
        ConstraintKind::Separate => Section("separate", separate),
        ConstraintKind::LongestRun => Section("longest_run", longest_run),
        ConstraintKind::ShortestRun => Section("shortest_run", shortest_run),
        ConstraintKind::AreaSize => Section("area_size", area_size),
        ConstraintKind::NoLoops => Section("no_loops", no_loops),
        ConstraintKind::NoDeadEnds => Section("no_dead_ends", no_dead_ends),
        ConstraintKind::Mirror => Section("mirror", mirror),
        ConstraintKind::Weight => Section("weight", weight),
        ConstraintKind::Share => Section("share", wishes::share),
        ConstraintKind::Noise => Section("noise", wishes::noise),
        ConstraintKind::Minimise => Section("minimise", wishes::minimise),
        ConstraintKind::Refine => Section("refine", wishes::refine),
        // A guide is read with its file, and terrain comes from a Wang set.
        ConstraintKind::Guide | ConstraintKind::Terrain => return None,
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
    let (tiles, area) = (tiles(table, model)?, area(table, model)?);
    let mut ends = ["min", "max", "exactly"].into_iter().filter_map(|key| table.get(key));
    if ends.any(|end| end.text().is_ok()) {
        let (min, max) = range(table, |end| end.text().and_then(|_| wishes::percent(end)))?;
        return Ok(ConstraintSpec::CountPercent { tiles, min, max, area });
    }
    let (min, max) = range(table, |end| end.integer())?;
    Ok(ConstraintSpec::Count { tiles, min, max, area })
}

/// The minimum and maximum of a count.
fn range<T: Copy + Default>(table: Item, read: fn(Item) -> Result<T>) -> Result<(T, Option<T>)> {
    let number = |key| table.get(key).map(read).transpose();
    match (number("min")?, number("max")?, number("exactly")?) {
        (None, None, Some(exactly)) => Ok((exactly, Some(exactly))),
        (min, max, None) if min.or(max).is_some() => Ok((min.unwrap_or_default(), max)),
        _ => Err(table.error("a count needs \"min\", \"max\" or both, or else \"exactly\"")),
    }
}

fn connect(table: Item, model: &Model) -> Result<ConstraintSpec> {
    table.table(&[&["tile", "edge", "cells"]])?;
    let through = passage(table, model, "connection")?;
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

fn shortest_run(table: Item, model: &Model) -> Result<ConstraintSpec> {
    let length = table.table(&[&["tile", "axis", "length"]])?.required("length")?.integer()?;
    Ok(ConstraintSpec::ShortestRun { tiles: tiles(table, model)?, axis: axis(table)?, length })
}

fn area_size(table: Item, model: &Model) -> Result<ConstraintSpec> {
    table.table(&[&["tile", "edge", "min", "max"]])?;
    let [min, max] = ["min", "max"].map(|key| table.optional(key, Item::integer::<usize>));
    let (min, max) = (min?, max?);
    if min.or(max).is_none() {
        return Err(table.error("an area size needs \"min\", \"max\" or both"));
    }
    let through = passage(table, model, "limit on the size of areas")?;
    Ok(ConstraintSpec::AreaSize { through, min: min.unwrap_or(0), max })
}

fn no_loops(table: Item, model: &Model) -> Result<ConstraintSpec> {
    let through = passage(table.table(&[&["tile", "edge"]])?, model, "ban on loops")?;
    Ok(ConstraintSpec::NoLoops { through })
}

fn no_dead_ends(table: Item, model: &Model) -> Result<ConstraintSpec> {
    let through = passage(table.table(&[&["tile", "edge", "except"]])?, model, "ban on dead ends")?;
    let except = table.get("except").map(|except| names(except, model)).transpose()?;
    Ok(ConstraintSpec::NoDeadEnds { through, except: except.unwrap_or_default() })
}

fn passage(table: Item, model: &Model, noun: &str) -> Result<PassageSpec> {
    match (table.get("tile"), table.get("edge")) {
        (Some(_), None) => Ok(PassageSpec::Tiles(tiles(table, model)?)),
        (None, Some(labels)) => Ok(PassageSpec::Edges(texts(labels)?)),
        _ => Err(table.error(format_args!("a {noun} needs either \"tile\" or \"edge\""))),
    }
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

fn tiles(table: Item, model: &Model) -> Result<Vec<String>> {
    names(table.required("tile")?, model)
}

/// Names of tiles in any layer. They are looked up here, so that a wrong one gets its own line.
pub(super) fn names(list: Item, model: &Model) -> Result<Vec<String>> {
    for name in list.list() {
        let text = name.text()?;
        model
            .layers_with(|layer| layer.tiles_named(text).map(drop))
            .map_err(|error| name.error(error))?;
    }
    texts(list)
}

fn texts(list: Item) -> Result<Vec<String>> {
    list.list().map(|item| item.text().map(str::to_owned)).collect()
}

fn axis(table: Item) -> Result<Axis> {
    let name = table.required("axis")?;
    let name_of = |axis: Axis| ["x", "y", "z"][axis.index()];
    choose("axis", name.text()?, Axis::ALL, name_of).map_err(|error| name.error(error))
}
