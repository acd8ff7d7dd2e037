use std::collections::BTreeSet;

use glam::{Quat, Vec3A};

use super::order::in_running_order;
use super::settings::{ConstraintKind, NodeConstraint};
use crate::document::{Fix, Keys, ProblemKind};
use crate::frame::{Binder, Bound, Edit, Feature, State};
use crate::model::math::weight;
use crate::model::{JointId, Skeleton, Trs};
#[cfg(feature = "setup")]
use crate::{model::Humanoid, setup::Filler, setup::Mapping};

/// There are none while the feature is off.
#[derive(Default)]
pub struct BoundConstraints {
    pub in_order: Vec<BoundConstraint>,
}

#[derive(Clone, Copy)]
pub struct BoundConstraint {
    pub joint: JointId,
    pub source: JointId,
    pub rule: Rule,
    pub weight: f32,
}

/// An axis is in the space of the joint's parent, at rest. `ours_from_theirs` takes a turn there from the space of the
/// source's parent.
#[derive(Clone, Copy)]
pub enum Rule {
    Roll { axis: Vec3A, ours_from_theirs: Quat },
    Aim { axis: Vec3A },
    Rotation { ours_from_theirs: Quat },
}

/// The skeleton as the rig file has it. Constraints are defined by its bones' axes, which a game's need not share.
struct Authored {
    skeleton: Skeleton,
    keys: Keys,
}

/// One bone's authored axes.
struct Axes {
    /// From the space of its authored parent to that of its parent in the skeleton that is bound.
    bound_from_parent: Quat,
    rest: Quat,
}

impl Authored {
    fn axes(&self, bound: &Skeleton, joint: JointId, key: &str) -> Axes {
        let Some(authored) = self.keys.joint(key) else {
            return Axes { bound_from_parent: Quat::IDENTITY, rest: bound.rest().rotation(joint) };
        };
        let model_from_parent = |skeleton: &Skeleton, joint| Trs::from_matrix(&skeleton.rest_parent(joint)).rotation;
        Axes {
            bound_from_parent: model_from_parent(bound, joint).inverse() * model_from_parent(&self.skeleton, authored),
            rest: self.skeleton.rest().rotation(authored),
        }
    }
}

impl BoundConstraints {
    pub fn bind(binder: &mut Binder) -> Self {
        let settings = &binder.rig.constraints;
        if !settings.enabled {
            return Self::default();
        }
        let (skeleton, keys) = binder.rig.stored_skeleton();
        let authored = Authored { skeleton, keys };
        let (mut paths, mut constraints) = (Vec::new(), Vec::new());
        let mut turned = BTreeSet::new();
        for (name, entry) in &settings.bones {
            let path = format!("constraints.bones.{name}");
            let Some(constraint) = bind_one(binder, &authored, &path, entry) else { continue };
            if turned.insert(constraint.joint) {
                paths.push(path);
                constraints.push(constraint);
            } else {
                let message = format!("\"{}\" has two constraints, so this one is ignored. Remove one.", entry.bone);
                binder.warning(ProblemKind::Conflict, path, message, None);
            }
        }
        let order = in_running_order(binder.skeleton, &constraints);
        let running: BTreeSet<usize> = order.iter().copied().collect();
        for (_, path) in paths.into_iter().enumerate().filter(|(index, _)| !running.contains(index)) {
            let message = "Its source moves with it, or with constraints that follow each other in a loop, so it is \
                           ignored. Pick another source.";
            binder.warning(ProblemKind::Structure, path, message, None);
        }
        Self { in_order: order.into_iter().map(|index| constraints[index]).collect() }
    }
}

fn bind_one(binder: &mut Binder, authored: &Authored, path: &str, entry: &NodeConstraint) -> Option<BoundConstraint> {
    let joint = binder.joint(path, &entry.bone)?;
    let source_path = format!("{path}.source");
    let Some(source_key) = &entry.source else {
        binder.warning(ProblemKind::NoEffect, source_path, "It follows no bone yet. Pick one.", None);
        return None;
    };
    let source = binder.joint(&source_path, source_key)?;
    if !(0.0..=1.0).contains(&entry.weight) {
        let message = "A weight runs from 0 to 1; the nearer is used.";
        binder.warning(ProblemKind::OutOfRange, format!("{path}.weight"), message, Some(Fix::Reset));
    }
    let ours = authored.axes(binder.skeleton, joint, &entry.bone);
    let theirs = authored.axes(binder.skeleton, source, source_key);
    let axis = ours.bound_from_parent * ours.rest * entry.axis.direction();
    let between_parents = |authored: Quat| ours.bound_from_parent * authored * theirs.bound_from_parent.inverse();
    let rule = match entry.kind {
        ConstraintKind::Roll => Rule::Roll { axis, ours_from_theirs: between_parents(Quat::IDENTITY) },
        ConstraintKind::Aim => Rule::Aim { axis },
        ConstraintKind::Rotation => {
            Rule::Rotation { ours_from_theirs: between_parents(ours.rest * theirs.rest.inverse()) }
        }
    };
    Some(BoundConstraint { joint, source, rule, weight: weight(entry.weight) })
}

impl Feature for BoundConstraints {
    type State = ();

    fn start(&self) -> Self::State {}

    fn reads(&self, _: &Bound) -> Vec<JointId> {
        Vec::new()
    }

    fn carry_over(_: &Edit, _: &mut State) {}

    #[cfg(feature = "setup")]
    fn set_up(filler: &mut Filler, _: &Humanoid, _: &Mapping) {
        super::setup::fill(filler);
    }
}
