//! Joining what grew apart.

use wfc_core::grid::{Axis, SquareGrid};
use wfc_core::tiles::{Map, Restriction, TileSet};
use wfc_core::{Settings, Solver};
use wfc_repair::LayeredRepair;
use wfc_world::{WorldError, join};

use crate::rules::{AIR, ROCK, assert_valid, side_scroller, terrain};

/// Terrain whose surface stays within the three rows from `top`.
fn plateau(top: u32) -> Map {
    let grid = SquareGrid::new(32, 24).unwrap();
    let rows = |rows| grid.rect(0..32, rows).unwrap();
    let mut solver =
        Solver::new(&grid, terrain(), Settings::seeded(top.into()), LayeredRepair::new()).unwrap();
    solver
        .restrict([Restriction::new(rows(0..top), AIR), Restriction::new(rows(top + 3..24), ROCK)])
        .unwrap();
    solver.run().unwrap()
}

#[test]
fn two_regions_at_different_heights_are_joined_within_the_margin() {
    let (high, low) = (plateau(3), plateau(17));
    let joined = join(&high, &low, Axis::X, 3, 1).unwrap();
    assert_valid(&joined.map);
    let differs = |cell: &_| {
        let [x, y, z] = joined.map.grid().position(*cell).unwrap();
        joined.map.tile(*cell)
            != if x < 32 { high.tile_at([x, y, z]) } else { low.tile_at([x - 32, y, z]) }
    };
    assert_eq!(joined.changed, joined.map.grid().cells().filter(differs).collect::<Vec<_>>());
    assert!(joined.changed.len() >= 12);
    assert!(joined.changed.iter().all(|cell| (28..36).contains(&(cell.index() % 64))));
}

#[test]
fn a_seam_that_cannot_be_mended_names_its_cells() {
    let error = join(&plateau(3), &plateau(17), Axis::Y, 4, 1).unwrap_err();
    assert!(matches!(&error, WorldError::Seam { cells, .. } if cells.len() == 64));
    assert!(error.to_string().starts_with("the seam at 0,23; 1,23"), "{error}");
}

#[test]
fn maps_of_different_heights_are_refused() {
    let short = side_scroller(1).build().unwrap().window([0; 3], [32, 20, 1]).unwrap();
    assert!(matches!(join(&plateau(3), &short, Axis::X, 3, 1), Err(WorldError::Mismatch { .. })));
}

#[test]
fn a_chunk_is_fitted_to_an_edited_neighbour_and_still_fits_the_world() {
    let world = side_scroller(7).build().unwrap();
    let mut changed = 0;
    for edited in [plateau(2), plateau(19)] {
        let fitted = world.chunk_against([1, 0, 0], &[([0, 0, 0], &edited)], 4).unwrap();
        assert_eq!(join(&edited, &fitted.map, Axis::X, 0, 1).unwrap().changed, []);
        assert_eq!(
            join(&fitted.map, &world.chunk([2, 0, 0]).unwrap(), Axis::X, 0, 1).unwrap().changed,
            []
        );
        assert!(fitted.changed.iter().all(|cell| cell.index() % 32 <= 4));
        changed += fitted.changed.len();
    }
    assert!(changed > 10);
}

#[test]
fn a_map_of_other_tiles_is_not_read_as_ours() {
    let mut other = TileSet::new();
    let lava = other.add_named("lava", [0; 4], 1.0).unwrap();
    let grid = SquareGrid::new(32, 24).unwrap();
    let lake = Map::new(grid, other.compile().unwrap(), vec![lava; 32 * 24]).unwrap();
    let world = side_scroller(7).build().unwrap();
    for outcome in [
        join(&plateau(3), &lake, Axis::X, 30, 1),
        world.chunk_against([1, 0, 0], &[([0, 0, 0], &lake)], 30),
    ] {
        assert!(outcome.unwrap_err().to_string().contains("tile 0 is lava there"));
    }
}
