//! The seed, the solver's settings and the threads.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use wfc_kit::WfcConfig;
use wfc_kit::solver::Order;

use crate::console;
use crate::failure::{Failure, Result};

#[derive(Args)]
#[command(next_help_heading = "Solving")]
pub(crate) struct Solving {
    /// The same seed gives the same map [default: drawn, and reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Which cell is decided next
    #[arg(long, default_value = "auto", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Order::ALL.iter().map(|order| order.name())).map(order))]
    order: Order,
    /// Passes spent on bringing the map closer to what is asked; 0 is the plain algorithm
    #[arg(long, value_name = "PASSES")]
    refine: Option<u32>,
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
    Order::ALL
        .iter()
        .copied()
        .find(|order| order.name().eq_ignore_ascii_case(&name))
        .unwrap_or_default()
}

impl Solving {
    /// The same options, with this seed if there is one.
    pub(crate) fn with_seed(self, seed: Option<u64>) -> Self {
        Self { seed: seed.or(self.seed), ..self }
    }

    pub(crate) fn config(&self, memory_limit: u64) -> WfcConfig {
        WfcConfig {
            random_seed: Some(seed_or_drawn(self.seed)),
            max_repair_layers: self.max_repair_layers,
            work_budget: self.budget,
            order: self.order,
            exact_propagation: self.exact,
            refine: self.refine,
            memory_limit,
        }
    }
}

/// A drawn seed is reported at once, so that a run that fails can be repeated too.
pub(crate) fn seed_or_drawn(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| {
        let drawn = WfcConfig::default()
            .seed_or_random()
            .expect("the command runs where seeds can be drawn");
        console::note(format_args!("seed {drawn}"));
        drawn
    })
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
