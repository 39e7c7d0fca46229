//! CSV: the name at each position, with a blank line between levels.

mod example;
mod table;

use std::io::Write;

use wfc_grid::{Shape, Topology};
use wfc_model::{Cells, FormatError, LegendEntry, MapData, Model, Result, Shown, ValueGrid};

pub(crate) use self::example::read as read_example;
pub(crate) use self::table::Table;
use crate::text::{Source, Tokens};

/// A spreadsheet takes a field that starts like this for a formula, unless a `'` comes first.
const GUARDED: [char; 5] = ['=', '+', '-', '@', '\''];

/// A field is the name of a value, or of a stack of them. In a map that `is_start`, it is any name:
/// a tag, say, leaves the choice among its tiles to the solver.
pub(crate) fn read(model: &Model, source: &Source, is_start: bool) -> Result<MapData> {
    let open = LegendEntry { values: Vec::new(), blank: true };
    // What a name says of each layer.
    let entries = |name: &str| -> Result<Vec<LegendEntry>> {
        let mut entries = vec![open.clone(); model.layers().count()];
        if name.is_empty() {
            return Ok(entries);
        }
        let painted = |layer: &Model| layer.values_named(&[name]).ok().filter(|_| is_start);
        if let Some((layer, values)) =
            model.layers().enumerate().find_map(|(at, layer)| Some((at, painted(layer)?)))
        {
            entries[layer] = LegendEntry { values: values.iter().collect(), blank: false };
        } else if let Some(stack) = model.find_stack(name) {
            entries = stack
                .iter()
                .map(|&value| LegendEntry { values: vec![value], blank: false })
                .collect();
        } else if is_start {
            model.values_named(&[name])?;
        } else {
            let known = model
                .layers()
                .flat_map(|layer| layer.values().map(|value| layer.value_name(value)));
            return Err(FormatError::unknown("tile", name, known));
        }
        Ok(entries)
    };
    let table =
        Table::read(source, model.topology() == Topology::Cube, |name| entries(name).is_ok())?;
    let by_name =
        table.names.iter().map(|(name, line)| entries(name).map_err(|error| error.on_line(*line)));
    let by_name = by_name.collect::<Result<Vec<_>>>()?;
    let cells = |layer: usize, indices| Cells::Values {
        legend: by_name.iter().map(|entries| entries[layer].clone()).collect(),
        indices,
    };
    let upper_layers =
        (1..model.layers().count()).map(|layer| cells(layer, table.indices.clone())).collect();
    let shape = Shape::new(model.topology(), table.size)?;
    Ok(MapData { upper_layers, ..MapData::new(&source.path, shape, cells(0, table.indices)) })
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
