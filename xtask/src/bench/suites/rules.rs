//! Pieces, layers and the constraints on shapes, against plain maps.

use anyhow::{Result, ensure};
use wfc_kit::formats::{MemoryFiles, Model, ReadOptions};
use wfc_kit::prelude::*;

use crate::bench::Options;
use crate::bench::report::{Figure, Report};
use crate::bench::statistics::{means, median, timed};
use crate::bench::task::verify;
use crate::workspace;

const DUNGEON: &str = "from = 'dungeon.toml'\n";
const COAST: &str = "from = 'coast.toml'\n";
const LAIR: &str = "from = 'lair.toml'\n";

/// What the gallery asks of its dungeon.
const GALLERY: &str = "connect = { tile = 'walkable' }
    count = { tile = 'chest', min = 7, max = 9 }
    separate = { tile = 'chest', distance = 6 }";

const PIECES: &str = "tile = [
    { name = 'altar', size = [2, 2], edges = 'floor', weight = 0.5 },
    { name = 'fountain', size = [3, 3], edges = 'floor', weight = 0.5 }]";

const PLANTS: &str = "[[layer]]\nname = 'plants'\non = 'grass'
    tile = [{ name = 'herb', weight = 0.3 }, { name = 'thicket', size = [2, 2], weight = 0.3 }]";

/// Each constraint on the dungeon.
const SHAPES: [(&str, &str); 4] = [
    (
        "shortest run",
        "shortest_run = { tile = ['floor', 'cracks', 'moss', 'bones', 'chest', 'barrel'], axis = 'x', length = 3 }",
    ),
    (
        "area size",
        "area_size = { tile = ['floor', 'cracks', 'moss', 'bones', 'chest', 'barrel'], min = 9, max = 120 }",
    ),
    ("no loops", "no_loops = { edge = 'corridor' }"),
    ("no dead ends", "no_dead_ends = { tile = 'walkable' }"),
];

pub(in crate::bench) fn run(options: &Options, report: &mut Report) -> Result<()> {
    report.measure("lair.toml 64x48", || {
        let time = |rules: &str| {
            let model = model(rules)?;
            median(10 * options.seeds, |seed| time(&model, [64, 48], seed))
        };
        let times = [time(LAIR)?, time(&format!("{DUNGEON}{GALLERY}"))?];
        Ok([Figure::times("median, against the gallery's dungeon", times, "ms").at_most(5.0)])
    });
    for side in [128, options.large(512)] {
        // Some rules, the plain ones that they add to, and how many layers they have.
        let mut compare = |name: &str, [plain, added]: [&str; 2], layers: u32, limit: f64| {
            report.measure(&format!("{name}, {side}"), || {
                let (with, without) = (model(&format!("{plain}{added}"))?, model(plain)?);
                let both = |seed| {
                    Ok([
                        time(&with, [side; 2], seed)?,
                        time(&without, [side, side * layers], seed)?,
                    ])
                };
                Ok([Figure::times(
                    "against as many plain cells",
                    means(options.seeds, both)?,
                    "ms",
                )
                .at_most(limit)])
            });
        };
        compare("pieces", [DUNGEON, PIECES], 1, 2.0);
        compare("two layers", [COAST, PLANTS], 2, 2.0);
        SHAPES.into_iter().for_each(|(name, section)| compare(name, [DUNGEON, section], 1, 20.0));
    }
    Ok(())
}

/// Rules that stand beside the gallery's.
fn model(rules: &str) -> Result<Model> {
    let files = MemoryFiles::from_iter([("bench.toml", rules)]);
    for name in ["coast.toml", "dungeon.toml", "lair.toml"] {
        files.insert(name, std::fs::read(workspace::root().join("examples").join(name))?);
    }
    Ok(Model::load("bench.toml", files, &ReadOptions::default())?)
}

/// The milliseconds from compiled rules to a map, which is then checked.
fn time(model: &Model, [width, height]: [u32; 2], seed: u64) -> Result<f64> {
    let (ms, (plan, map)) = timed(|| {
        let plan = model.plan([width, height, 1], [false; 3])?;
        let map = WfcManager::from_plan(&plan, WfcConfig::seeded(seed))?.run()?;
        anyhow::Ok((plan, map))
    })?;
    verify(&map, plan.restrictions(), plan.constraints())?;
    let problem = (*plan).clone().into_problem();
    ensure!(map.upper_layers().len() == problem.upper_layers.len(), "the map lacks a layer");
    for (index, layer) in problem.upper_layers.iter().enumerate() {
        let over = layer.problem_over(map.layers().take(index + 1));
        verify(&map.upper_layers()[index], &over.restrictions, &over.constraints)?;
    }
    Ok(ms)
}
