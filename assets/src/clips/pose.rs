//! One pose of the skeleton. Angles throughout the clips are in degrees.

use glam::{EulerRot, Mat3, Quat, Vec3};

use crate::skeleton::{
    CHEST, HEAD, HIPS, JOINT_COUNT, JOINTS, Joint, NECK, SHOULDER, SPINE, Side, UPPER_CHEST, offset, rest,
};

/// A limb is never solved dead straight, where its hinge would have no direction.
const MOST_EXTENSION: f32 = 0.9995;

/// Bends forwards by `pitch`, turns to the mannequin's left by `yaw` and leans to its right by `roll`.
pub fn turn(pitch: f32, yaw: f32, roll: f32) -> Quat {
    Quat::from_euler(EulerRot::YZX, yaw.to_radians(), roll.to_radians(), pitch.to_radians())
}

pub struct Pose {
    /// In world space.
    pub hips: Vec3,
    /// Each in its parent's space.
    pub rotations: [Quat; JOINT_COUNT],
}

impl Pose {
    /// The T-pose with its hips moved by `shift` and turned.
    pub fn new(shift: Vec3, rotation: Quat) -> Self {
        let mut rotations = [Quat::IDENTITY; JOINT_COUNT];
        rotations[HIPS] = rotation;
        Self { hips: rest(HIPS) + shift, rotations }
    }

    /// Shares a turn among the joints of the back.
    pub fn bend_spine(&mut self, pitch: f32, yaw: f32, roll: f32) {
        for (joint, share) in [(SPINE, 0.3), (CHEST, 0.4), (UPPER_CHEST, 0.3)] {
            self.rotations[joint] *= turn(pitch * share, yaw * share, roll * share);
        }
    }

    /// Lifts the chest and shoulders. `fullness` runs from -1 to 1.
    pub fn breathe(&mut self, fullness: f32) {
        self.rotations[SPINE] *= turn(0.3 * fullness, 0.0, 0.0);
        self.rotations[UPPER_CHEST] *= turn(-fullness, 0.0, 0.0);
        for side in Side::BOTH {
            self.shrug(side, 0.6 * fullness, 0.0);
        }
    }

    pub fn shrug(&mut self, side: Side, up: f32, forward: f32) {
        self.rotations[side.of(SHOULDER)] *= side.rotation(turn(0.0, -forward, up));
    }

    /// Gives the head a world rotation, half of which comes from the neck.
    pub fn look(&mut self, rotation: Quat) {
        self.orient(NECK, self.rotation(UPPER_CHEST).slerp(rotation, 0.5));
        self.orient(HEAD, rotation);
    }

    /// In world space.
    pub fn rotation(&self, joint: Joint) -> Quat {
        self.parent_rotation(joint) * self.rotations[joint]
    }

    /// In world space.
    pub fn position(&self, joint: Joint) -> Vec3 {
        match JOINTS[joint].parent {
            Some(parent) if joint != HIPS => self.position(parent) + self.rotation(parent) * offset(joint),
            _ => self.hips,
        }
    }

    /// Gives a joint a world rotation.
    pub fn orient(&mut self, joint: Joint, rotation: Quat) {
        self.rotations[joint] = self.parent_rotation(joint).inverse() * rotation;
    }

    /// Two-bone IK that bends the middle joint only about its hinge, which points it in the direction `pole`.
    pub fn reach(&mut self, [upper, lower, end]: [Joint; 3], target: Vec3, pole: Vec3) {
        let (upper_length, lower_length) = (offset(lower).length(), offset(end).length());
        let (aim, distance) = (target - self.position(upper)).normalize_and_length();
        let distance = distance.min(MOST_EXTENSION * (upper_length + lower_length));
        let along = (upper_length.powi(2) - lower_length.powi(2) + distance.powi(2)) / (2.0 * distance);
        let out = pole.reject_from_normalized(aim).normalize();
        let middle = aim * along + out * (upper_length.powi(2) - along.powi(2)).max(0.0).sqrt();

        let (hinge, rest_hinge) = (out.cross(aim), offset(lower).cross(offset(end)));
        self.orient(upper, frame(middle, hinge) * frame(offset(lower), rest_hinge).inverse());
        self.orient(lower, frame(aim * distance - middle, hinge) * frame(offset(end), rest_hinge).inverse());
    }

    fn parent_rotation(&self, joint: Joint) -> Quat {
        JOINTS[joint].parent.map_or(Quat::IDENTITY, |parent| self.rotation(parent))
    }
}

fn frame(bone: Vec3, hinge: Vec3) -> Quat {
    let (bone, hinge) = (bone.normalize(), hinge.normalize());
    Quat::from_mat3(&Mat3::from_cols(bone, hinge, bone.cross(hinge)))
}
