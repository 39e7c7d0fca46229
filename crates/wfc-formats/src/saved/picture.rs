//! Maps as pictures and voxel models, cut into blocks that are looked up among the art.

use std::path::Path;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use wfc_grid::{Shape, Topology};
use wfc_tiles::TileId;

use super::painting::{Mark, Painting};
use crate::colour::{CLEAR, Colour, over};
use crate::draw::{Sprite, positions};
use crate::error::{Result, bail};
use crate::model::Model;

pub(super) fn read(model: &Model, path: &Path, expected: Option<[u32; 3]>) -> Result<Painting> {
    let picture = Sprite::read(path, model.topology)?;
    let art_is_dots = || model.atlas().is_ok_and(|atlas| atlas.size == [1; 3]);
    let art = if expected == Some(picture.size) && !art_is_dots() {
        let dot = |value| Sprite { size: [1; 3], pixels: vec![model.plain_colour(value)] };
        (0..model.looks.len()).map(dot).collect()
    } else {
        flattened(model)?
    };
    let block = art[0].size;
    if (0..3).any(|axis| picture.size[axis] % block[axis] != 0) {
        let [whole, block] = [picture.size, block].map(|size| Sprite::spell(size, model.topology));
        bail!("{whole} is not a whole number of {block} tiles");
    }
    let shape = Shape::new(model.topology, [0, 1, 2].map(|axis| picture.size[axis] / block[axis]))?;

    let mut known = IndexMap::<Vec<Colour>, Mark, FxBuildHasher>::default();
    known.insert(vec![CLEAR; art[0].pixels.len()], Mark { blank: true, ..Mark::default() });
    for (value, sprite) in art.into_iter().enumerate() {
        known.entry(sprite.pixels).or_default().values.push(TileId::new(value));
    }
    // Only the marks that occur go in the legend. `None` is whatever the art does not have.
    let (mut used, mut pixels) = (indexmap::IndexSet::with_hasher(FxBuildHasher), Vec::new());
    let mark = |cell: [u32; 3]| {
        let pixel =
            |at: [u32; 3]| picture.get([0, 1, 2].map(|axis| cell[axis] * block[axis] + at[axis]));
        pixels.clear();
        pixels.extend(positions(block).map(pixel));
        used.insert_full(known.get_index_of(&pixels)).0 as u32
    };
    let marks = shape.positions().map(mark).collect();
    let legend =
        used.iter().map(|index| index.map(|index| known[index].clone()).unwrap_or_default());
    Ok(Painting {
        shape,
        of_tiles: false,
        legend: legend.collect(),
        marks,
        seed: None,
        window: None,
    })
}

/// Each value's art as a picture of the map shows it.
fn flattened(model: &Model) -> Result<Vec<Sprite>> {
    let atlas = model.atlas()?;
    let [width, height, layers] = atlas.size;
    let merged = |sprite: &Sprite| {
        Sprite::from_fn([width, height, 1], |[x, y, _]| {
            (0..layers).fold(CLEAR, |below, layer| over(sprite.get([x, y, layer]), below))
        })
    };
    match model.topology {
        Topology::Cube => Ok(atlas.sprites.clone()),
        Topology::Square if atlas.layout.cell == [width, height] => {
            Ok(atlas.sprites.iter().map(merged).collect())
        }
        _ => bail!(
            "these tiles overlap in a picture, so it cannot be read back; use a .json or .tmx map"
        ),
    }
}
