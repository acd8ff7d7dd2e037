//! The selected grip's carry and aim in the viewport.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, EulerRot, Quat, Vec3A, Vec3Swizzles};
use rigsmith_core::internal::carry::{BoundCarry, CarryArm, CarryStyle, SecondHand};
use rigsmith_core::internal::frame::{Bound, rotation_of};
use rigsmith_core::internal::grip::Place;
use rigsmith_core::internal::math::angle_between;
use rigsmith_core::internal::model::{Posed, Sided, Trs};

use super::carry::{edit_carry, edit_muzzle};
use super::{State, current_grip};
use crate::editor::session::Session;
use crate::editor::view::{Overlay, Spot};
use crate::editor::widgets::theme;

/// The line of fire's length with no target, in heights of the body.
const SIGHT_LINE: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CarryPart {
    /// The leading wrist with the prop in it or, while a stock is shouldered, that.
    Wrist,
    LeadElbow,
    SecondElbow,
    FreeHand,
    Muzzle,
    Stock,
    Target,
}

/// The selected grip's carry as it is posed, in model space.
struct Carried<'a> {
    name: String,
    bound: &'a Bound,
    pose: &'a Posed,
    carry: &'a BoundCarry,
    /// Without its scale.
    prop: Affine3A,
    scale: f32,
    /// The aim's axes, while the prop is raised.
    aiming: Option<Quat>,
}

impl<'a> Carried<'a> {
    fn of(state: &State, session: &'a Session) -> Option<Self> {
        let name = current_grip(state, session)?;
        let preview = &session.player.preview;
        let bound = preview.bound();
        let carry = bound.carry.carries.iter().find(|carry| bound.grips.grips[carry.grip].name == name)?;
        let barrel = &preview.state().carry.barrel;
        let is_raised = carry.aim.is_some() && barrel.is_wanted;
        Some(Self {
            prop: preview.state().grips.stored[carry.grip].prop,
            scale: bound.grips.grips[carry.grip].scale,
            aiming: is_raised.then(|| bound.torso.frame * rotation_of(barrel.target.xy())),
            pose: preview.pose(),
            name,
            bound,
            carry,
        })
    }

    /// Whether the arms are placed, and not the animation's.
    fn is_placed(&self) -> bool {
        match self.carry.aim.as_ref().filter(|_| self.aiming.is_some()) {
            Some(aim) => !aim.from_pose,
            None => self.carry.style != CarryStyle::Clip,
        }
    }

    fn axes(&self) -> Quat {
        self.aiming.unwrap_or_else(|| self.carry.axes(self.bound, self.pose, 1.0))
    }

    /// What the wrist handle's stored place is measured in.
    fn frame(&self) -> Affine3A {
        let has_stock = self.carry.aim.as_ref().is_some_and(|aim| aim.stock.is_some());
        let axes = if self.aiming.is_some() && has_stock {
            self.bound.carry.spine.chest_axes(self.bound, self.pose)
        } else {
            self.axes()
        };
        Affine3A::from_rotation_translation(axes, self.carry.lead.shoulder(self.pose).into())
    }

    /// The axes of the leading hand as it is.
    fn hand(&self) -> Affine3A {
        let hand = self.carry.lead.hand(&self.bound.skeleton, self.pose);
        Affine3A::from_rotation_translation(hand.turn * self.carry.lead.hand_axes, hand.position.into())
    }

    fn free_hand(&self) -> Option<&SecondHand> {
        self.carry.aim.as_ref()?.free_hand.as_ref().filter(|_| self.aiming.is_some() && self.is_placed())
    }

    /// What the free hand's stored place is measured in.
    fn barrel_at_wrist(&self) -> Option<Affine3A> {
        let hand = self.carry.lead.hand(&self.bound.skeleton, self.pose);
        Some(Affine3A::from_rotation_translation(hand.turn * self.carry.aim.as_ref()?.barrel, hand.position.into()))
    }

    fn arm(&self, part: CarryPart) -> Option<&CarryArm> {
        match part {
            CarryPart::SecondElbow => self.carry.second.as_ref().or(self.free_hand()).map(|other| &other.arm),
            _ => Some(&self.carry.lead),
        }
    }

    /// The lift in degrees that brings an elbow nearest to a point.
    fn lift_to(&self, arm: &CarryArm, point: Vec3A) -> f32 {
        let triangle = arm.triangle(self.pose, arm.limb.points(self.pose).end, self.axes() * Vec3A::X);
        let span = point - triangle.shoulder;
        span.dot(triangle.elbow_side(FRAC_PI_2)).atan2(span.dot(triangle.elbow_side(0.0))).to_degrees()
    }

    fn muzzle(&self) -> Option<Affine3A> {
        Some(self.prop * self.bound.carry.muzzles[self.carry.grip]?)
    }
}

pub fn spots(state: &State, session: &Session) -> Vec<Spot> {
    let Some(carried) = Carried::of(state, session) else { return Vec::new() };
    let rig = &session.document.project.rig;
    let grip = &rig.grips[&carried.name];
    let Some(stored) = &grip.carry else { return Vec::new() };
    let world = session.player.preview.world_from_model();
    let turning = |part, name: &str, place: Affine3A| Spot::new(part, name.to_owned(), world * place, theme::ACCENT);
    let point = |part, name: &str, point: Vec3A| Spot {
        is_labelled: false,
        ..Spot::target(part, name, world.transform_point3a(point), theme::GOOD)
    };

    // The later of two dots that overlap is the one that is grabbed.
    let mut spots = Vec::new();
    for (part, name) in [(CarryPart::LeadElbow, "Elbow handle"), (CarryPart::SecondElbow, "Second elbow handle")] {
        let arm = carried.arm(part).filter(|_| carried.is_placed());
        spots.extend(arm.map(|arm| point(part, name, arm.limb.points(carried.pose).mid)));
    }
    match (&stored.aim, carried.aiming, carried.is_placed()) {
        (Some(aim), Some(_), true) => {
            let place = Affine3A::from_translation(carried.frame().transform_point3(aim.position.into()));
            spots.push(Spot { turns: false, ..turning(CarryPart::Wrist, "Aim handle", place) });
        }
        (Some(_), Some(_), false) => {}
        (_, _, true) => spots.push(turning(CarryPart::Wrist, "Carry handle", carried.frame() * stored.place.matrix())),
        (_, _, false) => spots.push(turning(CarryPart::Wrist, "Wrist handle", carried.hand())),
    }
    let free_hand = carried
        .free_hand()
        .and_then(|_| Some(carried.barrel_at_wrist()? * stored.aim.as_ref()?.free_hand.as_ref()?.matrix()));
    spots.extend(free_hand.map(|place| turning(CarryPart::FreeHand, "Free hand handle", place)));
    if carried.aiming.is_some() {
        let target = |at: [f32; 3]| Spot::target(CarryPart::Target, "Aim target", at.into(), theme::ERROR);
        spots.extend(rig.scene.aim_at.map(target));
    } else if state.carry.shows_aim && stored.aim.is_some() {
        // While it aims, the prop would move away from under these.
        spots.extend(carried.muzzle().map(|muzzle| turning(CarryPart::Muzzle, "Muzzle handle", muzzle)));
        let stock = rig.posables.get(&grip.posable).and_then(|posable| posable.muzzle.as_ref()?.stock);
        let on_prop = |stock: [f32; 3]| carried.prop.transform_point3a(Vec3A::from(stock) * carried.scale);
        spots.extend(stock.map(|stock| point(CarryPart::Stock, "Stock handle", on_prop(stock))));
    }
    spots
}

pub fn move_part(state: &mut State, session: &mut Session, part: CarryPart, world: &Affine3A) {
    let Some(carried) = Carried::of(state, session) else { return };
    let place = Place::of(&(session.player.preview.world_from_model().inverse() * *world)).matrix();
    let (name, is_aiming) = (carried.name.clone(), carried.aiming.is_some());
    let on_prop = carried.prop.inverse() * place;
    let on_prop = Place::of(&Affine3A { translation: on_prop.translation / carried.scale, ..on_prop });
    let from_shoulder = Place::of(&(carried.frame().inverse() * place));
    match part {
        CarryPart::Target => return session.document.rig().scene.aim_at = Some(world.translation.to_array()),
        CarryPart::FreeHand => {
            let place = carried.barrel_at_wrist().map(|frame| Place::of(&(frame.inverse() * place)));
            edit_carry(session, &name, |carry| carry.aim.iter_mut().for_each(|aim| aim.free_hand.clone_from(&place)));
        }
        CarryPart::Muzzle => edit_muzzle(session, &name, |muzzle| muzzle.place = on_prop),
        CarryPart::Stock => edit_muzzle(session, &name, |muzzle| muzzle.stock = Some(on_prop.position)),
        CarryPart::Wrist if is_aiming => edit_carry(session, &name, |carry| {
            carry.aim.iter_mut().for_each(|aim| aim.position = from_shoulder.position);
        }),
        CarryPart::Wrist if carried.is_placed() => edit_carry(session, &name, |carry| carry.place = from_shoulder),
        CarryPart::Wrist => {
            let arm = &carried.carry.lead;
            let hand = arm.hand(&carried.bound.skeleton, carried.pose);
            let clip = *state.carry.clip_turn.get_or_insert(hand.turn * carried.carry.wrist.inverse() * arm.hand_axes);
            // In the hand's axes, twist is about Z, spread about X and bend about Y.
            let (twist, spread, bend) = (clip.inverse() * Trs::from_matrix(&place).rotation).to_euler(EulerRot::ZXY);
            let sign = arm.side.sign();
            edit_carry(session, &name, |carry| {
                carry.wrist.bend = (-sign * bend).to_degrees();
                carry.wrist.spread = (-spread).to_degrees();
                carry.wrist.twist = (sign * twist).to_degrees();
            });
        }
        CarryPart::LeadElbow | CarryPart::SecondElbow => {
            let Some(lift) = carried.arm(part).map(|arm| carried.lift_to(arm, place.translation)) else { return };
            edit_carry(session, &name, |carry| {
                let elbows = carry.aim.as_mut().filter(|_| is_aiming).map_or(&mut carry.elbows, |aim| &mut aim.elbows);
                *if part == CarryPart::LeadElbow { &mut elbows.lead } else { &mut elbows.second } = lift;
            });
        }
    }
    // The body must keep still while something is placed on it.
    session.player.is_playing = false;
}

/// The line of fire.
pub fn overlay(state: &mut State, session: &Session, overlay: &mut Overlay) {
    if !overlay.painter.ctx().input(|input| input.pointer.any_down()) {
        state.carry.clip_turn = None;
    }
    let Some(carried) = Carried::of(state, session).filter(|carried| carried.carry.aim.is_some()) else { return };
    let Some(muzzle) = carried.muzzle().map(|muzzle| session.player.preview.world_from_model() * muzzle) else {
        return;
    };
    let target = session.player.scene.aim_at.filter(|_| carried.aiming.is_some());
    let length = target.map_or(SIGHT_LINE * carried.bound.torso.height, |at| muzzle.translation.distance(at.into()));
    overlay.line(&[muzzle.translation, muzzle.translation + muzzle.z_axis * length], 1.5, theme::ERROR);
}

/// How far the barrel is off its target.
pub fn status(state: &State, session: &Session) -> Option<String> {
    let carried = Carried::of(state, session).filter(|carried| carried.aiming.is_some())?;
    let muzzle = session.player.preview.world_from_model() * carried.muzzle()?;
    let miss = angle_between(muzzle.z_axis, Vec3A::from(session.player.scene.aim_at?) - muzzle.translation);
    Some(format!("{}: the barrel is {:.1}° off the target", carried.name, miss.to_degrees()))
}
