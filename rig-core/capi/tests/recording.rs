//! One run with everything switched on, recorded from the editor's preview as the calls that a game would make.
//!
//! A call is a line: a verb, a name and seven numbers, with tabs between them. Each language has a player of these.

use glam::{Affine3A, Mat4, Vec3A};
use rigsmith_core::internal::api::floor_of;
use rigsmith_core::internal::document::{Cue, CueKind};
use rigsmith_core::internal::model::frame_times;
use rigsmith_core::{ContactLimb, Instance, Side, Solver};
use rigsmith_studio::project::Project;
use rigsmith_studio::scene::Preview;
use serde_json::json;

use crate::support::SAMPLE;

/// The editor's own rate. Every cue is on one of its frames.
pub const FPS: f32 = 60.0;
/// In the order of the ABI's constants.
pub const LIMBS: [ContactLimb; 4] = [
    ContactLimb::Foot(Side::Left),
    ContactLimb::Foot(Side::Right),
    ContactLimb::Hand(Side::Left),
    ContactLimb::Hand(Side::Right),
];

/// A walk over a hill and past a table, with a cue of every kind.
pub fn project() -> Project {
    let cues = json!([
        {"time": 0.25, "kind": "look", "target": [3, 1.8, 5]},
        {"time": 0.25, "kind": "holdWeight", "name": "left"},
        {"time": 0.5, "kind": "grip", "name": "sword"},
        {"time": 1.5, "kind": "nod"},
        {"time": 1.75, "kind": "point", "target": [2, 2.5, 7]},
        {"time": 2.0, "kind": "gesture", "name": "chop"},
        {"time": 2.5, "kind": "override", "name": "tilt"},
        {"time": 3.0, "kind": "shake"},
        {"time": 3.25, "kind": "point", "target": [2, 2.5, 7], "value": 0},
        {"time": 3.5, "kind": "action", "name": "move-aim"},
        {"time": 3.75, "kind": "aim", "target": [-2, 2, 9]},
        {"time": 4.5, "kind": "parameter", "name": "speed", "value": 1.4},
        {"time": 5.0, "kind": "look", "target": [-4, 1.5, 3]},
    ]);
    let surfaces = json!([
        {"kind": "floor"},
        {"kind": "hill", "place": {"position": [0, 0, 4]}, "size": [1.6, 0.4, 3.6]},
        {"kind": "table", "place": {"position": [0.5, 0, 0.6]}, "size": [0.6, 0.85, 1.2]},
    ]);
    let scene = json!({
        "clip": "move", "travel": 8, "surfaces": surfaces, "cues": cues,
        "face": {"emotions": {"happy": 0.8}, "line": "The same pose, wherever it runs."},
        "layers": {"values": {"Red": 1}, "touch": [0, 1.6, 1.5]},
    });
    let reach = json!({"position": [0.3, 1.0, 0.3], "reachTranslation": 0.2, "pull": 0.5});
    let switches = ["feet.plant", "feet.digitContact", "hands.enabled", "hands.digitContact"];
    let switches = switches.map(|key| format!("contact.{key}")).into_iter().chain(["motion.gaze.orientation".into()]);
    let mut project = SAMPLE.clone();
    switches.for_each(|path| project.rig.set(&path, json!(true)).unwrap());
    // The calls give each limb its plane, as the preview does with placement off. They have no answers to probes.
    project.rig.set("placement.enabled", json!(false)).unwrap();
    project.rig.set("reach.leftHand", reach).unwrap();
    project.rig.set("scene", scene).unwrap();
    project
}

/// A frame as the players write it: each bone's matrix by columns, then each shape's weight.
pub fn frame_of(solver: &Solver, instance: &Instance) -> Vec<f32> {
    let matrices = (0..solver.bone_count()).flat_map(|bone| instance.model_matrix(bone).unwrap());
    matrices.chain(instance.shape_weights().iter().copied()).collect()
}

#[derive(Default)]
pub struct Recording {
    pub calls: String,
    pub times: Vec<f32>,
    /// At each time, the game's root.
    pub roots: Vec<Mat4>,
    /// The editor's frames, one after another.
    pub frames: Vec<f32>,
}

impl Recording {
    /// `watch` sees the preview at each frame.
    pub fn of(project: &Project, mut watch: impl FnMut(&Preview)) -> Self {
        let (scene, solver, mut recording) = (&project.rig.scene, project.solver(), Self::default());
        let mut preview = Preview::new(project, &solver, scene).unwrap();
        recording.call("play", scene.clip.as_ref().unwrap(), &[]);
        recording.call("speak", &scene.face.line, &[]);
        scene.face.emotions.iter().for_each(|(name, &weight)| recording.call("emotion", name, &[weight]));
        scene.layers.values.iter().for_each(|(name, &value)| recording.call("layer", name, &[value]));
        recording.call("touch", "-", &scene.layers.touch.unwrap());
        recording.call("skip", "-", &[]);
        for time in frame_times(preview.duration(), FPS) {
            let dt = time - recording.times.last().unwrap_or(&0.0);
            if time > 0.0 {
                preview.advance_to(f64::from(time), dt);
            }
            recording.world(&preview);
            recording.call("update", "-", &[dt]);
            // The preview solves the frame again after its cues.
            if scene.cues.iter().filter(|cue| cue.time == time).map(|cue| recording.cue(cue)).count() > 0 {
                recording.call("update", "-", &[0.0]);
            }
            recording.call("frame", "-", &[]);
            recording.times.push(time);
            recording.frames.extend(frame_of(&solver, &preview.instance));
            watch(&preview);
        }
        recording
    }

    fn call(&mut self, verb: &str, name: &str, numbers: &[f32]) {
        let numbers: String = (0..7).map(|index| format!("\t{}", numbers.get(index).unwrap_or(&0.0))).collect();
        self.calls += &format!("{verb}\t{name}{numbers}\n");
    }

    /// Where the walk has put the character, and what its rays hit.
    fn world(&mut self, preview: &Preview) {
        let root_motion: Affine3A = preview.state().actions.root_motion.matrix(Vec3A::Y);
        let root = (preview.world_from_model() * root_motion.inverse()).translation;
        self.roots.push(Mat4::from_translation(root.into()));
        self.call("root", "-", &root.to_array());
        for (index, limb) in LIMBS.into_iter().enumerate() {
            match floor_of(&preview.inputs, limb) {
                Some(plane) => {
                    let plane = [(plane.point + root).to_array(), plane.normal.to_array()].concat();
                    self.call("floor", "-", &[&plane[..], &[index as f32]].concat());
                }
                None => self.call("air", "-", &[index as f32]),
            }
        }
    }

    fn cue(&mut self, cue: &Cue) {
        let ([x, y, z], count) = (cue.target.unwrap_or_default(), cue.count as f32);
        let (aimed, ramp, swing) =
            ([x, y, z, cue.value], [cue.value, cue.seconds], [count, cue.degrees, 1.0 / cue.seconds]);
        match cue.kind {
            CueKind::Look => self.call("look", "-", &aimed),
            CueKind::Point => self.call("point", "-", &aimed),
            CueKind::Aim => self.call("aim", "-", &aimed),
            CueKind::Gesture => self.call("gesture", &cue.name, &[count]),
            CueKind::Nod => self.call("nod", "-", &swing),
            CueKind::Shake => self.call("shake", "-", &swing),
            CueKind::HoldWeight => self.call("hold-left", "-", &ramp),
            CueKind::Grip => self.call("grip", &cue.name, &ramp),
            CueKind::Action => self.call("play", &cue.name, &[]),
            CueKind::Parameter => self.call("parameter", &cue.name, &ramp),
            CueKind::Override => self.call("override", &cue.name, &ramp),
        }
    }
}
