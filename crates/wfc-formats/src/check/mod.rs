//! What rules mean, and what is wrong with them.

mod font;
mod report;
mod sheet;
mod text;

pub use report::{ImpliedPair, Report};
