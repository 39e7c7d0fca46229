//! An endless coast to fly over with the arrow keys.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use wfc_bevy_example::{Ground, Player, Terrain};
use wfc_kit::formats::{Model, ReadOptions};

const PIXELS_PER_CELL: f32 = 16.0;
const CELLS_PER_SECOND: f32 = 40.0;

fn main() -> Result<AppExit> {
    let rules = concat!(env!("CARGO_MANIFEST_DIR"), "/../coast.toml");
    let terrain = Terrain::new(Model::read(rules, &ReadOptions::default())?, 42)?;
    Ok(App::new()
        .add_plugins((DefaultPlugins.set(ImagePlugin::default_nearest()), wfc_bevy_example::plugin))
        .insert_resource(terrain)
        .add_systems(Startup, spawn_player)
        .add_systems(Update, (move_player, show_new_chunks))
        .run())
}

fn spawn_player(mut commands: Commands) {
    let zoom = OrthographicProjection {
        scale: 1.0 / PIXELS_PER_CELL,
        ..OrthographicProjection::default_2d()
    };
    commands.spawn((
        Player,
        Sprite::from_color(Color::srgb(0.9, 0.1, 0.2), Vec2::ONE),
        Transform::from_xyz(0.0, 0.0, 1.0),
        children![(Camera2d, Projection::Orthographic(zoom), Msaa::Off)],
    ));
}

fn move_player(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    mut player: Single<&mut Transform, With<Player>>,
) {
    let held = |key| f32::from(keys.pressed(key));
    let east = held(KeyCode::ArrowRight) - held(KeyCode::ArrowLeft);
    let north = held(KeyCode::ArrowUp) - held(KeyCode::ArrowDown);
    let heading = Vec3::new(east, north, 0.0).normalize_or_zero();
    player.translation += heading * CELLS_PER_SECOND * time.delta_secs();
}

fn show_new_chunks(
    mut commands: Commands,
    terrain: Res<Terrain>,
    mut images: ResMut<Assets<Image>>,
    chunks: Query<(Entity, &Ground), Added<Ground>>,
) {
    for (entity, Ground { picture, .. }) in &chunks {
        let image = images.add(Image::new(
            Extent3d { width: picture.width(), height: picture.height(), depth_or_array_layers: 1 },
            TextureDimension::D2,
            picture.to_vec(),
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::RENDER_WORLD,
        ));
        let sprite = Sprite { image, custom_size: Some(terrain.chunk_size()), ..default() };
        // The chunk may be unloaded in this same frame.
        commands.entity(entity).try_insert(sprite);
    }
}
