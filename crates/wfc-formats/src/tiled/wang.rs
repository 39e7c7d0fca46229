//! Tiled's Wang sets, whose tiles have a colour at each corner and edge.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use wfc_grid::Topology;
use wfc_model::{FormatError, Model, Result, bail};
use wfc_render::Layout;
use wfc_tiles::{TileSet, Transform};

use super::{FLIPS, Frame, Layer, Origin, TiledMap, Tileset, flips_of};
use crate::rules::{Reading, RulesFile, Stage};
use crate::text::xml::{self, Element};

/// Colours clockwise from the top edge, edges and corners in turn. 0 is no colour.
type WangId = [u8; 8];

pub(super) fn read_tileset(reading: Reading) -> Result<RulesFile> {
    let (path, options) = (reading.name, reading.options);
    options.only("a Tiled tile set", &["wang-set"])?;
    let source = reading.source()?;
    let document = xml::parse(&source)?;
    let root = Element::root(&document, &source, "tileset")?;
    let names: Vec<_> = wang_sets(root).map(|(name, _)| name).collect();
    let Some(wanted) = options.wang_set.as_deref().or(names.first().copied()) else {
        return Err(root.error("there is no Wang set; add a terrain set in Tiled, or use a map made of these tiles as an example"));
    };
    let Some((_, set)) = wang_sets(root).find(|(name, _)| *name == wanted.trim()) else {
        return Err(FormatError::unknown("Wang set", wanted, names));
    };
    let mut model =
        compile(reading, root, set, &Tileset::read(root, 1, Origin::File(path.to_owned()))?)?;
    if options.wang_set.is_none() && names.len() > 1 {
        let others = names[1..].join("\", \"");
        let warning = format!("using the first Wang set, \"{wanted}\", and not \"{others}\"");
        model.model.warn(warning);
    }
    Ok(model)
}

/// Reads a Wang set from the tile sets of a map.
pub(super) fn read_from_map(reading: Reading, wanted: &str) -> Result<RulesFile> {
    reading.options.only("a Wang set", &["wang-set"])?;
    let (mut names, mut found) = (Vec::new(), None);
    let map = TiledMap::read(&**reading.files, reading.name, &mut |root, tileset| {
        for (name, set) in wang_sets(root) {
            names.push(name.to_owned());
            if found.is_none() && name == wanted.trim() {
                found = Some(compile(reading, root, set, tileset)?);
            }
        }
        Ok(())
    })?;
    if map.shape.topology() != Topology::Square {
        bail!("Wang sets fill orthogonal maps only; use this map as an example instead");
    }
    found.ok_or_else(|| FormatError::unknown("Wang set", wanted, names))
}

fn wang_sets(tileset: Element<'_>) -> impl Iterator<Item = (&str, Element<'_>)> {
    let sets = tileset.children("wangsets").flat_map(|sets| sets.children("wangset"));
    sets.map(|set| (set.text("name").unwrap_or_default(), set))
}

fn compile(reading: Reading, root: Element, set: Element, tileset: &Tileset) -> Result<RulesFile> {
    (reading.report)(Stage::Parsed);
    let colours = set.children("wangcolor").map(probability).collect::<Result<Vec<_>>>()?;
    let chances =
        root.children("tile").map(|tile| Ok((tile.required_number("id")?, probability(tile)?)));
    let chances: FxHashMap<u32, f64> = chances.collect::<Result<_>>()?;
    // Which of a side's corner, edge and corner this kind of set colours.
    let places: &[usize] = match set.text("type") {
        Some("corner") => &[0, 2],
        Some("edge") => &[1],
        _ => &[0, 1, 2],
    };
    let tiles = wang_tiles(set, colours.len(), tileset.first_gid)?;
    let drawn: FxHashSet<WangId> = tiles.values().copied().collect();
    let (transforms, only_to_fill_gaps) = transformations(root)?;

    let (mut labelled, mut sources) = (TileSet::new(), Vec::new());
    for (&id, wang) in &tiles {
        let edge = |first: usize| places.iter().map(|place| wang[(first + place) % 8]).collect();
        let edges: [Vec<u8>; 4] = [7, 5, 3, 1].map(edge);
        let painted = wang.iter().filter_map(|colour| colour.checked_sub(1));
        let weight = painted.map(|colour| colours[usize::from(colour)]).product::<f64>();
        let (name, weight) = (format!("tile {id}"), weight * chances.get(&id).unwrap_or(&1.0));
        let useful = |pose: &Transform| !only_to_fill_gaps || !drawn.contains(&posed(wang, *pose));
        let added = match transforms.len() {
            1 => labelled.add_named(name, edges, weight).map(|_| 1),
            _ => (labelled.add_variants(
                &name,
                edges,
                weight,
                transforms.iter().copied().filter(useful),
            ))
            .map(|variants| variants.len()),
        };
        sources.extend(std::iter::repeat_n(id, added.map_err(|error| set.error(error))?));
    }
    let rules = labelled.compile().map_err(|error| set.error(error))?;
    (reading.report)(Stage::Compiled);
    let mut model = Model::new(&root.source.path, Topology::Square, rules)?;

    let layout = Layout::regular(Topology::Square, tileset.tile_size);
    let frame = Frame { layout, tilesets: vec![tileset.clone()], layers: vec![Layer::plain()] };
    let stacks = model.rules().tiles().zip(sources).map(|(tile, id)| {
        vec![(tileset.first_gid + id) | flips_of(model.rules().variant(tile).transform)]
    });
    let stacks = stacks.collect();
    name_colours(&mut model, set, &labelled);
    Ok(super::example::finish(reading, model, frame, stacks))
}

fn probability(element: Element) -> Result<f64> {
    match element.number::<f64>("probability")?.unwrap_or(1.0) {
        chance if chance.is_finite() && chance >= 0.0 => Ok(chance),
        chance => Err(element.error(format_args!("a probability cannot be {chance}"))),
    }
}

fn wang_tiles(set: Element, colours: usize, first_gid: u32) -> Result<IndexMap<u32, WangId>> {
    let read = |tile: Element| {
        let (id, text) = (tile.required_number::<u32>("tileid")?, tile.required("wangid")?);
        if id.saturating_add(first_gid) & FLIPS != 0 {
            return Err(tile.error(format_args!("no tile set has a tile {id}")));
        }
        if text.starts_with("0x") {
            return Err(
                tile.error("this Wang set is in an old form; save it with Tiled 1.5 or later")
            );
        }
        let colour = |text: &str| text.trim().parse().ok().filter(|&at| usize::from(at) <= colours);
        let wang = text.split(',').map(colour).collect::<Option<Vec<u8>>>();
        let wrong = || tile.error(format_args!("a wangid is 8 colour numbers from 0 to {colours}"));
        Ok((id, wang.and_then(|wang| wang.try_into().ok()).ok_or_else(wrong)?))
    };
    set.children("wangtile").map(read).collect()
}

/// The poses that the tile set permits, and whether tiles as drawn are preferred to them.
fn transformations(tileset: Element) -> Result<(Vec<Transform>, bool)> {
    let settings = tileset.child("transformations");
    let is_on =
        |key| Ok::<_, FormatError>(settings.map_or(Ok(None), |on| on.flag(key))? == Some(true));
    let (across, down, rotate) = (is_on("hflip")?, is_on("vflip")?, is_on("rotate")?);
    let permitted = |transform: &Transform| match (transform.turns, transform.mirrored) {
        (0, false) => true,
        (_, mirrored) if rotate => !mirrored || across || down,
        (0, true) => across,
        (2, mirrored) => down && (mirrored || across),
        _ => false,
    };
    let transforms = Transform::all(&Topology::Square.into()).filter(permitted).collect();
    Ok((transforms, is_on("preferuntransformed")?))
}

fn posed(wang: &WangId, transform: Transform) -> WangId {
    std::array::from_fn(|place| {
        let place = if transform.mirrored { 8 - place } else { place };
        wang[(place + 2 * usize::from(transform.turns)) % 8]
    })
}

/// Spells the edges with the colours' names, and tags each tile of one colour with its name.
fn name_colours(model: &mut Model, set: Element, labelled: &TileSet<Vec<u8>>) {
    let names = set.children("wangcolor").map(|colour| colour.text("name").unwrap_or_default());
    let names = [""].into_iter().chain(names).enumerate();
    let name = |(number, name): (usize, &str)| {
        if name.is_empty() { number.to_string() } else { name.to_owned() }
    };
    let names: Vec<String> = names.map(name).collect();
    let mut edges = Vec::new();
    for tile in labelled.tiles() {
        let spell =
            |edge: &Vec<u8>| edge.iter().map(|&at| names[usize::from(at)].clone()).collect();
        edges.push(tile.edges().iter().map(spell).collect());
        let first = tile.edges()[0][0];
        if first != 0 && tile.edges().iter().flatten().all(|&colour| colour == first) {
            model.add_tag(&names[usize::from(first)], [model.value(tile.id(), [0; 3])]);
        }
    }
    model.set_edges(edges);
}
