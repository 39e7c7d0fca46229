use std::ops::RangeInclusive;

#[cfg(feature = "parallel")]
use rayon::prelude::*;
use wfc_model::{FormatError, Result};
use wfc_render::{MapSheet, Picture};

use super::{Generate, Generated, JobError};
use crate::WfcConfig;
use crate::formats::{Format, Model, Output};

/// The most maps on one contact sheet.
const MOST_ON_A_SHEET: u64 = 1024;
/// How many maps are held at once, before they are reported.
const HELD: usize = 64;

/// One map for each of a range of seeds.
///
/// ```
/// use wfc_kit::formats::{MemoryFiles, Model, Output, ReadOptions, STARTER_RULES};
/// use wfc_kit::jobs::{Generate, Series};
///
/// let files = MemoryFiles::from_iter([("isles.toml", STARTER_RULES)]);
/// let model = Model::load("isles.toml", files.clone(), &ReadOptions::default())?;
/// let outputs = vec![Output::in_memory("level-{seed}.csv", &files)?];
/// let each = Generate { size: [24, 16, 1], outputs, ..Default::default() };
/// let sheet = Some(Output::in_memory("levels.png", &files)?);
/// Series { each, seeds: 1..=4, sheet }.run(&model, |_seed, made| made.map(drop))?;
/// assert!(files.get("level-4.csv").is_some() && files.get("levels.png").is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Series {
    /// What each map is. The name of every output has `{seed}` in it.
    pub each: Generate,
    /// The seeds, each of which gives the map that it would alone.
    pub seeds: RangeInclusive<u64>,
    /// Where a contact sheet of the maps goes.
    pub sheet: Option<Output>,
}

impl Series {
    /// Makes and writes the maps, on the threads of the current rayon pool with the feature
    /// `parallel`. `report` is told of each seed in order, and of one that has
    /// [no map](JobError::is_no_map), which need not stop the others.
    ///
    /// # Errors
    /// When the request or an output is wrong, or `report` fails.
    pub fn run<E: From<JobError>>(
        &self,
        model: &Model,
        mut report: impl FnMut(u64, Result<Generated, JobError>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.check(model).map_err(JobError::from)?;
        let (mut seeds, mut sheet) = (self.seeds.clone(), MapSheet::default());
        while !seeds.is_empty() {
            let some: Vec<u64> = seeds.by_ref().take(HELD).collect();
            #[cfg(feature = "parallel")]
            let each = some.par_iter().with_max_len(1);
            #[cfg(not(feature = "parallel"))]
            let each = some.iter();
            let made: Vec<_> = each.map(|&seed| self.make(model, seed)).collect();
            for (seed, outcome) in some.into_iter().zip(made) {
                match outcome {
                    Ok((generated, thumbnail)) => {
                        thumbnail.into_iter().for_each(|small| sheet.add(small, seed.to_string()));
                        report(seed, Ok(generated))?;
                    }
                    Err(error) if error.is_no_map() => report(seed, Err(error))?,
                    Err(error) => return Err(error.into()),
                }
            }
        }
        if let Some(output) = self.sheet.as_ref().filter(|_| !sheet.is_empty()) {
            sheet
                .picture()
                .and_then(|sheet| output.write_picture(&sheet))
                .map_err(JobError::from)?;
        }
        Ok(())
    }

    fn make(&self, model: &Model, seed: u64) -> Result<(Generated, Option<Picture>), JobError> {
        let outputs = self.each.outputs.iter().map(|output| output.for_seed(seed)).collect();
        let config = WfcConfig { random_seed: Some(seed), ..self.each.config };
        let generated = Generate { config, outputs, ..self.each.clone() }.run(model)?;
        let picture = self.sheet.as_ref().map(|_| model.draw(&generated.map)).transpose()?;
        Ok((generated, picture.as_ref().map(MapSheet::thumbnail)))
    }

    fn check(&self, model: &Model) -> Result<()> {
        let refuse =
            |output: &Output, cause: &str| Err(FormatError::from(cause).in_file(output.path()));
        let is_shared = |output: &&Output| output.for_seed(0).path() == output.path();
        if let Some(output) = self.each.outputs.iter().find(is_shared) {
            return refuse(
                output,
                "every map would go to this one file; put {seed} in its name, or make it the contact sheet",
            );
        }
        let Some(sheet) = &self.sheet else { return Ok(()) };
        if ![Format::Png, Format::Gif].contains(&sheet.format()) {
            return refuse(sheet, "a contact sheet must be a .png or .gif file");
        }
        if self.seeds.end().saturating_sub(*self.seeds.start()) >= MOST_ON_A_SHEET {
            return refuse(sheet, &format!("a contact sheet holds at most {MOST_ON_A_SHEET} maps"));
        }
        let mut all = self
            .seeds
            .clone()
            .flat_map(|seed| self.each.outputs.iter().map(move |it| it.for_seed(seed)));
        if all.any(|output| output.is_same_file(sheet)) {
            return refuse(sheet, "one of the maps goes in this file; give the sheet another name");
        }
        let cells = model.grid_shape(self.each.size, self.each.wrap)?;
        let inputs: Vec<_> = self.each.request.files().cloned().collect();
        Output::check_all(std::slice::from_ref(sheet), model, &cells, &inputs)
    }
}
