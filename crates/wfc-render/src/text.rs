//! Maps as text for a terminal.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Write};

use unicode_width::UnicodeWidthStr;
use wfc_grid::Topology;
use wfc_model::{CLEAR, Colour, Model, Result, Shown, ValueGrid, ValueId, ValueSet};
use wfc_tiles::Map;

use crate::blend::mean;
use crate::sprite::positions;
use crate::{Atlas, Sprite};

const RESET: &str = "\x1b[0m";
const FOREGROUND: u8 = 38;
const BACKGROUND: u8 = 48;
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/// What the terminal can show; see [`write_text`].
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

/// What stands for a value in a terminal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Glyph {
    /// Text that is one or two columns wide. Without it, the value is a block or a letter.
    pub text: Option<String>,
    /// The colour of the text or block. Without it, a block has the mean colour of the art.
    pub colour: Option<Colour>,
}

/// Writes a map as text, a cube map level by level from the bottom. Values show their `glyphs`.
/// Without text for them they are the art in colour or, without colour, letters with a key.
/// `atlas` is called only if the art is needed.
///
/// # Errors
/// When `atlas` or writing fails, or the map is not this model's.
pub fn write_text<'a>(
    model: &Model,
    map: &Map,
    glyphs: &[Glyph],
    atlas: impl Fn() -> Result<&'a Atlas>,
    style: TextStyle,
    out: impl Write,
) -> Result<()> {
    let shown = model.show(map)?;
    let mut out = BufWriter::new(out);
    let mut glyphs = glyphs.to_vec();
    glyphs.resize(model.value_count(), Glyph::default());
    let has_text = glyphs.iter().any(|glyph| glyph.text.is_some());

    if !style.colour {
        let lettered = give_letters(&mut glyphs, &shown)?;
        let cells = write_glyphs(&glyphs, false, &shown, &mut out)?;
        if !lettered.is_empty() {
            writeln!(out)?;
        }
        for value in lettered {
            writeln!(out, "{} {}", cells[value.index()], model.value_name(value))?;
        }
    } else if !has_text && model.topology() == Topology::Square {
        half_blocks(model, atlas()?, &shown, style.columns, &mut out)?;
    } else {
        for (value, glyph) in model.values().zip(&mut glyphs) {
            if *glyph == Glyph::default() {
                let art = atlas()?.cell_sprite(value);
                glyph.colour = Some(mean(art.pixels().iter().map(|&pixel| (pixel, 1.0))));
            }
        }
        write_glyphs(&glyphs, true, &shown, &mut out)?;
    }
    Ok(out.flush()?)
}

/// Gives letters to the values that are shown and have no text, and returns those values.
fn give_letters(glyphs: &mut [Glyph], shown: &Shown) -> Result<Vec<ValueId>> {
    let mut used = ValueSet::default();
    shown.each_row(|row, _| {
        used.extend(row.iter().copied());
        Ok(())
    })?;
    let bare: Vec<_> = used.iter().filter(|value| glyphs[value.index()].text.is_none()).collect();
    let taken: BTreeSet<String> = glyphs.iter().filter_map(|glyph| glyph.text.clone()).collect();
    let free = (0..).map(code).filter(|code| !taken.contains(code));
    for (value, code) in bare.iter().zip(free) {
        glyphs[value.index()].text = Some(code);
    }
    Ok(bare)
}

/// Writes the rows, and returns each value's text as it was written.
fn write_glyphs(
    glyphs: &[Glyph],
    in_colour: bool,
    shown: &Shown,
    out: &mut impl Write,
) -> Result<Vec<String>> {
    let topology = shown.shape().topology();
    let texts = glyphs.iter().filter_map(|glyph| glyph.text.as_deref());
    let widest = texts.map(UnicodeWidthStr::width).max().unwrap_or(2);
    let width = if let Topology::Hex(_) = topology { widest.next_multiple_of(2) } else { widest };
    let cell = |glyph: &Glyph| {
        let text = glyph.text.as_deref().unwrap_or_default();
        let text = format!("{text}{}", " ".repeat(width - text.width()));
        let plane = if glyph.text.is_some() { FOREGROUND } else { BACKGROUND };
        match glyph.colour {
            Some(colour) if in_colour => format!("{}{text}{RESET}", ink(plane, colour)),
            _ => text,
        }
    };
    let cells: Vec<_> = glyphs.iter().map(cell).collect();
    shown.each_row(|row, line| Ok(write_row(out, topology, &cells, width, row, line)?))?;
    Ok(cells)
}

/// `a`, `b` and so on, then `aa`, `ab` and so on.
fn code(number: usize) -> String {
    let before = (number / LETTERS.len()).checked_sub(1).map(code).unwrap_or_default();
    before + &LETTERS[number % LETTERS.len()..][..1]
}

/// The escape sequence for a colour in one of the two planes. Clear is the default.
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
    row: &[ValueId],
    [y, z]: [u32; 2],
) -> io::Result<()> {
    let (blank, cell) = (" ".repeat(width), |value: &ValueId| cells[value.index()].as_str());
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

/// Shows the art itself, shrunk to fit, with two pixels to a character.
fn half_blocks(
    model: &Model,
    atlas: &Atlas,
    shown: &Shown,
    columns: u32,
    out: &mut impl Write,
) -> Result<()> {
    let art = || model.values().map(|value| atlas.cell_sprite(value));
    let is_plain = |sprite: Sprite| sprite.pixels().windows(2).all(|pair| pair[0] == pair[1]);
    let most = if art().all(is_plain) { 2 } else { atlas.cell_size()[0].clamp(2, 16) };
    let side = (columns / shown.shape().size()[0]).clamp(1, most);
    let small = Atlas::of_cells(Topology::Square, art().map(|art| shrunk(&art, side)).collect());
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
            write!(out, "{}{}", ink(FOREGROUND, front), ink(BACKGROUND, back))?;
        }
        out.write_all(block.as_bytes())?;
    }
    writeln!(out, "{RESET}")
}

/// A sprite at `side` pixels each way.
fn shrunk(sprite: &Sprite, side: u32) -> Sprite {
    let [width, height, _] = sprite.size();
    let patch = [width.div_ceil(side), height.div_ceil(side), 1];
    Sprite::from_fn([side, side, 1], |[x, y, _]| {
        let [left, top] = [x * width / side, y * height / side];
        mean(positions(patch).map(|[dx, dy, _]| (sprite.get([left + dx, top + dy, 0]), 1.0)))
    })
}
