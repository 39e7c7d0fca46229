//! `[border]`, `[[pin]]` and `[[region]]`.

use wfc_model::{Area, Model, Result, Zone, ZoneKind};

use super::item::{Item, side_keys};
use super::{group, values};

pub(super) fn read(root: Item, model: &mut Model) -> Result<()> {
    let compass = model.rules().compass().clone();
    if let Some(border) = root.get("border") {
        for (side, names) in border.table(&[&side_keys(&compass)])?.by_side(&compass) {
            model.add_border(side, group(names, model)?);
        }
    }
    for pin in root.all("pin") {
        let at = position(pin.table(&[&["at", "tile"]])?.required("at")?, model)?;
        let values = values(pin.required("tile")?, model)?;
        model.add_zone(Zone {
            kind: ZoneKind::Pin,
            origin: pin.origin(),
            area: Area::at(at),
            values,
        });
    }
    for region in root.all("region") {
        let area = area(region.table(&[&["from", "to", "only", "ban"]])?, model)?;
        let values = match (region.get("only"), region.get("ban")) {
            (Some(only), None) => values(only, model)?,
            (None, Some(ban)) => model.values_but(&values(ban, model)?),
            _ => return Err(region.error("a region needs either \"only\" or \"ban\"")),
        };
        if values.is_empty() {
            return Err(region.error("this region allows no tile at all"));
        }
        model.add_zone(Zone { kind: ZoneKind::Region, origin: region.origin(), area, values });
    }
    Ok(())
}

/// The `from` and `to` of a table, both included. They default to the whole map.
pub(super) fn area(table: Item, model: &Model) -> Result<Area> {
    let corner = |key, usual| table.get(key).map_or(Ok([usual; 3]), |at| position(at, model));
    let (from, to) = (corner("from", 0)?, corner("to", -1)?);
    if (0..3).any(|axis| from[axis] > to[axis] && (from[axis] < 0) == (to[axis] < 0)) {
        return Err(table.error("\"from\" lies beyond \"to\"; give the smaller coordinates first"));
    }
    Ok(Area { from, to })
}

pub(super) fn position(item: Item, model: &Model) -> Result<[i64; 3]> {
    let axes = model.topology().axes().len();
    if item.list().len() != axes {
        let form = if axes == 3 { "[x, y, z]" } else { "[x, y]" };
        return Err(item.error(format_args!("{} must be {form}", item.key)));
    }
    let mut position = [0; 3];
    for (coordinate, number) in position.iter_mut().zip(item.list()) {
        *coordinate = number.integer()?;
    }
    Ok(position)
}
