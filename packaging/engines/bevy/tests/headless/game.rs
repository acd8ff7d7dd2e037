//! A Bevy app whose time passes only when a test says so.

use std::io::Write;
use std::sync::{Mutex, Once};
use std::time::{Duration, Instant};

use bevy_animation::graph::{AnimationGraph, AnimationGraphHandle};
use bevy_animation::{AnimationClip, AnimationPlayer, AnimationPlugin};
use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::{AssetPlugin, AssetServer, Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_gltf::{Gltf, GltfPlugin};
use bevy_image::{CompressedImageFormatSupport, CompressedImageFormats, ImagePlugin};
use bevy_log::{Level, tracing_subscriber};
use bevy_math::Vec3;
use bevy_mesh::MeshPlugin;
use bevy_rigsmith::runtime::Instance;
use bevy_rigsmith::{Character, RigsmithPlugin};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use bevy_world_serialization::{WorldAssetRoot, WorldSerializationPlugin};

use crate::export::{Export, FPS, MODEL, RIG};

/// After this, a test that waits for files has hung.
const PATIENCE: Duration = Duration::from_secs(300);

static LOG: Mutex<Vec<u8>> = Mutex::new(Vec::new());

struct LogWriter;

impl Write for LogWriter {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        eprint!("{}", String::from_utf8_lossy(bytes));
        LOG.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// The warnings and errors in Bevy's log that have this text.
pub fn logged(text: &str) -> Vec<String> {
    String::from_utf8_lossy(&LOG.lock().unwrap()).lines().filter(|line| line.contains(text)).map(Into::into).collect()
}

pub struct Game<'a> {
    pub app: App,
    pub export: &'a Export,
    /// Kept loaded, since a second load of a file respawns its models.
    files: Vec<Handle<Gltf>>,
}

impl<'a> Game<'a> {
    pub fn new(export: &'a Export) -> Self {
        Self::with(export, false, GltfPlugin::default())
    }

    pub fn with(export: &'a Export, watches_files: bool, gltf: GltfPlugin) -> Self {
        static START_LOG: Once = Once::new();
        START_LOG.call_once(|| {
            tracing_subscriber::fmt().with_max_level(Level::WARN).with_ansi(false).with_writer(|| LogWriter).init();
        });
        let assets = AssetPlugin {
            file_path: export.assets().display().to_string(),
            watch_for_changes_override: Some(watches_files),
            ..AssetPlugin::default()
        };
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin, assets, WorldSerializationPlugin))
            .add_plugins((ImagePlugin::default(), MeshPlugin, gltf, AnimationPlugin, RigsmithPlugin))
            .insert_resource(CompressedImageFormatSupport(CompressedImageFormats::NONE));
        app.finish();
        app.cleanup();
        Self { app, export, files: Vec::new() }
    }

    pub fn server(&self) -> &AssetServer {
        self.app.world().resource()
    }

    pub fn model(&self, file: &str) -> WorldAssetRoot {
        WorldAssetRoot(self.server().load(format!("{}#Scene0", self.export.asset(file))))
    }

    pub fn new_character(&self) -> Character {
        Character::new(self.server().load(self.export.asset(RIG)))
    }

    /// Spawns it on the export's model, and waits for its first frame.
    pub fn start(&mut self, character: Character) -> Entity {
        self.start_at(character, Transform::IDENTITY)
    }

    pub fn start_at(&mut self, character: Character, place: Transform) -> Entity {
        let entity = self.spawn((self.model(MODEL), character, place));
        self.wait_until(|game| game.get::<Character>(entity).instance().is_some());
        entity
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    pub fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed() < PATIENCE, "it never happened");
            std::thread::sleep(Duration::from_millis(10));
            self.update(0.0);
        }
    }

    pub fn update(&mut self, seconds: f32) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(seconds)));
        self.app.update();
    }

    pub fn run_frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.update(1.0 / FPS));
    }

    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.app.world().get(entity).unwrap()
    }

    pub fn get_mut<C: Component<Mutability = bevy_ecs::component::Mutable>>(&mut self, entity: Entity) -> &mut C {
        self.app.world_mut().get_mut::<C>(entity).unwrap().into_inner()
    }

    pub fn character(&mut self, entity: Entity) -> &mut Character {
        self.get_mut(entity)
    }

    pub fn instance(&mut self, entity: Entity) -> &mut Instance {
        self.character(entity).instance_mut().unwrap()
    }

    pub fn bone(&self, character: Entity, name: &str) -> Entity {
        self.get::<Character>(character).bone(name).unwrap()
    }

    pub fn position(&self, entity: Entity) -> Vec3 {
        self.get::<GlobalTransform>(entity).translation()
    }

    /// Parents first, and in the same order for any two models with the same nodes.
    pub fn descendants(&self, entity: Entity) -> Vec<Entity> {
        let children = self.app.world().get::<Children>(entity).into_iter().flatten();
        children.flat_map(|&child| [vec![child], self.descendants(child)].concat()).collect()
    }

    /// Where everything under an entity is.
    pub fn pose(&self, entity: Entity) -> Vec<GlobalTransform> {
        self.descendants(entity).into_iter().map(|node| *self.get(node)).collect()
    }

    /// The clip of this name in a file, or with `None` its last. Call it before spawning the file's model.
    pub fn clip(&mut self, file: &str, name: Option<&str>) -> Handle<AnimationClip> {
        let gltf: Handle<Gltf> = self.server().load(self.export.asset(file));
        self.wait_until(|game| game.server().is_loaded_with_dependencies(&gltf));
        self.files.push(gltf.clone());
        let gltf = self.app.world().resource::<Assets<Gltf>>().get(&gltf).unwrap();
        name.map_or(gltf.animations.last(), |name| gltf.named_animations.get(name)).unwrap().clone()
    }

    /// Has Bevy play a clip once on a model, from the next frame.
    pub fn animate(&mut self, model: Entity, clip: Handle<AnimationClip>) {
        self.wait_until(|game| !game.descendants(model).is_empty());
        let (graph, node) = AnimationGraph::from_clip(clip);
        let graph = self.app.world_mut().resource_mut::<Assets<AnimationGraph>>().add(graph);
        // Bevy takes a new graph up over two frames.
        (0..2).for_each(|_| self.update(0.0));
        for entity in self.descendants(model) {
            let mut entity = self.app.world_mut().entity_mut(entity);
            if let Some(mut player) = entity.get_mut::<AnimationPlayer>() {
                player.play(node);
                entity.insert(AnimationGraphHandle(graph.clone()));
            }
        }
    }
}

/// The furthest that two poses are apart. A node is also measured 10 cm along its axes, so that a wrong turn shows.
pub fn gap(a: &[GlobalTransform], b: &[GlobalTransform], units_a_metre: f32) -> f32 {
    assert_eq!(a.len(), b.len());
    let levers = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z].map(|axis| 0.1 * units_a_metre * axis);
    let point = |node: &GlobalTransform, lever| node.translation() + node.rotation() * lever;
    let gaps = a.iter().zip(b).flat_map(|(a, b)| levers.map(|lever| point(a, lever).distance(point(b, lever))));
    gaps.inspect(|gap| assert!(gap.is_finite())).fold(0.0, f32::max) / units_a_metre
}
