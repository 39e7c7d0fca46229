use wfc_core::WfcError;
use wfc_core::grid::{Axis, CellId, GridError, Shape};

use crate::WorldPosition;

/// Why a world could not be built, or a part of it not be given.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant and fields")]
pub enum WorldError {
    #[error(transparent)]
    Solver(#[from] WfcError),
    #[error(
        "no repeating background was found: these rules must fill a map that wraps along the endless axes, so bound an axis or add tiles; at the first size tried, {0}"
    )]
    NoBackground(WfcError),
    #[error(
        "the landmark {tiles} could not be placed at {place}; the world could not be reshaped round it, so move it, or add tiles that join it to its surroundings"
    )]
    Landmark { position: WorldPosition, place: String, tiles: String },
    #[error("{place} is outside the world; a bounded axis runs from 0 to one less than its length")]
    OutOfBounds { place: String },
    #[error("{place} is too far; a world reaches 2^60 cells each way from 0")]
    TooFar { place: String },
    #[error("the rules cannot hold in this world: {0}")]
    Rules(String),
    #[error("a stratum needs a bounded axis, and {axis} is endless")]
    EndlessStratum { axis: Axis },
    #[error(
        "a map does not fit its place, which takes an unmasked {expected} map of the same kind and stagger"
    )]
    Mismatch { expected: Shape },
    #[error(
        "the seam at {places} cannot be mended within a margin of {margin}; try a wider one\n{cause}"
    )]
    Seam { cells: Vec<CellId>, places: String, margin: usize, cause: Box<WfcError> },
}

impl From<GridError> for WorldError {
    fn from(error: GridError) -> Self {
        Self::Solver(error.into())
    }
}
