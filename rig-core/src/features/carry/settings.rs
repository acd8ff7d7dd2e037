use crate::document::is_default;
use crate::features::grip::Place;

section! {
    /// How the arms hold a grip's prop. Its places are in the body's axes: +X left, +Y up and +Z forward.
    Carry {
        style: CarryStyle = CarryStyle::Clip,
        /// Whether it is still as it was proposed, and so is proposed again when the grip is found again.
        proposed: bool = false,
        /// The leading wrist, from its shoulder. With no rotation the fingers point forward and the thumb is up.
        place: Place = Place::default(),
        elbows: Elbows = Elbows::default(),
        /// Degrees that the chest turns to the leading hand's side. The head stays as it was.
        chest_turn: f32 = 0.0,
        /// The share of the clip's arm swing that is kept, from 0 to 1.
        swing: f32 = 0.0,
        /// The share that is kept of the elbow's bend in a run, from 0 to 1.
        flex: f32 = 0.0,
        #[serde(skip_serializing_if = "is_default")]
        wrist: WristTurn = WristTurn::default(),
        /// The direction that the style `upright` keeps up, in the prop file's coordinates.
        up: [f32; 3] = [0.0, 1.0, 0.0],
        /// Moves the arms and the prop out of the body's capsules.
        keep_clear: bool = true,
        /// The prop's shape, as far as `keepClear` knows it.
        outline: Vec<PropCapsule> = Vec::new(),
        /// With it, an aim brings the posable's muzzle onto the target.
        #[serde(skip_serializing_if = "Option::is_none")]
        aim: Option<BarrelAim> = None,
    }
}

choice! {
    CarryStyle {
        /// The arm is the clip's, and `place` is not used.
        Clip = "As the Clip Has It",
        LowReady = "Low Ready",
        Shouldered = "Shouldered",
        /// As a shield is held.
        InFront = "In Front",
        /// It hangs, however the chest leans.
        AtSide = "At the Side",
        /// It stays level, however the body or the arm moves.
        Upright = "Kept Upright",
    }
}

impl CarryStyle {
    /// The share of the chest's lean that its place takes. Every style turns with the chest.
    pub fn lean_share(self) -> f32 {
        match self {
            Self::Shouldered | Self::InFront => 1.0,
            // With all of it, a runner would point the barrel at the knee.
            Self::LowReady => 0.15,
            Self::Clip | Self::AtSide | Self::Upright => 0.0,
        }
    }
}

section! {
    /// Degrees that each elbow is lifted outward, from hanging under its arm.
    Elbows {
        lead: f32 = 20.0,
        second: f32 = 20.0,
    }
}

section! {
    /// Degrees that the leading wrist is turned with the prop in it. It stops at the end of its range.
    WristTurn {
        /// To the palm.
        bend: f32 = 0.0,
        /// To the thumb.
        spread: f32 = 0.0,
        /// Inward.
        twist: f32 = 0.0,
    }
}

section! {
    /// In the prop file's coordinates.
    PropCapsule {
        start: [f32; 3] = [0.0; 3],
        end: [f32; 3] = [0.0; 3],
        radius: f32 = 0.0,
    }
}

section! {
    /// How a prop is held while it aims.
    BarrelAim {
        /// From the leading shoulder: the stock, in the chest's axes, or with no stock the wrist, in the aim's.
        position: [f32; 3] = [0.0; 3],
        elbows: Elbows = Elbows::default(),
        /// Degrees that the chest is turned from the target to the leading hand's side.
        chest_turn: f32 = 0.0,
        /// Degrees that the prop's top leans to the right.
        cant: f32 = 0.0,
        /// How far the head is laid towards the stock, from 0 to 1.
        cheek_weld: f32 = 0.0,
        /// Where a hand that is not on the grip goes, as to a bow's string: its wrist from the leading one, in the aim's
        /// axes. Without one, it is the animation's.
        #[serde(skip_serializing_if = "Option::is_none")]
        free_hand: Option<Place> = None,
        /// Hooks that hand's fingers, as round a string. Otherwise they are the animation's.
        hooks_string: bool = false,
        /// Keeps the stance that the animation has, and only corrects it. The keys above are then not used.
        from_pose: bool = false,
        /// The furthest that it aims to either side, in degrees.
        max_yaw: f32 = 80.0,
        /// The furthest that it aims up or down, in degrees.
        max_pitch: f32 = 65.0,
    }
}

section! {
    /// Where a prop shoots or shines from, in the prop file's coordinates.
    Muzzle {
        /// +Z is along the barrel, and +Y to the prop's top.
        place: Place = Place::default(),
        /// The point that rests in the shoulder. Without one, the prop is aimed at arm's length.
        #[serde(skip_serializing_if = "Option::is_none")]
        stock: Option<[f32; 3]> = None,
        /// Whether it is still as it was found, and so is found again with each new grip.
        proposed: bool = false,
    }
}
