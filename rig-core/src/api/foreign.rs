//! Binding to a game's own skeleton.
//!
//! All that a rig stores is in model space at rest, so it binds to any skeleton whose joints are in the same places.
//! Only clips are in the bones' own axes, and they are converted once. Frames convert nothing.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use glam::{Affine3A, Mat3A, Vec3A, Vec4};

use super::godot_names::recognise;
use super::solver::Solver;
use crate::document::{Keys, Problem, ProblemKind, Rig, folded, match_by_name, rebind, rig_error, rig_warning};
use crate::error::{ErrorKind, Result, fault};
use crate::frame::{Bound, GameSpace, Playable, Subject};
use crate::model::math::{along_segment, facing, inverse};
use crate::model::{Channel, Clip, Humanoid, Interpolation, JointId, Node, NodeId, Skeleton, Track, Transform, Trs};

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
        let origin = self
            .0
            .origin
            .as_ref()
            .ok_or_else(|| fault(ErrorKind::Invalid, "this rig has not been exported", "Load its export."))?;
        let old = &*origin.skeleton;
        let node = |bone: &Bone| Node {
            name: bone.name.to_owned(),
            parent: bone.parent.map(NodeId::new),
            rest: Trs::from_plain(&bone.rest),
        };
        let mut nodes: Vec<Node> = bones.iter().map(node).collect();
        let mut skeleton = sorted(&nodes)?;
        let roles = origin.rig.roles(&origin.keys, old);
        let certain = as_nodes(&skeleton, recognise(old, &roles, &skeleton));
        let named = corrected(as_nodes(&skeleton, match_by_name(old, &skeleton)), &certain);
        let model_from_game = fit(old, &roles, &skeleton, &named);
        if let Some(matrix) = model_from_game {
            nodes.iter_mut().for_each(|node| node.parent = node.parent.or(Some(NodeId::new(bones.len()))));
            nodes.push(Node { name: String::new(), parent: None, rest: Trs::from_matrix(&matrix) });
            skeleton = sorted(&nodes)?;
        }
        let found = rebind(&origin.rig, &skeleton, Humanoid::default).keys;
        let in_game = |joint| {
            Some(skeleton.node(found.joint(origin.keys.key(joint)?)?)).filter(|node| node.index() < bones.len())
        };
        let matched = corrected(old.joints().map(in_game).collect(), &certain);
        let problems = misfits(origin, &skeleton, &matched, &certain)?;

        // What the game lacks is added, so that everything in the rig still has its bone.
        let mut numbers: Vec<NodeId> = Vec::new();
        for joint in old.joints() {
            numbers.push(matched[joint].unwrap_or(NodeId::new(nodes.len())));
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
        let joints: Vec<JointId> = numbers.iter().filter_map(|&node| skeleton.joint_of_node(node)).collect();
        let mut keys = Keys::default();
        old.joints()
            .filter_map(|joint| Some((origin.keys.key(joint)?, joints[joint])))
            .for_each(|(key, to)| keys.insert(key, to));
        let convert = |playable: &Playable| {
            let tracks = playable.clip.tracks().iter().map(|track| converted(track, old, &skeleton, &joints));
            let mut clip = Clip::new(&playable.clip.name, tracks.collect());
            clip.duration = playable.clip.duration;
            Playable { clip: Arc::new(clip), ..*playable }
        };
        let mut bound = origin.bind(&skeleton, &keys, &origin.clips.iter().map(convert).collect::<Vec<_>>());
        bound.problems.extend(problems);
        bound.bone_count = bones.len();
        bound.game_space =
            model_from_game.map(|matrix| GameSpace { game_from_model: matrix.inverse(), model_from_game: matrix });
        Ok(Self(Arc::new(bound)))
    }
}

fn as_nodes(game: &Skeleton, joints: Vec<Option<JointId>>) -> Vec<Option<NodeId>> {
    joints.into_iter().map(|joint| Some(game.node(joint?))).collect()
}

/// Both have the game's bone for each joint of the model. No bone that is certain is left with another joint.
fn corrected(likely: Vec<Option<NodeId>>, certain: &[Option<NodeId>]) -> Vec<Option<NodeId>> {
    let taken: HashSet<NodeId> = certain.iter().flatten().copied().collect();
    likely
        .into_iter()
        .zip(certain)
        .map(|(likely, certain)| certain.or(likely.filter(|bone| !taken.contains(bone))))
        .collect()
}

fn sorted(nodes: &[Node]) -> Result<Skeleton> {
    let wrong = |node: NodeId, what: &str| {
        fault(
            ErrorKind::Invalid,
            format!("bone {}, \"{}\", {what}", node.index(), nodes[node].name),
            "Pass each bone's parent and rest transform.",
        )
    };
    let skeleton =
        Skeleton::new(nodes).map_err(|node| wrong(node, "has no such parent, or is in a loop of parents"))?;
    let unsound =
        skeleton.joints().find(|&joint| !skeleton.rest_model()[joint].to_cols_array().iter().all(|n| n.abs() < 1e12));
    if let Some(joint) = unsound {
        return Err(wrong(skeleton.node(joint), "has a rest transform that is not finite"));
    }
    Ok(skeleton)
}

/// Where one bone rests in each of the two skeletons.
#[derive(Clone, Copy)]
struct Landmark {
    model: Vec3A,
    game: Vec3A,
}

/// The move, turn and scale that lay the game's skeleton on the model's, from three bones that are far apart. `None`
/// where it lies on it already.
fn fit(old: &Skeleton, roles: &Humanoid, game: &Skeleton, named: &[Option<NodeId>]) -> Option<Affine3A> {
    // A mesh may share a bone's name, so the bones with roles are asked first.
    let has_roles = roles.joints.values().filter(|&&joint| named[joint].is_some()).count() >= 3;
    let joints = old.joints().filter(|&joint| !has_roles || roles.role_of(joint).is_some());
    let pairs: Vec<Landmark> = joints
        .filter_map(|joint| {
            Some(Landmark { model: old.position(joint), game: game.position(game.joint_of_node(named[joint]?)?) })
        })
        .collect();
    let furthest =
        |gap: &dyn Fn(Vec3A) -> f32| pairs.iter().copied().max_by(|a, b| gap(a.model).total_cmp(&gap(b.model)));
    let a = furthest(&|point| point.distance(pairs[0].model))?;
    let b = furthest(&|point| point.distance(a.model))?;
    let c = furthest(&|point| along_segment(a.model, b.model, point).1)?;
    let frame = |a: Vec3A, b: Vec3A, c: Vec3A| {
        let (span, aside) = (b - a, c - a);
        Trs { translation: a, rotation: facing(span, aside), scale: Vec3A::splat(span.length()) }.matrix()
    };
    let to = frame(a.model, b.model, c.model);
    let from = frame(a.game, b.game, c.game);
    let is_in_place = [a, b, c].iter().all(|pair| pair.model.distance(pair.game) < 0.1 * SAME_PLACE * old.size());
    Some(to * inverse(&from)?).filter(|matrix| !is_in_place && inverse(matrix).is_some())
}

/// `matched` has the game's bone for each joint of the model, and `certain` those of them that are no guess.
fn misfits(
    origin: &Origin,
    game: &Skeleton,
    matched: &[Option<NodeId>],
    certain: &[Option<NodeId>],
) -> Result<Vec<Problem>> {
    let old = &*origin.skeleton;
    let roles = origin.rig.roles(&origin.keys, old);
    let in_game = |joint: JointId| game.joint_of_node(matched[joint]?);
    // An animal's head alone is too little to tell its skeleton by.
    let is_animal = roles.joints.is_empty() || roles.forward.is_some();
    let wanted: Vec<JointId> = old.joints().filter(|&joint| is_animal || roles.role_of(joint).is_some()).collect();
    let is_in_place = |joint: JointId| {
        in_game(joint)
            .is_some_and(|found| game.position(found).distance(old.position(joint)) <= SAME_PLACE * old.size())
    };
    if !wanted.is_empty() && !wanted.iter().any(|&joint| is_in_place(joint)) {
        let cause = "these bones are not those of the rig's model";
        return Err(fault(
            ErrorKind::Mismatch,
            cause,
            "Pass the skeleton that the engine made of the exported model, at rest.",
        ));
    }
    let mut spellings = HashMap::<String, usize>::new();
    old.joints().for_each(|joint| *spellings.entry(folded(old.name(joint))).or_default() += 1);
    let misfit = |joint: JointId| {
        let name = old.label(joint);
        let has_role = roles.role_of(joint).is_some();
        let moves_others = || {
            let is_animated = |playable: &Playable| {
                playable.clip.tracks().iter().any(|track| track.channel.joint() == Some(joint) && !track.is_constant())
            };
            old.subtree(joint).any(|below| matched[below].is_some()) && origin.clips.iter().any(is_animated)
        };
        let path = || Some(format!("bones.{}", origin.keys.key(joint)?));
        match in_game(joint) {
            None if has_role || moves_others() => {
                let message = format!(
                    "The game's skeleton has no bone \"{name}\", so what moves it does not show. Pass that bone too."
                );
                Some(rig_error(ProblemKind::Missing, path()?, message, None))
            }
            Some(_) if wanted.contains(&joint) && !is_in_place(joint) => {
                let message = format!(
                    "\"{name}\" rests somewhere else in the game's skeleton. Pass the model's own rest pose, right-handed."
                );
                Some(rig_error(ProblemKind::Structure, path()?, message, None))
            }
            Some(found)
                if has_role
                    && certain[joint].is_none()
                    && spellings[&folded(old.name(joint))] > 1
                    && game.name(found) != old.name(joint) =>
            {
                let message = format!(
                    "The name \"{name}\" clashes with another. By its place, it is taken to be the game's \"{}\".",
                    game.label(found)
                );
                Some(rig_warning(ProblemKind::Conflict, path()?, message, None))
            }
            _ => None,
        }
    };
    Ok(old.joints().filter_map(misfit).collect())
}

/// A track that moves the new joint as it moved the old one. Each change is linear, so it holds for tangents too.
fn converted(track: &Track, old: &Skeleton, new: &Skeleton, joints: &[JointId]) -> Track {
    let Some(from) = track.channel.joint() else { return track.clone() };
    let to = joints[from];
    let old_rest = old.rest().get(from);
    let new_rest = new.rest().get(to);
    let between = |a: Affine3A, b: Affine3A| inverse(&a).map_or(Affine3A::IDENTITY, |back| back * b);
    let axes = Trs::from_matrix(&between(old.rest_model()[from], new.rest_model()[to])).rotation;
    let parents = between(new.rest_parent(to), old.rest_parent(from)).matrix3;
    let before = new_rest.rotation * axes.inverse() * old_rest.rotation.inverse();
    let squares = Mat3A::from_cols_array(&Mat3A::from_quat(axes).transpose().to_cols_array().map(|n| n * n));
    let value = |(index, &value): (usize, &Vec4)| -> Vec4 {
        let is_tangent = track.interpolation == Interpolation::Cubic && index % 3 != 1;
        let vector = Vec3A::from_vec4(value);
        match track.channel {
            Channel::Rotation(_) => (before * glam::Quat::from_vec4(value) * axes).into(),
            Channel::Translation(_) if is_tangent => (parents * vector).extend(0.0),
            Channel::Translation(_) => (new_rest.translation + parents * (vector - old_rest.translation)).extend(0.0),
            _ => Some(new_rest.scale * (squares * (vector / old_rest.scale)))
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
