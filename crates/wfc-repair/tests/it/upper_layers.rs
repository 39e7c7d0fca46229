//! Random layers, against a plain reading of what stands on what.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use wfc_core::grid::{CellId, SquareGrid};
use wfc_core::tiles::{Footing, Map, Restriction, Rules, TileId, TileSet};
use wfc_core::{Problem, Settings, Solver, UpperLayer, illegal_pairs};
use wfc_repair::{LayeredRepair, RegionSolver};

const EMPTY: TileId = TileId::new(0);
const TILES: usize = 4;

/// Two single tiles and a piece of two cells.
fn rules() -> Rules {
    let mut tiles = TileSet::new();
    tiles.add_tile([0; 4], 1.0).unwrap();
    tiles.add_tile([0; 4], 1.0).unwrap();
    tiles.add_piece("log", [2, 1, 1], |_, _| 0, 1.0, []).unwrap();
    tiles.compile().unwrap()
}

/// The place in a list of choices that says whether `tile` of `layer` may stand on `under`.
fn choice(layer: usize, tile: usize, lower: usize, under: usize) -> usize {
    ((layer * TILES + tile) * 3 + lower) * TILES + under
}

fn layers(grid: &SquareGrid, may_stand: &[bool]) -> Vec<UpperLayer> {
    let mut layers: Vec<UpperLayer> = Vec::new();
    for layer in 1..3 {
        let mut footing = match layers.last() {
            Some(below) => below.footing.next(&rules(), EMPTY).unwrap(),
            None => Footing::over_ground(&rules(), &rules(), EMPTY).unwrap(),
        };
        for (tile, lower) in (1..TILES).flat_map(|tile| (0..layer).map(move |lower| (tile, lower)))
        {
            let under = (0..TILES).filter(|&under| may_stand[choice(layer, tile, lower, under)]);
            footing
                .allow(TileId::new(tile), lower, Vec::from_iter(under.map(TileId::new)))
                .unwrap();
        }
        let problem = Problem::new(grid, rules());
        layers.push(UpperLayer { name: format!("layer {layer}"), problem, footing });
    }
    layers
}

/// Returns how many cells of the upper layers are not empty.
fn check(map: &Map, may_stand: &[bool]) -> usize {
    assert_eq!(map.layers().count(), 3);
    assert!(map.layers().all(|layer| illegal_pairs(layer).next().is_none()));
    let mut filled = 0;
    for cell in 0..map.tiles().len() {
        let (mut lower, mut under) = (0, map.tiles()[cell]);
        for (layer, tile) in map.layers().map(|layer| layer.tiles()[cell]).enumerate().skip(1) {
            if tile != EMPTY {
                assert!(
                    may_stand[choice(layer, tile.index(), lower, under.index())],
                    "cell {cell}"
                );
                (lower, under, filled) = (layer, tile, filled + 1);
            }
        }
    }
    filled
}

#[test]
fn layers_keep_their_footing_through_repair_and_regeneration() {
    let config = Config {
        cases: 100,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..Config::default()
    };
    let filled = std::cell::Cell::new(0);
    let cases = (vec(any::<bool>(), choice(3, 0, 0, 0)), any::<u64>());
    let outcome = TestRunner::new(config).run(&cases, |(may_stand, seed)| {
        let grid = SquareGrid::new(16, 12)?;
        let (ground, layers) = (Problem::new(&grid, rules()), layers(&grid, &may_stand));
        let solver = RegionSolver::new(Settings::seeded(seed));
        let bare =
            Solver::from_problem(ground.clone(), solver.settings, LayeredRepair::new())?.run()?;
        let first = solver.solve_upper_layers(&layers, bare, &[])?;
        filled.set(filled.get() + check(&first, &may_stand));

        let (editor, region) = (RegionSolver::new(Settings::seeded(!seed)), grid.rect(2..7, 0..3)?);
        let mut map = first.clone();
        editor.regenerate(&ground, &mut map, &region)?;
        let mut map = editor.solve_upper_layers(&layers, map, &region)?;
        check(&map, &may_stand);
        let far =
            |map: &Map| Vec::from_iter(map.layers().map(|layer| layer.tiles()[128..].to_vec()));
        assert_eq!(far(&map), far(&first));

        (40..60).try_for_each(|cell| map.set(CellId::new(cell), TileId::new(cell % 3)))?;
        let map = editor.solve_upper_layers(&layers, editor.mend(&ground, &map, &[])?, &[])?;
        check(&map, &may_stand);
        Ok(())
    });
    outcome.unwrap();
    assert!(filled.get() > 100 * 100, "only {} cells were filled", filled.get());
}

#[test]
fn a_layer_that_cannot_be_solved_is_named() {
    let grid = SquareGrid::new(2, 1).unwrap();
    let mut layers = layers(&grid, &[false; 3 * 3 * TILES * TILES]);
    layers[1].problem.add(Restriction::pin(CellId::new(0), TileId::new(1)));
    let ground = Map::new(&grid, rules(), vec![EMPTY; 2]).unwrap();
    let error = RegionSolver::new(Settings::seeded(1)).solve_upper_layers(&layers, ground, &[]);
    let message = error.unwrap_err().to_string();
    assert!(
        message.contains("in the layer \"layer 2\"") && message.contains("under it"),
        "{message}"
    );
}
