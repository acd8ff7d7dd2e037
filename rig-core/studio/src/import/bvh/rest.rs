//! Chooses the rest pose: a leading T-pose frame, the zero pose, or one that is made from the motion.

use glam::Vec3A;
use rigsmith_core::internal::math::{angle_about, angle_of, axis_angle, rotation_arc};
use rigsmith_core::internal::model::{JointId, Posed};

use super::axes::nearest_axis;
use super::body::Body;
use super::t_pose::t_pose;
use super::take::Take;

/// Legs that are further apart than this, in degrees each, have been swung out with their feet, as CMU's are.
const MAX_SPLAY: f32 = 10.0;
/// A zero pose is folded up when the first frame turns its bones by more than this on average, in degrees.
const MAX_MEAN_TURN: f32 = 45.0;

pub struct Rest {
    /// In the file's unit, with +Y up. The figure is over the origin with its lowest joint at 0, and a person faces +Z.
    pub pose: Posed,
    /// The first frame that is played.
    pub first_frame: usize,
    pub notes: Vec<String>,
}

impl Rest {
    /// `up` is in the file's space.
    pub fn new(take: &Take, body: Option<&Body>, up: Vec3A) -> Self {
        let mut rest = body.map_or_else(|| Self::of_creature(take, up), |body| Self::of_person(take, body, up));
        let (skeleton, pose) = (&take.skeleton, &mut rest.pose);
        for above in skeleton.ancestors(take.top) {
            pose.local.set_translation(above, Vec3A::ZERO);
        }
        pose.refresh_all(skeleton);
        let foothold = pose.position(body.map_or(take.top, |body| body.pelvis)).with_y(take.lowest(pose, Vec3A::Y));
        pose.move_to(skeleton, take.top, pose.position(take.top) - foothold);
        rest
    }

    fn of_person(take: &Take, body: &Body, up: Vec3A) -> Self {
        let leading = take.starts_with_a_cut.then(|| take.pose(0));
        let is_zero = |pose: &Posed| take.skeleton.joints().all(|joint| pose.local.rotation(joint).is_near_identity());
        let first_frame = usize::from(leading.as_ref().is_some_and(|pose| body.stands(take, pose) || is_zero(pose)));
        let mut notes = Vec::new();
        if first_frame > 0 {
            notes.push("Its first frame is a reference pose, and is not played.".to_owned());
        }
        let standing = leading.into_iter().chain([take.zero_pose()]).find(|pose| body.stands(take, pose));
        let pose = match standing {
            Some(pose) => upright(take, body, pose),
            None => {
                notes.push("It has no standing rest pose, so a T-pose is worked out from the motion.".to_owned());
                t_pose(take, body, up)
            }
        };
        Self { pose, first_frame, notes }
    }

    fn of_creature(take: &Take, up: Vec3A) -> Self {
        let (skeleton, first) = (&take.skeleton, &take.samples[0]);
        if is_folded(take) {
            let mut pose = first.clone();
            pose.turn(skeleton, take.root, rotation_arc(up, Vec3A::Y));
            let notes = vec!["Its zero pose is folded up, so its first frame is the rest pose.".to_owned()];
            return Self { pose, first_frame: 0, notes };
        }
        let own_up = nearest_axis(take.orientation(first, take.top).inverse() * up);
        let mut pose = take.zero_pose();
        pose.turn(skeleton, take.root, rotation_arc(own_up, Vec3A::Y));
        Self { pose, first_frame: 0, notes: Vec::new() }
    }
}

/// A standing pose, turned to face +Z with +Y up, and with its feet under its hips.
fn upright(take: &Take, body: &Body, mut pose: Posed) -> Posed {
    let body_from_file = body.standing_axes(&pose).inverse();
    pose.turn(&take.skeleton, take.root, body_from_file);
    for leg in body.legs.iter() {
        let splay = angle_about(Vec3A::Z, leg.span(&pose), Vec3A::NEG_Y);
        if splay.abs() > MAX_SPLAY.to_radians() {
            pose.turn(&take.skeleton, leg.upper, axis_angle(Vec3A::Z, splay));
        }
    }
    pose
}

fn is_folded(take: &Take) -> bool {
    let bones = take.skeleton.descendants(take.top).filter(|&joint| take.skeleton.subtree(joint).len() > 1);
    let turn = |joint: JointId| angle_of(take.samples[0].local.rotation(joint));
    let turns: Vec<f32> = bones.map(turn).collect();
    turns.iter().sum::<f32>() > MAX_MEAN_TURN.to_radians() * turns.len() as f32
}
