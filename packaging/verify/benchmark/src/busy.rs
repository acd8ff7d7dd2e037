//! The mannequin with many features on.

use std::path::Path;

use rigsmith_core::internal::document::MANNEQUIN;
use rigsmith_core::internal::gltf::Document;
use rigsmith_core::internal::grip::HandPose;
use rigsmith_core::internal::model::SIDES;
use rigsmith_core::{ContactLimb, Hit, Inputs, Instance, Side, Speech, Target, Transform};
use rigsmith_studio::glb::Writer;
use rigsmith_studio::grip_search::Region;
use rigsmith_studio::project::{Library, Project};
use serde_json::{Value, json};

use crate::Failure;
use crate::scene::DT;

const SLOPE: [f32; 3] = [0.1, 1.0, 0.2];
const LOOK: [f32; 3] = [1.0, 1.7, 2.0];
const PONYTAIL_BONES: usize = 6;
/// A walker goes round a circle of this radius, in metres.
const CIRCLE: f32 = 20.0;

#[derive(Clone)]
pub struct Busy {
    pub instance: Instance,
    pub inputs: Inputs,
    /// How far round it has come, in radians, if it walks.
    angle: Option<f32>,
}

impl Busy {
    /// In a blend of two gaits on a slope, it holds a mug steady while it looks, breathes, gestures, nods, speaks, smiles
    /// and blinks, under an override and a layer.
    pub fn everything_on() -> Result<Self, Failure> {
        let mut project = with_everything(MANNEQUIN)?;
        set(&mut project, json!({"contact.feet.followGround": true, "contact.feet.plant": true}))?;
        let mut inputs = Inputs::new();
        SIDES.into_iter().for_each(|side| _ = inputs.set_floor(ContactLimb::Foot(side), [0.0; 3], SLOPE, 1.0));
        Self { instance: project.solver().instance(), inputs, angle: None }.start()
    }

    /// The same, but it walks over the slope with placed feet and their events, and carries the mug. It also has a
    /// ponytail, twist bones and a constraint.
    pub fn with_placement_and_more() -> Result<Self, Failure> {
        let folder = tempfile::tempdir()?;
        let model = folder.path().join("mannequin.glb");
        write_with_more_bones(&model)?;
        let mut project = with_everything(&model.to_string_lossy())?;
        project.propose_carry("mug", None);
        let ponytail: Vec<_> = (0..PONYTAIL_BONES).map(|index| format!("hair {index}")).collect();
        let twist = |side: &str| json!({"bone": format!("{side} roll"), "segment": format!("{side}LowerArm")});
        let settings = json!({
            "placement.enabled": true,
            "events.feet": true,
            "springs": {"enabled": true, "chains": {"ponytail": {"bones": ponytail}}},
            "twist": {"enabled": true, "bones": {"left": twist("left"), "right": twist("right")}},
            "constraints": {"enabled": true, "bones": {"pad": {"bone": "pad", "source": "leftUpperArm"}}},
        });
        set(&mut project, settings)?;
        if let Some(problem) = project.solver().problems().first() {
            return Err(problem.to_string().into());
        }
        Self { instance: project.solver().instance(), inputs: Inputs::new(), angle: Some(0.0) }.start()
    }

    fn start(mut self) -> Result<Self, Failure> {
        let calls = [
            self.instance.speak(&Speech::from_text(&"all of it at once ".repeat(2000)), 0.0),
            self.instance.play("move"),
            self.instance.set_grip_weight("mug", 1.0, 0.0),
            self.instance.gesture("wave-left", u32::MAX),
            self.instance.nod(u32::MAX, 8.0, 1.0),
            self.instance.set_emotion("happy", 0.8, 0.0),
            self.instance.set_layer_parameter("frown", 1.0),
            self.inputs
                .set_gaze(Some(if self.angle.is_some() { Target::Local(LOOK) } else { Target::World(LOOK) }), 1.0),
        ];
        (0..60).for_each(|_| self.update());
        if calls.contains(&false) { Err(format!("a feature is not on: {calls:?}").into()) } else { Ok(self) }
    }

    /// A walker's frame includes moving its root and answering its rays, both with a formula.
    pub fn update(&mut self) {
        let Some(angle) = &mut self.angle else { return self.instance.update(DT, &self.inputs) };
        let on_slope = |x: f32, z: f32| [x, -(SLOPE[0] * x + SLOPE[2] * z), z];
        *angle = (*angle + self.instance.clip_velocity()[2] * DT / CIRCLE) % std::f32::consts::TAU;
        let (sine, cosine) = angle.sin_cos();
        self.inputs.set_root(Transform {
            translation: on_slope(CIRCLE * (1.0 - cosine), CIRCLE * sine),
            rotation: glam::Quat::from_rotation_y(*angle).to_array(),
            ..Transform::IDENTITY
        });
        self.instance.update(DT, &self.inputs);
        self.instance.cast_probes(&self.inputs, |probe| {
            let [x, _, z] = probe.origin();
            Some(Hit::new(on_slope(x, z), SLOPE))
        });
    }
}

fn set(project: &mut Project, settings: Value) -> Result<(), Failure> {
    for (path, value) in settings.as_object().into_iter().flatten() {
        project.rig.set(path, value.clone())?;
    }
    Ok(())
}

fn with_everything(model: &str) -> Result<Project, Failure> {
    let (mut project, _) = Project::import(model, Library::new(rigsmith_assets::builtin))?;
    let mug = project.add_posable("builtin:mug")?;
    let fitter = project.fitter(&mug, Side::Right, HandPose::Power, None)?;
    let fits = project.find_grips(&mug, &fitter, Region::Anywhere, &|_| true)?;
    project.store_grip("mug", &mug, &fitter, &fits[0]);
    project.rig.grips.values_mut().for_each(|grip| grip.carry = None);
    let gaits = json!([{"source": "walk"}, {"source": "run", "at": [1, 0]}]);
    let settings = json!({
        "motion.actions.move": {"kind": "blend1d", "amount": 0.4, "inputs": gaits},
        "motion.overrides.tilt": {"weight": 0.5, "bones": {"head": {"turn": [0, 0, 15]}}},
        "motion.texture.enabled": true,
        "hold.enabled": true,
        "hold.rightHand.weight": 1,
        "contact.feet.enabled": true,
        "face.enabled": true,
        "layers.entries": [{"name": "frown", "targets": [{"shape": "browDownLeft", "pin": true}]}],
    });
    set(&mut project, settings)?;
    Ok(project)
}

fn write_with_more_bones(path: &Path) -> Result<(), Failure> {
    let mut document = Document::parse(&rigsmith_assets::mannequin(), None)?;
    let nodes = document.json["nodes"].as_array_mut().ok_or("the mannequin has no nodes")?;
    let mut add = |name: &str, parent: &str, translation: [f32; 3]| {
        let index = nodes.len();
        nodes.push(json!({"name": name, "translation": translation, "children": []}));
        let parent = nodes.iter_mut().find(|node| node["name"] == parent);
        parent.and_then(|parent| parent["children"].as_array_mut()).map(|children| children.push(index.into()))
    };
    let mut added = vec![
        add("left roll", "leftLowerArm", [0.1, 0.0, 0.0]),
        add("right roll", "rightLowerArm", [-0.1, 0.0, 0.0]),
        add("pad", "leftShoulder", [0.1, 0.05, 0.0]),
        add("hair 0", "head", [0.0, 0.1, -0.12]),
    ];
    for index in 1..PONYTAIL_BONES {
        added.push(add(&format!("hair {index}"), &format!("hair {}", index - 1), [0.0, -0.06, -0.02]));
    }
    if added.contains(&None) {
        return Err("the mannequin lacks a bone".into());
    }
    Ok(std::fs::write(path, Writer::new(&document)?.finish())?)
}
