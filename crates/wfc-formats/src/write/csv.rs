//! CSV: the name at each position, with a blank line between levels.

use std::io::Write;

use super::Tokens;
use crate::error::Result;
use crate::model::Model;
use crate::values::Values;

/// A spreadsheet takes a field that starts like this for a formula, unless a `'` comes first.
const GUARDED: [char; 5] = ['=', '+', '-', '@', '\''];

pub(super) fn write(out: &mut impl Write, model: &Model, shown: &impl Values) -> Result<()> {
    let mut fields = Tokens::new(model.looks.iter().map(|look| field(&look.name)));
    shown.each_row(|row, [y, z]| {
        if y == 0 && z > 0 {
            writeln!(out)?;
        }
        out.write_all(fields.joined(row.iter().map(|&value| value as usize)))?;
        Ok(writeln!(out)?)
    })
}

fn field(name: &str) -> String {
    let guard = if name.starts_with(GUARDED) { "'" } else { "" };
    if name.contains([',', ';', '"']) {
        format!("\"{guard}{}\"", name.replace('"', "\"\""))
    } else {
        format!("{guard}{name}")
    }
}

/// The name in a field that was read back.
pub(crate) fn unguarded(field: &str) -> &str {
    field.strip_prefix('\'').filter(|name| name.starts_with(GUARDED)).unwrap_or(field)
}
