//! What Python, C and C# add to a solve. It needs `python3`, `cc` and `dotnet` on the path.
//!
//! Each language has a program that takes a rules file, a subset or nothing, whether to wrap, a side
//! and a number of maps. It warms up on seed 0, then makes the seeds from 1 and takes their cells.
//! It prints the mean milliseconds and the sum of the last map's cells, as a JSON array.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use wfc_kit::model::Stored;
use wfc_kit::prelude::*;

use crate::bench::Options;
use crate::bench::case::{Case, OWN_SAMPLE};
use crate::bench::report::{Figure, Report};
use crate::bench::statistics::{percentile, timed};
use crate::bench::task::Task;
use crate::workspace;

/// Times to be compared are taken in turn this often, and the median of each counts.
const ROUNDS: usize = 5;

/// A side, how many maps to make for each of `--seeds`, and the most that a binding may cost.
const SIZES: [(u32, u64, f64); 2] = [(256, 1, 1.2), (24, 100, 2.0)];

/// A command, and its first arguments.
type Program = Vec<OsString>;

/// Builds a language's program in a folder.
type Build = fn(&Path) -> Result<Program>;

/// The maps that are timed.
struct Maps<'a> {
    case: &'a Case,
    side: u32,
    count: u64,
}

pub(in crate::bench) fn run(options: &Options, report: &mut Report) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let cases =
        options.cases(&["coast.toml", OWN_SAMPLE], &["Knots Standard", "Summer", "Rooms.png"]);
    let builders: [(&str, Build); 3] =
        [("Python", build_python), ("C", build_c), ("C#", build_csharp)];
    for (language, build) in builders {
        let mut built = None;
        for case in &cases {
            report.measure(&format!("{language}, {}", case.name), || {
                let program = match &built {
                    Some(program) => program,
                    None => built.insert(build(folder.path())?),
                };
                let mut figures = Vec::new();
                for (side, maps, limit) in SIZES {
                    let maps = Maps { case, side, count: maps * options.seeds };
                    let times = compare(|| maps.time(program, None), || maps.time_native())?;
                    let measure = format!("against the native solve, {side}x{side}");
                    figures.push(Figure::times(measure, times, "ms").at_most(limit));
                }
                if language == "Python" {
                    let maps = Maps { case, side: 256, count: 2 * options.seeds };
                    let times =
                        compare(|| maps.time(program, Some(1)), || maps.time(program, Some(2)))?;
                    figures.push(
                        Figure::times("one thread against two, 256x256", times, "ms").at_least(1.7),
                    );
                }
                Ok(figures)
            });
        }
    }
    Ok(())
}

#[derive(serde::Deserialize)]
struct Timing {
    ms: f64,
    sum_of_cells: usize,
}

fn compare(
    one: impl Fn() -> Result<Timing>,
    other: impl Fn() -> Result<Timing>,
) -> Result<[f64; 2]> {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        let (one, other) = (one()?, other()?);
        ensure!(one.sum_of_cells == other.sum_of_cells, "the same seed gave another map");
        times[0].push(one.ms);
        times[1].push(other.ms);
    }
    Ok(times.map(|times| percentile(&times, 50)))
}

impl Maps<'_> {
    fn time(&self, program: &Program, threads: Option<u32>) -> Result<Timing> {
        let mut command = Command::new(&program[0]);
        command.args(&program[1..]).arg(&self.case.path);
        command.arg(self.case.options.subset.as_deref().unwrap_or_default());
        command.args([
            self.case.wrap[0].to_string(),
            self.side.to_string(),
            self.count.to_string(),
        ]);
        command.args(threads.map(|threads| threads.to_string()));
        Ok(serde_json::from_slice(&output(&mut command)?)?)
    }

    /// From compiled rules and a ready plan to the finished map.
    fn time_native(&self) -> Result<Timing> {
        let model = self.case.read()?;
        let task = Task::planned(&model, self.side, self.case.wrap)?;
        let solve = |seed| task.manager(WfcConfig::seeded(seed))?.run();
        let warm_up = solve(0)?;
        let (ms, last) = timed(|| (1..=self.count).try_fold(warm_up, |_, seed| solve(seed)))?;
        task.verify(&last)?;
        let cells = Stored::copy_of(&model.show(&last)?);
        let sum_of_cells = cells.values().iter().map(|value| value.index()).sum();
        Ok(Timing { ms: ms / self.count as f64, sum_of_cells })
    }
}

fn build_python(folder: &Path) -> Result<Program> {
    let (package, python) =
        (workspace::root().join("crates/wfc-py"), folder.join("venv/bin/python"));
    output(Command::new("python3").args(["-m", "venv"]).arg(folder.join("venv")))?;
    output(Command::new(&python).args(["-m", "pip", "install"]).arg(&package))?;
    Ok(vec![python.into(), package.join("bench/bench.py").into()])
}

fn build_c(folder: &Path) -> Result<Program> {
    let (source, program) = (workspace::root().join("crates/wfc-c"), folder.join("bench"));
    let mut cc = Command::new("cc");
    cc.args(["-O2", "-I"]).arg(source.join("include")).arg(source.join("bench/bench.c"));
    output(cc.arg(workspace::build_library("wfc-c")?).arg("-o").arg(&program))?;
    Ok(vec![program.into()])
}

fn build_csharp(folder: &Path) -> Result<Program> {
    let mut dotnet = Command::new("dotnet");
    dotnet.arg("build").arg(workspace::root().join("crates/wfc-c/Program.csproj"));
    dotnet.args([
        "-p:Program=bench/Bench.cs",
        "--configuration=Release",
        "--disable-build-servers",
    ]);
    output(dotnet.arg("--artifacts-path").arg(folder).arg("--output").arg(folder))?;
    let library = workspace::build_library("wfc-c")?;
    std::fs::copy(&library, folder.join(library.file_name().unwrap_or_default()))?;
    Ok(vec!["dotnet".into(), folder.join("Program.dll").into()])
}

fn output(command: &mut Command) -> Result<Vec<u8>> {
    let name = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {name}"))?;
    let said = [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text)).concat();
    ensure!(output.status.success(), "{name} failed: {said}");
    Ok(output.stdout)
}
