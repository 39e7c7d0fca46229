//! Runs a corpus of other people's files, and checks each map as it is read back from disk.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use serde_json::Value;
use wfc_kit::WfcConfig;
use wfc_kit::formats::{Model, Output, ReadOptions, SampleEntry, Samples};
use wfc_kit::grid::Topology;
use wfc_kit::jobs::{Batch, BatchMap, Generate, JobError, Made};
use wfc_kit::solver::WfcError;

/// Entries that have no map by design: a chequerboard cannot wrap at an odd size.
const IMPOSSIBLE: [(&str, u32); 1] = [("Chess", 47)];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Folders that have a samples.xml or are called tiled, ldtk, voxel, hard or malformed, or folders of such
    #[arg(required = true)]
    corpora: Vec<PathBuf>,
    /// The first seed
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// A case's name, and what came of it: a remark if that was as expected.
type Verdict = (String, Result<String>);

const KINDS: [&str; 5] = ["tiled", "ldtk", "voxel", "hard", "malformed"];

pub(crate) fn run(&Options { ref corpora, seed }: &Options) -> Result<()> {
    let (mut folders, mut verdicts) = (Vec::new(), Vec::new());
    for corpus in corpora {
        if KINDS.contains(&file_name(corpus).as_str()) || corpus.join("samples.xml").is_file() {
            folders.push(corpus.clone());
        } else {
            let inner: Vec<_> =
                sorted_entries(corpus)?.into_iter().filter(|path| path.is_dir()).collect();
            ensure!(!inner.is_empty(), "{} has no folders", corpus.display());
            folders.extend(inner);
        }
    }
    for folder in folders {
        let (name, list) = (file_name(&folder), folder.join("samples.xml"));
        let found = match name.as_str() {
            _ if list.is_file() => samples(&list, seed)?,
            "tiled" => files(&folder, &["tsx", "tmx"], [48, 48, 1], seed)?,
            "ldtk" => files(&folder, &["ldtk"], [48, 32, 1], seed)?,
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
    if kind == "ldtk" {
        let project: Value = serde_json::from_str(&fs::read_to_string(path)?)?;
        let layers = project["defs"]["layers"].as_array().into_iter().flatten();
        let names = layers
            .filter(|layer| layer["type"] == "Tiles")
            .filter_map(|layer| layer["identifier"].as_str());
        all.extend(names.map(|name| {
            (format!(" --layer {name:?}"), ReadOptions { layer: Some(name.into()), ..plain() })
        }));
    }
    Ok(all)
}

fn generate(path: &Path, options: &ReadOptions, size: [u32; 3], seed: u64) -> Result<String> {
    let (model, folder) = (Model::read(path, options)?, tempfile::tempdir()?);
    let is_ldtk = path.extension().is_some_and(|kind| kind == "ldtk");
    let kinds: &[_] = match model.topology() {
        Topology::Cube => &["json", "vox"],
        _ if is_ldtk => &["json", "ldtk"],
        _ => &["json", "tmx", "tmj"],
    };
    let stem = folder.path().join("map");
    let outputs = kinds.iter().chain(&["png"]).map(|kind| Output::new(stem.with_extension(kind)));
    let (config, outputs) = (WfcConfig::seeded(seed), outputs.collect::<Result<_, _>>()?);
    Generate { size, config, outputs, ..Generate::default() }.run(&model)?;
    if is_ldtk {
        check_new_level(path, &stem.with_extension("ldtk"))?;
    }
    verify(&model, &stem, kinds, size, [false; 3])
}

/// An LDtk output is its source with one more level and uid, and is valid under any schema that
/// lies beside the source.
fn check_new_level(source: &Path, output: &Path) -> Result<()> {
    let read = |path: &Path| anyhow::Ok(serde_json::from_str::<Value>(&fs::read_to_string(path)?)?);
    let (before, mut after) = (read(source)?, read(output)?);
    let level = after["levels"].as_array_mut().and_then(Vec::pop).context("it has no level")?;
    ensure!(level["uid"] == before["nextUid"], "the new level does not have the next uid");
    after["nextUid"] = after["nextUid"].as_u64().map(|uid| uid - 1).into();
    ensure!(after == before, "more than the new level has changed");
    match read(&source.with_file_name("JSON_SCHEMA.json")) {
        Ok(schema) => check_schema(&level, &schema["otherTypes"]["Level"], &schema),
        Err(_) => Ok(()),
    }
}

/// Checks the keywords that LDtk's schema uses: references, types, and which keys there are.
fn check_schema(value: &Value, own: &Value, whole: &Value) -> Result<()> {
    if let Some(pointer) = own["$ref"].as_str() {
        return check_schema(
            value,
            whole.pointer(&pointer[1..]).context("a broken schema")?,
            whole,
        );
    }
    let is_of = |kind: &Value| match kind.as_str() {
        Some("null") => value.is_null(),
        Some("boolean") => value.is_boolean(),
        Some("integer") => value.is_i64(),
        Some("number") => value.is_number(),
        Some("string") => value.is_string(),
        Some("array") => value.is_array(),
        _ => value.is_object(),
    };
    ensure!(
        own["type"].as_array().is_none_or(|kinds| kinds.iter().any(is_of)),
        "{value} is no {}",
        own["type"]
    );
    for key in own["required"].as_array().into_iter().flatten().filter_map(Value::as_str) {
        ensure!(value.get(key).is_some(), "{key} is missing");
    }
    for (key, inner) in value.as_object().into_iter().flatten() {
        let described = own["properties"].get(key).with_context(|| format!("{key} is unknown"))?;
        check_schema(inner, described, whole).with_context(|| key.clone())?;
    }
    value
        .as_array()
        .into_iter()
        .flatten()
        .try_for_each(|item| check_schema(item, &own["items"], whole))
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
