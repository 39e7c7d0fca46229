//! `[[tile]]`: everything about a tile but its neighbour lists.

use std::path::PathBuf;

use indexmap::IndexMap;
use unicode_width::UnicodeWidthStr;
use wfc_grid::{Compass, Topology};
use wfc_model::{Edge, Model, Result, choose, parse_colour};
use wfc_tiles::{Rules, RulesBuilder, TileId, TileSet, Transform};

use super::edges;
use super::item::{Item, side_keys};
use crate::files::{Files, beside};
use crate::rules::{Art, Look, Symmetry, check_name, explain, read_sprite, symmetries};

const KEYS: &[&str] = &["name", "weight", "tags", "edges", "variants", "symmetry"];
const LOOK_KEYS: &[&str] = &["image", "colour", "color", "glyph"];

/// One `[[tile]]` table.
#[derive(Debug)]
pub(super) struct Declared<'a> {
    pub(super) item: Item<'a>,
    name: &'a str,
    weight: f64,
    /// The transforms to generate; none for a tile without variants.
    pub(super) transforms: Vec<Transform>,
    /// The base tile, then its variants.
    pub(super) tiles: Vec<TileId>,
}

/// A model whose rules have every tile, and the pairs that edge labels allow.
pub(super) fn read<'a>(
    root: Item<'a>,
    topology: Topology,
    files: &dyn Files,
) -> Result<(Model, Vec<Declared<'a>>)> {
    let mut declared = declare(root, &topology.into())?;
    let from_pixels = root.optional("edges_from_pixels", Item::flag)?.unwrap_or(false);
    if from_pixels && topology != Topology::Square {
        let item = root.required("edges_from_pixels")?;
        return Err(item.error("only square tiles take edges from pixels; give these edge labels"));
    }
    let (rules, edges) = if from_pixels || root.all("tile").any(|tile| tile.get("edges").is_some())
    {
        labelled(&mut declared, topology, from_pixels.then_some(files))?
    } else {
        (unlabelled(&mut declared, topology)?, Vec::new())
    };
    let mut model = Model::new(&root.source.path, topology, rules)?;
    model.set_edges(edges);
    for tile in &declared {
        add_tags(tile, &mut model)?;
    }
    Ok((model, declared))
}

fn declare<'a>(root: Item<'a>, compass: &Compass) -> Result<Vec<Declared<'a>>> {
    let (mut declared, sides) = (IndexMap::new(), side_keys(compass));
    for item in root.all("tile") {
        let named = item.table(&[KEYS, LOOK_KEYS, &sides])?.required("name")?;
        let name = named.text()?;
        check_name(name).map_err(|error| named.error(error))?;
        let weight = item.optional("weight", Item::weight)?.unwrap_or(1.0);
        let transforms = transforms(item, compass)?;
        let tile = Declared { item, name, weight, transforms, tiles: Vec::new() };
        if let Some(first) = declared.insert(name, tile) {
            let line = first.item.required("name")?.line();
            return Err(named.error(format_args!("\"{name}\" is already declared on line {line}")));
        }
    }
    if declared.is_empty() {
        return Err(root.error("there are no tiles; add a [[tile]] with a name"));
    }
    Ok(declared.into_values().collect())
}

fn transforms(tile: Item, compass: &Compass) -> Result<Vec<Transform>> {
    let Some(item) = tile.get("variants") else {
        let alone =
            |item: Item| Err(item.error("symmetry needs variants, such as variants = \"all\""));
        return tile.get("symmetry").map_or(Ok(Vec::new()), alone);
    };
    let kinds = ["none", "rotate", "mirror", "all"];
    let kind = choose("kind of variants", item.text()?, kinds, |kind| kind);
    let kind = kind.map_err(|error| item.error(error))?;
    let wanted = |transform: &Transform| match kind {
        "rotate" => !transform.mirrored,
        "mirror" => transform.turns == 0,
        _ => kind == "all",
    };
    Ok(Transform::all(compass).filter(wanted).collect())
}

impl Declared<'_> {
    fn image(&self) -> Result<Option<PathBuf>> {
        let image = self.item.optional("image", Item::text)?;
        Ok(image.map(|image| beside(&self.item.source.path, image)))
    }

    fn symmetry(&self, usual_class: &str, topology: Topology) -> Result<Symmetry> {
        let class = self.item.optional("symmetry", Item::text)?.unwrap_or(usual_class);
        let item = self.item.get("symmetry").unwrap_or(self.item);
        Symmetry::of_class(class, topology).map_err(|error| item.error(error))
    }

    /// `art` is where the images are, if edges may be taken from their pixels.
    fn edges(&self, topology: Topology, art: Option<&dyn Files>) -> Result<(Vec<Edge>, Symmetry)> {
        let (item, name) = (self.item, self.name);
        if let Some(written) = item.get("edges") {
            return Ok((edges::written(written, &topology.into())?, self.symmetry("X", topology)?));
        }
        let Some((path, files)) = self.image()?.zip(art) else {
            let lacks = if art.is_some() { "image" } else { "edges, though other tiles do" };
            return Err(item.error(format_args!("\"{name}\" has no {lacks}; give it edges")));
        };
        let art = read_sprite(files, &path, topology).map_err(|error| item.error(error))?;
        let symmetry = match item.get("symmetry") {
            Some(_) => self.symmetry("X", topology)?,
            None => Symmetry::by(topology, |by| Ok(art.transformed(topology, by).ok()))?,
        };
        Ok((edges::of_pixels(&art), symmetry))
    }
}

fn labelled(
    declared: &mut [Declared],
    topology: Topology,
    art: Option<&dyn Files>,
) -> Result<(Rules, Vec<Vec<Edge>>)> {
    let mut set = TileSet::with_compass(topology);
    for tile in declared {
        if let Some((_, list)) = tile.item.by_side(set.compass()).first() {
            return Err(list.error(
                "these rules use edge labels, so a tile cannot list neighbours too; move the label into edges, or the list into an [[allow]] or [[forbid]]",
            ));
        }
        let (edges, symmetry) = tile.edges(topology, art)?;
        let added = if tile.transforms.is_empty() {
            set.add_named(tile.name, edges, tile.weight).map(|only| vec![only])
        } else {
            let (transforms, alike) = (tile.transforms.clone(), |a, b| symmetry.alike(a, b));
            set.add_variants_by(tile.name, edges, tile.weight, transforms, alike)
        };
        tile.tiles = added.map_err(|error| tile.item.error(explain(error)))?;
    }
    Ok((set.compile()?, set.tiles().iter().map(|tile| tile.edges().to_vec()).collect()))
}

fn unlabelled(declared: &mut [Declared], topology: Topology) -> Result<Rules> {
    let mut builder = RulesBuilder::new(topology);
    for tile in declared {
        let added = if tile.transforms.is_empty() {
            builder.add_tile(tile.name, tile.weight).map(|only| vec![only])
        } else {
            let (transforms, symmetry) = (tile.transforms.clone(), tile.symmetry("F", topology)?);
            builder.add_variants(tile.name, tile.weight, transforms, |a, b| symmetry.alike(a, b))
        };
        tile.tiles = added.map_err(|error| tile.item.error(explain(error)))?;
    }
    Ok(builder.compile()?)
}

/// The look of every tile, in order.
pub(super) fn looks(declared: &[Declared], model: &Model) -> Result<Vec<Look>> {
    let mut looks = Vec::new();
    declared.iter().try_for_each(|tile| add_looks(tile, model, &mut looks))?;
    Ok(looks)
}

fn add_looks(declared: &Declared, model: &Model, looks: &mut Vec<Look>) -> Result<()> {
    let item = declared.item;
    let colour = item.get("colour").or_else(|| item.get("color")).map(|colour| {
        let form = "a colour is \"#rrggbb\", \"#rrggbbaa\", \"#rgb\" or \"transparent\"";
        parse_colour(colour.text()?).ok_or_else(|| colour.error(form))
    });
    let (colour, image) = (colour.transpose()?, declared.image()?);
    let glyphs = item.all("glyph").map(glyph).collect::<Result<Vec<_>>>()?;
    let (found, tiles) = (glyphs.len(), declared.tiles.len());
    if found > 1 && found != tiles {
        let cause = format!("{found} glyphs for {tiles} variants; give one, or one for each");
        return Err(item.required("glyph")?.error(cause));
    }
    for (index, &tile) in declared.tiles.iter().enumerate() {
        let transform = model.rules().variant(tile).transform;
        looks.push(Look {
            art: image.clone().map_or(Art::Plain, |path| Art::File(path, transform)),
            colour,
            glyph: glyphs.get(index).or(glyphs.first()).cloned(),
            symmetries: symmetries(model, tile, declared.transforms.iter().copied()),
        });
    }
    Ok(())
}

fn glyph(item: Item) -> Result<String> {
    let glyph = item.exact_text()?;
    if glyph.contains(char::is_control) || !(1..=2).contains(&glyph.width()) {
        return Err(item.error("a glyph is printable text, one or two columns wide"));
    }
    Ok(glyph.to_owned())
}

fn add_tags(declared: &Declared, model: &mut Model) -> Result<()> {
    for item in declared.item.all("tags") {
        let tag = item.text()?;
        check_name(tag).map_err(|error| item.error(error))?;
        if model.rules().find(tag).is_some() {
            return Err(
                item.error(format_args!("the tag \"{tag}\" is a tile's name too; rename one"))
            );
        }
        let values: Vec<_> = declared.tiles.iter().map(|&tile| model.value(tile, [0; 3])).collect();
        model.add_tag(tag, values);
    }
    Ok(())
}
