//! Twist bones: on generated figures of each convention, and built onto real characters.

use glam::{Quat, Vec3A};
use rigsmith_core::internal::document::{MANNEQUIN, Scene};
use rigsmith_core::internal::gltf::{Document, import};
use rigsmith_core::internal::math::{angle_of, axis_angle, twist_about};
use rigsmith_core::internal::model::{JointId, Posed, Role, SIDES, Skeleton};
use rigsmith_core::internal::setup::map_roles;
use rigsmith_core::{Inputs, Instance, ProblemKind, Side, Solver, Transform, internal};
use rigsmith_studio::glb::Writer;
use rigsmith_studio::project::Project;
use rigsmith_studio::scene::Preview;
use serde_json::{Value, json};

use super::body::{Body, Convention};
use super::conventions::{BIPED, CHARACTER_CREATOR, DAZ, MIXAMO, MMD, RIGIFY, UNREAL, VROID};
use super::folder::Folder;
use crate::support::{corpus, library};

const FOREARM: Role = Role::LowerArm(Side::Left);
const HAND: Role = Role::Hand(Side::Left);
/// In degrees.
const CLOSE: f32 = 0.1;

fn segments() -> impl Iterator<Item = (Role, Role)> {
    SIDES.into_iter().flat_map(|side| {
        [
            (Role::UpperArm(side), Role::LowerArm(side)),
            (Role::LowerArm(side), Role::Hand(side)),
            (Role::UpperLeg(side), Role::LowerLeg(side)),
            (Role::LowerLeg(side), Role::Foot(side)),
        ]
    })
}

fn switched_on(folder: &Folder, body: &Body) -> Project {
    let mut project = folder.project(&body.gltf());
    project.rig.twist.enabled = true;
    project
}

/// How many twist bones the left upper arm, forearm, thigh and shin have, not counting their own bones.
fn counts(project: &Project) -> Vec<usize> {
    let count = |(role, _): (Role, Role)| {
        let of_segment = project.rig.twist.bones.values().filter(|entry| entry.segment == role.name());
        of_segment.filter(|entry| entry.bone != project.rig.humanoid[&role.name()]).count()
    };
    let all: Vec<usize> = segments().map(count).collect();
    assert_eq!(all[..4], all[4..], "the sides differ");
    all[..4].to_vec()
}

#[test]
fn auto_setup_finds_them_in_the_chain_and_beside_it_with_or_without_names() {
    let expected: [(&Convention, [usize; 4]); 8] = [
        (&UNREAL, [1, 1, 1, 1]),
        (&RIGIFY, [1, 1, 1, 1]),
        (&BIPED, [0, 2, 0, 0]),
        (&CHARACTER_CREATOR, [2, 2, 2, 2]),
        (&DAZ, [1, 1, 1, 0]),
        (&MMD, [1, 1, 0, 0]),
        (&MIXAMO, [0; 4]),
        (&VROID, [0; 4]),
    ];
    for (index, (convention, expected)) in expected.into_iter().enumerate() {
        let body = Body::new(convention).with_random_axes(index as u64).arms_lowered(35.0);
        let project = Folder::new().project(&body.gltf());
        assert_eq!(counts(&project), expected, "convention {index}");
        assert!(!project.rig.twist.enabled, "a fresh rig must bake its clips unchanged");
    }
    for convention in [&UNREAL, &RIGIFY] {
        assert_eq!(counts(&Folder::new().project(&Body::new(convention).nameless().gltf())), [1; 4]);
    }
}

/// A character that is posed as a game would.
struct Puppet {
    project: Project,
    instance: Instance,
}

impl Puppet {
    fn new(project: Project) -> Self {
        let solver = project.solver();
        assert_eq!(project.problems(&solver).iter().find(|problem| problem.path().starts_with("twist")), None);
        Self { instance: solver.instance(), project }
    }

    fn joint(&self, role: Role) -> JointId {
        self.project.roles().get(role).unwrap()
    }

    fn axis(&self, role: Role, next: Role) -> Vec3A {
        let skeleton = self.project.skeleton();
        (skeleton.position(self.joint(next)) - skeleton.position(self.joint(role))).normalize()
    }

    /// Plays one frame with these turns, in model space at rest, each of a bone and all that it carries. Returns the
    /// pose that went in, and the one that came out.
    fn play(&mut self, turns: &[(JointId, Quat)]) -> (Posed, Posed) {
        let skeleton = self.project.skeleton();
        let mut given = Posed::at_rest(skeleton);
        turns.iter().for_each(|&(joint, turn)| given.turn(skeleton, joint, turn));
        let mut locals = vec![Transform::IDENTITY; skeleton.len()];
        skeleton.joints().for_each(|joint| locals[skeleton.node(joint)] = given.local.get(joint).plain());
        assert!(self.instance.update_from(&locals, 1.0 / 60.0, &Inputs::new()));
        (given, internal::api::state(&self.instance).pose.clone())
    }

    /// The bones of a segment, each with its share.
    fn bones(&self, role: Role) -> Vec<(JointId, f32)> {
        let entries = self.project.rig.twist.bones.values().filter(|entry| entry.segment == role.name());
        entries.map(|entry| (self.project.joint(&entry.bone).unwrap(), entry.share)).collect()
    }

    /// Twists and bends each segment in turn, and checks its bones and every bone that has a role.
    #[track_caller]
    fn assert_shares_every_segment(&mut self) {
        let skeleton = self.project.model.character.skeleton.clone();
        for (role, next) in segments() {
            let axis = self.axis(role, next);
            let (twist, bend) = (100_f32.to_radians(), axis_angle(axis.any_orthonormal_vector(), 0.7));
            let is_upper = matches!(role, Role::UpperArm(_) | Role::UpperLeg(_));
            let turns =
                [(self.joint(if is_upper { role } else { next }), axis_angle(axis, twist)), (self.joint(role), bend)];
            self.instance.skip_easing();
            let (given, solved) = self.play(&turns);
            for (joint, share) in self.bones(role) {
                let error =
                    degrees_between(solved.turn_from_rest(&skeleton, joint), bend * axis_angle(axis, share * twist));
                assert!(error < CLOSE, "{} is {error} degrees off", skeleton.label(joint));
                let start = skeleton.position(self.joint(role));
                let along = (skeleton.position(joint) - start).dot(axis);
                let gap = solved.position(joint).distance(start + bend * axis * along);
                assert!(gap < 0.002 * skeleton.size(), "{} has left its limb by {gap}", skeleton.label(joint));
            }
            assert_roles_stay(&self.project, &skeleton, &given, &solved);
        }
    }
}

fn degrees_between(a: Quat, b: Quat) -> f32 {
    angle_of(a * b.inverse()).to_degrees()
}

/// No bone with a role has moved, and none has turned but an upper arm or a thigh that has a share.
#[track_caller]
fn assert_roles_stay(project: &Project, skeleton: &Skeleton, before: &Posed, after: &Posed) {
    for (role, key) in &project.rig.humanoid {
        let joint = project.joint(key).unwrap();
        assert!(before.position(joint).distance(after.position(joint)) < 2e-5 * skeleton.size(), "{role} moved");
        let turned = degrees_between(before.turn_from_rest(skeleton, joint), after.turn_from_rest(skeleton, joint));
        assert!(turned < CLOSE || project.rig.twist.bones.values().any(|entry| entry.bone == *key), "{role} turned");
    }
}

#[test]
fn each_takes_its_share_and_no_limb_moves() {
    for convention in [&UNREAL, &RIGIFY, &BIPED, &CHARACTER_CREATOR, &DAZ, &MMD] {
        let body = Body::new(convention).with_random_axes(3).arms_lowered(35.0).shuffled(4);
        Puppet::new(switched_on(&Folder::new(), &body)).assert_shares_every_segment();
    }
}

#[test]
fn twist_that_a_clip_puts_on_a_bone_in_the_chain_is_shared_too() {
    let mut puppet = Puppet::new(switched_on(&Folder::new(), &Body::new(&MMD)));
    let upper = Role::UpperArm(Side::Left);
    let (axis, skeleton) = (puppet.axis(upper, FOREARM), puppet.project.model.character.skeleton.clone());
    let (joint, share) = puppet.bones(upper).into_iter().find(|bone| bone.0 != puppet.joint(upper)).unwrap();
    let (given, solved) = puppet.play(&[(joint, axis_angle(axis, 1.0))]);
    assert!((twist_about(axis, solved.turn_from_rest(&skeleton, joint)) - share).abs() < 1e-3);
    assert_roles_stay(&puppet.project, &skeleton, &given, &solved);
}

#[test]
fn nothing_flips_through_half_a_turn_or_while_a_hand_spins() {
    for way in [1.0, -1.0] {
        let mut project = switched_on(&Folder::new(), &Body::new(&UNREAL));
        project.rig.twist.bones.values_mut().for_each(|entry| entry.share = 0.5);
        let mut puppet = Puppet::new(project);
        let (axis, hand, bone) = (puppet.axis(FOREARM, HAND), puppet.joint(HAND), puppet.bones(FOREARM)[0].0);
        let mut roll_at = |degrees: f32| {
            let solved = puppet.play(&[(hand, axis_angle(axis, (way * degrees).to_radians()))]).1;
            way * twist_about(axis, solved.turn_from_rest(puppet.project.skeleton(), bone)).to_degrees()
        };
        let rolls: Vec<f32> = (0..400).map(|frame| roll_at(2.0 * frame as f32)).collect();
        assert!((rolls[120] - 120.0).abs() < CLOSE, "at 240 degrees it has {}", rolls[120]);
        // It unwinds three times as fast as it winds.
        assert!(rolls.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 3.0 + CLOSE));
        // A cut is no twist of 260 degrees.
        assert!((roll_at(100.0) - 50.0).abs() < CLOSE && (roll_at(-100.0) + 50.0).abs() < CLOSE);
    }
}

#[test]
fn the_artists_shares_and_removals_survive_auto_setup_and_reach_the_game() {
    let folder = Folder::new();
    let mut project = switched_on(&folder, &Body::new(&RIGIFY));
    let name_on = |project: &Project, role: Role| {
        project.rig.twist.bones.iter().find(|(_, entry)| entry.segment == role.name()).map(|(name, _)| name.clone())
    };
    let [left, right] = SIDES.map(|side| name_on(&project, Role::LowerArm(side)).unwrap());
    project.rig.twist.bones.get_mut(&left).unwrap().share = 0.25;
    project.rig.twist.bones.remove(&right);
    project.auto_setup().unwrap();
    assert_eq!(name_on(&project, Role::LowerArm(Side::Right)), None);

    let instance = Solver::load(&project.export(&folder.path("game")).unwrap()[0]).unwrap().instance();
    let mut puppet = Puppet { project, instance };
    assert_eq!(puppet.bones(FOREARM)[0].1, 0.25);
    puppet.assert_shares_every_segment();
}

#[test]
fn a_faulty_entry_is_named_and_the_rest_still_run() {
    let good = switched_on(&Folder::new(), &Body::new(&UNREAL));
    let twist_bone = good.rig.twist.bones.values().next().unwrap().bone.clone();
    for (entry, kind) in [
        (json!({ "bone": "nowhere", "segment": "leftLowerArm" }), ProblemKind::Missing),
        (json!({ "bone": "root", "segment": "head" }), ProblemKind::Missing),
        (json!({ "bone": "root", "segment": "leftLowerArm" }), ProblemKind::Structure),
        (json!({ "bone": "hand_r", "segment": "leftLowerArm" }), ProblemKind::Structure),
        (json!({ "bone": twist_bone, "segment": "leftLowerArm" }), ProblemKind::Conflict),
    ] {
        let mut project = good.clone();
        project.rig.set("twist.bones.zz", entry).unwrap();
        let solver = project.solver();
        let found: Vec<_> = solver.problems().iter().map(|problem| (problem.path(), problem.kind())).collect();
        assert_eq!(found, [("twist.bones.zz", kind)]);
        Puppet { project: good.clone(), instance: solver.instance() }.assert_shares_every_segment();
    }
}

/// A real character with a bone half way along each segment: in the chain on the arms, and beside it on the legs.
fn with_twist_bones(mut document: Document) -> Vec<u8> {
    let character = import(&document).unwrap();
    let (skeleton, roles) = (&character.skeleton, map_roles(&character).humanoid());
    let json = &mut document.json;
    for (role, next) in segments() {
        let [joint, next] = [role, next].map(|role| roles.get(role).unwrap());
        let [node, next_node] = [joint, next].map(|joint| skeleton.node(joint).index());
        let end = skeleton.rest_model()[joint].inverse().transform_point3a(skeleton.position(next));
        let mut twist = json!({ "name": format!("{}_twist", role.name()), "translation": (0.5 * end).to_array() });
        let added = json["nodes"].as_array().unwrap().len();
        let children = json["nodes"][node]["children"].as_array_mut().unwrap();
        children.push(added.into());
        if matches!(role, Role::UpperArm(_) | Role::LowerArm(_)) {
            children.retain(|child| *child != next_node);
            twist["children"] = json!([next_node]);
            json["nodes"][next_node]["translation"] = json!((0.5 * end).to_array());
        }
        json["nodes"].as_array_mut().unwrap().push(twist);
        // A skin of its own makes it a bone, and leaves the real skins' matrices as they are.
        json["skins"].as_array_mut().unwrap().push(json!({ "joints": [added] }));
    }
    json["animations"] = Value::Array(Vec::new());
    Writer::new(&document).unwrap().finish()
}

#[test]
fn they_work_on_real_characters_under_a_borrowed_clip_and_ik() {
    for file in ["valid_black_f_1_casual.glb", "m2m_sintel.glb", "rocketbox_male_adult_17.glb", "godette.vrm"] {
        let Some(path) = corpus(&format!("humanoids/{file}")) else { return };
        let folder = Folder::new();
        let model = folder.write("hero.glb", &with_twist_bones(Document::open(&path).unwrap()));
        let mut project = Project::import(&model, library()).unwrap().0;
        assert_eq!(counts(&project), [1; 4], "{file}");
        project.rig.twist.enabled = true;
        Puppet::new(project.clone()).assert_shares_every_segment();

        let scene = Scene { clip: Some(project.add_clip(MANNEQUIN, "wave").unwrap()), ..Scene::default() };
        let (skeleton, roles) = (project.model.character.skeleton.clone(), project.roles());
        let [forearm, hand] = [FOREARM, HAND].map(|role| roles.get(role).unwrap());
        let axis = (skeleton.position(hand) - skeleton.position(forearm)).normalize();
        let turn = axis_angle(axis, 1.2);
        let reach = json!({ "position": skeleton.position(hand).to_array(), "rotation": turn.to_array(), "reachTranslation": 1, "reachRotation": 1 });
        project.rig.set("reach.leftHand", reach).unwrap();
        let [off, on] = [false, true].map(|enabled| {
            project.rig.twist.enabled = enabled;
            let mut preview = Preview::new(&project, &project.solver(), &scene).unwrap();
            preview.play_to(0.5);
            preview.pose().clone()
        });
        assert_roles_stay(&project, &skeleton, &off, &on);
        let twist_of = |joint| {
            twist_about(axis, on.turn_from_rest(&skeleton, forearm).inverse() * on.turn_from_rest(&skeleton, joint))
        };
        let bone = skeleton.find("leftLowerArm_twist").unwrap();
        assert!(twist_of(hand).abs() > 0.3, "{file}: the hand is hardly twisted");
        assert!((twist_of(bone) - 0.5 * twist_of(hand)).abs().to_degrees() < CLOSE, "{file}");
    }
}
