//! Expressions for a face that is rigged with bones.

use glam::Vec3A;

use super::names::Names;
use crate::features::face::settings::{BoneOffset, Face};
use crate::model::math::axis_angle;
use crate::model::{Humanoid, Role};
use crate::setup::Filler;

/// How far the jaw opens for each vowel, in degrees. The consonants borrow from these.
const JAW_DEGREES: [(&str, f32); 5] = [("aa", 10.0), ("ee", 6.0), ("ih", 3.5), ("oh", 8.0), ("ou", 3.5)];

impl Filler<'_> {
    pub fn face_bones(&mut self, face: &mut Face, roles: &Humanoid, names: &Names) {
        // Character Creator's visemes move only the lips, and leave the teeth and the chin to the bone.
        let needs_jaw = face.visemes.is_empty() || !names.find("vopen").is_empty();
        if !needs_jaw {
            return;
        }
        let Some(jaw) = roles.get(Role::Jaw) else { return };
        let bone = Some(self.key(jaw));
        let left = roles.body_frame(&self.character.skeleton) * Vec3A::X;
        for (name, degrees) in JAW_DEGREES {
            let rotation = axis_angle(left, degrees.to_radians()).to_array();
            let offset = BoneOffset { bone: bone.clone(), rotation, ..BoneOffset::default() };
            face.visemes.entry(name.to_owned()).or_default().bones.push(offset);
        }
    }
}
