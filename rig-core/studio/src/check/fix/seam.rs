//! Keys that bring the last frame of a loop to its first.

use glam::{Quat, Vec3A};
use rigsmith_core::internal::document::CorrectionKey;
use rigsmith_core::internal::math::{angle_about, angle_of, reject};
use rigsmith_core::internal::model::{Posed, Role};
use rigsmith_core::internal::solve::LimbPoints;

use crate::check::reading::MM;
use crate::corrections::{Adjustment, BodyLimb, CorrectedClip, Target};
use crate::project::Project;

/// The longest that the end is eased over, in seconds and as a share of the clip.
const FADE: f32 = 0.5;
const FADE_SHARE: f32 = 0.5;
/// A part that is this near needs no key.
const NEAR: f32 = 2.0 * MM;
const NEARLY_PARALLEL: f32 = 1_f32.to_radians();

/// All the clip's keys: first with each of them wrapped, and then with keys on the last frame.
pub fn remedies(project: &Project, clip: &CorrectedClip) -> impl Iterator<Item = Vec<CorrectionKey>> {
    let wrapped = clip.layer.keys().iter().map(|key| CorrectionKey { wrap: true, ..key.clone() }).collect();
    [wrapped, closing(project, clip)].into_iter()
}

fn closing(project: &Project, clip: &CorrectedClip) -> Vec<CorrectionKey> {
    let (corrector, end) = (&clip.corrector, clip.base.duration);
    let back = corrector.figure().roles.present([Role::Spine, Role::Chest, Role::UpperChest, Role::Neck]);
    let targets = [Target::Hips].into_iter().chain(back.into_iter().map(Target::Bone)).chain([Target::Head]);
    let limbs = BodyLimb::all().flat_map(|limb| [Target::End(limb), Target::Middle(limb)]);
    let first = clip.pose(0.0);
    let mut draft = clip.clone();
    // From the hips outwards, since each part moves those after it.
    for target in targets.chain(limbs) {
        let Some(adjustment) = difference(&draft, target, &draft.pose(end), &first) else { continue };
        let is_near = adjustment.shift.length() < NEAR * project.body_size()
            && angle_of(adjustment.rotation).max(adjustment.swivel.abs()) < NEARLY_PARALLEL;
        if is_near {
            continue;
        }
        let bone = if let Target::Bone(joint) = target { project.keys.key(joint).map(str::to_owned) } else { None };
        let mut key = draft.new_key(CorrectionKey { bone, ..target.lane() }, end);
        key.wrap = false;
        key.fade_in = FADE.min(FADE_SHARE * end);
        draft.adjust(&mut key, end, adjustment);
        draft = draft.with_keys([draft.layer.keys(), &[key]].concat());
    }
    draft.layer.keys().to_vec()
}

/// What takes a part from one pose to another, less the body's travel over the floor.
fn difference(clip: &CorrectedClip, target: Target, from: &Posed, to: &Posed) -> Option<Adjustment> {
    let (corrector, skeleton) = (&clip.corrector, clip.corrector.skeleton());
    let (joint, hips) = (corrector.joint_of(target)?, corrector.joint_of(Target::Hips)?);
    let travel = reject(from.position(hips) - to.position(hips), corrector.frame * Vec3A::Y);
    let shift = to.position(joint) + travel - from.position(joint);
    let rotation: Quat = to.turn_from_rest(skeleton, joint) * from.turn_from_rest(skeleton, joint).inverse();
    Some(match target {
        Target::Middle(limb) => {
            let LimbPoints { root, mid, end } = corrector.limb(limb)?.points(from);
            let swivel = angle_about((end - root).normalize_or_zero(), mid - root, mid + shift - root);
            Adjustment { swivel, ..Adjustment::default() }
        }
        Target::Bone(_) | Target::Head => Adjustment { rotation, ..Adjustment::default() },
        _ => Adjustment { shift, rotation, swivel: 0.0 },
    })
}
