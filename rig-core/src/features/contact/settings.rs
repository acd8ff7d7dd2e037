use crate::document::{DEFAULT_IK_STAGE, is_default};
use crate::model::{SIDES, Side, Sided};

section! {
    /// Keeps feet and hands above a plane each.
    Contact {
        /// The stage that the rough pass follows. The exact pass is always last.
        after_stage: u8 = DEFAULT_IK_STAGE,
        feet: ContactGroup = ContactGroup::default(),
        hands: ContactGroup = ContactGroup::default(),
        /// Other limbs, such as a horse's legs. Each takes the settings of the feet or of the hands.
        additional: Vec<ContactLimb> = Vec::new(),
    }
}

section! {
    /// The outline and the options that both feet, or both hands, share.
    ContactGroup {
        /// While off, these limbs ignore their planes.
        enabled: bool = false,
        #[serde(rename = "type")]
        kind: ContactType = ContactType::Normal,
        /// From the joint down to the sole.
        bottom: f32 = 0.08,
        /// From the joint back to the heel.
        back: f32 = 0.05,
        /// From the joint forward to the ball.
        middle: f32 = 0.13,
        /// From the ball forward to the tip.
        front: f32 = 0.07,
        /// From the joint to the edge on the side of the big toe or the thumb.
        in_side: f32 = 0.05,
        /// From the joint to the other edge.
        out_side: f32 = 0.05,
        pivot: Pivot = Pivot::Auto,
        /// From 0, roll flat on first touch, to 1, keep the angle and lift.
        stiffness: f32 = 0.0,
        /// Toe or finger contact, for all digits at once. Needs `enabled` too.
        digit_contact: bool = false,
        digit_mode: DigitMode = DigitMode::Spread,
        /// From 0, a digit's joints straighten as it is pressed, to 1, it keeps its curl and lifts at the root.
        roll_stiffness: f32 = 0.0,
        /// Lowers the digits that hover just over the plane while the sole lies on it. Needs `digit_contact` too.
        lay_digits: bool = false,
        /// Carries the clip's floor to the plane: a limb comes down to lower ground, and the pelvis drops.
        follow_ground: bool = false,
        /// Stops a limb sliding while it is down.
        plant: bool = false,
        /// Rests each sole on its `shape`, where it has one, and not on the corners of the outline.
        #[serde(skip_serializing_if = "is_default")]
        use_shape: bool = false,
        /// Keeps the knee or the elbow out of the plane too.
        #[serde(skip_serializing_if = "is_default")]
        keep_joint_out: bool = false,
        left: ContactLimb = ContactLimb::default(),
        right: ContactLimb = ContactLimb::default(),
    }
}

section! {
    /// The bones of one contact limb, and how its sole lies at rest.
    ContactLimb {
        /// The ankle or the wrist.
        end: Option<String> = None,
        /// The joints above it that may bend, from the body outwards. The last two do the work.
        chain: Vec<String> = Vec::new(),
        /// The joint at the ball of the foot or at the knuckles.
        base: Option<String> = None,
        /// From heel to tip.
        forward: [f32; 3] = [0.0, 0.0, 1.0],
        /// Away from the sole.
        up: [f32; 3] = [0.0, 1.0, 0.0],
        /// The way that the knee or elbow goes when the straight limb folds. Zero leaves that to the rest pose.
        fold: [f32; 3] = [0.0; 3],
        /// How far the skin at the ball would sink below the outline with the toes bent up by a right angle.
        bulge: f32 = 0.0,
        /// From the sole to the top of the toes or the back of the hand, which meet a plane that the sole faces away from.
        thickness: f32 = 0.0,
        /// The points of the skin that the sole rests on. They count for the types that are measured from the ankle.
        #[serde(skip_serializing_if = "is_default")]
        shape: Vec<ShapePoint> = Vec::new(),
        /// The joint that carries the points of the shape that the end does not, such as a hoof. Otherwise `base`.
        #[serde(skip_serializing_if = "is_default")]
        shape_base: Option<String> = None,
        /// How far a hem or a boot stands out behind the heel. Foot placement keeps that clear of a riser.
        #[serde(skip_serializing_if = "is_default")]
        heel_room: f32 = 0.0,
        /// From the knee or the elbow to its skin.
        #[serde(skip_serializing_if = "is_default")]
        joint_radius: f32 = 0.0,
        digits: Vec<Digit> = Vec::new(),
        /// For an additional limb: whose settings it takes.
        #[serde(skip_serializing_if = "Option::is_none")]
        group: Option<Extremity> = None,
    }
}

section! {
    /// A point of a sole's skin.
    ShapePoint {
        /// In the outline, so that it stretches with that: from -1 at the outer edge to 1 at the inner, over the sole in
        /// lengths of the outline, and from 0 at the heel to 1 at the tip.
        at: [f32; 3] = [0.0; 3],
        /// From 0 to 1, how much the joint at the ball, or `shapeBase`, carries it.
        #[serde(skip_serializing_if = "is_default")]
        toes: f32 = 0.0,
        /// The same for the shin. The end of the limb has the rest.
        #[serde(skip_serializing_if = "is_default")]
        shin: f32 = 0.0,
    }
}

section! {
    /// A toe or a finger, with a sphere at its end.
    Digit {
        /// From the root outwards.
        bones: Vec<String> = Vec::new(),
        /// From the last bone's joint to the sphere's centre.
        tip: [f32; 3] = [0.0; 3],
        /// Of the sphere.
        radius: f32 = 0.008,
        /// For each bone, from its joint to the skin on its back. A fist meets a plane with these.
        knuckles: Vec<[f32; 3]> = Vec::new(),
    }
}

choice! {
    Extremity {
        Feet = "Feet",
        Hands = "Hands",
    }
}

choice! {
    /// The markers that outline a foot or a hand.
    ContactType {
        /// Six, from the ankle or wrist: two plates hinged at the ball.
        Normal = "Normal",
        /// Four, from the ankle or wrist: one rigid plate.
        #[serde(alias = "wrist")]
        Ankle = "Ankle / Wrist",
        /// Four, from the toe or finger base: a plate under the front. As `ankle` where there is no such joint.
        #[serde(alias = "fingerBase")]
        ToeBase = "Toe Base / Finger Base",
        /// Four, from the toe or finger base: the plate stood on end, across the tip.
        Hoof = "Hoof",
    }
}

choice! {
    /// What keeps its path while a foot rolls onto the plane.
    Pivot {
        /// Half of each.
        Auto = "Auto",
        Ankle = "Ankle",
        Toes = "Toes",
    }
}

choice! {
    /// What a digit does once it touches.
    DigitMode {
        /// Its tip stays where it landed.
        Sticky = "Sticky",
        /// It slides outwards and splays.
        Spread = "Spread",
        /// Half of each.
        StickySpread = "Sticky & Spread",
    }
}

/// Which contact limb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ContactSlot {
    /// A leg.
    Foot(Side),
    /// An arm.
    Hand(Side),
    /// An entry of the rig's `contact.additional`.
    Additional(usize),
}

/// The limb's place in lists that have the feet, the hands, then the others.
pub fn slot_index(slot: ContactSlot) -> usize {
    match slot {
        ContactSlot::Foot(side) => side.index(),
        ContactSlot::Hand(side) => 2 + side.index(),
        ContactSlot::Additional(index) => index.saturating_add(4),
    }
}

pub fn slot_path(slot: ContactSlot) -> String {
    match slot {
        ContactSlot::Foot(side) => format!("contact.feet.{}", side.name()),
        ContactSlot::Hand(side) => format!("contact.hands.{}", side.name()),
        ContactSlot::Additional(index) => format!("contact.additional.{index}"),
    }
}

pub fn slot_label(slot: ContactSlot) -> String {
    match slot {
        ContactSlot::Foot(side) => format!("{} foot", side.title()),
        ContactSlot::Hand(side) => format!("{} hand", side.title()),
        ContactSlot::Additional(index) => format!("Limb {}", index + 1),
    }
}

impl Extremity {
    pub fn path(self) -> &'static str {
        if self == Self::Feet { "contact.feet" } else { "contact.hands" }
    }

    pub fn slot(self, side: Side) -> ContactSlot {
        if self == Self::Feet { ContactSlot::Foot(side) } else { ContactSlot::Hand(side) }
    }
}

impl Contact {
    pub fn slots(&self) -> impl Iterator<Item = ContactSlot> + use<> {
        let paired = SIDES.map(ContactSlot::Foot).into_iter().chain(SIDES.map(ContactSlot::Hand));
        paired.chain((0..self.additional.len()).map(ContactSlot::Additional))
    }

    pub fn extremity(&self, slot: ContactSlot) -> Extremity {
        match slot {
            ContactSlot::Foot(_) => Extremity::Feet,
            ContactSlot::Hand(_) => Extremity::Hands,
            ContactSlot::Additional(index) => self.additional[index].group.unwrap_or(Extremity::Feet),
        }
    }

    pub fn group(&self, extremity: Extremity) -> &ContactGroup {
        if extremity == Extremity::Feet { &self.feet } else { &self.hands }
    }

    pub fn group_mut(&mut self, extremity: Extremity) -> &mut ContactGroup {
        if extremity == Extremity::Feet { &mut self.feet } else { &mut self.hands }
    }

    pub fn limb(&self, slot: ContactSlot) -> &ContactLimb {
        match slot {
            ContactSlot::Foot(side) => side.pick(&self.feet.left, &self.feet.right),
            ContactSlot::Hand(side) => side.pick(&self.hands.left, &self.hands.right),
            ContactSlot::Additional(index) => &self.additional[index],
        }
    }

    pub fn limb_mut(&mut self, slot: ContactSlot) -> &mut ContactLimb {
        match slot {
            ContactSlot::Foot(side) => side.pick(&mut self.feet.left, &mut self.feet.right),
            ContactSlot::Hand(side) => side.pick(&mut self.hands.left, &mut self.hands.right),
            ContactSlot::Additional(index) => &mut self.additional[index],
        }
    }
}
