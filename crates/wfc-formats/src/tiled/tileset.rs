use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use wfc_model::{Colour, Result, parse_colour};

use crate::files::{Files, beside};
use crate::text::Source;
use crate::text::xml::{self, Element};

#[derive(Clone, Debug)]
pub(crate) struct Tileset {
    pub(crate) first_gid: u32,
    pub(crate) name: String,
    pub(crate) origin: Origin,
    pub(crate) tile_size: [u32; 2],
    pub(crate) margin: u32,
    pub(crate) spacing: u32,
    pub(crate) offset: [i32; 2],
    /// The picture that holds every tile, unless each has its own.
    pub(crate) sheet: Option<Image>,
    pub(crate) images: BTreeMap<u32, Image>,
    pub(crate) classes: BTreeMap<u32, String>,
}

/// How another map can use the tile set.
#[derive(Clone, Debug)]
pub(crate) enum Origin {
    File(PathBuf),
    /// The element's text, and where in it each picture's path stands.
    Embedded(String, Vec<(Range<usize>, PathBuf)>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Image {
    pub(crate) path: PathBuf,
    /// A colour that counts as transparent.
    pub(crate) key: Option<Colour>,
}

impl Image {
    fn of(parent: Element) -> Result<Option<Self>> {
        let Some(image) = parent.child("image") else { return Ok(None) };
        let key = image.text("trans").map(|text| {
            let key = parse_colour(&format!("#{}", text.trim_start_matches('#')));
            key.ok_or_else(|| image.error(format_args!("trans=\"{text}\" is not a colour")))
        });
        let path = beside(&image.source.path, image.required("source")?);
        Ok(Some(Self { path, key: key.transpose()? }))
    }
}

impl Tileset {
    /// Reads a map's `<tileset>`, and hands `inspect` the element that holds the tiles, which may
    /// be in another file.
    pub(super) fn of_map(
        files: &dyn Files,
        element: Element,
        inspect: &mut dyn FnMut(Element, &Self) -> Result<()>,
    ) -> Result<Self> {
        let first_gid = match element.required_number("firstgid")? {
            gid @ 1..super::TURN_THIRD => gid,
            gid => return Err(element.error(format_args!("firstgid cannot be {gid}"))),
        };
        let mut read = |element: Element, origin| {
            let tileset = Self::read(element, first_gid, origin)?;
            inspect(element, &tileset).map(|()| tileset)
        };
        let Some(file) = element.text("source") else { return read(element, embedded(element)) };
        let path = beside(&element.source.path, file);
        let source = Source::read(files, &path).map_err(|error| element.error(error))?;
        let document = xml::parse(&source)?;
        read(Element::root(&document, &source, "tileset")?, Origin::File(path))
    }

    pub(crate) fn read(element: Element, first_gid: u32, origin: Origin) -> Result<Self> {
        let shift = |axis| element.child("tileoffset").map_or(Ok(None), |by| by.number(axis));
        let mut tileset = Self {
            first_gid,
            name: element.text("name").unwrap_or_default().to_owned(),
            origin,
            tile_size: super::map::tile_size(element)?,
            margin: element.number("margin")?.unwrap_or(0),
            spacing: element.number("spacing")?.unwrap_or(0),
            offset: [shift("x")?.unwrap_or(0), shift("y")?.unwrap_or(0)],
            sheet: Image::of(element)?,
            images: BTreeMap::new(),
            classes: BTreeMap::new(),
        };
        for tile in element.children("tile") {
            let id = tile.required_number("id")?;
            tileset.images.extend(Image::of(tile)?.map(|image| (id, image)));
            let class = tile.text("type").or(tile.text("class")).filter(|class| !class.is_empty());
            tileset.classes.extend(class.map(|class| (id, class.to_owned())));
        }
        Ok(tileset)
    }
}

fn embedded(element: Element) -> Origin {
    let whole = element.node.range();
    let images = element.node.descendants().filter(|node| node.has_tag_name("image"));
    let paths = images.filter_map(|image| {
        let source = image.attribute_node("source")?;
        let Range { start, end } = source.range_value();
        let inside = start.checked_sub(whole.start)?..end.checked_sub(whole.start)?;
        Some((inside, beside(&element.source.path, source.value())))
    });
    Origin::Embedded(element.source.text[whole.clone()].to_owned(), paths.collect())
}
