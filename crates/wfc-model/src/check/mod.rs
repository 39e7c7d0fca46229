//! What rules mean, and what is wrong with them.

mod report;
mod text;

pub use report::Report;
