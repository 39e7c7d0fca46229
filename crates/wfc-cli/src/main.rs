//! The `wfc` command. It parses, calls [`wfc_kit::jobs`], and prints.

mod commands;
mod console;
mod failure;
mod options;
mod progress;
mod signals;
mod values;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let command = commands::Command::parse();
    signals::leave_no_partial_files();
    match command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            let (code, message) = failure.into_code_and_message();
            console::error(message);
            code
        }
    }
}
