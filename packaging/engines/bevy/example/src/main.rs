//! Characters exported from Rigsmith walk round a level with stairs.
//!
//!     cargo run -p walk -- FOLDER/NAME.rig.json [ACTION] [SCREENSHOT.png]
//!
//! Export again while it runs, and they go on with the new rig.

mod level;
mod screenshot;

use std::f32::consts::TAU;
use std::path::{PathBuf, absolute};

use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy_rigsmith::runtime::Hit;
use bevy_rigsmith::{Character, CharacterEvent, CharacterReady, Rig, RigsmithPlugin};

use level::Level;

const USAGE: &str = "usage: walk FOLDER/NAME.rig.json [ACTION] [SCREENSHOT.png]";
/// Of the circle that they walk, in metres.
const RADIUS: f32 = 3.0;
/// Where each starts, in turns from the top of the stairs.
const STARTS: [f32; 3] = [-0.19, -0.06, 0.4];
/// The highest step that a walker takes, in metres.
const STEP_HEIGHT: f32 = 0.3;

#[derive(Resource)]
struct Export {
    rig: String,
    model: String,
    action: String,
}

/// How far round the circle it is, in radians.
#[derive(Component)]
struct Walker(f32);

fn main() -> Result<AppExit, &'static str> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().and_then(|path| absolute(path).ok()).ok_or(USAGE)?;
    let (folder, rig) = path.parent().zip(path.file_name()).ok_or(USAGE)?;
    let rig = rig.to_string_lossy().into_owned();
    let model = format!("{}.glb", rig.strip_suffix(".rig.json").ok_or(USAGE)?);
    let action = arguments.next().unwrap_or_else(|| "walk".to_owned());

    let mut app = App::new();
    let assets = AssetPlugin { file_path: folder.display().to_string(), ..default() };
    // Otherwise a screenshot lacks whatever still waits for its shaders.
    let render = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
    app.add_plugins(DefaultPlugins.set(assets).set(render))
        .add_plugins(RigsmithPlugin)
        .insert_resource(Export { rig, model, action })
        .add_systems(Startup, (level::spawn_level, spawn_camera, spawn_walkers))
        .add_systems(Update, ((place_feet, walk).chain(), log_events))
        .add_observer(equip);
    if let Some(file) = arguments.next() {
        screenshot::take_on_the_stairs(&mut app, PathBuf::from(file));
    }
    Ok(app.run())
}

fn spawn_camera(mut commands: Commands) {
    let place = Transform::from_xyz(-1.2, 2.1, 7.6).looking_at(Vec3::new(-0.8, 1.15, RADIUS), Vec3::Y);
    commands.spawn((Camera3d::default(), place));
}

fn spawn_walkers(mut commands: Commands, assets: Res<AssetServer>, export: Res<Export>) {
    for start in STARTS {
        commands.spawn((
            WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset(export.model.clone()))),
            Character::new(assets.load(&export.rig)).playing(&export.action),
            Walker(start * TAU),
        ));
    }
}

/// Tells a character that this game moves it, and puts the rig's first prop in its hand.
fn equip(
    ready: On<CharacterReady>,
    mut characters: Query<&mut Character>,
    rigs: Res<Assets<Rig>>,
    assets: Res<AssetServer>,
    mut commands: Commands,
) -> Result {
    let mut character = characters.get_mut(ready.entity)?;
    if let Some(instance) = character.instance_mut() {
        instance.set_root_motion_applied(false);
        instance.set_speed_factor_applied(true);
    }
    if let Some(rig) = rigs.get(character.rig())
        && let Some(grip) = rig.solver().ok().and_then(|solver| solver.grip_names().next())
        && let Some(file) = rig.prop_path(grip)
    {
        let prop = commands.spawn(WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset(file)))).id();
        character.hold(grip, prop, 0.0);
    }
    Ok(())
}

fn place_feet(mut characters: Query<&mut Character>, mut level: Level) {
    for mut character in &mut characters {
        character.cast_probes(|ray, length| {
            let hit = level.cast(ray, length)?;
            Some(Hit::new(hit.point.into(), hit.normal.into()))
        });
    }
}

/// A character controller with nothing to it: the root jumps up each step, and the rig makes a climb of that.
fn walk(mut walkers: Query<(&mut Walker, &mut Character, &mut Transform)>, mut level: Level, time: Res<Time>) {
    for (mut walker, mut character, mut transform) in &mut walkers {
        if let Some(instance) = character.instance() {
            let by_root_motion = Vec3::from(instance.root_motion().translation).length();
            let by_stride = Vec3::from(instance.clip_velocity()).length() * instance.speed_factor() * time.delta_secs();
            walker.0 += if by_root_motion > 0.0 { by_root_motion } else { by_stride } / RADIUS;
            if instance.action_progress() > 1.0 && STARTS.iter().any(|start| start * TAU == walker.0) {
                warn_once!("The character does not travel. Name a walk, and switch on foot placement in the rig.");
            }
        }
        let on_circle = Quat::from_rotation_y(walker.0) * Vec3::Z * RADIUS;
        let ground = level.cast(Ray3d::new(on_circle.with_y(level::TOP + STEP_HEIGHT), Dir3::NEG_Y), f32::MAX);
        transform.translation = ground.map_or(on_circle, |hit| hit.point);
        // A glTF character faces +Z.
        transform.rotation = Quat::from_rotation_y(walker.0 + TAU / 4.0);
        character.inputs.set_look_at(Some(level::LAMP.into()), 0.7);
    }
}

fn log_events(mut events: MessageReader<CharacterEvent>) {
    for event in events.read() {
        debug!("{event:?}");
    }
}
