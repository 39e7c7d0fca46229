//! Checks and small operations that several constraints share.

use wfc_core::grid::{Axis, CellId, Grid, Shape, Topology};
use wfc_core::tiles::{Map, Rules, TileGroup, TileId};

pub(crate) fn check_tiles(tiles: &TileGroup, rules: &Rules) -> Result<(), String> {
    match tiles.iter().last() {
        None => Err("it names no tile".to_owned()),
        Some(tile) if tile.index() >= rules.tile_count() => {
            Err(format!("the rules have no {tile}"))
        }
        Some(_) => Ok(()),
    }
}

pub(crate) fn check_cells(cells: &[CellId], grid: &Grid) -> Result<(), String> {
    let unknown = cells.iter().find(|&&cell| !grid.contains(cell));
    unknown.map_or(Ok(()), |cell| Err(format!("the grid has no {cell}")))
}

/// The shape of a grid whose cells lie in straight lines along `axis`.
pub(crate) fn lined_shape(grid: &Grid, axis: Axis) -> Result<Shape, String> {
    match grid.shape() {
        Some(shape) if shape.topology() == Topology::Square && axis == Axis::Z => {
            Err("a square grid has no z axis".to_owned())
        }
        Some(shape) if !matches!(shape.topology(), Topology::Hex(_)) => Ok(*shape),
        _ => Err("it needs a square or cube grid".to_owned()),
    }
}

pub(crate) fn holds_one_of(map: &Map, cell: CellId, tiles: &TileGroup) -> bool {
    map.tile(cell).is_some_and(|tile| tiles.contains(tile))
}

/// Keeps the tiles that are `unwanted` from being sampled.
pub(crate) fn rule_out(tiles: &[TileId], weights: &mut [f64], unwanted: impl Fn(TileId) -> bool) {
    for (&tile, weight) in tiles.iter().zip(weights) {
        if unwanted(tile) {
            *weight = 0.0;
        }
    }
}
