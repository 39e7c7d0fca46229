use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use wfc_model::{Colour, FormatError, Result};

use super::document::{Node, unbase64};
use super::frame::colour;
use super::gid::TURN_THIRD;
use crate::files::Files;
use crate::text::Source;

#[derive(Clone, Debug, Default)]
pub(super) struct Tileset {
    pub(super) first_gid: u32,
    pub(super) name: String,
    /// The file that it is in, unless it is in the map's.
    file: Option<PathBuf>,
    /// Why that file cannot be read, which matters only if the map uses its tiles.
    pub(super) unreadable: Option<FormatError>,
    /// The element, for its Wang sets.
    pub(super) node: Arc<Node>,
    pub(super) tile_size: [u32; 2],
    pub(super) margin: u32,
    pub(super) spacing: u32,
    pub(super) offset: [i32; 2],
    pub(super) scaling: Scaling,
    /// The picture that holds every tile, unless each has its own.
    pub(super) sheet: Option<Image>,
    /// The tiles of which something is said.
    pub(super) tiles: BTreeMap<u32, Tile>,
}

/// How large a tile is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Scaling {
    #[default]
    None,
    StretchToGrid,
    FitInGrid,
}

#[derive(Clone, Debug)]
pub(super) struct Tile {
    pub(super) class: Option<String>,
    pub(super) probability: f64,
    pub(super) image: Option<Image>,
    /// The top left of the part of `image` that is the tile.
    pub(super) corner: [u32; 2],
    /// The size of that part, where it is not the image's.
    pub(super) size: [Option<u32>; 2],
    /// The tile that an animation starts with.
    pub(super) first_frame: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Image {
    pub(super) bytes: ImageBytes,
    /// A colour that counts as transparent.
    pub(super) key: Option<Colour>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum ImageBytes {
    File(PathBuf),
    Embedded(Arc<[u8]>),
}

impl Image {
    fn of(parent: &Node) -> Result<Option<Self>> {
        let Some(image) = parent.child("image") else { return Ok(None) };
        let source = image.word("source");
        let in_url =
            source.strip_prefix("data:").and_then(|url| Some(url.split_once(";base64,")?.1));
        let bytes =
            match (image.path(), image.child("data").map(|data| data.text.as_str()).or(in_url)) {
                (Some(path), _) => ImageBytes::File(path),
                (None, Some(text)) => {
                    ImageBytes::Embedded(unbase64(text).map_err(|error| image.error(error))?.into())
                }
                (None, None) => return Ok(None),
            };
        Ok(Some(Self { bytes, key: colour(image, "trans")? }))
    }
}

impl Tileset {
    /// Reads a map's `<tileset>`, which may refer to another file.
    pub(super) fn of_map(files: &dyn Files, node: &Node) -> Result<Self> {
        let first_gid = match node.required_number("firstgid")? {
            gid @ 1..TURN_THIRD => gid,
            gid => return Err(node.error(format_args!("firstgid cannot be {gid}"))),
        };
        let Some(name) = node.get("source") else { return Self::of(node.clone(), first_gid) };
        let file = node.path();
        let read = || {
            let Some(path) = &file else {
                let cause = format!("the tile set \"{name}\" is not a file; use tiles of your own");
                return Err(node.error(cause));
            };
            let source = Source::read(files, path).map_err(|error| node.error(error))?;
            Self::of(Node::parse(&source)?.expect("tileset")?, first_gid)
        };
        let tileset = read().unwrap_or_else(|error| Self {
            first_gid,
            unreadable: Some(error),
            ..Self::default()
        });
        Ok(Self { file, ..tileset })
    }

    fn of(node: Node, first_gid: u32) -> Result<Self> {
        let shift = |axis| node.child("tileoffset").map_or(Ok(None), |by| by.number(axis));
        let length = |key| node.number::<u16>(key).map(|length| length.unwrap_or(0).into());
        let tiles = node.all("tile").map(|tile| Ok((tile.required_number("id")?, Tile::of(tile)?)));
        Ok(Self {
            first_gid,
            name: node.word("name"),
            file: None,
            unreadable: None,
            tile_size: [length("tilewidth")?, length("tileheight")?],
            margin: node.number("margin")?.unwrap_or(0),
            spacing: node.number("spacing")?.unwrap_or(0),
            offset: [shift("x")?.unwrap_or(0), shift("y")?.unwrap_or(0)],
            scaling: match (
                node.has("tilerendersize", "grid"),
                node.has("fillmode", "preserve-aspect-fit"),
            ) {
                (false, _) => Scaling::None,
                (true, false) => Scaling::StretchToGrid,
                (true, true) => Scaling::FitInGrid,
            },
            sheet: Image::of(&node)?,
            tiles: tiles.collect::<Result<_>>()?,
            node: Arc::new(node),
        })
    }

    /// Whether it is more than an empty collection, or a reference that leads nowhere.
    pub(super) fn has_tiles(&self) -> bool {
        self.sheet.is_some() || !self.tiles.is_empty() || !self.tile_size.contains(&0)
    }

    pub(super) fn files(&self) -> impl Iterator<Item = PathBuf> {
        let images =
            self.sheet.iter().chain(self.tiles.values().filter_map(|tile| tile.image.as_ref()));
        let images = images.filter_map(|image| match &image.bytes {
            ImageBytes::File(path) => Some(path.clone()),
            ImageBytes::Embedded(_) => None,
        });
        self.file.iter().cloned().chain(images)
    }
}

impl Tile {
    fn of(node: &Node) -> Result<Self> {
        let first_frame = node.child("animation").and_then(|frames| frames.child("frame"));
        Ok(Self {
            class: ["type", "class"]
                .map(|key| node.word(key))
                .into_iter()
                .find(|class| !class.is_empty()),
            probability: probability(node)?,
            image: Image::of(node)?,
            corner: [node.number("x")?.unwrap_or(0), node.number("y")?.unwrap_or(0)],
            size: [node.number("width")?, node.number("height")?],
            first_frame: first_frame.map(|frame| frame.required_number("tileid")).transpose()?,
        })
    }
}

pub(super) fn probability(node: &Node) -> Result<f64> {
    match node.number::<f64>("probability")?.unwrap_or(1.0) {
        chance if chance.is_finite() && chance >= 0.0 => Ok(chance),
        chance => Err(node.error(format_args!("a probability cannot be {chance}"))),
    }
}
