//! The limb solver alone, on random and on degenerate arms.

use glam::{Quat, Vec3A};
use rigsmith_core::internal::model::{JointId, Node, NodeId, Posed, Skeleton, Trs};
use rigsmith_core::internal::solve::{Goal, Limb};

use super::stage::*;

const COLLAR_BONE: JointId = JointId::new(1);
const SHOULDER: JointId = JointId::new(2);
const ELBOW: JointId = JointId::new(3);
const HAND: JointId = JointId::new(4);

/// Under a root with this scale: collar bone, shoulder, elbow and hand, each with its own axes.
fn arm(scale: Vec3A, points: [Vec3A; 4], axes: [Quat; 4]) -> (Skeleton, Limb) {
    let mut nodes = vec![Node { name: String::new(), parent: None, rest: Trs { scale, ..Trs::IDENTITY } }];
    let mut above = (Vec3A::ZERO, Quat::IDENTITY);
    for (point, turn) in points.into_iter().zip(axes) {
        let back = above.1.inverse();
        let rest = Trs { translation: back * (point - above.0), rotation: back * turn, scale: Vec3A::ONE };
        nodes.push(Node { name: String::new(), parent: Some(NodeId::new(nodes.len() - 1)), rest });
        above = (point, turn);
    }
    let skeleton = Skeleton::new(&nodes).unwrap();
    let limb = Limb::new(&skeleton, vec![COLLAR_BONE, SHOULDER, ELBOW], HAND, Vec3A::NEG_Z);
    (skeleton, limb)
}

fn plain_arm(scale: [f32; 3], elbow: [f32; 3]) -> (Skeleton, Limb) {
    arm(scale.into(), [Vec3A::X * -0.15, Vec3A::ZERO, elbow.into(), Vec3A::X * 0.5], [Quat::IDENTITY; 4])
}

fn solved((skeleton, limb): &(Skeleton, Limb), target: Vec3A, sharing: f32) -> (Posed, f32) {
    let mut pose = Posed::at_rest(skeleton);
    let short = limb.solve(skeleton, &mut pose, &Goal { sharing, ..Goal::at(target, Some(Quat::IDENTITY)) });
    assert!(pose.model.iter().all(|matrix| matrix.is_finite()) && short.is_finite());
    (pose, short)
}

/// Halves the largest step of a sweep again and again. A steep stretch shrinks to nothing; a jump does not.
pub fn largest_jump(steps: usize, pose_at: impl Fn(f32) -> Posed) -> f32 {
    let size = |(from, to): (f32, f32)| largest_move(&pose_at(from), &pose_at(to));
    let larger = |a: (f32, f32), b: (f32, f32)| if size(a) > size(b) { a } else { b };
    let spans = (0..steps).map(|step| (step as f32 / steps as f32, (step + 1) as f32 / steps as f32));
    let span = spans.reduce(larger).unwrap();
    size((0..13).fold(span, |(from, to), _| larger((from, from.midpoint(to)), (from.midpoint(to), to))))
}

#[test]
fn random_arms_keep_their_lengths_and_never_jump_through_the_pole_or_past_full_reach() {
    let random = &mut fastrand::Rng::with_seed(4);
    for case in 0..150 {
        let (scale, frame) = (10.0_f32.powf(4.0 * random.f32() - 2.0), any_turn(random, 3.0));
        let elbow = Vec3A::new(0.2 + 0.1 * random.f32(), 0.0, -0.2 * random.f32());
        let points = [Vec3A::X * -0.15 + any_point(random) * 0.04, Vec3A::ZERO, elbow, Vec3A::X * 0.5];
        let arm = arm(Vec3A::splat(scale), points.map(|point| frame * point), [(); 4].map(|()| any_turn(random, 3.0)));
        let sharing = [0.0, 0.5, 1.0][case % 3];
        let round = |part: f32| frame * Quat::from_rotation_y(1.6 * part) * Vec3A::X * 0.35 * scale;
        let way = frame * (Vec3A::X + any_point(random) * 0.4).normalize();
        let out = |part: f32| way * (0.3 + 0.6 * part) * scale;
        for path in [&round as &dyn Fn(f32) -> Vec3A, &out] {
            let jump = largest_jump(40, |part| solved(&arm, path(part), sharing).0) / scale;
            assert!(jump < 5.0 * MM, "case {case}: {jump}");
            let (pose, _) = solved(&arm, path(random.f32()), sharing);
            below((arm.1.reach(&pose) / arm.1.length - 1.0).abs(), 1e-4);
            below(solved(&arm, path(0.1), sharing).1 / scale, 0.1 * MM);
        }
    }
}

const BENT: [f32; 3] = [0.25, 0.0, -0.1];
const TARGET: Vec3A = Vec3A::new(0.3, 0.1, 0.1);

#[test]
fn a_bone_with_no_length_points_the_other_at_the_target() {
    let (pose, _) = solved(&plain_arm([1.0; 3], [0.0; 3]), TARGET, 0.0);
    below(pose.position(HAND).distance(TARGET.normalize() * 0.5), 0.1 * MM);
}

#[test]
fn an_arm_scaled_to_nothing_reports_the_whole_distance() {
    for sharing in [0.0, 1.0] {
        below((solved(&plain_arm([0.0; 3], BENT), TARGET, sharing).1 - TARGET.length()).abs(), 1e-6);
    }
}

#[test]
fn a_mirrored_arm_reaches() {
    for sharing in [0.0, 1.0] {
        below(solved(&plain_arm([-1.0, 1.0, 1.0], BENT), TARGET.with_x(-0.3), sharing).1, 0.1 * MM);
    }
}

#[test]
fn an_unevenly_scaled_arm_comes_near_and_reports_the_rest() {
    let (pose, short) = solved(&plain_arm([1.0, 2.0, 1.0], BENT), TARGET, 0.0);
    below(short, 10.0 * MM);
    below((pose.position(HAND).distance(TARGET) - short).abs(), 1e-6);
}

#[test]
fn a_target_on_the_root_folds_the_arm_shut() {
    below(solved(&plain_arm([1.0; 3], BENT), Vec3A::ZERO, 0.0).1, 0.1 * MM);
}

#[test]
fn a_target_on_the_pole_is_reached() {
    below(solved(&plain_arm([1.0; 3], BENT), Vec3A::NEG_Z * 0.3, 0.0).1, 0.1 * MM);
}

#[test]
fn a_dead_straight_arm_folds_the_usual_way() {
    let (pose, short) = solved(&plain_arm([1.0; 3], [0.25, 0.0, 0.0]), Vec3A::X * 0.4, 0.0);
    below(short, 0.1 * MM);
    below(pose.position(ELBOW).z, -0.14);
}
