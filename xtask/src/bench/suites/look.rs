//! Whether the default's shortcuts change tile frequencies or streak the picture.

use std::ops::Range;

use anyhow::Result;
use wfc_kit::formats::{Model, Samples};
use wfc_kit::prelude::*;

use crate::bench::Options;
use crate::bench::case::{Case, OWN_SAMPLE};
use crate::bench::report::{Figure, Report, number};
use crate::bench::statistics::Frequencies;
use crate::bench::task::Task;

pub(in crate::bench) fn run(options: &Options, report: &mut Report) -> Result<()> {
    for case in cases(options)? {
        report.measure(&case.name, || figures(&case, options.seeds));
    }
    Ok(())
}

/// The gallery, or each distinct entry of the corpus's list.
fn cases(options: &Options) -> Result<Vec<Case>> {
    let mut cases =
        options.cases(&["coast.toml", "dungeon.toml", "island.toml", "pipes.xml", OWN_SAMPLE], &[]);
    let Some(corpus) = &options.corpus else { return Ok(cases) };
    for entry in Samples::read(corpus.join("samples.xml"))?.entries {
        let entry = entry?;
        if !cases.iter().any(|case| case.path == entry.rules && case.options == entry.options) {
            cases.push(Case {
                name: entry.stem,
                path: entry.rules,
                options: entry.options,
                wrap: entry.wrap,
            });
        }
    }
    Ok(cases)
}

fn figures(case: &Case, seeds: u64) -> Result<Vec<Figure>> {
    let model = case.read()?;
    let task = Task::planned(&model, if case.is_picture() { 48 } else { 64 }, case.wrap)?;
    let [first, second, third] = [0, 1, 2].map(|set| set * seeds..(set + 1) * seeds);
    let default = maps(&task, first.clone(), WfcConfig::default())?;

    let mut figures = Vec::new();
    if copes(&task, first) {
        let exact =
            WfcConfig { order: Order::Entropy, exact_propagation: true, ..WfcConfig::default() };
        let reference = tile_frequencies(&maps(&task, second, exact)?);
        let noise = tile_frequencies(&maps(&task, third, exact)?).distance(&reference);
        let distance = tile_frequencies(&default).distance(&reference);
        let figure = Figure::new("frequencies against exact", distance, "").at_most(noise + 0.05);
        figures.push(figure.note(format!("two sets of seeds differ by {}", number(noise))));
    } else {
        figures.push(
            Figure::new("valid maps", seeds as f64, "").note("minimum entropy does not cope"),
        );
    }
    if !case.is_picture() {
        let streaks = pair_streaks(&task.rules, &default);
        figures.extend(streaks.map(|distance| Figure::new("pairs against turned", distance, "")));
        figures.push(run_streaks(&model, case, streaks.is_some())?);
    } else if case.options.symmetry.is_none_or(|poses| poses == 8) && !case.options.ground {
        figures.push(pattern_streaks(&model, &default)?.at_most(0.1));
    }
    Ok(figures)
}

fn maps(task: &Task, seeds: Range<u64>, config: WfcConfig) -> Result<Vec<Map>> {
    seeds.map(|seed| Ok(task.solve(WfcConfig { random_seed: Some(seed), ..config })?.map)).collect()
}

/// Whether minimum entropy solves every seed, and reopens fewer than half of the cells overall.
fn copes(task: &Task, mut seeds: Range<u64>) -> bool {
    let allowance = task.cells() * (seeds.end - seeds.start) as f64 / 2.0;
    let work_budget = Some(1000 * task.grid.cell_count() as u64);
    let mut reopened = 0.0;
    seeds.all(|seed| {
        let config = WfcConfig { order: Order::Entropy, work_budget, ..WfcConfig::seeded(seed) };
        task.solve(config).is_ok_and(|solved| {
            reopened += solved.stats.reopened_cells as f64;
            reopened < allowance
        })
    })
}

fn tile_frequencies(maps: &[Map]) -> Frequencies<TileId> {
    maps.iter().flat_map(Map::tiles).copied().collect()
}

/// How far the maps' pairs of neighbours are from those of the maps turned once, if the rules
/// have every tile turned.
fn pair_streaks(rules: &Rules, maps: &[Map]) -> Option<f64> {
    let turn = Transform { turns: 1, mirrored: false };
    let turned: Vec<_> =
        rules.tiles().map(|tile| rules.transformed(tile, turn)).collect::<Option<_>>()?;
    let mut pairs = Vec::new();
    for map in maps {
        for (cell, &tile) in map.grid().cells().zip(map.tiles()) {
            let pair = |(side, other): (_, CellId)| (tile, side, map.tiles()[other.index()]);
            pairs.extend(map.grid().neighbours(cell).map(pair));
        }
    }
    let after: Frequencies<_> = (pairs.iter())
        .map(|&(a, side, b)| {
            (turned[a.index()], turn.side(side, rules.compass()), turned[b.index()])
        })
        .collect();
    Some(after.distance(&pairs.into_iter().collect()))
}

/// Over the blocks of a large map, the mean of how much more often a cell repeats along one axis
/// than along the other. There is a limit only for rules that have no direction of their own.
fn run_streaks(model: &Model, case: &Case, has_no_direction: bool) -> Result<Figure> {
    const BLOCK: usize = 48;
    // Some rules wrap only at an even size.
    const SIDE: usize = 5 * BLOCK + 2;
    let solved = Task::planned(model, SIDE as u32, case.wrap)?.solve(WfcConfig::seeded(1))?;
    let tiles = solved.map.tiles();
    let imbalance = |block: usize| {
        let first = (block / 5 * SIDE + block % 5) * BLOCK;
        let cells = (0..BLOCK * BLOCK).map(|at| first + at / BLOCK * SIDE + at % BLOCK);
        let runs =
            |step: usize| cells.clone().filter(|&at| tiles[at] == tiles[at + step]).count() as f64;
        (runs(1) - runs(SIDE)).abs() / (runs(1) + runs(SIDE)).max(1.0)
    };
    let figure = Figure::new("streaks", (0..25).map(imbalance).sum::<f64>() / 25.0, "");
    Ok(figure.at_most(has_no_direction.then_some(0.15)).note(solved.stats.order.name()))
}

/// How far the pictures' 3x3 windows are from those of the pictures turned by 90 degrees.
fn pattern_streaks(model: &Model, maps: &[Map]) -> Result<Figure> {
    let mut windows = Vec::new();
    for map in maps {
        let picture = model.draw(map)?;
        for (x, y) in (2..picture.height()).flat_map(|y| (2..picture.width()).map(move |x| (x, y)))
        {
            windows
                .push([2, 1, 0].map(|dy| [2, 1, 0].map(|dx| picture.get_pixel(x - dx, y - dy).0)));
        }
    }
    let turned: Frequencies<_> =
        windows.iter().map(|window| [2, 1, 0].map(|x| window.map(|row| row[x]))).collect();
    let (early, late) = windows.split_at(windows.len() / 2);
    let halves = Frequencies::from_iter(early).distance(&late.iter().collect());
    let distance = turned.distance(&windows.into_iter().collect());
    let note = format!("two halves of the maps differ by {}", number(halves));
    Ok(Figure::new("patterns against turned", distance, "").note(note))
}
