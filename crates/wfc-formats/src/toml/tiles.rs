//! `[[tile]]`: new tiles and pieces, with the pairs that their edge labels allow.

use std::collections::hash_map::Entry;
use std::path::PathBuf;

use rustc_hash::FxHashMap;
use wfc_grid::{Compass, Direction, Direction4, Topology};
use wfc_model::{EMPTY, Edge, Model, Result, ValueId, ValueSet, choose};
use wfc_render::Sprite;
use wfc_tiles::{Face, MAX_TILES, Rules, RulesBuilder, TileId, TileSet, Transform};

use super::Scope;
use super::edges::Labels;
use super::item::{Item, side_keys};
use super::looks::{self, Image};
use super::pixels::{PixelLabels, USUAL_TOLERANCE};
use super::tables::Tables;
use crate::rules::{RulesFile, Symmetry, check_name, explain, read_sprite};

const KEYS: &[&str] = &["name", "weight", "tags", "edges", "variants", "symmetry", "size", "on"];
const ONE_CELL: [u32; 3] = [1; 3];

/// A new tile, from all the `[[tile]]` tables with its name.
#[derive(Debug)]
pub(super) struct Declared<'a> {
    /// The first of the tables.
    item: Item<'a>,
    pub(super) tables: Tables<'a>,
    pub(super) name: &'a str,
    weight: f64,
    pub(super) size: [u32; 3],
    pub(super) is_cube: bool,
    /// The transforms to generate; none for a tile without variants.
    pub(super) transforms: Vec<Transform>,
    /// The base tile, then its variants; for a piece, the parts of each.
    pub(super) tiles: Vec<TileId>,
}

pub(super) fn declare<'a>(
    scope: &Scope<'a>,
    mut new: Vec<(&'a str, Tables<'a>)>,
    topology: Topology,
    imported: Option<&RulesFile>,
) -> Result<Vec<Declared<'a>>> {
    let has_empty = imported.is_some_and(|rules| rules.model.rules().find(EMPTY).is_some());
    if scope.over.is_some() && !has_empty && new.iter().all(|(name, _)| *name != EMPTY) {
        new.insert(0, (EMPTY, Tables::default()));
    }
    let compass = Compass::from(topology);
    let declare = |(name, tables): (&'a str, Tables<'a>)| {
        for table in &tables.0 {
            table.table(&[KEYS, looks::KEYS, &side_keys(&compass)])?;
        }
        Ok(Declared {
            item: tables.0.first().copied().unwrap_or(scope.table),
            name,
            weight: tables.optional("weight", Item::weight)?.unwrap_or(1.0),
            size: tables.get("size").map_or(Ok(ONE_CELL), |item| size(item, topology))?,
            is_cube: topology == Topology::Cube,
            transforms: transforms(&tables, &compass)?,
            tiles: Vec::new(),
            tables,
        })
    };
    new.into_iter().map(declare).collect()
}

fn size(item: Item, topology: Topology) -> Result<[u32; 3]> {
    let lengths = item.list().map(Item::integer::<u16>).collect::<Result<Vec<_>>>()?;
    if lengths.len() != topology.axes().len() || lengths.contains(&0) {
        let form = if topology == Topology::Cube { "[x, y, z]" } else { "[width, height]" };
        return Err(item.error(format_args!("size must be {form}, each 1 or more")));
    }
    if lengths.iter().map(|&length| u64::from(length)).product::<u64>() > MAX_TILES as u64 {
        return Err(item.error(format_args!(
            "each cell of a piece is a tile, and rules have at most {MAX_TILES}"
        )));
    }
    Ok([0, 1, 2].map(|axis| lengths.get(axis).map_or(1, |&length| length.into())))
}

pub(super) fn transforms(tile: &Tables, compass: &Compass) -> Result<Vec<Transform>> {
    let Some(item) = tile.get("variants") else {
        let alone =
            |item: Item| Err(item.error("symmetry needs variants, such as variants = \"all\""));
        return tile.get("symmetry").map_or(Ok(Vec::new()), alone);
    };
    let text = item.text()?;
    let kind = match compass.is_cube() {
        true => choose(
            "kind of variants",
            text,
            ["none", "rotate", "mirror", "all", "rotate-3d", "all-3d"],
            |it| it,
        ),
        false => choose("kind of variants", text, ["none", "rotate", "mirror", "all"], |it| it),
    };
    let kind = kind.map_err(|error| item.error(error))?;
    let wanted = |transform: &Transform| match kind {
        "rotate" => !transform.mirrored && !transform.is_tilted(compass),
        "mirror" => transform.turns == 0,
        "all" => !transform.is_tilted(compass),
        "rotate-3d" => !transform.mirrored,
        _ => kind == "all-3d",
    };
    Ok(Transform::every(compass).filter(wanted).collect())
}

/// Rules with every declared tile after any that were `imported`.
pub(super) fn compile(
    scope: &Scope,
    declared: &mut [Declared],
    topology: Topology,
    imported: Option<RulesFile>,
) -> Result<RulesFile> {
    let mut art = Art::new(scope, topology)?;
    let has_lists = declared.iter().any(|tile| tile.first_list(topology).is_some());
    let has_labels =
        art.is_some() || declared.iter().any(|tile| tile.tables.get("edges").is_some());
    let (rules, edges) = if has_labels || (scope.over.is_some() && !has_lists) {
        labelled(scope, declared, topology, &mut art)?
    } else {
        (unlabelled(declared, topology)?, Vec::new())
    };
    let mut model = Model::new(&scope.table.source.path, topology, rules)?;
    model.set_edges(edges);
    let mut all_looks = Vec::new();
    for tile in &*declared {
        let values = tile.tiles.iter().map(|tile| ValueId::new(tile.index())).collect();
        add_tags(&tile.tables, &values, &mut model)?;
        if let Some(size) = tile.tables.get("size") {
            model.set_piece_origin(tile.name, size.origin());
        }
        all_looks.extend(looks::of(scope, tile, &model)?);
    }
    let mut own = scope.reading.finish(model, all_looks);
    own.plain_size = scope.settings.get("tile_size").map(looks::tile_size).transpose()?;
    own.near_misses = art.map(|art| art.labels.near_misses).unwrap_or_default();

    let Some(mut rules) = imported else { return Ok(own) };
    let known = rules.model.value_count();
    rules.append(own).map_err(|error| declared[0].item.error(error))?;
    for tile in declared.iter_mut().flat_map(|declared| &mut declared.tiles) {
        *tile = TileId::new(known + tile.index());
    }
    Ok(rules)
}

/// The pictures that edges are taken from.
struct Art {
    labels: PixelLabels,
    pictures: FxHashMap<PathBuf, Sprite>,
}

impl Art {
    fn new(scope: &Scope, topology: Topology) -> Result<Option<Self>> {
        let Some(item) = scope.sections.get("edges_from_pixels") else { return Ok(None) };
        if item.flag()? && topology != Topology::Square {
            return Err(
                item.error("only square tiles take edges from pixels; give these edge labels")
            );
        }
        let tolerance =
            scope.settings.optional("edge_tolerance", Item::integer)?.unwrap_or(USUAL_TOLERANCE);
        Ok(item
            .flag()?
            .then(|| Self { labels: PixelLabels::new(tolerance), pictures: FxHashMap::default() }))
    }

    /// The labels around a tile, and which of its transforms look alike.
    fn read(
        &mut self,
        scope: &Scope,
        tile: &Declared,
        image: &Image,
    ) -> Result<(Labels, Symmetry)> {
        let picture = match self.pictures.entry(image.path.clone()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => {
                slot.insert(read_sprite(&**scope.reading.files, &image.path, Topology::Square)?)
            }
        };
        let cell = |at| image.cut(at).apply(picture).map_err(|error| error.in_file(&image.path));
        let mut sides = Vec::new();
        for &side in Direction4::ALL {
            let label = |at| Ok(Face::new(self.labels.label(&cell(at)?, side, tile.name)));
            sides.push(Labels::cells_on(tile.size, side.into()).map(label).collect::<Result<_>>()?);
        }
        let symmetry = match tile.size {
            ONE_CELL => {
                let art = cell([0; 3])?;
                Symmetry::by(Topology::Square, |by| Ok(art.transformed(Topology::Square, by).ok()))
            }
            _ => Symmetry::of_class("F", Topology::Square),
        };
        Ok((Labels { size: tile.size, sides }, symmetry?))
    }
}

impl<'a> Declared<'a> {
    fn first_list(&self, topology: Topology) -> Option<Item<'a>> {
        self.tables.0.iter().find_map(|table| Some(table.by_side(&topology.into()).first()?.1))
    }

    /// The class that was given, or else `usual`.
    fn symmetry(&self, usual: Symmetry, topology: Topology) -> Result<Symmetry> {
        let Some(item) = self.tables.get("symmetry") else { return Ok(usual) };
        Symmetry::of_class(item.text()?, topology).map_err(|error| item.error(error))
    }

    fn labels(
        &self,
        scope: &Scope,
        topology: Topology,
        art: &mut Option<Art>,
    ) -> Result<(Labels, Symmetry)> {
        let (compass, name) = (Compass::from(topology), self.name);
        let labels = match (self.tables.get("edges"), art) {
            (Some(written), _) => Labels::written(written, self.size, &compass)?,
            (None, Some(art)) if let Some(image) = Image::of(scope, self)? => {
                return art.read(scope, self, &image).map_err(|error| self.item.error(error));
            }
            (None, Some(_)) if scope.over.is_some() && name == EMPTY => {
                let cause =
                    "a layer cannot take its edges from pixels, since its empty tile has none";
                return Err(self.item.error(cause));
            }
            (None, _) if scope.over.is_some() => Labels::uniform(EMPTY, self.size, &compass),
            (None, art) => {
                let lacks = if art.is_some() { "image" } else { "edges, though other tiles do" };
                return Err(self
                    .item
                    .error(format_args!("\"{name}\" has no {lacks}; give it edges")));
            }
        };
        // Labels that were not written say nothing of how the tile looks.
        let class = if self.tables.get("edges").is_some() { "X" } else { "F" };
        Ok((labels, Symmetry::of_class(class, topology)?))
    }
}

fn labelled(
    scope: &Scope,
    declared: &mut [Declared],
    topology: Topology,
    art: &mut Option<Art>,
) -> Result<(Rules, Vec<Vec<Edge>>)> {
    let mut set = TileSet::with_compass(topology);
    let sides = set.compass().sides();
    for tile in declared {
        if let Some(list) = tile.first_list(topology) {
            return Err(list.error(
                "these rules use edge labels, so a tile cannot list neighbours too; move the label into edges, or the list into an [[allow]] or [[forbid]]",
            ));
        }
        let (labels, usual) = tile.labels(scope, topology, art)?;
        let symmetry = tile.symmetry(usual, topology)?;
        let (name, weight, transforms) = (tile.name, tile.weight, tile.transforms.clone());
        let edges = sides.clone().map(|side| labels.at([0; 3], side));
        let alike = |a, b| symmetry.alike(a, b);
        let added = if tile.size != ONE_CELL {
            set.add_piece_by(
                name,
                tile.size,
                |at, side| labels.at(at, side),
                weight,
                transforms,
                alike,
            )
        } else if transforms.is_empty() {
            set.add_named(name, edges, weight).map(|only| vec![only])
        } else {
            set.add_variants_by(name, edges, weight, transforms, alike)
        };
        tile.tiles = added.map_err(|error| tile.item.error(explain(error)))?;
    }
    let rules = set.compile()?;
    // The inner sides of a piece have no label.
    let outer_edges = |tile: &wfc_tiles::Tile<Face<Edge>>| {
        let is_inner = |side| {
            rules.piece(tile.id()).is_some_and(|it| it.part_beside(tile.id(), side).is_some())
        };
        let faces = sides.clone().zip(tile.edges());
        faces
            .map(|(side, face)| if is_inner(side) { Edge::new() } else { face.label().clone() })
            .collect()
    };
    let edges = set.tiles().iter().map(outer_edges).collect();
    Ok((rules, edges))
}

fn unlabelled(declared: &mut [Declared], topology: Topology) -> Result<Rules> {
    let mut builder = RulesBuilder::new(topology);
    for tile in declared {
        let (name, weight, transforms) = (tile.name, tile.weight, tile.transforms.clone());
        let added = if tile.size == ONE_CELL && transforms.is_empty() {
            builder.add_tile(name, weight).map(|only| vec![only])
        } else {
            let symmetry = tile.symmetry(Symmetry::of_class("F", topology)?, topology)?;
            let alike = |a, b| symmetry.alike(a, b);
            match tile.size {
                ONE_CELL => builder.add_variants(name, weight, transforms, alike),
                size => builder.add_piece(name, size, weight, transforms, alike),
            }
        };
        tile.tiles = added.map_err(|error| tile.item.error(explain(error)))?;
        // The empty tile that a layer was given has no list to say so.
        if tile.tables.0.is_empty() {
            for side in builder.compass().sides() {
                builder.allow(wfc_tiles::Pair::new(tile.tiles[0], side, tile.tiles[0]))?;
            }
        }
    }
    Ok(builder.compile()?)
}

pub(super) fn add_tags(tile: &Tables, values: &ValueSet, model: &mut Model) -> Result<()> {
    for item in tile.all("tags") {
        let tag = item.text()?;
        check_name(tag).map_err(|error| item.error(error))?;
        if !model.is_tag(tag) && model.find_value(tag).is_some() {
            return Err(
                item.error(format_args!("the tag \"{tag}\" is a tile's name too; rename one"))
            );
        }
        model.add_tag(tag, values.iter());
    }
    Ok(())
}
