use std::collections::HashMap;

use crate::{CellId, Compass, Direction, Direction4, Grid, GridError, Side, Slots};

/// A side of one quad, and the side of its neighbour that touches it.
///
/// A solver takes the way back to follow from the way there. On a mesh it does not, so the mesh's
/// direction is the pair. The first four are those of a square grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Joint {
    own: Direction4,
    other: Direction4,
}

const SIDES: [Direction4; 4] =
    [Direction4::North, Direction4::West, Direction4::South, Direction4::East];

/// By a quad's own side, then by its neighbour's.
const JOINT_NAMES: [[&str; 4]; 4] = [
    ["north, at its north", "north, at its west", "north", "north, at its east"],
    ["west, at its north", "west, at its west", "west, at its south", "west"],
    ["south", "south, at its west", "south, at its south", "south, at its east"],
    ["east, at its north", "east", "east, at its south", "east, at its east"],
];

impl Direction for Joint {
    const ALL: &'static [Self] = &{
        let mut all = [Self { own: SIDES[0], other: SIDES[0] }; 16];
        let mut index = 0;
        while index < all.len() {
            let (own, turns) = (index % 4, index / 4);
            all[index] = Self { own: SIDES[own], other: SIDES[(own + 2 + turns) % 4] };
            index += 1;
        }
        all
    };

    fn opposite(self) -> Self {
        Self { own: self.other, other: self.own }
    }

    fn name(self) -> &'static str {
        JOINT_NAMES[self.own.index()][self.other.index()]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Link {
    neighbour: CellId,
    /// The neighbour's side.
    side: Direction4,
}

/// Quads that meet at any of their sides, as on an irregular grid or the surface of a model.
///
/// Each quad has a north of its own, and a tile's transform is relative to that. Square rules fit a
/// mesh after `Rules::for_mesh`.
///
/// ```
/// use wfc_grid::{CellId, Direction4, QuadMesh};
///
/// // Three quads around vertex 0, which is the north-west corner of each.
/// let fan = QuadMesh::from_quads([[0, 1, 2, 3], [0, 3, 4, 5], [0, 5, 6, 1]])?;
/// let across = fan.neighbour(CellId::new(0), Direction4::North);
/// assert_eq!(across, Some((CellId::new(2), Direction4::West)));
/// # Ok::<(), wfc_grid::GridError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct QuadMesh {
    links: Vec<[Option<Link>; 4]>,
}

impl QuadMesh {
    /// A mesh with no quads, to [add](Self::add_cell) and [connect](Self::connect) them by hand.
    pub fn new() -> Self {
        Self::default()
    }

    /// A cell for each quad, in order. A quad is the numbers of its north-west, north-east,
    /// south-east and south-west vertices, and quads that share two vertices are neighbours.
    ///
    /// # Errors
    /// When there is no quad, one repeats a vertex, two are listed opposite ways round, or three
    /// share an edge.
    pub fn from_quads(quads: impl IntoIterator<Item = [u32; 4]>) -> Result<Self, GridError> {
        use Direction4::{East, North, South, West};
        let mut mesh = Self::new();
        let mut owners = HashMap::new();
        for corners in quads {
            let cell = mesh.add_cell();
            for (index, side) in [North, East, South, West].into_iter().enumerate() {
                let (from, to) = (corners[index], corners[(index + 1) % 4]);
                if corners[index + 1..].contains(&from) {
                    return Err(GridError::RepeatedCorner { cell, vertex: from });
                }
                if let Some((first, _)) = owners.insert([from, to], (cell, side)) {
                    return Err(GridError::Winding { first, second: cell, from, to });
                }
                if let Some(&(other, other_side)) = owners.get(&[to, from]) {
                    mesh.connect(cell, side, other, other_side)?;
                }
            }
        }
        if mesh.links.is_empty() { Err(GridError::NoCells) } else { Ok(mesh) }
    }

    /// Adds a quad with a border on every side.
    pub fn add_cell(&mut self) -> CellId {
        self.links.push([None; 4]);
        CellId::new(self.links.len() - 1)
    }

    /// Joins `side` of `cell` to `other_side` of `other`.
    ///
    /// # Errors
    /// When a cell is unknown or either side is taken. Nothing changes then.
    pub fn connect(
        &mut self,
        cell: CellId,
        side: Direction4,
        other: CellId,
        other_side: Direction4,
    ) -> Result<(), GridError> {
        for (cell, side) in [(cell, side), (other, other_side)] {
            let links = self.links.get(cell.index()).ok_or(GridError::CellNotFound { cell })?;
            if let Some(Link { neighbour, .. }) = links[side.index()] {
                return Err(GridError::SlotTaken { cell, side: side.name(), neighbour });
            }
        }
        self.links[cell.index()][side.index()] = Some(Link { neighbour: other, side: other_side });
        self.links[other.index()][other_side.index()] = Some(Link { neighbour: cell, side });
        Ok(())
    }

    /// Every cell, in order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = CellId> + Clone + use<> {
        (0..self.links.len()).map(CellId::new)
    }

    /// The cell across `side`, and its side that touches; `None` at a border and for an unknown
    /// cell.
    pub fn neighbour(&self, cell: CellId, side: Direction4) -> Option<(CellId, Direction4)> {
        let link = self.links.get(cell.index())?[side.index()]?;
        Some((link.neighbour, link.side))
    }

    /// The cells whose own `side` is on the mesh's border.
    pub fn border(&self, side: Direction4) -> Vec<CellId> {
        self.cells().filter(|&cell| self.neighbour(cell, side).is_none()).collect()
    }

    /// The cells that have any side on the mesh's border.
    pub fn rim(&self) -> Vec<CellId> {
        self.cells().filter(|cell| self.links[cell.index()].contains(&None)).collect()
    }

    /// For a side of [`Compass::of_mesh`]: the quad's own side, and how many anticlockwise turns
    /// its neighbour's side is from the one that would touch it on a square grid.
    pub fn split_side(side: Side) -> (Direction4, u8) {
        (SIDES[side.index() % 4], (side.index() / 4 % 4) as u8)
    }
}

impl From<&QuadMesh> for Grid {
    fn from(mesh: &QuadMesh) -> Self {
        let neighbour = |cell: usize, side: Side| {
            let joint = Joint::ALL.get(side.index())?;
            let link = mesh.links[cell][joint.own.index()]?;
            (link.side == joint.other).then_some(link.neighbour.index())
        };
        let compass = Compass::of_mesh();
        let slots = Slots::listed(&compass, mesh.links.len(), neighbour);
        Self::irregular(compass, mesh.links.len(), slots)
    }
}

impl From<QuadMesh> for Grid {
    fn from(mesh: QuadMesh) -> Self {
        Self::from(&mesh)
    }
}
