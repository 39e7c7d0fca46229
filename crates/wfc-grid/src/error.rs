use crate::{Axis, CellId, MAX_CELLS, Position, Region, Shape};

/// Why a grid could not be built, or a cell not found.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant and fields")]
pub enum GridError {
    #[error("the size along {axis} is 0; a grid needs at least one cell along each axis")]
    ZeroSize { axis: Axis },
    #[error("a depth of {depth} needs a cube grid; square and hex grids are flat")]
    FlatWithDepth { depth: u32 },
    #[error("{cells} cells are more than the {MAX_CELLS} that a grid holds; use an endless world")]
    TooManyCells { cells: u128 },
    #[error("the grid has no cells")]
    NoCells,
    #[error("a hex grid wraps along {axis} only at an even length, and {length} is odd")]
    OddHexWrap { axis: Axis, length: u32 },
    #[error("{} is outside the {shape} grid; coordinates start at 0", shape.topology().describe(position.map(i64::from)))]
    OutOfRange { position: Position, shape: Shape },
    #[error("{} is masked out of the {shape} grid", shape.topology().describe(position.map(i64::from)))]
    Masked { position: Position, shape: Shape },
    #[error("this box starts at {}, and coordinates start at 0", shape.topology().describe(region.origin))]
    BeforeOrigin { region: Region, shape: Shape },
    #[error("a general graph has no coordinates; name its cells by their ids")]
    NoCoordinates,
    #[error("the grid has no {cell}")]
    CellNotFound { cell: CellId },
    #[error("{cell} already has {neighbour} to its {side}")]
    SlotTaken { cell: CellId, side: &'static str, neighbour: CellId },
    #[error("{cell} has {found} edges and needs {expected}; a border is an edge to the outside")]
    EdgeCount { cell: CellId, found: usize, expected: usize },
    #[error("{from} has {to} to its {side}, but {to} does not have {from} to its {back}")]
    OneWayEdge { from: CellId, side: &'static str, to: CellId, back: &'static str },
    #[error("{cell} has vertex {vertex} twice; a quad needs four different corners")]
    RepeatedCorner { cell: CellId, vertex: u32 },
    #[error(
        "{first} and {second} both run from vertex {from} to {to}; list the corners of all quads the same way round, and let no more than two share an edge"
    )]
    Winding { first: CellId, second: CellId, from: u32, to: u32 },
    #[error("a direction type needs 1 to 64 directions, and this one has {count}")]
    DirectionCount { count: usize },
    #[error("direction {name} must be listed once, at its index, and be its opposite's opposite")]
    InconsistentDirection { name: &'static str },
}
