//! A solve as a film, with its repairs in red.

use std::time::Duration;

use crate::formats::{FormatError, Model, Output, Picture};
use wfc_core::{Stats, StepResult, Wave};
use wfc_grid::CellId;

use super::JobError;
use crate::WfcManager;

const MOST_FRAMES: u64 = 100;
const FEWEST_FRAMES: u64 = 4;
/// Large pictures get fewer frames, so that all together have about this many pixels.
const PIXEL_BUDGET: u64 = 60_000_000;

const FRAME: Duration = Duration::from_millis(60);
const REPAIR_FRAME: Duration = Duration::from_millis(140);
const LAST_FRAME: Duration = Duration::from_secs(2);

/// Films a fresh manager, whose solve is known to end with the counters in `whole`.
pub(super) fn write(
    output: &Output,
    model: &Model,
    mut manager: WfcManager,
    whole: &Stats,
) -> Result<(), JobError> {
    let (mut gif, first) = (output.animation()?, draw(model, manager.wave(), &[])?);
    let pixels = u64::from(first.width()) * u64::from(first.height());
    let frames = (PIXEL_BUDGET / pixels.max(1)).clamp(FEWEST_FRAMES, MOST_FRAMES);
    let decisions_per_frame = whole.decisions.div_ceil(frames).max(1);
    gif.add(&first, FRAME)?;

    let (mut repaired, mut next_frame) = (Vec::new(), decisions_per_frame);
    while !manager.is_complete() {
        if manager.run_step()? == StepResult::ConflictsResolved {
            repaired.extend(manager.changed_cells());
        }
        if manager.stats().decisions >= next_frame {
            let delay = if repaired.is_empty() { FRAME } else { REPAIR_FRAME };
            gif.add(&draw(model, manager.wave(), &repaired)?, delay)?;
            repaired.clear();
            next_frame = manager.stats().decisions + decisions_per_frame;
        }
    }
    gif.add(&model.draw(&manager.map()?)?, LAST_FRAME)?;
    Ok(gif.finish()?)
}

/// Each open cell as a blend of its candidates.
pub(crate) fn draw(
    model: &Model,
    wave: &Wave,
    repaired: &[CellId],
) -> Result<Picture, FormatError> {
    let candidates = |cell| {
        let mut tiles = Vec::new();
        wave.for_each_candidate(cell, |tile| tiles.push(tile));
        tiles
    };
    model.draw_partial(wave.grid(), candidates, repaired)
}
