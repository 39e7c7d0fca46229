use smallvec::SmallVec;

use crate::mesh::Joint;
use crate::{CubeDirection, Direction, Direction4, FlatHex, GridError, PointyHex, Topology};

const MAX_SIDES: usize = 64;

/// A direction as an index. Any [`Direction`] converts to it, and only the index is kept: use the
/// type that matches the grid, since `Direction4::East` is a hexagon's southwest or south.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Side(u8);

impl Side {
    /// The side with this index. An index too large for any compass names no side.
    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(if index > u8::MAX as usize { u8::MAX } else { index as u8 })
    }

    /// The position in a cell's slots and a tile's edges.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl<D: Direction> From<D> for Side {
    fn from(direction: D) -> Self {
        Self::new(direction.index())
    }
}

/// A [`Side`], or a [`Direction`] that is looked up by its name.
pub trait FindSide: Copy {
    /// The side of `compass` that this stands for, if it has one.
    fn find_in(self, compass: &Compass) -> Option<Side>;
}

impl FindSide for Side {
    fn find_in(self, compass: &Compass) -> Option<Side> {
        (self.index() < compass.side_count()).then_some(self)
    }
}

impl<D: Direction> FindSide for D {
    fn find_in(self, compass: &Compass) -> Option<Side> {
        // A type of the user's own may give two directions one name.
        let own = Side::from(self);
        if compass.name(own) == self.name() { Some(own) } else { compass.find(self.name()) }
    }
}

/// A [`Direction`] type as a value. Rules fit a grid when their compasses are equal.
///
/// Its methods return a side that the compass lacks unchanged.
///
/// ```
/// use wfc_grid::{Compass, Direction4, Topology};
///
/// let compass = Compass::from(Topology::Square);
/// assert_eq!(compass, Compass::of::<Direction4>()?);
/// assert_eq!(compass.name(compass.opposite(Direction4::North.into())), "south");
/// # Ok::<(), wfc_grid::GridError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Compass {
    sides: SmallVec<[NamedSide; 6]>,
    /// The first `turns` sides form a ring that a turn moves on by one.
    turns: usize,
    /// A left-right mirror sends side `i` of the ring to `mirror - i`.
    mirror: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct NamedSide {
    name: &'static str,
    opposite: Side,
}

impl Compass {
    /// The compass of a direction type.
    ///
    /// # Errors
    /// When the type breaks the contract of [`Direction`].
    pub fn of<D: Direction>() -> Result<Self, GridError> {
        if !(1..=MAX_SIDES).contains(&D::ALL.len()) {
            return Err(GridError::DirectionCount { count: D::ALL.len() });
        }
        for (index, &direction) in D::ALL.iter().enumerate() {
            let back = direction.opposite();
            if direction.index() != index || !D::ALL.contains(&back) || back.opposite() != direction
            {
                return Err(GridError::InconsistentDirection { name: direction.name() });
            }
        }
        let own = Self::listing::<D>(1, 0);
        let mut regular = Topology::ALL.into_iter().map(Self::from);
        Ok(regular.find(|compass| compass.sides == own.sides).unwrap_or(own))
    }

    /// The compass of directions that do not turn, each with its name and its opposite.
    #[cfg(feature = "serde")]
    pub(crate) fn of_sides(sides: &[(&'static str, Side)]) -> Result<Self, GridError> {
        if !(1..=MAX_SIDES).contains(&sides.len()) {
            return Err(GridError::DirectionCount { count: sides.len() });
        }
        for (index, &(name, opposite)) in sides.iter().enumerate() {
            if sides.get(opposite.index()).is_none_or(|back| back.1.index() != index) {
                return Err(GridError::InconsistentDirection { name });
            }
        }
        let sides = sides.iter().map(|&(name, opposite)| NamedSide { name, opposite });
        Ok(Self { sides: sides.collect(), turns: 1, mirror: 0 })
    }

    fn listing<D: Direction>(turns: usize, mirror: usize) -> Self {
        let named = |side: &D| NamedSide { name: side.name(), opposite: side.opposite().into() };
        Self { sides: D::ALL.iter().map(named).collect(), turns, mirror }
    }

    /// The compass of every [`QuadMesh`](crate::QuadMesh). It has a side for each of the 16 ways
    /// in which a side of one square can meet a side of another.
    pub fn of_mesh() -> Self {
        Self::listing::<Joint>(4, 0)
    }

    /// Whether these are the faces of a cube, which can also be tipped over.
    pub fn is_cube(&self) -> bool {
        self.turns == 4 && self.side_count() == 6
    }

    /// How many sides a cell has.
    #[inline]
    pub fn side_count(&self) -> usize {
        self.sides.len()
    }

    /// Every side, in index order.
    pub fn sides(&self) -> impl ExactSizeIterator<Item = Side> + Clone + use<> {
        (0..self.side_count()).map(Side::new)
    }

    /// The side that leads back.
    #[inline]
    pub fn opposite(&self, side: Side) -> Side {
        self.sides.get(side.index()).map_or(side, |entry| entry.opposite)
    }

    /// What messages call the side.
    pub fn name(&self, side: Side) -> &'static str {
        self.sides.get(side.index()).map_or("unknown side", |entry| entry.name)
    }

    /// The side with this name.
    pub fn find(&self, name: &str) -> Option<Side> {
        self.sides().find(|&side| self.name(side) == name)
    }

    /// How many turns make a full circle: 4 for squares and for cubes (about the z axis), 6 for
    /// hexagons, and 1 for directions of your own, which do not turn.
    pub fn turns(&self) -> usize {
        self.turns
    }

    /// Where a side points after anticlockwise turns.
    pub fn turned(&self, side: Side, turns: usize) -> Side {
        self.on_ring(side, |index| index + turns % self.turns)
    }

    /// Where a side points after a left-right mirror.
    pub fn mirrored(&self, side: Side) -> Side {
        self.on_ring(side, |index| self.turns + self.mirror - index)
    }

    fn on_ring(&self, side: Side, moved: impl Fn(usize) -> usize) -> Side {
        if side.index() < self.turns { Side::new(moved(side.index()) % self.turns) } else { side }
    }
}

impl From<Topology> for Compass {
    fn from(topology: Topology) -> Self {
        match topology {
            Topology::Square => Self::listing::<Direction4>(4, 0),
            Topology::Hex(stagger) if stagger.shifts_rows() => Self::listing::<PointyHex>(6, 1),
            Topology::Hex(_) => Self::listing::<FlatHex>(6, 0),
            Topology::Cube => Self::listing::<CubeDirection>(4, 0),
        }
    }
}
