//! Reading rules, and writing and reading maps, in each format.

use std::path::Path;

use anyhow::{Result, ensure};
use wfc_kit::formats::{Format, Model, Output, ReadOptions};
use wfc_kit::prelude::*;

use crate::bench::Options;
use crate::bench::case::{Case, OWN_CUBES, OWN_SAMPLE};
use crate::bench::report::{Figure, Report, number};
use crate::bench::statistics::{median, timed};
use crate::bench::task::Task;

pub(super) fn run(options: &Options, report: &mut Report) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let own = ["coast.toml", "pipes.xml", OWN_SAMPLE].map(Case::own);
    for case in own.into_iter().chain(options.cases(&[], &["Summer", "Lake.png"])) {
        report.measure(&format!("Read, {}", case.name), || {
            Ok([read_rules(&case.path, &case.options)?])
        });
    }

    let (large, small) = (options.large(1024), options.large(128));
    let mut outputs = Vec::new();
    for case in options.cases(&["coast.toml"], &["Knots Standard"]) {
        // A tile is many pixels, so pictures are of fewer cells.
        let sides =
            [("json", large), ("csv", large), ("tmx", large), ("png", small), ("gif", small)];
        outputs.extend(sides.map(|(format, side)| (case.clone(), format, [side, side, 1])));
    }
    for case in options.cases(&[OWN_SAMPLE], &["Rooms.png"]) {
        outputs.push((case, "png", [large, large, 1]));
    }
    outputs.push((Case::own(OWN_CUBES), "vox", [24, 24, 8]));
    for (case, format, size) in outputs {
        let path = folder.path().join("map").with_extension(format);
        report
            .measure(&format!("Format {format}, {}", case.name), || round_trip(&case, size, &path));
    }
    Ok(())
}

fn read_rules(path: &Path, options: &ReadOptions) -> Result<Figure> {
    let ms = median(5, |_| Ok(timed(|| Model::read(path, options))?.0))?;
    Ok(Figure::new("read and compile as rules", ms, "ms"))
}

fn round_trip(case: &Case, size: [u32; 3], path: &Path) -> Result<Vec<Figure>> {
    let (model, output) = (case.read()?, Output::new(path)?);
    let plan = model.plan(size, case.wrap)?;
    let solved = Task::of_plan(&model, &plan).solve(WfcConfig::seeded(1))?;
    let shape = plan.output_shape();

    let write = median(3, |seed| Ok(timed(|| output.write(&model, &solved.map, seed))?.0))?;
    let megabytes = number(path.metadata()?.len() as f64 / 1e6);
    let note = format!("{megabytes} MB; the solve took {} ms", number(solved.ms));
    let mut figures = vec![Figure::new(format!("write {shape}"), write, "ms").note(note)];
    if output.format() != Format::Gif {
        let (read, saved) = timed(|| model.read_map(path, case.wrap))?;
        // Tiles that look alike cannot be told apart in a picture.
        let is_exact = !matches!(output.format(), Format::Png | Format::Vox);
        ensure!(!is_exact || saved.to_map()? == solved.map, "the map came back changed");
        figures.push(Figure::new("read it back", read, "ms"));
    }
    if output.format() == Format::Tmx {
        figures.push(read_rules(path, &ReadOptions::default())?);
    }
    Ok(figures)
}
