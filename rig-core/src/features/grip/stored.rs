//! A closed hand as the rig stores it and as a frame applies it.

use glam::{Affine3A, Quat, Vec3A};

use super::angles::HandShape;
use super::finger::FingerModel;
use super::hand::Hand;
use super::settings::{GripBone, GripHand, Place};
use crate::model::math::{inverse, scale_rotation, unit};
use crate::model::{JointId, Posed, Skeleton, Trs};

/// Each finger bone's own turn from rest in model space, by finger and bone.
pub type Turns = [[Quat; 3]; 5];

impl Hand {
    pub fn turns_of(&self, shape: &HandShape) -> Turns {
        let mut turns = [[Quat::IDENTITY; 3]; 5];
        for finger in &self.fingers {
            turns[finger.finger] = finger.joint_turns(&shape[finger.finger]);
        }
        turns
    }

    /// The turns of a stored grip. `key_of` names a joint; a bone that the grip does not list stays at rest.
    pub fn stored_turns<'a>(&self, stored: &GripHand, key_of: impl Fn(JointId) -> Option<&'a str>) -> Turns {
        let mut turns = [[Quat::IDENTITY; 3]; 5];
        for finger in &self.fingers {
            for (turn, &joint) in turns[finger.finger].iter_mut().zip(&finger.joints) {
                let bone = key_of(joint).and_then(|key| stored.bones.get(key));
                *turn = bone.map_or(Quat::IDENTITY, |bone| unit(Quat::from_array(bone.from_rest)));
            }
        }
        turns
    }

    /// Blends the fingers of a pose towards these turns.
    pub fn apply(&self, skeleton: &Skeleton, pose: &mut Posed, turns: &Turns, weight: f32) {
        // The fingers were closed from a palm at rest. A clip that cups it would take them off the prop.
        for &joint in &self.palm_bones {
            let now = pose.local.rotation(joint);
            pose.local.set_rotation(
                joint,
                unit(scale_rotation(skeleton.rest().rotation(joint) * now.inverse(), weight) * now),
            );
            pose.refresh(skeleton, joint);
        }
        for finger in &self.fingers {
            self.apply_finger(skeleton, pose, finger, turns, weight);
        }
    }

    /// Whether each finger's bones carry each other, and are no flat list.
    pub fn is_chained(&self, skeleton: &Skeleton) -> bool {
        self.fingers.iter().all(|finger| {
            let bones = || std::iter::once(self.wrist).chain(finger.joints.iter().copied()).chain(finger.end);
            bones().zip(bones().skip(1)).all(|(above, joint)| skeleton.carries(above, joint))
        })
    }

    /// The local rotations that [`apply`](Self::apply) leaves at full weight. `None` unless they are all that it does.
    pub fn closed_rotations(&self, skeleton: &Skeleton, turns: &Turns) -> Option<Vec<(JointId, Quat)>> {
        let rotation = |(joint, turn)| (joint, unit(skeleton.turned(joint, turn)));
        self.is_chained(skeleton).then(|| self.bones_with(turns).map(rotation).collect())
    }

    /// Every bone that a grip poses, with its turn.
    fn bones_with(&self, turns: &Turns) -> impl Iterator<Item = (JointId, Quat)> {
        let of_fingers = self.fingers.iter().flat_map(|finger| {
            let bending = finger.joints.iter().copied().zip(turns[finger.finger]);
            bending.chain(finger.end.map(|end| (end, Quat::IDENTITY)))
        });
        self.palm_bones.iter().map(|&joint| (joint, Quat::IDENTITY)).chain(of_fingers)
    }

    /// Blends one finger of a pose towards its part of these turns.
    #[inline]
    pub fn apply_finger(
        &self,
        skeleton: &Skeleton,
        pose: &mut Posed,
        finger: &FingerModel,
        turns: &Turns,
        weight: f32,
    ) {
        let mut above = self.wrist;
        let bones = finger.joints.iter().copied().zip(turns[finger.finger]);
        for (joint, turn) in bones.chain(finger.end.map(|end| (end, Quat::IDENTITY))) {
            if skeleton.carries(above, joint) {
                let wanted = skeleton.turned(joint, turn);
                let now = pose.local.rotation(joint);
                pose.local.set_rotation(joint, unit(scale_rotation(wanted * now.inverse(), weight) * now));
            } else {
                // In a flat list of joints nothing carries the bone, so it is put on the end of the one before.
                pose.refresh(skeleton, above);
                let carried = pose.turn_from_rest(skeleton, above);
                let place = pose.position(above) + carried * (skeleton.position(joint) - skeleton.position(above));
                let change = carried * turn * pose.turn_from_rest(skeleton, joint).inverse();
                pose.turn(skeleton, joint, scale_rotation(change, weight));
                pose.move_to(skeleton, joint, place);
            }
            above = joint;
        }
        pose.refresh(skeleton, finger.joints[0]);
    }

    /// The stored form of a shape, with the prop at `socket` in model space and `scale` times its own size.
    pub fn store(
        &self,
        skeleton: &Skeleton,
        shape: &HandShape,
        socket: &Affine3A,
        scale: f32,
        key_of: impl Fn(JointId) -> String,
    ) -> GripHand {
        let turns = self.turns_of(shape);
        let mut pose = Posed::at_rest(skeleton);
        self.apply(skeleton, &mut pose, &turns, 1.0);
        let bone = |(joint, turn): (JointId, Quat)| {
            let translation = pose.local.translation(joint);
            let bone = GripBone {
                local: pose.local.rotation(joint).to_array(),
                translation: (translation != skeleton.rest().translation(joint)).then_some(translation.to_array()),
                from_rest: turn.to_array(),
                ..GripBone::default()
            };
            (key_of(joint), bone)
        };
        let local = self.local_socket(skeleton, socket, scale);
        let mut local_socket = [0.0; 10];
        local_socket[..3].copy_from_slice(&local.translation.to_array());
        local_socket[3..7].copy_from_slice(&local.rotation.to_array());
        local_socket[7..].copy_from_slice(&local.scale.to_array());
        GripHand {
            socket: Place::of(&Affine3A { translation: socket.translation - self.joint, ..*socket }),
            local_socket,
            bones: self.bones_with(&turns).map(bone).collect(),
            angles: self.angles_of(shape),
            ..GripHand::default()
        }
    }

    /// A stored socket in model space, with the hand at rest.
    pub fn socket_of(&self, stored: &GripHand) -> Affine3A {
        Affine3A::from_translation(self.joint.into()) * stored.socket.matrix()
    }

    /// The prop's transform as a child of the wrist bone.
    pub fn local_socket(&self, skeleton: &Skeleton, socket: &Affine3A, scale: f32) -> Trs {
        let wrist_from_model = inverse(&skeleton.rest_model()[self.wrist]).unwrap_or_default();
        Trs::from_matrix(&(wrist_from_model * *socket * Affine3A::from_scale(Vec3A::splat(scale).into())))
    }

    /// Takes points of the hand at rest to where a pose has the hand.
    pub fn posed_from_rest(&self, skeleton: &Skeleton, pose: &Posed) -> Affine3A {
        Affine3A::from_rotation_translation(pose.turn_from_rest(skeleton, self.wrist), pose.position(self.wrist).into())
            * Affine3A::from_translation((-self.joint).into())
    }
}
