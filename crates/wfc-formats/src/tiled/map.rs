//! A map's tile layers.

use wfc_grid::{Region, Shape};
use wfc_model::{Result, Window, bail};

use super::document::{Cells, Node};
use super::frame::{Frame, Orientation};
use super::gid::{FLIPS, TURN_THIRD};
use crate::files::{Files, check_input_size};

/// The map's properties that say how it was made.
pub(super) const OWN_PROPERTIES: [&str; 7] =
    ["seed", "wrap_x", "wrap_y", "origin_x", "origin_y", "bound_x", "bound_y"];

/// Tiled counts in 32 bits, which must hold the far side of a chunk too.
const MAX_CHUNK_COORDINATE: i64 = 1 << 30;

#[derive(Debug)]
pub(super) struct TiledMap {
    pub(super) frame: Frame,
    pub(super) root: Node,
    /// The cells of a finite map.
    pub(super) bounds: Option<Region>,
    pub(super) wrap: [bool; 3],
    pub(super) seed: Option<u64>,
    pub(super) window: Option<Window>,
}

/// A rectangle of one layer: all of it, if the map is finite.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chunk<'a> {
    pub(super) layer: usize,
    pub(super) region: Region,
    pub(super) gids: &'a [u32],
    node: &'a Node,
}

/// A rectangle of a map, with every layer.
#[derive(Debug)]
pub(super) struct Part {
    pub(super) region: Region,
    pub(super) shape: Shape,
    layers: usize,
    /// Cell by cell, the gid in each layer.
    gids: Vec<u32>,
}

impl Part {
    /// Each cell's gids, from the bottom layer up.
    pub(super) fn stacks(&self) -> impl ExactSizeIterator<Item = &[u32]> + Clone {
        self.gids.chunks_exact(self.layers)
    }
}

impl TiledMap {
    pub(super) fn of(files: &dyn Files, root: Node) -> Result<Self> {
        let root = root.expect("map")?;
        let frame = Frame::of(files, &root)?;
        let bounds = match root.flag("infinite")? {
            Some(true) => None,
            _ => {
                let size = [root.required_number("width")?, root.required_number("height")?, 1];
                Some(Shape::new(frame.topology, size).map_err(|error| root.error(error))?.region())
            }
        };
        let property = |name: &str| Some(root.property(name)?.word("value"));
        let wraps = |name| property(name).is_some_and(|value| value == "true");
        let origin = ["origin_x", "origin_y"].map(|name| property(name)?.parse().ok());
        let bound = |name| property(name)?.parse().ok();
        let window = origin[0].zip(origin[1]).map(|(x, y)| Window {
            origin: [x, y, 0],
            bounds: [bound("bound_x"), bound("bound_y"), None],
        });
        let seed = property("seed").and_then(|seed| seed.parse().ok());
        let wrap = [wraps("wrap_x"), wraps("wrap_y"), false];
        Ok(Self { frame, root, bounds, wrap, seed, window })
    }

    /// The chunks of every tile layer, of which there must be one.
    pub(super) fn chunks(&self) -> Result<Vec<Chunk<'_>>> {
        let mut layers = Vec::new();
        collect_layers(&self.root, &mut layers);
        if layers.is_empty() {
            return Err(self.root.error("the map has no tile layer"));
        }
        let mut chunks = Vec::new();
        for (layer, node) in layers.into_iter().enumerate() {
            let data =
                node.child("data").ok_or_else(|| node.error("<layer> has no <data> element"))?;
            for holder in data.all("chunk").chain([data]) {
                let Some(Cells::Gids { gids, width }) = &holder.cells else { continue };
                let at = |key| holder.number::<i32>(key).map(|at| i64::from(at.unwrap_or(0)));
                let size = [*width as u32, gids.len().checked_div(*width).unwrap_or(0) as u32, 1];
                let region = Region { origin: [at("x")?, at("y")?, 0], size };
                if region.origin.iter().any(|at| at.abs() > MAX_CHUNK_COORDINATE) {
                    return Err(holder.error("this chunk is more than 2^30 cells from the origin"));
                }
                chunks.push(Chunk { layer, region, gids, node });
            }
        }
        Ok(chunks)
    }

    /// What these chunks hold within a region. Fails for a tile that no tile set has.
    pub(super) fn part(&self, chunks: &[Chunk], region: Region) -> Result<Part> {
        let layers = self.frame.layers.len();
        let size = check_input_size(4 * region.volume() as u128 * layers as u128);
        size.map_err(|error| self.root.error(error))?;
        let mut gids = vec![0; region.volume() * layers];
        let mut last = (0, 0);
        for chunk in chunks {
            let shared = chunk.region.overlap(&region);
            for start in shared.rows() {
                let (Some(from), Some(to)) = (chunk.region.index_of(start), region.index_of(start))
                else {
                    continue;
                };
                let row = &chunk.gids[from..][..shared.size[0] as usize];
                for (stack, &gid) in gids[to * layers..].chunks_exact_mut(layers).zip(row) {
                    if gid != last.0 {
                        last = (gid, self.checked(gid).map_err(|error| chunk.blame(error))?);
                    }
                    stack[chunk.layer] = last.1;
                }
            }
        }
        Ok(Part { region, shape: region.shape(self.frame.topology)?, layers, gids })
    }

    /// A gid without the bits that mean nothing in this map.
    #[inline]
    fn checked(&self, gid: u32) -> Result<u32> {
        let unused = if self.frame.orientation == Orientation::Hexagonal { 0 } else { TURN_THIRD };
        match self.frame.locate(gid) {
            None if gid & !FLIPS == 0 => Ok(0),
            None => bail!("gid {} is in no tile set", gid & !FLIPS),
            Some((set, _)) => match &self.frame.tilesets[set].unreadable {
                Some(error) => Err(error.clone()),
                None => Ok(gid & !unused),
            },
        }
    }
}

impl Chunk<'_> {
    fn blame(&self, error: wfc_model::FormatError) -> wfc_model::FormatError {
        if error.path().is_some() { error } else { self.node.error(error) }
    }
}

fn collect_layers<'a>(parent: &'a Node, layers: &mut Vec<&'a Node>) {
    for child in &parent.children {
        match child.name.as_str() {
            "layer" => layers.push(child),
            "group" => collect_layers(child, layers),
            _ => {}
        }
    }
}

/// Visits the tile layers from the bottom up, each with its number.
pub(super) fn visit_layers(
    parent: &mut Node,
    next: &mut usize,
    visit: &mut impl FnMut(usize, &mut Node),
) {
    for child in &mut parent.children {
        if child.name == "layer" {
            visit(*next, child);
            *next += 1;
        } else if child.name == "group" {
            visit_layers(child, next, visit);
        }
    }
}
