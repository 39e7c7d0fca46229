//! Prints figures beside their targets, as Markdown.

use anyhow::{Result, ensure};

/// One measurement.
pub(super) struct Figure {
    measure: String,
    value: f64,
    unit: &'static str,
    target: Target,
    note: String,
}

#[derive(Clone, Copy)]
enum Target {
    None,
    AtMost(f64),
    AtLeast(f64),
}

impl Figure {
    pub(super) fn new(measure: impl Into<String>, value: f64, unit: &'static str) -> Self {
        Self { measure: measure.into(), value, unit, target: Target::None, note: String::new() }
    }

    /// One time over another.
    pub(super) fn times(measure: impl Into<String>, [first, second]: [f64; 2], unit: &str) -> Self {
        let note = format!("{} against {} {unit}", number(first), number(second));
        Self::new(measure, first / second, "times").note(note)
    }

    pub(super) fn at_most(self, limit: impl Into<Option<f64>>) -> Self {
        Self { target: limit.into().map_or(Target::None, Target::AtMost), ..self }
    }

    pub(super) fn at_least(self, limit: f64) -> Self {
        Self { target: Target::AtLeast(limit), ..self }
    }

    pub(super) fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }
}

/// The rows of a run, which are printed as they come.
#[derive(Default)]
pub(super) struct Report {
    filter: String,
    in_table: bool,
    subjects: usize,
    met: usize,
    missed: usize,
    failed: usize,
}

impl Report {
    pub(super) fn new(filter: &str) -> Self {
        Self { filter: filter.to_lowercase(), ..Self::default() }
    }

    pub(super) fn wants(&mut self, subject: &str) -> bool {
        let wanted = subject.to_lowercase().contains(&self.filter);
        self.subjects += usize::from(wanted);
        wanted
    }

    /// Measures a subject unless it is filtered out. A failure is a row, and the run goes on.
    pub(super) fn measure<F: IntoIterator<Item = Figure>>(
        &mut self,
        subject: &str,
        figures: impl FnOnce() -> Result<F>,
    ) {
        if !self.wants(subject) {
            return;
        }
        match figures() {
            Ok(figures) => figures.into_iter().for_each(|figure| self.add(subject, figure)),
            Err(error) => {
                let failure = self.failure(&error);
                self.row([subject, "", "", "", "", &failure]);
            }
        }
    }

    pub(super) fn add(&mut self, subject: &str, figure: Figure) {
        let Figure { measure, value, unit, target, note } = figure;
        let (target, ratio) = match target {
            Target::None => Default::default(),
            Target::AtMost(limit) => {
                (format!("at most {}", number(limit)), self.judge(value / limit, value <= limit))
            }
            Target::AtLeast(limit) => {
                (format!("at least {}", number(limit)), self.judge(value / limit, value >= limit))
            }
        };
        let value = format!("{} {unit}", number(value));
        self.row([subject, &measure, value.trim(), &target, &ratio, &note]);
    }

    /// Counts a target as met or missed, and spells its ratio.
    pub(super) fn judge(&mut self, ratio: f64, is_met: bool) -> String {
        *(if is_met { &mut self.met } else { &mut self.missed }) += 1;
        format!("{}{}", number(ratio), if is_met { "" } else { " **missed**" })
    }

    /// Counts a failure, and spells it to fit in a table.
    pub(super) fn failure(&mut self, error: &anyhow::Error) -> String {
        self.failed += 1;
        let text = format!("{error:#}").replace('|', "/");
        format!("**failed**: {}", text.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    fn row(&mut self, cells: [&str; 6]) {
        if !std::mem::replace(&mut self.in_table, true) {
            print_header(&["Subject", "Measure", "Figure", "Target", "Figure / target", "Note"]);
        }
        print_row(&cells);
    }

    pub(super) fn end_table(&mut self) {
        self.in_table = false;
        println!();
    }

    /// A missed target is news, but only a failure fails the command.
    pub(super) fn finish(self) -> Result<()> {
        ensure!(self.subjects > 0, "no row contains \"{}\"", self.filter);
        println!("Targets met: {} of {}.", self.met, self.met + self.missed);
        ensure!(self.failed == 0, "{} of our measurements failed", self.failed);
        Ok(())
    }
}

pub(super) fn print_header(titles: &[&str]) {
    print_row(titles);
    println!("|{}", "---|".repeat(titles.len()));
}

pub(super) fn print_row(cells: &[&str]) {
    println!("| {} |", cells.join(" | "));
}

/// Three significant digits, and no more than three decimals.
pub(super) fn number(value: f64) -> String {
    let decimals = if value.fract() == 0.0 { 0.0 } else { 2.0 - value.log10().floor() };
    format!("{value:.*}", decimals.clamp(0.0, 3.0) as usize)
}
