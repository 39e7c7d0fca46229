//! The groups of options that several commands share.

mod map;
mod outputs;
mod request;
mod rules;
mod solving;
mod wishes;

pub(crate) use map::{MapFile, Place, Wrap};
pub(crate) use outputs::Outputs;
pub(crate) use request::Request;
pub(crate) use rules::{MoreExamples, Rules};
pub(crate) use solving::{Solving, Threads, seed_or_drawn};
pub(crate) use wishes::Wishes;
