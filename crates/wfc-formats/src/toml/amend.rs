//! A `[[tile]]` that is about tiles which already exist: it names, weighs, tags or colours them.

use wfc_model::{Model, Result, ValueId, ValueSet};
use wfc_tiles::TileId;

use super::item::Item;
use super::tables::Tables;
use super::{layer_of, looks, tiles, values};
use crate::rules::RulesFile;

const KEYS: &[&str] = &["name", "of", "weight", "tags", "on", "colour", "color", "glyph"];

pub(super) fn is_amendment(name: &str, tables: &Tables, imported: Option<&RulesFile>) -> bool {
    let Some(imported) = imported else { return tables.get("of").is_some() };
    // With nothing else to it, it is more likely a misspelt name than a tile that touches nothing.
    let says_little = tables.0.iter().all(|table| table.table(&[KEYS]).is_ok());
    let is_known = imported.model.layers().any(|layer| layer.tiles_named(name).is_ok());
    let is_drawn = ["colour", "color", "glyph"].iter().any(|key| tables.get(key).is_some());
    tables.get("of").is_some() || is_known || (says_little && !is_drawn)
}

pub(super) fn apply(name: &str, tables: &Tables, rules: &mut RulesFile) -> Result<()> {
    for table in &tables.0 {
        if let Some(other) = table.entries()?.find(|entry| !KEYS.contains(&entry.key)) {
            return Err(other.error(format_args!(
                "\"{name}\" is a tile already, so it takes no \"{}\"; it takes weight, tags, colour and glyph, and pairs go in an [[allow]] or [[forbid]]",
                other.key
            )));
        }
    }
    let subject = tables.get("of").map_or_else(|| tables.0[0].required("name"), Ok)?;
    let layer = layer_of(subject, &rules.model)?;
    let model = rules.model.layer_mut(layer);
    let chosen = values(subject, model)?;
    if tables.get("of").is_some() {
        give_name(name, &chosen, model).map_err(|error| subject.error(error))?;
    }
    if let Some(item) = tables.get("weight") {
        // A learned weight is a count, which says nothing to whoever writes the file.
        let (weight, is_learned) = (item.weight()?, !model.examples().is_empty());
        let reweighed =
            model.reweigh(&chosen, |old| if is_learned { old * weight } else { weight });
        reweighed.map_err(|error| item.error(error))?;
    }
    tiles::add_tags(tables, &chosen, model)?;

    let colour = looks::colour(tables)?;
    let glyphs = looks::glyphs(tables, chosen.iter().count())?;
    let file = if layer == 0 { rules } else { &mut rules.upper_layers[layer - 1] };
    for (index, value) in chosen.iter().enumerate() {
        let look = &mut file.looks[value.index()];
        look.colour = colour.or(look.colour);
        look.glyph = glyphs.get(index).or(glyphs.first()).cloned().or(look.glyph.take());
    }
    Ok(())
}

/// One tile with its variants is renamed, and anything else gets the name for a tag.
fn give_name(name: &str, chosen: &ValueSet, model: &mut Model) -> Result<()> {
    let first = chosen.iter().next().ok_or("name at least one tile")?;
    let is_single = |value: ValueId| model.rules().piece(TileId::new(value.index())).is_none();
    let family = model.values_named(&[model.base_name(first)])?;
    if is_single(first) && family.iter().eq(chosen.iter()) {
        return model.rename(first, name);
    }
    if model.tiles_named(name).is_ok() {
        wfc_model::bail!("the name \"{name}\" is taken");
    }
    model.add_tag(name, chosen.iter());
    Ok(())
}

/// Fails when a tile of the ground says what it stands on.
pub(super) fn refuse_footing(tile: Item) -> Result<()> {
    match tile.get("on") {
        Some(on) => {
            Err(on.error("\"on\" is for the tiles of a [[layer]]; write them as [[layer.tile]]"))
        }
        None => Ok(()),
    }
}
