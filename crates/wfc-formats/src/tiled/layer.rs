use std::io::Read;

use base64::Engine;
use wfc_model::{Result, bail};

use crate::text::xml::Element;

/// A tile layer without its cells. Groups are dissolved into their layers.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub(crate) name: String,
    pub(crate) opacity: f64,
    pub(crate) visible: bool,
    pub(crate) offset: [f64; 2],
    /// The text of its `<properties>` element, which games read.
    pub(crate) properties: String,
}

impl Layer {
    pub(crate) fn plain() -> Self {
        let (name, properties) = ("Tiles".to_owned(), String::new());
        Self { name, opacity: 1.0, visible: true, offset: [0.0; 2], properties }
    }

    /// Whether the two have one name, and are shown in the same way.
    pub(crate) fn looks_like(&self, other: &Self) -> bool {
        let shown = |layer: &Self| (layer.opacity, layer.visible, layer.offset);
        self.name == other.name && shown(self) == shown(other)
    }

    pub(crate) fn read(element: Element) -> Result<Self> {
        let mut layer = Self::plain();
        element.text("name").unwrap_or_default().clone_into(&mut layer.name);
        if let Some(properties) = element.child("properties") {
            element.source.text[properties.node.range()].clone_into(&mut layer.properties);
        }
        for node in element.node.ancestors().filter(|node| node.is_element()) {
            let holder = Element { node, ..element };
            layer.opacity *= holder.number::<f64>("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0);
            layer.visible &= holder.flag("visible")?.unwrap_or(true);
            for (offset, key) in layer.offset.iter_mut().zip(["offsetx", "offsety"]) {
                *offset += holder.number::<f64>(key)?.unwrap_or(0.0);
            }
        }
        Ok(layer)
    }
}

/// The gids in a layer's `<data>`, of which there must be `count`.
pub(super) fn read_gids(data: Element, count: usize) -> Result<Vec<u32>> {
    let text = data.node.text().unwrap_or_default();
    let gids: Result<Vec<u32>> = match data.text("encoding") {
        None => data.children("tile").map(|tile| Ok(tile.number("gid")?.unwrap_or(0))).collect(),
        Some("csv") => {
            let fields = text.split(|letter: char| letter == ',' || letter.is_whitespace());
            let wrong = |field| data.error(format_args!("\"{field:.20}\" is not a tile number"));
            let fields = fields.filter(|field| !field.is_empty());
            fields.map(|field| field.parse().map_err(|_| wrong(field))).collect()
        }
        Some("base64") => unpack(text, data.text("compression").unwrap_or_default(), count)
            .map_err(|error| data.error(format_args!("the layer's data is unreadable: {error}"))),
        Some(other) => {
            Err(data.error(format_args!("the encoding \"{other}\" is not csv or base64")))
        }
    };
    match gids? {
        gids if gids.len() == count => Ok(gids),
        gids => {
            let amount = if gids.len() < count { "fewer" } else { "more" };
            Err(data
                .error(format_args!("the layer has {amount} tiles than the map's {count} cells")))
        }
    }
}

fn unpack(text: &str, compression: &str, count: usize) -> Result<Vec<u32>> {
    let letters: String = text.split_whitespace().collect();
    let packed = base64::engine::general_purpose::STANDARD.decode(letters);
    let packed = &packed.map_err(|error| error.to_string())?[..];
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
        "zstd" => Box::new(
            ruzstd::decoding::StreamingDecoder::new(packed).map_err(|error| error.to_string())?,
        ),
        other => bail!("the compression \"{other}\" is not gzip, zlib or zstd"),
    };
    // One tile too many is enough to tell that the size is wrong.
    let mut bytes = Vec::new();
    reader.take(4 * (count as u64 + 1)).read_to_end(&mut bytes)?;
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}
