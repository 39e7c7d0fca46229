//! The options that say what a map or world should be like, and require nothing.

use std::path::PathBuf;

use clap::Args;
use wfc_kit::jobs;

use super::request::names;
use crate::values::{Parsed, assignment};

#[derive(Args)]
#[command(next_help_heading = "What the map should be like")]
pub(crate) struct Wishes {
    /// About this much of the map holds these tiles
    #[arg(long, value_name = "TILES=PERCENT", value_parser = share)]
    share: Vec<(String, f64)>,
    /// These tiles come in patches about this many cells across
    #[arg(long, value_name = "TILES=CELLS", value_parser = |text: &str| figure(text, "water=12"))]
    clump: Vec<(String, f64)>,
    /// Multiply the weights of these tiles
    #[arg(long, value_name = "TILES=FACTOR", value_parser = |text: &str| figure(text, "forest=2.5"))]
    weight: Vec<(String, f64)>,
    /// Follow this sketch of any size: a CSV of names, a picture, or a map
    #[arg(long, value_name = "FILE")]
    guide: Option<PathBuf>,
    /// What a colour of the guide stands for
    #[arg(long, value_name = "COLOUR=TILES", value_parser = legend, requires = "guide")]
    legend: Vec<(String, Vec<String>)>,
    /// As few of these tiles as the other demands allow
    #[arg(long, alias = "minimize", value_name = "TILES")]
    minimise: Vec<String>,
}

impl From<Wishes> for jobs::Request {
    fn from(all: Wishes) -> Self {
        Self {
            shares: all.share.into_iter().collect(),
            clumps: all.clump.into_iter().collect(),
            weights: all.weight.into_iter().collect(),
            minimise: all.minimise,
            guide: all.guide,
            legend: all.legend,
            ..Self::default()
        }
    }
}

/// A number that ends in `%`.
pub(super) fn percent(text: &str) -> Parsed<f64> {
    let number = text.trim().strip_suffix('%').and_then(|number| number.trim().parse().ok());
    number.ok_or_else(|| format!("{text:?} is no percentage; write it like 30%"))
}

fn share(text: &str) -> Parsed<(String, f64)> {
    let (tiles, share) = assignment(text, "water=30%")?;
    Ok((tiles.to_owned(), percent(share)?))
}

/// Tiles and a number, written like `form`.
fn figure(text: &str, form: &str) -> Parsed<(String, f64)> {
    let (tiles, figure) = assignment(text, form)?;
    let number = figure.trim().parse().map_err(|_| format!("{figure:?} is not a number"))?;
    Ok((tiles.to_owned(), number))
}

fn legend(text: &str) -> Parsed<(String, Vec<String>)> {
    let (colour, tiles) = assignment(text, "'#0000ff=water'")?;
    Ok((colour.trim().to_owned(), if tiles.trim().is_empty() { Vec::new() } else { names(tiles) }))
}
