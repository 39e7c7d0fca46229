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

type Declared<'a> = IndexMap<&'a str, Element<'a>>;

pub(crate) fn read(reading: Reading) -> Result<RulesFile> {
    reading.options.only("tile set XML", &["subset"])?;
    let source = reading.source()?;
    let document = xml::parse(&source)?;
    let root = Element::root(&document, &source, "set")?;

    (reading.report)(Stage::Parsed);
    let declared = declared_tiles(root)?;
    let kept = match &reading.options.subset {
        Some(name) => subset(root, name, &declared)?,
        None => declared.keys().copied().collect(),
    };
    let mut builder = RulesBuilder::new(Topology::Square);
    let mut stems = Vec::new();
    for (&name, &tile) in declared.iter().filter(|(name, _)| kept.contains(*name)) {
        stems.extend(add_tile(&mut builder, name, tile)?.iter().map(|_| name));
    }
    let mut implied = Vec::new();
    for rule in entries(root, "neighbors", "neighbor", &["left", "right"])? {
        let [left, right] = ["left", "right"].map(|end| find(&builder, &declared, rule, end));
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
    let looks = looks(reading, &mut model, &stems, root.flag("unique")?.unwrap_or(false));
    Ok(reading.finish(model, looks))
}

/// The entries of every list called `list`, of which there must be one.
fn entries<'a>(
    root: Element<'a>,
    list: &'static str,
    entry: &str,
    attributes: &[&str],
) -> Result<Vec<Element<'a>>> {
    root.required_child(list)?;
    let lists = root.children(list).map(|list| list.list(entry, attributes));
    Ok(lists.collect::<Result<Vec<_>>>()?.concat())
}

fn declared_tiles(root: Element<'_>) -> Result<Declared<'_>> {
    let mut declared = Declared::new();
    for tile in entries(root, "tiles", "tile", &["name", "symmetry", "weight"])? {
        let name = tile.required("name")?;
        check_name(name).map_err(|error| tile.error(error))?;
        if let Some(first) = declared.insert(name, tile) {
            let line = first.line();
            return Err(tile.error(format_args!("\"{name}\" is already declared on line {line}")));
        }
    }
    Ok(declared)
}

fn subset<'a>(root: Element<'a>, name: &str, declared: &Declared) -> Result<IndexSet<&'a str>> {
    let subsets = root.children("subsets").flat_map(|list| list.children("subset"));
    let chosen = subsets.clone().find(|subset| subset.text("name") == Some(name.trim()));
    let names = subsets.filter_map(|subset| subset.text("name"));
    let members =
        chosen.ok_or_else(|| FormatError::unknown("subset", name, names))?.children("tile");
    let member = |tile: Element<'a>| match tile.required("name")? {
        name if declared.contains_key(name) => Ok(name),
        name => Err(tile.error(FormatError::unknown("tile", name, declared.keys()))),
    };
    members.map(member).collect()
}

fn add_tile(builder: &mut RulesBuilder, name: &str, tile: Element) -> Result<Vec<TileId>> {
    let class = tile.text("symmetry").unwrap_or("X");
    let symmetry =
        Symmetry::of_class(class, Topology::Square).map_err(|error| tile.error(error))?;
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
) -> Result<Option<TileId>> {
    let text = rule.required(end)?;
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
