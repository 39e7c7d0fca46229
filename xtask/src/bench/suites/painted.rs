//! Completing partly painted maps. Each is a part of a valid map, so a map exists.

use anyhow::Result;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wfc_kit::prelude::*;

use crate::bench::Options;
use crate::bench::case::Case;
use crate::bench::report::{Figure, Report};
use crate::bench::statistics::percentile;
use crate::bench::task::Task;

const OWN: [&str; 3] = ["pipes.xml", "coast.toml", "dungeon.toml"];
const IN_CORPUS: [&str; 8] =
    ["Castle", "Circles", "Circuit", "FloorPlan", "Knots", "Knots TE", "Rooms", "Summer"];

/// Which cells of the valid map are kept.
#[derive(Clone, Copy)]
enum Kept {
    Percent(u32),
    Rim,
    AllButBlobs,
}

const KEPT: [Kept; 8] = [
    Kept::Percent(1),
    Kept::Percent(5),
    Kept::Percent(10),
    Kept::Percent(20),
    Kept::Percent(35),
    Kept::Percent(50),
    Kept::Rim,
    Kept::AllButBlobs,
];

/// There is one blob for each this many cells, with a radius from 4 to 15.
const CELLS_PER_BLOB: u32 = 1024;

impl Kept {
    fn pins(self, map: &Map, side: u32, seed: u64) -> Vec<Restriction> {
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        let mut below = |limit: u32| rng.next_u32() % limit;
        let blob = |_| [below(side), below(side), 4 + below(12)];
        let blobs: Vec<_> = (0..(side * side).div_ceil(CELLS_PER_BLOB)).map(blob).collect();
        let is_kept = |cell: &CellId| {
            let [x, y] = [cell.index() as u32 % side, cell.index() as u32 / side];
            let is_outside = |&[a, b, radius]: &[u32; 3]| {
                x.abs_diff(a).pow(2) + y.abs_diff(b).pow(2) >= radius * radius
            };
            match self {
                Self::Percent(percent) => below(100) < percent,
                Self::Rim => x.min(y) == 0 || x.max(y) == side - 1,
                Self::AllButBlobs => blobs.iter().all(is_outside),
            }
        };
        let cells = map.grid().cells().filter(is_kept);
        cells.map(|cell| Restriction::pin(cell, map.tiles()[cell.index()])).collect()
    }
}

/// The times of the requests that were completed, and how many there were in all.
#[derive(Default)]
struct Tally {
    times: Vec<f64>,
    requests: usize,
}

impl Tally {
    fn share(&self) -> Figure {
        let share = 100.0 * self.times.len() as f64 / self.requests as f64;
        let figure = Figure::new(format!("completed, of {} requests", self.requests), share, "%");
        if self.times.is_empty() {
            return figure;
        }
        let [median, slowest] = [50, 100].map(|percent| percentile(&self.times, percent));
        figure.note(format!("median {median:.1} ms, slowest {slowest:.0} ms"))
    }

    fn add(&mut self, other: &Self) {
        self.times.extend(&other.times);
        self.requests += other.requests;
    }
}

pub(in crate::bench) fn run(options: &Options, report: &mut Report) -> Result<()> {
    let mut overall = Tally::default();
    for side in [64, 128, 256].into_iter().take(if options.quick { 1 } else { 3 }) {
        let mut at_side = Tally::default();
        for case in options.cases(&OWN, &IN_CORPUS) {
            report.measure(&format!("{} {side}", case.name), || {
                let tally = complete(&case, side, options.seeds)?;
                at_side.add(&tally);
                Ok([tally.share()])
            });
        }
        if at_side.requests > 0 {
            let share = if side == 64 { at_side.share().at_least(100.0) } else { at_side.share() };
            report.add(&format!("All at {side}"), share);
        }
        overall.add(&at_side);
    }
    if overall.requests > 0 {
        report.add("All", overall.share().at_least(99.0));
    }
    Ok(())
}

fn complete(case: &Case, side: u32, seeds: u64) -> Result<Tally> {
    let (free, mut tally) = (Task::planned(&case.read()?, side, case.wrap)?, Tally::default());
    for seed in 1..=seeds {
        // With the map's own seed, the solver might simply make the same choices again.
        let valid = free.solve(WfcConfig::seeded(!seed))?.map;
        for kept in KEPT {
            let mut task = free.clone();
            task.restrictions.extend(kept.pins(&valid, side, seed));
            tally.requests += 1;
            match task.time(seed) {
                Ok(ms) => tally.times.push(ms),
                Err(error)
                    if matches!(error.downcast_ref(), Some(WfcError::UnresolvableConflicts(_))) => {
                }
                Err(error) => return Err(error),
            }
        }
    }
    Ok(tally)
}
