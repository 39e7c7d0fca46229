//! Runs a corpus of other people's files, and checks each map as it is read back from disk.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use wfc_kit::WfcConfig;
use wfc_kit::formats::{Model, Output, ReadOptions, SampleEntry, Samples};
use wfc_kit::grid::Topology;
use wfc_kit::jobs::{Batch, BatchMap, Generate, JobError, Made};
use wfc_kit::solver::WfcError;

/// Entries that have no map by design: a chequerboard cannot wrap at an odd size.
const IMPOSSIBLE: [(&str, u32); 1] = [("Chess", 47)];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A folder of folders: each with a samples.xml, or called tiled, voxel, hard or malformed
    corpus: PathBuf,
    /// The first seed
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// A case's name, and what came of it: a remark if that was as expected.
type Verdict = (String, Result<String>);

pub(crate) fn run(&Options { ref corpus, seed }: &Options) -> Result<()> {
    let mut verdicts = Vec::new();
    for folder in sorted_entries(corpus)?.into_iter().filter(|path| path.is_dir()) {
        let (name, list) = (file_name(&folder), folder.join("samples.xml"));
        let found = match name.as_str() {
            _ if list.is_file() => samples(&list, seed)?,
            "tiled" => files(&folder, &["tsx", "tmx"], [48, 48, 1], seed)?,
            "voxel" => files(&folder, &["vox"], [16, 16, 12], seed)?,
            "hard" => files(&folder, &["toml"], [128, 128, 1], seed)?,
            "malformed" => sorted_entries(&folder)?
                .iter()
                .map(|path| (file_name(path), refusal(path)))
                .collect(),
            _ => bail!("{} is no kind of folder that is known here", folder.display()),
        };
        ensure!(!found.is_empty(), "{} has nothing to run", folder.display());
        for (case, verdict) in &found {
            match verdict {
                Ok(remark) => println!("ok    {name}/{case}: {remark}"),
                Err(error) => println!("FAIL  {name}/{case}: {error:#}"),
            }
        }
        verdicts.extend(found);
    }
    let failures = verdicts.iter().filter(|(_, verdict)| verdict.is_err()).count();
    ensure!(!verdicts.is_empty(), "{} has no folders", corpus.display());
    ensure!(failures == 0, "{failures} of {} cases had an unexpected result", verdicts.len());
    println!("all {} cases came out as expected", verdicts.len());
    Ok(())
}

fn samples(list: &Path, seed: u64) -> Result<Vec<Verdict>> {
    let (samples, folder) = (Samples::read(list)?, tempfile::tempdir()?);
    let batch = Batch { folder: folder.path().to_owned(), seed, json: true };
    let verdict = |shot: BatchMap| {
        let entry = samples.entries[shot.entry].clone().map_err(Into::into);
        let verdict = entry.and_then(|entry| judge(&entry, &shot, &batch.folder.join(&shot.name)));
        (shot.name, verdict)
    };
    Ok(batch.run(&samples)?.into_par_iter().map(verdict).collect())
}

fn judge(entry: &SampleEntry, shot: &BatchMap, stem: &Path) -> Result<String> {
    let rules = entry.rules.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
    let has_no_map = entry.wrap[0] && IMPOSSIBLE.contains(&(rules, entry.size[0]));
    match shot.made.clone() {
        Err(JobError::Solver(WfcError::Impossible(_))) if has_no_map => {
            Ok("impossible, by design".into())
        }
        Err(error) => Err(error.into()),
        Ok(Made::Partial { open }) if entry.limit.is_some() => {
            Ok(format!("partial, by design: {open} cells open"))
        }
        Ok(made) => {
            ensure!(made == Made::Complete && !has_no_map, "it should not have been {made:?}");
            let model = Model::read(&entry.rules, &entry.options)?;
            // An example's picture shows its patterns, so that is checked too.
            let is_example = entry.rules.extension().is_some_and(|kind| kind != "xml");
            let kinds: &[_] = if is_example { &["json", "png"] } else { &["json"] };
            verify(&model, stem, kinds, entry.size, entry.wrap)
        }
    }
}

fn files(folder: &Path, kinds: &[&str], size: [u32; 3], seed: u64) -> Result<Vec<Verdict>> {
    let mut cases = Vec::new();
    for path in sorted_entries(folder)? {
        if path.extension().is_some_and(|own| kinds.iter().any(|kind| own == *kind)) {
            cases.extend(readings(&path)?.into_iter().map(|reading| (path.clone(), reading)));
        }
    }
    let verdict = |(path, (how, options)): (PathBuf, (String, ReadOptions))| {
        (format!("{}{how}", file_name(&path)), generate(&path, &options, size, seed))
    };
    Ok(cases.into_par_iter().map(verdict).collect())
}

/// Each way in which a file can serve as rules.
fn readings(path: &Path) -> Result<Vec<(String, ReadOptions)>> {
    let plain = ReadOptions::default;
    let kind = path.extension().unwrap_or_default();
    let mut all = Vec::from_iter((kind != "tsx").then(|| (String::new(), plain())));
    if kind == "tsx" || kind == "tmx" {
        let text = fs::read_to_string(path)?;
        let document = roxmltree::Document::parse(&text)?;
        let sets = document.descendants().filter(|node| node.has_tag_name("wangset"));
        all.extend(sets.filter_map(|set| set.attribute("name")).map(|name| {
            (
                format!(" --wang-set {name:?}"),
                ReadOptions { wang_set: Some(name.into()), ..plain() },
            )
        }));
    }
    Ok(all)
}

fn generate(path: &Path, options: &ReadOptions, size: [u32; 3], seed: u64) -> Result<String> {
    let (model, folder) = (Model::read(path, options)?, tempfile::tempdir()?);
    let native = if model.topology() == Topology::Cube { "vox" } else { "tmx" };
    let stem = folder.path().join("map");
    let outputs = ["json", native, "png"].map(|kind| Output::new(stem.with_extension(kind)));
    let (config, outputs) =
        (WfcConfig::seeded(seed), outputs.into_iter().collect::<Result<_, _>>()?);
    Generate { size, config, outputs, ..Generate::default() }.run(&model)?;
    verify(&model, &stem, &["json", native], size, [false; 3])
}

fn verify(
    model: &Model,
    stem: &Path,
    kinds: &[&str],
    size: [u32; 3],
    wrap: [bool; 3],
) -> Result<String> {
    for kind in kinds {
        let saved = model.read_map(stem.with_extension(kind), wrap)?;
        ensure!(saved.plan().output_shape().size() == size, "the {kind} map has another size");
        if let Some(fault) = saved.faults().next() {
            bail!("the {kind} map is invalid: {fault}");
        }
    }
    Ok(format!("valid as {}", kinds.join(" and ")))
}

fn refusal(path: &Path) -> Result<String> {
    let error = Model::read(path, &ReadOptions::default()).err().context("it was accepted")?;
    let line = error.line().with_context(|| format!("it was refused with no line: {error}"))?;
    Ok(format!("refused at line {line}: {}", error.cause()))
}

fn sorted_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
