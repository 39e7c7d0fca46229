//! Figures recorded for other implementations, and the yardstick that carries them to this machine.

use anyhow::{Context, Result};

use super::Options;
use super::case::Case;
use super::peer::{Peer, WFC_CRATE};
use super::report::number;
use super::statistics::median;

/// Rules, side, and the milliseconds and name of the fastest of nine implementations in any mode:
/// mxgmn's, DeBroglie, fast-wfc, Merrell's, krychu/wfc, Elwqnn/wfc, and the three crates.
pub(super) const BEST: [(&str, u32, f64, &str); 18] = [
    ("Knots Standard", 64, 3.5, "wfc crate"),
    ("Knots Standard", 256, 60.0, "wfc crate"),
    ("Knots TE", 64, 2.8, "mxgmn"),
    ("Circuit Turnless", 64, 20.0, "krychu"),
    ("Circuit Turnless", 256, 641.0, "mxgmn"),
    ("Summer", 64, 31.0, "mxgmn"),
    ("Summer", 256, 838.0, "mxgmn"),
    ("Castle", 128, 85.0, "mxgmn"),
    ("Rooms", 64, 10.2, "krychu"),
    ("FloorPlan", 64, 56.0, "DeBroglie"),
    ("Flowers.png 2", 48, 29.0, "Elwqnn"),
    ("Rooms.png", 48, 17.0, "fast-wfc"),
    ("Skyline.png 2", 48, 32.0, "Elwqnn"),
    ("Knot.png", 48, 18.0, "fast-wfc"),
    ("Lake.png", 48, 116.0, "Elwqnn"),
    ("Village.png 2", 48, 12.0, "fast-wfc"),
    ("Rooms.png", 128, 171.0, "wfc crate"),
    ("Lake.png", 128, 1166.0, "fast-wfc"),
];

/// What the yardstick took when those times were recorded.
const RECORDED_YARDSTICK_MS: f64 = 21.0;

/// Measures and prints the factor for recorded times. The yardstick is the `wfc` crate on
/// `Rooms.png` at 48x48, so without a corpus the factor is 1.
pub(super) fn time_scale(options: &Options) -> Result<f64> {
    let Some(corpus) = &options.corpus else { return Ok(1.0) };
    let case = Case::in_corpus(corpus, "Rooms.png");
    let model = case.read()?;
    let mut peer = Peer::start(&WFC_CRATE, &model, 48, case.wrap)?;
    let ms = median(11, |seed| peer.solve(seed, 10e3)?.context("the yardstick timed out"))?;
    let scale = ms / RECORDED_YARDSTICK_MS;
    println!("Yardstick: {} ms, so recorded times are scaled by {}.\n", number(ms), number(scale));
    Ok(scale)
}
