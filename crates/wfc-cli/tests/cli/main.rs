//! The command, run as a user runs it.

mod batch;
mod editing;
mod generate;
mod shell;
mod support;
mod world;
