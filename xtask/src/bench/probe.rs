//! Measures peak memory. Each request runs in a child process, so that no other work counts.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use wfc_kit::prelude::*;

use super::case::Case;
use super::suites::edits;
use super::suites::shaping::{Subject, Wish};
use super::task::{Task, verify};

#[derive(Serialize, Deserialize)]
pub(super) enum Probe {
    /// One square map.
    Map { case: Case, side: u32, seed: u64 },
    /// One square map, with a wish.
    Shaped { subject: Subject, wish: Wish, side: u32 },
    /// What `wfc repair --region` does to a saved map, or else what `wfc verify` does and a write.
    Saved { case: Case, file: PathBuf, corner: Option<u32> },
    /// A walk east through an endless world, which is eight chunks wide.
    Walk { case: Case, chunks: u32 },
}

#[derive(Serialize, Deserialize)]
pub(super) struct Reading {
    pub(super) ms: f64,
    /// The whole process's peak resident memory. Only Linux reports it.
    peak_bytes: Option<f64>,
}

impl Reading {
    pub(super) fn peak_bytes(&self) -> Result<f64> {
        self.peak_bytes.context("peak memory can be measured only on Linux")
    }
}

impl Probe {
    pub(super) fn run(&self) -> Result<Reading> {
        let output = Command::new(std::env::current_exe()?)
            .args(["bench", "--probe", &serde_json::to_string(self)?])
            .env("RUST_LIB_BACKTRACE", "0")
            .output()?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{complaint} ({})", output.status);
        Ok(serde_json::from_slice(&output.stdout)?)
    }
}

/// The child's side of [`Probe::run`].
pub(super) fn answer(request: &str) -> Result<()> {
    let ms = match serde_json::from_str(request)? {
        Probe::Map { case, side, seed } => {
            Task::planned(&case.read()?, side, case.wrap)?.time(seed)?
        }
        Probe::Shaped { subject, wish, side } => {
            wish.generate(&subject.read()?, side, 1)?.solve_time.as_secs_f64() * 1e3
        }
        Probe::Saved { case, file, corner } => {
            super::statistics::timed(|| edits::open_and_write(&case, &file, corner))?.0
        }
        Probe::Walk { case, chunks } => {
            let model = case.read()?;
            let world = World::builder(model.rules().clone(), model.topology(), 1).build()?;
            let visit = |step: i64| verify(&world.chunk([step / 8, step % 8, 0])?, &[], &[]);
            super::statistics::timed(|| (0..chunks.into()).try_for_each(visit))?.0
        }
    };
    println!("{}", serde_json::to_string(&Reading { ms, peak_bytes: peak_bytes() })?);
    Ok(())
}

fn peak_bytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<f64>().ok()? * 1024.0)
}
