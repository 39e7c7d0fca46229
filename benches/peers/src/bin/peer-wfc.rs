//! The `wfc` crate.

use std::num::NonZeroU32;

use direction::CardinalDirectionTable;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use wfc::wrap::{WrapNone, WrapXY};
use wfc::{Context, GlobalStats, PatternDescription, PatternTable, RunBorrow, Size, Wave, Wrap};
use wfc_peers::{Job, serve};

fn main() {
    let job = Job::read();
    let describe = |(weight, sides): (u32, &[Vec<usize>; 4])| {
        let ids = |side: usize| sides[side].iter().map(|&tile| tile as u32).collect();
        let clockwise = CardinalDirectionTable::new_array([0, 3, 2, 1].map(ids));
        PatternDescription::new(NonZeroU32::new(weight), clockwise)
    };
    let patterns = job.whole_weights().zip(&job.neighbours).map(describe).collect();
    let rules = GlobalStats::new(PatternTable::from_vec(patterns));
    let size = Size::new(job.side, job.side);
    if job.wrap { run(&rules, size, WrapXY) } else { run(&rules, size, WrapNone) }
}

fn run(rules: &GlobalStats, size: Size, wrap: impl Wrap) {
    serve(|seed| {
        let mut rng = SmallRng::seed_from_u64(seed);
        let (mut context, mut wave) = (Context::new(), Wave::new(size));
        let mut run = RunBorrow::new_wrap(&mut context, &mut wave, rules, wrap, &mut rng);
        // A failed collapse resets the wave in place, which is cheaper than a new attempt.
        while run.collapse(&mut rng).is_err() {}
        // It can report success with cells undecided.
        wave.grid().iter().map(|cell| Some(cell.chosen_pattern_id().ok()? as usize)).collect()
    });
}
