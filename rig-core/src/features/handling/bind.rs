use glam::{Affine3A, Mat3A, Vec3A};

use super::anchor::OnBody;
use super::settings::Socket;
use crate::document::{Fix, ProblemKind};
use crate::features::body::BoundBody;
use crate::features::carry::CarryArm;
use crate::features::grip::{BoundGrip, BoundGrips, Closing, Hand, HandPose, Turns};
use crate::frame::Binder;
use crate::model::math::reject;
use crate::model::{Finger, LimbId, PerSide, Role, Side};

/// The middle of a handle is this far in front of the knuckles, in lengths of the hand.
const HANDLE_DEPTH: f32 = 0.2;
/// A prop whose middle is nearer to its handle than this, in lengths of the hand, hangs upright, as a bottle does.
/// Any other hangs with its middle below the handle.
const COMPACT: f32 = 0.3;
/// The share of its length that an arm stretches to. Any straighter, and its elbow would snap.
const MAX_EXTENSION: f32 = 0.985;

pub struct BoundHandling {
    pub sockets: Vec<BoundSocket>,
    /// For each bound grip. `None` where no arm ends in its hand.
    pub handlers: Vec<Option<Handler>>,
    /// What each hand's fingers go to at a curl of -1 and of 1.
    pub curls: PerSide<Option<CurlRange>>,
}

pub struct BoundSocket {
    pub name: String,
    pub on_body: OnBody,
}

pub struct CurlRange {
    pub opened: Turns,
    pub fist: Turns,
}

/// A grip's leading hand, as it takes the prop and lets it go.
pub struct Handler {
    pub side: Side,
    pub limb: LimbId,
    pub arm: CarryArm,
    pub is_two_handed: bool,
    /// The hand's axes at rest: towards the fingers, the thumb's side, and out of the palm.
    pub along: Vec3A,
    pub across: Vec3A,
    pub palm: Vec3A,
    pub hand_length: f32,
    /// The prop's place from the wrist, with the hand at rest.
    pub prop_in_hand: Affine3A,
    /// The middle of the handle, in the prop's frame.
    pub handle: Vec3A,
    pub socket_from_prop: Affine3A,
    /// The fingers on their way to the prop.
    pub preshape: Turns,
}

impl BoundHandling {
    pub fn bind(binder: &mut Binder, grips: &BoundGrips, body: &BoundBody) -> Self {
        let rig = binder.rig;
        let curl_range = |side| {
            let bound = grips.hands[side].as_ref()?;
            let turns = |pose| bound.hand.turns_of(bound.poses.get(pose));
            Some(CurlRange { opened: turns(HandPose::Opened), fist: turns(HandPose::Power) })
        };
        Self {
            sockets: rig.sockets.iter().filter_map(|(name, socket)| bind_socket(binder, name, socket)).collect(),
            handlers: grips.grips.iter().map(|grip| handler(binder, grips, body, grip)).collect(),
            curls: PerSide::from_fn(curl_range),
        }
    }

    pub fn socket(&self, name: &str) -> Option<&BoundSocket> {
        self.sockets.iter().find(|socket| socket.name == name)
    }
}

fn bind_socket(binder: &mut Binder, name: &str, socket: &Socket) -> Option<BoundSocket> {
    let path = format!("sockets.{name}");
    let Some(joint) = Role::from_name(&socket.role).and_then(|role| binder.humanoid.get(role)) else {
        // A role whose bone is gone from the model has been reported with the roles.
        if !binder.rig.humanoid.contains_key(&socket.role) {
            let message =
                format!("No bone has the role \"{}\", so this socket is left out. Pick another.", socket.role);
            binder.warning(ProblemKind::Missing, format!("{path}.role"), message, Some(Fix::AutoSetup));
        }
        return None;
    };
    if !Vec3A::from(socket.place.position).length().is_finite() {
        let message = "Its position is not a point, so this socket is left out.";
        binder.warning(ProblemKind::OutOfRange, format!("{path}.place"), message, Some(Fix::Reset));
        return None;
    }
    Some(BoundSocket { name: name.to_owned(), on_body: OnBody { joint, place: socket.place.matrix() } })
}

fn handler(binder: &Binder, grips: &BoundGrips, body: &BoundBody, grip: &BoundGrip) -> Option<Handler> {
    let bound = grips.hands[grip.lead.side].as_ref()?;
    let (hand, limb) = (&bound.hand, bound.limb?);
    let stored = binder.rig.grips.get(&grip.name)?;
    let posable = grips.posables.get(&grip.posable)?;
    let thumb = hand.shape_of(&stored.hold.angles, bound.poses.get(stored.gesture))[Finger::Thumb];
    let closing = Closing::new(&bound.poses, hand, &grips.poser, posable, stored.gesture).opposed(thumb.spread);

    let handle = hand.knuckles + hand.palm * HANDLE_DEPTH * hand.length;
    let middle = posable.middle.map(|middle| grip.lead.socket.transform_point3a(Vec3A::from(middle) * grip.scale));
    let (up, out) = (-hanging_direction(hand, handle, middle), -hand.palm);
    let socket_in_hand = Affine3A { matrix3: Mat3A::from_cols(up.cross(out), up, out), translation: handle };
    Some(Handler {
        side: hand.side,
        limb,
        arm: CarryArm::new(binder.skeleton, &binder.limbs[limb], hand, body, MAX_EXTENSION),
        is_two_handed: grip.second.is_some(),
        along: hand.along,
        across: hand.across,
        palm: hand.palm,
        hand_length: hand.length,
        prop_in_hand: Affine3A { translation: grip.lead.socket.translation - hand.joint, ..grip.lead.socket },
        handle: grip.lead.socket.inverse().transform_point3a(handle),
        socket_from_prop: socket_in_hand.inverse() * grip.lead.socket,
        preshape: hand.turns_of(&closing.opened),
    })
}

/// The way in the palm's plane that is down when the prop hangs in a socket. The palm faces the body there, so that
/// the hand has room. A prop with no known middle hangs as a sword does.
fn hanging_direction(hand: &Hand, handle: Vec3A, middle: Option<Vec3A>) -> Vec3A {
    let Some(middle) = middle.filter(|middle| middle.is_finite()) else { return hand.across };
    let span = reject(middle - handle, hand.palm);
    if span.length() > COMPACT * hand.length { span.normalize_or(hand.across) } else { -hand.across }
}
