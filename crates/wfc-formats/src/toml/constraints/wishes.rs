//! The sections that wish and do not require, such as `[[share]]`.

use wfc_model::{Band, ConstraintSpec, Model, Result};

use super::{names, tiles};
use crate::toml::item::Item;

pub(super) fn share(table: Item, model: &Model) -> Result<ConstraintSpec> {
    table.table(&[&["tile", "percent", "clump"]])?;
    let (percent, clump) =
        (table.optional("percent", percent)?, table.optional("clump", Item::number)?);
    if percent.or(clump).is_none() {
        return Err(table.error("a share needs \"percent\", \"clump\" or both"));
    }
    Ok(ConstraintSpec::Share { tiles: tiles(table, model)?, percent, clump })
}

pub(super) fn minimise(table: Item, model: &Model) -> Result<ConstraintSpec> {
    Ok(ConstraintSpec::Minimise { tiles: tiles(table.table(&[&["tile"]])?, model)? })
}

pub(super) fn noise(table: Item, model: &Model) -> Result<ConstraintSpec> {
    table.table(&[&["size", "bands"]])?;
    let band = |band: Item| {
        let band = band.called("band").table(&[&["tile", "part"]])?;
        let tiles = band.get("tile").map(|tiles| names(tiles, model)).transpose()?;
        Ok(Band { tiles: tiles.unwrap_or_default(), part: band.required("part")?.number()? })
    };
    let bands = table.required("bands")?.list().map(band).collect::<Result<_>>()?;
    Ok(ConstraintSpec::Noise { bands, size: table.required("size")?.number()? })
}

pub(super) fn refine(table: Item, _: &Model) -> Result<ConstraintSpec> {
    Ok(ConstraintSpec::Refine {
        passes: table.table(&[&["passes"]])?.required("passes")?.integer()?,
    })
}

/// A number, or text such as `"30%"`.
pub(super) fn percent(item: Item) -> Result<f64> {
    let Ok(text) = item.text() else { return item.number() };
    let number = text.strip_suffix('%').and_then(|number| number.trim().parse().ok());
    number.ok_or_else(|| item.error(format_args!("write {} like \"30%\"", item.key)))
}
