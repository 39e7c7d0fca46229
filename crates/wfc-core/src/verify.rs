//! Checks a finished map. It reads only the map and the rules, and shares no code with the solver.

use wfc_grid::{CellId, Side};
use wfc_tiles::{Map, Restriction, Rules};

use crate::Constraint;

/// Two neighbours whose tiles may not touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IllegalPair {
    /// One of the cells.
    pub cell: CellId,
    /// The side on which the other is.
    pub side: Side,
    /// The other cell.
    pub neighbour: CellId,
}

/// Every illegal pair of a map, each once, in cell order.
pub fn illegal_pairs(map: &Map) -> impl Iterator<Item = IllegalPair> {
    let (grid, rules, tiles) = (map.grid(), map.rules(), map.tiles());
    grid.cells().flat_map(move |cell| {
        let pairs = grid.neighbours(cell).map(move |(side, neighbour)| IllegalPair {
            cell,
            side,
            neighbour,
        });
        pairs.filter(move |&IllegalPair { side, neighbour, .. }| {
            (cell, side) <= (neighbour, grid.compass().opposite(side))
                && !rules.allows(tiles[cell.index()], side, tiles[neighbour.index()])
        })
    })
}

/// Something wrong with a map. It displays as a sentence that gives the place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The cell concerned; none for a constraint.
    pub cell: Option<CellId>,
    text: String,
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}

/// Every illegal pair, broken restriction and broken constraint of a map. A valid map has none.
pub fn faults<'a>(
    map: &'a Map,
    restrictions: &'a [Restriction],
    constraints: &'a [Box<dyn Constraint>],
) -> impl Iterator<Item = Fault> {
    let (grid, rules) = (map.grid(), map.rules());
    let place = move |cell| {
        let name = map.tile(cell).map_or("nothing".into(), |tile| rules.name(tile));
        format!("{name} at {}", grid.describe(cell))
    };
    let pairs = illegal_pairs(map).map(move |IllegalPair { cell, side, neighbour }| {
        let (here, there, side) = (place(cell), place(neighbour), grid.compass().name(side));
        Fault { cell: Some(cell), text: format!("{here} may not have {there} to its {side}") }
    });
    let restricted = restrictions.iter().flat_map(move |restriction| {
        let allowed = |cell| map.tile(cell).is_some_and(|tile| restriction.tiles().contains(tile));
        restriction.cells().iter().filter(move |&&cell| !allowed(cell)).map(move |&cell| {
            let broken = describe_restriction(restriction, rules, |cell| grid.describe(cell));
            Fault { cell: Some(cell), text: format!("{} breaks {broken}", place(cell)) }
        })
    });
    let constrained =
        constraints.iter().filter(|constraint| !constraint.holds(map)).map(|broken| {
            let text = format!("the constraint \"{}\" does not hold", broken.describe(rules));
            Fault { cell: None, text }
        });
    pairs.chain(restricted).chain(constrained)
}

/// What messages call a restriction. `place` says what they call a cell.
pub(crate) fn describe_restriction(
    restriction: &Restriction,
    rules: &Rules,
    place: impl Fn(CellId) -> String,
) -> String {
    let tiles = rules.describe(restriction.tiles());
    match (restriction.label(), restriction.cells()) {
        (Some(label), _) => label.to_owned(),
        (None, &[cell]) => format!("the pin of {tiles} at {}", place(cell)),
        (None, cells) => format!("the restriction of {} cells to {tiles}", cells.len()),
    }
}
