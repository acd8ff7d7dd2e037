use super::segment::Segment;
use super::settings::TwistBone;
use crate::document::{Fix, ProblemKind};
use crate::frame::{Binder, Bound, Edit, Feature, State};
use crate::model::JointId;
use crate::model::math::weight;
#[cfg(feature = "setup")]
use crate::{model::Humanoid, setup::Filler, setup::Mapping};

/// The segments that have twist bones. There are none while the feature is off.
#[derive(Default)]
pub struct BoundTwist {
    pub segments: Vec<BoundSegment>,
}

pub struct BoundSegment {
    pub segment: Segment,
    /// Parents first.
    pub bones: Vec<BoundTwistBone>,
}

#[derive(Clone, Copy)]
pub struct BoundTwistBone {
    pub joint: JointId,
    pub share: f32,
}

impl BoundTwist {
    pub fn bind(binder: &mut Binder) -> Self {
        let settings = &binder.rig.twist;
        let mut twist = Self::default();
        if !settings.enabled {
            return twist;
        }
        if settings.bones.is_empty() {
            let message = "There are no twist bones, so this does nothing. Run Auto Setup, or add them.";
            binder.warning(ProblemKind::NoEffect, "twist.enabled", message, Some(Fix::AutoSetup));
        }
        let segments = Segment::all(binder.skeleton, &binder.humanoid);
        twist.segments.extend(segments.map(|segment| BoundSegment { segment, bones: Vec::new() }));
        for (name, entry) in &settings.bones {
            twist.add(binder, &format!("twist.bones.{name}"), entry);
        }
        twist.segments.retain(|bound| !bound.bones.is_empty());
        twist.segments.iter_mut().for_each(|bound| bound.bones.sort_by_key(|bone| bone.joint));
        twist
    }

    fn add(&mut self, binder: &mut Binder, path: &str, entry: &TwistBone) {
        let Some(joint) = binder.joint(path, &entry.bone) else { return };
        if self.segments.iter().flat_map(|bound| &bound.bones).any(|bone| bone.joint == joint) {
            let message = format!("\"{}\" is listed twice, so this entry is ignored. Remove one.", entry.bone);
            return binder.warning(ProblemKind::Conflict, path, message, None);
        }
        let Some(bound) = self.segments.iter_mut().find(|bound| bound.segment.role.name() == entry.segment) else {
            let message = format!(
                "The character has no segment \"{}\". Name the role of an upper or lower arm or leg that has a role at \
                 both of its ends.",
                entry.segment
            );
            return binder.error(ProblemKind::Missing, path, message, Some(Fix::Reset));
        };
        let has_other_role = joint != bound.segment.joint && binder.humanoid.role_of(joint).is_some();
        if has_other_role || !bound.segment.may_drive(binder.skeleton, joint) {
            let message = format!(
                "Turning \"{}\" would move more than the {}. Pick a bone that lies along it.",
                entry.bone,
                bound.segment.role.label()
            );
            return binder.error(ProblemKind::Structure, path, message, Some(Fix::Reset));
        }
        if !(0.0..=1.0).contains(&entry.share) {
            let message = "A share runs from 0 to 1; the nearer is used.";
            binder.warning(ProblemKind::OutOfRange, path, message, Some(Fix::Reset));
        }
        bound.bones.push(BoundTwistBone { joint, share: weight(entry.share) });
    }
}

impl Feature for BoundTwist {
    /// Each segment's twist in the last frame, in radians. It may be past half a turn.
    type State = Vec<f32>;

    fn start(&self) -> Self::State {
        vec![0.0; self.segments.len()]
    }

    fn reads(&self, _: &Bound) -> Vec<JointId> {
        Vec::new()
    }

    fn carry_over(edit: &Edit, state: &mut State) {
        for (new, angle) in edit.bound.twist.segments.iter().zip(&mut state.twist) {
            let mut old = edit.old_bound.twist.segments.iter().zip(&edit.old.twist);
            if let Some((_, &was)) = old.find(|(old, _)| old.segment.role == new.segment.role) {
                *angle = was;
            }
        }
    }

    #[cfg(feature = "setup")]
    fn set_up(filler: &mut Filler, roles: &Humanoid, _: &Mapping) {
        super::setup::fill(filler, roles);
    }
}
