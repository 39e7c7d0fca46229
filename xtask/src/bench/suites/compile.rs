//! From tiles and samples to compiled rules.

use anyhow::{Result, ensure};
use wfc_benches::labelled;
use wfc_kit::grid::Side;
use wfc_kit::prelude::*;
use wfc_kit::tiles::Tile;

use crate::bench::Options;
use crate::bench::case::OWN_SAMPLE;
use crate::bench::command::WfcCommand;
use crate::bench::published::{BEST, time_scale};
use crate::bench::report::{Figure, Report, number};
use crate::bench::statistics::{means, median, percentile, timed};
use crate::bench::task::Task;

/// The least and most milliseconds that the fastest peer, Elwqnn/wfc, took on the six samples.
const RECORDED_MS: [f64; 2] = [0.4, 1.3];

pub(in crate::bench) fn run(options: &Options, report: &mut Report) -> Result<()> {
    let command = WfcCommand::build()?;
    let scale = time_scale(options)?;
    let [least, most] = RECORDED_MS.map(|ms| options.corpus.is_some().then_some(ms * scale / 2.0));
    let samples: Vec<_> = BEST.iter().filter(|row| row.1 == 48).map(|row| row.0).collect();
    let mut times = Vec::new();
    for case in options.cases(&[OWN_SAMPLE], &samples) {
        report.measure(&case.name, || {
            let model = case.read()?;
            let ms = median(11, |seed| Ok(command.generate(&case, &model, 48, seed)?.compile_ms))?;
            times.push(ms);
            let patterns = format!("{} patterns", model.rules().tile_count());
            Ok([Figure::new("compile, in a fresh process", ms, "ms").at_most(most).note(patterns)])
        });
    }
    if times.len() == samples.len() {
        report.add(
            "Quickest sample",
            Figure::new("compile", percentile(&times, 0), "ms").at_most(least),
        );
    }

    report.measure("1000 tiles, 64 labels", against_all_pairs);
    // Fewer labels leave more tiles to choose from, and more labels cause more conflicts.
    for labels in [4, 6] {
        report.measure(&format!("128 tiles, {labels} labels"), || {
            let (set, grid) = (labelled(128, labels)?, SquareGrid::new(80, 60)?);
            let [compile, solve] = means(options.seeds, |seed| {
                let (ms, rules) = timed(|| set.compile())?;
                Ok([ms, Task::new(&grid, rules).time(seed)?])
            })?;
            Ok([
                Figure::new("compile", compile, "ms").at_most(0.2 * scale),
                Figure::new("solve 80x60", solve, "ms").at_most(5.0 * scale),
            ])
        });
    }
    Ok(())
}

fn against_all_pairs() -> Result<[Figure; 2]> {
    let set = labelled(1000, 64)?;
    let labels_meet = |tile: &Tile<u32>, side: Side, neighbour: &Tile<u32>| {
        tile.edge(side) == neighbour.edge(set.compass().opposite(side))
    };
    let (grouped, paired) = (set.compile()?, set.compile_with(&labels_meet)?);
    let agree = |tile, side| grouped.neighbours(tile, side).eq(paired.neighbours(tile, side));
    let same = grouped.tiles().all(|tile| set.compass().sides().all(|side| agree(tile, side)));
    ensure!(same, "the two routes gave different rules");

    let slow = median(11, |_| Ok(timed(|| set.compile_with(&labels_meet))?.0))?;
    let fast = median(11, |_| Ok(timed(|| set.compile())?.0))?;
    let rows = format!("{} distinct rows", number(grouped.rows().len() as f64));
    Ok([
        Figure::new("rule tables", grouped.table_bytes() as f64 / 1e3, "KB")
            .at_most(100.0)
            .note(rows),
        Figure::times("all pairs against labels", [slow, fast], "ms").at_least(100.0),
    ])
}
