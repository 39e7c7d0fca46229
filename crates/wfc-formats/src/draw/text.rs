//! Maps drawn for a terminal.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Write};

use unicode_width::UnicodeWidthStr;
use wfc_grid::Topology;
use wfc_tiles::Map;

use super::{Atlas, Layout, Sprite, positions};
use crate::colour::{CLEAR, Colour, mean};
use crate::error::Result;
use crate::model::{Art, Model};
use crate::values::Values;

const RESET: &str = "\x1b[0m";
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/// What the terminal can show; see [`Model::draw_text`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextStyle {
    /// Whether to use 24-bit colour. The default is not to.
    pub colour: bool,
    /// The terminal's width, which art is shrunk to fit. The default is 80.
    pub columns: u32,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self { colour: false, columns: 80 }
    }
}

impl Model {
    /// Draws a map as text, a cube map level by level from the bottom. Tiles show their glyphs.
    /// Without glyphs they are blocks of colour or, without colour, letters with a key.
    ///
    /// # Errors
    /// When colour needs art that is unreadable, the map is not this model's, or writing fails.
    ///
    /// ```
    /// # use wfc_formats::{Model, ReadOptions, TextStyle};
    /// # let model = Model::read("tests/fixtures/format-1/labels.toml", &ReadOptions::default())?;
    /// # let map = model.read_map("tests/fixtures/format-1/labels.json", [false; 3])?.to_map()?;
    /// let mut text = Vec::new();
    /// model.draw_text(&map, TextStyle::default(), &mut text)?;
    /// assert_eq!(String::from_utf8(text)?, "....\n.o..\n.│..\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn draw_text(&self, map: &Map, style: TextStyle, out: impl Write) -> Result<()> {
        let (shown, mut out) = (self.show(map)?, BufWriter::new(out));
        let has_glyphs = self.looks.iter().any(|look| look.glyph.is_some());
        if style.colour && !has_glyphs && self.topology == Topology::Square {
            half_blocks(self.atlas()?, &shown, style.columns, &mut out)?;
        } else {
            self.glyphs(&shown, style.colour, &mut out)?;
        }
        Ok(out.flush()?)
    }

    fn glyphs(&self, shown: &impl Values, colour: bool, out: &mut impl Write) -> Result<()> {
        let mut used = BTreeSet::new();
        shown.each_row(|row, _| {
            used.extend(row.iter().map(|&value| value as usize));
            Ok(())
        })?;
        let mut glyphs: Vec<_> = self.looks.iter().map(|look| look.glyph.clone()).collect();
        used.retain(|&value| !colour && glyphs[value].is_none());
        let taken: BTreeSet<String> = glyphs.iter().flatten().cloned().collect();
        for (&value, code) in used.iter().zip((0..).map(code).filter(|code| !taken.contains(code)))
        {
            glyphs[value] = Some(code);
        }
        let topology = shown.shape().topology();
        let widest = glyphs.iter().flatten().map(|glyph| glyph.width()).max().unwrap_or(2);
        let is_hex = matches!(topology, Topology::Hex(_));
        let width = if is_hex { widest.next_multiple_of(2) } else { widest };
        let cell = |(value, glyph): (usize, &Option<String>)| {
            let text = glyph.as_deref().unwrap_or_default();
            let text = format!("{text}{}", " ".repeat(width - text.width()));
            Ok(match (colour, glyph) {
                (true, None) => format!("{}{text}{RESET}", ink(48, self.mean_colour(value)?)),
                (true, Some(_)) if self.looks[value].colour.is_some() => {
                    format!("{}{text}{RESET}", ink(38, self.plain_colour(value)))
                }
                _ => text,
            })
        };
        let cells = glyphs.iter().enumerate().map(cell).collect::<Result<Vec<_>>>()?;
        shown.each_row(|row, line| Ok(write_row(out, topology, &cells, width, row, line)?))?;
        if !used.is_empty() {
            writeln!(out)?;
        }
        for value in used {
            writeln!(out, "{} {}", cells[value], self.looks[value].name)?;
        }
        Ok(())
    }

    fn mean_colour(&self, value: usize) -> Result<Colour> {
        let look = &self.looks[value];
        if look.colour.is_some() || matches!(look.art, Art::Plain) {
            return Ok(self.plain_colour(value));
        }
        Ok(mean(self.atlas()?.sprites[value].pixels.iter().map(|&pixel| (pixel, 1.0))))
    }
}

/// `a`, `b` and so on, then `aa`, `ab` and so on.
fn code(number: usize) -> String {
    let before = (number / LETTERS.len()).checked_sub(1).map(code).unwrap_or_default();
    before + &LETTERS[number % LETTERS.len()..][..1]
}

/// The escape sequence for a foreground (38) or background (48) colour. Clear is the default.
fn ink(plane: u8, [red, green, blue, alpha]: Colour) -> String {
    match alpha {
        0 => format!("\x1b[{}m", plane + 1),
        _ => format!("\x1b[{plane};2;{red};{green};{blue}m"),
    }
}

fn write_row(
    out: &mut impl Write,
    topology: Topology,
    cells: &[String],
    width: usize,
    row: &[u32],
    [y, z]: [u32; 2],
) -> io::Result<()> {
    let (blank, cell) = (" ".repeat(width), |&value: &u32| cells[value as usize].as_str());
    match topology {
        // Staggered columns take two lines to a row.
        Topology::Hex(stagger) if !stagger.shifts_rows() => {
            [false, true].iter().try_for_each(|&low| {
                let part =
                    |(value, x)| if stagger.is_shifted(x) == low { cell(value) } else { &blank };
                writeln!(out, "{}", row.iter().zip(0..).map(part).collect::<String>())
            })
        }
        _ => {
            let lead = match topology {
                Topology::Hex(stagger) if stagger.is_shifted(y.into()) => &blank[..width / 2],
                _ if y == 0 && z > 0 => "\n",
                _ => "",
            };
            writeln!(out, "{lead}{}", row.iter().map(cell).collect::<String>())
        }
    }
}

/// Draws the art itself, shrunk to fit, with two pixels to a character.
fn half_blocks(
    atlas: &Atlas,
    shown: &impl Values,
    columns: u32,
    out: &mut impl Write,
) -> Result<()> {
    let is_plain = |sprite: &Sprite| sprite.pixels.iter().all(|&pixel| pixel == sprite.pixels[0]);
    let most =
        if atlas.sprites.iter().all(is_plain) { 2 } else { atlas.layout.cell[0].clamp(2, 16) };
    let small = shrunk(atlas, (columns / shown.shape().size()[0]).clamp(1, most));
    let mut upper: Option<Vec<Colour>> = None;
    small.paint(shown, |row| {
        match upper.take() {
            None => upper = Some(row.to_vec()),
            Some(upper) => write_pixel_pairs(out, &upper, row)?,
        }
        Ok(())
    })?;
    upper.map_or(Ok(()), |last| Ok(write_pixel_pairs(out, &last, &vec![CLEAR; last.len()])?))
}

fn write_pixel_pairs(out: &mut impl Write, upper: &[Colour], lower: &[Colour]) -> io::Result<()> {
    let mut last = None;
    for (&top, &bottom) in upper.iter().zip(lower) {
        let (block, front, back) = match (top[3], bottom[3]) {
            (0, 0) => (" ", CLEAR, CLEAR),
            (0, _) => ("▄", bottom, CLEAR),
            _ => ("▀", top, bottom),
        };
        if last.replace((front, back)) != Some((front, back)) {
            write!(out, "{}{}", ink(38, front), ink(48, back))?;
        }
        out.write_all(block.as_bytes())?;
    }
    writeln!(out, "{RESET}")
}

/// The part of each sprite that lies in its cell, at `side` pixels each way.
fn shrunk(atlas: &Atlas, side: u32) -> Atlas {
    let (cell, size) = (atlas.layout.cell, [side, side, atlas.size[2]]);
    let patch = cell.map(|length| length.div_ceil(side));
    let shrink = |sprite: &Sprite| {
        Sprite::from_fn(size, |[x, y, layer]| {
            let [left, top] =
                [0, 1].map(|axis| [x, y][axis] * cell[axis] / side + (-atlas.offset[axis]) as u32);
            let pixel = |[dx, dy, _]: [u32; 3]| (sprite.get([left + dx, top + dy, layer]), 1.0);
            mean(positions([patch[0], patch[1], 1]).map(pixel))
        })
    };
    let (layout, sprites) =
        (Layout::regular(Topology::Square, [side; 2]), atlas.sprites.iter().map(shrink));
    Atlas { layout, size, offset: [0; 2], sprites: sprites.collect() }
}
