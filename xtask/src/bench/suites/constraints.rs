//! Constrained solves against free ones.

use anyhow::{Context, Result};
use wfc_benches::cavern;
use wfc_kit::prelude::*;
use wfc_kit::solver::Term;

use crate::bench::Options;
use crate::bench::case::Case;
use crate::bench::report::{Figure, Report};
use crate::bench::statistics::means;
use crate::bench::task::Task;

/// A map without constraints, with a tile to count and keep apart, and the tiles to walk on.
struct Level {
    free: Task,
    treasure: TileGroup,
    passage: Passage,
}

type Constrain = fn(&Level, u32) -> Term;

/// Each constraint, and how many free solves it may cost.
const CONSTRAINTS: [(&str, f64, Constrain); 4] = [
    ("count", 2.0, |level, _| Count::new(level.treasure.clone(), 7..=9).into()),
    ("separation", 2.0, |level, _| Separation::new(level.treasure.clone(), 6).into()),
    ("cell weights", 2.0, |level, side| {
        let (treasure, side) = (level.treasure.clone(), side as usize);
        let eastwards = move |cell: CellId| 2.0 * (cell.index() % side) as f64 / side as f64;
        CellWeights::new(
            move |cell, tile| if treasure.contains(tile) { eastwards(cell) } else { 1.0 },
        )
        .into()
    }),
    ("connectivity", 7.0, |level, _| Connected::new(level.passage.clone()).into()),
];

pub(in crate::bench) fn run(options: &Options, report: &mut Report) -> Result<()> {
    for (name, level) in [("Cavern", cavern_level as fn(_) -> _), ("dungeon.toml", dungeon_level)] {
        for side in [128, options.large(512)] {
            for (constraint, limit, constrain) in CONSTRAINTS {
                report.measure(&format!("{name} {side}, {constraint}"), || {
                    let level = level(side)?;
                    let free = &level.free;
                    let held = Task { terms: vec![constrain(&level, side)], ..free.clone() };
                    let times =
                        means(options.seeds, |seed| Ok([held.time(seed)?, free.time(seed)?]))?;
                    Ok([Figure::times("against unconstrained", times, "ms").at_most(limit)])
                });
            }
        }
    }
    Ok(())
}

fn cavern_level(side: u32) -> Result<Level> {
    let rules = cavern()?;
    let group = |name| rules.find_group(name).context("the cavern lacks a tile");
    let (treasure, passage) = (group("treasure")?, Passage::tiles(rules.all_but(group("rock")?)));
    Ok(Level { free: Task::new(SquareGrid::new(side, side)?, rules), treasure, passage })
}

fn dungeon_level(side: u32) -> Result<Level> {
    let model = Case::own("dungeon.toml").read()?;
    let passage = Passage::tiles(model.tiles_named("walkable")?);
    let free = Task::planned(&model, side, [false; 3])?;
    Ok(Level { free, treasure: model.tiles_named("chest")?, passage })
}
