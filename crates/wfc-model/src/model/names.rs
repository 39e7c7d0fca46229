//! What the names in files and requests stand for.

use indexmap::IndexSet;
use wfc_tiles::{TileGroup, TileId};

use super::Model;
use crate::error::{FormatError, Result};
use crate::{ValueId, ValueSet, bail, colour_name, parse_colour};

/// What a name stands for.
#[derive(Clone, Debug)]
pub(crate) enum Named {
    Values(ValueSet),
    Pattern(TileId),
}

impl Model {
    /// The tiles that a name stands for: a tile, a base tile with its variants, or a tag. In a
    /// pattern model, a colour such as `#rrggbb` or an example's tile stands for the patterns
    /// that show it at their own cell.
    ///
    /// # Errors
    /// When nothing has that name. The message gives the nearest.
    pub fn tiles_named(&self, name: &str) -> Result<TileGroup> {
        Ok(match self.named(name)? {
            Named::Values(values) => self.tiles_showing(&values, [0; 3]),
            Named::Pattern(pattern) => pattern.into(),
        })
    }

    /// The tiles that any of `names` [stands for](Self::tiles_named). Fails for an unknown name,
    /// or when there is none.
    pub fn all_tiles_named(&self, names: &[impl AsRef<str>]) -> Result<TileGroup> {
        if names.is_empty() {
            bail!("name at least one tile");
        }
        let mut tiles = TileGroup::default();
        for name in names {
            tiles.extend(self.tiles_named(name.as_ref())?.iter());
        }
        Ok(tiles)
    }

    /// The values that any of `names` stands for. Fails for an unknown name, or that of a pattern.
    pub fn values_named(&self, names: &[impl AsRef<str>]) -> Result<ValueSet> {
        let mut all = ValueSet::default();
        for name in names.iter().map(AsRef::as_ref) {
            let Named::Values(values) = self.named(name)? else {
                bail!(
                    "\"{name}\" is a whole pattern; a region takes the sample's colours or tiles"
                );
            };
            all.extend(values.iter());
        }
        Ok(all)
    }

    pub(crate) fn named(&self, name: &str) -> Result<Named> {
        let (name, tags) = (name.trim(), &self.data().labels.tags);
        let own = if self.patterns().is_none() {
            let values =
                |tiles: TileGroup| tiles.iter().map(|tile| self.value(tile, [0; 3])).collect();
            self.rules().find_group(name).map(values)
        } else if let Some(pattern) = self.rules().find(name) {
            return Ok(Named::Pattern(pattern));
        } else {
            self.find_value(name).map(ValueSet::from)
        };
        own.or_else(|| tags.get(name).cloned()).map(Named::Values).ok_or_else(|| {
            let bases = self.values().map(|value| self.base_name(value));
            let known: IndexSet<_> = bases.chain(tags.keys().map(String::as_str)).collect();
            FormatError::unknown(if name.starts_with('#') { "colour" } else { "tile" }, name, known)
        })
    }

    /// The one value that has this name. A colour may be written in any of its forms.
    pub fn find_value(&self, name: &str) -> Option<ValueId> {
        if self.patterns().is_none() {
            return self.rules().find(name).map(|tile| self.value(tile, [0; 3]));
        }
        let name = parse_colour(name).map_or_else(|| name.to_owned(), colour_name);
        self.values().find(|&value| self.value_name(value) == name)
    }

    /// How many values there are.
    pub fn value_count(&self) -> usize {
        self.data().labels.names.len()
    }

    /// Every value, in order.
    pub fn values(&self) -> impl ExactSizeIterator<Item = ValueId> + Clone + use<> {
        (0..self.value_count()).map(ValueId::new)
    }

    /// Every value that is not among `banned`.
    pub fn values_but(&self, banned: &ValueSet) -> ValueSet {
        self.values().filter(|&value| !banned.contains(value)).collect()
    }

    /// A value's name, which is empty for one that the model lacks.
    pub fn value_name(&self, value: ValueId) -> &str {
        self.data().labels.names.get(value.index()).map_or("", String::as_str)
    }

    /// A value's name without the number of its transform.
    pub fn base_name(&self, value: ValueId) -> &str {
        let name = self.value_name(value);
        let base = Some(self.rules().variant(TileId::new(value.index())).base);
        let stem = name.rsplit_once(' ').map(|(stem, _)| stem);
        stem.filter(|stem| self.rules().find(stem) == base).unwrap_or(name)
    }
}
