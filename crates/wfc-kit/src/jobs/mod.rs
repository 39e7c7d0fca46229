//! Whole jobs, from rules in files to maps in files: all that the `wfc` command does.

mod error;
mod generate;
mod request;

pub use error::JobError;
pub use generate::{Generate, Generated};
pub use request::Request;
