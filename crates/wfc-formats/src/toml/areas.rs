//! `[border]`, `[[pin]]` and `[[region]]`.

use std::collections::BTreeMap;

use wfc_model::{Area, Model, Result, Zone, ZoneKind};

use super::item::{Item, side_keys};
use super::patterns::showing_on_side;
use super::tables::Tables;
use super::{layer_of, values};

/// A pin or region is of the lowest layer that has its first name.
pub(super) fn read(root: &Tables, model: &mut Model) -> Result<()> {
    let compass = model.rules().compass().clone();
    // What a file says of a side replaces what the files that it is from say.
    let mut borders = BTreeMap::new();
    for border in root.0.iter().filter_map(|table| table.get("border")) {
        borders.extend(border.table(&[&side_keys(&compass)])?.by_side(&compass));
    }
    for (side, names) in borders {
        model.add_border(side, showing_on_side(model, &values(names, model)?, side));
    }
    for pin in root.all("pin") {
        let at = position(pin.table(&[&["at", "tile"]])?.required("at")?, model)?;
        let names = pin.required("tile")?;
        let layer = layer_of(names, model)?;
        let model = model.layer_mut(layer);
        let values = model.pinned(values(names, model)?);
        model.add_zone(Zone {
            kind: ZoneKind::Pin,
            origin: pin.origin(),
            area: Area::at(at),
            values,
        });
    }
    for region in root.all("region") {
        let area = area(region.table(&[&["from", "to", "only", "ban"]])?, model)?;
        let (names, is_ban) = match (region.get("only"), region.get("ban")) {
            (Some(only), None) => (only, false),
            (None, Some(ban)) => (ban, true),
            _ => return Err(region.error("a region needs either \"only\" or \"ban\"")),
        };
        let layer = layer_of(names, model)?;
        let model = model.layer_mut(layer);
        let named = values(names, model)?;
        let values = if is_ban { model.values_but(&named) } else { named };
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
