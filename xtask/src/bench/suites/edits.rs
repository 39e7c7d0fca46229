//! Regenerating a region, and mending stray edits.

use std::path::Path;

use anyhow::{Result, ensure};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wfc_kit::formats::Output;
use wfc_kit::jobs::{Generate, Repair};
use wfc_kit::prelude::*;

use crate::bench::Options;
use crate::bench::case::Case;
use crate::bench::probe::Probe;
use crate::bench::report::{Figure, Report, number};
use crate::bench::statistics::{means, percentile, timed};
use crate::bench::task::Task;

pub(in crate::bench) fn run(options: &Options, report: &mut Report) -> Result<()> {
    for case in options.cases(&["coast.toml", "dungeon.toml"], &["Knots Standard", "Castle"]) {
        let task = |side| Task::planned(&case.read()?, side, case.wrap);
        report.measure(&format!("Regenerate, {}", case.name), || {
            let side = options.large(2048);
            let times = regenerate([(task(side)?, side), (task(64)?, 64)])?;
            Ok([Figure::times(format!("10x10 in {side}x{side} against 64x64"), times, "µs")
                .at_most(1.5)])
        });
        report.measure(&format!("Repair a file, {}", case.name), || {
            repair_a_file(&case, options.large(2048))
        });
        report.measure(&format!("Mend, {}", case.name), || {
            let task = task(100)?;
            let mends: Vec<_> =
                (1..=options.seeds).map(|seed| mend(&task, seed)).collect::<Result<_>>()?;
            let (changed, times): (Vec<_>, Vec<_>) = mends.into_iter().unzip();
            let [cells, ms] = [&changed, &times].map(|values| number(percentile(values, 50)));
            Ok([Figure::new(
                "most changed for ten edits to 100x100",
                percentile(&changed, 100),
                "cells",
            )
            .at_most(250.0)
            .note(format!("median {cells} cells, {ms} ms"))])
        });
    }
    Ok(())
}

/// The command's job on 10x10 cells of a saved map, against verifying and writing the map.
fn repair_a_file(case: &Case, side: u32) -> Result<[Figure; 2]> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("map.json");
    let (config, outputs) = (WfcConfig::seeded(1), vec![Output::new(&file)?]);
    Generate { size: [side, side, 1], config, outputs, ..Generate::default() }
        .run(&case.read()?)?;
    let [repair, verify, repair_peak, verify_peak] = means(3, |_| {
        let probe = |corner| Probe::Saved { case: case.clone(), file: file.clone(), corner }.run();
        let (repair, verify) = (probe(Some(side / 2))?, probe(None)?);
        Ok([repair.ms, verify.ms, repair.peak_bytes()? / 1e6, verify.peak_bytes()? / 1e6])
    })?;
    Ok([
        Figure::times("time against verify and write", [repair, verify], "ms").at_most(1.3),
        Figure::times("peak memory against those", [repair_peak, verify_peak], "MB").at_most(1.3),
    ])
}

/// Reads a map, rolls the box at `corner` again or else verifies it, and writes the result.
pub(in crate::bench) fn open_and_write(
    case: &Case,
    file: &Path,
    corner: Option<u32>,
) -> Result<()> {
    let (model, output) = (case.read()?, Output::new(file.with_file_name("new.json"))?);
    let mut saved = model.read_map(file, case.wrap)?;
    let Some(at) = corner else {
        ensure!(saved.faults().next().is_none(), "the map is invalid");
        return Ok(output.write(&model, &saved.to_map()?, 1)?);
    };
    let region = Some([at..at + 10, at..at + 10, 0..1].into());
    let job =
        Repair { region, config: WfcConfig::seeded(2), outputs: vec![output], ..Repair::default() };
    let repaired = job.run(&model, &mut saved)?;
    ensure!(saved.changes(&repaired.map).count() <= 100, "cells outside the region changed");
    Ok(())
}

/// The mean microseconds for a region at a random place, on a live manager for each task and side.
fn regenerate(tasks: [(Task, u32); 2]) -> Result<[f64; 2]> {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    let mut managers = Vec::new();
    for (task, _) in &tasks {
        managers.push_mut(task.manager(WfcConfig::seeded(1))?).run()?;
    }
    let times = means(500, |seed| {
        let mut roll = |at: usize| -> Result<f64> {
            let (task, side) = &tasks[at];
            let [x, y] = [(); 2].map(|()| rng.random_range(0..side - 10));
            let region = task.grid.cells_in([x..x + 10, y..y + 10, 0..1])?;
            Ok(timed(|| managers[at].regenerate(region, seed))?.0 * 1e3)
        };
        Ok([roll(0)?, roll(1)?])
    })?;
    for ((task, _), manager) in tasks.iter().zip(&managers) {
        task.verify(&manager.map()?)?;
    }
    Ok(times)
}

/// How many cells differ from the edited map once it is mended, and the milliseconds.
fn mend(task: &Task, seed: u64) -> Result<(f64, f64)> {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let mut edited = task.solve(WfcConfig::seeded(seed))?.map;
    for _ in 0..10 {
        let cell = CellId::new(rng.random_range(0..task.grid.cell_count()));
        edited.set(cell, TileId::new(rng.random_range(0..task.rules.tile_count())))?;
    }
    let mended = task.solve_by(WfcConfig::seeded(!seed), |manager| {
        manager.load(&edited)?;
        manager.resolve_conflicts()?;
        manager.map()
    })?;
    let changed = edited.tiles().iter().zip(mended.map.tiles()).filter(|(old, new)| old != new);
    Ok((changed.count() as f64, mended.ms))
}
