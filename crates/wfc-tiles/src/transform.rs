use wfc_grid::{Compass, Position, Side, Topology};

use crate::{TileError, TileId};

/// Anticlockwise turns, then perhaps a left-right mirror. A turn is a quarter of a circle for
/// squares and cubes (about the z axis), and a sixth for hexagons.
///
/// A cube has 24 turns, in six groups of four. Turns 0 to 3 keep it upright. The other groups
/// first tip it so that its north, west, south, east or bottom face is on top.
///
/// ```
/// use wfc_tiles::grid::{Compass, Direction4, Topology};
/// use wfc_tiles::Transform;
///
/// let (square, quarter) = (Compass::from(Topology::Square), Transform { turns: 1, mirrored: false });
/// assert_eq!(quarter.side(Direction4::North, &square), Direction4::West.into());
/// assert_eq!(quarter.then(Transform::MIRROR, &square).index(&square), 5);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Transform {
    /// How many anticlockwise turns come first; for a cube, which of its 24.
    pub turns: u8,
    /// Whether the turned tile is then mirrored.
    pub mirrored: bool,
}

/// The faces that a cube can have on top.
const TILTS: u8 = 6;

impl Transform {
    /// The tile as it was drawn.
    pub const IDENTITY: Self = Self { turns: 0, mirrored: false };
    /// Left and right swapped.
    pub const MIRROR: Self = Self { turns: 0, mirrored: true };

    /// Every transform that keeps a tile upright, in [`index`](Self::index) order: the turns, then
    /// each of them mirrored.
    pub fn all(compass: &Compass) -> impl Iterator<Item = Self> + Clone + use<> {
        Self::listed(compass.turns() as u8, 1)
    }

    /// A cube's 24 turns and their mirror images, in [`index`](Self::index) order.
    pub fn all_3d() -> impl Iterator<Item = Self> + Clone {
        Self::listed(4, TILTS)
    }

    /// [`all_3d`](Self::all_3d) for cubes, and otherwise [`all`](Self::all).
    pub fn every(compass: &Compass) -> impl Iterator<Item = Self> + Clone + use<> {
        Self::listed(compass.turns() as u8, if compass.is_cube() { TILTS } else { 1 })
    }

    fn listed(circle: u8, tilts: u8) -> impl Iterator<Item = Self> + Clone {
        (0..2 * circle * tilts).map(move |index| {
            let (tilt, within) = (index / (2 * circle), index % (2 * circle));
            Self { turns: tilt * circle + within % circle, mirrored: within >= circle }
        })
    }

    /// The transforms in which an example counts.
    ///
    /// For squares and cubes, `symmetry` is 1 to 8: as drawn, mirrored, then both again after each
    /// quarter turn. For hexagons it is 1, 2 with the mirror, 3 or 6 turns, or all 12.
    ///
    /// # Errors
    /// For any other number.
    pub fn of_symmetry(symmetry: u8, compass: &Compass) -> Result<Vec<Self>, TileError> {
        let mirrors_first = |index| Self { turns: index / 2, mirrored: index % 2 == 1 };
        let turns_only = |index| Self { turns: index * 6 / symmetry, mirrored: false };
        match (compass.turns(), symmetry) {
            (_, 1) | (4, 2..=8) | (6, 2 | 12) => Ok((0..symmetry).map(mirrors_first).collect()),
            (6, 3 | 6) => Ok((0..symmetry).map(turns_only).collect()),
            _ => Err(TileError::Symmetry { symmetry }),
        }
    }

    fn tilt(self, compass: &Compass) -> u8 {
        if compass.is_cube() { self.turns / 4 % TILTS } else { 0 }
    }

    /// Whether it tips a cube over.
    pub fn is_tilted(self, compass: &Compass) -> bool {
        self.tilt(compass) != 0
    }

    /// The number in a variant's name: 0 to 7 for squares and upright cubes, 8 to 47 for cubes
    /// that are tipped over, and 0 to 11 for hexagons.
    pub fn index(self, compass: &Compass) -> usize {
        let group = 2 * usize::from(self.tilt(compass)) + usize::from(self.mirrored);
        group * compass.turns() + usize::from(self.turns) % compass.turns()
    }

    /// This transform followed by `next`.
    #[must_use]
    pub fn then(self, next: Self, compass: &Compass) -> Self {
        if self.is_tilted(compass) || next.is_tilted(compass) {
            // No two transforms take this step to the same place.
            const STEP: [i64; 3] = [1, 2, 3];
            let wanted = next.step(self.step(STEP));
            return Self::all_3d().find(|each| each.step(STEP) == wanted).unwrap_or_default();
        }
        let circle = compass.turns();
        let added = usize::from(next.turns) % circle;
        let turns = usize::from(self.turns) + if self.mirrored { circle - added } else { added };
        Self { turns: (turns % circle) as u8, mirrored: self.mirrored != next.mirrored }
    }

    /// Where a tile's side points after the transform.
    pub fn side(self, side: impl Into<Side>, compass: &Compass) -> Side {
        let side = side.into();
        if self.is_tilted(compass) {
            let step = |side| Topology::Cube.step([0; 3], side);
            let wanted = step(side).map(|step| self.step(step));
            return compass.sides().find(|&side| step(side) == wanted).unwrap_or(side);
        }
        let turned = compass.turned(side, self.turns.into());
        if self.mirrored { compass.mirrored(turned) } else { turned }
    }

    /// What a step along x, y and z becomes.
    fn step(self, [x, y, z]: [i64; 3]) -> [i64; 3] {
        let tipped = [[x, y, z], [x, z, -y], [z, y, -x], [x, -z, y], [-z, y, x], [-x, y, -z]];
        let [mut x, mut y, z] = tipped[usize::from(self.turns / 4 % TILTS)];
        for _ in 0..self.turns % 4 {
            (x, y) = (y, -x);
        }
        [if self.mirrored { -x } else { x }, y, z]
    }

    /// The size of a box of squares or cubes after the transform.
    pub fn size(self, size: [u32; 3]) -> [u32; 3] {
        self.step(size.map(i64::from)).map(|length| length.unsigned_abs() as u32)
    }

    /// Where the transform takes a position in a box of squares or cubes.
    pub fn position(self, position: Position, size: [u32; 3]) -> Position {
        let moved = self.step(position.map(i64::from));
        let far_corner = self.step(size.map(|length| i64::from(length) - 1));
        [0, 1, 2].map(|axis| (moved[axis] - far_corner[axis].min(0)) as u32)
    }

    /// Which point of a square picture, `size` points wide, the transform brings to `[x, y]`.
    pub fn source(self, [mut x, mut y]: [u32; 2], size: u32) -> [u32; 2] {
        let flip = |at: u32| size.wrapping_sub(1).wrapping_sub(at);
        if self.mirrored {
            x = flip(x);
        }
        for _ in 0..self.turns % 4 {
            (x, y) = (flip(y), x);
        }
        [x, y]
    }
}

/// How to draw a tile: as its base tile, transformed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Variant {
    /// The untransformed tile; the tile itself unless it was generated. The name that it was given
    /// is its [base name](crate::Rules::base_name).
    pub base: TileId,
    /// What to do to the base tile's picture.
    pub transform: Transform,
}
