//! Drives another crate's binary from `benches/peers`, and checks its maps.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::OnceLock;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use wfc_kit::formats::Model;
use wfc_kit::prelude::*;
use wfc_kit::solver::illegal_pairs;

use crate::workspace;

/// One way to run one crate.
pub(super) struct Mode {
    pub(super) name: &'static str,
    program: &'static str,
    argument: Option<&'static str>,
}

pub(super) const WFC_CRATE: Mode = Mode { name: "wfc", program: "peer-wfc", argument: None };

pub(super) const MODES: [Mode; 6] = [
    WFC_CRATE,
    Mode { name: "ghx_proc_gen", program: "peer-ghx", argument: None },
    Mode { name: "ghx_proc_gen", program: "peer-ghx", argument: Some("entropy") },
    Mode { name: "hyperwfc", program: "peer-hyperwfc", argument: None },
    Mode { name: "hyperwfc", program: "peer-hyperwfc", argument: Some("entropy") },
    Mode { name: "rlwfc", program: "peer-rlwfc", argument: None },
];

/// Builds the peers on first use, and returns their binaries.
pub(super) fn programs() -> Result<&'static [PathBuf]> {
    static PROGRAMS: OnceLock<Vec<PathBuf>> = OnceLock::new();
    if let Some(programs) = PROGRAMS.get() {
        return Ok(programs);
    }
    let programs = workspace::build("wfc-peers", "peers")?;
    Ok(PROGRAMS.get_or_init(|| programs))
}

/// A running peer that has compiled one rule table. Dropping it ends the process.
pub(super) struct Peer<'a> {
    process: Child,
    requests: ChildStdin,
    replies: Receiver<String>,
    model: &'a Model,
    grid: Grid,
    /// Why it cannot take these rules, if it says so.
    refusal: Option<String>,
}

impl<'a> Peer<'a> {
    pub(super) fn start(mode: &Mode, model: &'a Model, side: u32, wrap: [bool; 3]) -> Result<Self> {
        let grid = model.grid_shape([side, side, 1], wrap)?.into();
        let is_its = |path: &&PathBuf| path.file_stem().is_some_and(|stem| stem == mode.program);
        let program = programs()?.iter().find(is_its).context("the peer was not built")?;
        let mut process = Command::new(program)
            .args(mode.argument)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let (requests, output) =
            process.stdin.take().zip(process.stdout.take()).context("the peer has no pipes")?;
        let (sender, replies) = channel();
        let mut lines = BufReader::new(output).lines().map_while(Result::ok);
        std::thread::spawn(move || lines.try_for_each(|line| sender.send(line)));
        let mut peer = Self { process, requests, replies, model, grid, refusal: None };

        let rules = model.rules();
        let weights: Vec<f64> = rules.tiles().map(|tile| rules.weight(tile)).collect();
        let list = |tile, side| rules.neighbours(tile, side).map(TileId::index).collect();
        let lists = |tile| rules.compass().sides().map(|side| list(tile, side)).collect();
        let neighbours: Vec<Vec<Vec<usize>>> = rules.tiles().map(lists).collect();
        let job = serde_json::json!({
            "side": side, "wrap": wrap[0], "weights": weights, "neighbours": neighbours,
        });
        peer.requests.write_all(format!("{job}\n").as_bytes())?;
        peer.refusal =
            Some(peer.replies.recv().context("crashed")?).filter(|reply| reply != "ready");
        Ok(peer)
    }

    /// The milliseconds to a valid map, or `None` when there is no map within `limit` of them.
    pub(super) fn solve(&mut self, seed: u64, limit: f64) -> Result<Option<f64>> {
        if let Some(refusal) = &self.refusal {
            bail!("{refusal}");
        }
        writeln!(self.requests, "{seed}")?;
        let reply = match self.replies.recv_timeout(Duration::from_secs_f64(limit / 1e3)) {
            Ok(reply) => reply,
            Err(RecvTimeoutError::Timeout) => return Ok(None),
            Err(RecvTimeoutError::Disconnected) => bail!("crashed"),
        };
        let (milliseconds, tiles): (f64, Vec<usize>) = serde_json::from_str(&reply)?;
        let tiles = tiles.into_iter().map(TileId::new).collect();
        let map = Map::new(&self.grid, self.model.rules().clone(), tiles)?;
        ensure!(illegal_pairs(&map).next().is_none(), "invalid map");
        Ok(Some(milliseconds))
    }
}

impl Drop for Peer<'_> {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
