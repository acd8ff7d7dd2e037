//! Carries, and aims that solve for the barrel.

mod aim;
mod arms;
mod proposal;

use std::sync::LazyLock;

use glam::{Affine3A, Vec3A};
use rigsmith_core::internal::api::{bound, solver_of, state};
use rigsmith_core::internal::carry::Carry;
use rigsmith_core::internal::document::MANNEQUIN;
use rigsmith_core::internal::grip::HandPose;
use rigsmith_core::internal::model::{Role, Trs};
use rigsmith_core::{Inputs, Instance, Side};
use rigsmith_studio::grip_search::Region;
use rigsmith_studio::project::Project;
use serde_json::json;

use crate::poser::grips::take;
use crate::support::{corpus, library, mannequin};

const DT: f32 = 1.0 / 30.0;
pub const GRIP: &str = "held";

fn gripping(mut project: Project, prop: &str) -> Project {
    take(&mut project, prop, Side::Right, HandPose::Power);
    project
}

/// With one of the corpus's props, at its real length. `None` with no corpus.
fn gripping_real(mut project: Project, file: &str, metres: f32, side: Side) -> Option<Project> {
    let posable = project.add_posable(corpus(&format!("handles/{file}"))?.to_str().unwrap()).unwrap();
    project.rig.posables.get_mut(&posable).unwrap().size = Some(metres);
    let fitter = project.fitter(&posable, side, HandPose::Power, None).unwrap();
    let fits = project.find_grips(&posable, &fitter, Region::Anywhere, &|_| true).unwrap();
    project.store_grip(GRIP, &posable, &fitter, &fits[0]);
    Some(project)
}

/// With a rifle in both hands, and the action "walk-aim" of the mannequin's aim poses over its walk.
fn armed(project: Project) -> Project {
    let mut project = gripping(project, "builtin:rifle");
    project.add_second_hand(GRIP, &|_| true).unwrap();
    let is_mannequin = project.rig.model == MANNEQUIN;
    let mut clip = |name: &str| if is_mannequin { name.to_owned() } else { project.add_clip(MANNEQUIN, name).unwrap() };
    let corners = rigsmith_assets::AIM_POSES.map(|(name, at)| json!({"source": clip(name), "at": at}));
    let walk = clip("walk");
    let spine = bound(&project.solver()).torso.joints[0].joint;
    let actions = json!({
        "stand-aim": {"kind": "aim", "inputs": corners},
        "walk-aim": {
            "kind": "masked",
            "inputs": [{"source": walk}, {"source": "stand-aim"}],
            "mask": {"bones": [project.key_for(spine)]},
        },
    });
    project.rig.set("motion.actions", actions).unwrap();
    project
}

pub fn rifleman() -> Project {
    static PROJECT: LazyLock<Project> = LazyLock::new(|| armed(mannequin()));
    PROJECT.clone()
}

/// A Biped, a small woman with twist bones, and a cartoon. None with no corpus.
fn corpus_riflemen() -> &'static [Project] {
    static PROJECTS: LazyLock<Vec<Project>> = LazyLock::new(|| {
        let files = ["rocketbox_male_adult_17.glb", "valid_black_f_1_casual_plain.glb", "m2m_sintel.glb"];
        let paths = files.into_iter().filter_map(|file| corpus(&format!("humanoids/{file}")));
        paths.map(|path| armed(Project::import(path.to_str().unwrap(), library()).unwrap().0)).collect()
    });
    &PROJECTS
}

pub fn holding(project: &Project, action: &str) -> Instance {
    let mut instance = project.solver().instance();
    assert!(instance.play(action) && instance.set_grip_weight(GRIP, 1.0, 0.0), "{action}");
    instance.settle(&Inputs::new());
    instance
}

fn carry_of(project: &mut Project) -> &mut Carry {
    project.rig.grips.get_mut(GRIP).unwrap().carry.as_mut().unwrap()
}

fn prop(instance: &Instance) -> Affine3A {
    Trs::from_plain(&instance.prop_transform(GRIP).unwrap()).matrix()
}

/// In model space.
fn joint(instance: &Instance, role: Role) -> Vec3A {
    state(instance).pose.position(bound(solver_of(instance)).humanoid.get(role).unwrap())
}

/// How far the second palm is from its place on the prop, in the character's units.
fn slip(instance: &Instance) -> f32 {
    let (bound, state) = (bound(solver_of(instance)), state(instance));
    let second = bound.grips.grips[0].second.as_ref().unwrap();
    let hand = &bound.grips.hands[second.side].as_ref().unwrap().hand;
    let wanted = (state.grips.stored[0].prop * second.socket.inverse()).transform_point3a(hand.palm_centre());
    wanted.distance(hand.posed_from_rest(&bound.skeleton, &state.pose).transform_point3a(hand.palm_centre()))
}
