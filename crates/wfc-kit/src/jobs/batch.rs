use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::formats::{FormatError, Model, Output, SampleEntry, Samples};
use rayon::prelude::*;

use super::{Generate, JobError, animation};
use crate::{WfcConfig, WfcManager};

/// Every map of a `samples.xml`, as pictures in one folder.
///
/// ```
/// use wfc_kit::{formats::Samples, jobs::Batch};
///
/// let folder = tempfile::tempdir()?;
/// let list = folder.path().join("samples.xml");
/// std::fs::write(&list, r#"<samples><overlapping name="Missing"/></samples>"#)?;
/// let batch = Batch { folder: folder.path().join("maps"), seed: 7, json: false };
/// let maps = batch.run(&Samples::read(list)?)?;
/// assert!(maps[0].made.is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Batch {
    /// Where the files go. It is made if need be.
    pub folder: PathBuf,
    /// The first map's seed. Each next one in the list gets the next.
    pub seed: u64,
    /// Whether each finished map is written as JSON too.
    pub json: bool,
}

/// One of an entry's maps, or the reason why the entry has none.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BatchMap {
    /// The entry's place in the list, from 0.
    pub entry: usize,
    /// The stem of its files.
    pub name: String,
    /// The seed that makes it again.
    pub seed: u64,
    /// What came of it.
    pub made: Result<Made, JobError>,
}

/// What a [`BatchMap`]'s picture shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Made {
    /// A finished map.
    Complete,
    /// The blend of what was left when the entry's `limit` stopped the solver.
    Partial {
        /// How many cells were undecided.
        open: usize,
    },
}

impl Batch {
    /// Makes the maps on the threads of the current rayon pool, and returns them in the list's
    /// order. The files are the same at any thread count.
    ///
    /// # Errors
    /// Only when the folder cannot be made. An entry that fails does not stop the others.
    pub fn run(&self, samples: &Samples) -> Result<Vec<BatchMap>, JobError> {
        self.run_reporting(samples, |_| {})
    }

    /// Like [`run`](Self::run), and tells `report` the share of the entries that are done, from 0
    /// to 1.
    pub fn run_reporting(
        &self,
        samples: &Samples,
        report: impl Fn(f64) + Sync,
    ) -> Result<Vec<BatchMap>, JobError> {
        std::fs::create_dir_all(&self.folder).map_err(|error| JobError::Create {
            path: self.folder.clone(),
            cause: format!("cannot make this folder: {}", error.kind()),
        })?;
        let seeds = samples.entries.iter().scan(self.seed, |next, entry| {
            let count = entry.as_ref().map_or(0, |entry| entry.screenshots);
            Some(std::mem::replace(next, next.wrapping_add(count.into())))
        });
        let entries: Vec<_> = samples.entries.iter().zip(seeds).enumerate().collect();
        let done = AtomicUsize::new(0);
        let maps =
            entries.into_par_iter().with_max_len(1).flat_map_iter(|(index, (entry, seed))| {
                let maps = self.maps(index, entry, seed);
                let done = done.fetch_add(1, Ordering::Relaxed) + 1;
                report(done as f64 / samples.entries.len() as f64);
                maps
            });
        Ok(maps.collect())
    }

    fn maps(
        &self,
        index: usize,
        entry: &Result<SampleEntry, FormatError>,
        seed: u64,
    ) -> Vec<BatchMap> {
        let failed = |name, error: FormatError| {
            vec![BatchMap { entry: index, name, seed, made: Err(error.into()) }]
        };
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => return failed(format!("entry {}", index + 1), error.clone()),
        };
        let model = match Model::read(&entry.rules, &entry.options) {
            Ok(model) => model,
            Err(error) => return failed(entry.stem.clone(), error),
        };
        let make = |number: u32| {
            let (name, seed) =
                (format!("{}-{}", entry.stem, number + 1), seed.wrapping_add(number.into()));
            let made = self.make(entry, &model, &self.folder.join(&name), seed);
            BatchMap { entry: index, name, seed, made }
        };
        (0..entry.screenshots).into_par_iter().map(make).collect()
    }

    fn make(
        &self,
        entry: &SampleEntry,
        model: &Model,
        stem: &Path,
        seed: u64,
    ) -> Result<Made, JobError> {
        let kinds = [("png", true), ("json", self.json), ("csv", entry.text_output)];
        let kinds = kinds.into_iter().filter(|&(_, wanted)| wanted);
        let outputs = kinds.map(|(kind, _)| Output::new(stem.with_extension(kind)));
        let config = WfcConfig { order: entry.order, ..WfcConfig::seeded(seed) };
        let (size, wrap, outputs) = (entry.size, entry.wrap, outputs.collect::<Result<_, _>>()?);
        let job = Generate { size, wrap, config, outputs, ..Generate::default() };
        job.check(model)?;

        let plan = job.plan(model)?;
        let mut manager = WfcManager::from_plan(&plan, config)?;
        let limit = entry.limit.map_or(usize::MAX, |limit| limit.try_into().unwrap_or(usize::MAX));
        if !manager.run_steps(limit)? {
            job.outputs[0].write_picture(&animation::draw(model, manager.wave(), &[])?)?;
            return Ok(Made::Partial { open: manager.wave().open_count() });
        }
        let map = manager.map()?;
        job.outputs.iter().try_for_each(|output| output.write(model, &map, seed))?;
        Ok(Made::Complete)
    }
}
