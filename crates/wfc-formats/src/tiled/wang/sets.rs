//! The Wang sets of a tile set, in today's form and the two older ones.

use wfc_model::Result;

use crate::tiled::document::Node;
use crate::tiled::gid::{FLIP_DIAGONAL, FLIP_X, FLIP_Y, FLIPS};
use crate::tiled::tileset::{Tileset, probability};

/// What Tiled calls the set that it makes of terrain types.
const TERRAINS: &str = "Terrains";

/// Colours clockwise from the top edge, edges and corners in turn. 0 is no colour.
pub(super) type WangId = [u8; 8];

#[derive(Debug)]
pub(super) struct WangSet {
    pub(super) has_corners: bool,
    pub(super) has_edges: bool,
    /// Colour 1 is the first.
    pub(super) colours: Vec<WangColour>,
    /// Each tile's gid, with its colours.
    pub(super) tiles: indexmap::IndexMap<u32, WangId>,
}

#[derive(Debug)]
pub(super) struct WangColour {
    pub(super) name: String,
    pub(super) probability: f64,
    /// What Tiled paints it with.
    pub(super) colour: Option<wfc_model::Colour>,
}

/// A set that has not been read yet.
#[derive(Clone, Debug)]
pub(super) struct Listed<'a> {
    pub(super) name: String,
    pub(super) tileset: &'a Tileset,
    pub(super) node: &'a Node,
}

pub(super) fn list(tileset: &Tileset) -> impl Iterator<Item = Listed<'_>> {
    let terrains = tileset.node.all("terraintypes").map(|node| (TERRAINS.to_owned(), node));
    let sets = tileset.node.all("wangsets").flat_map(|sets| sets.all("wangset"));
    let all = terrains.chain(sets.map(|node| (node.word("name"), node)));
    all.map(move |(name, node)| Listed { name, tileset, node })
}

impl Listed<'_> {
    pub(super) fn is_empty(&self) -> bool {
        match self.node.name.as_str() {
            "wangset" => self.node.child("wangtile").is_none(),
            _ => self.tileset.node.all("tile").all(|tile| tile.get("terrain").is_none()),
        }
    }

    pub(super) fn read(&self) -> Result<WangSet> {
        if self.is_empty() {
            return Err(self.node.error("this Wang set has no tiles; paint some in Tiled"));
        }
        if self.node.name == "wangset" { self.read_wang_set() } else { self.read_terrains() }
    }

    fn colours(&self, element: &str) -> Result<Vec<WangColour>> {
        let colour = |node: &Node| {
            let colour = wfc_model::parse_colour(&node.word("color"));
            Ok(WangColour { name: node.word("name"), probability: probability(node)?, colour })
        };
        self.node.all(element).map(colour).collect()
    }

    fn gid(&self, tile: &Node, key: &str) -> Result<u32> {
        let id = tile.required_number::<u32>(key)?;
        match id.saturating_add(self.tileset.first_gid) {
            gid if gid & FLIPS == 0 => Ok(gid),
            _ => Err(tile.error(format_args!("no tile set has a tile {id}"))),
        }
    }

    fn read_wang_set(&self) -> Result<WangSet> {
        // Before Tiled 1.5, edges and corners had colours of their own, each counted from 1.
        let (edges, corners) = (self.colours("wangedgecolor")?, self.colours("wangcornercolor")?);
        let mut colours = self.colours("wangcolor")?;
        let is_old = colours.is_empty() && edges.len() + corners.len() > 0;
        let [of_edges, of_corners] = match is_old {
            true => [0..edges.len(), edges.len()..edges.len() + corners.len()],
            false => [0..colours.len(), 0..colours.len()],
        };
        let has_edges = !of_edges.is_empty() && !self.node.has("type", "corner");
        let has_corners = !of_corners.is_empty() && !self.node.has("type", "edge");
        colours.extend(edges.into_iter().chain(corners).filter(|_| is_old));

        let mut tiles = indexmap::IndexMap::new();
        for tile in self.node.all("wangtile") {
            let most = of_edges.len().max(of_corners.len());
            let wrong =
                || tile.error(format_args!("a wangid is 8 colour numbers from 0 to {most}"));
            let mut id = parse_wang_id(&tile.word("wangid")).ok_or_else(wrong)?;
            for (place, colour) in id.iter_mut().enumerate() {
                let (own, is_used) = if place % 2 == 0 {
                    (&of_edges, has_edges)
                } else {
                    (&of_corners, has_corners)
                };
                *colour = match usize::from(*colour) {
                    number if number == 0 || !is_used => 0,
                    number if number <= own.len() => {
                        (own.start + number).try_into().map_err(|_| wrong())?
                    }
                    _ => return Err(wrong()),
                };
            }
            let mut gid = self.gid(tile, "tileid")?;
            for (key, bit) in [("hflip", FLIP_X), ("vflip", FLIP_Y), ("dflip", FLIP_DIAGONAL)] {
                gid |= if tile.flag(key)? == Some(true) { bit } else { 0 };
            }
            tiles.insert(gid, id);
        }
        Ok(WangSet { has_corners, has_edges: has_edges || !has_corners, colours, tiles })
    }

    fn read_terrains(&self) -> Result<WangSet> {
        let colours = self.colours("terrain")?;
        let mut tiles = indexmap::IndexMap::new();
        for tile in self.tileset.node.all("tile").filter(|tile| tile.get("terrain").is_some()) {
            let corner = |text: &str| match text.trim() {
                "" | "-1" => Some(0),
                digits => digits
                    .parse::<u8>()
                    .ok()
                    .filter(|&at| usize::from(at) < colours.len())?
                    .checked_add(1),
            };
            let corners = tile.word("terrain").split(',').map(corner).collect::<Option<Vec<u8>>>();
            let Some(&[top_left, top_right, bottom_left, bottom_right]) = corners.as_deref() else {
                let count = colours.len();
                return Err(tile.error(format_args!(
                    "a terrain is 4 corners, each empty or a number below {count}"
                )));
            };
            tiles.insert(
                self.gid(tile, "id")?,
                [0, top_right, 0, bottom_right, 0, bottom_left, 0, top_left],
            );
        }
        Ok(WangSet { has_corners: true, has_edges: false, colours, tiles })
    }
}

/// Eight numbers, or before Tiled 1.5 eight hex digits from the last to the first.
fn parse_wang_id(text: &str) -> Option<WangId> {
    if let Some(digits) = text.strip_prefix("0x") {
        let id = u32::from_str_radix(digits, 16).ok()?;
        return Some(std::array::from_fn(|place| (id >> (4 * place) & 15) as u8));
    }
    let numbers = text.split(',').map(|number| number.trim().parse().ok());
    numbers.collect::<Option<Vec<u8>>>()?.try_into().ok()
}
