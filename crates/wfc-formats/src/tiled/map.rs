use std::path::Path;

use wfc_grid::{Shape, Stagger, Topology};
use wfc_model::{Result, Window};
use wfc_render::Layout;

use super::layer::read_gids;
use super::{FLIPS, Frame, Layer, TURN_THIRD, Tileset};
use crate::files::{Files, check_input_size};
use crate::text::Source;
use crate::text::xml::{self, Element};

/// A `.tmx` file's tile layers.
#[derive(Debug)]
pub(crate) struct TiledMap {
    pub(crate) frame: Frame,
    pub(crate) shape: Shape,
    pub(crate) seed: Option<u64>,
    pub(crate) window: Option<Window>,
    /// Cell by cell, the gid in each layer.
    gids: Vec<u32>,
}

impl TiledMap {
    /// Reads a map, and hands `inspect` each tile set with its element.
    pub(crate) fn read(
        files: &dyn Files,
        path: &Path,
        inspect: &mut dyn FnMut(Element, &Tileset) -> Result<()>,
    ) -> Result<Self> {
        let source = Source::read(files, path)?;
        let document = xml::parse(&source)?;
        let root = Element::root(&document, &source, "map")?;
        if root.flag("infinite")? == Some(true) {
            return Err(root.error("this map is infinite; untick Infinite in its Map Properties"));
        }
        let properties = root.children("properties").flat_map(Element::elements);
        let property = |name| {
            let found = properties.clone().find(|property| property.text("name") == Some(name));
            found?.text("value")
        };
        let wrap = ["wrap_x", "wrap_y", ""].map(|name| property(name) == Some("true"));
        let size = [root.required_number("width")?, root.required_number("height")?, 1];
        let shape = Shape::new(topology(root)?, size).and_then(|shape| shape.wrapped(wrap));
        let shape = shape.map_err(|error| root.error(error))?;

        let tilesets = root.children("tileset").map(|set| Tileset::of_map(files, set, inspect));
        let mut tilesets = tilesets.collect::<Result<Vec<_>>>()?;
        tilesets.sort_by_key(|set| set.first_gid);
        let hex_side = root.number::<u16>("hexsidelength")?.unwrap_or(0).into();
        let layout = Layout { hex_side, ..Layout::regular(shape.topology(), tile_size(root)?) };
        let frame = Frame { layout, tilesets, layers: Vec::new() };
        let seed = property("seed").and_then(|seed| seed.parse().ok());
        let origin = ["origin_x", "origin_y", ""].map(|name| property(name)?.parse().ok());
        let bounds = ["bound_x", "bound_y", ""].map(|name| property(name)?.parse().ok());
        let window = origin[0].zip(origin[1]).map(|(x, y)| Window { origin: [x, y, 0], bounds });
        let mut map = Self { frame, shape, seed, window, gids: Vec::new() };
        map.read_layers(root)?;
        Ok(map)
    }

    /// Each cell's gids, from the bottom layer up.
    pub(crate) fn stacks(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.gids.chunks_exact(self.frame.layers.len())
    }

    fn read_layers(&mut self, root: Element) -> Result<()> {
        let layers = root.node.descendants().filter(|node| node.has_tag_name("layer"));
        let layers: Vec<_> = layers.map(|node| Element { node, ..root }).collect();
        if layers.is_empty() {
            return Err(root.error("the map has no tile layer"));
        }
        let cells = self.shape.volume();
        let size = check_input_size(4 * cells as u128 * layers.len() as u128);
        size.map_err(|error| root.error(error))?;
        let unused_bit = if self.shape.topology() == Topology::Square { TURN_THIRD } else { 0 };
        for (index, &layer) in layers.iter().enumerate() {
            let gids = read_gids(layer.required_child("data")?, cells)?;
            self.gids.resize(cells * layers.len(), 0);
            for (stack, gid) in self.gids.chunks_exact_mut(layers.len()).zip(gids) {
                stack[index] = match gid & !FLIPS {
                    0 => 0,
                    _ if self.frame.locate(gid).is_some() => gid & !unused_bit,
                    bare => return Err(layer.error(format_args!("gid {bare} is in no tile set"))),
                };
            }
            self.frame.layers.push(Layer::read(layer)?);
        }
        Ok(())
    }
}

pub(super) fn tile_size(element: Element) -> Result<[u32; 2]> {
    let length = |key| element.required_number::<std::num::NonZeroU16>(key);
    Ok([length("tilewidth")?, length("tileheight")?].map(|length| length.get().into()))
}

fn topology(map: Element) -> Result<Topology> {
    match map.text("orientation").unwrap_or("orthogonal") {
        "orthogonal" => Ok(Topology::Square),
        "hexagonal" => {
            Ok(Topology::Hex(match (map.text("staggeraxis"), map.text("staggerindex")) {
                (Some("x"), Some("even")) => Stagger::EvenColumns,
                (Some("x"), _) => Stagger::OddColumns,
                (_, Some("even")) => Stagger::EvenRows,
                _ => Stagger::OddRows,
            }))
        }
        other => {
            Err(map.error(format_args!("the map is {other}; it must be orthogonal or hexagonal")))
        }
    }
}
