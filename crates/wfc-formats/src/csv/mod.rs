//! CSV: the name at each position, with a blank line between levels.

mod table;

use std::io::Write;

use wfc_grid::{Shape, Topology};
use wfc_model::{Cells, FormatError, LegendEntry, MapData, Model, Result, Shown, ValueGrid};

pub(crate) use self::table::Table;
use crate::text::{Source, Tokens};

/// A spreadsheet takes a field that starts like this for a formula, unless a `'` comes first.
const GUARDED: [char; 5] = ['=', '+', '-', '@', '\''];

pub(crate) fn read(model: &Model, source: &Source) -> Result<MapData> {
    let is_name = |name: &str| model.find_value(name).is_some();
    let table = Table::read(source, model.topology() == Topology::Cube, is_name)?;
    let entry = |(name, line): &(String, usize)| match model.find_value(name) {
        _ if name.is_empty() => Ok(LegendEntry { values: Vec::new(), blank: true }),
        Some(value) => Ok(LegendEntry { values: vec![value], blank: false }),
        None => {
            let known = model.values().map(|value| model.value_name(value));
            Err(FormatError::unknown("tile", name, known).on_line(*line))
        }
    };
    let legend = table.names.iter().map(entry).collect::<Result<_>>()?;
    let cells = Cells::Values { legend, indices: table.indices };
    Ok(MapData::new(&source.path, Shape::new(model.topology(), table.size)?, cells))
}

pub(crate) fn write(model: &Model, shown: &Shown, out: &mut dyn Write) -> Result<()> {
    let fields = model.values().map(|value| field(model.value_name(value)));
    let mut fields = Tokens::new(fields.collect::<Result<Vec<_>>>()?.into_iter());
    shown.each_row(|row, [y, z]| {
        if y == 0 && z > 0 {
            writeln!(out)?;
        }
        out.write_all(fields.joined(row.iter().map(|value| value.index())))?;
        Ok(writeln!(out)?)
    })
}

/// A name as it stands between the commas.
fn field(name: &str) -> Result<String> {
    let guard = if name.starts_with(GUARDED) { "'" } else { "" };
    // A spreadsheet may take a semicolon for the delimiter.
    let quotes =
        if name.contains(';') { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
    let mut bytes = Vec::new();
    let mut builder = csv::WriterBuilder::new();
    let mut writer = builder.quote_style(quotes).buffer_capacity(64).from_writer(&mut bytes);
    writer.write_record([format!("{guard}{name}")]).map_err(|error| error.to_string())?;
    drop(writer);
    Ok(String::from_utf8_lossy(&bytes).trim_end_matches('\n').to_owned())
}

/// The name in a field that was read back.
fn unguarded(field: &str) -> &str {
    field.strip_prefix('\'').filter(|name| name.starts_with(GUARDED)).unwrap_or(field)
}
