//! Rows of names, as spreadsheets save them.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use wfc_model::{Result, bail};
use wfc_tiles::MAX_TILES;

use super::unguarded;
use crate::text::Source;

/// Spreadsheets use the first, or where a comma is the decimal mark the second.
const DELIMITERS: [u8; 3] = *b",;\t";

/// The fields of a CSV file.
#[derive(Debug)]
pub(crate) struct Table {
    /// Columns, rows and levels.
    pub(crate) size: [u32; 3],
    /// Each different field, with the line on which it first stands. An open cell's is empty.
    pub(crate) names: Vec<(String, usize)>,
    /// At each position, a place in `names`.
    pub(crate) indices: Vec<u16>,
}

impl Table {
    /// Reads a table, whose levels blank lines separate if it `has_levels`. `is_name` helps to tell
    /// the delimiter where names have another in them.
    pub(crate) fn read(
        source: &Source,
        has_levels: bool,
        is_name: impl Fn(&str) -> bool,
    ) -> Result<Self> {
        let text = source.text.replace("\r\n", "\n").replace('\r', "\n");
        // Excel may name the delimiter on a line of its own, which stays as an empty one.
        let (text, delimiter) = match text.as_bytes() {
            [b's', b'e', b'p', b'=', named, b'\n', ..] => (&text[5..], *named),
            _ => (&text[..], delimiter(&text, is_name)),
        };
        let mut records = reader(text, delimiter);
        let mut record = csv::ByteRecord::new();
        let mut fields = IndexMap::<Vec<u8>, usize, FxBuildHasher>::default();
        let (mut indices, mut width, mut heights) = (Vec::new(), None, vec![0]);

        while records.read_byte_record(&mut record).map_err(|error| error.to_string())? {
            // The reader skips empty lines, and counts them as a part of the next record.
            let (start, line) = record.position().map_or((0, 1), |at| (at.byte(), at.line()));
            let skipped =
                text.bytes().skip(start as usize).take_while(|&byte| byte == b'\n').count();
            let line = line as usize + skipped;
            let is_blank = record.len() == 1 && record[0].trim_ascii().is_empty();
            if has_levels && (skipped > 0 || is_blank) {
                heights.push(0);
            }
            if is_blank {
                continue;
            }
            let (found, first) = (record.len(), *width.get_or_insert(record.len()));
            if found != first {
                let cause = format!("the first row has {first} cells, and this one has {found}");
                return Err(wfc_model::FormatError::from(cause).on_line(line));
            }
            for field in record.iter().map(<[u8]>::trim_ascii) {
                let known = fields.get_index_of(field);
                indices.push(
                    known.unwrap_or_else(|| fields.insert_full(field.to_vec(), line).0) as u16
                );
            }
            if fields.len() > MAX_TILES + 1 {
                bail!(TooLarge, "there are more than {MAX_TILES} different names; use fewer");
            }
            heights.last_mut().into_iter().for_each(|height| *height += 1);
        }

        heights.retain(|&height| height > 0);
        let (Some(width), Some(&height)) = (width, heights.first()) else {
            bail!("the file is empty")
        };
        if heights.iter().any(|&other| other != height) {
            bail!("the levels have {heights:?} rows; each must have the same number");
        }
        let names = fields.into_iter().map(|(field, line)| (name(&field), line)).collect();
        Ok(Self { size: [width as u32, height, heights.len() as u32], names, indices })
    }
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes())
}

fn name(field: &[u8]) -> String {
    unguarded(String::from_utf8_lossy(field).trim()).to_owned()
}

/// The delimiter that cuts the first row into names, or else into most fields.
fn delimiter(text: &str, is_name: impl Fn(&str) -> bool) -> u8 {
    let text = text.trim_start_matches([' ', '\n']);
    let first_row = |delimiter| {
        let row = reader(text, delimiter).into_byte_records().next().and_then(Result::ok);
        row.unwrap_or_default().iter().map(name).collect::<Vec<_>>()
    };
    let score = |&delimiter: &u8| {
        let row = first_row(delimiter);
        (row.iter().all(|field| field.is_empty() || is_name(field)), row.len())
    };
    DELIMITERS.into_iter().rev().max_by_key(score).unwrap_or(b',')
}
