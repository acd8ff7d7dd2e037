//! A character as an FBX scene in centimetres, as Maya and Mixamo write them.

use glam::{Affine3A, EulerRot, Quat, Vec3, Vec3A, Vec4};
use rigsmith_core::internal::model::{Channel, Character, Clip, Mesh, Part};

use super::scene::{Fbx, Id, ROOT, ROTATION, SCALING, TRANSLATION};

const CENTIMETRES_A_METRE: f32 = 100.0;

fn centimetres(metres: Vec3A) -> Vec3 {
    (metres * CENTIMETRES_A_METRE).into()
}

fn degrees(rotation: Quat) -> [f32; 3] {
    let (z, y, x) = rotation.as_dquat().normalize().to_euler(EulerRot::ZYX);
    [x, y, z].map(|angle| angle.to_degrees() as f32)
}

impl Fbx {
    /// Its skeleton and meshes, and the joints' moves and turns in its clips. Also returns each joint's object.
    pub fn with_joints(character: &Character) -> (Self, Vec<Id>) {
        let (mut file, mut bones) = (Self::with_unit(1.0), Vec::new());
        let skeleton = &character.skeleton;
        for joint in skeleton.joints() {
            let rest = skeleton.rest().get(joint);
            let parent = skeleton.parent(joint).map_or(ROOT, |parent| bones[parent.index()]);
            let bone = file.bone(skeleton.name(joint), parent, centimetres(rest.translation).to_array());
            file.set(bone, ROTATION, &degrees(rest.rotation));
            file.set(bone, SCALING, &rest.scale.to_array());
            bones.push(bone);
        }
        character.parts().for_each(|(mesh, part)| file.add_part(character, mesh, part, &bones));
        character.clips.iter().for_each(|clip| file.add_clip(clip, &bones));
        (file, bones)
    }

    pub fn of(character: &Character) -> Self {
        Self::with_joints(character).0
    }

    /// As Mixamo gives a clip without skin: an empty take, and then one that is named after the site.
    pub fn download_of(character: &Character, clip: &str) -> Self {
        let clip = character.clips.iter().find(|candidate| candidate.name == clip).unwrap();
        let (mut file, bones) = Self::with_joints(&Character { meshes: vec![], clips: vec![], ..character.clone() });
        file.take("Take 001", 0.0..1.0);
        file.add_clip(&Clip::new("mixamo.com", clip.tracks().to_vec()), &bones);
        file
    }

    fn add_part(&mut self, character: &Character, mesh: &Mesh, part: &Part, bones: &[Id]) {
        let points: Vec<Vec3> = part.positions.iter().map(|&point| centimetres(point.into())).collect();
        let geometry = self.geometry(&points, &part.triangles);
        self.add_normals(geometry, (0..points.len()).map(|vertex| *part.normals.get(vertex).unwrap_or(&Vec3::Y)));
        let parent = if mesh.skin.is_some() { ROOT } else { bones[mesh.joint.index()] };
        self.mesh(&format!("{} {}", character.skeleton.name(mesh.joint), part.primitive), parent, geometry);
        let Some(source) = mesh.skin.map(|skin| &character.skins[skin]) else { return };
        let mut weights = vec![Vec::new(); source.joints.len()];
        for (vertex, influence) in (0..).zip(&part.influences) {
            for (slot, weight) in influence.slots.into_iter().zip(influence.weights).filter(|&(_, weight)| weight > 0.0)
            {
                weights[usize::from(slot)].push((vertex, weight));
            }
        }
        let skin = self.skin(geometry);
        for ((joint, inverse_bind), weights) in source.joints.iter().zip(&source.inverse_binds).zip(weights) {
            let bind = inverse_bind.inverse();
            let bind = Affine3A { translation: centimetres(bind.translation).into(), ..bind };
            self.bind(skin, bones[joint.index()], bind, &weights);
        }
    }

    fn add_clip(&mut self, clip: &Clip, bones: &[Id]) {
        let take = self.take(&clip.name, 0.0..clip.duration);
        for track in clip.tracks() {
            let (joint, property, convert): (_, _, fn(Vec4) -> [f32; 3]) = match track.channel {
                Channel::Translation(joint) => (joint, TRANSLATION, |key| centimetres(Vec3A::from_vec4(key)).into()),
                Channel::Rotation(joint) => (joint, ROTATION, |key| degrees(Quat::from_vec4(key))),
                Channel::Scale(_) | Channel::Weight(_) => continue,
            };
            let values: Vec<[f32; 3]> = (0..track.times.len()).map(|index| convert(track.key(index))).collect();
            self.key(take, bones[joint.index()], property, &track.times, &values);
        }
    }
}
