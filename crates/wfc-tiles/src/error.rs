use wfc_grid::{GridError, Shape};

use crate::{MAX_TILES, Pair, TileId};

/// Why rules or a map could not be built.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant and fields")]
pub enum TileError {
    #[error(transparent)]
    Grid(#[from] GridError),
    #[error("there are no tiles; rules need at least one")]
    NoTiles,
    #[error("there are more than {MAX_TILES} tiles, variants included; use fewer of either")]
    TooManyTiles,
    #[error(
        "the sample has more than {MAX_TILES} patterns; use fewer colours, a smaller sample, a smaller pattern size or less symmetry"
    )]
    TooManyPatterns,
    #[error("the rules have no {tile}")]
    TileNotFound { tile: TileId },
    #[error("there is no side {side}; these tiles have {sides} sides, counted from 0")]
    SideNotFound { side: usize, sides: usize },
    #[error("there is no layer {layer} under this one; layers are counted from 0, the ground")]
    LayerNotFound { layer: usize },
    #[error("{tile} is a part of a piece, which keeps its name")]
    RenamedPart { tile: String },
    #[error("the name \"{name}\" is declared twice")]
    DuplicateName { name: String },
    #[error("{of} has weight {weight}; a weight must be finite and not negative")]
    InvalidWeight { of: String, weight: f64 },
    #[error("{tile} has {found} edges and needs {expected}, one for each side")]
    EdgeCount { tile: String, found: usize, expected: usize },
    #[error(
        "{tile} lists {neighbour} to its {side}, but the {back} list of {neighbour} leaves {tile} out; add it there, or remove one of the lists"
    )]
    ListsDisagree {
        pair: Pair,
        tile: String,
        side: &'static str,
        neighbour: String,
        back: &'static str,
    },
    #[error("the grid's cells have the sides {grid}, but the tiles have {rules}")]
    WrongGrid { grid: String, rules: String },
    #[error("{found} values were given for {expected} cells")]
    CellCount { found: usize, expected: usize },
    #[error(
        "the map is for another grid: it has {found} cells for {expected}, or other neighbours"
    )]
    OtherGrid { found: usize, expected: usize },
    #[error("the map is for other rules: {tile} is {found} there, and {expected} here")]
    OtherRules { tile: TileId, found: String, expected: String },
    #[error("the pattern size is {size}; it must be 2 to 16")]
    PatternSize { size: u32 },
    #[error("the symmetry is {symmetry}; it must be 1 to 8, or for hexagons 1, 2, 3, 6 or 12")]
    Symmetry { symmetry: u8 },
    #[error(
        "the {sample} sample is smaller than a pattern of size {size}; wrap it, or use a smaller size"
    )]
    SampleTooSmall { sample: Shape, size: u32 },
    #[error("the samples are of different grids; all must have the same kind of cell")]
    MixedSamples,
    #[error("{tile} cannot have variants: only squares, hexagons and cubes turn and mirror")]
    CannotTurn { tile: String },
    #[error(
        "{tile} has an edge that differs from its reverse, which has no meaning once a cube is tipped over; give it a plain label with a facing"
    )]
    CannotTilt { tile: String },
    #[error("{piece} has several cells, which needs a square or cube grid")]
    PieceGrid { piece: String },
    #[error("the cells of {piece} must touch each other, and there must be at least one")]
    PieceApart { piece: String },
    #[error("{stamp} breaks the rules at {at}: {pair} is not allowed")]
    StampPair { stamp: String, at: String, pair: String },
    #[error(
        "{stamp} needs a variant that {tile} lacks; give that tile more variants, or the stamp fewer"
    )]
    StampVariant { stamp: String, tile: String },
    #[error(
        "a mesh has no north, so rules for it must be the same after a turn; give {tile} its four turns, or the same neighbours on every side"
    )]
    MeshNeedsTurns { tile: String },
}
