//! How a `[[tile]]` looks: its art, colour and glyphs.

use std::path::PathBuf;

use unicode_width::UnicodeWidthStr;
use wfc_grid::Position;
use wfc_model::{CLEAR, Colour, EMPTY, Model, Result, parse_colour};
use wfc_render::distinct_colour;

use super::Scope;
use super::item::Item;
use super::tables::Tables;
use super::tiles::Declared;
use crate::files::beside;
use crate::rules::{Art, Cut, Look, symmetries};

pub(super) const KEYS: &[&str] = &["image", "at", "colour", "color", "glyph"];

/// Where the art of a tile is.
#[derive(Debug)]
pub(super) struct Image {
    pub(super) path: PathBuf,
    /// The tile's cells.
    size: [u32; 3],
    place: Option<SheetPlace>,
}

/// A tile's first cell in a sheet, and the sheet's measures in pixels.
#[derive(Clone, Copy, Debug)]
struct SheetPlace {
    at: [u32; 2],
    cell: [u32; 2],
    margin: u32,
    spacing: u32,
}

impl Image {
    pub(super) fn of(scope: &Scope, tile: &Declared) -> Result<Option<Self>> {
        let path = |item: Item| Result::<_>::Ok(beside(&item.source.path, item.text()?));
        let (own, size) = (tile.tables.get("image"), tile.size);
        let Some(at) = tile.tables.get("at") else {
            return own.map(|image| Ok(Self { path: path(image)?, size, place: None })).transpose();
        };
        if size[2] > 1 || tile.is_cube {
            return Err(
                at.error("a sheet holds pictures; give each cube a .vox model for its image")
            );
        }
        let sheet = scope.settings.beside(at, "sheet").filter(|_| own.is_none());
        let measures = sheet.filter(|sheet| sheet.is_table());
        let image = match measures {
            Some(table) => {
                Some(table.table(&[&["image", "margin", "spacing"]])?.required("image")?)
            }
            None => own.or(sheet),
        };
        let image = image.ok_or_else(|| {
            at.error("\"at\" is a place in a sheet; put sheet = \"FILE\" at the top")
        })?;
        let cell = scope.settings.beside(at, "tile_size");
        let cell = cell.ok_or_else(|| {
            at.error("a sheet needs the size of its tiles; put tile_size at the top")
        })?;
        let measure = |key| {
            let pixels =
                measures.map(|table| table.optional(key, Item::integer::<u16>)).transpose()?;
            Result::<u32>::Ok(pixels.flatten().unwrap_or(0).into())
        };
        let numbers = at.list().map(|number| number.integer::<u16>().map(u32::from));
        let column_and_row = numbers.collect::<Result<Vec<_>>>()?.try_into();
        let place = SheetPlace {
            at: column_and_row.map_err(|_| at.error("at must be [column, row], counted from 0"))?,
            cell: tile_size(cell)?,
            margin: measure("margin")?,
            spacing: measure("spacing")?,
        };
        Ok(Some(Self { path: path(image)?, size, place: Some(place) }))
    }

    /// The part of the picture that the cell at `offset` shows.
    pub(super) fn cut(&self, offset: Position) -> Cut {
        let Some(SheetPlace { at, cell, margin, spacing }) = self.place else {
            return Cut::Part { offset, of: self.size };
        };
        let corner = [0, 1].map(|axis| {
            u64::from(margin) + u64::from(at[axis] + offset[axis]) * u64::from(cell[axis] + spacing)
        });
        Cut::Sheet { corner, size: cell }
    }
}

/// One length for both sides, or a width and a height.
pub(super) fn tile_size(item: Item) -> Result<[u32; 2]> {
    let lengths = item.list().map(Item::integer::<u32>).collect::<Result<Vec<_>>>()?;
    match lengths[..] {
        [side @ 1..=256] => Ok([side; 2]),
        [width @ 1..=256, height @ 1..=256] => Ok([width, height]),
        _ => Err(item.error("tile_size must be 1 to 256")),
    }
}

/// The looks of a tile's variants, or of all the parts of a piece's, in order.
pub(super) fn of(scope: &Scope, declared: &Declared, model: &Model) -> Result<Vec<Look>> {
    let (rules, first) = (model.rules(), declared.tiles[0]);
    let image = Image::of(scope, declared)?;
    let usual = match rules.piece(first) {
        _ if image.is_some() => None,
        Some(_) => Some(distinct_colour(first.index())),
        None => (scope.over.is_some() && declared.name == EMPTY).then_some(CLEAR),
    };
    let colour = colour(&declared.tables)?.or(usual);
    let parts = declared.size.iter().product::<u32>() as usize;
    let glyphs = glyphs(&declared.tables, if parts > 1 { parts } else { declared.tiles.len() })?;
    let look = |(index, &tile): (usize, _)| {
        let variant = rules.variant(tile);
        let offset = rules.piece(variant.base).and_then(|piece| piece.offset(variant.base));
        // A piece has a glyph for each cell as drawn.
        let index = if parts > 1 { variant.base.index() - first.index() } else { index };
        Look {
            art: image
                .as_ref()
                .map_or(Art::Plain, |image| Art::File(image.path.clone(), variant.transform)),
            cut: image.as_ref().map(|image| image.cut(offset.unwrap_or_default())),
            colour,
            glyph: glyphs.get(index).or(glyphs.first()).cloned(),
            symmetries: symmetries(model, tile, declared.transforms.iter().copied()),
        }
    };
    Ok(declared.tiles.iter().enumerate().map(look).collect())
}

pub(super) fn colour(tile: &Tables) -> Result<Option<Colour>> {
    let Some(item) =
        tile.0.iter().rev().find_map(|table| table.get("colour").or(table.get("color")))
    else {
        return Ok(None);
    };
    let form = "a colour is \"#rrggbb\", \"#rrggbbaa\", \"#rgb\" or \"transparent\"";
    parse_colour(item.text()?).map(Some).ok_or_else(|| item.error(form))
}

/// No glyph, one, or one for each of `count` variants or cells.
pub(super) fn glyphs(tile: &Tables, count: usize) -> Result<Vec<String>> {
    let Some(list) = tile.get("glyph") else { return Ok(Vec::new()) };
    let glyphs = list.list().map(glyph).collect::<Result<Vec<_>>>()?;
    if glyphs.len() > 1 && glyphs.len() != count {
        let noun = if tile.get("size").is_some() { "cells" } else { "variants" };
        let cause =
            format!("{} glyphs for {count} {noun}; give one, or one for each", glyphs.len());
        return Err(list.error(cause));
    }
    Ok(glyphs)
}

fn glyph(item: Item) -> Result<String> {
    let glyph = item.exact_text()?;
    if glyph.contains(char::is_control) || !(1..=2).contains(&glyph.width()) {
        return Err(item.error("a glyph is printable text, one or two columns wide"));
    }
    Ok(glyph.to_owned())
}
