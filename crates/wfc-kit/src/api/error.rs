use std::error::Error as _;
use std::fmt::Display;

use indexmap::IndexSet;
use serde::Serialize;
use wfc_core::{Explanation, WfcError};
use wfc_grid::{Grid, Shape, WorldPosition};
use wfc_model::{ErrorKind as FormatKind, FormatError};
use wfc_world::WorldError;

use crate::jobs::JobError;

/// A value, or an [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// What sort of thing went wrong. It is serialized in snake case, as `unknown_name`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ErrorKind {
    /// A file is missing, or could not be read or written.
    Io,
    /// A file is not well formed.
    Syntax,
    /// No tile, tag or option has this name.
    UnknownName,
    /// The input is well formed, but makes no sense or does not fit the rules.
    Invalid,
    /// The input makes sense, but this release cannot do it.
    Unsupported,
    /// The input or the output would pass a limit.
    TooLarge,
    /// Writing would destroy something.
    WouldLoseData,
    /// No map meets the rules and the request.
    Impossible,
    /// No map was found, though one may exist.
    GaveUp,
}

/// Why a call failed. It displays as the `wfc` command would put it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Error {
    /// What sort of error it is.
    pub kind: ErrorKind,
    /// Where, what, and what to try.
    pub message: String,
    /// The file at fault, if a file is.
    pub file: Option<String>,
    /// The line at fault, counted from 1.
    pub line: Option<usize>,
    /// The file that could not be read, which the one at fault may only name.
    pub missing: Option<String>,
    /// When there is no map: the cell that ran out of tiles, then those that led to it.
    pub cells: Vec<WorldPosition>,
}

impl Error {
    /// An error that blames no file or cell.
    pub fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self {
            kind,
            message: message.to_string(),
            file: None,
            line: None,
            missing: None,
            cells: Vec::new(),
        }
    }

    /// The error of a job on a grid of this shape, with the cells to blame.
    pub(super) fn on_grid(error: impl Into<JobError>, shape: Shape) -> Self {
        let error = error.into();
        let cells = explanation(&error).map(|why| blamed(why, &shape.into()));
        Self { cells: cells.unwrap_or_default(), ..error.into() }
    }
}

fn explanation(error: &JobError) -> Option<&Explanation> {
    let (JobError::Solver(error) | JobError::Kept(error)) = error else { return None };
    match error {
        WfcError::Impossible(why)
        | WfcError::UnresolvableConflicts(why)
        | WfcError::InvalidTileChoice(why)
        | WfcError::CellAlreadyCollapsed(why) => Some(why),
        _ => None,
    }
}

fn blamed(why: &Explanation, grid: &Grid) -> Vec<WorldPosition> {
    // Of a border or a ban, only the cells that the deductions go through are to blame.
    let pins = why.restrictions.iter().map(|pin| pin.cells()).filter(|cells| cells.len() == 1);
    let mut cells = IndexSet::from([why.cell]);
    cells.extend(pins.flatten());
    cells.extend(why.deductions.iter().map(|deduction| deduction.cell));
    let positions = cells.into_iter().filter_map(|cell| grid.position(cell));
    positions.map(|position| position.map(i64::from)).collect()
}

fn solver_kind(error: &WfcError) -> ErrorKind {
    match error {
        WfcError::Impossible(_) => ErrorKind::Impossible,
        WfcError::UnresolvableConflicts(_) => ErrorKind::GaveUp,
        WfcError::TooLarge { .. } => ErrorKind::TooLarge,
        _ => ErrorKind::Invalid,
    }
}

impl From<FormatError> for Error {
    fn from(error: FormatError) -> Self {
        let kind = match error.kind() {
            FormatKind::Io => ErrorKind::Io,
            FormatKind::Syntax => ErrorKind::Syntax,
            FormatKind::UnknownName => ErrorKind::UnknownName,
            FormatKind::Unsupported => ErrorKind::Unsupported,
            FormatKind::TooLarge => ErrorKind::TooLarge,
            FormatKind::WouldLoseData => ErrorKind::WouldLoseData,
            _ => ErrorKind::Invalid,
        };
        let name = |error: &FormatError| error.path().map(|path| path.display().to_string());
        let causes = std::iter::successors(Some(&error), |&error| error.source()?.downcast_ref());
        let missing = causes.filter_map(name).last().filter(|_| kind == ErrorKind::Io);
        Self { file: name(&error), missing, line: error.line(), ..Self::new(kind, error) }
    }
}

impl From<JobError> for Error {
    fn from(error: JobError) -> Self {
        let kind = match &error {
            JobError::Format(error) => return error.clone().into(),
            JobError::Solver(error) | JobError::World(WorldError::Solver(error)) => {
                solver_kind(error)
            }
            JobError::Kept(_) => ErrorKind::Impossible,
            JobError::Create { .. } => ErrorKind::Io,
            JobError::World(_) if error.is_no_map() => ErrorKind::GaveUp,
            JobError::World(_) => ErrorKind::Invalid,
        };
        let cells = match &error {
            JobError::World(WorldError::Landmark { position, .. }) => vec![*position],
            _ => Vec::new(),
        };
        Self { cells, ..Self::new(kind, error) }
    }
}

impl From<WorldError> for Error {
    fn from(error: WorldError) -> Self {
        JobError::from(error).into()
    }
}
