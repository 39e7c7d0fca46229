//! The solver through its public API. Its property tests need repair, and so are in `wfc-repair`.

mod bad_input;
mod earlier_faults;
mod stepping;
mod support;
mod weights;
