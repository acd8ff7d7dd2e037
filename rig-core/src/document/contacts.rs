//! What a borrowed clip's body touches, and when.

choice! {
    /// A part of the body that can rest on something.
    BodyPart {
        LeftFoot = "Left foot",
        RightFoot = "Right foot",
        LeftKnee = "Left knee",
        RightKnee = "Right knee",
        LeftHand = "Left hand",
        RightHand = "Right hand",
        LeftElbow = "Left elbow",
        RightElbow = "Right elbow",
        Seat = "Seat",
        Back = "Back",
        Head = "Head",
    }
}

choice! {
    /// What a part of the body rests on. Only a hand rests on the body.
    Support {
        Floor = "Floor",
        /// Where it stands still, as a foot does on a stair.
        Place = "Its place",
        OtherHand = "Other hand",
        Hips = "Hips",
        Chest = "Chest",
        Face = "Face",
        LeftLeg = "Left leg",
        RightLeg = "Right leg",
    }
}

choice! {
    RetargetedLimb {
        LeftArm = "Left arm",
        RightArm = "Right arm",
        LeftLeg = "Left leg",
        RightLeg = "Right leg",
    }
}

section! {
    /// One touch of a clip.
    ClipContact {
        part: BodyPart = BodyPart::LeftFoot,
        on: Support = Support::Floor,
        /// In seconds of the take. It eases in before the first and out after the second.
        from: f32 = 0.0,
        to: f32 = 0.0,
    }
}

impl ClipContact {
    pub fn shift(&mut self, seconds: f32) {
        self.from += seconds;
        self.to += seconds;
    }
}
