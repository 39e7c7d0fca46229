//! The options that add pins and constraints to those of the rules file.

use std::path::PathBuf;

use clap::Args;
use wfc_kit::formats::{Area, ConstraintSpec, PassageSpec};
use wfc_kit::grid::Position;
use wfc_kit::jobs;

use super::wishes::{Wishes, percent};
use crate::values::{self, Parsed, assignment, number};

#[derive(Args)]
#[command(next_help_heading = "What the map must hold")]
pub(crate) struct Request {
    /// Put a tile, one of a tag, or a sample's colour at a position
    #[arg(long, value_name = "X,Y=TILE", value_parser = values::pin::<u32>)]
    #[arg(allow_hyphen_values = true)]
    pin: Vec<(Position, String)>,
    /// Keep these tiles out of the map
    #[arg(long, value_name = "TILES", value_delimiter = ',')]
    ban: Vec<String>,
    /// Keep what is painted in this map of the same size
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// How many cells hold these tiles: 7..9, 3.., ..5, 4 or 25%..35%
    #[arg(long, value_name = "TILES=MIN..MAX", value_parser = count)]
    count: Vec<ConstraintSpec>,
    /// All cells with these tiles form one area
    #[arg(long, value_name = "TILES", value_parser = |text: &str| connect(text, PassageSpec::Tiles))]
    connect: Vec<ConstraintSpec>,
    /// All tiles with these edge labels link up through them
    #[arg(long, value_name = "LABELS", value_parser = |text: &str| connect(text, PassageSpec::Edges))]
    connect_edges: Vec<ConstraintSpec>,
    /// A path of these tiles joins these cells
    #[arg(long, value_name = "X,Y:X,Y=TILES", value_parser = |text: &str| join(text, PassageSpec::Tiles))]
    join: Vec<ConstraintSpec>,
    /// A path through these edge labels joins these cells
    #[arg(long, value_name = "X,Y:X,Y=LABELS", value_parser = |text: &str| join(text, PassageSpec::Edges))]
    join_edges: Vec<ConstraintSpec>,
    /// Cells with these tiles are this many steps apart, or more
    #[arg(long, value_name = "TILES=STEPS", value_parser = separate)]
    separate: Vec<ConstraintSpec>,
    /// One half mirrors the other: with x, west faces east
    #[arg(long, value_name = "AXIS", value_parser = mirror)]
    mirror: Vec<ConstraintSpec>,
    #[command(flatten)]
    wishes: Wishes,
}

impl From<Request> for jobs::Request {
    fn from(all: Request) -> Self {
        let Request { count, connect, connect_edges, join, join_edges, separate, mirror, .. } = all;
        let constraints = [count, connect, connect_edges, join, join_edges, separate, mirror];
        let mut request =
            Self { pins: all.pin, bans: all.ban, start: all.start, ..all.wishes.into() };
        request.constraints.extend(constraints.concat());
        request
    }
}

pub(super) fn names(text: &str) -> Vec<String> {
    text.split(',').map(str::to_owned).collect()
}

fn count(text: &str) -> Parsed<ConstraintSpec> {
    let (tiles, range) = assignment(text, "chest=7..9")?;
    let (tiles, area) = (names(tiles), Area::WHOLE);
    if range.contains('%') {
        // `25..35%` is as plain as `25%..35%`.
        let (min, max) =
            ends(range, |end| percent(&format!("{}%", end.trim().trim_end_matches('%'))))?;
        return Ok(ConstraintSpec::CountPercent { tiles, min, max, area });
    }
    let (min, max) = ends(range, number)?;
    Ok(ConstraintSpec::Count { tiles, min, max, area })
}

/// The minimum and maximum of a range.
fn ends<T: Default>(range: &str, read: impl Fn(&str) -> Parsed<T>) -> Parsed<(T, Option<T>)> {
    let (min, max) = range.split_once("..").unwrap_or((range, range));
    let end = |text: &str| (!text.trim().is_empty()).then(|| read(text)).transpose();
    match (end(min)?, end(max.trim_start_matches('='))?) {
        (None, None) => Err("give a minimum, a maximum or both, as in chest=7..9".to_owned()),
        (min, max) => Ok((min.unwrap_or_default(), max)),
    }
}

fn connect(text: &str, way: fn(Vec<String>) -> PassageSpec) -> Parsed<ConstraintSpec> {
    Ok(ConstraintSpec::Connect { through: way(names(text)) })
}

fn join(text: &str, way: fn(Vec<String>) -> PassageSpec) -> Parsed<ConstraintSpec> {
    let (cells, through) = assignment(text, "0,0:39,19=road")?;
    let cells = cells.split(':').map(|cell| Ok(values::position::<u32>(cell)?.map(i64::from)));
    Ok(ConstraintSpec::Join { cells: cells.collect::<Parsed<_>>()?, through: way(names(through)) })
}

fn separate(text: &str) -> Parsed<ConstraintSpec> {
    let (tiles, steps) = assignment(text, "chest=6")?;
    Ok(ConstraintSpec::Separate { tiles: names(tiles), distance: number(steps)? })
}

fn mirror(text: &str) -> Parsed<ConstraintSpec> {
    Ok(ConstraintSpec::Mirror { axis: values::axis(text)?, pairs: Vec::new() })
}
