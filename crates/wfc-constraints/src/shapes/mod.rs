//! The shapes of the areas that a [`Passage`](crate::Passage) forms.
//!
//! A link between two cells is *possible* while both may be open toward each other, and *certain*
//! once both must be. Too few possible links break a least size or make a dead end; too many
//! certain ones break a greatest size or close a loop.

mod area_size;
mod areas;
mod finished;
mod no_dead_ends;
mod no_loops;
mod ways;

pub use area_size::AreaSize;
pub use no_dead_ends::NoDeadEnds;
pub use no_loops::NoLoops;
