use wfc_grid::Position;
use wfc_model::{Result, bail};
use wfc_render::Sprite;

/// The part of a picture or voxel model that is one cell's art.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cut {
    /// One of the equal parts of a piece that has so many cells.
    Part { offset: Position, of: [u32; 3] },
    /// A rectangle of a sheet, in pixels.
    Sheet { corner: [u64; 2], size: [u32; 2] },
}

impl Cut {
    pub(crate) fn apply(self, whole: &Sprite) -> Result<Sprite> {
        let all @ [width, height, _] = whole.size();
        let (corner, size) = match self {
            Self::Part { offset, of } => {
                if (0..3).any(|axis| !all[axis].is_multiple_of(of[axis])) {
                    let axes = if all[2] > 1 || of[2] > 1 { 3 } else { 2 };
                    let [all, of] =
                        [all, of].map(|size| size.map(|it| it.to_string())[..axes].join("x"));
                    bail!("this is {all}, which cannot be cut into the {of} cells of its piece");
                }
                let size = [0, 1, 2].map(|axis| all[axis] / of[axis]);
                ([0, 1, 2].map(|axis| offset[axis] * size[axis]), size)
            }
            Self::Sheet { corner: [x, y], size: [across, down] } => {
                if x + u64::from(across) > width.into() || y + u64::from(down) > height.into() {
                    bail!(
                        "this sheet is {width}x{height}, so it has no {across}x{down} tile at pixel {x},{y}"
                    );
                }
                ([x as u32, y as u32, 0], [across, down, 1])
            }
        };
        Ok(Sprite::from_fn(size, |at| whole.get([0, 1, 2].map(|axis| corner[axis] + at[axis]))))
    }
}
