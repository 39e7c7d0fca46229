//! What shares, guides and refinement cost, and how near they come.

use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use wfc_kit::formats::{Area, ConstraintSpec, Format, MemoryFiles, Model, ReadOptions, SketchSpec};
use wfc_kit::jobs::{Generate, Generated, Request};
use wfc_kit::prelude::*;

use crate::bench::Options;
use crate::bench::case::Case;
use crate::bench::probe::Probe;
use crate::bench::report::{Figure, Report};
use crate::bench::statistics::{Frequencies, means};
use crate::bench::task::verify;

/// Three kinds of ground in a row, with no tiles between them. A plain solve could not be cheaper.
const BANDS: &str = r#"
[[tile]]
name = "water"
all = ["water", "grass"]
[[tile]]
name = "grass"
all = ["water", "grass", "woods"]
[[tile]]
name = "woods"
all = ["grass", "woods"]
"#;

/// The side of the coast that serves as an example to learn from.
const EXAMPLE_SIDE: u32 = 40;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::bench) enum Subject {
    Bands,
    Coast,
    Example,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::bench) enum Wish {
    Nothing,
    Guide,
    Share,
    Clump,
    Resemblance,
}

pub(in crate::bench) fn run(options: &Options, report: &mut Report) -> Result<()> {
    let mut rows = vec![(Subject::Example, Wish::Resemblance, 15.0)];
    for subject in [Subject::Bands, Subject::Coast] {
        let limits = [(Wish::Guide, 2.0), (Wish::Share, 4.0), (Wish::Clump, 4.0)];
        rows.extend(limits.map(|(wish, limit)| (subject, wish, limit)));
    }
    for (subject, wish, limit) in rows {
        report
            .measure(&format!("{subject:?}, {wish:?}"), || figures(options, subject, wish, limit));
    }
    Ok(())
}

fn figures(options: &Options, subject: Subject, wish: Wish, limit: f64) -> Result<Vec<Figure>> {
    let (model, large) = (subject.read()?, options.large(1024));
    let ms = |made: &Generated| made.solve_time.as_secs_f64() * 1e3;
    let example = subject.example()?.map(|map| names(&map));
    let [shaped, plain, miss] = means(options.seeds, |seed| {
        let [shaped, plain] = [wish, Wish::Nothing].map(|wish| wish.generate(&model, 128, seed));
        let (shaped, plain) = (shaped?, plain?);
        let off_by = shaped.outcome.shares.iter().map(|it| (it.asked - it.reached).abs()).sum();
        let miss = example.as_ref().map_or(off_by, |example| example.distance(&names(&shaped.map)));
        Ok([ms(&shaped), ms(&plain), miss])
    })?;
    let probe = |wish| Probe::Shaped { subject, wish, side: large }.run();
    let (huge, huge_plain) = (probe(wish)?, probe(Wish::Nothing)?);
    let a_cell =
        [(huge.ms, large), (shaped, 128)].map(|(ms, side)| ms * 1e6 / f64::from(side * side));
    let peaks = [huge.peak_bytes()? / 1e6, huge_plain.peak_bytes()? / 1e6];

    let mut figures = vec![
        Figure::times("side 128, against plain", [shaped, plain], "ms").at_most(limit),
        Figure::times(format!("side {large}, against plain"), [huge.ms, huge_plain.ms], "ms")
            .at_most(limit),
        Figure::times("time a cell, against side 128", a_cell, "ns").at_most(1.5),
        Figure::times("peak memory, against plain", peaks, "MB").at_most(2.0),
    ];
    match wish {
        Wish::Share | Wish::Clump => {
            figures.push(Figure::new("share off by", miss, "points").at_most(2.0))
        }
        Wish::Resemblance => figures.push(Figure::new("frequencies against the example", miss, "")),
        Wish::Nothing | Wish::Guide => {}
    }
    Ok(figures)
}

fn names(map: &Map) -> Frequencies<String> {
    map.tiles().iter().map(|&tile| map.rules().name(tile).into_owned()).collect()
}

fn load(name: &str, text: impl Into<Vec<u8>>) -> Result<Model> {
    let files = MemoryFiles::from_iter([(name, text.into())]);
    Ok(Model::load(Path::new(name), files, &ReadOptions::default())?)
}

impl Subject {
    pub(in crate::bench) fn read(self) -> Result<Model> {
        let Some(example) = self.example()? else {
            return match self {
                Self::Bands => load("bands.toml", BANDS),
                _ => Case::own("coast.toml").read(),
            };
        };
        let mut csv = Vec::new();
        Self::Coast.read()?.write(&example, Format::Csv, &mut csv)?;
        load("example.csv", csv)
    }

    fn example(self) -> Result<Option<Map>> {
        let make = || Ok(Wish::Clump.generate(&Self::Coast.read()?, EXAMPLE_SIDE, 1)?.map);
        matches!(self, Self::Example).then(make).transpose()
    }
}

impl Wish {
    pub(in crate::bench) fn generate(
        self,
        model: &Model,
        side: u32,
        seed: u64,
    ) -> Result<Generated> {
        let (mut request, mut config) = (Request::default(), WfcConfig::seeded(seed));
        match self {
            Self::Nothing => config.refine = Some(0),
            Self::Guide => request.constraints.push(isle()),
            Self::Share => request.shares.extend([("water".to_owned(), 30.0)]),
            Self::Clump => {
                request.shares.extend([("water".to_owned(), 30.0)]);
                request.clumps.extend([("water".to_owned(), 12.0)]);
            }
            Self::Resemblance => {}
        }
        let job = Generate { size: [side, side, 1], request, config, ..Generate::default() };
        let made = job.run(model)?;
        verify(&made.map, &[], &[])?;
        Ok(made)
    }
}

/// A sketch of a round isle with woods in its middle.
fn isle() -> ConstraintSpec {
    let mark = |cell: u16| {
        let [x, y] = [cell % 8, cell / 8].map(|at| f64::from(at) - 3.5);
        u16::from(x.hypot(y) < 3.2) + u16::from(x.hypot(y) < 1.6)
    };
    let legend = ["water", "grass", "woods"].map(|name| vec![name.to_owned()]).into();
    let sketch = SketchSpec { size: [8, 8, 1], legend, marks: (0..64).map(mark).collect() };
    ConstraintSpec::Guide { sketch, area: Area::WHOLE }
}
