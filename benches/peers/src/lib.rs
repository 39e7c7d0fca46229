//! What the peers' binaries share: the job, and the clock.
//!
//! A binary reads one line of JSON with the [`Job`], compiles its rules and prints `ready`, or
//! why it cannot. Then it answers each seed with a line `[milliseconds, tiles]`. It stays alive
//! between maps, so its caches are warm, and it retries until it has a map or is stopped.

use std::io::stdin;
use std::time::Instant;

/// A rule table, and the square grid to fill.
#[derive(Debug, serde::Deserialize)]
pub struct Job {
    /// The cells along each axis.
    pub side: u32,
    /// Whether both axes wrap.
    pub wrap: bool,
    /// By tile.
    pub weights: Vec<f64>,
    /// By tile, the tiles allowed to its north, west, south and east.
    pub neighbours: Vec<[Vec<usize>; 4]>,
}

impl Job {
    /// Reads the job from standard input.
    pub fn read() -> Self {
        let line = stdin().lines().next().and_then(Result::ok).expect("a job on standard input");
        serde_json::from_str(&line).expect("a job in JSON")
    }

    /// The weights as positive integers: unchanged if they are whole, and otherwise in thousandths.
    pub fn whole_weights(&self) -> impl Iterator<Item = u32> {
        let whole = self.weights.iter().all(|weight| weight.fract() == 0.0);
        let scale = if whole { 1.0 } else { 1000.0 };
        self.weights.iter().map(move |weight| ((weight * scale).round() as u32).max(1))
    }
}

/// Answers seeds until standard input ends. `attempt` tries once, and gives the tiles row by row.
pub fn serve(mut attempt: impl FnMut(u64) -> Option<Vec<usize>>) {
    println!("ready");
    for line in stdin().lines().map_while(Result::ok) {
        let seed: u64 = line.parse().expect("a seed");
        let started = Instant::now();
        let tiles = (seed << 32..).find_map(&mut attempt).expect("the seeds do not run out");
        let milliseconds = started.elapsed().as_secs_f64() * 1e3;
        println!("{}", serde_json::json!([milliseconds, tiles]));
    }
}
