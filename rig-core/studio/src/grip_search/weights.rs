//! The one table of what the search values in a grip, and by how much.
//!
//! Weights are in points, and a finger that touches earns about one. Lengths are in millimetres of the hand, and angles
//! in radians.

use rigsmith_core::internal::math::smoothstep;
use rigsmith_core::internal::model::Finger;

/// A finger touches when its skin is within this many millimetres of the hand.
pub const TOUCH: f32 = 2.5;

/// A term that rises smoothly from nothing to its whole weight.
pub struct Graded {
    pub weight: f32,
    pub none_at: f32,
    pub whole_at: f32,
}

impl Graded {
    pub const fn new(weight: f32, none_at: f32, whole_at: f32) -> Self {
        Self { weight, none_at, whole_at }
    }

    pub fn of(&self, value: f32) -> f32 {
        self.weight * smoothstep(self.none_at, self.whole_at, value)
    }
}

/// A cost for each unit by which something passes a limit.
pub struct Excess {
    pub weight: f32,
    pub limit: f32,
}

impl Excess {
    pub fn above(&self, value: f32) -> f32 {
        self.weight * (value - self.limit).max(0.0)
    }

    pub fn below(&self, value: f32) -> f32 {
        self.weight * (self.limit - value).max(0.0)
    }
}

/// A cost for each millimetre of a gap, up to a cap, so that one part that is far off does not outweigh all others.
pub struct Capped {
    pub weight: f32,
    pub cap: f32,
}

impl Capped {
    pub fn of(&self, gap: f32) -> f32 {
        self.weight * gap.clamp(0.0, self.cap)
    }

    /// For a length that cannot be negative.
    pub fn of_length(&self, length: f32) -> f32 {
        self.weight * length.min(self.cap)
    }
}

/// A weight that depends on the digit.
pub struct ByDigit {
    pub thumb: f32,
    pub index: f32,
    pub others: f32,
}

impl ByDigit {
    pub fn of(&self, finger: Finger) -> f32 {
        match finger {
            Finger::Thumb => self.thumb,
            Finger::Index => self.index,
            Finger::Middle | Finger::Ring | Finger::Little => self.others,
        }
    }
}

// Whether a closed hand holds.

/// The deepest that skin may be in the prop.
pub const SOUND_SINK: f32 = 1.5;
/// The cosine between the prop's normals under thumb and finger, below which they work against each other.
pub const OPPOSED: f32 = -0.35;
/// An index fingertip this near a trigger need not touch.
pub const ON_TRIGGER: f32 = 12.0;
/// A thumb can lock on a finger whose first two joints are flexed by more than this.
pub const FISTED: f32 = 2.0;

// Any closed hand.

/// A prop stays put when it is pressed from both sides. By the cosine between its normals under thumb and finger.
pub const OPPOSITION: Graded = Graded { weight: 3.0, none_at: 0.2, whole_at: -0.7 };
/// Skin in the prop shows at once, so each millimetre beyond what flesh gives costs a whole finger.
pub const SINK: Excess = Excess { weight: 1.2, limit: 0.5 };
/// The forearm needs room too. By the prop's distance from its line.
pub const FOREARM: Excess = Excess { weight: 0.1, limit: 22.0 };
/// Where that is measured, in lengths of the hand behind the wrist.
pub const FOREARM_POINTS: [f32; 3] = [0.0, 0.25, 0.5];

/// Contacts that resist any push and twist, by the least that they resist.
pub const FORCE_CLOSURE: Graded = Graded::new(1.5, 0.0, 0.6);
/// The weight twists the prop out of the fingers. By its lever over the spread of the contacts.
pub const TORQUE: Graded = Graded::new(1.5, 0.0, 12.0);

// A digit that touches.

/// How far a gap counts as a touch. It fades, so that the search can climb towards one.
pub const NEARNESS: Graded = Graded { weight: 1.0, none_at: 3.0 * TOUCH, whole_at: 0.4 * TOUCH };
/// The thumb works alone against all the fingers.
pub const THUMB_CONTACT: f32 = 2.5;
/// In an index pinch one finger matters as much as the thumb, and the others should keep off.
pub const INDEX_PINCH_CONTACT: f32 = 2.5;
pub const INDEX_PINCH_STRAY: f32 = -0.3;
/// In a full pinch the first two fingers do the work, and the others help.
pub const FULL_PINCH_CONTACT: f32 = 1.5;
pub const FULL_PINCH_HELPER: f32 = 0.4;
/// In a wrap the fingers are alike, but for the little one, which a short handle leaves out.
pub const WRAP_CONTACT: f32 = 1.2;
pub const WRAP_LITTLE_CONTACT: f32 = 0.8;
/// A wrap uses the pad of every bone. A pinch uses the last, and any other bone is in the way.
pub const WRAP_PAD: f32 = 0.3;
pub const PINCH_PAD: f32 = 0.7;
pub const PINCH_INNER_BONE: f32 = -0.4;
/// Pads grip, while a nail or the side of a knuckle only bumps: a pad earns `gain * cosine - offset` of its weight.
pub const PAD_FACING_GAIN: f32 = 1.6;
pub const PAD_FACING_OFFSET: f32 = 0.4;

// A wrap.

/// Daylight between a bone and the prop reads as a claw.
pub const DAYLIGHT: Capped = Capped { weight: 0.04, cap: 12.0 };
/// So does a finger that was stopped before it could bend. By the flexion of its three joints.
pub const UNBENT: Graded = Graded { weight: 1.2, none_at: 1.3, whole_at: 0.4 };
/// The further round a finger gets, the firmer the grip. By the flexion of its first two joints.
pub const SHORT_WRAP: Excess = Excess { weight: 0.7, limit: 2.5 };
/// The tip is what shows a loose finger, so its gap counts again.
pub const LOOSE_TIP: Capped = Capped { weight: 0.08, cap: 12.0 };
/// A thumb that lies on the fingers makes up for the touch that it lacks. By its gap to the prop.
pub const THUMB_LOCK: Graded = Graded { weight: 3.0, none_at: 0.4 * TOUCH, whole_at: 3.0 * TOUCH };
/// The prop belongs in the hollow of the palm.
pub const PALM_GAP: Capped = Capped { weight: 0.06, cap: 50.0 };
/// The thumb goes round the other way: neither strained across the palm, nor left lying beside it. By its opposition.
pub const THUMB_STRAINED: Graded = Graded { weight: 1.5, none_at: 1.5, whole_at: 2.0 };
pub const THUMB_BESIDE: Graded = Graded { weight: 1.5, none_at: 1.15, whole_at: 0.6 };
/// Nor does it stand up off the fist. By the height of its tip over the first knuckle.
pub const THUMB_RAISED: Excess = Excess { weight: 0.15, limit: 18.0 };
/// Nor poke at the prop without a bend. By the flexion of its two joints.
pub const THUMB_UNBENT: Graded = Graded { weight: 0.8, none_at: 0.9, whole_at: 0.2 };

// A pinch, a gun, a loop and a key.

/// Tips that are not in line would spin the prop out from between them.
pub const TIPS_OUT_OF_LINE: Capped = Capped { weight: 0.12, cap: 30.0 };
/// For each millimetre from the index fingertip to a trigger, up to a cost that outweighs all the touches.
pub const OFF_TRIGGER: f32 = 0.3;
pub const MOST_OFF_TRIGGER: f32 = 12.0;
/// For each millimetre that a finger passes from its place in a loop, and for the square of its spread to get there.
pub const OFF_GATE: f32 = 0.25;
pub const HOOK_SPREAD: f32 = 8.0;
/// Those are averaged over the fingers, and count for the two that a loop needs.
pub const HOOKED_FINGERS: f32 = 2.0;
/// On a key, skin that sinks in is this many times as bad as a pad that is as far off its middle.
pub const KEY_SINK: f32 = 5.0;

// The grasp prior: whether people take the thing that way.

/// Each of these costs about as much as a finger that misses: a tool rolled from the knuckles, a vessel tipped, and a
/// slide from the site.
pub const ROLL: f32 = 0.25;
pub const TIPPED: f32 = 0.2;
pub const SLIDE: f32 = 20.0;
/// A pan that stands square in the fist could only be levelled by the whole arm, so it counts as tipped until the sine
/// of its handle's slant from the row of knuckles is this.
pub const PAN_SLANT: f32 = 0.55;
/// As costly is this much drift from the start, which keeps a placement from turning into some other grip.
pub const DRIFT_SLIDE: f32 = 25.0;
pub const DRIFT_TURN: f32 = 0.45;
/// A digit that presses along a handle is on a rim, a shoulder or a pommel. By the cosine to its axis.
pub const ENDWISE: Graded = Graded { weight: 1.0, none_at: 0.3, whole_at: 0.8 };
pub const ENDWISE_BY_FINGER: ByDigit = ByDigit { thumb: 3.0, index: 1.0, others: 1.0 };
/// A digit that touches far out from a handle has been caught by a guard or a pommel.
pub const CAUGHT: Graded = Graded { weight: 1.0, none_at: 1.5, whole_at: 7.0 };
pub const CAUGHT_BY_FINGER: ByDigit = ByDigit { thumb: 3.5, index: 1.5, others: 1.5 };
/// On a gun, the thumb and the index finger belong on the frame and the trigger.
pub const CAUGHT_ON_GUN: ByDigit = ByDigit { thumb: 0.0, index: 0.0, others: 1.5 };
/// The long end of a pinched prop should point away from the hand.
pub const TAIL_BACKWARDS: f32 = 3.0;
/// What has its mass this far from its loop hangs, and may be turned this far from the forearm for nothing.
pub const HANGS: Graded = Graded::new(1.0, 100.0, 170.0);
pub const HANGING_TURN: f32 = 0.6;
/// What stands is pinched by its sides, and not by its foot.
pub const PINCH_ENDWISE: f32 = 6.0;
/// Nor near its rim, where the index finger would go in. By the millimetres below that.
pub const PINCH_AT_RIM: Graded = Graded::new(3.0, 65.0, 25.0);
/// A pinch that is turned by this from the way that is wanted costs a point.
pub const WAY_ROUND: f32 = 0.3;
/// A barrel may be this many radians off the hand's line for nothing, and this many more cost a point: the wrist would
/// have to make up for them whenever it aims.
pub const BARREL_FREE: f32 = 0.4;
pub const OFF_BARREL: f32 = 0.2;
/// A grip that is sound beats one that is a little more graceful.
pub const SOUND: f32 = 2.0;
/// Among the spots of one place, a point of merit is worth this many.
pub const HANDLE_MERIT: f32 = 3.0;

// A pinch site's merit, from the prop's shape alone. A handle's is in `survey`.

/// Faces that are not parallel slip from the tips, and so does one that does not fill a pad.
pub const PARALLEL: f32 = 2.0;
pub const OVERHANG: f32 = 1.5;
/// Each costs a point: this far from where the prop balances, and this much width.
pub const PINCH_OFF_BALANCE: f32 = 25.0;
pub const PINCH_WIDTH: f32 = 40.0;
/// Above or below the mass of what stands, its weight has no lever, so that distance counts by this share.
pub const PLUMB: f32 = 0.15;
/// This far from a point that the artist has shown costs a point.
pub const PINCH_OFF_SHOWN: f32 = 5.0;
