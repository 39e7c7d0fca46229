//! The commands in the README and the docs work as they are written.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;

use crate::support::Desk;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Runs the lines that call `wfc`, in a shell, and returns how many there were.
fn run<'a>(folder: &Path, lines: impl Iterator<Item = &'a str>) -> usize {
    let programs = Path::new(env!("CARGO_BIN_EXE_wfc")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let lines = lines.map(|line| line.replace("cargo run --release -p wfc-cli --", "wfc"));
    let calls: Vec<_> = lines.filter(|line| line.split(' ').any(|word| word == "wfc")).collect();
    for call in &calls {
        let mut shell = Command::new("sh");
        shell.current_dir(folder).env("PATH", &path).args(["-ec", call]);
        shell.assert().append_context("line", call.clone()).success();
    }
    calls.len()
}

/// A desk with the gallery in `examples`.
fn desk() -> Desk {
    let desk = Desk::with("");
    Command::new("cp").arg("-R").args([root().join("examples"), desk.path("")]).assert().success();
    desk
}

#[test]
fn the_shell_blocks_of_each_page_run_in_order() {
    let docs = root().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut calls = 0;
    for page in docs.filter(|page| page.is_file()).chain([root().join("README.md")]) {
        let (text, desk) = (fs::read_to_string(page).unwrap(), desk());
        if !text.contains("\nwfc init") {
            desk.run("init");
        }
        let blocks = text.split("```").filter_map(|block| block.strip_prefix("sh"));
        calls += run(&desk.path(""), blocks.flat_map(str::lines));
    }
    assert!(calls > 15);
}

#[test]
fn the_gallerys_commands_run() {
    let text = fs::read_to_string(root().join("examples/README.md")).unwrap();
    assert!(run(&desk().path("examples"), text.split('`').skip(1).step_by(2)) > 7);
}
