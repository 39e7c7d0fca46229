use std::path::PathBuf;

use crate::formats::{FormatError, Request};
use wfc_core::WfcError;
use wfc_world::WorldError;

/// Why a job gave no map.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum JobError {
    /// A file cannot be read or written, or the request does not fit the rules.
    #[error(transparent)]
    Format(#[from] FormatError),
    /// The solver refused the request, or found no map.
    #[error(transparent)]
    Solver(#[from] WfcError),
    /// The world could not be built, or the window not be given.
    #[error(transparent)]
    World(#[from] WorldError),
    /// What a repair must keep is at odds with itself or with the rules.
    #[error("what must be kept does not fit together; keep less, or repair the map first\n{0}")]
    Kept(WfcError),
    /// A file or folder could not be made.
    #[error("{path:?}: {cause}")]
    Create {
        /// Where it was to be.
        path: PathBuf,
        /// Why not.
        cause: String,
    },
}

impl JobError {
    /// Points to guides, if the solver found no map and the request has a start map.
    pub(crate) fn for_request(self, request: &Request) -> Self {
        match self {
            Self::Solver(error) if request.start.is_some() => Self::Solver(error.advising(
                "give the start map as --guide, which treats painted cells as wishes and lists those that gave way",
            )),
            error => error,
        }
    }

    /// Whether the input was well formed, but has no map that could be found.
    pub fn is_no_map(&self) -> bool {
        match self {
            Self::Solver(error) | Self::World(WorldError::Solver(error)) => {
                matches!(error, WfcError::Impossible(_) | WfcError::UnresolvableConflicts(_))
            }
            Self::World(error) => {
                matches!(error, WorldError::NoBackground(_) | WorldError::Landmark { .. })
            }
            Self::Kept(_) => true,
            Self::Format(_) | Self::Create { .. } => false,
        }
    }
}
