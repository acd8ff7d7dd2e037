//! Binding to a game's own skeleton.
//!
//! All that a rig stores is in model space at rest, so it binds to any skeleton whose joints are in the same places.
//! Only clips are in the bones' own axes, and they are converted once. Frames convert nothing.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine3A, Mat3A, Vec3A, Vec4};

use super::solver::Solver;
use crate::document::{Keys, Problem, Rig, folded, match_by_name, problem, rebind};
use crate::error::{Result, fault};
use crate::frame::{Bound, GameSpace, Playable, Subject};
use crate::model::math::{along_segment, facing, inverse};
use crate::model::{Channel, Clip, Humanoid, Interpolation, Node, Skeleton, Track, Transform, Trs};

/// How far a bone may rest from where the rig has it, as a part of the skeleton's size.
const SAME_PLACE: f32 = 0.01;

/// A bone of a game's skeleton, for [`Solver::for_skeleton`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bone<'a> {
    /// As the engine has it.
    pub name: &'a str,
    /// The parent's index in the same list.
    pub parent: Option<usize>,
    /// Relative to the parent.
    pub rest: Transform,
}

/// What a solver was first bound from. The rig lists every bone.
pub struct Origin {
    pub rig: Rig,
    pub keys: Keys,
    pub skeleton: Arc<Skeleton>,
    pub clips: Vec<Playable>,
}

impl Origin {
    pub fn solver(self) -> Solver {
        let origin = Arc::new(self);
        Solver(Arc::new(origin.bind(&origin.skeleton, &origin.keys, &origin.clips)))
    }

    fn bind(self: &Arc<Self>, skeleton: &Arc<Skeleton>, keys: &Keys, clips: &[Playable]) -> Bound {
        let subject = Subject { skeleton, keys, shapes: &self.rig.shapes, materials: &self.rig.materials, clips };
        Bound { origin: Some(self.clone()), ..Bound::new(&self.rig, &subject) }
    }
}

impl Solver {
    /// The same rig on a game's own skeleton, whose bones are then numbered as in `bones`.
    ///
    /// The bones may be renamed as engines rename them, have other axes, come in any order, and be more or fewer. The
    /// skeleton as a whole may be moved, turned or scaled, and model space is then its own. It must be right-handed
    /// and in the model's rest pose. Nodes of the model that it lacks, such as meshes, get numbers after its own, which
    /// [`find_bone`](Self::find_bone) gives. What does not fit is among the new solver's [`problems`](Self::problems).
    ///
    /// # Errors
    /// When the bones are no hierarchy, or are not this character's.
    pub fn for_skeleton(&self, bones: &[Bone]) -> Result<Self> {
        let origin =
            self.0.origin.as_ref().ok_or_else(|| fault("this rig has not been exported", "Load its export."))?;
        let (old, node) = (&*origin.skeleton, |bone: &Bone| Node {
            name: bone.name.to_owned(),
            parent: bone.parent,
            rest: Trs::from_plain(&bone.rest),
        });
        let mut nodes: Vec<Node> = bones.iter().map(node).collect();
        let mut skeleton = sorted(&nodes)?;
        let model_from_game = fit(old, &origin.rig.roles(&origin.keys, old), &skeleton);
        if let Some(matrix) = model_from_game {
            nodes.iter_mut().for_each(|node| node.parent = node.parent.or(Some(bones.len())));
            nodes.push(Node { name: String::new(), parent: None, rest: Trs::from_matrix(&matrix) });
            skeleton = sorted(&nodes)?;
        }
        let found = rebind(&origin.rig, &skeleton, Humanoid::default).keys;
        let in_game =
            |joint| Some(skeleton.node(found.joint(origin.keys.key(joint)?)?)).filter(|&node| node < bones.len());
        let matched: Vec<Option<usize>> = old.joints().map(in_game).collect();
        let problems = misfits(origin, &skeleton, &matched)?;

        // What the game lacks is added, so that everything in the rig still has its bone.
        let mut numbers: Vec<usize> = Vec::new();
        for joint in old.joints() {
            numbers.push(matched[joint].unwrap_or(nodes.len()));
            if matched[joint].is_none() {
                let parent = old.parent(joint);
                let above = parent
                    .and_then(|parent| inverse(&skeleton.rest_model()[skeleton.joint_of_node(matched[parent]?)?]));
                let rest =
                    above.map_or(old.rest().get(joint), |above| Trs::from_matrix(&(above * old.rest_model()[joint])));
                nodes.push(Node {
                    name: old.name(joint).to_owned(),
                    parent: parent.map(|parent| numbers[parent]),
                    rest,
                });
            }
        }
        let skeleton = Arc::new(sorted(&nodes)?);
        let joints: Vec<usize> = numbers.iter().filter_map(|&node| skeleton.joint_of_node(node)).collect();
        let mut keys = Keys::default();
        old.joints()
            .filter_map(|joint| Some((origin.keys.key(joint)?, joints[joint])))
            .for_each(|(key, to)| keys.insert(key, to));
        let convert = |own: &Playable| {
            let tracks = own.clip.tracks().iter().map(|track| converted(track, old, &skeleton, &joints));
            let mut clip = Clip::new(&own.clip.name, tracks.collect());
            clip.duration = own.clip.duration;
            Playable { clip: Arc::new(clip), ..*own }
        };
        let mut bound = origin.bind(&skeleton, &keys, &origin.clips.iter().map(convert).collect::<Vec<_>>());
        bound.problems.extend(problems);
        bound.bone_count = bones.len();
        bound.game_space =
            model_from_game.map(|matrix| GameSpace { game_from_model: matrix.inverse(), model_from_game: matrix });
        Ok(Self(Arc::new(bound)))
    }
}

fn sorted(nodes: &[Node]) -> Result<Skeleton> {
    let wrong = |index: usize, what: &str| {
        fault(format!("bone {index}, \"{}\", {what}", nodes[index].name), "Pass each bone's parent and rest transform.")
    };
    let skeleton =
        Skeleton::new(nodes).map_err(|index| wrong(index, "has no such parent, or is in a loop of parents"))?;
    let unsound =
        skeleton.joints().find(|&joint| !skeleton.rest_model()[joint].to_cols_array().iter().all(|n| n.abs() < 1e12));
    unsound.map_or(Ok(()), |joint| Err(wrong(skeleton.node(joint), "has a rest transform that is not finite")))?;
    Ok(skeleton)
}

/// The move, turn and scale that lay the game's skeleton on the model's, from three bones that are far apart. `None`
/// where it lies on it already.
fn fit(old: &Skeleton, roles: &Humanoid, game: &Skeleton) -> Option<Affine3A> {
    let named = match_by_name(old, game);
    // A mesh may share a bone's name, so the bones with roles are asked first.
    let has_roles = roles.0.values().filter(|&&joint| named[joint].is_some()).count() >= 3;
    let joints = old.joints().filter(|&joint| !has_roles || roles.role_of(joint).is_some());
    let pairs: Vec<[Vec3A; 2]> =
        joints.filter_map(|joint| Some([old.position(joint), game.position(named[joint]?)])).collect();
    let furthest = |gap: &dyn Fn(Vec3A) -> f32| pairs.iter().copied().max_by(|a, b| gap(a[0]).total_cmp(&gap(b[0])));
    let a = furthest(&|point| point.distance(pairs[0][0]))?;
    let b = furthest(&|point| point.distance(a[0]))?;
    let c = furthest(&|point| along_segment(a[0], b[0], point).1)?;
    let [to, from] = [0, 1].map(|side| {
        let (span, aside) = (b[side] - a[side], c[side] - a[side]);
        Trs { translation: a[side], rotation: facing(span, aside), scale: Vec3A::splat(span.length()) }.matrix()
    });
    let is_in_place = [a, b, c].iter().all(|pair| pair[0].distance(pair[1]) < 0.1 * SAME_PLACE * old.size());
    Some(to * inverse(&from)?).filter(|matrix| !is_in_place && inverse(matrix).is_some())
}

/// `matched` has the game's bone for each joint of the model.
fn misfits(origin: &Origin, game: &Skeleton, matched: &[Option<usize>]) -> Result<Vec<Problem>> {
    let (old, roles) = (&*origin.skeleton, origin.rig.roles(&origin.keys, &origin.skeleton));
    let twin = |joint: usize| game.joint_of_node(matched[joint]?);
    let wanted: Vec<usize> =
        old.joints().filter(|&joint| roles.0.is_empty() || roles.role_of(joint).is_some()).collect();
    let is_in_place = |joint: usize| {
        twin(joint).is_some_and(|twin| game.position(twin).distance(old.position(joint)) <= SAME_PLACE * old.size())
    };
    if !wanted.is_empty() && !wanted.iter().any(|&joint| is_in_place(joint)) {
        let cause = "these bones are not those of the rig's model";
        return Err(fault(cause, "Pass the skeleton that the engine made of the exported model, at rest."));
    }
    let mut spellings = HashMap::<String, usize>::new();
    old.joints().for_each(|joint| *spellings.entry(folded(old.name(joint))).or_default() += 1);
    let misfit = |joint: usize| {
        let (name, has_role) = (old.label(joint), roles.role_of(joint).is_some());
        let moves_others = || {
            let is_animated = |own: &Playable| {
                own.clip.tracks().iter().any(|track| track.channel.joint() == Some(joint) && !track.is_constant())
            };
            old.subtree(joint).any(|below| matched[below].is_some()) && origin.clips.iter().any(is_animated)
        };
        let (is_error, message) = match twin(joint) {
            None if has_role || moves_others() => (
                true,
                format!(
                    "The game's skeleton has no bone \"{name}\", so what moves it does not show. Pass that bone too."
                ),
            ),
            Some(_) if wanted.contains(&joint) && !is_in_place(joint) => (
                true,
                format!(
                    "\"{name}\" rests somewhere else in the game's skeleton. Pass the model's own rest pose, right-handed."
                ),
            ),
            Some(twin) if has_role && spellings[&folded(old.name(joint))] > 1 && game.name(twin) != old.name(joint) => {
                (
                    false,
                    format!(
                        "The name \"{name}\" clashes with another. By its place, it is taken to be the game's \"{}\".",
                        game.label(twin)
                    ),
                )
            }
            _ => return None,
        };
        Some(problem(is_error, format!("bones.{}", origin.keys.key(joint)?), message, None))
    };
    Ok(old.joints().filter_map(misfit).collect())
}

/// A track that moves the new joint as it moved the old one. Each change is linear, so it holds for tangents too.
fn converted(track: &Track, old: &Skeleton, new: &Skeleton, joints: &[usize]) -> Track {
    let Some(from) = track.channel.joint() else { return track.clone() };
    let (to, rest) = (joints[from], old.rest().get(from));
    let own = new.rest().get(to);
    let between = |a: Affine3A, b: Affine3A| inverse(&a).map_or(Affine3A::IDENTITY, |back| back * b);
    let axes = Trs::from_matrix(&between(old.rest_model()[from], new.rest_model()[to])).rotation;
    let parents = between(new.rest_parent(to), old.rest_parent(from)).matrix3;
    let before = own.rotation * axes.inverse() * rest.rotation.inverse();
    let squares = Mat3A::from_cols_array(&Mat3A::from_quat(axes).transpose().to_cols_array().map(|n| n * n));
    let value = |(index, &value): (usize, &Vec4)| -> Vec4 {
        let (is_tangent, vector) =
            (track.interpolation == Interpolation::Cubic && index % 3 != 1, Vec3A::from_vec4(value));
        match track.channel {
            Channel::Rotation(_) => (before * glam::Quat::from_vec4(value) * axes).into(),
            Channel::Translation(_) if is_tangent => (parents * vector).extend(0.0),
            Channel::Translation(_) => (own.translation + parents * (vector - rest.translation)).extend(0.0),
            _ => Some(own.scale * (squares * (vector / rest.scale)))
                .filter(|scale| scale.is_finite())
                .unwrap_or(vector)
                .extend(0.0),
        }
    };
    let channel = match track.channel {
        Channel::Translation(_) => Channel::Translation(to),
        Channel::Rotation(_) => Channel::Rotation(to),
        _ => Channel::Scale(to),
    };
    Track {
        channel,
        values: track.values.iter().enumerate().map(value).collect(),
        times: track.times.clone(),
        ..*track
    }
}
