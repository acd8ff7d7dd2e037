//! What follows from the roles of odd rigs, and how doubtful ones are listed, confirmed and passed on.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine3A, Quat, Vec3, Vec3A};
use rigsmith_core::internal::api::state;
use rigsmith_core::internal::grip::HandPose;
use rigsmith_core::internal::model::Role;
use rigsmith_core::{ErrorKind, Inputs, Problem, ProblemKind, Side};
use rigsmith_studio::grip_search::Region;
use rigsmith_studio::project::Project;

use super::body::{Body, Convention};
use super::conventions::{DAZ, MIXAMO, UNREAL};
use super::folder::Folder;
use super::mapping::{creature, flat_rigify};
use crate::support::library;

fn problems(project: &Project) -> Vec<Problem> {
    project.problems(&project.solver())
}

fn mirrored_names() -> Body {
    Body::new(&Convention { sides: ["Right", "Left"], ..MIXAMO })
}

#[test]
fn a_doubt_is_one_warning_until_it_is_confirmed() {
    let folder = Folder::new();
    let mut project = folder.project(&mirrored_names().gltf());
    let [problem] = &problems(&project)[..] else { panic!("{:?}", problems(&project)) };
    assert_eq!((problem.kind(), problem.is_error()), (ProblemKind::Doubt, false));
    assert!(problem.message().contains("RightArm") && problem.message().contains("left and right"), "{problem}");
    assert_eq!(project.doubts().len(), 12);

    let elsewhere = project.skeleton().find("RightToeBase");
    project.set_role(Role::Foot(Side::Left), elsewhere).unwrap();
    assert_eq!(project.doubts().len(), 11, "the artist's own bone is not doubted");

    let doubt = problems(&project).into_iter().find(|problem| problem.kind() == ProblemKind::Doubt).unwrap();
    project.mend(&doubt).unwrap();
    let mut reopened = folder.reexport(&mut project, &mirrored_names().gltf());
    reopened.auto_setup().unwrap();
    assert!(reopened.doubts().is_empty());
}

#[test]
fn a_corrected_map_serves_another_character_with_the_same_skeleton() {
    let folder = Folder::new();
    let mut first = folder.project(&mirrored_names().gltf());
    first.set_role(Role::Head, first.skeleton().find("HeadTop_End")).unwrap();
    first.set_role(Role::Toes(Side::Left), None).unwrap();
    let map = folder.path("crowd.roles.json");
    first.save_role_map(&map).unwrap();
    let mut unchecked = folder.project(&mirrored_names().gltf());
    unchecked.apply_role_map(&map).unwrap();
    assert_eq!(unchecked.doubts().len(), 12, "nobody has checked them");
    first.confirm_roles(&Vec::from_iter(Role::main()));
    first.save_role_map(&map).unwrap();
    first.save(&folder.path("hero.rig.json")).unwrap();

    let other = mirrored_names().renamed(|name| format!("guard:{name}")).shuffled(5).arms_lowered(30.0);
    let other = other
        .under(Affine3A::from_scale(Vec3::splat(1.3)))
        .applied()
        .keeping(|body, bone| !body.bones[bone].name.contains("Pinky"));
    let model = folder.write("guard.glb", &other.gltf().glb());
    for source in [map, folder.path("hero.rig.json")] {
        let mut second = Project::import(&model, library()).unwrap().0;
        let applied = second.apply_role_map(&source).unwrap();
        assert_eq!((applied.changed, applied.unmatched.len()), (2, 6), "{applied}");
        second.auto_setup().unwrap();
        assert_eq!(second.rig.humanoid["head"], "guard:HeadTop_End");
        assert_eq!(second.rig.contact.feet.left.base, None, "what follows from the roles has followed");
        assert!(second.doubts().is_empty());
    }
}

#[test]
fn a_map_neither_fits_another_skeleton_nor_replaces_a_rig() {
    let folder = Folder::new();
    let mut first = folder.project(&Body::new(&MIXAMO).gltf());
    first.save_role_map(&folder.path("map.roles.json")).unwrap();
    first.save(&folder.path("hero.rig.json")).unwrap();

    let other = Body::new(&UNREAL).under(Affine3A::from_scale(Vec3::splat(2.0)));
    let mut second = Project::import(&folder.write("other.glb", &other.gltf().glb()), library()).unwrap().0;
    let before = second.rig.clone();
    let error = second.apply_role_map(&folder.path("map.roles.json")).unwrap_err().to_string();
    assert!(error.contains("map.roles.json") && error.contains("same skeleton"), "{error}");
    assert_eq!(second.rig, before);
    for name in ["hero.rig.json", "hero.glb"] {
        assert_eq!(second.save_role_map(&folder.path(name)).unwrap_err().kind(), ErrorKind::WouldOverwrite);
    }
}

#[test]
fn an_animal_looks_at_a_target_whichever_way_it_faces() {
    for angle in [0.0, FRAC_PI_2, PI] {
        let facing = Quat::from_rotation_y(angle);
        let body = creature(2, 0.2).renamed(|name| name.replace("head0", "neck")).under(Affine3A::from_quat(facing));
        let project = Folder::new().project(&body.gltf());
        assert_eq!(problems(&project), []);
        let head = project.roles().get(Role::Head).unwrap();
        let way = facing * Vec3A::new(0.5, 0.2, 1.0).normalize();
        let mut inputs = Inputs::new();
        inputs.set_look_at(Some((project.skeleton().position(head) + 50.0 * way).to_array()), 1.0);
        let mut instance = project.solver().instance();
        instance.skip_easing();
        instance.update(0.0, &inputs);
        let looks = state(&instance).pose.turn_from_rest(project.skeleton(), head) * facing * Vec3A::Z;
        assert!(looks.angle_between(way) < 3_f32.to_radians(), "{angle}: {looks} for {way}");
    }
}

#[test]
fn arms_that_hang_from_the_root_get_chains_that_bind() {
    let folder = Folder::new();
    let (project, report) = Project::import(&folder.write("flat.glb", &flat_rigify().gltf().glb()), library()).unwrap();
    assert_eq!(project.rig.hold.left_hand.chain, ["DEF-upper_arm.L", "DEF-forearm.L"]);
    assert_eq!(project.rig.hold.torso_reference.as_deref(), Some("root"));
    assert_eq!(problems(&project), []);
    assert!(report.missing.iter().any(|note| note.contains("do not hang from the spine")), "{:?}", report.missing);
}

#[test]
fn stray_skin_is_named_and_not_measured() {
    let folder = Folder::new();
    let mut body = Body::new(&MIXAMO);
    let clean = folder.project(&body.gltf()).rig;
    body.strays = vec![(body.find("LeftFoot"), Vec3::new(3.0, -40.0, 9.0)), (body.find("Head"), Vec3::Y * 30.0)];
    let (project, report) = Project::import(&folder.write("stray.glb", &body.gltf().glb()), library()).unwrap();
    assert_eq!((&project.rig.contact, project.rig.metres_per_unit), (&clean.contact, clean.metres_per_unit));
    assert!(report.missing.iter().any(|note| note.contains("64 vertices")), "{:?}", report.missing);
}

#[test]
fn fingers_behind_nulls_and_palm_bones_close_on_a_prop() {
    let bare = || {
        Body::new(&MIXAMO).keeping(|body, bone| {
            !matches!(body.bones[bone].role, Some(Role::Finger(..))) && !body.bones[bone].name.ends_with('4')
        })
    };
    let hands = [
        bare().with(&MIXAMO, "*Hand > *#Root!hand *#A=1 *#B=2 *#C=3"),
        bare().with(&MIXAMO, "*Hand > *#OffsetA!1 *#A=1 *#OffsetB!2 *#B=2 *#OffsetC!3 *#C=3 *#D!4"),
        bare()
            .with(&MIXAMO, "^*Hand > *#Root!hand *#A+0 *#B=1 *#C=2 *#D=3 \n &*Hand > *#Root+hand/1 *#B=1 *#C=2 *#D=3"),
        Body::new(&DAZ),
    ];
    for (index, body) in hands.into_iter().enumerate() {
        let mut project = Folder::new().project(&body.clone().with_random_axes(7).gltf());
        for bone in body.bones.iter().filter(|bone| matches!(bone.role, Some(Role::Finger(..)))) {
            assert_eq!(project.rig.humanoid[&bone.role.unwrap().name()], bone.name);
        }
        let posable = project.add_posable("builtin:bottle").unwrap();
        let fitter = project.fitter(&posable, Side::Right, HandPose::Power, None).unwrap();
        let fits = project.find_grips(&posable, &fitter, Region::Anywhere, &|_| true).unwrap();
        let fit = project.store_grip("held", &posable, &fitter, &fits[0]);
        assert_eq!(fit.missed, [], "hand {index}");

        // With the arm at rest, the game's fingers are where the search left them.
        project.rig.grips.get_mut("held").unwrap().carry = None;
        let mut instance = project.solver().instance();
        assert!(instance.set_grip_weight("held", 1.0, 0.0));
        instance.update(0.0, &Inputs::new());
        for finger in &fitter.hand.fingers {
            let found = state(&instance).pose.position(finger.joints[2]);
            let gap = found.distance(finger.pose(&fit.shape[finger.finger]).points[2]);
            assert!(gap < 5e-4, "hand {index}, {:?}: {gap}", finger.finger);
        }
    }
}

#[test]
fn a_far_camera_changes_neither_the_gaze_nor_the_sway() {
    let head_turn = |body: &Body| {
        let mut project = Folder::new().project(&body.gltf());
        project.rig.motion.texture.enabled = true;
        let mut inputs = Inputs::new();
        inputs.set_look_at(Some([1.0, 1.4, 0.3]), 1.0);
        let mut instance = project.solver().instance();
        (0..90).for_each(|_| instance.update(1.0 / 30.0, &inputs));
        state(&instance).pose.turn_from_rest(project.skeleton(), project.roles().get(Role::Head).unwrap())
    };
    let mut body = Body::new(&MIXAMO);
    let plain = head_turn(&body);
    body.add("Camera", None, Vec3::splat(400.0), Vec3::splat(400.0), 0.0);
    let error = head_turn(&body).angle_between(plain);
    assert!(error < 1_f32.to_radians(), "{error}");
}

#[test]
fn neither_a_banner_nor_a_huge_head_changes_the_unit() {
    let mut bearer = Body::new(&MIXAMO);
    bearer.add("Banner", Some(bearer.find("Spine2")), Vec3::new(0.0, 1.3, -0.2), Vec3::new(0.0, 2.9, -0.2), 0.1);
    bearer.add("Flag", Some(bearer.find("Banner")), Vec3::new(0.0, 2.9, -0.2), Vec3::new(0.0, 4.5, -0.2), 0.1);
    let mut doll = Body::new(&MIXAMO);
    let head = doll.find("Head");
    doll.bones[head].end.y = 3.4;
    for body in [bearer, doll.under(Affine3A::from_scale(Vec3::splat(0.2)))] {
        assert_eq!(Folder::new().project(&body.gltf()).rig.metres_per_unit, 1.0);
    }
}
