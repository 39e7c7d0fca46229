use wfc_grid::{Compass, CubeDirection, Direction};

use crate::Transform;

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

    /// The edge once its tile is transformed. Only an edge that points somewhere, such as a
    /// [`Face`], has to say more than this.
    #[must_use]
    fn transformed(&self, transform: Transform, _compass: &Compass) -> Self {
        if transform.mirrored { self.reversed() } else { self.clone() }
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

/// The label on a cube's face, with a facing that turns with the tile. Two faces meet when their
/// labels do and they face the same way, so the halves of a door cannot be stacked at an angle.
///
/// ```
/// use wfc_tiles::grid::{CubeDirection::{North, Up}, Topology};
/// use wfc_tiles::{Face, TileSet, Transform};
///
/// let (air, joint) = (Face::new("air"), Face::new("door").facing(North));
/// let mut tiles = TileSet::with_compass(Topology::Cube);
/// let turns = Transform::all(tiles.compass());
/// let low = tiles.add_variants("low", [air, air, air, air, joint, air], 1.0, turns.clone())?;
/// let high = tiles.add_variants("high", [air, air, air, air, air, joint], 1.0, turns)?;
/// assert!(tiles.compile()?.neighbours(low[1], Up).eq([high[1]]));
/// # Ok::<(), wfc_tiles::TileError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Face<E> {
    label: E,
    /// By direction.
    marks: [Mark; 6],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Mark {
    None,
    Facing,
    Hand,
}

impl<E> Face<E> {
    /// A label that fits at any angle.
    pub fn new(label: E) -> Self {
        Self { label, marks: [Mark::None; 6] }
    }

    /// The face points this way. Give it two opposite directions for a beam, or two that are
    /// next to each other for a corner.
    #[must_use]
    pub fn facing(mut self, direction: CubeDirection) -> Self {
        self.marks[direction.index()] = Mark::Facing;
        self
    }

    /// A direction across the facing, such as that of a door's hinge, which tells the face from
    /// its mirror image.
    #[must_use]
    pub fn hand(mut self, direction: CubeDirection) -> Self {
        self.marks[direction.index()] = Mark::Hand;
        self
    }

    /// The label alone.
    pub fn label(&self) -> &E {
        &self.label
    }
}

impl<E: Reversible> Reversible for Face<E> {
    fn reversed(&self) -> Self {
        Self { label: self.label.reversed(), marks: self.marks }
    }

    fn transformed(&self, transform: Transform, compass: &Compass) -> Self {
        let mut marks = self.marks;
        for (&direction, mark) in CubeDirection::ALL.iter().zip(self.marks) {
            marks[transform.side(direction, compass).index()] = mark;
        }
        Self { label: self.label.transformed(transform, compass), marks }
    }
}
