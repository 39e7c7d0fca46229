use std::path::Path;

use indexmap::IndexMap;
use wfc_grid::Topology;

use super::layout::Layout;
use super::sprite::Sprite;
use crate::colour::{self, Colour};
use crate::error::{FormatError, Result, bail};
use crate::model::{Art, Model};
use crate::source::check_input_size;

/// The art of every value, all of one size. In a flat model a sprite's z is the layer.
#[derive(Clone, Debug)]
pub(crate) struct Atlas {
    pub(crate) layout: Layout,
    pub(crate) size: [u32; 3],
    /// From the top left of a cell to the top left of its sprite, which may be larger.
    pub(crate) offset: [i64; 2],
    pub(crate) sprites: Vec<Sprite>,
}

impl Atlas {
    /// Reads the model's art.
    pub(crate) fn load(model: &Model) -> Result<Self> {
        if let Some(frame) = &model.frame {
            return super::tiled_art::load(model, frame);
        }
        let topology = model.topology;
        let mut files = IndexMap::<&Path, Sprite>::new();
        let mut size = None;
        for look in &model.looks {
            let Art::File(path, _) = &look.art else { continue };
            if !files.contains_key(path.as_path()) {
                let sprite = Sprite::read(path, topology)?;
                check_fits(&sprite, files.first(), model).map_err(|error| error.in_file(path))?;
                size = Some(sprite.size);
                files.insert(path, sprite);
            }
        }
        let size = size.unwrap_or_else(|| plain_size(topology, model.plain_size));
        check_total(size, model.looks.len())?;
        let sprites = model.looks.iter().enumerate().map(|(value, look)| match &look.art {
            Art::File(path, transform) => (files[path.as_path()].transformed(topology, *transform))
                .map_err(|error: FormatError| error.in_file(path)),
            _ => Ok(Sprite::plain(topology, size, model.plain_colour(value))),
        });
        let layout = Layout::regular(topology, [size[0], size[1]]);
        Ok(Self { layout, size, offset: [0; 2], sprites: sprites.collect::<Result<_>>()? })
    }

    /// Whether each sprite covers its square cell and nothing else.
    pub(crate) fn is_tiled_exactly(&self, topology: Topology) -> bool {
        let [width, height] = self.layout.cell;
        topology == Topology::Square && self.offset == [0; 2] && self.size == [width, height, 1]
    }
}

impl Model {
    pub(crate) fn plain_colour(&self, value: usize) -> Colour {
        self.looks[value].colour.unwrap_or_else(|| colour::distinct(value))
    }
}

fn check_fits(sprite: &Sprite, first: Option<(&&Path, &Sprite)>, model: &Model) -> Result<()> {
    let spell = |sprite: &Sprite| Sprite::spell(sprite.size, model.topology);
    match first {
        Some((path, first)) if first.size != sprite.size => {
            let (own, other, path) = (spell(sprite), spell(first), path.display());
            bail!("this is {own} and {path} is {other}; all tiles must be one size")
        }
        _ => check_total(sprite.size, model.looks.len()),
    }
}

pub(crate) fn check_total(size: [u32; 3], sprites: usize) -> Result<()> {
    check_input_size(size.map(u128::from).iter().product::<u128>() * 4 * sprites as u128)
}

fn plain_size(topology: Topology, side: Option<u32>) -> [u32; 3] {
    match topology {
        Topology::Square => [side.unwrap_or(8), side.unwrap_or(8), 1],
        Topology::Cube => [side.unwrap_or(1); 3],
        Topology::Hex(stagger) => {
            // Hexagons mesh without gaps when their quarters and halves are whole pixels.
            let long = side.unwrap_or(16).next_multiple_of(4);
            let wide = (long * 7 / 8).next_multiple_of(2);
            if stagger.shifts_rows() { [wide, long, 1] } else { [long, wide, 1] }
        }
    }
}
