//! Several example maps in the terms of the first, whose frame gains what the others have.

use wfc_model::{Result, bail};

use super::document::Node;
use super::example::Cells;
use super::frame::Frame;
use super::gid::{FLIPS, TURN_THIRD};
use super::map::TiledMap;
use super::tileset::Tileset;
use crate::files::Files;

pub(super) struct Merged {
    frame: Frame,
    /// Each with the number of layers that its map has.
    maps: Vec<(Cells, usize)>,
    /// The highest gid so far, without flips.
    highest: u32,
}

impl Merged {
    pub(super) fn new(first: &TiledMap) -> Result<Self> {
        let mut merged = Self { frame: first.frame.clone(), maps: Vec::new(), highest: 0 };
        merged.add_cells(first, |gid| gid)?;
        Ok(merged)
    }

    /// Layers are matched from the bottom up, and tile sets by their names and pictures.
    pub(super) fn add(&mut self, files: &dyn Files, map: &TiledMap) -> Result<()> {
        let describe = |frame: &Frame| {
            let [across, down] = frame.layout.cell;
            format!("{across}x{down} {} tiles", frame.orientation.name())
        };
        let (own, first) = (describe(&map.frame), describe(&self.frame));
        if own != first {
            let cause =
                format!("this map has {own}, and the first example has {first}; all must be alike");
            return Err(map.root.error(cause));
        }
        let first_gids =
            map.frame.tilesets.iter().map(|set| self.first_gid(files, set, &map.frame));
        let first_gids = first_gids.collect::<Result<Vec<_>>>()?;
        for layer in map.frame.layers.iter().skip(self.frame.layers.len()) {
            self.frame.skeleton.children.push(Node::new("layer").with("name", &layer.name));
            self.frame
                .layers
                .push(super::frame::Layer { name: layer.name.clone(), ..Default::default() });
        }
        self.add_cells(map, |gid| match map.frame.locate(gid) {
            Some((set, id)) => (first_gids[set] + id) | (gid & FLIPS),
            None => 0,
        })
    }

    fn add_cells(&mut self, map: &TiledMap, renumbered: impl Fn(u32) -> u32) -> Result<()> {
        for part in map.parts()? {
            let gids: Vec<u32> = part.stacks().flatten().map(|&gid| renumbered(gid)).collect();
            self.highest = gids.iter().map(|gid| gid & !FLIPS).fold(self.highest, u32::max);
            self.maps.push((Cells { shape: part.shape, gids }, map.frame.layers.len()));
        }
        Ok(())
    }

    /// Where a tile set of `from` starts here. It is added if it is new.
    fn first_gid(&mut self, files: &dyn Files, set: &Tileset, from: &Frame) -> Result<u32> {
        let real =
            |set: &Tileset| Vec::from_iter(set.files().map(|name| files.real_name(&name)).last());
        let is_same = |known: &&Tileset| known.name == set.name && real(known) == real(set);
        if let Some(known) = self.frame.tilesets.iter().find(is_same) {
            return Ok(known.first_gid);
        }
        let end = |set: &Tileset| {
            let count = set.node.number::<u32>("tilecount").ok().flatten().unwrap_or(0);
            let listed = set.tiles.keys().next_back().map_or(1, |last| last.saturating_add(1));
            set.first_gid.saturating_add(count.max(listed))
        };
        let first_gid = self.frame.tilesets.iter().map(end).fold(self.highest + 1, u32::max);
        let mut added = set.clone();
        added.first_gid = first_gid;
        if end(&added) >= TURN_THIRD {
            bail!(TooLarge, "the examples' tile sets have more tiles than a Tiled map can number");
        }
        let is_it = |node: &&Node| node.number("firstgid").ok().flatten() == Some(set.first_gid);
        let element = from.skeleton.all("tileset").find(is_it).cloned();
        let children = &mut self.frame.skeleton.children;
        let after =
            children.iter().rposition(|child| child.name == "tileset").map_or(0, |last| last + 1);
        children.splice(after..after, element.map(|element| element.with("firstgid", first_gid)));
        self.frame.tilesets.push(added);
        Ok(first_gid)
    }

    /// The frame, and each map with a gid for every layer of it.
    pub(super) fn finish(self) -> (Frame, Vec<Cells>) {
        let count = self.frame.layers.len();
        let padded = |(cells, layers): (Cells, usize)| {
            if layers == count {
                return cells;
            }
            let pad = |stack: &[u32]| [stack, &vec![0; count - layers]].concat();
            Cells { gids: cells.gids.chunks_exact(layers).flat_map(pad).collect(), ..cells }
        };
        (self.frame, self.maps.into_iter().map(padded).collect())
    }
}
