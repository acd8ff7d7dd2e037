//! Swapping a clip's left and right, key by key.
//!
//! A key is taken as a change from rest in model space, reflected in the body's middle plane, and given to the opposite
//! joint in that one's own axes. So bone axes never come into it. The map is linear, and carries cubic tangents too.

use glam::{Affine3A, Mat3A, Quat, Vec3A, Vec4};
use rigsmith_core::internal::math::{angle_of, inverse, rotation_arc, to_local, unit};
use rigsmith_core::internal::model::{
    Channel, Clip, FINGERS, Finger, Interpolation, JointId, Role, SIDES, Skeleton, Track,
};

use super::defects::varies;
use super::keys::with_tracks;
use super::opposites::{opposite_joints, opposite_shapes};
use crate::retarget::Figure;

/// Limbs whose rest poses mirror within this many radians are taken to be alike.
const ALIKE: f32 = 1e-3;

pub fn mirrored(figure: Figure, clip: &Clip) -> Clip {
    let mirror = Mirror::new(figure);
    let skeleton = mirror.skeleton;
    let shapes = opposite_shapes(&figure.character.shapes);
    // A limb that rests unlike its opposite must be turned even where that has no keys. Keys that it has come later.
    let at_rest = |joint: JointId| Track {
        channel: Channel::Rotation(joint),
        interpolation: Interpolation::Linear,
        times: vec![0.0],
        values: vec![skeleton.rest().rotation(joint).into()],
    };
    let unlike: Vec<Track> =
        skeleton.joints().filter(|&joint| mirror.rests_unlike_opposite(joint)).map(at_rest).collect();
    let swap = |track: &Track| match track.channel {
        Channel::Weight(shape) => Track { channel: Channel::Weight(shapes[shape]), ..track.clone() },
        _ => mirror.track(track).unwrap_or_else(|| track.clone()),
    };
    with_tracks(clip, unlike.iter().chain(clip.tracks()).map(swap).collect())
}

/// The joints that a clip moves and that have no opposite.
pub fn left_out(figure: Figure, clip: &Clip) -> Vec<JointId> {
    let opposites = opposites(figure);
    let is_alone = |track: &&Track| track.channel.joint().is_some_and(|joint| opposites[joint].is_none());
    let moving = clip.tracks().iter().filter(is_alone).filter(|track| varies(track));
    let mut joints: Vec<JointId> = moving.filter_map(|track| track.channel.joint()).collect();
    joints.sort();
    joints.dedup();
    joints
}

/// For each joint, the one that it swaps with.
pub fn opposites(figure: Figure) -> Vec<Option<JointId>> {
    opposite_joints(figure, left_of(figure))
}

fn left_of(figure: Figure) -> Vec3A {
    figure.roles.body_frame(&figure.character.skeleton) * Vec3A::X
}

struct Mirror<'a> {
    skeleton: &'a Skeleton,
    /// In model space.
    reflection: Mat3A,
    opposites: Vec<Option<JointId>>,
    /// For each joint, the turn from its rest into the reflection of its opposite's.
    alignments: Vec<Quat>,
}

impl<'a> Mirror<'a> {
    fn new(figure: Figure<'a>) -> Self {
        let skeleton = &*figure.character.skeleton;
        let left = left_of(figure);
        let reflection = Mat3A::from_cols(Vec3A::X.reflect(left), Vec3A::Y.reflect(left), Vec3A::Z.reflect(left));
        let opposites = opposite_joints(figure, left);
        let mut mirror = Self { skeleton, reflection, opposites, alignments: Vec::new() };
        let bones = limb_bones(figure);
        for joint in skeleton.joints() {
            let inherited = mirror.parent_alignment(joint);
            let aligned = bones.iter().find(|bone| bone.head == joint).and_then(|bone| {
                let along = |head: JointId, tail: JointId| skeleton.position(tail) - skeleton.position(head);
                let wanted = reflection * along(mirror.opposites[bone.head]?, mirror.opposites[bone.tail]?);
                Some(rotation_arc(inherited * along(bone.head, bone.tail), wanted) * inherited)
            });
            mirror.alignments.push(aligned.unwrap_or(inherited));
        }
        mirror
    }

    fn parent_alignment(&self, joint: JointId) -> Quat {
        self.skeleton.parent(joint).map_or(Quat::IDENTITY, |parent| self.alignments[parent])
    }

    fn rests_unlike_opposite(&self, joint: JointId) -> bool {
        angle_of(self.parent_alignment(joint).inverse() * self.alignments[joint]) > ALIKE
    }

    /// A joint's track for its opposite. `None` if there is none, or if that hangs from a joint with no volume.
    fn track(&self, track: &Track) -> Option<Track> {
        let skeleton = self.skeleton;
        let from = track.channel.joint()?;
        let to = self.opposites[from]?;
        let (from_rest, to_rest) = (skeleton.rest().get(from), skeleton.rest().get(to));
        let (from_parent, to_parent) = (skeleton.rest_parent(from), skeleton.rest_parent(to));
        let to_parent_from_model = inverse(&to_parent)?.matrix3;
        let unaligned = self.parent_alignment(to).inverse();
        Some(match track.channel {
            Channel::Translation(_) => {
                let map = to_parent_from_model * Mat3A::from_quat(unaligned) * self.reflection * from_parent.matrix3;
                let offset = to_rest.translation - map * from_rest.translation;
                mapped(track, Channel::Translation(to), offset, |key| (map * Vec3A::from_vec4(key)).extend(0.0))
            }
            Channel::Rotation(_) => {
                let axes = self.axes_between(&from_parent, &to_parent);
                // A rotation's axis changes sign under a reflection.
                let change = unit(Quat::from_mat3a(&(axes * axes.determinant().signum())));
                let before = to_local(&to_parent, unaligned) * change;
                let after = from_rest.rotation.inverse()
                    * change.inverse()
                    * to_local(&to_parent, self.alignments[to])
                    * to_rest.rotation;
                mapped(track, Channel::Rotation(to), Vec3A::ZERO, |key| (before * Quat::from_vec4(key) * after).into())
            }
            _ => {
                let axes = self.axes_between(&skeleton.rest_model()[from], &skeleton.rest_model()[to]);
                // Each axis takes the stretch of those that it lies along, by the squared cosines, which sum to one.
                let [x, y, z] = [axes.x_axis, axes.y_axis, axes.z_axis].map(|axis| axis * axis);
                let map = Mat3A::from_diagonal(to_rest.scale.into())
                    * Mat3A::from_cols(x, y, z)
                    * Mat3A::from_diagonal(from_rest.scale.recip().into());
                if !map.is_finite() {
                    return Some(Track { channel: Channel::Scale(to), ..track.clone() });
                }
                mapped(track, Channel::Scale(to), Vec3A::ZERO, |key| (map * Vec3A::from_vec4(key)).extend(0.0))
            }
        })
    }

    /// Takes a direction in one frame to its reflection in another.
    fn axes_between(&self, from: &Affine3A, to: &Affine3A) -> Mat3A {
        let unscaled = |frame: &Affine3A| {
            let axes = frame.matrix3;
            let [x, y, z] = [axes.x_axis, axes.y_axis, axes.z_axis].map(Vec3A::normalize_or_zero);
            Mat3A::from_cols(x, y, z)
        };
        unscaled(to).transpose() * self.reflection * unscaled(from)
    }
}

/// The track with a linear map applied to its keys and tangents, and `offset` added to its keys.
fn mapped(track: &Track, channel: Channel, offset: Vec3A, map: impl Fn(Vec4) -> Vec4) -> Track {
    let is_key = |index: usize| track.interpolation != Interpolation::Cubic || index % 3 == 1;
    let value = |(index, &old): (usize, &Vec4)| if is_key(index) { map(old) + offset.extend(0.0) } else { map(old) };
    let values = track.values.iter().enumerate().map(value).collect();
    Track { channel, interpolation: track.interpolation, times: track.times.clone(), values }
}

/// A part of a limb, from one joint to the next.
struct LimbBone {
    head: JointId,
    tail: JointId,
}

fn limb_bones(figure: Figure) -> Vec<LimbBone> {
    let mut chains = Vec::new();
    for side in SIDES {
        chains.push([&Role::arm(side)[..], &[Role::Finger(side, Finger::Middle, 0)]].concat());
        chains.push(Role::leg(side).to_vec());
        chains.extend(FINGERS.map(|finger| Role::finger(side, finger).to_vec()));
    }
    let mut bones = Vec::new();
    for chain in chains {
        let joints = figure.roles.present(chain);
        bones.extend(joints.windows(2).map(|pair| LimbBone { head: pair[0], tail: pair[1] }));
    }
    bones
}
