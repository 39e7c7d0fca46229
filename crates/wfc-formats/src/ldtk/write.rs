//! A project's own text, with one more level.
//!
//! That level's `iid` is a hash of all else that is written. By it a later run knows an output that
//! nobody has edited, and may replace it.

use std::io::Write;
use std::ops::Range;
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::value::RawValue;
use twox_hash::XxHash3_128;
use wfc_model::{Result, Shown, bail};

use super::LdtkProject;
use super::level::{BLANK_IID, NewLevel, uuid};
use super::schema::{self, Level, ProjectJson};
use crate::export::Export;
use crate::files::relative;
use crate::text::Source;

/// About what one tile takes.
const TILE_BYTES: usize = 70;

/// The parts of a project's text that change.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Parts<'a> {
    #[serde(borrow)]
    next_uid: &'a RawValue,
    levels: &'a RawValue,
    #[serde(default)]
    worlds: Vec<World<'a>>,
}

#[derive(Deserialize)]
struct World<'a> {
    #[serde(borrow)]
    levels: &'a RawValue,
}

/// The file that the new level's layers go in, if the project saves its levels apart.
pub(crate) fn level_file(export: &Export) -> Option<PathBuf> {
    let project = LdtkProject::of(export.rules).ok()?;
    project.json.external_levels.then(|| export.name.with_extension("level.ldtkl"))
}

/// About how many bytes the level takes for each of its cells.
pub(crate) fn bytes_per_cell(export: &Export) -> Result<usize> {
    let project = LdtkProject::of(export.rules)?;
    let ours = project.layer();
    let of_layer = |def: &schema::LayerDef| {
        let rules = def.auto_rule_groups.iter().flat_map(|group| &group.rules);
        let stamp = rules.flat_map(|rule| &rule.tile_rects_ids).map(Vec::len).max().unwrap_or(0);
        let tiles = stamp.max(usize::from(def.uid == ours.uid && !ours.is_int_grid()));
        let finer = usize::from(ours.grid_size.div_ceil(def.grid_size.max(1))).pow(2);
        finer.saturating_mul(2 * usize::from(def.is_int_grid()) + TILE_BYTES * tiles)
    };
    Ok(project.json.defs.layers.iter().map(of_layer).fold(1, usize::saturating_add))
}

/// Says so if the output will not find the files that the project names.
pub(crate) fn warning(export: &Export) -> Option<String> {
    let source = &LdtkProject::of(export.rules).ok()?.source.path;
    let path = relative(export.files, export.name, source).ok()?;
    path.contains('/').then(|| {
        format!(
            "{} names its tile sets and levels as {} does, so LDtk finds them only if it is put in that folder",
            export.name.display(),
            source.display()
        )
    })
}

pub(crate) fn write(export: &Export, shown: &Shown, out: &mut dyn Write) -> Result<()> {
    Ok(out.write_all(&Texts::new(export, shown)?.project)?)
}

pub(crate) fn write_level_file(export: &Export, shown: &Shown, out: &mut dyn Write) -> Result<()> {
    Ok(out.write_all(&Texts::new(export, shown)?.level)?)
}

struct Texts {
    project: Vec<u8>,
    /// Empty unless the level has a file of its own.
    level: Vec<u8>,
}

impl Texts {
    fn new(export: &Export, shown: &Shown) -> Result<Self> {
        let project = LdtkProject::of(export.rules)?;
        let (text, level) = (&project.source.text, NewLevel::new(project, export.rules, shown)?);
        let parts: Parts =
            serde_json::from_str(text).map_err(|error| schema::broken(&project.source, &error))?;
        let list = span(text, parts.worlds.last().map_or(parts.levels, |world| world.levels));
        // The new level follows the last thing before the list's closing bracket.
        let end = text[..list.end - 1].trim_end().len();
        let next_uid = (u64::from(project.json.next_uid) + 1).to_string();
        let counter = span(text, parts.next_uid);
        let copy = |range: Range<usize>| match range.contains(&counter.start) {
            true => [&text[range.start..counter.start], &next_uid, &text[counter.end..range.end]]
                .concat(),
            false => text[range].to_owned(),
        };

        let mut texts = Self { project: copy(0..end).into_bytes(), level: Vec::new() };
        texts.project.extend(if end == list.start + 1 { "\n\t\t" } else { ",\n\t\t" }.bytes());
        let start = texts.project.len();
        let external = level_file(export)
            .map(|name| relative(export.files, export.name, &name))
            .transpose()?;
        level.write(external.as_deref(), &mut texts.project);
        texts.project.extend(copy(end..text.len()).bytes());
        if external.is_some() {
            level.write(None, &mut texts.level);
        }
        sign(&mut texts.project, start, &mut texts.level);
        Ok(texts)
    }
}

fn span(text: &str, part: &RawValue) -> Range<usize> {
    let start = part.get().as_ptr().addr() - text.as_ptr().addr();
    start..start + part.get().len()
}

fn hash(project: &[u8], level: &[u8]) -> String {
    uuid(XxHash3_128::oneshot_with_seed(XxHash3_128::oneshot(level) as u64, project))
}

/// Puts the hash in place of the blank `iid` that follows `start`, and of that in the level's file.
fn sign(project: &mut [u8], start: usize, level: &mut [u8]) {
    let iid = hash(project, level);
    for text in [&mut project[start..], level] {
        if let Some(at) =
            text.windows(BLANK_IID.len()).position(|window| window == BLANK_IID.as_bytes())
        {
            text[at..][..iid.len()].copy_from_slice(iid.as_bytes());
        }
    }
}

/// Fails unless what is there was written here, and has not been edited since.
pub(crate) fn check_is_unedited(export: &Export) -> Result<()> {
    let read = |name: Option<PathBuf>| match name.filter(|name| export.files.exists(name)) {
        Some(name) => Source::read(export.files, &name),
        None => Ok(Source::new(export.name, String::new())),
    };
    let (project, level) = (read(Some(export.name.to_owned()))?, read(level_file(export))?);
    if project.text.is_empty() && level.text.is_empty() {
        return Ok(());
    }
    let json = schema::parse::<ProjectJson>(&project).ok();
    let last = json.as_ref().and_then(|json| json.all_levels().last());
    let is_signed = |Level { iid, .. }: &Level| {
        let [project, level] = [&project, &level].map(|source| source.text.replace(iid, BLANK_IID));
        hash(project.as_bytes(), level.as_bytes()) == *iid
    };
    if !last.filter(|last| last.iid.len() == BLANK_IID.len()).is_some_and(is_signed) {
        bail!(
            WouldLoseData,
            "this project, or its level, was made or edited elsewhere; write to another name, or remove it first"
        );
    }
    Ok(())
}
