//! The cost of every other way in: grids, steps, threads, tiny maps, weights, pins and files.

use anyhow::{Result, ensure};
use wfc_benches::{heights, irregular_graph, pipes};
use wfc_kit::prelude::*;

use super::{files, on_threads};
use crate::bench::Options;
use crate::bench::case::{Case, OWN_SAMPLE};
use crate::bench::command::WfcCommand;
use crate::bench::report::{Figure, Report, number};
use crate::bench::statistics::{means, timed};
use crate::bench::task::{Task, unrefined};

pub(in crate::bench) fn run(options: &Options, report: &mut Report) -> Result<()> {
    let (command, seeds) = (WfcCommand::build()?, options.seeds);
    report.measure("Grids, heights", || grids(|topology| heights(topology, 1.0), seeds));
    report.measure("Grids, pipes", || grids(pipes, seeds));
    report.measure("Neighbour weights", || {
        let grid = SquareGrid::new(256, 256)?;
        let weighted = Task::new(&grid, heights(Topology::Square, 3.0)?);
        let plain = Task::new(&grid, heights(Topology::Square, 1.0)?);
        let times = means(seeds, |seed| Ok([weighted.time(seed)?, plain.time(seed)?]))?;
        Ok([Figure::times("against none, 256x256", times, "ms")])
    });

    for case in
        options.cases(&["coast.toml", OWN_SAMPLE], &["Knots Standard", "Summer", "Rooms.png"])
    {
        let task = |side| Task::planned(&case.read()?, side, case.wrap);
        let name = &case.name;
        report.measure(&format!("Steps, {name}"), || steps(&task(128)?, seeds));
        report.measure(&format!("Threads, {name}"), || batch(&task(128)?, options.large(64)));
        report
            .measure(&format!("Tiny maps, {name}"), || tiny_maps(&task(24)?, options.large(1000)));
        report.measure(&format!("Pins, {name}"), || pins(&task(256)?, seeds.min(3)));
        report.measure(&format!("Command, {name}"), || {
            let (model, side) = (case.read()?, options.large(1024));
            let times = means(seeds.min(3), |seed| {
                command.generate(&case, &model, side, seed).map(|run| [run.whole_ms, run.solve_ms])
            })?;
            Ok([Figure::times(format!("{side}x{side} to JSON, against its solve"), times, "ms")
                .at_most(2.0)])
        });
    }
    for mut case in options.cases(&[OWN_SAMPLE], &["Font.png 2"]) {
        case.options.pattern_size = Some(5);
        report.measure(&format!("Pattern size 5, {}", case.name), || large_patterns(&case, seeds));
    }
    files::run(options, report)
}

/// The same kind of rules on 65,536 cells of each grid, and nearly that many cubes.
fn grids(rules: fn(Topology) -> Result<Rules, WfcError>, seeds: u64) -> Result<[Figure; 3]> {
    let hex = Topology::Hex(Stagger::OddRows);
    let tasks = [
        Task::new(SquareGrid::new(256, 256)?, rules(Topology::Square)?),
        Task::new(HexGrid::new(256, 256, Stagger::OddRows)?, rules(hex)?),
        Task::new(CubeGrid::new(40, 40, 40)?, rules(Topology::Cube)?),
        Task::new(irregular_graph(256)?, rules(hex)?),
    ];
    let links = |grid: &Grid| grid.cells().flat_map(|cell| grid.neighbours(cell)).count() as f64;
    let times = means(seeds, |seed| {
        let [square, hex, cube, graph] = tasks.each_ref().map(|task| task.time(seed));
        Ok([square?, hex?, cube?, graph?])
    })?;
    let cost = |at: usize| times[at] * 1e6 / links(&tasks[at].grid);
    Ok([(1, "hex"), (2, "cube"), (3, "irregular graph")].map(|(at, name)| {
        let measure = format!("{name} against square, a cell and neighbour");
        Figure::times(measure, [cost(at), cost(0)], "ns").at_most(2.0)
    }))
}

fn steps(task: &Task, seeds: u64) -> Result<[Figure; 2]> {
    let step = |seed, watched: bool| {
        task.solve_by(unrefined(seed), |manager| {
            while manager.run_step()? != StepResult::Complete {
                std::hint::black_box(watched.then(|| manager.changed_cells()));
            }
            manager.map()
        })
    };
    let [run, stepped, watched] =
        means(seeds, |seed| Ok([task.time(seed)?, step(seed, false)?.ms, step(seed, true)?.ms]))?;
    Ok([
        Figure::times("`run_step` against `run`", [stepped, run], "ms").at_most(1.3),
        Figure::times("with `changed_cells` too", [watched, run], "ms"),
    ])
}

fn batch(task: &Task, maps: u32) -> Result<[Figure; 1]> {
    let seeds: Vec<u64> = (0..maps.into()).collect();
    let manager = task.manager(unrefined(0))?;
    let run =
        || manager.run_many(&seeds).into_iter().map(|map| Ok(map?)).collect::<Result<Vec<_>>>();
    let times = means(3, |_| {
        let ((one, alone), (two, shared)) = (on_threads(1, run)?, on_threads(2, run)?);
        ensure!(alone == shared, "the thread count changed a map");
        shared.iter().try_for_each(|map| task.verify(map))?;
        Ok([one, two])
    })?;
    Ok([Figure::times(format!("one against two, {maps} maps"), times, "ms").at_least(1.7)])
}

fn tiny_maps(task: &Task, maps: u32) -> Result<[Figure; 2]> {
    let mut manager = task.manager(unrefined(0))?;
    let [fresh, reset] = means(maps.into(), |seed| {
        let (ms, map) = timed(|| {
            manager.reset(seed);
            manager.run()
        })?;
        task.verify(&map)?;
        // Another seed, so that the branch predictor has not just seen this map.
        Ok([task.time(!seed)?, ms])
    })?;
    Ok([("24x24, a new manager", fresh), ("24x24, after `reset`", reset)].map(|(measure, ms)| {
        let note = format!("{} ns a cell", number(ms * 1e6 / task.cells()));
        Figure::new(measure, ms * 1e3, "µs").note(note)
    }))
}

/// The pins are every 13th cell of another map, so there is a solution.
fn pins(task: &Task, seeds: u64) -> Result<Vec<Figure>> {
    let source = task.solve(WfcConfig::seeded(0))?.map;
    let pins: Vec<_> = task.grid.cells().zip(source.tiles().iter().copied()).step_by(13).collect();
    let mut pinned = task.clone();
    pinned.restrictions.extend(pins.iter().map(|&(cell, tile)| Restriction::pin(cell, tile)));
    if let Err(WfcError::UnresolvableConflicts(_)) = pinned.manager(WfcConfig::seeded(1))?.run() {
        let figure = Figure::new(format!("maps with {} pins", pins.len()), 0.0, "");
        return Ok(vec![figure.at_least(1.0).note("gave up")]);
    }
    let [free, together, singly] = means(seeds, |seed| {
        let singly = task.solve_by(unrefined(seed), |manager| {
            pins.iter().try_for_each(|&(cell, tile)| manager.pre_collapse(cell, tile))?;
            manager.run()
        })?;
        pinned.verify(&singly.map)?;
        Ok([task.time(seed)?, pinned.time(seed)?, singly.ms])
    })?;
    Ok([("in one call", together), ("one by one", singly)]
        .map(|(how, ms)| {
            Figure::times(format!("{} pins {how}, against none", pins.len()), [ms, free], "ms")
        })
        .into())
}

fn large_patterns(case: &Case, seeds: u64) -> Result<[Figure; 2]> {
    let model = case.read()?;
    let task = Task::planned(&model, 48, case.wrap)?;
    let [solve] = means(seeds, |seed| Ok([task.time(seed)?]))?;
    let patterns = format!("{} patterns", task.rules.tile_count());
    Ok([
        Figure::new("compile", model.compile_time().as_secs_f64() * 1e3, "ms").note(patterns),
        Figure::new("solve 48x48", solve, "ms"),
    ])
}
