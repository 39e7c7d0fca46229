//! Finds the workspace and builds its programs.

use std::env::consts::DLL_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// The folder that holds the workspace's manifest.
pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

/// Builds the `wfc` command as a user would, and returns its path.
pub(crate) fn build_wfc() -> Result<PathBuf> {
    build("wfc-cli", "release")?.pop().context("wfc-cli has no binary")
}

/// Builds a package, and returns the paths of its binaries.
pub(crate) fn build(package: &str, profile: &str) -> Result<Vec<PathBuf>> {
    let messages = messages_of_build(package, profile)?;
    let binaries = messages.iter().filter_map(|message| message["executable"].as_str());
    Ok(binaries.map(Into::into).collect())
}

/// Builds a package's shared library as a user would, and returns its path.
pub(crate) fn build_library(package: &str) -> Result<PathBuf> {
    let messages = messages_of_build(package, "release")?;
    let files = messages.iter().filter_map(|message| message["filenames"].as_array()).flatten();
    let library = files.filter_map(Value::as_str).rfind(|file| file.ends_with(DLL_SUFFIX));
    Ok(library.with_context(|| format!("{package} has no shared library"))?.into())
}

fn messages_of_build(package: &str, profile: &str) -> Result<Vec<Value>> {
    let output = Command::new(env!("CARGO"))
        .current_dir(root())
        .args(["build", "--message-format=json-render-diagnostics"])
        .args(["--package", package, "--profile", profile])
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(output.status.success(), "{package} did not build");
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    Ok(messages.collect::<Result<_, _>>()?)
}
