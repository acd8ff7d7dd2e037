//! The capsules that Auto Setup fits, and the artist's changes to them.

use glam::{Affine3A, Quat, Vec3, Vec3A};
use rigsmith_core::internal::body::TaperedCapsule;
use rigsmith_core::internal::math::quantile;
use rigsmith_core::internal::model::{Posed, Role, SIDES};
use rigsmith_core::{ProblemKind, Side};
use rigsmith_studio::project::Project;

use super::{project_of, shape_of};
use crate::files::body::Body;
use crate::files::conventions::{BIPED, DAZ, MIXAMO, UNREAL};
use crate::files::corpus::entries;
use crate::support::{library, mannequin};

fn radii(project: &Project, name: &str) -> Vec3A {
    let capsule = &project.rig.body.capsules[name];
    Vec3A::new(capsule.start_radius, capsule.end_radius, Vec3A::from(capsule.start).distance(capsule.end.into()))
}

/// Every capsule is as thick and as long as its namesake, after a scale.
#[track_caller]
fn assert_alike(plain: &Project, other: &Project, scale: f32, tolerance: f32) {
    assert!(plain.rig.body.capsules.keys().eq(other.rig.body.capsules.keys()));
    for name in plain.rig.body.capsules.keys() {
        let (ours, theirs) = (radii(plain, name), radii(other, name) / scale);
        assert!(ours.abs_diff_eq(theirs, tolerance), "{name}: {ours} and {theirs}");
    }
}

/// The distance from the capsules that this share of the skin's vertices is within, as a share of the body's size.
fn misfit(project: &Project, share: f32) -> f32 {
    let (shape, roles, rest) = (shape_of(project), project.roles(), Posed::at_rest(project.skeleton()));
    let is_big_part = |role: Role| shape.capsules.iter().any(|capsule| capsule.role == role) && role != Role::Head;
    let points = project.character().body_at_rest().points_of(|owner| roles.role_of(owner).is_some_and(is_big_part));
    let distance = |point| shape.nearest(project.skeleton(), &rest, point, |_| true).unwrap().1.distance.abs();
    quantile(points.into_iter().map(distance), share).unwrap_or(0.0) / project.body_size()
}

#[test]
fn the_distance_to_a_capsule_is_that_to_its_nearest_sphere() {
    let mut random = fastrand::Rng::with_seed(1);
    for case in 0..200 {
        let mut point = || Vec3A::new(random.f32(), random.f32(), random.f32());
        let (start, far, sizes, probe) = (point(), point(), point(), 2.0 * point());
        let end = if case == 0 { start } else { far };
        let capsule = TaperedCapsule { start, end, start_radius: sizes.x, end_radius: sizes.y };
        let to_sphere = |at: f32| probe.distance(capsule.centre_at(at)) - capsule.radius_at(at);
        let nearest = (0..=1000).map(|step| to_sphere(step as f32 / 1000.0)).fold(f32::MAX, f32::min);
        assert!((capsule.gap(probe).distance - nearest).abs() < 1e-4, "{capsule:?}");
        assert!(capsule.gap(start).normal.is_finite());
    }
}

#[test]
fn limbs_get_the_radius_of_their_skin_in_any_convention() {
    for convention in [MIXAMO, UNREAL, BIPED, DAZ] {
        let project = project_of(&Body::new(&convention));
        for (name, radius) in [("leftUpperArm", 0.045), ("rightLowerArm", 0.035), ("leftUpperLeg", 0.075)] {
            let found = radii(&project, name);
            assert!((found.x - radius).abs() < 0.006 && (found.y - radius).abs() < 0.006, "{name}: {found}");
        }
    }
}

#[test]
fn the_mannequins_trunk_is_wider_than_deep_and_its_capsules_lie_on_its_skin() {
    let project = mannequin();
    let capsules = &project.rig.body.capsules;
    assert!(capsules["leftChest"].end[0] - capsules["rightChest"].end[0] > 0.04);
    assert!(misfit(&project, 0.8) < 0.02, "{}", misfit(&project, 0.8));
}

#[test]
fn size_facing_bone_axes_and_rest_pose_do_not_matter() {
    let plain = project_of(&Body::new(&MIXAMO));
    let turned = Affine3A::from_rotation_y(2.0) * Affine3A::from_scale(Vec3::splat(100.0));
    assert_alike(&plain, &project_of(&Body::new(&MIXAMO).with_random_axes(1).under(turned)), 100.0, 0.005);
    assert_alike(&plain, &project_of(&Body::new(&MIXAMO).arms_lowered(50.0)), 1.0, 0.012);
}

#[test]
fn hair_a_skirt_a_tail_a_shield_and_stray_skin_are_left_out() {
    let lines = "
        Head > *Zopf1+hair1 *Zopf2+hair2 *Zopf3+hair3 *Zopf4!hair4
        Hips > *Rock1+skirt1 *Rock2+skirt2 *Rock3+skirt3 *Rock4!skirt4
        Hips > Schweif1+tail1 Schweif2+tail2 Schweif3+tail3";
    let mut dressed = Body::new(&MIXAMO).with(&MIXAMO, lines);
    let forearm = dressed.find("LeftForeArm");
    let middle = dressed.bones[forearm].at.midpoint(dressed.bones[forearm].end);
    dressed.add("Schild", Some(forearm), middle + Vec3::Y * 0.05, middle + Vec3::Y * 0.09, 0.12);
    dressed.strays.push((dressed.find("RightUpLeg"), Vec3::X * 40.0));
    assert_alike(&project_of(&Body::new(&MIXAMO)), &project_of(&dressed), 1.0, 0.012);
}

#[test]
fn a_skirt_that_the_thighs_move_does_not_thicken_the_knees() {
    let mut dressed = Body::new(&MIXAMO);
    for side in SIDES {
        let thigh = dressed.bone_of(Role::UpperLeg(side)).unwrap();
        let (hip, knee) = (dressed.bones[thigh].at, dressed.bones[thigh].end);
        dressed.add("", Some(thigh), hip.midpoint(knee), knee, 0.2);
    }
    let thigh = radii(&project_of(&dressed), "leftUpperLeg");
    assert!(thigh.x < 0.09 && thigh.y < 0.06, "{thigh}");
}

#[test]
fn a_skeleton_with_no_skin_gets_a_persons_proportions() {
    let project = project_of(&Body::new(&MIXAMO).skinless());
    assert!(project.rig.body.capsules.keys().eq(project_of(&Body::new(&MIXAMO)).rig.body.capsules.keys()));
    for (name, usual) in [("head", 0.07..0.11), ("leftChest", 0.09..0.13), ("rightLowerArm", 0.03..0.05)] {
        assert!(usual.contains(&radii(&project, name).x), "{name}");
    }
}

#[test]
fn auto_setup_keeps_a_changed_capsule_a_removed_one_and_a_changed_range() {
    let mut project = mannequin();
    let shape = &mut project.rig.body;
    shape.capsules.get_mut("head").unwrap().end_radius = 0.2;
    shape.capsules.remove("neck");
    shape.ranges.get_mut("leftLowerArm").unwrap().bend.max = 90.0;
    let edited = shape.clone();
    assert_eq!(project.auto_setup().unwrap().kept.len(), 3);
    assert_eq!(project.rig.body, edited);
    project.rig.reset("body").unwrap();
    assert_eq!(project.rig.body, mannequin().rig.body);
}

#[test]
fn a_role_that_is_taken_away_takes_its_capsule_and_its_range() {
    let mut project = mannequin();
    project.set_role(Role::Neck, None).unwrap();
    assert!(!project.rig.body.capsules.contains_key("neck") && !project.rig.body.ranges.contains_key("neck"));
    assert!(project.solver().problems().is_empty());
}

#[test]
fn a_mirrored_capsule_lies_along_a_limb_that_rests_otherwise() {
    let mut body = Body::new(&MIXAMO);
    let arm = body.find("RightArm");
    let (pivot, turn) = (body.bones[arm].at, Quat::from_rotation_z(0.5));
    for index in Vec::from_iter((0..body.bones.len()).filter(|&bone| body.carries(arm, bone))) {
        let bone = &mut body.bones[index];
        [bone.at, bone.end] = [bone.at, bone.end].map(|point| pivot + turn * (point - pivot));
    }
    let mut project = project_of(&body);
    let (model, roles) = (project.model.clone(), project.roles());
    let shape = &mut project.rig.body;
    let fitted = Vec3A::from(shape.capsules["rightUpperArm"].end);
    shape.capsules.get_mut("leftUpperArm").unwrap().end_radius = 0.1;
    assert!(shape.mirror_capsule(&model.character.skeleton, &roles, "leftUpperArm"));
    let image = &shape.capsules["rightUpperArm"];
    assert_eq!((image.role.clone(), image.end_radius), (Role::UpperArm(Side::Right).name(), 0.1));
    assert!(fitted.distance(image.end.into()) < 0.005);
    assert!(!shape.mirror_capsule(&model.character.skeleton, &roles, "head"));
}

#[test]
fn a_faulty_entry_is_named_left_out_and_mended() {
    let mut project = mannequin();
    let shape = &mut project.rig.body;
    shape.capsules.get_mut("head").unwrap().start_radius = -1.0;
    shape.capsules.get_mut("neck").unwrap().role = "nape".to_owned();
    shape.ranges.get_mut("head").unwrap().bend.min = 170.0;
    shape.ranges.insert("hips".to_owned(), Default::default());
    let problems = project.solver().problems().to_vec();
    assert_eq!(
        Vec::from_iter(problems.iter().map(|problem| (problem.path(), problem.kind()))),
        [
            ("body.capsules.head", ProblemKind::OutOfRange),
            ("body.capsules.neck", ProblemKind::Missing),
            ("body.ranges.head", ProblemKind::OutOfRange),
            ("body.ranges.hips", ProblemKind::NoEffect),
        ]
    );
    let (faulty, whole) = (shape_of(&project), shape_of(&mannequin()));
    assert_eq!((faulty.capsules.len() + 2, faulty.ranges.len() + 1), (whole.capsules.len(), whole.ranges.len()));
    problems.iter().for_each(|problem| project.mend(problem).unwrap());
    assert_eq!(project.rig.body, mannequin().rig.body);
}

#[test]
fn the_capsules_of_the_corpus_lie_on_its_skin() {
    for (path, _) in entries(&["humanoid"]) {
        let project = Project::import(path.to_str().unwrap(), library()).unwrap().0;
        // A figure of a few boxes has vertices only on the corners, which no capsule reaches.
        let is_boxes = project.character().body_at_rest().triangles.len() < 1000;
        let misfit = misfit(&project, 0.5);
        assert!(
            project.rig.body.capsules.len() > 6 && misfit < if is_boxes { 0.08 } else { 0.02 },
            "{path:?}: {misfit}"
        );
    }
}
