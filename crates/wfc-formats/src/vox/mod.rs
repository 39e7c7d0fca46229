//! MagicaVoxel files. Their y grows north and ours south, so it is turned round each way.

mod scene;

use std::io::Write;

use dot_vox::{Color, DotVoxData, Size, Voxel};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use wfc_grid::{Shape, Topology};
use wfc_model::{CLEAR, Colour, Model, Result, Shown, bail};
use wfc_render::{Atlas, Sprite, Voxels};

const MAX_SIDE: u32 = 256;
const MAX_COLOURS: usize = 255;

pub(crate) fn decode(bytes: &[u8]) -> Result<Sprite> {
    let read = || {
        let (ids, data) = (Ids::scan(bytes)?, dot_vox::load_bytes(bytes).ok()?);
        let counts = [data.models.len(), data.scenes.len(), data.layers.len()];
        (counts == [ids.models, ids.nodes.len(), ids.layers.len()]).then_some((ids, data))
    };
    let Some((ids, data)) = read() else { bail!(Syntax, "this is not a whole MagicaVoxel file") };
    scene::assemble(&data, &ids)
}

/// What a file's chunks say, and `dot_vox` does not.
#[derive(Debug, Default)]
struct Ids {
    models: usize,
    /// The place in the file of the node, and of the layer, with each id.
    nodes: FxHashMap<u32, usize>,
    layers: FxHashMap<u32, usize>,
}

impl Ids {
    /// Fails unless the chunks are whole and flat: `dot_vox` silently drops one that is cut short,
    /// and recurses into nested ones without end.
    fn scan(bytes: &[u8]) -> Option<Self> {
        const FILE_AND_MAIN_HEADERS: usize = 20;
        let mut rest = bytes.get(FILE_AND_MAIN_HEADERS..).filter(|_| bytes[12..16] == [0; 4])?;
        let mut ids = Self::default();
        while let Some((header, body)) = rest.split_first_chunk::<12>() {
            let id = || body.first_chunk().copied().map(u32::from_le_bytes);
            match &header[..4] {
                b"XYZI" => ids.models += 1,
                b"nTRN" | b"nGRP" | b"nSHP" => _ = ids.nodes.insert(id()?, ids.nodes.len()),
                b"LAYR" => _ = ids.layers.insert(id()?, ids.layers.len()),
                _ => {}
            }
            let length = u32::from_le_bytes([header[4], header[5], header[6], header[7]]);
            rest = body.get(length as usize..).filter(|_| header[8..] == [0; 4])?;
        }
        rest.is_empty().then_some(ids)
    }
}

/// The most bytes that an output takes, if it fits a model.
pub(crate) fn estimate_size(model: &Model, atlas: &Atlas, output: &Shape) -> Result<u128> {
    let size = atlas.voxel_size(output);
    if size.iter().any(|&length| length > MAX_SIDE.into()) {
        let [x, y, z] = size;
        bail!(
            TooLarge,
            "a .vox model is at most {MAX_SIDE} voxels a side, and this is {x}x{y}x{z}; use a smaller size, or .json"
        );
    }
    palette(model, atlas)?;
    Ok(4 * u128::from(size.iter().product::<u64>()))
}

/// The colours of some art, which must fit a palette.
fn palette(model: &Model, atlas: &Atlas) -> Result<IndexSet<Colour, FxBuildHasher>> {
    let art = model.values().flat_map(|value| atlas.sprites(value));
    let colours = art.flat_map(|placed| placed.sprite.pixels()).copied();
    let palette: IndexSet<_, _> = colours.filter(|&colour| colour != CLEAR).collect();
    if palette.len() > MAX_COLOURS {
        bail!(
            TooLarge,
            "a .vox model has at most {MAX_COLOURS} colours, and these tiles have {}; use fewer, or .json",
            palette.len()
        );
    }
    Ok(palette)
}

/// Writes an output that has passed [`estimate_size`].
pub(crate) fn write(
    rules: &Model,
    atlas: &Atlas,
    shown: &Shown,
    mut out: &mut dyn Write,
) -> Result<()> {
    let (palette, voxels) = (palette(rules, atlas)?, Voxels::new(atlas, shown));
    let [x, y, z] = voxels.size();
    let mut model = dot_vox::Model { size: Size { x, y, z }, voxels: Vec::new() };
    for at in Shape::new(Topology::Cube, [x, y, z])?.positions() {
        if let Some(index) = palette.get_index_of(&voxels.get(at)) {
            let [x, y, z] = [at[0], y - 1 - at[1], at[2]].map(|at| at as u8);
            model.voxels.push(Voxel { x, y, z, i: index as u8 });
        }
    }
    let padded = palette.into_iter().chain(std::iter::repeat(CLEAR)).take(MAX_COLOURS + 1);
    let data = DotVoxData {
        version: 150,
        index_map: Vec::new(),
        models: vec![model],
        palette: padded.map(|[r, g, b, a]| Color { r, g, b, a }).collect(),
        materials: Vec::new(),
        scenes: Vec::new(),
        layers: Vec::new(),
    };
    Ok(data.write_vox(&mut out)?)
}
