//! Where people hold each kind of prop. Places are in arms from the leading shoulder, as outward, up and forward.

use glam::{Quat, Vec3A};
use rigsmith_core::internal::carry::CarryStyle;
use rigsmith_core::internal::grip::Place;
use rigsmith_core::internal::math::{facing, range_along, rotation_arc, smoothstep};

use super::barrel::Barrel;
use super::fit::Body;
use super::kind::Kind;
use super::shape::{FINGERS, HeldShape, THUMB};

/// How much a direction matters, against a comfortable wrist.
const HINT: f32 = 1.0;
const FIRM: f32 = 8.0;
const STRICT: f32 = 300.0;
/// Degrees that the chest turns behind a stock: the least, and the most for a second hand that is far.
const BLADED: std::ops::RangeInclusive<u8> = 30..=55;
/// The share of its length that an arm reaches to a foregrip with ease.
const EASY_REACH: f32 = 0.97;
/// Degrees that an archer's chest turns from the bow's side: the least, and the most if the string is still in reach.
const ARCHER: std::ops::RangeInclusive<u8> = 10..=55;
/// The share of its length that an arm reaches to a string. Its elbow stays bent, as it is about to draw.
const STRING_REACH: f32 = 0.88;
/// A drawing hand's wrist is this far behind the string and beside it, in hands.
const HOOK: f32 = 0.62;
const BESIDE_STRING: f32 = 0.14;
/// The radius, in arms, of a head that cannot be laid any nearer to a stock.
const BIG_HEAD: f32 = 0.36;
/// Degrees that the chest turns under a long gun at low ready.
const READY: f32 = 15.0;
/// A load that reaches further than this from the fist, in hands, would drag. It is held aslant, as a spade is.
const LONGEST_HANGING: f32 = 4.2;

/// What a carry should come near. All is in the character's units, and in the carry's axes from the leading shoulder.
#[derive(Clone, Debug)]
pub struct Wish {
    /// From the wrist, in the hand's axes.
    pub point: Vec3A,
    pub place: Vec3A,
    pub directions: Vec<Direction>,
    /// To the leading hand's side, in radians.
    pub chest_turn: f32,
    pub swing: f32,
    pub flex: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Direction {
    pub in_hand: Vec3A,
    pub wanted: Vec3A,
    pub weight: f32,
}

impl Wish {
    /// The hand's axes that grant the first direction, and the second as far as that allows.
    pub fn first_turn(&self) -> Quat {
        match self.directions[..] {
            [first, second, ..] => {
                facing(first.wanted, second.wanted) * facing(first.in_hand, second.in_hand).inverse()
            }
            [only] => rotation_arc(only.in_hand, only.wanted),
            [] => Quat::IDENTITY,
        }
    }

    fn wrist_at(place: Vec3A) -> Self {
        Self { point: Vec3A::ZERO, place, directions: Vec::new(), chest_turn: 0.0, swing: 0.0, flex: 0.0 }
    }

    fn with(mut self, in_hand: Vec3A, wanted: Vec3A, weight: f32) -> Self {
        self.directions.push(Direction { in_hand, wanted: wanted.normalize(), weight });
        self
    }

    fn swinging(self, swing: f32) -> Self {
        Self { swing, ..self }
    }

    /// As a light thing does at the side.
    fn swinging_freely(self) -> Self {
        Self { swing: 0.45, flex: 0.9, ..self }
    }

    /// Places a point of the held shape, and not the wrist.
    fn by(self, point: Vec3A, shape: &HeldShape) -> Self {
        Self { point: (point - shape.wrist) * shape.hand_length, ..self }
    }
}

pub fn to_carry(style: CarryStyle, kind: &Kind, shape: &HeldShape, body: &Body) -> Wish {
    let at = |outward, up, forward| Wish::wrist_at(body.way(outward, up, forward) * body.arm_length);
    let way = |outward, up, forward| body.way(outward, up, forward);
    let middle = -body.half_width;
    match (style, *kind) {
        (CarryStyle::AtSide, Kind::Load { down }) if range_along(&shape.points, down).1 > LONGEST_HANGING => {
            at(0.16, -0.88, 0.2).with(down, way(0.05, -0.75, 0.65), FIRM).swinging(0.15)
        }
        (CarryStyle::AtSide, Kind::Load { down }) => {
            at(0.14, -0.975, 0.03).with(down, -Vec3A::Y, STRICT).with(THUMB, Vec3A::Z, FIRM).swinging(0.25)
        }
        (CarryStyle::AtSide, Kind::Gun(barrel)) => {
            let lowered = at(0.14, -0.94, 0.15).with(barrel.ahead(), way(0.03, -0.8, 0.6), FIRM);
            lowered.with(barrel.top(), way(0.0, 0.6, 0.8), HINT).swinging_freely()
        }
        (CarryStyle::AtSide, Kind::Shield { face, .. }) => {
            at(0.2, -0.85, 0.2).with(face, way(1.0, 0.0, 0.3), FIRM).swinging(0.3)
        }
        (CarryStyle::AtSide | CarryStyle::Clip, _) => {
            at(0.17, -0.94, 0.14).with(kind.tip(), way(0.05, -0.4, 0.9), FIRM).swinging_freely()
        }
        (CarryStyle::Upright, Kind::Pole { tip }) => at(0.22, -0.52, 0.46).with(tip, Vec3A::Y, STRICT).swinging(0.25),
        (CarryStyle::Upright, _) => {
            let held = at(0.02, -0.55, 0.47).with(kind.up(), Vec3A::Y, STRICT);
            held.with(FINGERS, way(-0.35, 0.0, 1.0), HINT).swinging(0.1)
        }
        (CarryStyle::LowReady, Kind::Gun(barrel @ Barrel { stock: Some(stock), .. })) => {
            let chest_turn = READY.to_radians();
            let place = body.turned(chest_turn) * body.pocket() + way(0.0, -0.08, 0.03) * body.arm_length;
            let ready = Wish { chest_turn, ..Wish::wrist_at(place) }.by(stock, shape);
            ready.with(barrel.ahead(), way(-0.55, -0.55, 0.62), 2.0 * FIRM).with(
                barrel.top(),
                way(-0.3, 0.8, 0.4),
                FIRM,
            )
        }
        (CarryStyle::LowReady, Kind::Gun(barrel) | Kind::Bow(barrel)) => {
            let ready = at(0.8 * middle, -0.62, 0.58).with(barrel.ahead(), way(-0.1, -0.6, 0.8), 2.0 * FIRM);
            ready.with(barrel.top(), way(0.0, 0.8, 0.6), FIRM)
        }
        (CarryStyle::LowReady, Kind::Pole { tip }) => {
            at(0.1 * middle, -0.72, 0.35).with(tip, way(-0.6, 0.5, 0.6), HINT)
        }
        (CarryStyle::LowReady, _) => at(0.6 * middle, -0.62, 0.55).with(kind.tip(), way(-0.1, 0.7, 0.7), FIRM),
        (CarryStyle::Shouldered, _) => at(0.08, -0.25, 0.45).with(kind.tip(), way(0.1, 0.55, -0.8), FIRM),
        (CarryStyle::InFront, Kind::Shield { face, top }) if !body.has_two_hands() => {
            // By the wrist, so that a thick shield does not push the elbow behind the back.
            let guard = at(0.06, -0.54, 0.52);
            guard.with(face, way(0.5, -0.05, 0.85), 2.0 * FIRM).with(top, Vec3A::Y, 2.0 * HINT)
        }
        (CarryStyle::InFront, _) => {
            let held = at(middle, -0.5, 0.65).by(shape.centre, shape);
            match body.to_second_hand() {
                Some(across) => held.with(across, way(-1.0, 0.0, 0.0), 2.0 * HINT).with(kind.up(), Vec3A::Y, HINT),
                None => held.with(kind.up(), Vec3A::Y, FIRM),
            }
        }
    }
}

pub struct AimWish {
    /// Straight ahead.
    pub wish: Wish,
    /// As the rig stores it.
    pub position: Vec3A,
    pub cheek_weld: f32,
    pub draw_hand: Option<Place>,
}

pub fn to_aim(kind: &Kind, barrel: &Barrel, shape: &HeldShape, body: &Body) -> AimWish {
    let level = |wish: Wish| wish.with(barrel.ahead(), Vec3A::Z, STRICT).with(barrel.top(), Vec3A::Y, STRICT);
    if let Some(stock) = barrel.stock {
        let position = body.pocket();
        let bladed = |degrees: u8| {
            let chest_turn = f32::from(degrees).to_radians();
            level(Wish { chest_turn, ..Wish::wrist_at(body.turned(chest_turn) * position) }.by(stock, shape))
        };
        let wish = BLADED.map(bladed).find(|wish| body.second_reach(wish) < EASY_REACH);
        let wish = wish.unwrap_or_else(|| bladed(*BLADED.end()));
        // A big head is against the stock already.
        let cheek_weld = smoothstep(BIG_HEAD, 0.6 * BIG_HEAD, body.head_radius() / body.arm_length);
        return AimWish { wish, position, cheek_weld, draw_hand: None };
    }
    // The line of fire is brought under the eye, as far as the arm allows.
    let sight = barrel.axes.inverse() * (barrel.muzzle - shape.wrist) * shape.hand_length;
    let up = ((body.eye_height - sight.y) / body.arm_length - 0.06).clamp(-0.1, 0.25);
    let (outward, reach, chest_turn) = match kind {
        Kind::Bow(_) => (-0.1, 0.96, -f32::from(*ARCHER.end()).to_radians()),
        _ if body.has_two_hands() => (-0.8 * body.half_width, 0.92, 10_f32.to_radians()),
        _ => (-0.4 * body.half_width, 0.95, -15_f32.to_radians()),
    };
    let forward = (reach * reach - up * up - outward * outward).max(0.25).sqrt();
    let position = body.way(outward, up, forward) * body.arm_length;
    let draw_hand = (matches!(kind, Kind::Bow(_)) && !body.has_two_hands()).then(|| {
        let (string, _) = range_along(&shape.points, barrel.ahead());
        let behind = string - barrel.muzzle.dot(barrel.ahead()) - HOOK;
        Place::new(sight + body.way(-BESIDE_STRING, 0.0, behind) * shape.hand_length, Quat::IDENTITY)
    });
    let chest_turn =
        draw_hand.as_ref().map_or(chest_turn, |hand| archers_turn(body, position + Vec3A::from(hand.position)));
    AimWish { wish: level(Wish { chest_turn, ..Wish::wrist_at(position) }), position, cheek_weld: 0.0, draw_hand }
}

/// The furthest that the chest turns with the drawing wrist, which is given from the leading shoulder, in easy reach.
fn archers_turn(body: &Body, wrist: Vec3A) -> f32 {
    let radians = |degrees: u8| -f32::from(degrees).to_radians();
    let across = body.way(-2.0 * body.half_width, 0.0, 0.0) * body.arm_length;
    let reaches = |turn: &f32| (body.turned(*turn) * across).distance(wrist) < STRING_REACH * body.arm_length;
    ARCHER.rev().map(radians).find(reaches).unwrap_or(radians(*ARCHER.start()))
}
