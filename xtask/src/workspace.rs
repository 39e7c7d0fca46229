//! Finds the workspace and builds its programs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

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
    let output = Command::new(env!("CARGO"))
        .current_dir(root())
        .args(["build", "--message-format=json-render-diagnostics"])
        .args(["--package", package, "--profile", profile])
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(output.status.success(), "{package} did not build");
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    let messages: Vec<serde_json::Value> = messages.collect::<Result<_, _>>()?;
    Ok(messages
        .iter()
        .filter_map(|message| message["executable"].as_str())
        .map(Into::into)
        .collect())
}
