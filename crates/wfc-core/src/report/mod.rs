//! Saying why there is no map.

mod blame;
mod endings;
mod message;
mod replay;

pub(crate) use self::blame::{clash, in_conflict};
pub(crate) use self::endings::{gave_up, impossible, no_root};
