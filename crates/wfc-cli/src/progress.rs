//! A bar on standard error, which appears only once a run has proved long.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(500);
const STEPS: u64 = 1000;

/// The bar is wiped when this is dropped.
pub(crate) struct Progress {
    started: Instant,
    bar: OnceLock<ProgressBar>,
}

impl Progress {
    /// None unless standard error is a terminal.
    pub(crate) fn new() -> Option<Self> {
        io::stderr().is_terminal().then(|| Self { started: Instant::now(), bar: OnceLock::new() })
    }

    /// `share` runs from 0 to 1.
    pub(crate) fn show(&self, share: f64) {
        if self.started.elapsed() > PATIENCE {
            self.bar.get_or_init(bar).set_position((share * STEPS as f64) as u64);
        }
    }
}

fn bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%").expect("a fixed template");
    ProgressBar::new(STEPS).with_style(style).with_finish(ProgressFinish::AndClear)
}
