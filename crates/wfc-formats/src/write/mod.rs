//! Maps written as files.

mod checks;
mod csv;
mod extras;
mod gif;
mod json;
mod output;
mod pending;
mod png;
mod revised;
mod tmx;

pub(crate) use self::csv::unguarded;
pub use self::gif::Gif;
pub use self::output::{Format, Output};
pub use self::pending::abandon_writes;
pub(crate) use self::pending::create_new;

/// The text of each value, joined into rows without formatting anything twice.
struct Tokens {
    texts: Vec<String>,
    row: Vec<u8>,
}

impl Tokens {
    fn new(texts: impl Iterator<Item = String>) -> Self {
        Self { texts: texts.map(|text| text + ",").collect(), row: Vec::new() }
    }

    fn joined(&mut self, values: impl Iterator<Item = usize>) -> &[u8] {
        self.row.clear();
        for value in values {
            self.row.extend_from_slice(self.texts[value].as_bytes());
        }
        self.row.pop();
        &self.row
    }
}
