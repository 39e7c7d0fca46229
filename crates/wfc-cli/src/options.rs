//! The groups of options that several commands share.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use wfc_kit::WfcConfig;
use wfc_kit::formats::{Model, Output, ReadOptions, SavedMap, Window};
use wfc_kit::grid::Axis;
use wfc_kit::solver::Order;

use crate::failure::{Failure, Result};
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
pub(crate) struct Place {
    /// Where in the world the window's top left cell is [default: 0,0]
    #[arg(long, value_name = "X,Y", value_parser = values::position::<i64>)]
    #[arg(allow_hyphen_values = true)]
    at: Option<[i64; 3]>,
    /// Make an axis of the world run from 0 for this length, between the rules' borders
    #[arg(long, value_name = "AXIS=LENGTH", value_parser = values::bound, value_delimiter = ',')]
    bound: Vec<(Axis, u32)>,
}

impl Place {
    /// None if neither option is given.
    pub(crate) fn window(&self) -> Option<Window> {
        let mut window = Window { origin: self.at.unwrap_or_default(), bounds: [None; 3] };
        self.bound.iter().for_each(|&(axis, length)| window.bounds[axis.index()] = Some(length));
        (self.at.is_some() || !self.bound.is_empty()).then_some(window)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Reading a map that is not JSON or TMX, which record these")]
pub(crate) struct MapFile {
    /// A .json, .tmx, .csv, .png or .vox map
    #[arg(id = "map", value_name = "MAP", help_heading = None)]
    pub(crate) path: PathBuf,
    #[command(flatten)]
    wrap: Wrap,
    #[command(flatten)]
    place: Place,
}

impl MapFile {
    pub(crate) fn read<'a>(&self, model: &'a Model) -> Result<SavedMap<'a>> {
        Ok(match (self.place.window(), self.wrap.wrap) {
            (Some(_), Some(_)) => {
                return Err(Failure::bad_input("a window onto a world does not wrap"));
            }
            (Some(window), None) => model.read_window(&self.path, window)?,
            (None, _) => model.read_map(&self.path, self.wrap.axes())?,
        })
    }
}

#[derive(Args)]
pub(crate) struct Threads {
    /// How many threads to use; the result is the same [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub(crate) fn pool(&self) -> Result<rayon::ThreadPool> {
        let builder = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into());
        builder
            .build()
            .map_err(|error| Failure::bad_input(format_args!("cannot start the threads: {error}")))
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
