use glam::{Affine3A, Quat, Vec2, Vec3A};

use super::arm::{CarryArm, LEAD_REACH, SECOND_REACH, wrist_turn};
use super::obstacles::{MAX_OBSTACLES, Obstacles, Rod};
use super::settings::{BarrelAim, Carry, CarryStyle, Elbows, Muzzle};
use super::spine::Spine;
use crate::document::{Fix, ProblemKind};
use crate::features::body::{BoundBody, BoundCapsule};
use crate::features::grip::{BoundGrip, BoundGrips, FingerAngles, Hand, Turns};
use crate::frame::{Binder, EndTarget};
use crate::model::math::weight;
use crate::model::{JointId, Posed, Side, Sided, Trs};

/// No place is further from its shoulder than this many arms, so that every square stays finite.
const FURTHEST: f32 = 1e3;
/// Degrees. Further, an aim would pass through the body or over the head.
const WIDEST_AIM: Vec2 = Vec2::new(135.0, 85.0);
/// Degrees, from the thumb to the little finger: three fingers on a bow's string, and the other two tucked away.
const STRING_HOOK: [FingerAngles; 5] = [
    FingerAngles::new(40.0, 25.0, 25.0, 30.0),
    FingerAngles::new(2.0, 10.0, 75.0, 45.0),
    FingerAngles::new(0.0, 10.0, 85.0, 50.0),
    FingerAngles::new(-1.0, 12.0, 78.0, 45.0),
    FingerAngles::new(-2.0, 45.0, 85.0, 50.0),
];

pub struct BoundCarries {
    pub carries: Vec<BoundCarry>,
    /// For each of the rig's grips: the muzzle in the prop's space, at the character's scale.
    pub muzzles: Vec<Option<Affine3A>>,
    pub obstacles: Vec<BoundCapsule>,
    pub spine: Spine,
    shoulders: Vec<JointId>,
}

/// Whatever is on the prop is given from the leading wrist, in model space with that hand at rest. Angles are in
/// radians.
pub struct BoundCarry {
    /// Its place among the bound grips.
    pub grip: usize,
    pub style: CarryStyle,
    pub lead: CarryArm,
    pub second: Option<SecondHand>,
    /// In the body's axes, from the shoulder.
    pub place: EndTarget,
    pub lifts: Lifts,
    /// To the left.
    pub chest_turn: f32,
    pub swing: f32,
    pub flex: f32,
    pub wrist: Quat,
    pub up: Vec3A,
    pub keep_clear: bool,
    pub outline: Vec<Rod>,
    pub aim: Option<BoundAim>,
}

pub struct SecondHand {
    pub arm: CarryArm,
    pub from_lead: EndTarget,
}

/// Of the elbows, in radians.
#[derive(Clone, Copy, Debug)]
pub struct Lifts {
    pub lead: f32,
    pub second: f32,
}

pub struct BoundAim {
    /// From +Z along the barrel, with the cant taken out, to the hand at rest.
    pub barrel: Quat,
    pub muzzle: Vec3A,
    pub stock: Option<Vec3A>,
    pub position: Vec3A,
    pub lifts: Lifts,
    /// To the left.
    pub chest_turn: f32,
    pub cheek_weld: f32,
    pub free_hand: Option<SecondHand>,
    pub free_fingers: Option<Turns>,
    pub from_pose: bool,
    /// Yaw and pitch.
    pub limits: Vec2,
}

impl Lifts {
    fn of(elbows: &Elbows) -> Self {
        Self { lead: radians(elbows.lead), second: radians(elbows.second) }
    }
}

fn radians(degrees: f32) -> f32 {
    degrees.clamp(-180.0, 180.0).to_radians()
}

impl BoundCarries {
    pub fn bind(binder: &mut Binder, grips: &BoundGrips, body: &BoundBody) -> Self {
        let rig = binder.rig;
        let mut carries = Vec::new();
        let mut muzzles = Vec::new();
        for (index, grip) in grips.grips.iter().enumerate() {
            let muzzle = rig.posables.get(&grip.posable).and_then(|posable| posable.muzzle.as_ref());
            muzzles.push(muzzle.map(|muzzle| {
                let place = muzzle.place.matrix();
                Affine3A { translation: place.translation * grip.scale, ..place }
            }));
            // A prop that stands somewhere is not carried.
            if let Some(carry) = rig.grips[&grip.name].carry.as_ref().filter(|_| grip.placed.is_none()) {
                carries.extend(CarryBinder { binder, grips, body, index, grip, carry, muzzle }.bind());
            }
        }
        let obstacles = Obstacles::capsules_of(body);
        if carries.iter().any(|carry| carry.keep_clear) {
            check_obstacles(binder, obstacles.len());
        }
        let arms = grips.hands.iter().flatten().filter_map(|hand| hand.limb);
        let shoulders = arms.map(|limb| binder.limbs[limb].hinge().upper).collect();
        Self { carries, muzzles, obstacles, spine: Spine::new(binder, body), shoulders }
    }

    pub fn between_shoulders(&self, pose: &Posed) -> Vec3A {
        self.shoulders.iter().map(|&joint| pose.position(joint)).sum::<Vec3A>() / self.shoulders.len().max(1) as f32
    }
}

fn check_obstacles(binder: &mut Binder, count: usize) {
    if count == 0 {
        let message = "The body has no capsules, so carried props may pass through it. Run Auto Setup.";
        binder.warning(ProblemKind::NoEffect, "body.capsules", message, Some(Fix::AutoSetup));
    } else if count > MAX_OBSTACLES {
        let message = format!(
            "Carried props stay out of {MAX_OBSTACLES} capsules of the trunk, head and legs, and there are {count}. \
             Remove some."
        );
        binder.warning(ProblemKind::Limit, "body.capsules", message, None);
    }
}

struct CarryBinder<'a, 'rig> {
    binder: &'a mut Binder<'rig>,
    grips: &'a BoundGrips,
    body: &'a BoundBody,
    index: usize,
    grip: &'a BoundGrip,
    carry: &'a Carry,
    muzzle: Option<&'a Muzzle>,
}

impl<'a> CarryBinder<'a, '_> {
    fn bind(mut self) -> Option<BoundCarry> {
        let Self { carry, grip, .. } = self;
        let path = format!("grips.{}.carry", grip.name);
        let Some((lead, hand)) = self.arm(grip.lead.side, LEAD_REACH) else {
            let message = "No arm ends in this hand's bone, so the prop stays where the clip has it. Give the arm its \
                           roles in Setup, or remove the carry.";
            self.binder.warning(ProblemKind::NoEffect, path, message, Some(Fix::Reset));
            return None;
        };
        let from_wrist = Affine3A::from_translation((-hand.joint).into()) * grip.lead.socket;
        let on_prop = |point: [f32; 3]| from_wrist.transform_point3a(Vec3A::from(point) * grip.scale);
        let second = grip.second.as_ref().and_then(|second| {
            let (arm, hand) = self.arm(second.side, SECOND_REACH)?;
            let from_rest = from_wrist * second.socket.inverse();
            let position = from_rest.transform_point3a(hand.joint);
            Some(SecondHand { arm, from_lead: EndTarget { position, turn: Trs::from_matrix(&from_rest).rotation } })
        });
        let outline = carry.outline.iter().map(|capsule| Rod {
            start: on_prop(capsule.start),
            end: on_prop(capsule.end),
            radius: capsule.radius * grip.scale.abs(),
        });
        let bound = BoundCarry {
            grip: self.index,
            style: carry.style,
            place: EndTarget {
                position: carry.place.position.into(),
                turn: carry.place.turn() * lead.hand_axes.inverse(),
            },
            lifts: Lifts::of(&carry.elbows),
            chest_turn: if carry.style == CarryStyle::Clip {
                0.0
            } else {
                radians(carry.chest_turn) * hand.side.sign()
            },
            swing: weight(carry.swing),
            flex: weight(carry.flex),
            wrist: wrist_turn(hand, radians(carry.wrist.bend), radians(carry.wrist.spread), radians(carry.wrist.twist)),
            up: from_wrist.transform_vector3a(carry.up.into()).normalize_or(hand.across),
            keep_clear: carry.keep_clear,
            outline: outline.collect(),
            aim: carry.aim.as_ref().and_then(|aim| self.aim(aim, &from_wrist, &path)),
            lead,
            second,
        };
        if !bound.is_sound() {
            let message = "A number of this carry or of its prop's muzzle is far too large, so the prop stays where the \
                           clip has it. Propose the carry again.";
            self.binder.warning(ProblemKind::OutOfRange, path, message, Some(Fix::Reset));
            return None;
        }
        Some(bound)
    }

    fn arm(&self, side: Side, reach: f32) -> Option<(CarryArm, &'a Hand)> {
        let holder = self.grips.hands[side].as_ref()?;
        let limb = &self.binder.limbs[holder.limb?];
        Some((CarryArm::new(self.binder.skeleton, limb, &holder.hand, self.body, reach), &holder.hand))
    }

    fn aim(&mut self, aim: &BarrelAim, from_wrist: &Affine3A, path: &str) -> Option<BoundAim> {
        let Some(muzzle) = self.muzzle else {
            let message = "The prop has no muzzle, so there is no barrel to aim. Give it one in the Poser.";
            self.binder.warning(ProblemKind::Missing, format!("{path}.aim"), message, Some(Fix::Reset));
            return None;
        };
        let on_prop = |point: [f32; 3]| from_wrist.transform_point3a(Vec3A::from(point) * self.grip.scale);
        let cant = Quat::from_rotation_z(-radians(aim.cant));
        let barrel = Trs::from_matrix(from_wrist).rotation * muzzle.place.turn() * cant;
        let free_hand = aim.free_hand.as_ref().filter(|_| self.grip.second.is_none()).and_then(|place| {
            let (arm, _) = self.arm(self.grip.lead.side.other(), SECOND_REACH)?;
            let turn = barrel * place.turn() * arm.hand_axes.inverse();
            Some(SecondHand { arm, from_lead: EndTarget { position: barrel * Vec3A::from(place.position), turn } })
        });
        let hooking = self.grips.hands[self.grip.lead.side.other()].as_ref().filter(|_| aim.hooks_string);
        let hook = STRING_HOOK.map(|finger| finger.map(f32::to_radians));
        Some(BoundAim {
            barrel,
            free_hand,
            free_fingers: hooking.map(|holder| holder.hand.turns_of(&hook)),
            cheek_weld: weight(aim.cheek_weld),
            muzzle: on_prop(muzzle.place.position),
            stock: muzzle.stock.map(on_prop),
            position: aim.position.into(),
            lifts: Lifts::of(&aim.elbows),
            chest_turn: radians(aim.chest_turn) * self.grip.lead.side.sign(),
            from_pose: aim.from_pose,
            limits: Vec2::new(aim.max_yaw, aim.max_pitch).max(Vec2::ZERO).min(WIDEST_AIM).map(f32::to_radians),
        })
    }
}

impl BoundCarry {
    fn is_sound(&self) -> bool {
        let mut points = vec![self.place.position];
        let mut angles = vec![self.lifts.lead, self.lifts.second, self.chest_turn];
        points.extend(self.outline.iter().flat_map(|rod| [rod.start, rod.end, Vec3A::X * rod.radius]));
        points.extend(self.second.iter().map(|second| second.from_lead.position));
        if let Some(aim) = &self.aim {
            points.extend([aim.muzzle, aim.position].into_iter().chain(aim.stock));
            points.extend(aim.free_hand.iter().map(|free| free.from_lead.position));
            angles.extend([aim.lifts.lead, aim.lifts.second, aim.chest_turn, aim.barrel.w]);
        }
        points.iter().all(|point| point.length() < FURTHEST * self.lead.limb.length)
            && angles.iter().all(|angle| angle.is_finite())
            && self.wrist.is_finite()
    }
}
