//! VRM animations: the bone table, and the expression and look tracks on another character's face.

use glam::{Quat, Vec3, Vec3A};
use rigsmith_core::Side;
use rigsmith_core::internal::document::MANNEQUIN;
use rigsmith_core::internal::face::{Expression, ShapeWeight};
use rigsmith_core::internal::model::{Channel, Finger, Role};
use rigsmith_studio::bake::bake;
use rigsmith_studio::project::Project;
use serde_json::{Value, json};

use super::body::Body;
use super::borrow::pose_at;
use super::builder::{Gltf, read};
use super::conventions::MIXAMO;
use super::folder::Folder;
use super::output::playing;
use crate::support::{corpus, library, mannequin};

const EXTENSION: &str = "VRMC_vrm_animation";

/// A file whose tracks run from rest to one key, a second later.
struct Vrma {
    file: Gltf,
    channels: Vec<(usize, &'static str, Vec<f32>)>,
}

impl Vrma {
    fn of(body: &Body) -> Self {
        let mut vrma = Self { file: body.clone().nameless().skinless().gltf(), channels: Vec::new() };
        for (node, bone) in body.bones.iter().enumerate() {
            if let Some(role) = bone.role {
                vrma.table()["humanoid"]["humanBones"][role.name()] = json!({ "node": node });
            }
        }
        vrma
    }

    fn new() -> Self {
        Self::of(&Body::new(&MIXAMO))
    }

    fn table(&mut self) -> &mut Value {
        &mut self.file.json["extensions"][EXTENSION]
    }

    fn expression(mut self, group: &str, name: &str, weight: f32) -> Self {
        let node = self.file.push("nodes", json!({}));
        self.table()["expressions"][group][name] = json!({ "node": node });
        self.channels.push((node, "translation", vec![0.0, 0.0, 0.0, weight, 0.0, 0.0]));
        self
    }

    fn look(mut self, turn: Quat) -> Self {
        let node = self.file.push("nodes", json!({}));
        self.table()["lookAt"] = json!({ "node": node });
        self.turning(node, turn)
    }

    fn turning(mut self, node: usize, turn: Quat) -> Self {
        self.channels.push((node, "rotation", [Quat::IDENTITY.to_array(), turn.to_array()].concat()));
        self
    }

    fn write(mut self, folder: &Folder) -> String {
        self.file.clip("animation", "LINEAR", &[0.0, 1.0], &self.channels);
        folder.write("greet.vrma", &self.file.glb())
    }

    /// The mannequin, with this as its clip `greet`.
    fn borrowed(self) -> Project {
        let mut hero = mannequin();
        assert_eq!(hero.add_clip(&self.write(&Folder::new()), "0").unwrap(), "greet");
        hero
    }
}

fn weight_at(project: &Project, clip: &str, shape: &str, time: f32) -> f32 {
    let shape = project.character().shapes.iter().position(|known| known.name == shape).unwrap();
    let clips = project.playables().0;
    let tracks = clips.iter().find(|playable| playable.clip.name == clip).unwrap().clip.tracks();
    tracks.iter().find(|track| track.channel == Channel::Weight(shape)).map_or(0.0, |track| track.at(time).x)
}

fn turn_at_end(project: &Project, role: Role) -> Quat {
    pose_at(project, "greet", 1.0).turn_from_rest(project.skeleton(), project.roles().get(role).unwrap())
}

fn warnings(project: &Project) -> String {
    let problems = project.problems(&project.solver());
    problems.iter().filter(|problem| problem.path() == "clips.greet").map(|problem| problem.message()).collect()
}

fn showing(shape: &str, weight: f32) -> Expression {
    let shapes = vec![ShapeWeight { shape: shape.into(), weight, ..ShapeWeight::default() }];
    Expression { shapes, ..Expression::default() }
}

#[track_caller]
fn assert_near(found: f32, wanted: f32) {
    assert!((found - wanted).abs() < 1e-3, "{found} is not {wanted}");
}

#[test]
fn the_bone_table_decides_the_roles() {
    let body = Body::new(&MIXAMO);
    let mut vrma = Vrma::new().turning(body.find("Neck"), Quat::from_rotation_y(0.5));
    // Shape would never choose this.
    vrma.table()["humanoid"]["humanBones"]["head"]["node"] = body.find("HeadTop_End").into();
    let folder = Folder::new();
    let take = Project::import(&vrma.write(&folder), library()).unwrap().0;
    assert_eq!(take.skeleton().node(take.roles().get(Role::Head).unwrap()).index(), body.find("HeadTop_End"));
    assert_eq!(take.roles().joints.len(), body.bones.iter().filter(|bone| bone.role.is_some()).count());
}

#[test]
fn thumbs_may_have_the_names_of_vrm_0() {
    let (body, mut vrma) = (Body::new(&MIXAMO), Vrma::new());
    let bones = vrma.table()["humanoid"]["humanBones"].as_object_mut().unwrap();
    for (new, old) in [("leftThumbProximal", "leftThumbIntermediate"), ("leftThumbMetacarpal", "leftThumbProximal")] {
        let bone = bones.remove(new).unwrap();
        bones.insert(old.to_owned(), bone);
    }
    let character = vrma.file.character();
    let node = |bone| {
        character.skeleton.node(character.declared.roles.get(Role::Finger(Side::Left, Finger::Thumb, bone)).unwrap())
    };
    assert_eq!([0, 1].map(|bone| node(bone).index()), ["LeftHandThumb1", "LeftHandThumb2"].map(|name| body.find(name)));
}

#[test]
fn expressions_play_through_the_rigs_face_and_follow_its_edits() {
    let mut hero = Vrma::new().expression("preset", "happy", 0.8).expression("preset", "aa", 0.5).borrowed();
    hero.rig.face.emotions.insert("happy".into(), showing("browInnerUp", 1.0));
    hero.rig.face.visemes.insert("aa".into(), showing("jawOpen", 1.0));
    assert_near(weight_at(&hero, "greet", "browInnerUp", 0.5), 0.4);
    assert_near(weight_at(&hero, "greet", "jawOpen", 1.0), 0.5);
    hero.rig.face.emotions.insert("happy".into(), showing("browInnerUp", 0.5));
    assert_near(weight_at(&hero, "greet", "browInnerUp", 0.5), 0.2);
    assert_eq!(warnings(&hero), "");
}

#[test]
fn a_wink_and_a_custom_expression_find_their_shapes_and_a_weight_stops_at_1() {
    let hero = Vrma::new().expression("preset", "blinkLeft", 3.0).expression("custom", "CheekPuff", 0.6).borrowed();
    for (shape, weight) in [("eyeBlinkLeft", 1.0), ("eyeBlinkRight", 0.0), ("cheekPuff", 0.6)] {
        assert_near(weight_at(&hero, "greet", shape, 1.0), weight);
    }
}

#[test]
fn the_look_turns_the_eyes_in_the_head_as_far_as_the_rig_lets_them() {
    let (look, head_turn) = (Quat::from_rotation_y(0.2) * Quat::from_rotation_x(-0.1), Quat::from_rotation_y(-0.7));
    let mut hero = Vrma::new().look(look).turning(Body::new(&MIXAMO).find("Head"), head_turn).borrowed();
    let sight = |hero: &Project| turn_at_end(hero, Role::Eye(Side::Right)) * Vec3::Z;
    assert_near(sight(&hero).distance(head_turn * look * Vec3::Z), 0.0);
    (hero.rig.motion.gaze.eyes.max_yaw, hero.rig.motion.gaze.eyes.max_pitch) = (5.0, 0.0);
    assert!(sight(&hero).distance(head_turn * Quat::from_rotation_y(5_f32.to_radians()) * Vec3::Z) < 0.01);
}

#[test]
fn a_face_that_looks_with_shapes_gets_the_look_as_weights() {
    let mut hero = Vrma::new().look(Quat::from_rotation_y(10_f32.to_radians())).borrowed();
    hero.rig.motion.gaze.eyes.max_yaw = 20.0;
    hero.rig.face.look_with_shapes = true;
    hero.rig.face.eyes.insert("lookLeft".into(), showing("cheekPuff", 1.0));
    assert_near(weight_at(&hero, "greet", "cheekPuff", 1.0), 0.5);
    assert_near((turn_at_end(&hero, Role::Eye(Side::Left)) * Vec3::Z).distance(Vec3::Z), 0.0);
}

#[test]
fn a_track_with_nothing_to_move_is_a_warning_unless_it_is_unused() {
    let vrma = Vrma::new().expression("custom", "smirk", 1.0).expression("custom", "unused", 0.0);
    let folder = Folder::new();
    let mut faceless = folder.project(&Body::new(&MIXAMO).gltf());
    faceless.add_clip(&vrma.look(Quat::from_rotation_y(0.2)).write(&folder), "0").unwrap();
    let said = warnings(&faceless);
    assert!(said.contains("not played: \"smirk\".") && said.contains("look track is not played"), "{said}");
}

#[test]
fn a_file_may_have_only_a_face() {
    let vrma = Vrma { file: Gltf::with_nodes(json!([])), channels: Vec::new() };
    assert_near(weight_at(&vrma.expression("preset", "blink", 1.0).borrowed(), "greet", "eyeBlinkRight", 1.0), 1.0);
}

#[test]
fn an_expression_whose_node_is_missing_is_a_repair() {
    let mut vrma = Vrma::new();
    vrma.table()["expressions"]["preset"]["sad"] = json!({ "node": 999 });
    assert!(vrma.file.character().repairs.concat().contains("\"sad\" uses a node that is missing"));
}

#[test]
fn a_bake_has_the_expressions() {
    let hero = Vrma::new().expression("preset", "blink", 1.0).borrowed();
    let baked = read(&bake(&hero, &playing("greet"), 30.0).unwrap()).unwrap();
    let lid = baked.shapes.iter().position(|shape| shape.name == "eyeBlinkLeft").unwrap();
    let track = baked.clips.last().unwrap().tracks().iter().find(|track| track.channel == Channel::Weight(lid));
    assert_near(track.unwrap().at(0.5).x, 0.5);
}

#[test]
fn a_rest_pose_with_its_hips_at_the_origin_does_not_lift_the_character() {
    let body = Body::new(&MIXAMO);
    let (hips, mut vrma) = (body.find("Hips"), Vrma::new());
    vrma.file.json["nodes"][hips]["translation"] = json!([0, 0, 0]);
    vrma.channels.push((hips, "translation", body.bones[hips].at.to_array().repeat(2)));
    let hero = vrma.borrowed();
    let hips = hero.roles().get(Role::Hips).unwrap();
    let lift: Vec3A = pose_at(&hero, "greet", 0.5).position(hips) - hero.skeleton().position(hips);
    assert!(lift.length() < 0.01, "{lift}");
}

#[test]
fn three_vrms_sample_smiles_and_looks_round() {
    let Some(file) = corpus("sources/vrma/three_vrm_test.vrma") else { return };
    let mut hero = Project::import(MANNEQUIN, library()).unwrap().0;
    let clip = hero.add_clip(file.to_str().unwrap(), "0").unwrap();
    let eye = hero.roles().get(Role::Eye(Side::Left)).unwrap();
    assert!(weight_at(&hero, &clip, "mouthSmileLeft", 1.5) > 0.5);
    assert!((pose_at(&hero, &clip, 2.5).turn_from_rest(hero.skeleton(), eye) * Vec3::Z).x.abs() > 0.2);
}
