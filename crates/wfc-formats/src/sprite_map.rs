//! Maps as pictures and voxel models, cut into blocks that are looked up among the art.

use std::path::Path;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use wfc_grid::{Shape, Topology};
use wfc_model::{CLEAR, Cells, Colour, LegendEntry, MapData, Result, bail, numbered};
use wfc_render::Sprite;

use crate::files::Files;
use crate::rules::{RulesFile, read_sprite};

pub(crate) fn read(
    rules: &RulesFile,
    files: &dyn Files,
    name: &Path,
    start_of: Option<[u32; 3]>,
) -> Result<MapData> {
    let model = rules.model();
    let picture = read_sprite(files, name, model.topology())?;
    let size = picture.size();
    let art_is_dots = || rules.atlas().is_ok_and(|atlas| atlas.cell_size() == [1; 3]);
    let art = match start_of {
        Some(wanted) if wanted == size && !art_is_dots() => model
            .values()
            .map(|value| Sprite::new([1; 3], vec![rules.plain_colour(value)]))
            .collect(),
        Some(wanted) => {
            check_start_size(rules, size, wanted)?;
            cell_art(rules)?
        }
        None => cell_art(rules)?,
    };
    let block = art[0].size();
    if (0..3).any(|axis| size[axis] % block[axis] != 0) {
        let [whole, block] = [size, block].map(|size| rules.describe_size(size));
        bail!("{whole} is not a whole number of {block} tiles");
    }
    let shape = Shape::new(model.topology(), [0, 1, 2].map(|axis| size[axis] / block[axis]))?;

    let blank = vec![CLEAR; art[0].pixels().len()];
    let mut known = IndexMap::<&[Colour], LegendEntry, FxBuildHasher>::default();
    known.insert(&blank, LegendEntry { values: Vec::new(), blank: true });
    for (value, sprite) in model.values().zip(&art) {
        known.entry(sprite.pixels()).or_default().values.push(value);
    }
    let mut pixels = Vec::new();
    let found = shape.positions().map(|cell| {
        copy_block(&picture, block, cell, &mut pixels);
        known.get_index_of(&pixels[..])
    });
    // Only what occurs goes in the legend. `None` is whatever the art does not have.
    let (used, indices) = numbered(found, "tiles")?;
    let entry = |index: Option<usize>| index.map(|index| known[index].clone()).unwrap_or_default();
    let legend = used.into_iter().map(entry).collect();
    Ok(MapData::new(name, shape, Cells::Values { legend, indices }))
}

/// Replaces `pixels` with those of one cell.
fn copy_block(picture: &Sprite, block: [u32; 3], cell: [u32; 3], pixels: &mut Vec<Colour>) {
    let [width, height, _] = picture.size();
    let [left, top, bottom] = [0, 1, 2].map(|axis| cell[axis] * block[axis]);
    pixels.clear();
    for z in bottom..bottom + block[2] {
        for y in top..top + block[1] {
            let start = (left + width * (y + height * z)) as usize;
            pixels.extend_from_slice(&picture.pixels()[start..][..block[0] as usize]);
        }
    }
}

/// Fails unless a picture of `size` is the output at the size of its art.
fn check_start_size(rules: &RulesFile, size: [u32; 3], wanted: [u32; 3]) -> Result<()> {
    let block = rules.atlas()?.cell_size();
    let full = [0, 1, 2].map(|axis| wanted[axis].saturating_mul(block[axis]));
    if size == full {
        return Ok(());
    }
    let [size, wanted, full] = [size, wanted, full].map(|size| rules.describe_size(size));
    if wanted == full {
        bail!("this map is {size}, and the one to be made is {wanted}; give them one size");
    }
    bail!(
        "this picture is {size}, and the map to be made is {wanted}; make it {wanted}, with a pixel to a cell, or {full}, with the tiles' art"
    )
}

/// Each value's art as a picture of the map shows it.
fn cell_art(rules: &RulesFile) -> Result<Vec<Sprite>> {
    let (atlas, model) = (rules.atlas()?, rules.model());
    let boxes_overlap = matches!(model.topology(), Topology::Hex(_)) || atlas.layout().isometric;
    if boxes_overlap || !atlas.stays_in_cells() {
        bail!(
            Unsupported,
            "these tiles overlap in a picture, so it cannot be read back; use a .json or .tmx map"
        );
    }
    let bytes = atlas.cell_size().map(u128::from).iter().product::<u128>() * 4;
    crate::files::check_input_size(bytes * model.value_count() as u128)?;
    Ok(model.values().map(|value| atlas.cell_sprite(value)).collect())
}
