//! The tile numbers of a layer, in each of their encodings.

use std::io::{Read, Write};

use base64::Engine;
use wfc_model::{ErrorKind, FormatError, Result, bail};

use super::Node;
use crate::files::check_input_size;

/// What a layer's `<data>`, or a `<chunk>`, holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::tiled) enum Cells {
    /// Global tile numbers, in rows of this width. If they are base64, the node keeps that text too.
    Gids { gids: Vec<u32>, width: usize },
    /// The layer with this number of the map that is being written, which is never held whole.
    Fresh(usize),
}

/// Writes the numbers of a [fresh](Cells::Fresh) layer, with commas between them and a line to a row.
pub(in crate::tiled) type FreshCells<'a> = &'a dyn Fn(usize, &mut dyn Write) -> Result<()>;

impl Cells {
    pub(super) fn write(&self, fresh: FreshCells, out: &mut dyn Write) -> Result<()> {
        let (gids, width) = match self {
            Self::Fresh(layer) => return fresh(*layer, out),
            Self::Gids { gids, width } => (gids, *width),
        };
        let (mut line, mut digits) = (Vec::new(), itoa::Buffer::new());
        for (index, row) in gids.chunks(width.max(1)).enumerate() {
            line.clear();
            line.extend_from_slice(if index == 0 { b"" } else { b",\n" });
            for &gid in row {
                line.extend_from_slice(digits.format(gid).as_bytes());
                line.push(b',');
            }
            out.write_all(&line[..line.len() - 1])?;
        }
        Ok(())
    }
}

/// Gives every `<data>` or `<chunk>` of a map's tile layers its [`Cells::Gids`].
pub(super) fn decode(root: &mut Node) -> Result<()> {
    let has_bounds = root.name == "map" && root.flag("infinite")? != Some(true);
    let length = |key| root.required_number::<u32>(key);
    let map_size = if has_bounds { Some([length("width")?, length("height")?]) } else { None };
    let mut total = 0;
    let mut decode = |node: &mut Node, encoding: &Encoding, [width, height]: [u32; 2]| {
        let count = u128::from(width) * u128::from(height);
        total += 4 * count;
        let gids = check_input_size(total).and_then(|()| encoding.decode(node, count as usize));
        node.cells = Some(Cells::Gids {
            gids: gids.map_err(|error| node.error(error))?,
            width: width as usize,
        });
        Result::<()>::Ok(())
    };
    root.visit_mut(&mut |layer| {
        let is_layer = layer.name == "layer";
        for data in layer.children.iter_mut().filter(|child| is_layer && child.name == "data") {
            let encoding =
                Encoding { name: data.word("encoding"), compression: data.word("compression") };
            if let Some(size) = map_size.filter(|_| data.child("chunk").is_none()) {
                decode(data, &encoding, size)?;
            }
            for chunk in data.children.iter_mut().filter(|child| child.name == "chunk") {
                let size = [chunk.required_number("width")?, chunk.required_number("height")?];
                decode(chunk, &encoding, size)?;
            }
        }
        Ok(())
    })
}

struct Encoding {
    name: String,
    compression: String,
}

impl Encoding {
    /// The gids of a node, of which there must be `count`.
    fn decode(&self, node: &mut Node, count: usize) -> Result<Vec<u32>> {
        let gids = match (node.cells.take(), self.name.as_str()) {
            (Some(Cells::Gids { gids, .. }), _) => gids,
            (_, "" | "csv") => parse_csv(&std::mem::take(&mut node.text))?,
            (_, "base64") => self.unpack(&node.text, count).map_err(|error| {
                FormatError::new(
                    error.kind(),
                    format_args!("the layer's data is unreadable: {error}"),
                )
            })?,
            (_, other) => bail!(Unsupported, "the encoding \"{other}\" is not csv or base64"),
        };
        if gids.len() != count {
            let amount = if gids.len() < count { "fewer" } else { "more" };
            let whole = if node.name == "chunk" { "chunk" } else { "map" };
            bail!("the layer has {amount} tiles than the {whole}'s {count} cells");
        }
        Ok(gids)
    }

    fn unpack(&self, text: &str, count: usize) -> Result<Vec<u32>> {
        let packed = &unbase64(text)?[..];
        let reader: Box<dyn Read> = match self.compression.as_str() {
            "" => Box::new(packed),
            "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
            "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
            "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(broken)?),
            other => bail!(Unsupported, "the compression \"{other}\" is not gzip, zlib or zstd"),
        };
        // One tile too many is enough to tell that the size is wrong.
        let mut bytes = Vec::new();
        reader.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(broken)?;
        Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
    }
}

fn parse_csv(text: &str) -> Result<Vec<u32>> {
    let mut gids = Vec::new();
    for field in text.split(|letter: char| letter == ',' || letter.is_whitespace()) {
        match field.parse() {
            Ok(gid) => gids.push(gid),
            Err(_) if field.is_empty() => {}
            Err(_) => bail!("\"{field:.20}\" is not a tile number"),
        }
    }
    Ok(gids)
}

pub(in crate::tiled) fn unbase64(text: &str) -> Result<Vec<u8>> {
    let letters: String = text.split_ascii_whitespace().collect();
    base64::engine::general_purpose::STANDARD.decode(letters).map_err(broken)
}

fn broken(error: impl std::error::Error + Send + Sync + 'static) -> FormatError {
    FormatError::caused_by(ErrorKind::Syntax, error)
}
