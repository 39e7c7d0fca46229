//! `from`: the other files that rules take their tiles from.
//!
//! Another TOML file is read as if it stood at the top of this one. Any other kind is compiled by
//! its own reader, and this file adds to the result.

use std::path::{Path, PathBuf};

use wfc_model::{Origin, Result};

use super::item::{self, Item};
use crate::files::{beside, extension};
use crate::rules::{ReadOptions, Reading, RulesFile};
use crate::text::Source;

/// How many files deep `from` may lead.
const MAX_DEPTH: usize = 64;

const KEYS: &[&str] = &[
    "file",
    "subset",
    "wang_set",
    "layer",
    "pattern_size",
    "symmetry",
    "ground",
    "wrap_sample",
    "fuse_layers",
];

/// All that some tables are `from`, directly or not.
#[derive(Default)]
pub(super) struct Sources {
    /// The TOML files, each after those that it is from.
    pub(super) texts: Vec<Source>,
    imports: Vec<Import>,
}

/// A file of another kind. Examples are learned together, so all of them are one import.
struct Import {
    name: PathBuf,
    options: ReadOptions,
    origin: Origin,
}

impl Import {
    fn is_example(&self) -> bool {
        self.options.wang_set.is_none() && !["xml", "tsx", "tsj"].contains(&&*extension(&self.name))
    }
}

impl Sources {
    pub(super) fn gather(reading: Reading, tables: &[Item]) -> Result<Self> {
        let mut sources = Self::default();
        for table in tables {
            sources.follow(reading, *table, &mut vec![table.source.path.clone()])?;
        }
        Ok(sources)
    }

    /// `chain` is the files that led here, this one last.
    fn follow(&mut self, reading: Reading, table: Item, chain: &mut Vec<PathBuf>) -> Result<()> {
        for entry in table.all("from") {
            let (files, options) = if entry.is_table() {
                (entry.table(&[KEYS])?.required("file")?, options(entry)?)
            } else {
                (entry, ReadOptions::default())
            };
            for file in files.list() {
                let name = beside(&file.source.path, file.text()?);
                if extension(&name) == "toml" {
                    options.only("rules TOML", &[]).map_err(|error| entry.error(error))?;
                    self.include(reading, file, name, chain)?;
                } else {
                    self.import(
                        reading,
                        Import { name, options: options.clone(), origin: file.origin() },
                    );
                }
            }
        }
        Ok(())
    }

    fn include(
        &mut self,
        reading: Reading,
        item: Item,
        name: PathBuf,
        chain: &mut Vec<PathBuf>,
    ) -> Result<()> {
        let real = reading.files.real_name(&name);
        let is_same = |other: &Path| reading.files.real_name(other) == real;
        if let Some(first) = chain.iter().position(|earlier| is_same(earlier)) {
            let circle: Vec<_> =
                chain[first..].iter().chain([&name]).map(|it| it.display().to_string()).collect();
            let cause = format!(
                "these files are in a circle: {}; remove one \"from\"",
                circle.join(" is from ")
            );
            return Err(item.error(cause));
        }
        if chain.len() > MAX_DEPTH {
            return Err(item.error(format_args!("\"from\" leads more than {MAX_DEPTH} files deep")));
        }
        if self.texts.iter().any(|known| is_same(&known.path)) {
            return Ok(());
        }
        let source = Source::read(&**reading.files, &name).map_err(|error| item.error(error))?;
        chain.push(name);
        self.follow(reading, Item::root(&item::parse(&source)?, &source), chain)?;
        chain.pop();
        self.texts.push(source);
        Ok(())
    }

    fn import(&mut self, reading: Reading, new: Import) {
        let real = |name: &PathBuf| reading.files.real_name(name);
        let has_it = |known: &Import| {
            let mut names = known.options.more_examples.iter().chain([&known.name]);
            known.options.wang_set == new.options.wang_set
                && names.any(|name| real(name) == real(&new.name))
        };
        if self.imports.iter().any(has_it) {
            return;
        }
        match self.imports.iter_mut().find(|known| known.is_example() && new.is_example()) {
            Some(examples) => {
                examples.options = examples.options.overridden_by(&new.options);
                examples.options.more_examples.push(new.name);
            }
            None => self.imports.push(new),
        }
    }

    /// The imports as one set of rules, if there are any. The options of `reading` go to each.
    pub(super) fn read_imports(&self, reading: Reading) -> Result<Option<RulesFile>> {
        if self.imports.is_empty() {
            reading.options.only("rules TOML", &[])?;
        }
        let mut all: Option<RulesFile> = None;
        for Import { name, options, origin } in &self.imports {
            let options = options.overridden_by(reading.options);
            let read = || {
                let mut rules = RulesFile::read(name, reading.files.clone(), &options)?;
                rules.included.push(name.clone());
                match all.take() {
                    Some(mut earlier) => earlier.append(rules).map(|()| earlier),
                    None => Ok(rules),
                }
            };
            all = Some({ read }().map_err(|error| error.at(origin))?);
        }
        Ok(all)
    }
}

fn options(table: Item) -> Result<ReadOptions> {
    let text = |key| Result::<_>::Ok(table.optional(key, Item::text)?.map(str::to_owned));
    Ok(ReadOptions {
        subset: text("subset")?,
        wang_set: text("wang_set")?,
        layer: text("layer")?,
        pattern_size: table.optional("pattern_size", Item::integer)?,
        symmetry: table.optional("symmetry", Item::integer)?,
        ground: table.optional("ground", Item::flag)?.unwrap_or(false),
        wrap_sample: table.optional("wrap_sample", Item::flag)?.unwrap_or(true),
        fuse_layers: table.optional("fuse_layers", Item::flag)?.unwrap_or(false),
        more_examples: Vec::new(),
    })
}
