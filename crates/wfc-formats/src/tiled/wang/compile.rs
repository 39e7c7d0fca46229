//! A Wang set as rules.

use rustc_hash::FxHashSet;
use wfc_grid::{Compass, Topology};
use wfc_model::{Band, ConstraintSpec, Model, Origin, Result};
use wfc_tiles::{TileSet, Transform};

use super::sets::{WangId, WangSet};
use crate::tiled::document::Node;
use crate::tiled::frame::{Frame, Orientation};
use crate::tiled::gid::{FLIP_X, FLIP_Y, FLIPS, flips_of};

const NO_COLOUR: WangId = [0; 8];

/// The set's tiles, labelled, and the gid of each.
pub(super) struct Compiler<'a> {
    set: &'a WangSet,
    frame: &'a Frame,
    /// For each side of a cell, the places of a [`WangId`] that lie along it.
    sides: Vec<Vec<usize>>,
    labelled: TileSet<Vec<u8>>,
    gids: Vec<u32>,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(set: &'a WangSet, frame: &'a Frame) -> Self {
        let compass = Compass::from(frame.topology);
        let is_used =
            |place: &usize| if place.is_multiple_of(2) { set.has_edges } else { set.has_corners };
        let places = |side| {
            places(frame.topology, compass.name(side)).iter().copied().filter(is_used).collect()
        };
        let sides = compass.sides().map(places).collect();
        Self {
            set,
            frame,
            sides,
            labelled: TileSet::with_compass(frame.topology),
            gids: Vec::new(),
        }
    }

    fn edges(&self, id: &WangId) -> Vec<Vec<u8>> {
        self.sides.iter().map(|places| places.iter().map(|&place| id[place]).collect()).collect()
    }

    /// Adds the tiles, with the turns and mirrors that their `tileset` permits.
    pub(super) fn add_tiles(&mut self, tileset: &Node) -> Result<()> {
        let (transforms, only_to_fill_gaps) = transformations(tileset)?;
        let painted: FxHashSet<WangId> = self.set.tiles.values().copied().collect();
        let is_useful = |id: &WangId| !only_to_fill_gaps || !painted.contains(id);
        for (&gid, id) in &self.set.tiles {
            let colours = id.iter().filter_map(|colour| colour.checked_sub(1));
            let weight = colours
                .map(|colour| self.set.colours[usize::from(colour)].probability)
                .product::<f64>();
            let weight = weight * self.frame.probability(gid);
            if transforms.len() == 1 || gid & FLIPS != 0 {
                self.add(gid, id, weight)?;
            } else if self.frame.orientation == Orientation::Orthogonal {
                let useful =
                    transforms.iter().copied().filter(|&by| is_useful(&transformed(id, by)));
                let added = self.labelled.add_variants(
                    &self.frame.name(&[gid]),
                    self.edges(id),
                    weight,
                    useful,
                )?;
                self.gids.extend(added.iter().map(|_| gid));
            } else {
                let mut seen = FxHashSet::default();
                for (flips, image) in transforms.iter().filter_map(|&by| flipped_diamond(id, by)) {
                    let is_new = !self.set.tiles.contains_key(&(gid | flips)) && is_useful(&image);
                    if (flips == 0 || is_new) && seen.insert(image) {
                        self.add(gid | flips, &image, weight)?;
                    }
                }
            }
        }
        if self.fades_to_nothing() && !painted.contains(&NO_COLOUR) {
            self.add(0, &NO_COLOUR, 1.0)?;
        }
        Ok(())
    }

    fn add(&mut self, gid: u32, id: &WangId, weight: f64) -> Result<()> {
        self.labelled.add_named(self.frame.name(&[gid]), self.edges(id), weight)?;
        self.gids.push(gid);
        Ok(())
    }

    /// Whether a tile has no colour along a whole side, where an empty cell would fit.
    fn fades_to_nothing(&self) -> bool {
        let is_bare =
            |id: &WangId, edge: usize| [7, 0, 1].iter().all(|step| id[(edge + step) % 8] == 0);
        self.set.tiles.values().any(|id| [0, 2, 4, 6].into_iter().any(|edge| is_bare(id, edge)))
    }

    /// The model, and the stack of each of its values.
    pub(super) fn finish(self, source: &std::path::Path) -> Result<(Model, Vec<Vec<u32>>)> {
        let mut model = Model::new(source, self.frame.topology, self.labelled.compile()?)?;
        let name = |&colour: &u8| {
            let own = colour
                .checked_sub(1)
                .map(|index| self.set.colours[usize::from(index)].name.clone());
            own.filter(|name| !name.is_empty()).unwrap_or_else(|| colour.to_string())
        };
        let (mut edges, mut stacks) = (Vec::new(), Vec::new());
        // No colour is a terrain too, and comes first.
        let parts = std::iter::once(1.0).chain(self.set.colours.iter().map(|it| it.probability));
        let mut terrains: Vec<_> = parts.map(|part| Band { tiles: Vec::new(), part }).collect();
        for (tile, gid) in self.labelled.tiles().iter().zip(self.gids) {
            edges.push(tile.edges().iter().map(|edge| edge.iter().map(name).collect()).collect());
            stacks.push(vec![gid | flips_of(model.rules().variant(tile.id()).transform)]);
            // A colour's name stands for the tiles that are wholly of it.
            let mut colours = tile.edges().iter().flatten();
            if let Some(first) = colours.next().filter(|&first| colours.all(|other| other == first))
            {
                let value = model.value(tile.id(), [0; 3]);
                terrains[usize::from(*first)].tiles.push(model.value_name(value).to_owned());
                if *first != 0 {
                    model.add_tag(&name(first), [value]);
                }
            }
        }
        model.set_edges(edges);
        // Edges alone make paths and fences, which have no inside to be a patch.
        terrains.retain(|terrain| !terrain.tiles.is_empty() && terrain.part > 0.0);
        if self.set.has_corners && terrains.len() > 1 {
            let origin = Origin { file: source.to_owned(), line: 1 };
            model.add_constraint(ConstraintSpec::Terrain { terrains }, origin)?;
        }
        Ok((model, stacks))
    }
}

/// The places along a side, clockwise. A diamond's top edge faces north-east, and in staggered lines
/// it meets two of its six neighbours only at a corner.
fn places(topology: Topology, side: &str) -> &'static [usize] {
    match (topology, side) {
        (Topology::Square, "north") | (_, "northeast") => &[7, 0, 1],
        (Topology::Square, "east") | (_, "southeast") => &[1, 2, 3],
        (Topology::Square, "south") | (_, "southwest") => &[3, 4, 5],
        (Topology::Square, "west") | (_, "northwest") => &[5, 6, 7],
        (_, "east") => &[1],
        (_, "south") => &[3],
        (_, "west") => &[5],
        _ => &[7],
    }
}

/// The transforms that the tile set permits, and whether untransformed tiles are preferred to them.
fn transformations(tileset: &Node) -> Result<(Vec<Transform>, bool)> {
    let settings = tileset.child("transformations");
    let is_on = |key| settings.map_or(Ok(None), |on| on.flag(key)).map(|flag| flag == Some(true));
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

fn transformed(id: &WangId, transform: Transform) -> WangId {
    std::array::from_fn(|place| {
        let place = if transform.mirrored { 8 - place } else { place };
        id[(place + 2 * usize::from(transform.turns)) % 8]
    })
}

/// The flip bits of a transform of a diamond's art, and the colours that it then has. Flips mirror
/// it in its diagonals, and on its side it would not fit its cell.
fn flipped_diamond(id: &WangId, transform: Transform) -> Option<(u32, WangId)> {
    let flips = Some(flips_of(transform)).filter(|flips| flips & !(FLIP_X | FLIP_Y) == 0)?;
    let image = std::array::from_fn(|place| {
        let place = if flips & FLIP_X != 0 { (14 - place) % 8 } else { place };
        id[if flips & FLIP_Y != 0 { (10 - place) % 8 } else { place }]
    });
    Some((flips, image))
}
