//! TOML values whose errors carry a file, a line and the key.

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use wfc_grid::{Compass, Side};
use wfc_model::{FormatError, Origin, Result};

use crate::text::Source;

pub(super) fn parse(source: &Source) -> Result<Spanned<DeValue<'_>>> {
    let broken = |error: toml::de::Error| {
        let at = error.span().map_or(0, |span| span.start);
        source.syntax_error(at, format_args!("broken TOML: {}", error.message()))
    };
    let table = DeTable::parse(&source.text).map_err(broken)?;
    Ok(Spanned::new(0..0, DeValue::Table(table.into_inner())))
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Item<'a> {
    pub(super) key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
    pub(super) source: &'a Source,
}

impl<'a> Item<'a> {
    pub(super) fn root(value: &'a Spanned<DeValue<'a>>, source: &'a Source) -> Self {
        Self { key: "the file", value, source }
    }

    /// The same value, under another name in messages.
    pub(super) fn called(self, key: &'a str) -> Self {
        Self { key, ..self }
    }

    pub(super) fn line(self) -> usize {
        self.source.line(self.value.span().start)
    }

    pub(super) fn origin(self) -> Origin {
        self.source.origin(self.value.span().start)
    }

    pub(super) fn error(self, cause: impl Into<FormatError>) -> FormatError {
        self.source.error(self.value.span().start, cause)
    }

    fn expected(self, what: &str) -> FormatError {
        let (key, found) = (self.key, self.value.get_ref().type_str());
        self.error(format_args!("{key} must be {what}, but its type is {found}"))
    }

    pub(super) fn is_table(self) -> bool {
        self.value.get_ref().is_table()
    }

    pub(super) fn text(self) -> Result<&'a str> {
        self.exact_text().map(str::trim)
    }

    /// Text with its spaces kept.
    pub(super) fn exact_text(self) -> Result<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    pub(super) fn flag(self) -> Result<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.expected("true or false"))
    }

    pub(super) fn integer<T: TryFrom<i64>>(self) -> Result<T> {
        let digits = self.value.get_ref().as_integer();
        let digits = digits.ok_or_else(|| self.expected("a whole number"))?;
        let number = i64::from_str_radix(digits.as_str(), digits.radix()).ok();
        let outside = || self.error(format_args!("{digits} is out of range for {}", self.key));
        number.and_then(|number| number.try_into().ok()).ok_or_else(outside)
    }

    pub(super) fn number(self) -> Result<f64> {
        match self.value.get_ref() {
            DeValue::Float(digits) => Ok(digits.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::Integer(_) => Ok(self.integer::<i64>()? as f64),
            _ => Err(self.expected("a number")),
        }
    }

    pub(super) fn weight(self) -> Result<f64> {
        let weight = self.number()?;
        if weight.is_finite() && weight >= 0.0 {
            return Ok(weight);
        }
        Err(self
            .error(format_args!("a weight must be finite and not negative, and this is {weight}")))
    }

    /// The items of an array. Any other value is a list of one.
    pub(super) fn list(self) -> impl ExactSizeIterator<Item = Self> {
        let values = match self.value.get_ref() {
            DeValue::Array(values) => &values[..],
            _ => std::slice::from_ref(self.value),
        };
        values.iter().map(move |value| Self { value, ..self })
    }

    pub(super) fn entries(self) -> Result<impl Iterator<Item = Self>> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.expected("a table"))?;
        Ok(table.iter().map(move |(key, value)| Self { key: key.get_ref(), value, ..self }))
    }

    /// Checks that this is a table with only the `known` keys.
    pub(super) fn table(self, known: &[&[&str]]) -> Result<Self> {
        let known = known.iter().copied().flatten();
        match self.entries()?.find(|entry| !known.clone().any(|&key| key == entry.key)) {
            Some(strange) => Err(strange.error(FormatError::unknown("key", strange.key, known))),
            None => Ok(self),
        }
    }

    pub(super) fn get(self, key: &str) -> Option<Self> {
        self.entries().ok()?.find(|entry| entry.key == key)
    }

    /// Reads the value of `key`, if the table has it.
    pub(super) fn optional<T>(self, key: &str, read: fn(Self) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub(super) fn required(self, key: &str) -> Result<Self> {
        let missing = || self.error(format_args!("this {} needs the key \"{key}\"", self.key));
        self.get(key).ok_or_else(missing)
    }

    /// The items under `key`, of which there may be none.
    pub(super) fn all(self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.get(key).into_iter().flat_map(Self::list)
    }

    /// What a table with [`side_keys`] says of each side. The most exact key counts.
    pub(super) fn by_side(self, compass: &Compass) -> Vec<(Side, Self)> {
        let of = |side: Side| {
            let upright = || self.get("sides").filter(|_| side.index() < compass.turns());
            Some((side, self.get(compass.name(side)).or_else(upright).or_else(|| self.get("all"))?))
        };
        compass.sides().filter_map(of).collect()
    }
}

/// The keys that name sides: each by itself, `all`, and for cubes the four upright `sides`.
pub(super) fn side_keys(compass: &Compass) -> Vec<&'static str> {
    let upright = (compass.side_count() > compass.turns()).then_some("sides");
    compass.sides().map(|side| compass.name(side)).chain(upright).chain(["all"]).collect()
}
