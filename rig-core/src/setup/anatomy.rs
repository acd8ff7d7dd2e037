//! What the skeleton and the skin say of each bone, before any role is given.

use glam::Vec3A;

use super::names::{ASIDE, Hint, Name};
use super::strangers;
use super::weights::main_child;
use crate::model::math::{Bounds, along_segment};
use crate::model::{Character, JointId, Skeleton, Surface};

pub struct Anatomy<'a> {
    pub skeleton: &'a Skeleton,
    pub names: Vec<Name>,
    /// May take a role: a joint of a skin or, in a file with no skin, any node.
    pub is_bone: Vec<bool>,
    /// The fraction of the surface's area that each bone moves by itself, and with all that it carries.
    pub mass: Vec<f32>,
    pub carried_mass: Vec<f32>,
    pub has_skin: bool,
    /// The length of the longest line of bones from each one, out to the end of its skin.
    pub extent: Vec<f32>,
    /// The number of bones on the longest line from each one, itself included.
    pub depth: Vec<usize>,
    /// The children that are bones or carry one.
    pub children: Vec<Vec<JointId>>,
    pub roots: Vec<JointId>,
    /// How many vertices are too far from their bones to be measured.
    pub strays: usize,
    /// The skin at rest, owned by bones, without strays, scenery and rigid things that are held.
    pub surface: Surface,
    /// Whether each bone moves the body, by itself or through those under it.
    moves_body: Vec<bool>,
    /// The points of the skin that each bone has the most weight on.
    owned: Vec<Vec<Vec3A>>,
}

/// A word in more than this share of the bones' names is the character's or the rig's, and says nothing of a bone.
const COMMON_WORD: f32 = 0.8;
/// With no skin, a control that carries a line of this many plain bones is a root over the body.
const MIN_BODY_DEPTH: usize = 3;
/// How far a twist bone may be from the line of its segment, as a fraction of that segment.
const TWIST_OFFSET: f32 = 0.05;

impl<'a> Anatomy<'a> {
    pub fn new(character: &'a Character) -> Self {
        let skeleton = &*character.skeleton;
        let count = skeleton.len();
        let mut is_bone = vec![character.skins.is_empty(); count];
        character.skins.iter().flat_map(|skin| &skin.joints).for_each(|&joint| is_bone[joint] = true);
        // Exporters leave bones that move only rigid meshes out of the skin.
        let holds_mesh: Vec<JointId> = character.meshes.iter().map(|mesh| mesh.joint).collect();
        for joint in skeleton.joints() {
            let under_bone = skeleton.parent(joint).is_some_and(|parent| is_bone[parent]);
            is_bone[joint] |=
                under_bone && skeleton.subtree(joint).len() > 1 && holds_mesh.binary_search(&joint).is_err();
        }
        let mut bone_of: Vec<JointId> = skeleton.joints().collect();
        for joint in skeleton.joints().filter(|&joint| !is_bone[joint]) {
            bone_of[joint] = skeleton.parent(joint).map_or(joint, |parent| bone_of[parent]);
        }

        let mut surface = character.rest_surface();
        let strays = character.drop_strays(&mut surface, skeleton.rest_model());
        let mut is_rigid = vec![false; count];
        character.meshes.iter().for_each(|mesh| is_rigid[mesh.joint] = mesh.skin.is_none());
        let mut is_skinned = vec![false; count];
        surface.owners.iter().for_each(|&owner| is_skinned[owner] = !is_rigid[owner]);
        // A rigid mesh on a skinned limb is a weapon or a hat, not the body.
        let is_held =
            |owner: JointId| is_rigid[owner] && skeleton.ancestors(owner).take(2).any(|above| is_skinned[above]);
        // One that no bone carries is scenery: a floor, or the shape that an editor draws for its bones.
        let is_body = |owner: JointId| is_bone[bone_of[owner]] && !is_held(owner);
        surface.triangles.retain(|face| is_body(surface.owners[face[0] as usize]));
        surface.owners.iter_mut().for_each(|owner| *owner = bone_of[*owner]);
        let mut mass = vec![0.0; count];
        let mut owned = vec![Vec::new(); count];
        let mut seen = vec![false; surface.points.len()];
        for face in &surface.triangles {
            let [a, b, c] = face.map(|corner| surface.points[corner as usize]);
            let area = (b - a).cross(c - a).length();
            if !area.is_finite() {
                continue;
            }
            for corner in face.map(|corner| corner as usize) {
                mass[surface.owners[corner]] += area;
                if !std::mem::replace(&mut seen[corner], true) {
                    owned[surface.owners[corner]].push(surface.points[corner]);
                }
            }
        }
        let has_skin = skeleton.joints().filter(|&joint| is_bone[joint] && mass[joint] > 0.0).count() > 2;

        let mut anatomy = Self {
            skeleton,
            names: skeleton.joints().map(|joint| Name::new(skeleton.name(joint))).collect(),
            carried_mass: Vec::new(),
            extent: Vec::new(),
            depth: Vec::new(),
            children: Vec::new(),
            roots: Vec::new(),
            moves_body: Vec::new(),
            is_bone,
            mass,
            has_skin,
            strays,
            surface,
            owned,
        };
        anatomy.forget_common_words();
        anatomy.sum_up();
        if strangers::leave_out(&mut anatomy) {
            anatomy.sum_up();
        }
        anatomy.mark_twist_branches();
        anatomy
    }

    /// As in `FK_Spine` and `FK_Neck`, or `HeadHunter_Spine`.
    fn forget_common_words(&mut self) {
        let bones: Vec<JointId> = self.skeleton.joints().filter(|&joint| self.is_bone[joint]).collect();
        for hint in ASIDE.into_iter().chain([Hint::Head]) {
            let count = bones.iter().filter(|&&joint| self.names[joint].has(hint)).count();
            if count as f32 > COMMON_WORD * bones.len() as f32 && self.is_whole_body_named(&bones, hint) {
                self.names.iter_mut().for_each(|name| name.remove(hint));
            }
        }
    }

    /// Whether no hand or foot is without the hint. Hair and controls can outnumber the body's own bones.
    fn is_whole_body_named(&self, bones: &[JointId], hint: Hint) -> bool {
        let mut ends = bones
            .iter()
            .map(|&joint| &self.names[joint])
            .filter(|name| name.has_any(&[Hint::Hand, Hint::Foot]))
            .peekable();
        ends.peek().is_some() && ends.all(|name| name.has(hint))
    }

    /// Takes a bone and all under it for no part of the body. It counts from the next summing up.
    pub(super) fn leave_out(&mut self, top: JointId) {
        for joint in self.skeleton.subtree(top) {
            self.is_bone[joint] = false;
            self.mass[joint] = 0.0;
            self.owned[joint].clear();
        }
    }

    /// Forgets a bone's skin beyond a distance from it.
    pub(super) fn trim_skin(&mut self, joint: JointId, radius: f32) {
        let origin = self.at(joint);
        self.owned[joint].retain(|point| point.distance(origin) <= radius);
    }

    /// Works out what each bone carries.
    fn sum_up(&mut self) {
        let count = self.skeleton.len();
        let total: f32 = self.mass.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        self.mass.iter_mut().for_each(|mass| *mass /= total);
        self.carried_mass = self.mass.clone();
        self.extent = vec![0.0; count];
        self.depth = self.is_bone.iter().map(|&is_bone| usize::from(is_bone)).collect();
        self.children = vec![Vec::new(); count];
        self.roots.clear();
        self.moves_body = vec![false; count];
        for joint in self.skeleton.joints().rev() {
            if self.depth[joint] == 0 {
                continue;
            }
            let is_body = |&child: &JointId| self.deforms(child) && self.depth[child] >= MIN_BODY_DEPTH;
            self.moves_body[joint] = if self.has_skin {
                self.carried_mass[joint] > 0.0
            } else {
                !self.names[joint].has(Hint::Control) || self.children[joint].iter().any(is_body)
            };
            let to_skin = self.far_end(joint).map_or(0.0, |end| end.distance(self.at(joint)));
            if self.children[joint].iter().all(|&child| !self.deforms(child)) {
                self.extent[joint] = self.extent[joint].max(to_skin);
            }
            self.children[joint].reverse();
            let Some(parent) = self.skeleton.parent(joint) else {
                self.roots.push(joint);
                continue;
            };
            self.children[parent].push(joint);
            self.carried_mass[parent] += self.carried_mass[joint];
            self.depth[parent] = self.depth[parent].max(self.depth[joint] + 1);
            if self.deforms(joint) {
                self.extent[parent] =
                    self.extent[parent].max(self.extent[joint] + self.at(joint).distance(self.at(parent)));
            }
        }
        self.roots.reverse();
    }

    /// A short side branch that lies along a limb's own bones is a twist branch, whatever it is called. It would
    /// otherwise pass for a finger.
    fn mark_twist_branches(&mut self) {
        let deepest = |joint: JointId| self.children[joint].iter().copied().max_by_key(|&child| self.depth[child]);
        let mut found = Vec::new();
        for joint in self.skeleton.joints() {
            let limb: Vec<JointId> = std::iter::successors(Some(joint), |&above| deepest(above)).take(3).collect();
            let is_on_limb = |bone: JointId| {
                limb.windows(2).any(|ends| {
                    let (start, end) = (self.at(ends[0]), self.at(ends[1]));
                    let (fraction, off) = along_segment(start, end, self.at(bone));
                    (-0.05..1.05).contains(&fraction) && off < TWIST_OFFSET * start.distance(end)
                })
            };
            let is_short = |&&child: &&JointId| (2..self.depth[limb[1]].min(5)).contains(&self.depth[child]);
            let branches = self.children[joint].iter().filter(is_short).map(|&child| self.skeleton.subtree(child));
            found.extend(branches.filter(|bones| bones.clone().all(is_on_limb)).flatten());
        }
        found.into_iter().for_each(|joint| self.names[joint].add(Hint::Twist));
    }

    pub fn at(&self, joint: JointId) -> Vec3A {
        self.skeleton.position(joint)
    }

    /// Whether it, or anything under it, moves the skin. With no skin: whether its name allows that.
    pub fn deforms(&self, joint: JointId) -> bool {
        self.moves_body[joint]
    }

    /// Whether it is a bone with one of these names, and with none that sets it aside.
    pub fn is_named(&self, joint: JointId, hints: &[Hint]) -> bool {
        let name = &self.names[joint];
        // A control that moves skin is a bone like any other.
        let is_aside = |&hint: &Hint| name.has(hint) && !(hint == Hint::Control && self.mass[joint] > 0.0);
        self.is_bone[joint] && name.has_any(hints) && !ASIDE.iter().any(is_aside)
    }

    pub fn distance(&self, a: JointId, b: JointId) -> f32 {
        self.at(a).distance(self.at(b))
    }

    /// Whether it only marks the end of a chain.
    pub fn is_tip(&self, joint: JointId) -> bool {
        !self.is_bone[joint]
            || (self.names[joint].has(Hint::Tip) && self.children[joint].iter().all(|&child| self.is_tip(child)))
    }

    /// The skin of a bone and of what it carries.
    pub fn skin_under(&self, joint: JointId) -> impl Iterator<Item = Vec3A> + '_ {
        self.skeleton.subtree(joint).flat_map(|below| &self.owned[below]).copied()
    }

    pub fn own_skin(&self, joint: JointId) -> &[Vec3A] {
        &self.owned[joint]
    }

    /// Where a bone's own skin ends, on the line through its middle.
    pub fn far_end(&self, joint: JointId) -> Option<Vec3A> {
        let points = &self.owned[joint];
        let origin = self.at(joint);
        let direction = (Bounds::of(points.iter().copied())?.centre() - origin).try_normalize()?;
        Some(origin + direction * points.iter().map(|&point| (point - origin).dot(direction)).fold(0.0, f32::max))
    }

    /// The joints and the skin under a bone.
    pub fn points_under(&self, joint: JointId) -> impl Iterator<Item = Vec3A> + '_ {
        let joints = self.skeleton.subtree(joint).filter(|&below| self.is_bone[below] && self.deforms(below));
        joints.map(|below| self.at(below)).chain(self.skin_under(joint))
    }

    /// The child that carries the limb on: the longest of those that move skin and are no accessory.
    pub fn main_child(&self, joint: JointId) -> Option<JointId> {
        let rank = |&child: &JointId| {
            let is_aside = self.names[child].has_any(&[Hint::Accessory, Hint::Control]);
            let is_dead_twist = self.names[child].has_any(&[Hint::Twist, Hint::Helper]) && self.depth[child] < 3;
            let length = self.extent[child] + self.at(child).distance(self.at(joint));
            let bonus = main_child::PER_BONE * self.depth[child].min(main_child::MAX_BONES) as f32;
            (self.deforms(child), !is_aside && !is_dead_twist, (length * (1.0 + bonus)).to_bits())
        };
        self.children[joint].iter().copied().max_by_key(rank)
    }

    /// A bone, its main child, and so on.
    pub fn main_line(&self, joint: JointId) -> Vec<JointId> {
        std::iter::successors(Some(joint), |&above| self.main_child(above)).collect()
    }

    pub fn any_named(&self, joints: &[JointId], hints: &[Hint]) -> bool {
        joints.iter().any(|&joint| self.names[joint].has_any(hints))
    }
}
