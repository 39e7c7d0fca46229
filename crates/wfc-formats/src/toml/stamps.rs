//! `[[stamp]]`: finished rooms, from rows of names or a map file.

use wfc_model::{Cells, FormatError, MapData, Model, Result, ValueId};
use wfc_tiles::TileId;

use super::item::Item;
use super::{Scope, tiles};
use crate::files::{beside, extension};
use crate::rules::{Art, Look, RulesFile};
use crate::text::Source;

const KEYS: &[&str] = &["name", "weight", "tags", "variants", "rows", "map"];

pub(super) fn read(scope: &Scope, rules: &mut RulesFile) -> Result<()> {
    for (name, tables) in scope.sections.by_name("stamp")? {
        tables.0.iter().try_for_each(|table| table.table(&[KEYS]).map(drop))?;
        let (item, map) = match (tables.get("rows"), tables.get("map")) {
            (Some(rows), None) => (rows, from_rows(rows, &rules.model)?),
            (None, Some(file)) => {
                (file, from_file(file, rules).map_err(|error| file.error(error))?)
            }
            _ => return Err(tables.0[0].error("a stamp needs either \"rows\" or \"map\"")),
        };
        let model = &mut rules.model;
        if model.is_tag(name) {
            return Err(tables.0[0].error(format_args!("\"{name}\" is a tag too; rename one")));
        }
        let weight = tables.optional("weight", Item::weight)?.unwrap_or(1.0);
        let transforms = tiles::transforms(&tables, model.rules().compass())?;
        let size = map.shape.size();
        let parts = choices(map, model)
            .and_then(|choices| model.add_stamp(name, size, choices, weight, &transforms))
            .map_err(|error| item.error(error))?;
        model.set_piece_origin(name, item.origin());
        tiles::add_tags(
            &tables,
            &parts.iter().map(|part| ValueId::new(part.index())).collect(),
            model,
        )?;

        for part in parts {
            let original = ValueId::new(rules.model.rules().original(part).index());
            let mut look = Look { symmetries: Vec::new(), ..rules.looks[original.index()].clone() };
            if matches!(look.art, Art::Plain) {
                look.colour = Some(rules.plain_colour(original));
            }
            rules.looks.push(look);
        }
    }
    Ok(())
}

/// Rows are the lines of a CSV file, in one text or in several.
fn from_rows(rows: Item, model: &Model) -> Result<MapData> {
    let lines = rows.list().map(Item::exact_text).collect::<Result<Vec<_>>>()?;
    let source = Source::new(&rows.source.path, lines.join("\n"));
    crate::csv::read(model, &source, true).map_err(|error| {
        let row = error.line().map(|line| format!("in row {line}, ")).unwrap_or_default();
        rows.error(FormatError::new(error.kind(), format_args!("{row}{}", error.cause())))
    })
}

fn from_file(file: Item, rules: &mut RulesFile) -> Result<MapData> {
    let name = beside(&file.source.path, file.text()?);
    rules.included.push(name.clone());
    if extension(&name) == "csv" {
        let read = crate::csv::read(&rules.model, &Source::read(rules.files(), &name)?, true);
        return read.map_err(|error| error.in_file(&name));
    }
    // A copy, since the art that it may read lacks the stamps that are still to come.
    let mut so_far = rules.clone();
    so_far.share_layers();
    so_far.read_map(rules.files(), &name, None)
}

/// The tiles that each cell may mean.
fn choices(map: MapData, model: &Model) -> Result<Vec<Vec<TileId>>> {
    let (legend, indices) = match map.cells {
        Cells::Tiles(tiles) => return Ok(tiles.into_iter().map(Vec::from_iter).collect()),
        Cells::Values { legend, indices } => (legend, indices),
    };
    let mut all = Vec::new();
    for (position, index) in map.shape.positions().zip(indices) {
        let entry = &legend[usize::from(index)];
        if entry.values.is_empty() && !entry.blank {
            let place = wfc_model::topology::place(&map.shape, position);
            wfc_model::bail!("what stands at {place} of this stamp is no tile of the rules");
        }
        let mut tiles: Vec<_> =
            entry.values.iter().map(|value| TileId::new(value.index())).collect();
        if tiles.iter().any(|&tile| model.rules().original(tile) == tile) {
            tiles.retain(|&tile| model.rules().original(tile) == tile);
        }
        all.push(if entry.blank { Vec::new() } else { tiles });
    }
    Ok(all)
}
