//! What the names in files and requests stand for.

use indexmap::IndexSet;
use wfc_tiles::{Piece, TileGroup, TileId};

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
        let name = self.without_layer(name);
        let own = if self.patterns().is_none() {
            let values =
                |tiles: TileGroup| tiles.iter().map(|tile| self.value(tile, [0; 3])).collect();
            self.rules().find_group(name).map(values)
        } else if let Some(pattern) = self.rules().find(name) {
            return Ok(Named::Pattern(pattern));
        } else {
            self.find_value(name).map(ValueSet::from)
        };
        own.or_else(|| Some(self.with_copies(tags.get(name)?))).map(Named::Values).ok_or_else(
            || {
                self.misplaced(name).unwrap_or_else(|| {
                    let known: IndexSet<_> = self.layers().flat_map(Self::names).collect();
                    FormatError::unknown(
                        if name.starts_with('#') { "colour" } else { "tile" },
                        name,
                        known,
                    )
                })
            },
        )
    }

    /// The names of the tiles, pieces and tags, with repeats.
    fn names(&self) -> impl Iterator<Item = &str> {
        let piece = |value: ValueId| self.rules().piece(TileId::new(value.index()));
        let own =
            self.values().map(move |value| piece(value).map_or(self.base_name(value), Piece::name));
        own.chain(self.data().labels.tags.keys().map(String::as_str))
    }

    /// A name that is written `LAYER:NAME` for this layer, without that. A tile may have a colon
    /// in its own name.
    fn without_layer<'a>(&self, name: &'a str) -> &'a str {
        let is_own = |_: &&str| self.find_value(name).is_none() && !self.is_tag(name);
        let rest = name.strip_prefix(self.layer_name()).and_then(|rest| rest.strip_prefix(':'));
        rest.filter(is_own).map_or(name, str::trim)
    }

    /// The names of the tags.
    pub fn tags(&self) -> impl Iterator<Item = &str> {
        self.data().labels.tags.keys().map(String::as_str)
    }

    /// Whether this is the name of a tag.
    pub fn is_tag(&self, name: &str) -> bool {
        self.data().labels.tags.contains_key(name)
    }

    /// These values, and their copies in stamps.
    fn with_copies(&self, values: &ValueSet) -> ValueSet {
        if self.rules().pieces().is_empty() {
            return values.clone();
        }
        let tiles = self.rules().with_copies(self.tiles_showing(values, [0; 3]));
        tiles.iter().map(|tile| ValueId::new(tile.index())).collect()
    }

    /// The one value that has this name. A colour may be written in any of its forms.
    pub fn find_value(&self, name: &str) -> Option<ValueId> {
        if self.patterns().is_none() {
            return self.rules().find(name).map(|tile| self.value(tile, [0; 3]));
        }
        let name = parse_colour(name).map_or_else(|| name.to_owned(), colour_name);
        // A value that was renamed has its old name for a tag.
        let renamed = || {
            let mut tagged = self.data().labels.tags.get(&name)?.iter();
            tagged.next().filter(|_| tagged.next().is_none())
        };
        self.values().find(|&value| self.value_name(value) == name).or_else(renamed)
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

    /// A value's name without the number of its transform. That of a stamp's part is its original's.
    pub fn base_name(&self, value: ValueId) -> &str {
        let tile = self.rules().original(TileId::new(value.index()));
        let name = self.value_name(ValueId::new(tile.index()));
        let stem = name.rsplit_once(' ').filter(|_| self.rules().has_variants(tile));
        stem.map_or(name, |(stem, _)| stem)
    }
}
