//! The `wfc` command line that does what some options do.

use std::fmt::{self, Display};
use std::mem::take;

use serde::Serialize;
use serde_json::Value;
use wfc_grid::{Axis, Region, WorldPosition};

use super::{Error, ErrorKind, MapOptions, RepairOptions, Result, WorldOptions};
use crate::formats::{Model, ReadOptions, Request};

/// A `wfc` command, to run where the files of the rules lie. It displays as a line for a POSIX shell.
///
/// ```
/// # use wfc_kit::{api, formats::*};
/// # let files = MemoryFiles::from_iter([("my isles.toml", STARTER_RULES)]);
/// # let model = Model::load("my isles.toml", files, &ReadOptions::default())?;
/// let options = api::parse(r#"{"size": [24, 16], "seed": 7, "wrap": "x"}"#)?;
/// let command = api::Command::generate(&model, &ReadOptions::default(), &options)?;
/// assert_eq!(command.to_string(), "wfc generate 'my isles.toml' --size=24x16 --wrap=x --seed=7");
/// # Ok::<(), api::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command {
    /// What follows `wfc`.
    pub arguments: Vec<String>,
    axes: usize,
}

impl Command {
    /// The command that makes a map of rules that were read with `read`.
    ///
    /// # Errors
    /// When the request has constraints or a legend, which can go in the rules instead.
    pub fn generate(model: &Model, read: &ReadOptions, options: &MapOptions) -> Result<Self> {
        let mut command = Self::new("generate", model, read);
        command.option("size", command.joined(options.size, "x"));
        command.wrap(options.wrap);
        command.changed_fields(&options.config);
        command.request(&options.request)?;
        Ok(command)
    }

    /// The command that repairs the file `map`. Fails like [`generate`](Self::generate).
    pub fn repair(
        model: &Model,
        read: &ReadOptions,
        map: &str,
        options: &RepairOptions,
    ) -> Result<Self> {
        let (mut command, job) = (Self::new("repair", model, read), options.job()?);
        command.arguments.push(as_argument(map));
        job.region.iter().for_each(|&region| command.region("region", region));
        job.keep.iter().for_each(|&region| command.region("keep", region));
        command.wrap(options.wrap);
        command.changed_fields(&options.config);
        command.request(&options.request)?;
        Ok(command)
    }

    /// The command that gives a part of a world. Fails like [`generate`](Self::generate).
    pub fn world(
        model: &Model,
        read: &ReadOptions,
        options: &WorldOptions,
        at: WorldPosition,
        size: [u32; 3],
    ) -> Result<Self> {
        let mut command = Self::new("world", model, read);
        command.option("size", command.joined(size, "x"));
        command.option("at", command.joined(at, ","));
        options.seed.iter().for_each(|seed| command.option("seed", seed));
        for (axis, length) in Axis::ALL.into_iter().zip(options.bound.lengths()) {
            length.iter().for_each(|length| command.option("bound", format!("{axis}={length}")));
        }
        options.pins.iter().for_each(|(at, name)| command.pin(*at, name));
        command.request(&options.request)?;
        Ok(command)
    }

    /// Adds a file to write.
    #[must_use]
    pub fn with_output(mut self, name: &str) -> Self {
        self.option("output", name);
        self
    }

    fn new(verb: &str, model: &Model, read: &ReadOptions) -> Self {
        let rules = as_argument(&model.source().display().to_string());
        let axes = model.topology().axes().len();
        let mut command = Self { arguments: vec![verb.to_owned(), rules], axes };
        command.changed_fields(read);
        command
    }

    fn request(&mut self, request: &Request) -> Result<()> {
        let mut rest = request.clone();
        rest.pins.drain(..).for_each(|(at, name)| self.pin(at.map(i64::from), &name));
        rest.bans.drain(..).for_each(|name| self.option("ban", name));
        rest.start.take().iter().for_each(|name| self.option("start", name.display()));
        rest.guide.take().iter().for_each(|name| self.option("guide", name.display()));
        rest.minimise.drain(..).for_each(|names| self.option("minimise", names));
        for (names, percent) in take(&mut rest.shares) {
            self.option("share", format!("{names}={percent}%"));
        }
        for (option, numbers) in [("clump", &mut rest.clumps), ("weight", &mut rest.weights)] {
            for (names, number) in take(numbers) {
                self.option(option, format!("{names}={number}"));
            }
        }
        if rest != Request::default() {
            let message =
                "constraints and legends are not put as a command; state them in the rules";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        Ok(())
    }

    /// An option for each field that is not at its default. Their keys are the options' names.
    fn changed_fields<T: Default + Serialize>(&mut self, fields: &T) {
        let [fields, defaults] =
            [fields, &T::default()].map(|each| serde_json::to_value(each).unwrap_or_default());
        for (key, value) in fields.as_object().into_iter().flatten() {
            let name = key.replace('_', "-");
            match value {
                _ if *value == defaults[key] => {}
                Value::Bool(true) => self.arguments.push(format!("--{name}")),
                Value::Bool(false) => self.arguments.push(format!("--no-{name}")),
                Value::String(text) => self.option(&name, text),
                // Only files come as a list, and they stand beside the rules.
                Value::Array(names) => {
                    self.arguments.extend(names.iter().filter_map(Value::as_str).map(as_argument));
                }
                number => self.option(&name, number),
            }
        }
    }

    fn wrap(&mut self, wrap: [bool; 3]) {
        let wrapped = Axis::ALL.into_iter().filter(|axis| wrap[axis.index()]);
        let letters: String = wrapped.map(|axis| axis.to_string()).collect();
        if !letters.is_empty() {
            self.option("wrap", letters);
        }
    }

    fn region(&mut self, name: &str, Region { origin, size }: Region) {
        self.option(name, format!("{},{}", self.joined(origin, ","), self.joined(size, "x")));
    }

    fn pin(&mut self, at: WorldPosition, name: &str) {
        self.option("pin", format!("{}={name}", self.joined(at, ",")));
    }

    fn option(&mut self, name: &str, value: impl Display) {
        self.arguments.push(format!("--{name}={value}"));
    }

    fn joined(&self, numbers: [impl Display; 3], separator: &str) -> String {
        numbers.map(|number| number.to_string())[..self.axes].join(separator)
    }
}

/// A file's name, in a form that is not taken for an option.
fn as_argument(name: &str) -> String {
    if name.starts_with('-') { format!("./{name}") } else { name.to_owned() }
}

impl Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = |letter: char| letter.is_alphanumeric() || "-_=.,:/".contains(letter);
        f.write_str("wfc")?;
        self.arguments.iter().try_for_each(|word| match word.chars().all(is_plain) {
            true => write!(f, " {word}"),
            false => write!(f, " '{}'", word.replace('\'', r"'\''")),
        })
    }
}
