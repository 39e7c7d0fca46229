//! What the names in files and requests stand for.

use wfc_tiles::{TileGroup, TileId};

use crate::colour;
use crate::error::{Result, bail, unknown};
use crate::model::Model;

/// What a name stands for.
#[derive(Clone, Debug)]
pub(crate) enum Named {
    Values(TileGroup),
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
            Named::Values(tiles) if self.patterns.is_none() => tiles,
            Named::Values(values) => self.tiles_showing(&values, [0; 3]),
            Named::Pattern(pattern) => pattern.into(),
        })
    }

    pub(crate) fn all_named(&self, names: &[String]) -> Result<TileGroup> {
        if names.is_empty() {
            bail!("name at least one tile");
        }
        let groups = names.iter().map(|name| self.tiles_named(name)).collect::<Result<Vec<_>>>()?;
        Ok(groups.iter().flat_map(TileGroup::iter).collect())
    }

    pub(crate) fn named(&self, name: &str) -> Result<Named> {
        let name = name.trim();
        let found = match &self.patterns {
            None => self.rules.find_group(name).map(Named::Values),
            Some(_) => (self.rules.find(name).map(Named::Pattern))
                .or_else(|| Some(Named::Values(self.find_value(name)?.into()))),
        };
        found.or_else(|| self.tags.get(name).cloned().map(Named::Values)).ok_or_else(|| {
            let known = (0..self.looks.len()).map(|value| self.base_name(value));
            let known: indexmap::IndexSet<_> =
                known.chain(self.tags.keys().map(String::as_str)).collect();
            unknown(if name.starts_with('#') { "colour" } else { "tile" }, name, known)
        })
    }

    pub(crate) fn find_value(&self, name: &str) -> Option<TileId> {
        if self.patterns.is_none() {
            return self.rules.find(name);
        }
        let spelt = colour::parse(name).map_or_else(|| name.to_owned(), colour::spell);
        self.looks.iter().position(|look| look.name == spelt).map(TileId::new)
    }

    /// A value's name without the number of its transform.
    pub(crate) fn base_name(&self, value: usize) -> &str {
        let name = &self.looks[value].name;
        let base = Some(self.rules.variant(TileId::new(value)).base);
        let stem = name.rsplit_once(' ').map(|(stem, _)| stem);
        stem.filter(|stem| self.rules.find(stem) == base).unwrap_or(name)
    }
}
