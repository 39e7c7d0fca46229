//! Results go to standard output, and everything about them to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::{AnsiColor, Style};
use wfc_kit::formats::{Model, Output, TextStyle};
use wfc_kit::tiles::Map;

use crate::failure::Result;

/// Standard output, which drops what a reader that has left would have got. The command can then
/// still finish its files, and exit with the code that is true.
pub(crate) struct Stdout;

fn unless_closed<T>(outcome: io::Result<T>, closed: T) -> io::Result<T> {
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(closed),
        outcome => outcome,
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(io::stdout().write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(io::stdout().flush(), ())
    }
}

/// Prints each line, and returns how many there were.
pub(crate) fn print(lines: impl IntoIterator<Item = impl Display>) -> Result<usize> {
    let (mut out, mut count) = (BufWriter::new(Stdout), 0);
    for line in lines {
        writeln!(out, "{line}")?;
        count += 1;
    }
    out.flush()?;
    Ok(count)
}

pub(crate) fn draw(model: &Model, map: &Map) -> Result {
    let colour = AutoStream::auto(io::stdout()).current_choice() != ColorChoice::Never;
    let width = terminal_size::terminal_size().map(|(width, _)| width.0.into());
    let style = TextStyle { colour, columns: width.unwrap_or(TextStyle::default().columns) };
    Ok(model.draw_text(map, style, Stdout)?)
}

/// Shows the warnings about a map that has been written to `outputs`, or drawn.
pub(crate) fn warn_of_map(model: &Model, map: &Map, outputs: &[Output]) {
    model.map_warnings(map).iter().for_each(warn);
    outputs.iter().filter_map(|output| output.warning(model)).for_each(warn);
}

/// `1 cell` or `2 cells`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn note(message: impl Display) {
    tell("", Style::new(), message);
}

pub(crate) fn warn(message: impl Display) {
    tell("warning: ", AnsiColor::Yellow.on_default().bold(), message);
}

pub(crate) fn error(message: impl Display) {
    tell("error: ", AnsiColor::Red.on_default().bold(), message);
}

fn tell(label: &str, style: Style, message: impl Display) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{style}{label}{style:#}{message}");
}

/// Tells of the wishes that a map did not meet, and of the first few cells that gave way.
pub(crate) fn report(outcome: &wfc_kit::formats::Outcome) {
    const LISTED: usize = 20;
    outcome.warnings.iter().for_each(warn);
    outcome.gave_way.iter().take(LISTED).for_each(note);
    if outcome.gave_way.len() > LISTED {
        note(format_args!("and {} more", outcome.gave_way.len() - LISTED));
    }
}
