//! A project's levels as examples.

use std::sync::Arc;

use indexmap::IndexSet;
use wfc_model::{CLEAR, Examples, FormatError, Result, bail, parse_colour};
use wfc_tiles::{PatternOptions, Sample};

use super::LdtkProject;
use super::cells::StackedTile;
use super::schema::{self, LayerDef, LayerInstance, ProjectJson};
use crate::files::check_input_size;
use crate::rules::{Art, Look, ReadOptions, Reading, RulesFile, Stage, check_name, learn_from_map};

pub(crate) fn read_rules(reading: Reading) -> Result<RulesFile> {
    let source = reading.source()?;
    let mut json: ProjectJson = schema::parse(&source)?;
    if let Some(layer) = json.defs.layers.iter().find(|layer| layer.grid_size == 0) {
        bail!("the layer \"{}\" needs a gridSize of 1 or more", layer.identifier);
    }
    let mut painted = Vec::new();
    for level in json.all_levels_mut() {
        let layers = level.take_layers(&**reading.files, reading.name)?;
        painted.extend(layers.into_iter().filter(LayerInstance::is_painted));
    }
    (reading.report)(Stage::Parsed);

    let mut warnings = Vec::new();
    let layer =
        choose_layer(&json.defs.layers, &painted, reading.options.layer.as_deref(), &mut warnings)?;
    painted.retain(|instance| instance.layer_def_uid == json.defs.layers[layer].uid);
    let override_tileset = painted.first().and_then(|first| first.override_tileset_uid);
    let project = LdtkProject { source, json, layer, override_tileset };
    let (def, levels) = (project.layer(), painted.len());
    // A tile's number means something else in another tile set.
    painted
        .retain(|instance| def.is_int_grid() || instance.override_tileset_uid == override_tileset);
    if painted.len() < levels {
        let count = levels - painted.len();
        warnings.push(format!(
            "{count} of the levels use another tile set than the first, and teach nothing"
        ));
    }

    // A few values make any pair legal, so an IntGrid's shapes are in its patterns.
    let usual_size = def.is_int_grid().then(|| PatternOptions::default().size);
    let options = ReadOptions {
        pattern_size: reading.options.pattern_size.or(usual_size),
        ..reading.options.clone()
    };
    let (stacks, maps) = samples(def, &painted, options.pattern_size.unwrap_or(1))?;
    let names = stacks.iter().map(|stack| name(def, stack)).collect::<Result<_>>()?;
    let examples = Examples { source: reading.name.to_owned(), names, maps };
    let mut model = learn_from_map(
        Reading { options: &options, ..reading },
        "an LDtk project",
        &["layer"],
        examples,
    )?;

    warnings.iter().for_each(|warning| model.warn(warning));
    for (value, stack) in model.values().zip(&stacks) {
        tags(&project, stack).into_iter().for_each(|tag| model.add_tag(tag, [value]));
    }
    let looks = stacks.into_iter().map(|stack| look(def, stack)).collect();
    let mut rules = reading.finish(model, looks);
    rules.project = Some(Arc::new(project));
    Ok(rules)
}

/// The layer with this name, or else the top IntGrid layer that is painted, or the top tile layer.
fn choose_layer(
    layers: &[LayerDef],
    painted: &[LayerInstance],
    name: Option<&str>,
    warnings: &mut Vec<String>,
) -> Result<usize> {
    let has_cells = |&index: &usize| layers[index].is_int_grid() || layers[index].kind == "Tiles";
    let is_painted =
        |&index: &usize| painted.iter().any(|layer| layer.layer_def_uid == layers[index].uid);
    let mut usable: Vec<_> = (0..layers.len()).filter(has_cells).filter(is_painted).collect();
    usable.sort_by_key(|&index| !layers[index].is_int_grid());
    let names: Vec<_> = usable.iter().map(|&index| layers[index].identifier.as_str()).collect();
    let Some(name) = name.map(str::trim) else {
        let Some(&first) = usable.first() else {
            bail!("no level has anything in an IntGrid layer or a tile layer")
        };
        if names.len() > 1 {
            warnings.push(format!(
                "using the layer \"{}\", and not \"{}\"",
                names[0],
                names[1..].join("\", \"")
            ));
        }
        return Ok(first);
    };
    match layers.iter().position(|layer| layer.identifier == name) {
        Some(index) if usable.contains(&index) => Ok(index),
        Some(index) if has_cells(&index) => bail!("no level has anything in the layer \"{name}\""),
        Some(index) => bail!(
            "the layer \"{name}\" is of the type {}; choose an IntGrid layer or a tile layer",
            layers[index].kind
        ),
        None => Err(FormatError::unknown("layer", name, names)),
    }
}

/// The different stacks, and a sample for each level that has room for a pattern of this `side`.
fn samples(
    def: &LayerDef,
    painted: &[LayerInstance],
    side: u32,
) -> Result<(IndexSet<Vec<u32>>, Vec<Sample>)> {
    let has_room = |layer: &&LayerInstance| layer.width.min(layer.height) >= side;
    let mut levels: Vec<_> = painted.iter().filter(has_room).collect();
    if levels.is_empty() {
        levels.extend(painted.first());
    }
    check_input_size(
        levels.iter().map(|layer| 4 * u128::from(layer.width) * u128::from(layer.height)).sum(),
    )?;
    let (mut stacks, mut samples) = (IndexSet::new(), Vec::new());
    for layer in levels {
        let cells = layer.cells(def)?;
        let values: Vec<_> =
            cells.stacks.into_iter().map(|stack| stacks.insert_full(stack).0).collect();
        if stacks.len() > wfc_tiles::MAX_TILES {
            return Err(wfc_tiles::TileError::TooManyTiles.into());
        }
        let values = cells.indices.iter().map(|&index| values[usize::from(index)] as u16);
        samples.push(Sample::new(cells.shape, values.collect())?);
    }
    Ok((stacks, samples))
}

fn name(def: &LayerDef, stack: &[u32]) -> Result<String> {
    let tile = |&number: &u32| {
        let tile = StackedTile(number);
        format!("tile {}{}", tile.tile(), ["", " h", " v", " hv"][tile.flips() as usize])
    };
    let name = match *stack {
        [] => "empty".to_owned(),
        [value] if def.is_int_grid() => {
            let own = def.int_grid_values.iter().find(|own| own.value == value);
            let identifier = own.and_then(|own| own.identifier.clone());
            let is_shared = |name: &String| {
                def.int_grid_values
                    .iter()
                    .filter(|other| other.identifier.as_ref() == Some(name))
                    .count()
                    > 1
            };
            identifier
                .filter(|name| name != "empty" && !is_shared(name))
                .unwrap_or_else(|| format!("value {value}"))
        }
        _ => stack.iter().map(tile).collect::<Vec<_>>().join("+"),
    };
    check_name(&name).map(|()| name)
}

/// The group of an IntGrid value, or the enum values that tiles are tagged with.
fn tags<'a>(project: &'a LdtkProject, stack: &[u32]) -> Vec<&'a str> {
    let def = project.layer();
    if def.is_int_grid() {
        let own = def.int_grid_values.iter().find(|own| stack == [own.value]);
        let groups = def
            .int_grid_values_groups
            .iter()
            .filter(|group| Some(group.uid) == own.map(|own| own.group_uid));
        return groups.filter_map(|group| group.identifier.as_deref()).collect();
    }
    let tags = project.tileset().into_iter().flat_map(|set| &set.enum_tags);
    let tags = tags.filter(|tag| {
        stack.iter().any(|&number| tag.tile_ids.contains(&StackedTile(number).tile()))
    });
    tags.map(|tag| tag.enum_value_id.as_str()).collect()
}

fn look(def: &LayerDef, stack: Vec<u32>) -> Look {
    let own = def.int_grid_values.iter().find(|own| def.is_int_grid() && stack == [own.value]);
    let colour =
        if stack.is_empty() { Some(CLEAR) } else { own.and_then(|own| parse_colour(&own.color)) };
    Look { art: Art::Stack(stack), colour, ..Look::default() }
}
