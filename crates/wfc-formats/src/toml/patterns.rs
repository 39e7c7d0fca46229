//! Pairs and borders for a pattern model, whose tiles each show several of the named values.

use wfc_grid::{Grid, Position, Side};
use wfc_model::{Model, Result, ValueId, ValueSet};
use wfc_tiles::{Pair, Patterns, Rules, RulesBuilder, TileGroup, TileId};

use super::item::{Item, side_keys};
use super::tables::Tables;
use super::values;

/// `[[forbid]]` takes away the patterns that show such a pair, and `[[prefer]]` weighs them.
pub(super) fn read_pairs(sections: &Tables, model: &mut Model) -> Result<()> {
    if let Some(table) = sections.all("allow").next() {
        return Err(
            table.error("patterns hold only the pairs of their example; paint this one into it")
        );
    }
    let Some(patterns) = model.patterns() else { return Ok(()) };
    let (rules, mut builder) = (model.rules(), None);
    for table in sections.all("forbid").chain(sections.all("prefer")) {
        let builder = builder.get_or_insert_with(|| RulesBuilder::from(Rules::clone(rules)));
        table.table(&[&["tile", "turn"], &side_keys(rules.compass())])?;
        let own = values(table.required("tile")?, model)?;
        for (side, list) in table.by_side(rules.compass()) {
            let showing = |other: &ValueSet| showing_pair(model, patterns, [&own, other], side);
            if table.key == "forbid" {
                showing(&values(list, model)?)?
                    .iter()
                    .try_for_each(|tile| isolate(rules, builder, tile))?;
                continue;
            }
            for entry in
                list.list().map(Item::entries).collect::<Result<Vec<_>>>()?.into_iter().flatten()
            {
                let other = model.values_named(&[entry.key]).map_err(|error| entry.error(error))?;
                for tile in showing(&other)?.iter() {
                    builder.set_weight(tile, rules.weight(tile) * entry.weight()?)?;
                }
            }
        }
    }
    builder.map_or(Ok(()), |builder| model.set_rules(builder.compile()?))
}

/// The patterns in which one of the second values is on `side` of one of the first.
fn showing_pair(
    model: &Model,
    patterns: &Patterns,
    pair: [&ValueSet; 2],
    side: Side,
) -> Result<TileGroup> {
    // Room for any window, with its own cell in the middle.
    let room = model.extent().map(|length| if length > 1 { 2 * length } else { 1 });
    let room = if room == [1; 3] { [40, 40, 1] } else { room };
    let grid = Grid::from(wfc_grid::Shape::new(model.topology(), room)?);
    let window: Vec<_> =
        patterns.window(&grid, grid.cell_at(room.map(|length| length / 2))?).collect();
    let beside = |at: usize| {
        let next = grid.neighbour(window[at]?, side)?;
        Some([at, window.iter().position(|&cell| cell == Some(next))?])
    };
    let places: Vec<[usize; 2]> = (0..window.len()).filter_map(beside).collect();
    let shows = |&tile: &TileId| {
        let holds = |end: usize, at: usize| {
            pair[end].contains(ValueId::new(patterns.values(tile)[at].into()))
        };
        places.iter().any(|&[first, second]| holds(0, first) && holds(1, second))
    };
    Ok(model.rules().tiles().filter(shows).collect())
}

/// Leaves a tile no neighbour, so that it is never placed.
fn isolate(rules: &Rules, builder: &mut RulesBuilder, tile: TileId) -> Result<()> {
    for side in rules.compass().sides() {
        rules
            .neighbours(tile, side)
            .try_for_each(|other| builder.forbid(Pair::new(tile, side, other)))?;
    }
    Ok(())
}

/// The tiles that show nothing but `values` all along their `side`.
pub(super) fn showing_on_side(model: &Model, values: &ValueSet, side: Side) -> TileGroup {
    let Some(shape) = model.patterns().map(Patterns::shape) else {
        return model.tiles_showing(values, [0; 3]);
    };
    let grid = Grid::from(*shape);
    let face: Vec<Position> =
        grid.border(side).into_iter().filter_map(|cell| grid.position(cell)).collect();
    let shows = |&tile: &TileId| face.iter().all(|&at| values.contains(model.value(tile, at)));
    model.rules().tiles().filter(shows).collect()
}
