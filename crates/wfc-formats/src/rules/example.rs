//! Examples as rules.

use wfc_grid::{Shape, Topology};
use wfc_model::{Examples, Model, Result, colour_name, numbered};
use wfc_tiles::{PatternOptions, Sample};

use super::options::PATTERN_OPTIONS;
use super::{Look, Reading, RulesFile, Stage, read_sprite};

/// Cuts a picture, or for cubes a voxel model, into overlapping patterns.
pub(crate) fn read_sprite_example(reading: Reading, topology: Topology) -> Result<RulesFile> {
    let is_flat = topology != Topology::Cube;
    let kind = if is_flat { "an example picture" } else { "an example voxel model" };
    reading.options.only(kind, &[PATTERN_OPTIONS, &["more-examples"]].concat())?;
    let sprites = reading.examples()?.map(|name| read_sprite(&**reading.files, name, topology));
    let sprites = sprites.collect::<Result<Vec<_>>>()?;
    (reading.report)(Stage::Parsed);

    let pixels = sprites.iter().flat_map(|sprite| sprite.pixels().iter().copied());
    let (palette, mut values) = numbered(pixels, "colours")?;
    let mut maps = Vec::new();
    for sprite in &sprites {
        let shape =
            Shape::new(topology, sprite.size())?.wrapped([reading.options.wrap_sample; 3])?;
        let rest = values.split_off(shape.volume());
        maps.push(Sample::new(shape, std::mem::replace(&mut values, rest))?);
    }
    let names = palette.iter().copied().map(colour_name).collect();
    let examples = Examples { source: reading.name.to_owned(), names, maps };
    let model = learn_patterns(reading, examples, PatternOptions::default().symmetry)?;
    (reading.report)(Stage::Compiled);

    let looks = palette.into_iter().map(|colour| Look { colour: Some(colour), ..Look::default() });
    let mut rules = reading.finish(model, looks.collect());
    rules.plain_size = Some([1; 2]);
    Ok(rules)
}

/// Learns from maps of tiles: their pairs, or with a pattern size their patterns. `kind` is what
/// an error calls the file, and `own_options` are those that its reader has used.
pub(crate) fn learn_from_map(
    reading: Reading,
    kind: &str,
    own_options: &[&str],
    examples: Examples,
) -> Result<Model> {
    let model = if reading.options.pattern_size.is_some() {
        reading.options.only(kind, &[own_options, PATTERN_OPTIONS].concat())?;
        // Turning a pattern would not turn the art of its tiles.
        learn_patterns(reading, examples, 1)?
    } else {
        let kind = format!("{kind} with no pattern size");
        reading.options.only(&kind, &[own_options, &["no-wrap-sample", "symmetry"]].concat())?;
        examples.learn_pairs_in(reading.options.symmetry.unwrap_or(1))?
    };
    (reading.report)(Stage::Compiled);
    Ok(model)
}

pub(super) fn learn_patterns(
    reading: Reading,
    examples: Examples,
    usual_symmetry: u8,
) -> Result<Model> {
    let size = reading.options.pattern_size.unwrap_or(PatternOptions::default().size);
    let symmetry = reading.options.symmetry.unwrap_or(usual_symmetry);
    examples.learn_patterns(PatternOptions { size, symmetry }, reading.options.ground)
}
