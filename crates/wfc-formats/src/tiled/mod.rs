//! Tiled's maps and tile sets, as XML or JSON.

mod art;
mod document;
mod example;
mod frame;
mod gid;
mod map;
mod merge;
mod parts;
mod saved;
mod tileset;
mod wang;
mod write;

use wfc_model::{Result, bail};

use self::document::Node;
pub(crate) use self::document::is_tiled_json;
use self::frame::Frame;
use self::map::TiledMap;
pub(crate) use self::saved::read_saved;
pub(crate) use self::write::{
    bytes_per_cell, check_sheet_is_ours, extra_in, is_kept_by_revision, is_map_file, revised,
    sheet_name, write_map, write_sheet,
};
use crate::files::extension;
use crate::rules::{Reading, RulesFile};

pub(crate) fn read_rules(reading: Reading) -> Result<RulesFile> {
    let source = reading.source()?;
    if extension(reading.name) == "json" && !is_tiled_json(&source) {
        bail!("this is not a map or tile set from Tiled, the only JSON that can serve as rules");
    }
    let root = Node::parse(&source)?;
    if root.name == "tileset" {
        return wang::read_from_tileset(reading, root);
    }
    let map = TiledMap::of(&**reading.files, root)?;
    match &reading.options.wang_set {
        Some(name) => wang::read_from_map(reading, map, name),
        None => example::read(reading, map),
    }
}

/// How many layers of a map the rules fill.
fn layer_count(rules: &RulesFile) -> usize {
    rules.project::<Frame>().map_or(rules.layered().layers().count(), |frame| frame.layers.len())
}
