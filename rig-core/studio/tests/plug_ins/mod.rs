//! What an engine's plug-in needs of the runtime, on an export with every feature on.

mod batch;
mod detail;
mod export;
mod ids;
mod reload;
mod saved_state;

use std::sync::LazyLock;

use glam::Vec3A;
use rigsmith_core::{Instance, Side, Solver, Speech, Transform};
use rigsmith_studio::project::Project;
use serde_json::json;

use crate::carry::GRIP;
use crate::placement::{Game, Level};

const ADDED_LAYERS: &str =
    r#"{"name": "mod", "entries": [{"name": "Brow", "targets": [{"shape": "browInnerUp", "value": 1}]}]}"#;

/// The files of an export.
pub struct Export {
    pub rig: Vec<u8>,
    pub clips: Vec<u8>,
    pub model: Vec<u8>,
}

impl Export {
    fn of(project: &Project) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = project.export(folder.path()).unwrap().remove(0);
        let read = |file: &str| std::fs::read(folder.path().join(file)).unwrap();
        let rig = std::fs::read(&path).unwrap();
        let clips = read(&Solver::clip_data_file(&rig).unwrap());
        Self { model: read(Solver::load(&path).unwrap().model_file().unwrap()), rig, clips }
    }

    pub fn load(&self) -> Solver {
        Solver::from_export(&self.rig, &self.clips).unwrap()
    }
}

pub static EXPORT: LazyLock<Export> = LazyLock::new(|| {
    let mut project = crate::carry::rifleman();
    let rig = &mut project.rig;
    (rig.hold.enabled, rig.contact.feet.enabled, rig.placement.enabled) = (true, true, true);
    (rig.face.enabled, rig.events.feet, rig.motion.texture.enabled) = (true, true, true);
    let inputs = crate::motion::inputs(&["walk", "run"]);
    let fingertip = json!({"bones": ["leftLittleDistal"], "tip": [0.1, 0, 0]});
    for (path, value) in [
        ("motion.parameters", json!({"speed": {"max": 1}})),
        ("motion.actions", json!({"move": {"kind": "blend1d", "parameter": "speed", "inputs": inputs}})),
        ("motion.overrides", json!({"tilt": {"weight": 0, "bones": {"head": {"turn": [0, 0, 15]}}}})),
        ("springs", json!({"enabled": true, "chains": {"fingertip": fingertip}})),
        ("layers.entries", json!([{"name": "Puff", "targets": [{"shape": "cheekPuff", "value": 1}]}])),
    ] {
        rig.set(path, value).unwrap();
    }
    Export::of(&project)
});

/// A character on the stairs, in the middle of all that a game can ask for.
fn busy<'a>(solver: &Solver, stairs: &'a Level) -> Game<'a> {
    let mut game = Game::new(solver, "move", stairs);
    let hero = &mut game.hero;
    hero.add_layers(ADDED_LAYERS).unwrap();
    assert!(hero.set_layer_parameter("Brow", 1.0) && hero.set_layer_parameter("Puff", 1.0));
    assert!(hero.set_blend_parameter("speed", 0.2) && hero.set_grip_weight(GRIP, 1.0, 0.5));
    assert!(hero.set_emotion("happy", 0.7, 5.0) && hero.set_override_weight("tilt", 1.0, 5.0));
    assert!(hero.speak(&Speech::from_text(&"Hello there. ".repeat(8)), 0.0) && hero.nod(12, 10.0, 2.0));
    assert!(hero.add_effector(solver.role_bone("leftLowerArm").unwrap(), 0.3));
    hero.set_hand_weight(Side::Right, 0.5, 0.0);
    hero.set_blink_seed(7);
    game.inputs.set_look_at(Some([2.0, 1.6, 4.0]), 1.0);
    game.run_for(2.0, Vec3A::Z);
    game
}

/// All that a game shows of a frame.
fn shown(hero: &Instance) -> (Vec<Transform>, Vec<f32>) {
    ((0..).map_while(|bone| hero.local(bone)).collect(), hero.shape_weights().to_vec())
}

fn shape(solver: &Solver, name: &str) -> usize {
    solver.shape_names().position(|(_, shape)| shape == name).unwrap()
}
