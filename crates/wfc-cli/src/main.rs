//! The `wfc` command. It parses, calls [`wfc_kit::jobs`], and prints.

mod commands;
mod console;
mod demands;
mod failure;
mod options;
mod values;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    match commands::Command::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
