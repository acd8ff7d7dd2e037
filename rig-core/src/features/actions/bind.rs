//! Binds the rig's actions. An input that is at fault is named and left out, and the rest of its tree plays.

use glam::Vec2;

use super::clips::ClipBank;
use super::mixer::{BoundActions, BoundParameter, INERTIA_SPARES};
use super::settings::{Action, ActionKind, Mask};
use super::space::Space;
use super::tree::{Drive, Facing, Leaf, MAX_DEPTH, MAX_LEAVES, Tree, TreeNode};
use crate::document::{Choice, Fix, ProblemKind};
use crate::features::contact::BoundContact;
use crate::features::gait::BoundGait;
use crate::features::reach::BoundReach;
use crate::frame::{Binder, Pace};
use crate::model::{JointId, JointMask, Role};

/// The most nodes in one tree. An action that is used twice counts twice.
const MAX_NODES: usize = 4 * MAX_LEAVES;

/// A number of seconds from the file, or none at all if it is not one.
pub fn sound_seconds(seconds: f32) -> f32 {
    if seconds.is_finite() { seconds.max(0.0) } else { 0.0 }
}

impl BoundActions {
    pub fn bind(binder: &mut Binder, contact: &BoundContact, reach: &BoundReach, gait: &BoundGait) -> Self {
        let subject = binder.subject;
        let feet = contact.legs().map(|leg| binder.limbs[leg].end).collect();
        let bank = ClipBank::new(
            subject.skeleton.clone(),
            subject.shapes.iter().map(|shape| shape.weight).collect(),
            &binder.humanoid,
            reach.body.as_ref().map(|body| body.hips),
            feet,
            gait.clone(),
            subject.clips.iter().map(|playable| playable.clip.clone()),
        );
        binder.actions(bank)
    }
}

impl Binder<'_> {
    fn actions(&mut self, bank: ClipBank) -> BoundActions {
        let motion = &self.rig.motion;
        let clips = self.subject.clips;
        let mut parameters = Vec::new();
        for (name, parameter) in &motion.parameters {
            let is_sound = parameter.min <= parameter.max
                && [parameter.min, parameter.max, parameter.value].iter().all(|n| n.abs() < 1e12);
            if !is_sound {
                let message = "Its minimum must not be above its maximum. It stays at 0 until then.";
                self.error(ProblemKind::OutOfRange, format!("motion.parameters.{name}.min"), message, None);
            }
            let (min, max) = if is_sound { (parameter.min, parameter.max) } else { (0.0, 0.0) };
            let value = parameter.value.max(min).min(max);
            let ease_seconds = sound_seconds(parameter.ease_seconds);
            parameters.push(BoundParameter { name: name.clone(), value, min, max, ease_seconds });
        }
        let mut trees: Vec<Tree> = motion.actions.iter().map(|(name, action)| self.tree(name, action)).collect();
        let fade = sound_seconds(motion.fade_seconds);
        trees.extend(clips.iter().enumerate().map(|(index, playable)| Tree {
            inertializes: motion.inertialize,
            ..Tree::of_clip(&playable.clip.name, index, playable.looping, fade)
        }));
        let has_markers = !self.rig.events.markers.is_empty();
        let spares = INERTIA_SPARES + 1 + trees.iter().map(|tree| tree.root.spares()).max().unwrap_or(0);
        let aim_pace = Pace { seconds: motion.aim.ease_seconds, easing: motion.aim.easing };
        let mut actions = BoundActions {
            bank,
            trees,
            parameters,
            spares,
            aim_pace,
            applies_root_motion: motion.apply_root_motion,
            has_markers,
        };
        for (index, (name, action)) in motion.actions.iter().enumerate() {
            if action.looping {
                continue;
            }
            let Some(next) = action.next.as_deref() else { continue };
            actions.trees[index].next = actions.find(next);
            if actions.trees[index].next.is_none() {
                let message = format!("There is no action or clip \"{next}\". Pick another, or none.");
                self.error(ProblemKind::Missing, format!("motion.actions.{name}.next"), message, Some(Fix::Reset));
            }
        }
        actions
    }

    fn tree(&mut self, name: &str, action: &Action) -> Tree {
        let tree = Tree::of_clip(name, 0, action.looping, sound_seconds(action.fade_seconds));
        let tree =
            Tree { leaves: Vec::new(), root_motion: action.root_motion, inertializes: action.inertialize, ..tree };
        let mut grower = Grower { binder: self, tree, above: Vec::new(), nodes: 0 };
        let root = grower.action(name, action, &mut None).unwrap_or(TreeNode::Rest);
        Tree { root, ..grower.tree }
    }

    /// The index of a clip. One that is missing is an error by name.
    pub fn clip(&mut self, path: &str, name: &str) -> Option<usize> {
        let clip = self.subject.clips.iter().position(|playable| playable.clip.name == name);
        if clip.is_none() {
            let message = match name {
                "" => "Pick a clip.".to_owned(),
                _ => format!("There is no clip \"{name}\". Pick another, or add the file that has it."),
            };
            self.error(ProblemKind::Missing, path, message, None);
        }
        clip
    }

    pub fn mask(&mut self, path: &str, mask: &Mask) -> JointMask {
        let mut joints = |keys: &[String]| -> Vec<JointId> {
            let find = |key: &String| {
                let by_role = if self.keys.joint(key).is_none() { Role::from_name(key) } else { None };
                by_role.and_then(|role| self.humanoid.get(role)).or_else(|| self.joint(path, key))
            };
            keys.iter().filter_map(find).collect()
        };
        let bones = joints(&mask.bones);
        let except = joints(&mask.except);
        let skeleton = self.skeleton;
        // The nearest entry above a joint decides, so an exception can have a part of its own taken back in.
        JointMask::new(skeleton.len(), |joint| {
            let upward = std::iter::once(joint).chain(skeleton.ancestors(joint));
            let mut entries = upward.filter(|above| bones.contains(above) || except.contains(above));
            entries.next().map_or(mask.bones.is_empty(), |nearest| !except.contains(&nearest))
        })
    }

    /// For each top of a mask that is on the spine: it and the spine above it, which share a turn.
    fn facings(&self, mask: &JointMask) -> Vec<Facing> {
        let skeleton = self.skeleton;
        let chest = self.torso.chest();
        let tops = skeleton
            .joints()
            .filter(|&joint| mask.has(joint) && skeleton.parent(joint).is_some_and(|up| !mask.has(up)));
        let spine = |top: JointId| chest.map(|chest| skeleton.path(top, chest)).unwrap_or_default();
        tops.map(|top| [top].into_iter().chain(spine(top).into_iter().take_while(|&joint| mask.has(joint))).collect())
            .collect()
    }
}

/// Unfolds an action, and those that it names, into one tree.
struct Grower<'a, 'b> {
    binder: &'a mut Binder<'b>,
    tree: Tree,
    /// The actions that lead to the one at hand.
    above: Vec<String>,
    nodes: usize,
}

/// The first leaf of those that keep in step, once there is one.
type Group = Option<usize>;

impl Grower<'_, '_> {
    fn leaf(&mut self, clip: usize, looping: bool, group: &mut Group) -> Option<TreeNode> {
        let index = self.tree.leaves.len();
        if index >= MAX_LEAVES {
            return self.too_large();
        }
        self.tree.leaves.push(Leaf { clip, looping, group: *group.get_or_insert(index) });
        Some(TreeNode::Leaf(index))
    }

    fn too_large<T>(&mut self) -> Option<T> {
        let message =
            format!("A tree can have {MAX_LEAVES} clips and be {MAX_DEPTH} deep. What is beyond that is left out.");
        self.binder.error(ProblemKind::Limit, format!("motion.actions.{}", self.tree.name), message, None);
        None
    }

    fn input(&mut self, path: &str, owner: &Action, index: usize, group: &mut Group) -> Option<TreeNode> {
        let path = format!("{path}.inputs.{index}.source");
        let source = &owner.inputs[index].source;
        let Some(action) = self.binder.rig.motion.actions.get(source) else {
            let clip = self.binder.clip(&path, source)?;
            return self.leaf(clip, owner.looping, group);
        };
        if let Some(start) = self.above.iter().position(|name| name == source) {
            let cycle = self.above[start..].join(", ");
            self.binder.error(
                ProblemKind::Structure,
                path,
                format!("This makes a cycle: {cycle}, {source}. Pick another input."),
                None,
            );
            return None;
        }
        self.action(source, action, group)
    }

    fn drive(&mut self, path: String, parameter: Option<&str>, otherwise: f32) -> Drive {
        let index = parameter.and_then(|name| self.binder.rig.motion.parameters.keys().position(|key| key == name));
        if let Some(name) = parameter
            && index.is_none()
        {
            self.binder.error(
                ProblemKind::Missing,
                path,
                format!("There is no parameter \"{name}\". Pick another, or add it."),
                Some(Fix::Reset),
            );
        }
        index.map_or(Drive::Fixed(if otherwise.abs() < 1e12 { otherwise } else { 1.0 }), Drive::Parameter)
    }

    fn action(&mut self, name: &str, action: &Action, group: &mut Group) -> Option<TreeNode> {
        let path = format!("motion.actions.{name}");
        self.nodes += 1;
        if self.above.len() >= MAX_DEPTH || self.nodes > MAX_NODES {
            return self.too_large();
        }
        let (fewest, most) = action.kind.input_counts().into_inner();
        if action.kind != ActionKind::Clip && !(fewest..=most).contains(&action.inputs.len()) {
            let count = if fewest == most { fewest.to_string() } else { format!("{fewest} to {most}") };
            let message =
                format!("{} takes {count} inputs, and this has {}.", action.kind.label(), action.inputs.len());
            self.binder.error(ProblemKind::Structure, format!("{path}.inputs"), message, None);
        }
        self.above.push(name.to_owned());
        let node = self.node(&path, action, action.inputs.len().min(most), group);
        self.above.pop();
        node
    }

    fn node(&mut self, path: &str, action: &Action, count: usize, group: &mut Group) -> Option<TreeNode> {
        let first_leaf = self.tree.leaves.len();
        let is_blend = matches!(action.kind, ActionKind::Blend1d | ActionKind::Blend2d | ActionKind::Aim);
        let mut inputs = Vec::new();
        for index in 0..count {
            let shares_time = if is_blend { action.in_step } else { index == 0 };
            let mut new_group = None;
            inputs.push(self.input(path, action, index, if shares_time { group } else { &mut new_group }));
        }
        let mut drive = |key: &str, parameter: &Option<String>| {
            self.drive(format!("{path}.{key}"), parameter.as_deref(), action.amount)
        };
        let place = match action.kind {
            ActionKind::Clip => {
                let clip = self.binder.clip(&format!("{path}.clip"), &action.clip)?;
                return self.leaf(clip, action.looping, group);
            }
            ActionKind::Speed => {
                let speed = drive("parameter", &action.parameter);
                return Some(TreeNode::Speed { input: Box::new(inputs.pop()??), speed });
            }
            ActionKind::Masked | ActionKind::Additive => {
                let weight = drive("parameter", &action.parameter);
                return self.layered(path, action, inputs, weight);
            }
            ActionKind::Blend1d => [drive("parameter", &action.parameter), Drive::Fixed(0.0)],
            ActionKind::Blend2d => [drive("parameter", &action.parameter), drive("parameterY", &action.parameter_y)],
            ActionKind::Aim => [Drive::Aim(0), Drive::Aim(1)],
        };
        let flat = if action.kind == ActionKind::Blend1d { Vec2::X } else { Vec2::ONE };
        let points =
            action.inputs.iter().map(|input| Vec2::from(input.at).clamp(Vec2::splat(-1e9), Vec2::splat(1e9)) * flat);
        let (inputs, points): (Vec<_>, Vec<_>) =
            inputs.into_iter().zip(points).filter_map(|(input, point)| Some((input?, point))).unzip();
        if points.iter().enumerate().any(|(index, point)| points[..index].contains(point)) {
            self.binder.warning(
                ProblemKind::Conflict,
                format!("{path}.inputs"),
                "Two inputs have the same place. Move one of them.",
                None,
            );
        }
        if action.kind == ActionKind::Aim && self.tree.leaves.len() > first_leaf {
            self.tree.aims_from.get_or_insert(first_leaf);
        }
        (!inputs.is_empty()).then(|| TreeNode::Blend { inputs, space: Space::new(points), place })
    }

    fn layered(
        &mut self,
        path: &str,
        action: &Action,
        inputs: Vec<Option<TreeNode>>,
        weight: Drive,
    ) -> Option<TreeNode> {
        let mask = self.binder.mask(&format!("{path}.mask"), &action.mask);
        let mut inputs = inputs.into_iter();
        let base = inputs.next().flatten();
        let Some(over) = inputs.next().flatten() else { return base };
        let base = base.unwrap_or(TreeNode::Rest);
        Some(if action.kind == ActionKind::Masked {
            let facing = if action.keep_facing { self.binder.facings(&mask) } else { Vec::new() };
            TreeNode::Masked { inputs: Box::new([base, over]), weight, mask, facing }
        } else {
            TreeNode::Additive { inputs: [base, over].into_iter().chain(inputs.flatten()).collect(), weight, mask }
        })
    }
}
