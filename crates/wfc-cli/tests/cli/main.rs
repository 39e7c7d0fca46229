//! The command, run as a user runs it.

mod batch;
mod editing;
mod generate;
#[cfg(unix)]
mod manual;
mod seeds;
mod shell;
mod support;
mod wishes;
mod world;
