//! Endless worlds: their look, their cost, and their memory.

use anyhow::{Context, Result, ensure};
use wfc_kit::formats::Model;
use wfc_kit::grid::{Shape, Side};
use wfc_kit::prelude::*;

use super::on_threads;
use crate::bench::Options;
use crate::bench::case::{Case, OWN_CUBES, OWN_SAMPLE};
use crate::bench::probe::Probe;
use crate::bench::report::{Figure, Report, number};
use crate::bench::statistics::{Frequencies, means, percentile, timed};
use crate::bench::task::{Task, verify};

const GALLERY: [&str; 7] = [
    "terrain.toml",
    "coast.toml",
    "dungeon.toml",
    "island.toml",
    "pipes.xml",
    OWN_CUBES,
    OWN_SAMPLE,
];
const TILE_SETS: [&str; 7] =
    ["Castle", "Circles", "Circuit", "FloorPlan", "Knots", "Rooms", "Summer"];
const QUARTER_FRAME_MS: f64 = 1000.0 / 60.0 / 4.0;

pub(in crate::bench) fn run(options: &Options, report: &mut Report) -> Result<()> {
    for case in options.cases(&GALLERY, &TILE_SETS) {
        report.measure(&format!("Look, {}", case.name), || Setting::of(&case)?.look());
        report.measure(&format!("Cost, {}", case.name), || Setting::of(&case)?.cost(options));
    }
    for case in options.cases(&["coast.toml"], &["Knots Standard"]) {
        report.measure(&format!("Memory, {}", case.name), || {
            let chunks = options.large(100_000);
            let peak = |chunks| Probe::Walk { case: case.clone(), chunks }.run()?.peak_bytes();
            let peaks = [peak(chunks)? / 1e6, peak(chunks / 10)? / 1e6];
            let measure = format!("peak over {chunks} chunks, against a tenth of them");
            Ok([Figure::times(measure, peaks, "MB").at_most(1.1)])
        });
    }
    Ok(())
}

/// Rules, and the one axis that is bounded if they have a top and a bottom.
struct Setting {
    model: Model,
    bound: Option<(Axis, u32)>,
}

impl Setting {
    fn of(case: &Case) -> Result<Self> {
        let model = case.read()?;
        let mut setting = Self { model, bound: Some((Axis::Y, 24)) };
        let borders = setting.model.borders().len();
        if setting.model.topology() == Topology::Cube {
            setting.bound = Some((Axis::Z, 8));
        } else if borders == 0 || setting.borders().count() < borders {
            setting.bound = None;
        }
        Ok(setting)
    }

    /// The file's borders at the two ends of the bounded axis.
    fn borders(&self) -> impl Iterator<Item = (Side, TileGroup)> {
        self.model.borders().into_iter().filter(|&(side, _)| {
            let step = self.model.topology().step([0; 3], side);
            step.zip(self.bound).is_some_and(|(step, (axis, _))| step[axis.index()] != 0)
        })
    }

    fn world(&self, seed: u64) -> Result<World> {
        let mut builder = World::builder(self.model.rules().clone(), self.model.topology(), seed);
        if let Some((axis, length)) = self.bound {
            builder = builder.bound(axis, length);
        }
        Ok(self
            .borders()
            .fold(builder, |builder, (side, tiles)| builder.border(side, tiles))
            .build()?)
    }

    /// A box that spans the bounded axis, and has about as many cells as a square of `side`.
    fn size(&self, side: u32) -> [u32; 3] {
        match self.bound {
            None => [side, side, 1],
            Some((Axis::Z, depth)) => [side / 4, side / 2, depth],
            Some((_, height)) => [side * side / 32, height, 1],
        }
    }

    fn finite(&self, side: u32) -> Result<Task> {
        let grid = Grid::from(Shape::new(self.model.topology(), self.size(side))?);
        let border = |(side, tiles)| Restriction::new(grid.border(side), tiles);
        let restrictions = self.borders().map(border).collect();
        Ok(Task { restrictions, ..Task::new(&grid, self.model.rules().clone()) })
    }

    fn look(&self) -> Result<[Figure; 3]> {
        let world = self.world(1)?;
        let window = world.window([0; 3], self.size(256))?;
        verify(&window, &[], &[])?;
        let overall: Frequencies<_> = window.tiles().iter().collect();
        let stats = world.stats();

        let task = self.finite(128)?;
        let solve =
            |seed| task.solve(WfcConfig { order: Order::Entropy, ..WfcConfig::seeded(seed) });
        let finite = (1..=3).find_map(|seed| solve(seed).ok());
        let finite = finite.context("minimum entropy made no finite map to compare with")?.map;
        let distance = overall.distance(&finite.tiles().iter().collect());

        // Lines that repeat at a period other than the chunk's show what chance alone gives.
        let worst_line = |shortfall: u32| {
            let endless = [Axis::X, Axis::Y]
                .into_iter()
                .filter(|&axis| self.bound.is_none_or(|bound| bound.0 != axis));
            let lines = endless.map(Axis::index).flat_map(|axis| {
                let period = world.chunk_size()[axis] - shortfall;
                (0..period).map(move |line| (axis, period, line))
            });
            let distance = |(axis, period, line): (usize, u32, u32)| {
                let cells = window
                    .grid()
                    .shape()
                    .into_iter()
                    .flat_map(Shape::positions)
                    .zip(window.tiles());
                let on_line = cells.filter(|(position, _)| position[axis] % period == line);
                overall.distance(&on_line.map(|(_, tile)| tile).collect())
            };
            lines.map(distance).fold(0.0, f64::max)
        };
        Ok([
            Figure::new(
                "blocks that fell back",
                100.0 * stats.fallbacks as f64 / stats.blocks as f64,
                "%",
            )
            .at_most(1.0)
            .note(format!("{} of {}", stats.fallbacks, stats.blocks)),
            Figure::new("frequencies against a finite map", distance, "")
                .at_most(0.12)
                .note(format!("mostly {}, against {}", commonest(&window), commonest(&finite))),
            Figure::new("worst line of the chunk against all", worst_line(0), "")
                .note(format!("{} by chance", number(worst_line(1)))),
        ])
    }

    fn cost(&self, options: &Options) -> Result<[Figure; 5]> {
        let (finite, size) = (self.finite(256)?, self.size(if options.quick { 128 } else { 384 }));
        let [build, streamed, plain, one, two] = means(options.seeds.min(3), |seed| {
            let (build, world) = timed(|| self.world(seed))?;
            let streamed = stream(&world, size)?;
            let whole = |threads| {
                let world = self.world(seed)?;
                on_threads(threads, || Ok(world.par_window([0; 3], size)?))
            };
            let ((one, alone), (two, shared)) = (whole(1)?, whole(2)?);
            ensure!(
                alone == shared && alone == world.window([0; 3], size)?,
                "threads changed a tile"
            );
            verify(&shared, &[], &[])?;
            Ok([build, streamed, finite.time(seed)? * 1e6 / finite.cells(), one, two])
        })?;

        // A straight walk: each new chunk has one cached neighbour.
        let world = self.world(1)?;
        let step = |x: u32| Ok(timed(|| world.chunk([x.into(), 0, 0]))?.0);
        let walk: Vec<f64> = (0..=options.large(400)).map(step).collect::<Result<_>>()?;
        Ok([
            Figure::new("build", build, "ms"),
            Figure::times("streamed cell against finite", [streamed, plain], "ns").at_most(5.0),
            Figure::new("new chunk, median", percentile(&walk[1..], 50), "ms")
                .at_most(QUARTER_FRAME_MS),
            Figure::new("new chunk, 99th percentile", percentile(&walk[1..], 99), "ms")
                .at_most(4.0 * QUARTER_FRAME_MS),
            Figure::times("one thread against two", [one, two], "ms").at_least(1.7),
        ])
    }
}

/// The nanoseconds a cell when a box is asked for chunk by chunk. The first row and column also
/// solve a margin, which an endless stream does not repeat, so they are not counted.
fn stream(world: &World, size: [u32; 3]) -> Result<f64> {
    let [across, down] =
        [0, 1].map(|axis| i64::from(size[axis].div_ceil(world.chunk_size()[axis])));
    let (mut total_ms, mut cells) = (0.0, 0);
    for (x, y) in (0..down).flat_map(|y| (0..across).map(move |x| (x, y))) {
        let (ms, chunk) = timed(|| world.chunk([x, y, 0]))?;
        if x > 0 && (y > 0 || down == 1) {
            total_ms += ms;
            cells += chunk.tiles().len();
        }
    }
    Ok(total_ms * 1e6 / cells as f64)
}

/// A map's most frequent tile and its share, which shows which of two maps has gone dull.
fn commonest(map: &Map) -> String {
    let count = |tile| map.tiles().iter().filter(|&&placed| placed == tile).count();
    let most = map.rules().tiles().map(|tile| (count(tile), tile)).max();
    most.map_or_else(String::new, |(count, tile)| {
        format!("{} ({}%)", map.rules().name(tile), 100 * count / map.tiles().len())
    })
}
