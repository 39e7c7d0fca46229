//! The `wfc` command beside other crates, on the same rule tables.

use anyhow::Result;

use crate::bench::Options;
use crate::bench::case::{Case, OWN_SAMPLE};
use crate::bench::chart::Chart;
use crate::bench::command::WfcCommand;
use crate::bench::peer::{self, MODES, Peer};
use crate::bench::published::{BEST, time_scale};
use crate::bench::report::{Figure, Report, number, print_header, print_row};
use crate::bench::statistics::{geometric_mean, means};

const CRATES: [&str; 4] = ["wfc", "ghx_proc_gen", "hyperwfc", "rlwfc"];

/// How many times as fast as the best we are to be, on each row and at the geometric mean.
const FLOOR: f64 = 12.0;
const FLOOR_AT_THE_MEAN: f64 = 30.0;

/// The peers solve these rules only by a sweep, which streaks. So their rows have `--refine 0`, and
/// the default is measured apart.
const STREAKED: &str = "Summer";

const OWN_ROWS: [(&str, u32); 8] = [
    ("pipes.xml", 64),
    ("pipes.xml", 256),
    ("coast.toml", 64),
    ("coast.toml", 256),
    ("dungeon.toml", 64),
    ("dungeon.toml", 256),
    (OWN_SAMPLE, 48),
    (OWN_SAMPLE, 128),
];

struct Row {
    case: Case,
    side: u32,
    /// The best recorded time, scaled to this machine, and whose it is.
    best: Option<(f64, &'static str)>,
}

/// How one mode of one crate has done on a row.
struct Rival<'a> {
    name: &'static str,
    /// Until it is stopped.
    peer: Option<Peer<'a>>,
    total_ms: f64,
    maps: u64,
    failure: Option<String>,
}

impl Rival<'_> {
    fn mean(&self) -> Option<f64> {
        (self.maps > 0 && self.failure.is_none()).then(|| self.total_ms / self.maps as f64)
    }

    fn solve(&mut self, seed: u64, limit: f64) {
        let Some(peer) = &mut self.peer else { return };
        let failure = match peer.solve(seed, limit) {
            Ok(Some(ms)) => {
                self.total_ms += ms;
                self.maps += 1;
                return;
            }
            Ok(None) => format!("over {limit:.0}"),
            Err(error) => error.to_string(),
        };
        self.peer = None;
        self.failure = Some(match self.maps {
            0 => failure,
            maps => format!("{failure} on map {}", maps + 1),
        });
    }

    fn describe(&self, seeds: u64) -> String {
        match self.mean() {
            Some(ms) if self.maps < seeds => format!("{} ({} of {seeds})", number(ms), self.maps),
            Some(ms) => number(ms),
            None => self.failure.clone().unwrap_or_default(),
        }
    }
}

/// The rival with the least mean, or failing that the one that made most maps.
fn leader<'a, 'b>(rivals: impl IntoIterator<Item = &'a Rival<'b>>) -> Option<&'a Rival<'b>> {
    let mean = |rival: &Rival<'_>| rival.mean().unwrap_or(f64::INFINITY);
    rivals.into_iter().min_by(|a, b| mean(a).total_cmp(&mean(b)).then(b.maps.cmp(&a.maps)))
}

pub(in crate::bench) fn run(options: &Options, report: &mut Report) -> Result<()> {
    let (by_default, unrefined) = (WfcCommand::build()?, WfcCommand::build()?.without_refinement());
    let crates = if options.us_only { &[][..] } else { peer::programs().map(|_| &CRATES)? };
    let rows = rows(options, time_scale(options)?);
    println!(
        "Mean milliseconds to a valid map over {} seeds, retries included. \"Over\" is a time-out. \
         A crate that is not the fastest stops early once it has used that much time. \
         Only ours also holds the borders that a rules file sets.\n",
        options.seeds
    );
    let mut titles = [&["Rules", "wfc-kit"], crates].concat();
    let mut chart = Chart { series: titles[1..].to_vec(), rows: Vec::new() };
    titles.extend((!options.us_only).then_some("Fastest crate / ours"));
    if options.corpus.is_some() {
        titles.extend(["Best recorded", "Best / ours"]);
        chart.series.push("best recorded, scaled");
    }
    print_header(&titles);

    let (mut over_crates, mut over_best) = (Vec::new(), Vec::new());
    for row in &rows {
        let label = format!("{} {}", row.case.name, row.side);
        if !report.wants(&label) {
            continue;
        }
        let command = if row.case.name == STREAKED { &unrefined } else { &by_default };
        let (ours, fastest, mut cells, mut times) = match race(options, command, row, crates) {
            Ok(race) => race,
            Err(error) => {
                print_row(&[&label, &report.failure(&error)]);
                continue;
            }
        };
        if !options.us_only {
            let lead = fastest.map(|ms| ms / ours);
            cells.push(lead.map_or("-".into(), |lead| report.judge(lead, lead >= FLOOR)));
            over_crates.extend(lead);
        }
        if let Some((best, by)) = row.best {
            let lead = best / ours;
            cells.extend([format!("{} ({by})", number(best)), report.judge(lead, lead >= FLOOR)]);
            over_best.push(lead);
            times.push(Some(best));
        }
        print_row(&[&label, &cells.join(" | ")]);
        chart.rows.push((label, times));
    }

    println!("\nEach row's target is {FLOOR} times the fastest crate and the best recorded.\n");
    for row in rows.iter().filter(|row| row.case.name == STREAKED) {
        report.measure(&format!("{STREAKED} {}, without streaks", row.side), || {
            let model = row.case.read()?;
            let time =
                |seed| Ok([by_default.generate(&row.case, &model, row.side, seed)?.solve_ms]);
            let (best, [ours]) = (row.best.map_or(0.0, |(ms, _)| ms), means(options.seeds, time)?);
            Ok([Figure::times("best recorded against ours", [best, ours], "ms").at_least(3.0)])
        });
    }
    for (rival, leads, target) in
        [("Fastest crate", over_crates, None), ("Best", over_best, Some(FLOOR_AT_THE_MEAN))]
    {
        if !leads.is_empty() {
            let measure = format!("geometric mean of {} rows", leads.len());
            let mut figure = Figure::new(measure, geometric_mean(&leads), "times");
            if let Some(target) = target {
                figure = figure.at_least(target);
            }
            report.add(&format!("{rival} / ours"), figure);
        }
    }
    options.svg.iter().try_for_each(|path| Ok(std::fs::write(path, chart.to_string())?))
}

fn rows(options: &Options, scale: f64) -> Vec<Row> {
    match &options.corpus {
        None => OWN_ROWS.map(|(file, side)| Row { case: Case::own(file), side, best: None }).into(),
        Some(corpus) => BEST
            .map(|(name, side, ms, by)| Row {
                case: Case::in_corpus(corpus, name),
                side,
                best: Some((ms * scale, by)),
            })
            .into(),
    }
}

/// Our mean, the fastest crate's, and each contender's cell and mean with ours first.
type Race = (f64, Option<f64>, Vec<String>, Vec<Option<f64>>);

/// Everyone takes each seed in turn, so that a machine that drifts affects all alike.
fn race(options: &Options, command: &WfcCommand, row: &Row, crates: &[&str]) -> Result<Race> {
    let model = row.case.read()?;
    let mut rivals = Vec::new();
    for mode in MODES.iter().filter(|mode| crates.contains(&mode.name)) {
        let peer = Some(Peer::start(mode, &model, row.side, row.case.wrap)?);
        rivals.push(Rival { name: mode.name, peer, total_ms: 0.0, maps: 0, failure: None });
    }
    let limit = row.best.map_or(0.0, |(ms, _)| 4.0 * ms).max(options.patience.into());
    let mut ours = 0.0;
    for seed in 1..=options.seeds {
        let timing = command.generate(&row.case, &model, row.side, seed)?;
        ours += timing.solve_ms / options.seeds as f64;
        let fastest = leader(&rivals).and_then(Rival::mean);
        for rival in &mut rivals {
            // The ratio rests on the fastest, so it takes every seed and may have a slow one.
            if fastest.is_some() && rival.mean() == fastest {
                rival.solve(seed, 3.0 * limit);
            } else if rival.total_ms < limit {
                rival.solve(seed, limit);
            }
        }
    }
    let best_mode = |name: &&str| leader(rivals.iter().filter(|rival| rival.name == *name));
    let columns = crates.iter().filter_map(best_mode);
    let others = columns.map(|rival| (rival.describe(options.seeds), rival.mean()));
    let (cells, times) = [(number(ours), Some(ours))].into_iter().chain(others).unzip();
    Ok((ours, leader(&rivals).and_then(Rival::mean), cells, times))
}
