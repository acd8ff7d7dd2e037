//! Proposing how a grip's prop is carried and aimed, from the grip and the prop's shape. The file's axes play no part.
//!
//! ```text
//! shape in the hand -> kind of prop -> what a style wishes for -> the most comfortable arms that grant it
//! ```

mod barrel;
mod fit;
mod kind;
mod outline;
mod shape;
mod wish;

use glam::Vec3A;
use rigsmith_core::internal::api::bound;
use rigsmith_core::internal::carry::{BarrelAim, Carry, CarryStyle, Muzzle};
use rigsmith_core::internal::grip::GripMode;

use self::barrel::Barrel;
use self::fit::Body;
use self::kind::Kind;
use self::shape::HeldShape;
use crate::project::Project;

impl Project {
    /// Proposes a carry for a grip that has changed, unless the artist has made its carry their own.
    pub fn refresh_carry(&mut self, name: &str) {
        if self.rig.grips.get(name).is_some_and(|grip| grip.carry.as_ref().is_none_or(|carry| carry.proposed)) {
            self.propose_carry(name, None);
        }
    }

    /// Gives a grip a new carry, in a style or else in the one that suits its prop, and finds the prop's muzzle unless
    /// the artist has set one. A hand with no arm, or a prop that cannot be read, is left as it is.
    pub fn propose_carry(&mut self, name: &str, style: Option<CarryStyle>) {
        let Some(shape) = HeldShape::new(self, name).filter(|_| self.has_arm_for(name)) else { return };
        self.find_muzzle(name, &shape);
        let grip = &self.rig.grips[name];
        let muzzle = self.rig.posables[&grip.posable].muzzle.as_ref();
        let kind =
            muzzle.map_or_else(|| Kind::of(&shape), |muzzle| Kind::with_barrel(Barrel::of(muzzle, &shape), &shape));
        let draft = Carry {
            style: style.unwrap_or_else(|| kind.style(grip.second_hand.is_some())),
            proposed: style.is_none(),
            up: shape.direction_in_prop(kind.up()).to_array(),
            outline: outline::fit(&shape),
            aim: muzzle.map(|_| BarrelAim::default()),
            unknown: grip.carry.as_ref().map(|carry| carry.unknown.clone()).unwrap_or_default(),
            ..Carry::default()
        };
        if let Some(carry) = self.with_places(name, draft, &kind, &shape) {
            self.rig.grips.entry(name.to_owned()).and_modify(|grip| grip.carry = Some(carry));
        }
    }

    /// Gives a grip's carry another style, at a place that suits it. How it aims is left alone.
    pub fn restyle_carry(&mut self, name: &str, style: CarryStyle) {
        let old = self.rig.grips.get(name).and_then(|grip| grip.carry.clone());
        self.propose_carry(name, Some(style));
        if let Some((carry, old)) = self.rig.grips.get_mut(name).and_then(|grip| grip.carry.as_mut()).zip(old) {
            carry.aim = old.aim;
            carry.keep_clear = old.keep_clear;
        }
    }

    /// Gives a grip's prop a stock at its rear end, or takes its stock away, and proposes the aim that suits.
    pub fn set_has_stock(&mut self, name: &str, has_stock: bool) {
        let Some(shape) = HeldShape::new(self, name) else { return };
        let posable = self.rig.posables.get_mut(&self.rig.grips[name].posable);
        let Some(muzzle) = posable.and_then(|posable| posable.muzzle.as_mut()) else { return };
        let butt = Barrel::of(muzzle, &shape).butt(&shape);
        muzzle.stock = has_stock.then(|| shape.point_in_prop(butt).to_array());
        muzzle.proposed = false;
        self.propose_aim(name);
    }

    /// Lets a grip's carry aim, and leaves the rest of it alone. A prop with no muzzle gets one at its far end.
    pub fn propose_aim(&mut self, name: &str) {
        let Some(shape) = HeldShape::new(self, name) else { return };
        let old = self.rig.grips[name].carry.clone();
        let posable = self.rig.grips[name].posable.clone();
        let guess = || Muzzle { proposed: false, ..Barrel::guess(&shape).stored(&shape) };
        self.rig.posables.entry(posable).and_modify(|posable| _ = posable.muzzle.get_or_insert_with(guess));
        self.propose_carry(name, Some(old.as_ref().map_or(CarryStyle::Clip, |old| old.style)));
        if let Some((carry, old)) = self.rig.grips.get_mut(name).and_then(|grip| grip.carry.as_mut()).zip(old) {
            *carry = Carry { aim: carry.aim.take(), proposed: false, ..old };
        }
    }

    fn has_arm_for(&self, name: &str) -> bool {
        bound(&self.solver()).grips.hands[self.rig.grips[name].hand].as_ref().is_some_and(|hand| hand.limb.is_some())
    }

    /// A muzzle that was found stays while another grip aims with it.
    fn find_muzzle(&mut self, name: &str, shape: &HeldShape) {
        let posable = self.rig.grips[name].posable.clone();
        let mut others = self.rig.grips.iter().filter(|(other, grip)| *other != name && grip.posable == posable);
        let is_in_use = others.any(|(_, grip)| grip.carry.as_ref().is_some_and(|carry| carry.aim.is_some()));
        let Some(posable) = self.rig.posables.get_mut(&posable) else { return };
        if posable.muzzle.as_ref().is_none_or(|muzzle| muzzle.proposed && !is_in_use) {
            posable.muzzle = Barrel::find(shape).map(|barrel| barrel.stored(shape));
        }
    }

    /// The draft with its places filled in, by trying them on the runtime's own arms.
    fn with_places(&self, name: &str, draft: Carry, kind: &Kind, shape: &HeldShape) -> Option<Carry> {
        let mut trial = self.clone();
        trial.rig.grips.retain(|other, _| other == name);
        let grip = trial.rig.grips.get_mut(name)?;
        grip.carry = Some(draft.clone());
        grip.mode = GripMode::Carry;
        let solver = trial.solver();
        let body = Body::new(bound(&solver), bound(&solver).carry.carries.first()?);
        let aim = kind.barrel().map(|barrel| wish::to_aim(kind, barrel, shape, &body));
        let wish = match (&aim, draft.style) {
            (Some(aim), CarryStyle::Shouldered) => aim.wish.clone(),
            (_, style) => wish::to_carry(style, kind, shape, &body),
        };
        let held = body.fit(&wish);
        Some(Carry {
            place: held.place(),
            elbows: held.elbows(),
            chest_turn: wish.chest_turn.to_degrees().round(),
            swing: wish.swing,
            flex: wish.flex,
            aim: aim.map(|aim| BarrelAim {
                position: rounded(aim.position),
                elbows: body.fit_elbows(&aim.wish).elbows(),
                chest_turn: aim.wish.chest_turn.to_degrees().round(),
                cheek_weld: aim.cheek_weld,
                hooks_string: aim.draw_hand.is_some(),
                free_hand: aim.draw_hand,
                ..BarrelAim::default()
            }),
            ..draft
        })
    }
}

/// To five digits of its longest side, which is all that a person reading the rig needs.
fn rounded(vector: Vec3A) -> [f32; 3] {
    let step = 10_f32.powf(vector.abs().max_element().max(1e-20).log10().ceil() - 5.0);
    ((vector / step).round() * step).to_array()
}
