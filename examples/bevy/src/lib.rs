//! Streams the chunks of an endless world around a player, on Bevy's task pool.
//!
//! Insert a [`Terrain`], add [`plugin`], and spawn a [`Player`]. Each chunk near the player is an
//! entity with a [`Chunk`], which gains its [`Ground`] a few frames later.

use std::collections::HashSet;
use std::sync::Arc;

use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
// By name, since both preludes have a `World`.
use wfc_kit::formats::{Model, Picture};
use wfc_kit::prelude::{Map, World as WfcWorld};

/// Chunks this far from the player's are made.
pub const LOAD_DISTANCE: u32 = 2;
/// Chunks are kept a little further, so that pacing over a chunk's edge makes none twice.
pub const KEEP_DISTANCE: u32 = LOAD_DISTANCE + 1;

/// Adds the systems that load and unload chunks.
pub fn plugin(app: &mut App) {
    app.add_systems(Update, (unload_far_chunks, start_near_chunks, finish_chunks).chain());
}

/// The rules and their world, which all tasks share. One of Bevy's units is one cell.
#[derive(Resource, Clone)]
pub struct Terrain {
    model: Model,
    world: Arc<WfcWorld>,
}

/// Chunks are loaded around the entity that has this.
#[derive(Component)]
#[require(Transform)]
pub struct Player;

/// A chunk's coordinates. Their y grows south, where Bevy's grows up the screen.
#[derive(Component, Clone, Copy)]
pub struct Chunk(pub IVec2);

/// A finished chunk.
#[derive(Component)]
pub struct Ground {
    /// The tiles, for collisions and the like.
    pub map: Map,
    /// Their art.
    pub picture: Picture,
}

/// A chunk that is being made. Despawning it cancels a task that has not started.
#[derive(Component)]
struct Pending(Task<Result<Ground>>);

impl Terrain {
    /// The world of these rules and this seed.
    pub fn new(model: Model, seed: u64) -> Result<Self> {
        let world = model.plan_world([None; 3])?.builder(seed)?.build()?;
        Ok(Self { model, world: Arc::new(world) })
    }

    /// A chunk's width and height.
    pub fn chunk_size(&self) -> Vec2 {
        let [width, height, _] = self.world.chunk_size();
        UVec2::new(width, height).as_vec2()
    }

    fn chunk_under(&self, transform: &Transform) -> IVec2 {
        let cell = Vec2::new(transform.translation.x, -transform.translation.y);
        (cell / self.chunk_size()).floor().as_ivec2()
    }

    fn centre_of(&self, chunk: IVec2) -> Transform {
        let cell = (chunk.as_vec2() + 0.5) * self.chunk_size();
        Transform::from_xyz(cell.x, -cell.y, 0.0)
    }

    fn make(&self, chunk: IVec2) -> Result<Ground> {
        let map = self.world.chunk([chunk.x.into(), chunk.y.into(), 0])?;
        Ok(Ground { picture: self.model.draw(&map)?, map })
    }
}

/// A chunk depends only on the rules, the seed and its place, so it comes back the same.
fn unload_far_chunks(
    mut commands: Commands,
    terrain: Res<Terrain>,
    player: Single<&Transform, With<Player>>,
    chunks: Query<(Entity, &Chunk)>,
) {
    let centre = terrain.chunk_under(&player);
    for (entity, chunk) in &chunks {
        if chunk.0.chebyshev_distance(centre) > KEEP_DISTANCE {
            commands.entity(entity).despawn();
        }
    }
}

fn start_near_chunks(
    mut commands: Commands,
    terrain: Res<Terrain>,
    player: Single<&Transform, With<Player>>,
    chunks: Query<&Chunk>,
) {
    let centre = terrain.chunk_under(&player);
    let present: HashSet<IVec2> = chunks.iter().map(|chunk| chunk.0).collect();
    let reach = -(LOAD_DISTANCE as i32)..=LOAD_DISTANCE as i32;
    let mut missing: Vec<IVec2> = (reach.clone())
        .flat_map(|y| reach.clone().map(move |x| centre + IVec2::new(x, y)))
        .filter(|chunk| !present.contains(chunk))
        .collect();
    missing.sort_by_key(|chunk| chunk.distance_squared(centre));

    for chunk in missing {
        let shared = terrain.clone();
        let task = AsyncComputeTaskPool::get().spawn(async move { shared.make(chunk) });
        commands.spawn((Chunk(chunk), terrain.centre_of(chunk), Pending(task)));
    }
}

fn finish_chunks(mut commands: Commands, mut pending: Query<(Entity, &mut Pending)>) -> Result {
    for (entity, mut task) in &mut pending {
        if let Some(ground) = check_ready(&mut task.0) {
            commands.entity(entity).remove::<Pending>().insert(ground?);
        }
    }
    Ok(())
}
