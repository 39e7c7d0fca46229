//! Square and hex maps, painted a strip at a time so that no picture is held whole.

use std::ops::Range;

use wfc_grid::Topology;
use wfc_model::{CLEAR, Colour, Result, ValueGrid};

use crate::{Atlas, Placed, over};

/// A strip is as high as the art, unless it would have more pixels than this.
const STRIP_PIXELS: u64 = 1 << 20;

/// Hands each row of the picture to `emit`, from the top.
pub(crate) fn paint(
    atlas: &Atlas,
    values: &impl ValueGrid,
    mut emit: impl FnMut(&[Colour]) -> Result<()>,
) -> Result<()> {
    if let Some(layer) = only_layer_that_fills_its_cells(atlas, values.shape().topology()) {
        return copy_cells(atlas, layer, values, emit);
    }
    let (layout, shape) = (atlas.layout(), values.shape());
    let [width, height] = layout.picture_size(shape);
    let reaches: Vec<_> = atlas.layers().iter().map(|layer| reach(layer)).collect();
    let tallest = reaches.iter().map(|reach| reach.end - reach.start).max().unwrap_or(0);
    let lines = (STRIP_PIXELS / width.max(1)).min(tallest as u64).max(1);

    let mut strip = Strip { width: width as i64, lines: 0..0, pixels: Vec::new() };
    for top in (0..height).step_by(lines as usize) {
        let bottom = (top + lines).min(height);
        strip.lines = top as i64..bottom as i64;
        strip.pixels.clear();
        strip.pixels.resize((width * (bottom - top)) as usize, CLEAR);
        for (layer, reach) in atlas.layers().iter().zip(&reaches) {
            let tops = strip.lines.start - reach.end..strip.lines.end - reach.start;
            layout.visit_cells(shape, tops, |[x, y], corner| {
                if let Some(Some(placed)) = layer.get(values.value_at([x, y, 0]).index()) {
                    strip.paint(placed, corner);
                }
            });
        }
        strip.pixels.chunks_exact(width.max(1) as usize).try_for_each(&mut emit)?;
    }
    Ok(())
}

/// The lines that a layer's sprites cover, counted from the top of their cell.
fn reach(layer: &[Option<Placed>]) -> Range<i64> {
    let sprites = layer.iter().flatten();
    let top = sprites.clone().map(|placed| placed.offset[1]).min().unwrap_or(0);
    top..sprites.map(|placed| placed.end()[1]).max().unwrap_or(0)
}

/// Some whole lines of the picture.
struct Strip {
    width: i64,
    lines: Range<i64>,
    pixels: Vec<Colour>,
}

impl Strip {
    /// Paints the part of a sprite that lies here, for the cell whose box starts at `corner`.
    fn paint(&mut self, placed: &Placed, corner: [i64; 2]) {
        let [left, top] = [0, 1].map(|axis| corner[axis] + placed.offset[axis]);
        let [width, height, _] = placed.sprite.size().map(i64::from);
        let columns = left.max(0)..(left + width).min(self.width);
        if columns.is_empty() {
            return;
        }
        let length = (columns.end - columns.start) as usize;
        for line in top.max(self.lines.start)..(top + height).min(self.lines.end) {
            let from = ((line - top) * width + columns.start - left) as usize;
            let to = ((line - self.lines.start) * self.width + columns.start) as usize;
            let art = &placed.sprite.pixels()[from..][..length];
            for (below, &pixel) in self.pixels[to..][..length].iter_mut().zip(art) {
                *below = over(pixel, *below);
            }
        }
    }
}

fn only_layer_that_fills_its_cells(atlas: &Atlas, topology: Topology) -> Option<&[Option<Placed>]> {
    let [layer] = atlas.layers() else { return None };
    let fills = |placed: &Placed| {
        placed.offset == [0; 2] && placed.sprite.size()[..2] == atlas.layout().cell
    };
    let is_upright = topology == Topology::Square && !atlas.layout().isometric;
    (is_upright && layer.iter().flatten().all(fills)).then_some(layer)
}

/// The usual case, in which nothing is blended.
fn copy_cells(
    atlas: &Atlas,
    layer: &[Option<Placed>],
    values: &impl ValueGrid,
    mut emit: impl FnMut(&[Colour]) -> Result<()>,
) -> Result<()> {
    let [across, down] = atlas.layout().cell.map(|length| length as usize);
    let art: Vec<_> = layer.iter().map(|placed| Some(placed.as_ref()?.sprite.pixels())).collect();
    let mut pixels = vec![CLEAR; across * values.shape().size()[0] as usize];
    values.each_row(|row, _| {
        for line in 0..down {
            for (block, value) in pixels.chunks_exact_mut(across.max(1)).zip(row) {
                match art.get(value.index()) {
                    Some(Some(sprite)) => block.copy_from_slice(&sprite[line * across..][..across]),
                    _ => block.fill(CLEAR),
                }
            }
            emit(&pixels)?;
        }
        Ok(())
    })
}
