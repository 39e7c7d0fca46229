//! The C ABI: [`wfc_kit::api`] with C's types. The docs of the public items become `include/wfc.h`.
//!
//! A pointer to one thing is an `Option` of a reference or box, which has the same layout. So the
//! unsafe code is only where C gives text or an array, in `arguments`.
#![expect(clippy::missing_safety_doc, reason = "the header states one contract for all")]

mod arguments;
mod files;
mod level;
mod model;
mod solve;
mod status;
mod world;

pub use self::{files::*, level::*, model::*, solve::*, status::*, world::*};
