//! The body's handles, and the key that a drag of one sets.

use eframe::egui::Color32;
use glam::{Affine3A, Vec3A};
use rigsmith_core::Side;
use rigsmith_core::internal::document::{Choice, CorrectionKey};
use rigsmith_core::internal::math::{angle_about, inverse, reject, to_local, turn_between};
use rigsmith_core::internal::solve::LimbPoints;
use rigsmith_studio::corrections::{Adjustment, BodyLimb, CorrectedClip, Target, adjust_carried};
use rigsmith_studio::scene::Carrier;

use super::editing::Editing;
use super::selected_target;
use crate::editor::session::Session;
use crate::editor::view::{Overlay, Spot};
use crate::editor::widgets::theme;

/// How far out from an elbow or a knee its handle is, in lengths of the limb.
const POLE_DISTANCE: f32 = 0.35;
/// A limb that is bent by about this share of its length shows by itself which way it points.
const SLIGHT_BEND: f32 = 0.02;

pub fn label(clip: &CorrectedClip, target: Target) -> String {
    match target {
        Target::Bone(joint) => clip.corrector.skeleton().label(joint),
        _ => target.part().label().to_owned(),
    }
}

pub fn color_of(target: Option<Target>) -> Color32 {
    match target {
        Some(Target::End(limb) | Target::Middle(limb)) => match limb {
            BodyLimb::Arm(Side::Left) | BodyLimb::Leg(Side::Left) => theme::ACCENT,
            BodyLimb::Arm(Side::Right) | BodyLimb::Leg(Side::Right) => theme::GOOD,
        },
        Some(Target::Hips | Target::Head) => theme::WARNING,
        Some(Target::Pose | Target::Bone(_)) => theme::GHOST,
        None => theme::ERROR,
    }
}

/// Where a part's handle is in the pose that shows, in model space.
fn place(clip: &CorrectedClip, session: &Session, target: Target) -> Option<Vec3A> {
    let (corrector, pose) = (&clip.corrector, session.player.preview.pose());
    let joint = corrector.joint_of(target)?;
    let Target::Middle(which) = target else { return Some(pose.position(joint)) };
    let limb = corrector.limb(which)?;
    let LimbPoints { root, mid, end } = limb.points(pose);
    let fold = pose.turn_from_rest(corrector.skeleton(), limb.hinge().upper) * limb.fold(corrector.skeleton());
    let out = mid - root + fold.normalize_or_zero() * SLIGHT_BEND * limb.length;
    Some(mid + reject(out, (end - root).normalize_or_zero()).normalize_or_zero() * POLE_DISTANCE * limb.length)
}

fn in_world(session: &Session, point: Vec3A) -> Vec3A {
    session.player.preview.world_from_model().transform_point3a(point)
}

pub fn spots(clip: &CorrectedClip, session: &Session) -> Vec<Spot> {
    let bone = selected_target(session).filter(|target| matches!(target, Target::Bone(_)));
    let spot = |target: Target| {
        let place = Affine3A::from_translation(in_world(session, place(clip, session, target)?).into());
        Some(Spot {
            turns: !matches!(target, Target::Middle(_)),
            has_dot: Some(target) != bone,
            ..Spot::new(target, format!("{} handle", label(clip, target)), place, color_of(Some(target)))
        })
    };
    Target::handles().chain(bone).filter_map(spot).collect()
}

/// Ties the handle of each elbow and knee to its joint.
pub fn paint_poles(clip: &CorrectedClip, session: &Session, overlay: &Overlay) {
    for target in BodyLimb::all().map(Target::Middle) {
        if let Some((pole, joint)) = place(clip, session, target).zip(clip.corrector.joint_of(target)) {
            overlay.dashes(&[session.shot().at(joint), in_world(session, pole)], 1.0, color_of(Some(target)));
        }
    }
}

/// The carry that has the place of the clip's arm, if the part is on such an arm.
fn carrier(session: &Session, target: Target) -> Option<Carrier> {
    let (Target::End(BodyLimb::Arm(side)) | Target::Middle(BodyLimb::Arm(side))) = target else { return None };
    session.player.preview.carrier_of(side)
}

/// An empty key of the lane that a drag of a part goes to.
pub fn lane(session: &mut Session, target: Target) -> CorrectionKey {
    let bone = if let Target::Bone(joint) = target { session.key_for(Some(joint)) } else { None };
    CorrectionKey { bone, grip: carrier(session, target).map(|carrier| carrier.grip), ..target.lane() }
}

/// What a drag started from. Each move is measured from here, since the body may not follow all the way.
pub struct Drag {
    clip: CorrectedClip,
    target: Target,
    time: f32,
    key: CorrectionKey,
    /// Its place among the keys, which is after the last for a new one.
    index: usize,
    /// In the world.
    start: Vec3A,
    /// For an elbow or a knee, in model space.
    limb: Option<LimbPoints>,
    carrier: Option<Carrier>,
}

impl Drag {
    pub fn start(editing: &Editing, session: &mut Session, target: Target) -> Option<Self> {
        let clip = editing.clip()?.clone();
        let start = in_world(session, place(&clip, session, target)?);
        let time = editing.pause_on_frame(session);
        let keys = clip.layer.keys();
        let lane = lane(session, target);
        let index = clip.key_at(&lane, time).unwrap_or(keys.len());
        let key = keys.get(index).cloned().unwrap_or_else(|| clip.new_key(lane, time));
        let limb = if let Target::Middle(which) = target { clip.corrector.limb(which) } else { None };
        let limb = limb.map(|limb| limb.points(session.player.preview.pose()));
        Some(Self { clip, target, time, key, index, start, limb, carrier: carrier(session, target) })
    }

    pub fn move_to(&self, editing: &mut Editing, session: &mut Session, world: &Affine3A) {
        let world_from_model = session.player.preview.world_from_model();
        let Some(model_from_world) = inverse(&world_from_model) else { return };
        let [from, to] = [self.start, world.translation].map(|point| model_from_world.transform_point3a(point));
        let rotation = to_local(&world_from_model, turn_between(&Affine3A::IDENTITY, world));
        let adjustment = match (self.limb, self.target) {
            (Some(LimbPoints { root, end, .. }), _) => {
                let swivel = angle_about((end - root).normalize_or_zero(), from - root, to - root);
                Adjustment { swivel, ..Adjustment::default() }
            }
            (None, Target::Bone(_)) => Adjustment { rotation, ..Adjustment::default() },
            (None, _) => Adjustment { shift: to - from, rotation, ..Adjustment::default() },
        };
        let mut key = self.key.clone();
        match &self.carrier {
            Some(carrier) => adjust_carried(&mut key, carrier.axes, adjustment),
            None => self.clip.adjust(&mut key, self.time, adjustment),
        }
        let mut keys = self.clip.layer.keys().to_vec();
        match keys.get_mut(self.index) {
            Some(old) => *old = key,
            None => keys.push(key),
        }
        editing.selected = Some(self.index);
        editing.set_keys(keys);
        editing.show_draft(session);
    }
}
