use crate::{Axis, Side, WorldPosition};

/// The kind of a regular grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Topology {
    /// Squares, with the sides of [`Direction4`](crate::Direction4).
    Square,
    /// Hexagons in staggered rows ([`PointyHex`](crate::PointyHex)) or staggered columns
    /// ([`FlatHex`](crate::FlatHex)).
    Hex(Stagger),
    /// Cubes, with the faces of [`CubeDirection`](crate::CubeDirection).
    Cube,
}

/// Which lines of a hex grid are shifted by half a cell: rows to the east, columns to the south.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Stagger {
    /// Rows 1, 3, 5 and so on.
    #[default]
    OddRows,
    /// Rows 0, 2, 4 and so on.
    EvenRows,
    /// Columns 1, 3, 5 and so on.
    OddColumns,
    /// Columns 0, 2, 4 and so on.
    EvenColumns,
}

impl Stagger {
    /// Whether rows are shifted, and not columns.
    pub fn shifts_rows(self) -> bool {
        matches!(self, Self::OddRows | Self::EvenRows)
    }

    /// The axis that numbers the staggered lines.
    pub fn axis(self) -> Axis {
        if self.shifts_rows() { Axis::Y } else { Axis::X }
    }

    /// Whether the row or column with this number is shifted.
    pub fn is_shifted(self, line: i64) -> bool {
        (line & 1 == 1) == matches!(self, Self::OddRows | Self::OddColumns)
    }
}

impl Topology {
    /// Every topology.
    pub const ALL: [Self; 6] = [
        Self::Square,
        Self::Hex(Stagger::OddRows),
        Self::Hex(Stagger::EvenRows),
        Self::Hex(Stagger::OddColumns),
        Self::Hex(Stagger::EvenColumns),
        Self::Cube,
    ];

    /// The axes along which cells have neighbours.
    pub fn axes(self) -> &'static [Axis] {
        &Axis::ALL[..if self == Self::Cube { 3 } else { 2 }]
    }

    /// The topology of a part that starts at `origin`. Hexagons that start on an odd line have the
    /// other stagger.
    #[must_use]
    pub fn shifted_to(self, origin: WorldPosition) -> Self {
        match self {
            Self::Hex(stagger) if origin[stagger.axis().index()] & 1 == 1 => {
                Self::Hex(match stagger {
                    Stagger::OddRows => Stagger::EvenRows,
                    Stagger::EvenRows => Stagger::OddRows,
                    Stagger::OddColumns => Stagger::EvenColumns,
                    Stagger::EvenColumns => Stagger::OddColumns,
                })
            }
            same => same,
        }
    }

    /// A position as messages write it: `3,4`, or `3,4,5` for cubes and wherever z is not 0.
    pub fn describe(self, [x, y, z]: WorldPosition) -> String {
        if self == Self::Cube || z != 0 { format!("{x},{y},{z}") } else { format!("{x},{y}") }
    }

    /// The change in x, y and z from the cell at `position` to its neighbour on `side`, or `None`
    /// for a side that these cells lack.
    pub fn step(self, position: WorldPosition, side: Side) -> Option<[i64; 3]> {
        let steps = match self {
            Self::Square | Self::Cube => {
                [[0, -1, 0], [-1, 0, 0], [0, 1, 0], [1, 0, 0], [0, 0, 1], [0, 0, -1]]
            }
            Self::Hex(stagger) => {
                let high = i64::from(stagger.is_shifted(position[stagger.axis().index()]));
                let low = high - 1;
                if stagger.shifts_rows() {
                    [[high, -1, 0], [low, -1, 0], [-1, 0, 0], [low, 1, 0], [high, 1, 0], [1, 0, 0]]
                } else {
                    [[0, -1, 0], [-1, low, 0], [-1, high, 0], [0, 1, 0], [1, high, 0], [1, low, 0]]
                }
            }
        };
        steps[..if self == Self::Square { 4 } else { 6 }].get(side.index()).copied()
    }
}
