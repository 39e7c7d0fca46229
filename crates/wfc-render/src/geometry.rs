//! Where cells lie in a picture, for a program that lets people point at them.

use wfc_grid::{Shape, Topology};

use crate::{Atlas, cubes};

/// The places of an output's cells in its picture, in pixels. A cube's place is that of its floor.
#[derive(Clone, Debug, PartialEq)]
pub struct Geometry {
    /// The middle of each cell, in cell order.
    pub centres: Vec<[f32; 2]>,
    /// The corners of a cell, clockwise, from its middle.
    pub outline: Vec<[f32; 2]>,
}

impl Atlas {
    /// Where the cells of an output of this shape lie in its [picture](Self::picture).
    pub fn geometry(&self, shape: &Shape) -> Geometry {
        if shape.topology() == Topology::Cube {
            return self.cube_geometry(shape);
        }
        let layout = self.layout();
        let [x, y] = layout.cell.map(|length| length as f32 / 2.0);
        let side = layout.hex_side as f32 / 2.0;
        let outline = match shape.topology() {
            Topology::Hex(stagger) if stagger.shifts_rows() => {
                vec![[0.0, -y], [x, -side], [x, side], [0.0, y], [-x, side], [-x, -side]]
            }
            Topology::Hex(_) => {
                vec![[-side, -y], [side, -y], [x, 0.0], [side, y], [-side, y], [-x, 0.0]]
            }
            _ if layout.isometric => vec![[0.0, -y], [x, 0.0], [0.0, y], [-x, 0.0]],
            _ => vec![[-x, -y], [x, -y], [x, y], [-x, y]],
        };
        let mut centres = vec![[0.0; 2]; shape.volume()];
        let height = self.picture_size(shape)[1] as i64;
        layout.visit_cells(shape, 0..height, |[column, row], [left, top]| {
            if let Some(cell) = shape.index_of([column, row, 0]) {
                centres[cell] = [left as f32 + x, top as f32 + y];
            }
        });
        Geometry { centres, outline }
    }

    fn cube_geometry(&self, shape: &Shape) -> Geometry {
        let voxels = self.voxel_size(shape);
        let (unit, cell) = (cubes::unit(voxels) as f32, self.cell_size().map(|side| side as f32));
        // From the top of the picture's far edge, to a point given in cells.
        let project = |point: [f32; 3]| {
            let [x, y, z] = [0, 1, 2].map(|axis| point[axis] * cell[axis] * unit);
            [2.0 * (x - y), x + y - 2.0 * z]
        };
        let centre = |[x, y, z]: [u32; 3]| {
            let [across, down] = project([x as f32 + 0.5, y as f32 + 0.5, z as f32]);
            [across + 2.0 * unit * voxels[1] as f32, down + 2.0 * unit * voxels[2] as f32]
        };
        let corners = [[-0.5, -0.5, 0.0], [0.5, -0.5, 0.0], [0.5, 0.5, 0.0], [-0.5, 0.5, 0.0]];
        Geometry {
            centres: shape.positions().map(centre).collect(),
            outline: corners.map(project).into(),
        }
    }
}
