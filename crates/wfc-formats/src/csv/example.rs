//! Rows of names or numbers as an example.

use indexmap::IndexSet;
use wfc_grid::{Shape, Topology};
use wfc_model::{EMPTY, Examples, Result, bail};
use wfc_tiles::{MAX_TILES, Sample};

use super::Table;
use crate::rules::{Look, Reading, RulesFile, Stage, check_name, learn_from_map};
use crate::text::Source;

/// Each different field is a tile of that name, and a blank one is the tile `empty`.
pub(crate) fn read(reading: Reading) -> Result<RulesFile> {
    let (mut names, mut maps) = (IndexSet::new(), Vec::new());
    for file in reading.examples()? {
        let mut add = || {
            let table = Table::read(&Source::read(&**reading.files, file)?, false, |_| false)?;
            let mut values = Vec::new();
            for (name, line) in table.names {
                let name = if name.is_empty() { EMPTY.to_owned() } else { name };
                check_name(&name).map_err(|error| error.on_line(line))?;
                values.push(names.insert_full(name).0 as u16);
            }
            if names.len() > MAX_TILES {
                bail!(TooLarge, "there are more than {MAX_TILES} different names; use fewer");
            }
            let cells = table.indices.iter().map(|&index| values[usize::from(index)]).collect();
            Ok(Sample::new(Shape::new(Topology::Square, table.size)?, cells)?)
        };
        maps.push(add().map_err(|error| error.in_file(file))?);
    }
    (reading.report)(Stage::Parsed);
    let looks = vec![Look::default(); names.len()];
    let examples = Examples { source: reading.name.to_owned(), names: Vec::from_iter(names), maps };
    Ok(reading
        .finish(learn_from_map(reading, "a CSV example", &["more-examples"], examples)?, looks))
}
