use wfc_model::Result;

use super::item::Item;

/// Tables that are read as one: a file after those that it is `from`, or all that they say of one
/// tile or layer. Lists add up, and a later value replaces an earlier one.
#[derive(Clone, Debug, Default)]
pub(super) struct Tables<'a>(pub(super) Vec<Item<'a>>);

impl<'a> Tables<'a> {
    /// The last value of `key`.
    pub(super) fn get(&self, key: &str) -> Option<Item<'a>> {
        self.0.iter().rev().find_map(|table| table.get(key))
    }

    /// Reads the last value of `key`, if there is one.
    pub(super) fn optional<T>(
        &self,
        key: &str,
        read: fn(Item<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// The items under `key` in every table.
    pub(super) fn all(&self, key: &str) -> impl Iterator<Item = Item<'a>> {
        self.0.iter().flat_map(move |table| table.all(key))
    }

    /// The value of `key` in the file that `item` is in.
    pub(super) fn beside(&self, item: Item, key: &str) -> Option<Item<'a>> {
        let own = self.0.iter().rev().filter(|table| table.source.path == item.source.path);
        own.into_iter().find_map(|table| table.get(key))
    }

    /// The tables of a section, put together by name, in the order in which the names first come.
    /// One file cannot give a name twice.
    pub(super) fn by_name(&self, section: &str) -> Result<Vec<(&'a str, Tables<'a>)>> {
        let mut named = indexmap::IndexMap::<&str, Tables>::new();
        for table in self.all(section) {
            table.entries().map(drop)?;
            let item = table.required("name")?;
            let name = item.text()?;
            crate::rules::check_name(name).map_err(|error| item.error(error))?;
            let tables = named.entry(name).or_default();
            if let Some(first) = tables.beside(item, "name") {
                let line = first.line();
                return Err(
                    item.error(format_args!("\"{name}\" is already declared on line {line}"))
                );
            }
            tables.0.push(table);
        }
        Ok(named.into_iter().collect())
    }
}
