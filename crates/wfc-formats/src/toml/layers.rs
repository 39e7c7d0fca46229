//! `[[layer]]`: rules of its own, and what its tiles stand on.

use wfc_model::{ErrorKind, FormatError, Layer, Model, Result};
use wfc_tiles::TileGroup;

use super::item::Item;
use super::tables::Tables;
use super::{SECTIONS, Scope, amend, constraints, read_demands, read_tiles, with_scope};
use crate::rules::{ReadOptions, Reading, RulesFile};

const KEYS: &[&str] = &["name", "on", "sheet", "tile_size", "edges_from_pixels", "edge_tolerance"];

/// Adds to the layers that the rules have, where a name is one of theirs, and then adds the others.
pub(super) fn read(ground: &Scope, rules: &mut RulesFile) -> Result<()> {
    ground.sections.all("tile").try_for_each(amend::refuse_footing)?;
    let mut written = ground.sections.by_name("layer")?;
    rules.share_layers();
    let looks = std::mem::take(&mut rules.upper_layers);
    for (layer, looks) in rules.model.take_upper_layers().into_iter().zip(looks) {
        match written.iter().position(|(name, _)| *name == layer.name()) {
            Some(index) => add(ground, written.remove(index), Some((layer, looks)), rules)?,
            None => rules.add_layer(layer, looks)?,
        }
    }
    written.into_iter().try_for_each(|layer| add(ground, layer, None, rules))
}

fn add(
    ground: &Scope,
    (name, tables): (&str, Tables),
    known: Option<(Layer, RulesFile)>,
    rules: &mut RulesFile,
) -> Result<()> {
    for table in &tables.0 {
        table.table(&[KEYS, SECTIONS, &constraints::sections()])?;
    }
    let (mut layer, known) = known.unzip();
    // Options that were given for the rules are the ground's.
    let reading = Reading { options: &ReadOptions::default(), ..ground.reading };
    let over = Some((ground, rules.model.topology()));
    let looks = with_scope(reading, &tables.0, over, |scope, imported| {
        if let Some(nested) = scope.sections.all("layer").next() {
            return Err(
                nested.error("these rules are a layer of others, so they cannot have layers")
            );
        }
        let imported = match (known, imported) {
            (Some(mut known), Some(more)) => Some(known.append(more).map(|()| known)?),
            (known, imported) => known.or(imported),
        };
        let mut looks = read_tiles(scope, imported)?;
        read_demands(scope, &mut looks)?;
        let own = match &mut layer {
            Some(known) => known,
            None => layer.insert(
                Layer::new(name, looks.model.clone()).map_err(|error| scope.table.error(error))?,
            ),
        };
        own.set_model(looks.model.clone());
        read_footing(scope, own, &rules.model)?;
        Ok(looks)
    })?;
    if looks.model.examples().is_empty() {
        looks.model.warnings().iter().for_each(|warning| rules.model.warn(warning));
    }
    let added = layer.map_or(Ok(()), |layer| rules.add_layer(layer, looks));
    added.map_err(|error| tables.0[0].error(error))
}

/// A tile stands on what its own `on` names, or else on what the layer's does.
fn read_footing(scope: &Scope, layer: &mut Layer, below: &Model) -> Result<()> {
    let mut rest: TileGroup = layer.model().rules().tiles().collect();
    for (name, tables) in scope.sections.by_name("tile")? {
        if let Some(on) = tables.get("on") {
            let tiles = layer.model().tiles_named(name)?;
            if name == wfc_model::EMPTY {
                return Err(on.error("the empty tile stands anywhere"));
            }
            rest = rest.difference(&tiles);
            stand_on(&tiles, on, layer, below)?;
        }
    }
    // The parts of a stamp stand where their originals do.
    let rules = layer.model().rules();
    let rest = rest.iter().filter(|&tile| rules.original(tile) == tile).collect();
    scope.sections.get("on").map_or(Ok(()), |on| stand_on(&rest, on, layer, below))
}

fn stand_on(tiles: &TileGroup, on: Item, layer: &mut Layer, below: &Model) -> Result<()> {
    if on.list().len() == 0 {
        return Err(on.error("name at least one tile to stand on"));
    }
    on.list().try_for_each(|name| {
        layer.stand_on(tiles, below, name.text()?).map_err(|error| name.error(error))
    })
}

/// An unknown name in a pair of the ground may be one that was meant for a layer.
pub(super) fn hint(ground: &Scope, error: FormatError) -> FormatError {
    let place = error.path().zip(error.line());
    match place.filter(|_| {
        error.kind() == ErrorKind::UnknownName && ground.sections.get("layer").is_some()
    }) {
        Some((file, line)) => {
            let cause =
                format!("{} (pairs in a layer go under it, as in [[layer.forbid]])", error.cause());
            FormatError::new(error.kind(), cause).in_file(file).on_line(line)
        }
        None => error,
    }
}
