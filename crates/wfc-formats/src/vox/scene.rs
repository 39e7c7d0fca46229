//! A file's models, put together as its scene graph places them.

use dot_vox::{DotVoxData, SceneNode};
use wfc_grid::Region;
use wfc_model::{Result, bail};
use wfc_render::Sprite;

use super::{Ids, MAX_SIDE};
use crate::files::check_input_size;

/// Groups may share their children, so a small file can hold a vast scene, or an endless one.
const MAX_VISITS: usize = 1 << 18;

/// One of the 48 turns and mirrors of a cube, and then a move.
#[derive(Clone, Copy, Debug)]
struct Placement {
    rows: [[i64; 3]; 3],
    shift: [i64; 3],
}

impl Placement {
    const NONE: Self = Self { rows: [[1, 0, 0], [0, 1, 0], [0, 0, 1]], shift: [0; 3] };

    fn of(frame: &dot_vox::Frame) -> Result<Self> {
        let mut placement = Self::NONE;
        if let Some(text) = frame.attributes.get("_r") {
            let bits = text.trim().parse::<u8>().unwrap_or(0);
            let [first, second] = [bits & 3, bits >> 2 & 3].map(usize::from);
            if first == second || first.max(second) > 2 {
                bail!("\"{text:.20}\" is not a rotation");
            }
            placement.rows = [[0; 3]; 3];
            for (row, column) in [first, second, 3 - first - second].into_iter().enumerate() {
                placement.rows[row][column] = if bits >> (4 + row) & 1 == 1 { -1 } else { 1 };
            }
        }
        if let Some(text) = frame.attributes.get("_t") {
            let numbers = text.split_whitespace().map(|number| number.parse::<i32>().ok());
            let Some(&[x, y, z]) = numbers.collect::<Option<Vec<_>>>().as_deref() else {
                bail!("\"{text:.40}\" is not a translation");
            };
            placement.shift = [x, y, z].map(i64::from);
        }
        Ok(placement)
    }

    fn turn(&self, point: [i64; 3]) -> [i64; 3] {
        self.rows.map(|row| row[0] * point[0] + row[1] * point[1] + row[2] * point[2])
    }

    /// `inner`, and then this.
    fn around(&self, inner: &Self) -> Self {
        let columns = [0, 1, 2].map(|column| self.turn(inner.rows.map(|row| row[column])));
        let moved = self.turn(inner.shift);
        Self {
            rows: [0, 1, 2].map(|row| columns.map(|column| column[row])),
            shift: [0, 1, 2].map(|axis| moved[axis] + self.shift[axis]),
        }
    }
}

/// A model where the scene has it.
struct Instance<'a> {
    model: &'a dot_vox::Model,
    placement: Placement,
}

impl Instance<'_> {
    fn size(&self) -> [i64; 3] {
        [self.model.size.x, self.model.size.y, self.model.size.z].map(i64::from)
    }

    /// Where a voxel lands. A model turns about the corner at half its size, rounded down, so the
    /// voxel's middle is followed, in half steps.
    fn place(&self, voxel: [i64; 3]) -> [i64; 3] {
        let size = self.size();
        let middle =
            self.placement.turn([0, 1, 2].map(|axis| 2 * (voxel[axis] - size[axis] / 2) + 1));
        [0, 1, 2].map(|axis| middle[axis].div_euclid(2) + self.placement.shift[axis])
    }

    fn corners(&self) -> [[i64; 3]; 2] {
        [self.place([0; 3]), self.place(self.size().map(|length| length - 1))]
    }
}

/// The box around all the models that show, with their voxels.
pub(super) fn assemble(data: &DotVoxData, ids: &Ids) -> Result<Sprite> {
    let instances = instances(data, ids)?;
    if instances.is_empty() {
        bail!("the scene has no model that shows");
    }
    if let Some(odd) = instances
        .iter()
        .find(|of| of.size().iter().any(|side| !(1..=MAX_SIDE.into()).contains(side)))
    {
        bail!("a model's sides are {:?}, and each must be 1 to {MAX_SIDE}", odd.size());
    }
    let bounds = Region::spanning([0, 1, 2].map(|axis| {
        let ends = instances.iter().flat_map(Instance::corners).map(|corner| corner[axis]);
        ends.clone().min().unwrap_or(0)..ends.max().unwrap_or(0) + 1
    }));
    check_input_size(4 * bounds.size.iter().map(|&side| u128::from(side)).product::<u128>())?;
    check_input_size(4 * instances.iter().map(|of| of.model.voxels.len() as u128).sum::<u128>())?;

    let mut sprite = Sprite::new(bounds.size, Vec::new());
    let [width, height, _] = bounds.size;
    for instance in &instances {
        let size = instance.size();
        for voxel in &instance.model.voxels {
            let at @ [x, y, z] = [voxel.x, voxel.y, voxel.z].map(i64::from);
            let colour = data
                .palette
                .get(usize::from(voxel.i))
                .filter(|_| (0..3).all(|axis| at[axis] < size[axis]));
            let Some((colour, [x, y, z])) = colour.zip(bounds.local_position(instance.place(at)))
            else {
                bail!("the voxel at {x},{y},{z} lies outside the model or its palette");
            };
            let index = x + width * (height - 1 - y + height * z);
            sprite.pixels_mut()[index as usize] = [colour.r, colour.g, colour.b, 255];
        }
    }
    Ok(sprite)
}

/// The models that show in the first frame, in the order in which they are painted.
fn instances<'a>(data: &'a DotVoxData, ids: &Ids) -> Result<Vec<Instance<'a>>> {
    if data.scenes.is_empty() {
        // Several models without a scene are the frames of an animation.
        return Ok(Vec::from_iter(
            data.models.first().map(|model| Instance { model, placement: Placement::NONE }),
        ));
    }
    let (mut instances, mut open) = (Vec::new(), vec![(0, Placement::NONE)]);
    let mut visits = 0;
    while let Some((id, placement)) = open.pop() {
        visits += 1;
        if visits + open.len() > MAX_VISITS {
            bail!(TooLarge, "the scene has more than {MAX_VISITS} parts, or a group holds itself");
        }
        match ids.nodes.get(&id).and_then(|&at| data.scenes.get(at)) {
            None => bail!("the scene has no node {id}"),
            Some(SceneNode::Transform { attributes, frames, child, layer_id }) => {
                let is_hidden = attributes.get("_hidden").is_some_and(|hidden| hidden == "1")
                    || ids
                        .layers
                        .get(layer_id)
                        .and_then(|&at| data.layers.get(at))
                        .is_some_and(dot_vox::Layer::hidden);
                let first = frames.iter().min_by_key(|frame| frame.frame_index());
                if !is_hidden {
                    open.push((
                        *child,
                        placement.around(&first.map_or(Ok(Placement::NONE), Placement::of)?),
                    ));
                }
            }
            Some(SceneNode::Group { children, .. }) => {
                open.extend(children.iter().rev().map(|&child| (child, placement)));
            }
            Some(SceneNode::Shape { models, .. }) => {
                let first = models.iter().min_by_key(|model| model.frame_index());
                let Some(model) = first.and_then(|first| data.models.get(first.model_id as usize))
                else {
                    bail!("node {id} of the scene has no model");
                };
                instances.push(Instance { model, placement });
            }
        }
    }
    Ok(instances)
}
