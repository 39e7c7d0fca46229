//! `[[guide]]`: a sketch in a file of its own.

use wfc_model::{ConstraintSpec, Result};

use super::Scope;
use super::areas::area;
use super::constraints::names;
use crate::files::beside;
use crate::rules::RulesFile;

pub(super) fn read(scope: &Scope, rules: &mut RulesFile) -> Result<()> {
    for table in scope.sections.all("guide") {
        table.table(&[&["file", "legend", "from", "to"]])?;
        let mut legend = Vec::new();
        if let Some(colours) = table.get("legend") {
            for colour in colours.entries()? {
                legend.push((colour.key.to_owned(), names(colour, &rules.model)?));
            }
        }
        let file = table.required("file")?;
        let (name, area) = (beside(&file.source.path, file.text()?), area(table, &rules.model)?);
        rules.share_layers();
        let sketches = rules.read_guide(&**scope.reading.files, &name, &legend);
        for sketch in sketches.map_err(|error| file.error(error))? {
            rules.model.add_constraint(ConstraintSpec::Guide { sketch, area }, table.origin())?;
        }
        rules.included.push(name);
    }
    Ok(())
}
