//! Square and hex maps, drawn one row of pixels at a time so that no picture is held whole.

use wfc_grid::Topology;

use super::Atlas;
use crate::colour::{CLEAR, Colour, over};
use crate::error::Result;
use crate::values::Values;

/// Hands each row of the picture to `emit`, from the top.
pub(super) fn paint(
    atlas: &Atlas,
    values: &impl Values,
    mut emit: impl FnMut(&[Colour]) -> Result<()>,
) -> Result<()> {
    let [width, height] = atlas.layout.picture_size(values.shape());
    let mut pixels = vec![CLEAR; width as usize];
    if atlas.is_tiled_exactly(values.shape().topology()) {
        let [across, down, _] = atlas.size.map(|length| length as usize);
        return values.each_row(|row, _| {
            (0..down).try_for_each(|line| {
                for (block, &value) in pixels.chunks_exact_mut(across).zip(row) {
                    let sprite = &atlas.sprites[value as usize];
                    block.copy_from_slice(&sprite.pixels[line * across..][..across]);
                }
                emit(&pixels)
            })
        });
    }
    let mut row = Vec::new();
    (0..height as i64).try_for_each(|line| {
        pixels.fill(CLEAR);
        for layer in 0..atlas.size[2] {
            paint_layer(atlas, values, layer, line, &mut row, &mut pixels);
        }
        emit(&pixels)
    })
}

/// Paints the sprites that cross one line of the picture, those behind first.
fn paint_layer(
    atlas: &Atlas,
    values: &impl Values,
    layer: u32,
    line: i64,
    row: &mut Vec<u32>,
    pixels: &mut [Colour],
) {
    let (topology, rows) = (values.shape().topology(), i64::from(values.shape().size()[1]));
    let ([width, height, _], pitch) = (atlas.size.map(i64::from), atlas.layout.pitch(topology));
    let line = line - atlas.offset[1];
    // Of staggered columns, the ones that are shifted down stand in front.
    let (first, step) = match topology {
        Topology::Hex(stagger) if !stagger.shifts_rows() => (usize::from(stagger.is_shifted(0)), 2),
        _ => (0, 1),
    };
    for y in ((line - height) / pitch[1] - 1).max(0)..(line / pitch[1] + 1).min(rows) {
        values.read_row(y as u32, 0, row);
        for x in (0..step).flat_map(|pass| (first ^ pass..row.len()).step_by(step)) {
            let [left, top] = atlas.layout.origin(topology, pitch, [x as i64, y]);
            let left = left + atlas.offset[0];
            if !(0..height).contains(&(line - top)) {
                continue;
            }
            let start = ((i64::from(layer) * height + line - top) * width) as usize;
            let sprite = &atlas.sprites[row[x] as usize].pixels[start..][..width as usize];
            let visible = sprite.iter().skip((-left).max(0) as usize);
            for (below, &pixel) in pixels.iter_mut().skip(left.max(0) as usize).zip(visible) {
                *below = over(pixel, *below);
            }
        }
    }
}
