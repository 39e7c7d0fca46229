//! Tile set XML: tiles with symmetry classes, and pairs that stand left and right of each other.

mod samples;

use std::path::PathBuf;

use indexmap::{IndexMap, IndexSet};
use wfc_grid::{Direction4, Topology};
use wfc_model::{FormatError, ImpliedPair, Model, Result};
use wfc_tiles::{Pair, RulesBuilder, TileId, Transform};

pub use self::samples::SampleEntry;
use crate::rules::{
    Art, Look, Reading, RulesFile, Stage, Symmetry, check_name, explain, symmetries,
};
use crate::text::xml::{self, Element};

/// What is odd, but is read as the format's reference implementation reads it.
type Oddities = Vec<FormatError>;
const MOST_WARNINGS: usize = 20;

type Declared<'a> = IndexMap<&'a str, Element<'a>>;

pub(crate) fn read(reading: Reading) -> Result<RulesFile> {
    reading.options.only("tile set XML", &["subset"])?;
    let source = reading.source()?;
    let document = xml::parse(&source)?;
    let root = Element::root(&document, &source, "set")?;

    (reading.report)(Stage::Parsed);
    let mut oddities = Vec::new();
    let declared = declared_tiles(root, &mut oddities)?;
    let kept = match &reading.options.subset {
        Some(name) => subset(root, name, &declared, &mut oddities)?,
        None => declared.keys().copied().collect(),
    };
    let mut builder = RulesBuilder::new(Topology::Square);
    let mut stems = Vec::new();
    for (&name, &tile) in declared.iter().filter(|(name, _)| kept.contains(*name)) {
        stems.extend(add_tile(&mut builder, name, tile, &mut oddities)?.iter().map(|_| name));
    }
    let mut implied = Vec::new();
    for rule in entries(root, "neighbors", "neighbor", &["left", "right"], &mut oddities)? {
        let [left, right] =
            ["left", "right"].map(|end| find(&builder, &declared, rule, end, &mut oddities));
        let Some((left, right)) = left?.zip(right?) else { continue };
        let (from, line) = (Pair::new(left, Direction4::East, right), rule.line());
        for pair in builder.orbit(from) {
            builder.allow(pair)?;
            implied.push(ImpliedPair { pair, from, line });
        }
    }
    let rules = builder.compile().map_err(|error| root.error(error))?;
    (reading.report)(Stage::Compiled);
    let mut model = Model::new(reading.name, Topology::Square, rules)?;
    model.set_implied_pairs(implied);
    oddities.iter().take(MOST_WARNINGS).for_each(|oddity| model.warn(oddity));
    if oddities.len() > MOST_WARNINGS {
        model.warn(format_args!("and {} more such things", oddities.len() - MOST_WARNINGS));
    }
    let looks = looks(reading, &mut model, &stems, root.flag("unique")?.unwrap_or(false));
    Ok(reading.finish(model, looks))
}

/// The entries of every list called `list`, of which there must be one.
fn entries<'a>(
    root: Element<'a>,
    list: &'static str,
    entry: &str,
    attributes: &[&str],
    oddities: &mut Oddities,
) -> Result<Vec<Element<'a>>> {
    root.required_child(list)?;
    let mut entries = Vec::new();
    for element in root.children(list).flat_map(Element::elements) {
        if element.name() == entry {
            oddities.extend(element.strange_attributes(attributes).map(passed_over));
            entries.push(element);
        } else {
            let unknown = FormatError::unknown("element", element.name(), [entry]);
            oddities.push(passed_over(element.error(unknown)));
        }
    }
    Ok(entries)
}

fn passed_over(fault: FormatError) -> FormatError {
    format!("{fault} (passed over)").into()
}

fn declared_tiles<'a>(root: Element<'a>, oddities: &mut Oddities) -> Result<Declared<'a>> {
    let mut declared = Declared::new();
    for tile in entries(root, "tiles", "tile", &["name", "symmetry", "weight"], oddities)? {
        let name = tile.required("name")?;
        check_name(name).map_err(|error| tile.error(error))?;
        if let Some(first) = declared.insert(name, tile) {
            let line = first.line();
            return Err(tile.error(format_args!("\"{name}\" is already declared on line {line}")));
        }
    }
    Ok(declared)
}

fn subset<'a>(
    root: Element<'a>,
    name: &str,
    declared: &Declared,
    oddities: &mut Oddities,
) -> Result<IndexSet<&'a str>> {
    let subsets = root.children("subsets").flat_map(|list| list.children("subset"));
    let chosen = subsets.clone().find(|subset| subset.text("name") == Some(name.trim()));
    let names = subsets.filter_map(|subset| subset.text("name"));
    let members =
        chosen.ok_or_else(|| FormatError::unknown("subset", name, names))?.children("tile");
    let mut kept = IndexSet::new();
    for tile in members {
        let name = tile.required("name")?;
        if !declared.contains_key(name) {
            oddities.push(passed_over(tile.error(FormatError::unknown(
                "tile",
                name,
                declared.keys(),
            ))));
        }
        kept.insert(name);
    }
    Ok(kept)
}

fn add_tile(
    builder: &mut RulesBuilder,
    name: &str,
    tile: Element,
    oddities: &mut Oddities,
) -> Result<Vec<TileId>> {
    let class = tile.text("symmetry").unwrap_or("X");
    let symmetry = Symmetry::of_class(class, Topology::Square).or_else(|error| {
        oddities.push(tile.error(format_args!("{error} (read as X)")));
        Symmetry::of_class("X", Topology::Square)
    })?;
    let (transforms, alike) = (Transform::all(builder.compass()), |a, b| symmetry.alike(a, b));
    let weight = tile.number("weight")?.unwrap_or(1.0);
    let added = builder.add_variants(name, weight, transforms, alike);
    added.map_err(|error| tile.error(explain(error)))
}

/// The tile at one end of a rule, or `None` when the subset leaves it out.
fn find(
    builder: &RulesBuilder,
    declared: &Declared,
    rule: Element,
    end: &str,
    oddities: &mut Oddities,
) -> Result<Option<TileId>> {
    let mut text = rule.required(end)?;
    // Only a name and one number count.
    let words: Vec<_> = text.split_whitespace().take(3).collect();
    let is_whole = |text: &str| {
        declared.contains_key(text)
            || text.rsplit_once(' ').is_some_and(|(name, _)| declared.contains_key(name.trim_end()))
    };
    if words.len() > 2 && declared.contains_key(words[0]) && !is_whole(text) {
        let after_name = text[words[0].len()..].trim_start();
        let kept = &text[..text.len() - after_name.len() + words[1].len()];
        oddities.push(rule.error(format_args!(
            "\"{text}\" has more than a name and a number (read as \"{kept}\")"
        )));
        text = kept;
    }
    if declared.contains_key(text) {
        return Ok(builder.find(&format!("{text} 0")));
    }
    let numbered = text.rsplit_once(' ').and_then(|(name, number)| {
        number.parse::<u64>().ok().map(|transform| (name.trim_end(), transform))
    });
    match numbered.unwrap_or((text, 0)) {
        (name, _) if !declared.contains_key(name) => {
            Err(rule.error(FormatError::unknown("tile", name, declared.keys())))
        }
        (name, transform @ 0..8) => Ok(builder.find(&format!("{name} {transform}"))),
        _ => Err(rule.error(format_args!("the transform in \"{text}\" must be 0 to 7"))),
    }
}

/// Art lies in a folder named like the file, or beside the file.
fn looks(reading: Reading, model: &mut Model, stems: &[&str], unique: bool) -> Vec<Look> {
    let folders = [reading.name.with_extension(""), reading.name.with_file_name("")];
    let locate = |stem: &str| -> Option<PathBuf> {
        let files = ["png", "bmp", "PNG", "BMP"].map(|extension| format!("{stem}.{extension}"));
        let paths = folders.iter().flat_map(|folder| files.iter().map(|file| folder.join(file)));
        paths.into_iter().find(|path| reading.files.exists(path))
    };
    let mut looks = Vec::new();
    let mut missing = IndexSet::new();
    for (tile, &stem) in model.rules().tiles().zip(stems) {
        let name = model.rules().name(tile).into_owned();
        let (stem, transform) = match unique {
            true => (name.as_str(), Transform::IDENTITY),
            false => (stem, model.rules().variant(tile).transform),
        };
        let art = locate(stem).map(|path| Art::File(path, transform)).unwrap_or_else(|| {
            missing.insert(format!("{stem}.png"));
            Art::Plain
        });
        let transforms = Transform::all(model.rules().compass()).filter(|_| !unique);
        looks.push(Look {
            cut: None,
            art,
            symmetries: symmetries(model, tile, transforms),
            ..Look::default()
        });
    }
    if let Some(first) = missing.first() {
        let (others, folder) = (missing.len() - 1, folders[0].display());
        let more = if others > 0 { format!(" and {others} more") } else { String::new() };
        model.warn(format_args!(
            "{first}{more} not found in {folder} or beside it; pictures show plain colours instead"
        ));
    }
    looks
}
