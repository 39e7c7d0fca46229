use std::time::Duration;

use clap::Args;
use serde_json::{Value, json};
use wfc_kit::formats::Model;
use wfc_kit::jobs::{Generate, Generated};

use super::series::Series;
use crate::failure::Result;
use crate::options::{MoreExamples, Outputs, Request, Rules, Solving, Wrap};
use crate::progress::Progress;
use crate::{console, values};

const EXAMPLES: &str = "\
Examples:
  wfc generate rules.toml --size 40x20
  wfc generate tiles.tsx --size 256x256 --seed 7 -o map.tmx -o map.png
  wfc generate rules.toml --size 64x48 --seeds 1..50 -o 'level-{seed}.tmx' --contact-sheet all.png
  wfc generate flowers.png --size 96x48 --symmetry 2 --ground --wrap=x -o solve.gif
  wfc generate cave.toml --size 80x50 --pin 0,0=floor --count chest=7..9 --connect floor,chest";

/// Make a map
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    /// The map's size in cells; for an example picture, in pixels
    #[arg(long, value_name = "WxH[xD]", value_parser = values::size)]
    size: [u32; 3],
    #[command(flatten)]
    wrap: Wrap,
    #[command(flatten)]
    outputs: Outputs,
    /// Print times and counters as one JSON object, in place of the drawing
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    more: MoreExamples,
    #[command(flatten)]
    request: Request,
    #[command(flatten)]
    solving: Solving,
    #[command(flatten)]
    series: Series,
}

impl Options {
    pub(crate) fn run(self) -> Result {
        let outputs = self.outputs.open()?;
        let model = self.rules.read(self.more.examples)?;
        let job = Generate {
            size: self.size,
            wrap: self.wrap.axes(),
            request: self.request.into(),
            config: self
                .solving
                .with_seed(self.series.first_seed())
                .config(self.outputs.memory_limit),
            outputs,
        };
        if self.series.first_seed().is_some() {
            return self.series.run(&model, job, self.stats.then_some(stats));
        }
        let generated = match Progress::new() {
            Some(progress) => job.run_reporting(&model, |share| progress.show(share))?,
            None => job.run(&model)?,
        };
        console::report(&generated.outcome);
        if self.stats {
            console::print([stats(&model, &generated)])?;
        } else if job.outputs.is_empty() {
            console::draw(&model, &generated.map)?;
        }
        console::warn_of_map(&model, &generated.map, &job.outputs);
        Ok(())
    }
}

fn stats(model: &Model, generated: &Generated) -> Value {
    let milliseconds = |time: Duration| time.as_nanos() as f64 / 1e6;
    let stats = &generated.stats;
    json!({
        "seed": generated.seed,
        "order": stats.order.name(),
        "tiles": model.rules().tile_count(),
        "cells": generated.map.tiles().len(),
        "compile_ms": milliseconds(model.compile_time()),
        "solve_ms": milliseconds(generated.solve_time),
        "decisions": stats.decisions,
        "conflicts": stats.conflicts,
        "backtracks": stats.backtracks,
        "repairs": stats.repairs,
        "reopened_cells": stats.reopened_cells,
        "restarts": stats.restarts,
        "revisions": stats.revisions,
        "queue_updates": stats.queue_updates,
        "work": stats.work(),
        "entropy_at_choice": stats.entropy_at_choice(),
        "revisions_per_decision": stats.revisions_per_decision(),
        "queue_updates_per_decision": stats.queue_updates_per_decision(),
        "conflict_rate": stats.conflict_rate(),
        "blocks_tried": stats.blocks_tried,
        "blocks_kept": stats.blocks_kept,
        "shares": generated.outcome.shares.iter().map(|share| {
            json!({"tiles": share.tiles, "asked": share.asked, "reached": share.reached})
        }).collect::<Value>(),
    })
}
