//! The example's logic, with no window.

use std::collections::HashMap;

use bevy::prelude::*;
use wfc_bevy_example::{Chunk, Ground, KEEP_DISTANCE, LOAD_DISTANCE, Player, Terrain};
use wfc_kit::formats::{Model, ReadOptions};
use wfc_kit::jobs::WorldWindow;
use wfc_kit::prelude::Map;

const SEED: u64 = 42;

fn coast() -> Model {
    let rules = concat!(env!("CARGO_MANIFEST_DIR"), "/../coast.toml");
    Model::read(rules, &ReadOptions::default()).unwrap()
}

/// Puts the player at a point, runs frames until no chunk is pending, and returns the chunks.
fn visit(app: &mut App, player: Entity, x: f32, y: f32) -> HashMap<IVec2, Map> {
    app.world_mut().entity_mut(player).insert(Transform::from_xyz(x, y, 0.0));
    let mut chunks = app.world_mut().query::<(&Chunk, Option<&Ground>)>();
    loop {
        app.update();
        let all = chunks.iter(app.world()).map(|(at, ground)| Some((at.0, ground?.map.clone())));
        if let Some(finished) = all.collect() {
            return finished;
        }
    }
}

#[test]
fn chunks_follow_the_player_and_come_back_the_same() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, wfc_bevy_example::plugin));
    app.insert_resource(Terrain::new(coast(), SEED).unwrap());
    let player = app.world_mut().spawn(Player).id();
    let side = 2 * LOAD_DISTANCE as usize + 1;

    let home = visit(&mut app, player, 1.0, -1.0);
    assert_eq!(home.len(), side * side);
    let job = WorldWindow { size: [32, 32, 1], seed: SEED, ..default() };
    assert_eq!(home[&IVec2::ZERO].tiles(), job.run(&coast()).unwrap().0.tiles());

    let next_door = visit(&mut app, player, 33.0, -1.0);
    assert_eq!(next_door.len(), side * (side + 1), "one column is added, and none is dropped");

    let away = visit(&mut app, player, -3200.0, 320.0);
    assert_eq!(away.len(), side * side);
    assert!(away.keys().all(|at| at.chebyshev_distance(IVec2::new(-100, -10)) <= KEEP_DISTANCE));

    assert_eq!(visit(&mut app, player, 1.0, -1.0), home);
}
