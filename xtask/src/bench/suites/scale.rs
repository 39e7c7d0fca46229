//! Time and peak memory on huge maps.

use anyhow::Result;

use crate::bench::Options;
use crate::bench::case::Case;
use crate::bench::probe::Probe;
use crate::bench::published::time_scale;
use crate::bench::report::{Figure, Report, number};
use crate::bench::statistics::{means, percentile};
use crate::bench::task::Task;

pub(in crate::bench) fn run(options: &Options, report: &mut Report) -> Result<()> {
    let seconds = 20.0 * time_scale(options)?;
    let cases =
        options.cases(&["coast.toml", "dungeon.toml"], &["Knots Standard", "Summer", "Castle"]);
    for case in &cases {
        let side = options.large(4096);
        report.measure(&format!("{} {side}", case.name), || {
            let (mut figures, large) = huge_map(case, side, seconds, 32.0)?;
            let [small] = means(options.seeds, |seed| Ok([probe(case, 256, seed).run()?.ms]))?;
            let times = [large, small * 1e6 / (256.0 * 256.0)];
            figures.push(Figure::times("time a cell against 256", times, "ns").at_most(1.5));
            Ok(figures)
        });
    }
    for case in options.cases(&[], &["Knots Standard"]) {
        let side = options.large(8192);
        report.measure(&format!("{} {side}", case.name), || {
            Ok(huge_map(&case, side, seconds, 16.0)?.0)
        });
    }
    let hard = ["Summer", "Castle", "Knots TE", "Knots T", "Knots CE", "Knots Dense"];
    for case in options.cases(&["coast.toml", "dungeon.toml", "island.toml"], &hard) {
        let side = options.large(1024);
        report.measure(&format!("{} {side}", case.name), || {
            let task = Task::planned(&case.read()?, side, case.wrap)?;
            Ok([successes(&task, options.seeds)])
        });
    }
    Ok(())
}

fn probe(case: &Case, side: u32, seed: u64) -> Probe {
    Probe::Map { case: case.clone(), side, seed }
}

/// The figures of one map, and its nanoseconds a cell.
fn huge_map(case: &Case, side: u32, seconds: f64, bytes: f64) -> Result<(Vec<Figure>, f64)> {
    let (reading, cells) = (probe(case, side, 1).run()?, f64::from(side).powi(2));
    let peak = reading.peak_bytes()?;
    let figures = vec![
        Figure::new("time", reading.ms / 1e3, "s").at_most(seconds),
        Figure::new("peak memory a cell", peak / cells, "bytes")
            .at_most(bytes)
            .note(format!("{} MB for the whole process", number(peak / 1e6))),
    ];
    Ok((figures, reading.ms * 1e6 / cells))
}

fn successes(task: &Task, seeds: u64) -> Figure {
    let (mut times, mut notes) = (Vec::new(), Vec::new());
    for seed in 1..=seeds {
        match task.time(seed) {
            Ok(ms) => times.push(ms),
            Err(error) => notes.push(format!("seed {seed}: {error:.40}")),
        }
    }
    if !times.is_empty() {
        let [median, slowest] = [50, 100].map(|percent| number(percentile(&times, percent)));
        notes.push(format!("median {median} ms, slowest {slowest}"));
    }
    Figure::new("seeds solved", times.len() as f64, "")
        .at_least(seeds as f64)
        .note(notes.join("; "))
}
