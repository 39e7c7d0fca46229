use wfc_core::WfcError;
use wfc_formats::FormatError;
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
}

impl JobError {
    /// Whether the input was well formed, but has no map that could be found.
    pub fn is_no_map(&self) -> bool {
        match self {
            Self::Solver(error) | Self::World(WorldError::Solver(error)) => {
                matches!(error, WfcError::Impossible(_) | WfcError::UnresolvableConflicts(_))
            }
            Self::World(error) => {
                matches!(error, WorldError::NoBackground(_) | WorldError::Landmark { .. })
            }
            Self::Format(_) => false,
        }
    }
}
