//! The wasm module: its size, its speed beside the native library and a JavaScript one, and the
//! playground's response. `crates/wfc-web/bench` does the timing on that side.

use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use wfc_kit::WfcConfig;
use wfc_kit::jobs::Generate;

use crate::bench::Options;
use crate::bench::case::{Case, OWN_CUBES, OWN_SAMPLE};
use crate::bench::report::{Figure, Report};
use crate::bench::statistics::{means, timed};
use crate::playground;

#[derive(Deserialize)]
struct Peer {
    ours: f64,
    theirs: f64,
    attempts: f64,
}

#[derive(Deserialize)]
struct Page {
    edit_median: f64,
    edit_worst: f64,
    frames_a_second: f64,
    longest_frame: f64,
}

pub(in crate::bench) fn run(options: &Options, report: &mut Report) -> Result<()> {
    playground::build()?;
    let seeds = options.seeds.to_string();
    report.measure("Module", || {
        Ok([Figure::new("gzipped", node::<f64>("size", &[])? / 1e3, "kB").at_most(1000.0)])
    });
    let own = ["coast.toml", "dungeon.toml", "island.toml", OWN_CUBES, OWN_SAMPLE];
    for case in own.map(Case::own) {
        report.measure(&format!("Native, {}", case.name), || against_native(&case, options));
    }
    for case in options.cases(&[OWN_SAMPLE], &["Rooms.png", "Knot.png", "Lake.png"]) {
        report.measure(&format!("wavefunctioncollapse, {}", case.name), || {
            let peer: Peer = node("peer", &[&case.path.to_string_lossy(), "48", &seeds])?;
            let measure = "theirs against ours, from sample to a 48x48 map";
            Ok([
                Figure::times(measure, [peer.theirs, peer.ours], "ms").at_least(20.0),
                Figure::new("their attempts for each map", peer.attempts, ""),
            ])
        });
    }
    report.measure("Playground", || {
        let page: Page = node("page", &[])?;
        let edit = Figure::new("from a key to the new 64x64 coast, median", page.edit_median, "ms");
        let panning = Figure::new("panning a world", page.frames_a_second, "frames a second");
        Ok([
            edit.at_most(100.0).note(format!("worst {:.0} ms", page.edit_worst)),
            panning.at_least(57.0).note(format!("longest frame {:.0} ms", page.longest_frame)),
        ])
    });
    Ok(())
}

fn against_native(case: &Case, options: &Options) -> Result<[Figure; 1]> {
    let (model, side) = (case.read()?, options.large(256));
    let size = if case.name == OWN_CUBES { [side / 4, side / 4, 5] } else { [side, side, 1] };
    let [native] = means(options.seeds, |seed| {
        let job = Generate { size, config: WfcConfig::seeded(seed), ..Generate::default() };
        Ok([timed(|| job.run(&model))?.0])
    })?;
    let shown = size.map(|side| side.to_string()).join("x");
    let wasm = node("solve", &[&case.path.to_string_lossy(), &shown, &options.seeds.to_string()])?;
    Ok([Figure::times(format!("wasm against native, {shown}"), [wasm, native], "ms").at_most(2.0)])
}

/// Runs one of the scripts, and reads the JSON that it prints.
fn node<T: DeserializeOwned>(script: &str, arguments: &[&str]) -> Result<T> {
    let path = playground::folder().join("bench").join(script).with_extension("js");
    let output =
        Command::new("node").arg(path).args(arguments).stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "bench/{script}.js failed");
    Ok(serde_json::from_slice(&output.stdout)?)
}
