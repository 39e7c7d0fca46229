use wfc_grid::{Compass, Side};

use crate::TileId;

/// Anticlockwise turns, then perhaps a left-right mirror. A turn is a quarter of a circle for
/// squares and cubes (about the z axis), and a sixth for hexagons.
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
pub struct Transform {
    /// How many anticlockwise turns come first.
    pub turns: u8,
    /// Whether the turned tile is then mirrored.
    pub mirrored: bool,
}

impl Transform {
    /// The tile as it was drawn.
    pub const IDENTITY: Self = Self { turns: 0, mirrored: false };
    /// Left and right swapped.
    pub const MIRROR: Self = Self { turns: 0, mirrored: true };

    /// Every transform in [`index`](Self::index) order: the turns, then each of them mirrored.
    pub fn all(compass: &Compass) -> impl Iterator<Item = Self> + Clone + use<> {
        let count = compass.turns() as u8;
        (0..2 * count).map(move |index| Self { turns: index % count, mirrored: index >= count })
    }

    /// The number in a variant's name: 0 to 7 for squares and cubes, 0 to 11 for hexagons.
    pub fn index(self, compass: &Compass) -> usize {
        usize::from(self.turns) % compass.turns() + usize::from(self.mirrored) * compass.turns()
    }

    /// This transform followed by `next`.
    #[must_use]
    pub fn then(self, next: Self, compass: &Compass) -> Self {
        let circle = compass.turns();
        let added = usize::from(next.turns) % circle;
        let turns = usize::from(self.turns) + if self.mirrored { circle - added } else { added };
        Self { turns: (turns % circle) as u8, mirrored: self.mirrored != next.mirrored }
    }

    /// Where a tile's side points after the transform.
    pub fn side(self, side: impl Into<Side>, compass: &Compass) -> Side {
        let turned = compass.turned(side.into(), self.turns.into());
        if self.mirrored { compass.mirrored(turned) } else { turned }
    }

    /// Which point of a square picture, `size` points wide, the transform brings to `[x, y]`.
    pub fn source(self, [x, y]: [u32; 2], size: u32) -> [u32; 2] {
        let flip = |at: u32| size.wrapping_sub(1).wrapping_sub(at);
        let x = if self.mirrored { flip(x) } else { x };
        (0..self.turns % 4).fold([x, y], |[x, y], _| [flip(y), x])
    }
}

/// How to draw a tile: as its base tile, transformed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    /// The untransformed tile; the tile itself unless it was generated.
    pub base: TileId,
    /// What to do to the base tile's picture.
    pub transform: Transform,
}

/// An edge that may read differently from its other end.
///
/// Edges are read clockwise around their tile, so two that touch run opposite ways: an edge meets
/// its reverse, and a mirror reverses it. Strings and numbers are their own reverse; arrays and
/// vectors list the parts along an edge. For a label type of your own, an empty `impl` will do.
///
/// ```
/// use wfc_tiles::grid::Direction4;
/// use wfc_tiles::{Reversible, TileSet};
///
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// enum Edge { Grass, Road }
/// impl Reversible for Edge {}
///
/// let mut tiles = TileSet::new();
/// let road = tiles.add_tile([Edge::Road, Edge::Grass, Edge::Road, Edge::Grass], 1.0)?;
/// assert!(tiles.compile()?.allows(road, Direction4::North, road));
/// # Ok::<(), wfc_tiles::TileError>(())
/// ```
pub trait Reversible: Clone {
    /// The edge read from its other end.
    #[must_use]
    fn reversed(&self) -> Self {
        self.clone()
    }
}

macro_rules! own_reverse {
    ($($type:ty),*) => { $(impl Reversible for $type {})* };
}
own_reverse!(&str, String, bool, char, u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

impl<T: Clone> Reversible for Vec<T> {
    fn reversed(&self) -> Self {
        self.iter().rev().cloned().collect()
    }
}

impl<T: Clone, const N: usize> Reversible for [T; N] {
    fn reversed(&self) -> Self {
        std::array::from_fn(|index| self[N - 1 - index].clone())
    }
}
