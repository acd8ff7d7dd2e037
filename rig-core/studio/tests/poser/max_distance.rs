//! Max Distance limits the grips that are found.

use glam::{Quat, Vec3A};
use rigsmith_core::Side;
use rigsmith_core::internal::grip::{HandPose, Place};
use rigsmith_studio::grip_search::Region;
use rigsmith_studio::project::Project;

use crate::support::mannequin;

fn find(project: &mut Project, gesture: HandPose, max_distance: f32) -> Result<usize, rigsmith_core::Error> {
    project.rig.poser.max_distance = max_distance;
    let (name, _) = project.rig.posables.first_key_value().unwrap();
    let fitter = project.fitter(name, Side::Right, gesture, None)?;
    Ok(project.find_grips(name, &fitter, Region::Anywhere, &|_| true)?.len())
}

#[test]
fn a_search_refuses_a_pinch_that_is_further_from_the_palm_than_max_distance() {
    let mut project = mannequin();
    project.add_posable("builtin:key").unwrap();
    assert!(find(&mut project, HandPose::IndexPinch, 0.0).unwrap() > 0);
    let error = find(&mut project, HandPose::IndexPinch, 0.005).unwrap_err();
    assert!(error.cause().contains("Max Distance is 0.5 cm"), "{error}");
}

#[test]
fn a_pose_point_is_refused_when_the_stand_off_leaves_the_prop_beyond_max_distance() {
    let mut project = mannequin();
    let name = project.add_posable("builtin:ball").unwrap();
    let posable = project.rig.posables.get_mut(&name).unwrap();
    posable.pose_point = Some(Place::new(Vec3A::ZERO, Quat::IDENTITY));
    posable.stand_off = 0.1;
    assert_eq!(find(&mut project, HandPose::Power, 0.3), Ok(1));
    assert!(find(&mut project, HandPose::Power, 0.08).unwrap_err().cause().contains("too distant"));
}
