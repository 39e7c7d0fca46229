//! Development tasks, run as `cargo xtask`.

mod bench;
mod conformance;
mod gallery;
mod playground;
mod workspace;

use clap::Parser;

/// Development tasks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Measure speed and memory, beside other crates and against the project's targets
    Bench(bench::Options),
    /// Run a corpus of other people's files, and verify each map
    Conformance(conformance::Options),
    /// Remake the pictures in docs/images
    Gallery,
    /// Build the playground and its npm package, and open it in a browser
    Playground(playground::Options),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Bench(options) => bench::run(&options),
        Task::Conformance(options) => conformance::run(&options),
        Task::Gallery => gallery::run(),
        Task::Playground(options) => playground::run(&options),
    }
}
