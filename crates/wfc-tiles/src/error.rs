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
    #[error("the symmetry is {symmetry}; it must be 1 to 8")]
    Symmetry { symmetry: u8 },
    #[error(
        "the {sample} sample is smaller than a pattern of size {size}; wrap it, or use a smaller size"
    )]
    SampleTooSmall { sample: Shape, size: u32 },
    #[error("patterns need a square or cube sample; a hex example teaches pairs of neighbours")]
    HexPatterns,
}
