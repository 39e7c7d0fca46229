//! Tiled's maps and tile sets, as far as reading, drawing and writing all need them.

mod art;
mod example;
mod extras;
mod layer;
mod map;
mod revised;
mod saved;
mod tileset;
mod wang;
mod write;

use std::path::PathBuf;

use wfc_model::Result;
use wfc_render::{Atlas, Layout};
use wfc_tiles::Transform;

pub(crate) use self::extras::extra_in;
use self::layer::Layer;
use self::map::TiledMap;
pub(crate) use self::revised::{is_kept_by_revision, revised};
pub(crate) use self::saved::read_saved;
use self::tileset::{Image, Origin, Tileset};
pub(crate) use self::write::{bytes_per_cell, sheet_name, write_map, write_sheet};
use crate::rules::{Project, Reading, RulesFile};

pub(crate) fn read_rules(reading: Reading) -> Result<RulesFile> {
    match &reading.options.wang_set {
        _ if crate::files::extension(reading.name) == "tsx" => wang::read_tileset(reading),
        Some(name) => wang::read_from_map(reading, name),
        None => example::read(reading),
    }
}

/// How many layers of a map the rules fill.
fn layer_count(rules: &RulesFile) -> usize {
    rules.project::<Frame>().map_or(1, |frame| frame.layers.len())
}

impl Project for Frame {
    fn atlas(&self, rules: &RulesFile) -> Result<Atlas> {
        art::load(rules, self)
    }

    fn inputs(&self) -> Vec<PathBuf> {
        let images =
            self.tilesets.iter().flat_map(|set| set.sheet.iter().chain(set.images.values()));
        images.map(|image| image.path.clone()).collect()
    }
}

/// The bits of a global tile number (gid) that flip its tile.
pub(crate) const FLIP_X: u32 = 1 << 31;
pub(crate) const FLIP_Y: u32 = 1 << 30;
/// Swaps x and y before the other flips; turns a hexagon a sixth clockwise after them.
pub(crate) const FLIP_DIAGONAL: u32 = 1 << 29;
pub(crate) const TURN_THIRD: u32 = 1 << 28;
pub(crate) const FLIPS: u32 = FLIP_X | FLIP_Y | FLIP_DIAGONAL | TURN_THIRD;

/// The flip bits that transform a square tile.
pub(crate) fn flips_of(transform: Transform) -> u32 {
    let turns = [0, FLIP_DIAGONAL | FLIP_Y, FLIP_X | FLIP_Y, FLIP_DIAGONAL | FLIP_X];
    turns[usize::from(transform.turns % 4)] ^ if transform.mirrored { FLIP_X } else { 0 }
}

/// What the flip bits of a gid do to a square tile.
pub(crate) fn transform_of(gid: u32) -> Transform {
    let mut all = (0..8).map(|index| Transform { turns: index % 4, mirrored: index >= 4 });
    all.find(|&transform| flips_of(transform) == gid & FLIPS & !TURN_THIRD).unwrap_or_default()
}

/// All of a map but its cells.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub(crate) layout: Layout,
    /// In order of their first gid.
    pub(crate) tilesets: Vec<Tileset>,
    pub(crate) layers: Vec<Layer>,
}

impl Frame {
    /// Which tile set a gid is in, and the tile's number there. Gid 0 is in none.
    pub(crate) fn locate(&self, gid: u32) -> Option<(usize, u32)> {
        let gid = gid & !FLIPS;
        let index = self.tilesets.partition_point(|set| set.first_gid <= gid).checked_sub(1)?;
        Some((index, gid - self.tilesets[index].first_gid))
    }

    /// A gid as another map numbers it. Tile sets are matched by name.
    pub(crate) fn renumbered(&self, gid: u32, to: &Self) -> Option<u32> {
        let Some((index, id)) = self.locate(gid) else { return Some(0) };
        let mut candidates = to.tilesets.get(index).into_iter().chain(&to.tilesets);
        let same = candidates.find(|set| set.name == self.tilesets[index].name)?;
        Some((same.first_gid + id) | (gid & FLIPS))
    }

    /// The class that the author gave a tile.
    pub(crate) fn class(&self, gid: u32) -> Option<&str> {
        let (set, id) = self.locate(gid)?;
        self.tilesets[set].classes.get(&id).map(String::as_str)
    }

    /// A name for the tiles in one cell of each layer, such as `tile 4+tile 17 hv`.
    pub(crate) fn name(&self, stack: &[u32]) -> String {
        let name = |&gid: &u32| {
            let letters = [(FLIP_X, 'h'), (FLIP_Y, 'v'), (FLIP_DIAGONAL, 'd'), (TURN_THIRD, 'r')];
            let flips = letters.iter().filter(|(bit, _)| gid & bit != 0).map(|(_, letter)| letter);
            let flips: String = flips.collect();
            let name = match self.locate(gid) {
                None => "empty".to_owned(),
                Some((_, id)) if self.tilesets.len() == 1 => format!("tile {id} {flips}"),
                Some(_) => format!("gid {} {flips}", gid & !FLIPS),
            };
            name.trim_end().to_owned()
        };
        let used = trimmed(stack).len().max(1);
        stack.iter().take(used).map(name).collect::<Vec<_>>().join("+")
    }
}

/// A stack without its empty top layers.
pub(crate) fn trimmed(stack: &[u32]) -> &[u32] {
    &stack[..stack.iter().rposition(|&gid| gid != 0).map_or(0, |last| last + 1)]
}

/// The first `layers` of a stack, [`trimmed`].
pub(crate) fn lowest(stack: &[u32], layers: usize) -> &[u32] {
    trimmed(&stack[..layers.min(stack.len())])
}
