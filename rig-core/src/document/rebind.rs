//! Finding a rig's bones again in a skeleton whose nodes were reordered, renamed or added to.
//!
//! The evidence is used strongest first: the name, the name as engines and exporters rewrite it, the place in the
//! hierarchy with the rest position, and last the role. A node index never decides alone.

use std::collections::HashMap;

use glam::Vec3A;

use super::bones::Keys;
use super::rig::Rig;
use crate::model::{Humanoid, JointId, NodeId, Role, Shape, Skeleton};

/// How far a renamed bone may be from where it was, as a fraction of the skeleton's size.
const SAME_PLACE: f32 = 0.004;

#[derive(Clone, Debug, Default)]
pub struct Rebound {
    pub keys: Keys,
    /// A line for each bone that has another name or another parent now.
    pub moved: Vec<String>,
    /// How many bones kept their name and parent but have another node index.
    pub renumbered: usize,
    /// The keys that no bone answers to.
    pub gone: Vec<String>,
}

/// `roles` gives the new skeleton's own roles. It is called only when most names have changed.
pub fn rebind(rig: &Rig, skeleton: &Skeleton, roles: impl FnOnce() -> Humanoid) -> Rebound {
    let (old, old_keys) = rig.stored_skeleton();
    let hints: Vec<NodeId> =
        old.joints().map(|j| NodeId::new(old_keys.key(j).map_or(0, |key| rig.bones[key].node))).collect();
    let mut matcher = Matcher::new(&old, skeleton, &hints);
    matcher.by_names();
    let mostly_renamed = matcher.found.iter().flatten().count() * 2 < old.len();
    matcher.by_place();
    if mostly_renamed && matcher.found.contains(&None) {
        let roles = roles();
        for (role, key) in &rig.humanoid {
            if let (Some(from), Some(to)) = (old_keys.joint(key), Role::from_name(role).and_then(|r| roles.get(r))) {
                matcher.pair(from, to);
            }
        }
        matcher.by_children();
    }

    let mut rebound = Rebound::default();
    for from in old.joints() {
        let key = old_keys.key(from).unwrap_or_default();
        let Some(to) = matcher.found[from] else {
            rebound.gone.push(key.to_owned());
            continue;
        };
        rebound.keys.insert(key, to);
        if old.name(from) != skeleton.name(to) {
            rebound.moved.push(format!("\"{key}\" is now called \"{}\".", skeleton.label(to)));
        } else if old.parent(from).is_some_and(|parent| matcher.found[parent] != skeleton.parent(to)) {
            let parent = skeleton.parent(to).map_or("the scene".to_owned(), |p| format!("\"{}\"", skeleton.label(p)));
            rebound.moved.push(format!("\"{key}\" is now under {parent}."));
        } else if hints[from] != skeleton.node(to) {
            rebound.renumbered += 1;
        }
    }
    rebound
}

/// For each joint of `old`, the joint of `new` that has its name, exactly or as rewritten.
pub fn match_by_name(old: &Skeleton, new: &Skeleton) -> Vec<Option<JointId>> {
    let hints: Vec<NodeId> = old.joints().map(|joint| old.node(joint)).collect();
    let mut matcher = Matcher::new(old, new, &hints);
    matcher.by_names();
    if old.joints().any(|joint| old.name(joint).is_empty()) {
        matcher.by_place();
    }
    matcher.found
}

/// For each shape of `old`, the shape of `new` with its name: on the same mesh if there is one. Unnamed shapes keep
/// their order on their mesh.
pub fn match_shapes(old: &[Shape], new: &[Shape]) -> Vec<Option<usize>> {
    let mut taken = vec![false; new.len()];
    let mut found = vec![None; old.len()];
    let mut by_name = HashMap::<String, Vec<usize>>::new();
    new.iter().enumerate().for_each(|(index, shape)| by_name.entry(folded(&shape.name)).or_default().push(index));
    for same_mesh in [true, false] {
        for (shape, found) in old.iter().zip(&mut found).filter(|(_, found)| found.is_none()) {
            let fits = |&&index: &&usize| {
                !taken[index]
                    && if same_mesh { folded(&new[index].mesh) == folded(&shape.mesh) } else { !shape.name.is_empty() }
            };
            *found = by_name.get(&folded(&shape.name)).and_then(|list| list.iter().find(fits)).copied();
            if let Some(index) = *found {
                taken[index] = true;
            }
        }
    }
    found
}

/// A name without case or punctuation: Godot turns `:` into `_`, and three.js drops it.
pub fn folded(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The same without a namespace, as in `mixamorig1:Hips`.
fn folded_local(name: &str) -> String {
    folded(name.rsplit([':', '|']).next().unwrap_or(name))
}

/// `Head` for `Head_2` or `Head.001`.
fn without_number(name: &str) -> Option<&str> {
    let (stem, number) = name.rsplit_once(['_', '.'])?;
    number.parse::<u32>().is_ok().then_some(stem)
}

/// The joints under each name, leaving out those with none.
fn group(joints: impl Iterator<Item = JointId>, name: impl Fn(JointId) -> String) -> HashMap<String, Vec<JointId>> {
    let mut groups = HashMap::<String, Vec<JointId>>::new();
    joints.for_each(|joint| groups.entry(name(joint)).or_default().push(joint));
    groups.remove("");
    groups
}

struct Matcher<'a> {
    old: &'a Skeleton,
    new: &'a Skeleton,
    hints: &'a [NodeId],
    found: Vec<Option<JointId>>,
    taken: Vec<bool>,
}

impl<'a> Matcher<'a> {
    fn new(old: &'a Skeleton, new: &'a Skeleton, hints: &'a [NodeId]) -> Self {
        Self { old, new, hints, found: vec![None; old.len()], taken: vec![false; new.len()] }
    }

    fn pair(&mut self, from: JointId, to: JointId) {
        if self.found[from].is_none() && !self.taken[to] {
            self.found[from] = Some(to);
            self.taken[to] = true;
        }
    }

    /// Whether `to` lies under what the nearest matched ancestor of `from` became.
    fn is_in_line(&self, from: JointId, to: JointId) -> bool {
        self.old.ancestors(from).find_map(|above| self.found[above]).is_none_or(|above| self.new.carries(above, to))
    }

    /// The likeliest of several free joints: the same parent, the same branch, the nearest, the same rest transform
    /// and, all else equal, the same index.
    fn likeliest(&self, from: JointId, candidates: impl Iterator<Item = JointId>) -> Option<JointId> {
        let parent = self.old.parent(from).and_then(|parent| self.found[parent]);
        let rank = |&to: &JointId| {
            let distance = self.old.position(from).distance(self.new.position(to));
            (
                self.new.parent(to) != parent,
                !self.is_in_line(from, to),
                distance.to_bits(),
                self.old.rest().get(from) != self.new.rest().get(to),
                self.hints[from] != self.new.node(to),
            )
        };
        candidates.filter(|&to| !self.taken[to]).min_by_key(rank)
    }

    fn by_names(&mut self) {
        let (old, new) = (self.old, self.new);
        let gap = |from: JointId, to: JointId| old.position(from).distance(new.position(to));
        let tolerance = SAME_PLACE * old.size();
        let numbered = group(new.joints(), |to| without_number(new.name(to)).map(folded).unwrap_or_default());
        for spell in [str::to_owned, folded, folded_local] {
            let named = group(new.joints().filter(|&to| !self.taken[to]), |to| spell(new.name(to)));
            let rivals = group(old.joints(), |from| spell(old.name(from)));
            for from in old.joints() {
                if self.found[from].is_some() {
                    continue;
                }
                let name = spell(old.name(from));
                let Some(named) = named.get(&name) else { continue };
                let rivals = &rivals[&name];
                // An engine numbers the second of two equal names, and that may be the bone.
                let is_displaced = named.iter().all(|&to| gap(from, to) > tolerance);
                let namesakes = if is_displaced { numbered.get(&folded(old.name(from))) } else { None };
                let namesakes = namesakes
                    .into_iter()
                    .flatten()
                    .filter(|&&to| gap(from, to) <= tolerance && old.find(new.name(to)).is_none());
                // Of two bones with one name, the one that is left must not stand in for the one that was removed.
                let candidates = named.iter().chain(namesakes).copied();
                let candidates = candidates.filter(|&to| rivals.len() == 1 || self.is_in_line(from, to));
                let is_a_rivals = |to: JointId| {
                    let is_nearer = |&rival: &JointId| self.found[rival].is_none() && gap(rival, to) < gap(from, to);
                    named.len() < rivals.len() && rivals.iter().any(is_nearer)
                };
                if let Some(to) = self.likeliest(from, candidates).filter(|&to| !is_a_rivals(to)) {
                    self.pair(from, to);
                }
            }
        }
    }

    fn by_place(&mut self) {
        let tolerance = SAME_PLACE * self.old.size();
        for from in self.old.joints() {
            if self.found[from].is_some() {
                continue;
            }
            let branch = self.old.ancestors(from).find_map(|above| self.found[above]);
            let branch = branch.map_or(self.new.joints(), |above| self.new.subtree(above));
            let near = |to: JointId, place: Vec3A| self.new.position(to).distance(place) <= tolerance;
            // It must carry what the old bone carried. That tells a root from a mesh, or a wrist from a socket.
            let carries_the_same = |to: JointId| {
                self.old.children(from).all(|child| match self.found[child] {
                    Some(known) => self.new.carries(to, known),
                    None => {
                        !self.old.name(child).is_empty()
                            && !self.old.name(from).is_empty()
                            && self.new.subtree(to).len() > 1
                            || self.new.descendants(to).any(|below| near(below, self.old.position(child)))
                    }
                })
            };
            let candidates = branch.filter(|&to| near(to, self.old.position(from)) && carries_the_same(to));
            if let Some(to) = self.likeliest(from, candidates) {
                self.pair(from, to);
            }
        }
    }

    /// Gives a bone that is still missing the parent of what its child became.
    fn by_children(&mut self) {
        for from in self.old.joints().rev() {
            let above = self.found[from].and_then(|to| self.new.parent(to));
            if let (Some(from), Some(to)) = (self.old.parent(from), above) {
                self.pair(from, to);
            }
        }
    }
}
