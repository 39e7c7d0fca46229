//! The groups of options that several commands share.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use wfc_kit::WfcConfig;
use wfc_kit::formats::{Model, Output, ReadOptions};
use wfc_kit::solver::Order;

use crate::failure::Result;
use crate::{console, values};

const ORDERS: [Order; 5] =
    [Order::Auto, Order::Entropy, Order::Fewest, Order::Scanline, Order::Outward];

#[derive(Args)]
#[command(next_help_heading = "Reading the rules")]
pub(crate) struct Rules {
    /// Rules (.toml), a tile set (.xml, .tsx) or an example (.png, .bmp, .tmx, .vox)
    #[arg(value_name = "RULES", help_heading = None)]
    path: PathBuf,
    /// Tile set XML: use only this subset
    #[arg(long, value_name = "NAME")]
    subset: Option<String>,
    /// Tiled: use this Wang set
    #[arg(long, value_name = "NAME")]
    wang_set: Option<String>,
    /// Examples: the side of a pattern [default: 3; a Tiled map teaches pairs]
    #[arg(long, value_name = "N")]
    pattern_size: Option<u32>,
    /// Examples: how many turns and mirrors of a pattern count [default: 8; 1 for a Tiled map]
    #[arg(long, value_name = "1..8")]
    symmetry: Option<u8>,
    /// Examples: keep the sample's bottom at the bottom
    #[arg(long)]
    ground: bool,
    /// Examples: do not continue patterns across the sample's edges
    #[arg(long)]
    no_wrap_sample: bool,
}

impl Rules {
    /// Reads the rules, and shows their warnings.
    pub(crate) fn read(self) -> Result<Model> {
        let model = self.read_quietly()?;
        model.warnings().iter().for_each(console::warn);
        Ok(model)
    }

    pub(crate) fn read_quietly(self) -> Result<Model> {
        let Self { path, subset, wang_set, pattern_size, symmetry, ground, no_wrap_sample } = self;
        let wrap_sample = !no_wrap_sample;
        let options = ReadOptions { subset, wang_set, pattern_size, symmetry, ground, wrap_sample };
        Ok(Model::read(path, &options)?)
    }
}

#[derive(Args)]
pub(crate) struct Wrap {
    /// Join opposite edges: of every axis, or of some, as in --wrap=x
    #[arg(long, value_name = "AXES", value_parser = values::axes)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "xyz")]
    wrap: Option<[bool; 3]>,
}

impl Wrap {
    pub(crate) fn axes(&self) -> [bool; 3] {
        self.wrap.unwrap_or_default()
    }
}

#[derive(Args)]
pub(crate) struct Outputs {
    /// Write a .png, .json, .csv, .tmx, .vox or .gif; repeat for more [default: draw in the terminal]
    #[arg(short, long = "output", value_name = "FILE", value_hint = ValueHint::FilePath)]
    outputs: Vec<PathBuf>,
    /// The most that the working memory, or an output, may be estimated to take
    #[arg(long, value_name = "SIZE", default_value = "4GiB", value_parser = values::bytes)]
    pub(crate) memory_limit: u64,
}

impl Outputs {
    pub(crate) fn open(&self) -> Result<Vec<Output>> {
        let open = |path| Ok(Output::new(path)?.with_limit(self.memory_limit));
        self.outputs.iter().map(open).collect()
    }
}

#[derive(Args)]
#[command(next_help_heading = "Solving")]
pub(crate) struct Solving {
    /// The same seed gives the same map [default: drawn, and reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Which cell is decided next
    #[arg(long, default_value = "auto", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(ORDERS.map(Order::name)).map(order))]
    order: Order,
    /// Give up after this much work [default: grows with the map]
    #[arg(long, value_name = "WORK")]
    budget: Option<u64>,
    /// Start over when a repair would reopen more rings of cells than this
    #[arg(long, value_name = "N")]
    max_repair_layers: Option<usize>,
    /// Propagate every change at once: slower, and no more valid
    #[arg(long)]
    exact: bool,
}

fn order(name: String) -> Order {
    ORDERS.into_iter().find(|order| order.name().eq_ignore_ascii_case(&name)).unwrap_or_default()
}

impl Solving {
    pub(crate) fn config(&self, memory_limit: u64) -> WfcConfig {
        WfcConfig {
            random_seed: Some(seed_or_drawn(self.seed)),
            max_repair_layers: self.max_repair_layers,
            work_budget: self.budget,
            order: self.order,
            exact_propagation: self.exact,
            memory_limit,
        }
    }
}

/// A drawn seed is reported at once, so that a run that fails can be repeated too.
pub(crate) fn seed_or_drawn(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| {
        let drawn = WfcConfig::default().seed_or_random();
        console::note(format_args!("seed {drawn}"));
        drawn
    })
}
