//! The joints with which a character travels: its hips, and the root bone above them.

use glam::{Quat, Vec3A};
use rigsmith_core::Side;
use rigsmith_core::internal::model::{Clip, JointId, Posed, Role, SIDES, Skeleton};

use crate::retarget::Figure;

/// A root rests under this share of the hips' height. A Biped's top node, which is in the pelvis, does not.
const ROOT_HEIGHT: f32 = 0.25;
/// With no roles, the hips are the first joint that rests above this share of the skeleton's height.
const HIPS_HEIGHT: f32 = 0.2;

pub struct Body<'a> {
    pub figure: Figure<'a>,
    pub skeleton: &'a Skeleton,
    /// Takes +Y to its up and +Z to its front.
    pub frame: Quat,
    pub up: Vec3A,
    pub hips: JointId,
    /// The length of a leg, by which tolerances are scaled.
    pub leg: f32,
    /// The node that is given root motion: the root bone, or else `base`.
    pub root: Option<JointId>,
    /// The nearest node above the hips that rests on the floor. It shows root motion, whichever node that is keyed on.
    pub base: Option<JointId>,
    root_bone: Option<JointId>,
    /// The hip joints, or else the hips.
    pelvis: Vec<JointId>,
}

impl<'a> Body<'a> {
    /// `None` for a skeleton with no height.
    pub fn of(figure: Figure<'a>) -> Option<Self> {
        let Figure { character, roles } = figure;
        let skeleton = &*character.skeleton;
        let frame = roles.body_frame(skeleton);
        let up = frame * Vec3A::Y;
        let level = |joint: JointId| skeleton.position(joint).dot(up);
        let feet = roles.present(SIDES.map(Role::Foot));
        let lowest = if feet.is_empty() { skeleton.joints().collect() } else { feet };
        let floor = lowest.into_iter().map(level).reduce(f32::min)?;
        let hips = roles.get(Role::Hips).or_else(|| {
            let height = skeleton.joints().map(level).reduce(f32::max)? - floor;
            let raised = skeleton.joints().filter(|&joint| level(joint) - floor > HIPS_HEIGHT * height);
            raised.max_by_key(|&joint| skeleton.subtree(joint).len())
        })?;
        let hip_joints = roles.present(SIDES.map(Role::UpperLeg));
        let pelvis = if hip_joints.len() == SIDES.len() { hip_joints } else { vec![hips] };
        let height = level(pelvis[0]) - floor;
        let span = |from: JointId, to: JointId| skeleton.position(from).distance(skeleton.position(to));
        let leg = match roles.present(Role::leg(Side::Left).into_iter().take(3))[..] {
            [hip, knee, ankle] => span(hip, knee) + span(knee, ankle),
            _ => height,
        };
        let on_floor: Vec<JointId> =
            skeleton.ancestors(hips).filter(|&joint| level(joint) - floor < ROOT_HEIGHT * height).collect();
        let is_skinned = |joint: &&JointId| character.skins.iter().any(|skin| skin.joints.contains(joint));
        let named = on_floor.iter().find(|&&joint| is_called_root(skeleton.name(joint)));
        let root_bone = named.or_else(|| on_floor.iter().rfind(is_skinned)).copied();
        let base = on_floor.first().copied();
        let root = root_bone.or(base);
        (leg > 0.0).then_some(Self { figure, skeleton, frame, up, hips, leg, root, base, root_bone, pelvis })
    }

    /// The point between the hip joints.
    pub fn pelvis(&self, pose: &Posed) -> Vec3A {
        self.pelvis.iter().map(|&joint| pose.position(joint)).sum::<Vec3A>() / self.pelvis.len() as f32
    }

    /// Shows `visit` the clip's pose at each time, with that time's index.
    pub fn play(&self, clip: &Clip, times: &[f32], mut visit: impl FnMut(usize, &mut Posed)) {
        let mut pose = Posed::at_rest(self.skeleton);
        let mut weights = self.figure.character.rest_weights();
        let compiled = clip.compiled(self.skeleton.rest(), &weights);
        for (frame, &time) in times.iter().enumerate() {
            compiled.sample(time, &mut pose.local, &mut weights);
            pose.refresh_all(self.skeleton);
            visit(frame, &mut pose);
        }
    }
}

/// Whether a bone on the floor carries the hips. An armature's own node is no bone.
pub fn has_root_bone(figure: Figure) -> bool {
    Body::of(figure).is_some_and(|body| body.root_bone.is_some())
}

/// `root`, in any case and after any namespace.
fn is_called_root(name: &str) -> bool {
    name.rsplit([':', '|']).next().is_some_and(|word| word.eq_ignore_ascii_case("root"))
}
