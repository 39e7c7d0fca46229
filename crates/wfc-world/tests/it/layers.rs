//! Upper layers and pieces in a world.

use wfc_core::grid::{Axis, Topology};
use wfc_core::illegal_pairs;
use wfc_core::tiles::{Footing, Map, TileId, TileSet};
use wfc_world::World;

const GRASS: TileId = TileId::new(0);
const SEA: TileId = TileId::new(1);
const EMPTY: TileId = TileId::new(0);

/// 3x3 trees that stand on grass, in a world 40 cells high.
fn world() -> World {
    let (mut ground, mut plants) = (TileSet::new(), TileSet::new());
    ground.add_tile([0; 4], 12.0).unwrap();
    ground.add_tile([0; 4], 1.0).unwrap();
    plants.add_tile([0; 4], 3.0).unwrap();
    let tree = plants.add_piece("tree", [3, 3, 1], |_, _| 0, 1.0, []).unwrap();
    let (ground, plants) = (ground.compile().unwrap(), plants.compile().unwrap());
    let mut footing = Footing::over_ground(&ground, &plants, EMPTY).unwrap();
    footing.allow(tree, 0, GRASS).unwrap();
    let plants = World::builder(plants, Topology::Square, 0);
    let world = World::builder(ground, Topology::Square, 5).bound(Axis::Y, 40);
    world.upper_layer(plants, footing).build().unwrap()
}

fn check(map: &Map) {
    let plants = &map.upper_layers()[0];
    assert_eq!(illegal_pairs(plants).count(), 0);
    assert!(
        map.tiles()
            .iter()
            .zip(plants.tiles())
            .all(|(&under, &tile)| under == GRASS || tile == EMPTY)
    );
}

#[test]
fn pieces_of_an_upper_layer_straddle_chunks_and_keep_their_footing() {
    let wide = world().window([-64, 0, 0], [160, 40, 1]).unwrap();
    check(&wide);
    let trees = wide.upper_layers()[0].pieces();
    assert!(trees.iter().all(|tree| (0..=37).contains(&tree.at[1])));
    assert!(trees.iter().filter(|tree| tree.at[0] % 32 >= 30).count() > 2, "{}", trees.len());

    let chunk = world().chunk([1, 0, 0]).unwrap();
    for (whole, part) in wide.layers().zip(chunk.layers()) {
        let same = |[x, y, z]: [u32; 3]| part.tile_at([x, y, z]) == whole.tile_at([x + 96, y, z]);
        assert!(part.grid().shape().unwrap().positions().all(same));
    }
}

#[test]
fn a_chunk_fits_an_edited_neighbour_in_every_layer() {
    let world = world();
    let own = world.chunk([0; 3]).unwrap();
    let flood =
        |layer: &Map, tile| Map::new(own.grid(), layer.rules().clone(), vec![tile; 32 * 40]);
    let cleared = flood(&own.upper_layers()[0], EMPTY).unwrap();
    let flooded = flood(&own, SEA).unwrap().with_upper_layers(vec![cleared]).unwrap();
    let has_cut_tree = |&x: &i64| {
        let chunk = world.chunk([x, 0, 0]).unwrap();
        chunk.upper_layers()[0].pieces().iter().any(|tree| tree.at[0] < 0)
    };
    let x = (0..20).find(has_cut_tree).unwrap();
    let mended = world.chunk_against([x, 0, 0], &[([x - 1, 0, 0], &flooded)], 4).unwrap();
    check(&mended.map);
    assert!(!mended.changed.is_empty());
    assert!(mended.map.upper_layers()[0].pieces().iter().all(|tree| tree.at[0] >= 0));
}
