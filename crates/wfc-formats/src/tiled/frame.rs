//! All of a map but its cells.

use std::path::PathBuf;

use wfc_grid::{Stagger, Topology};
use wfc_model::{Colour, Result, choose, parse_colour};
use wfc_render::{Atlas, Layout};

use super::document::Node;
use super::gid::{FLIPS, trimmed, with_flips};
use super::tileset::Tileset;
use crate::files::Files;
use crate::rules::{Project, RulesFile};

#[derive(Clone, Debug)]
pub(super) struct Frame {
    pub(super) orientation: Orientation,
    pub(super) topology: Topology,
    pub(super) layout: Layout,
    /// In order of their first gid.
    pub(super) tilesets: Vec<Tileset>,
    /// The tile layers, from the bottom up, whatever groups they are in.
    pub(super) layers: Vec<Layer>,
    /// The `<map>` with its settings, tile sets, groups and tile layers, from which a new one starts.
    pub(super) skeleton: Node,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Orientation {
    Orthogonal,
    Isometric,
    /// Diamonds in staggered lines. They are taken for hexagons with two sides of no length.
    Staggered,
    Hexagonal,
}

/// How a tile layer looks, with the settings of the groups that it is in.
#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub(super) name: String,
    pub(super) opacity: f64,
    pub(super) visible: bool,
    pub(super) offset: [f64; 2],
    /// What red, green, blue and alpha are multiplied by.
    pub(super) tint: [f64; 4],
}

impl Frame {
    pub(super) fn of(files: &dyn Files, map: &Node) -> Result<Self> {
        let orientation = Orientation::of(map)?;
        let topology = match orientation {
            Orientation::Orthogonal | Orientation::Isometric => Topology::Square,
            Orientation::Staggered | Orientation::Hexagonal => Topology::Hex(stagger(map)),
        };
        let length = |key| {
            map.required_number::<std::num::NonZeroU16>(key).map(|length| length.get().into())
        };
        let order = map.word("renderorder");
        let layout = Layout {
            cell: [length("tilewidth")?, length("tileheight")?],
            hex_side: match orientation {
                Orientation::Hexagonal => map.number::<u16>("hexsidelength")?.unwrap_or(0).into(),
                _ => 0,
            },
            isometric: orientation == Orientation::Isometric,
            reversed: [order.starts_with("left"), order.ends_with("up")],
        };
        let tilesets = map.all("tileset").map(|set| Tileset::of_map(files, set));
        let mut tilesets = tilesets.collect::<Result<Vec<_>>>()?;
        tilesets.sort_by_key(|set| set.first_gid);

        let mut layers = Vec::new();
        Layer::default().collect_within(map, &mut layers)?;
        Ok(Self { orientation, topology, layout, tilesets, layers, skeleton: skeleton(map) })
    }

    /// Which tile set a gid is in, and the tile's number there. Gid 0 is in none.
    #[inline]
    pub(super) fn locate(&self, gid: u32) -> Option<(usize, u32)> {
        let gid = gid & !FLIPS;
        let index = self.tilesets.partition_point(|set| set.first_gid <= gid).checked_sub(1)?;
        Some((index, gid - self.tilesets[index].first_gid))
    }

    /// A gid as another map numbers it. Tile sets are matched by name.
    pub(super) fn renumbered(&self, gid: u32, to: &Self) -> Option<u32> {
        let Some((index, id)) = self.locate(gid) else { return Some(0) };
        let mut candidates = to.tilesets.get(index).into_iter().chain(&to.tilesets);
        let same = candidates
            .find(|set| set.name == self.tilesets[index].name && set.unreadable.is_none())?;
        Some((same.first_gid + id) | (gid & FLIPS))
    }

    /// The class that the author gave a tile.
    pub(super) fn class(&self, gid: u32) -> Option<&str> {
        let (set, id) = self.locate(gid)?;
        self.tilesets[set].tiles.get(&id)?.class.as_deref()
    }

    /// The probability that the author gave a tile, which is 1 by default.
    pub(super) fn probability(&self, gid: u32) -> f64 {
        let tile = self.locate(gid).and_then(|(set, id)| self.tilesets[set].tiles.get(&id));
        tile.map_or(1.0, |tile| tile.probability)
    }

    /// A name for the tiles in one cell of each layer, such as `tile 4+tile 17 hv`.
    pub(super) fn name(&self, stack: &[u32]) -> String {
        let has_one_set = self.tilesets.iter().filter(|set| set.has_tiles()).nth(1).is_none();
        let name = |&gid: &u32| match self.locate(gid) {
            None => "empty".to_owned(),
            Some((set, id)) if has_one_set && self.tilesets[set].has_tiles() => {
                with_flips(format!("tile {id}"), gid)
            }
            Some(_) => with_flips(format!("gid {}", gid & !FLIPS), gid),
        };
        let used = trimmed(stack).len().max(1);
        stack.iter().take(used).map(name).collect::<Vec<_>>().join("+")
    }
}

impl Project for Frame {
    fn atlas(&self, rules: &RulesFile) -> Result<Atlas> {
        super::art::read(rules, self)
    }

    fn inputs(&self) -> Vec<PathBuf> {
        self.tilesets.iter().flat_map(Tileset::files).collect()
    }
}

impl Orientation {
    fn of(map: &Node) -> Result<Self> {
        let Some(name) = map.get("orientation") else { return Ok(Self::Orthogonal) };
        let all = [Self::Orthogonal, Self::Isometric, Self::Staggered, Self::Hexagonal];
        choose("orientation", &name, all, Self::name).map_err(|error| map.error(error))
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Orthogonal => "orthogonal",
            Self::Isometric => "isometric",
            Self::Staggered => "staggered",
            Self::Hexagonal => "hexagonal",
        }
    }
}

fn stagger(map: &Node) -> Stagger {
    match (map.has("staggeraxis", "x"), map.has("staggerindex", "even")) {
        (true, true) => Stagger::EvenColumns,
        (true, false) => Stagger::OddColumns,
        (false, true) => Stagger::EvenRows,
        (false, false) => Stagger::OddRows,
    }
}

impl Default for Layer {
    fn default() -> Self {
        Self { name: String::new(), opacity: 1.0, visible: true, offset: [0.0; 2], tint: [1.0; 4] }
    }
}

impl Layer {
    /// Adds the tile layers under `parent`, which looks like this.
    fn collect_within(&self, parent: &Node, layers: &mut Vec<Self>) -> Result<()> {
        for child in &parent.children {
            match child.name.as_str() {
                "layer" => layers.push(self.inherited_by(child)?),
                "group" => self.inherited_by(child)?.collect_within(child, layers)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn inherited_by(&self, node: &Node) -> Result<Self> {
        let number =
            |key, usual| Ok::<f64, wfc_model::FormatError>(node.number(key)?.unwrap_or(usual));
        if number("x", 0.0)? != 0.0 || number("y", 0.0)? != 0.0 {
            return Err(node.error("a layer's x and y must be 0; move it by its offset, in Tiled"));
        }
        let tint = colour(node, "tintcolor")?.unwrap_or([255; 4]);
        Ok(Self {
            name: node.word("name"),
            opacity: self.opacity * number("opacity", 1.0)?.clamp(0.0, 1.0),
            visible: self.visible && node.flag("visible")?.unwrap_or(true),
            offset: [
                self.offset[0] + number("offsetx", 0.0)?,
                self.offset[1] + number("offsety", 0.0)?,
            ],
            tint: [0, 1, 2, 3].map(|channel| self.tint[channel] * f64::from(tint[channel]) / 255.0),
        })
    }
}

/// A colour as Tiled writes it: with or without `#`, and with any alpha first.
pub(super) fn colour(node: &Node, key: &str) -> Result<Option<Colour>> {
    let text = node.word(key);
    let digits = text.trim_start_matches('#');
    let (alpha, rest) =
        digits.split_at_checked(2).filter(|_| digits.len() == 8).unwrap_or(("", digits));
    match parse_colour(&format!("#{rest}{alpha}")) {
        None if !text.is_empty() => {
            Err(node.error(format_args!("{key}=\"{text}\" is not a colour")))
        }
        colour => Ok(colour),
    }
}

/// A map or group without what belongs to one place in it: cells, objects and image layers.
fn skeleton(node: &Node) -> Node {
    let mut bare = node.without_children();
    for child in &node.children {
        match child.name.as_str() {
            "objectgroup" | "imagelayer" | "editorsettings" | "data" => {}
            "layer" => bare.children.push(skeleton(child)),
            "group" => {
                let group = skeleton(child);
                if group.child("layer").or(group.child("group")).is_some() {
                    bare.children.push(group);
                }
            }
            _ => bare.children.push(child.clone()),
        }
    }
    bare
}
