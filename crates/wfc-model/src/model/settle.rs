use wfc_grid::{CellId, Grid};
use wfc_tiles::{Rules, TileId};

/// A tile for each cell from among its `choices`: the first that fits those left to its neighbours.
///
/// It is for cells whose neighbours all but decide them, and never takes a choice back. A cell in
/// which nothing fits gets a tile all the same, so that the caller's check can name the pair.
pub(crate) fn settle(
    rules: &Rules,
    grid: &Grid,
    mut choices: Vec<Vec<TileId>>,
) -> Vec<Option<TileId>> {
    let open: Vec<CellId> = grid.cells().filter(|cell| choices[cell.index()].len() > 1).collect();
    narrow(rules, grid, &mut choices, open.clone());
    for cell in open {
        choices[cell.index()].truncate(1);
        narrow(rules, grid, &mut choices, grid.neighbours(cell).map(|(_, other)| other).collect());
    }
    choices.iter().map(|left| left.first().copied()).collect()
}

fn narrow(rules: &Rules, grid: &Grid, choices: &mut [Vec<TileId>], mut pending: Vec<CellId>) {
    while let Some(cell) = pending.pop() {
        let fits = |&tile: &TileId| {
            grid.neighbours(cell).all(|(side, other)| {
                let theirs = &choices[other.index()];
                theirs.is_empty() || theirs.iter().any(|&other| rules.allows(tile, side, other))
            })
        };
        let own = &choices[cell.index()];
        let kept: Vec<TileId> = own.iter().copied().filter(fits).collect();
        if !kept.is_empty() && kept.len() < own.len() {
            choices[cell.index()] = kept;
            pending.extend(grid.neighbours(cell).map(|(_, other)| other));
        }
    }
}
