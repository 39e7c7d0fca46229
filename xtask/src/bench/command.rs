//! Times the `wfc` command in a fresh process, and checks its map.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use tempfile::TempDir;
use wfc_kit::formats::Model;

use super::case::Case;
use super::statistics::timed;
use super::task::verify;
use crate::workspace;

/// An ordinary release build of the command.
pub(super) struct WfcCommand {
    program: PathBuf,
    folder: TempDir,
    /// Whether a swept map loses its streaks, as it does by default.
    refines: bool,
}

/// The command's own figures, and the time from its start to its exit.
#[derive(serde::Deserialize)]
pub(super) struct Timing {
    pub(super) compile_ms: f64,
    pub(super) solve_ms: f64,
    #[serde(skip)]
    pub(super) whole_ms: f64,
}

impl WfcCommand {
    pub(super) fn build() -> Result<Self> {
        Ok(Self { program: workspace::build_wfc()?, folder: tempfile::tempdir()?, refines: true })
    }

    pub(super) fn without_refinement(self) -> Self {
        Self { refines: false, ..self }
    }

    /// Generates a square map as JSON. `model` is the case, already read.
    pub(super) fn generate(
        &self,
        case: &Case,
        model: &Model,
        side: u32,
        seed: u64,
    ) -> Result<Timing> {
        let file = self.folder.path().join("map.json");
        let mut command = Command::new(&self.program);
        command
            .arg("generate")
            .arg(&case.path)
            .args([format!("--size={side}x{side}"), format!("--seed={seed}")])
            .args(case.options.subset.iter().map(|name| format!("--subset={name}")))
            .args(case.options.symmetry.map(|poses| format!("--symmetry={poses}")))
            .args(case.wrap[0].then_some("--wrap"))
            .args((!self.refines).then_some("--refine=0"))
            .args(["--stats", "-o"])
            .arg(&file);
        let (whole_ms, output) = timed(|| command.output())?;
        ensure!(
            output.status.success(),
            "seed {seed}: {}",
            String::from_utf8_lossy(&output.stderr)
        );

        let saved = model.read_map(&file, case.wrap)?;
        ensure!(saved.plan().output_shape().size() == [side, side, 1], "the map has another size");
        verify(&saved.to_map()?, saved.plan().restrictions(), &[])?;
        std::fs::remove_file(&file)?;
        Ok(Timing { whole_ms, ..serde_json::from_slice(&output.stdout)? })
    }
}
