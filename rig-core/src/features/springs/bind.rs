use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use glam::Vec3A;

use super::cloth::{Panel, Seam};
use super::collider::{BoundCollider, Lanes, Solid};
use super::settings::{SpringChain, SpringCollider, SpringShape};
use super::snapshot::Segment;
use crate::document::{Fix, ProblemKind};
use crate::features::contact::BoundContact;
use crate::frame::Binder;
use crate::model::math::inverse;
use crate::model::{JointId, Role, Skeleton};
use crate::solve::Plane;

const SHARE: RangeInclusive<f32> = 0.0..=1.0;
/// Small enough that the square of a product of two is finite.
const AMOUNT: RangeInclusive<f32> = 0.0..=1e8;
/// A bone shorter than this share of the body's size points nowhere.
const SHORTEST_LINK: f32 = 1e-5;

/// The chains that swing. There are none while the feature is off.
pub struct BoundSprings {
    /// Every chain's top link, then every second link, and so on, so that a processor can work on several at once.
    pub links: Vec<Link>,
    /// The runs of `links` that have as many links above them.
    pub levels: Vec<Range<usize>>,
    pub chains: Vec<BoundChain>,
    pub colliders: Vec<BoundCollider>,
    /// `None` is the character's root.
    pub centres: Vec<Option<JointId>>,
    /// The joints of the links that no other link carries.
    pub tops: Vec<JointId>,
    /// The joint by which a teleport is told.
    pub body: JointId,
    pub size: f32,
    pub has_floor: bool,
    pub gusts: f32,
}

pub struct BoundChain {
    /// A unit, in the world.
    pub gravity_direction: Vec3A,
    pub limit: Cone,
    pub wind: f32,
    /// Among the springs' centres. `None` while nothing carries it.
    pub centre: Option<usize>,
    pub carried: f32,
    pub colliders: Vec<Lanes>,
}

/// Half of a cone's angle.
#[derive(Clone, Copy, Debug)]
pub struct Cone {
    pub cos: f32,
    pub sin: f32,
}

/// A bone that swings.
pub struct Link {
    pub joint: JointId,
    /// The bone points at `tail_offset` in this joint's space.
    pub tail_joint: JointId,
    pub tail_offset: Vec3A,
    /// The nearest link above it, of any chain.
    pub parent: Option<usize>,
    pub chain: usize,
    pub stiffness: f32,
    pub drag: f32,
    pub gravity: f32,
    pub radius: f32,
    /// Its radius, or less where it rests nearer to the floor than that.
    pub floor_clearance: f32,
    pub seams: [Option<Seam>; 2],
}

impl Link {
    fn at_rest(&self, skeleton: &Skeleton) -> Segment {
        let end = skeleton.rest_model()[self.tail_joint].transform_point3a(self.tail_offset);
        Segment { start: skeleton.position(self.joint), end }
    }
}

/// The state of binding the springs.
struct Builder<'a, 'rig> {
    binder: &'a mut Binder<'rig>,
    springs: BoundSprings,
    floor: Plane,
    /// The index of each collider that can be used.
    colliders: BTreeMap<&'rig str, usize>,
    /// The joints that each bound chain swings.
    chains: BTreeMap<&'rig str, Vec<JointId>>,
    /// For each joint, its link.
    links: Vec<Option<usize>>,
}

impl BoundSprings {
    pub fn bind(binder: &mut Binder, contact: &BoundContact) -> Self {
        let settings = &binder.rig.springs;
        let springs = Self {
            links: Vec::new(),
            levels: Vec::new(),
            chains: Vec::new(),
            colliders: Vec::new(),
            centres: Vec::new(),
            tops: Vec::new(),
            body: JointId::new(0),
            size: binder.torso.height,
            has_floor: settings.floor,
            gusts: 0.0,
        };
        if !settings.enabled {
            return springs;
        }
        if !settings.chains.values().any(|chain| chain.enabled) {
            let message = "No chain is switched on, so this does nothing. Switch one on, or add one.";
            binder.warning(ProblemKind::NoEffect, "springs.enabled", message, None);
        }
        let links = vec![None; binder.skeleton.len()];
        let (colliders, chains) = Default::default();
        let mut builder = Builder { binder, springs, floor: contact.clip_floor, colliders, chains, links };
        builder.springs.gusts = builder.within("springs.gusts", settings.gusts, SHARE);
        for (name, collider) in &settings.colliders {
            builder.add_collider(name, collider);
        }
        for (name, chain) in settings.chains.iter().filter(|(_, chain)| chain.enabled) {
            builder.add_chain(name, chain);
        }
        builder.order_links();
        for (name, chain) in &settings.chains {
            builder.sew(name, chain);
        }
        builder.springs
    }

    /// The joints that swing.
    pub fn joints(&self) -> impl Iterator<Item = JointId> + '_ {
        self.links.iter().map(|link| link.joint)
    }
}

impl<'rig> Builder<'_, 'rig> {
    /// The nearest value in the range, with a warning if that is another.
    fn within(&mut self, path: &str, value: f32, range: RangeInclusive<f32>) -> f32 {
        if range.contains(&value) {
            return value;
        }
        let nearest = if value > *range.end() { *range.end() } else { *range.start() };
        let message = format!("This runs from {} to {}, so {nearest} is used.", range.start(), range.end());
        self.binder.warning(ProblemKind::OutOfRange, path, message, Some(Fix::Reset));
        nearest
    }

    /// A direction at unit length, or `fallback` with a warning.
    fn direction(&mut self, path: &str, direction: [f32; 3], fallback: Vec3A) -> Vec3A {
        Vec3A::from(direction).try_normalize().unwrap_or_else(|| {
            let message = format!("A direction needs a length, so {fallback} is used.");
            self.binder.warning(ProblemKind::OutOfRange, path, message, Some(Fix::Reset));
            fallback
        })
    }

    /// An offset in model space at rest, in a joint's own space. `None`, with a warning, when it makes no place.
    fn local(&mut self, path: &str, joint: JointId, offset: Vec3A) -> Option<Vec3A> {
        let local = inverse(&self.binder.skeleton.rest_model()[joint]).map(|back| back.transform_vector3a(offset));
        if local.is_none() || !AMOUNT.contains(&offset.length()) {
            let message = "It is too far off, or its bone has no size, so it is left out. Move it.";
            self.binder.warning(ProblemKind::OutOfRange, path, message, Some(Fix::Reset));
            return None;
        }
        local
    }

    fn add_collider(&mut self, name: &'rig str, collider: &SpringCollider) {
        let path = format!("springs.colliders.{name}");
        let Some(joint) = self.binder.joint(&path, &collider.bone) else { return };
        let offset = Vec3A::from(collider.offset);
        let start_radius = self.within(&format!("{path}.radius"), collider.radius, AMOUNT);
        let mut end_radius = start_radius;
        let mut solid = if collider.inside { Solid::Hollow } else { Solid::Capsule };
        let end = match collider.shape {
            SpringShape::Sphere => offset,
            SpringShape::Capsule => {
                let radius = collider.end_radius.unwrap_or(start_radius);
                end_radius = self.within(&format!("{path}.endRadius"), radius, AMOUNT);
                collider.end.into()
            }
            SpringShape::Plane => {
                solid = Solid::Plane;
                offset + self.direction(&format!("{path}.normal"), collider.normal, Vec3A::Y) * self.springs.size
            }
        };
        let Some((start, end)) = self.local(&path, joint, offset).zip(self.local(&path, joint, end)) else { return };
        self.colliders.insert(name, self.springs.colliders.len());
        let local = Segment { start, end };
        self.springs.colliders.push(BoundCollider { joint, local, solid, start_radius, end_radius, link: None });
    }

    /// The joints of a chain, if they make one that no other chain swings a part of.
    fn line_of(&mut self, path: &str, chain: &SpringChain) -> Option<Vec<JointId>> {
        let skeleton = self.binder.skeleton;
        let joints = self.binder.joints(path, &chain.bones)?;
        if chain.link_count() == 0 {
            let message = "A chain needs two bones, or one and a tip, so this does nothing. Add to it, or remove it.";
            self.binder.warning(ProblemKind::NoEffect, path, message, None);
            return None;
        }
        if let Some(pair) = joints.windows(2).find(|pair| !skeleton.descendants(pair[0]).contains(pair[1])) {
            let [above, below] = [pair[0], pair[1]].map(|joint| skeleton.label(joint));
            let message = format!("\"{below}\" is not under \"{above}\". List one line of bones, from the top down.");
            self.binder.error(ProblemKind::Structure, path, message, Some(Fix::Reset));
            return None;
        }
        if let Some(&taken) = joints[..chain.link_count()].iter().find(|&&joint| self.links[joint].is_some()) {
            let bone = skeleton.label(taken);
            let message = format!("Another chain swings \"{bone}\", so this one is left out. Remove one of them.");
            self.binder.warning(ProblemKind::Conflict, path, message, None);
            return None;
        }
        Some(joints)
    }

    fn add_chain(&mut self, name: &'rig str, chain: &SpringChain) {
        let path = format!("springs.chains.{name}");
        let Some(joints) = self.line_of(&path, chain) else { return };
        let mut swung = Vec::new();
        for place in 0..chain.link_count() {
            let Some(link) = self.link(&path, chain, &joints, place) else { continue };
            swung.push(link.joint);
            self.links[link.joint] = Some(self.springs.links.len());
            self.springs.links.push(link);
        }
        if swung.is_empty() {
            let message = "Its bones have no length, so it does not swing. Give it a tip, or remove it.";
            return self.binder.warning(ProblemKind::NoEffect, path, message, None);
        }
        self.chains.insert(name, swung);

        let limit = self.within(&format!("{path}.angleLimit"), chain.angle_limit, 0.0..=SpringChain::NO_LIMIT);
        let (sin, cos) = limit.to_radians().sin_cos();
        let carried = self.within(&format!("{path}.carried"), chain.carried, SHARE);
        let down = chain.gravity_direction;
        let bound = BoundChain {
            gravity_direction: self.direction(&format!("{path}.gravityDirection"), down, Vec3A::NEG_Y),
            limit: Cone { cos, sin },
            wind: self.within(&format!("{path}.wind"), chain.wind, AMOUNT),
            centre: self.centre(&format!("{path}.centre"), chain.centre.as_deref(), carried),
            carried,
            colliders: self.colliders_of(&format!("{path}.colliders"), &chain.colliders),
        };
        self.springs.chains.push(bound);
    }

    /// `None` for a bone with no length, which goes along with the one above it.
    fn link(&mut self, path: &str, chain: &SpringChain, joints: &[JointId], place: usize) -> Option<Link> {
        let joint = joints[place];
        let (tail_joint, tail_offset) = match joints.get(place + 1) {
            Some(&next) => (next, Vec3A::ZERO),
            None => (joint, self.local(&format!("{path}.tip"), joint, chain.tip?.into())?),
        };
        let mut value = |key: &str, whole: f32, factors: &[f32], range: RangeInclusive<f32>| {
            let factor = self.within(&format!("{path}.profile"), factors.get(place).copied().unwrap_or(1.0), AMOUNT);
            (self.within(&format!("{path}.{key}"), whole, range.clone()) * factor).min(*range.end())
        };
        let mut link = Link {
            stiffness: value("stiffness", chain.stiffness, &chain.profile.stiffness, AMOUNT),
            drag: value("drag", chain.drag, &chain.profile.drag, SHARE),
            gravity: value("gravity", chain.gravity, &chain.profile.gravity, -AMOUNT.end()..=*AMOUNT.end()),
            radius: value("radius", chain.radius, &chain.profile.radius, AMOUNT),
            joint,
            tail_joint,
            tail_offset,
            parent: None,
            chain: self.springs.chains.len(),
            floor_clearance: 0.0,
            seams: [None; 2],
        };
        let rest = link.at_rest(self.binder.skeleton);
        link.floor_clearance = link.radius.min(self.floor.height(rest.end));
        (rest.span().length() > SHORTEST_LINK * self.springs.size).then_some(link)
    }

    fn centre(&mut self, path: &str, key: Option<&str>, carried: f32) -> Option<usize> {
        let joint = match key {
            Some(key) => Some(self.binder.joint(path, key)?),
            None => None,
        };
        if carried == 0.0 {
            if joint.is_some() {
                let message = "Nothing of the centre's movement is carried, so it does nothing. Raise `carried`.";
                self.binder.warning(ProblemKind::NoEffect, path, message, None);
            }
            return None;
        }
        let centres = &mut self.springs.centres;
        Some(centres.iter().position(|known| *known == joint).unwrap_or_else(|| {
            centres.push(joint);
            centres.len() - 1
        }))
    }

    fn colliders_of(&mut self, path: &str, names: &[String]) -> Vec<Lanes> {
        for name in names {
            if !self.binder.rig.springs.colliders.contains_key(name) {
                let message = format!("There is no collider \"{name}\". Add it, or take it off this list.");
                self.binder.warning(ProblemKind::Missing, path, message, None);
            }
        }
        let mut indices: Vec<usize> = names.iter().filter_map(|name| self.colliders.get(&**name).copied()).collect();
        indices.sort_unstable();
        Lanes::of(&indices)
    }

    /// Sorts the links, and then finds what hangs from which.
    fn order_links(&mut self) {
        let (skeleton, springs, links) = (self.binder.skeleton, &mut self.springs, &mut self.links);
        let depth = |joint: JointId| skeleton.ancestors(joint).filter(|&above| links[above].is_some()).count();
        springs.links.sort_by_cached_key(|link| (depth(link.joint), link.joint));
        for level in springs.links.chunk_by(|a, b| depth(a.joint) == depth(b.joint)) {
            let start = springs.levels.last().map_or(0, |above| above.end);
            springs.levels.push(start..start + level.len());
        }
        for (index, link) in springs.links.iter_mut().enumerate() {
            links[link.joint] = Some(index);
        }
        let link_above = |joint: JointId| skeleton.ancestors(joint).find_map(|above| links[above]);
        for link in &mut springs.links {
            link.parent = link_above(link.joint);
        }
        for collider in &mut springs.colliders {
            collider.link = links[collider.joint].or_else(|| link_above(collider.joint));
        }
        springs.tops = springs.links.iter().filter(|link| link.parent.is_none()).map(|link| link.joint).collect();
        let holder = springs.tops.first().map(|&top| skeleton.parent(top).unwrap_or(top));
        springs.body = self.binder.humanoid.get(Role::Hips).or(holder).unwrap_or(springs.body);
    }

    fn sew(&mut self, name: &str, chain: &SpringChain) {
        let Some(other) = chain.sewn_to.as_deref() else { return };
        let path = format!("springs.chains.{name}.sewnTo");
        if other == name || !self.binder.rig.springs.chains.contains_key(other) {
            let message = format!("There is no other chain \"{other}\". Name the next one of the cloth, or none.");
            return self.binder.warning(ProblemKind::Missing, path, message, Some(Fix::Reset));
        }
        let Some((ours, theirs)) = self.chains.get(name).zip(self.chains.get(other)) else { return };
        let skeleton = self.binder.skeleton;
        let links_of = |joints: &[JointId]| Vec::from_iter(joints.iter().filter_map(|&joint| self.links[joint]));
        let (ours, theirs) = (links_of(ours), links_of(theirs));
        let up = self.floor.normal;
        let has_room =
            self.springs.join(skeleton, up, &ours, &theirs) & self.springs.join(skeleton, up, &theirs, &ours);
        if !has_room {
            let message = "A chain has two sides, and one of these two has more seams than that. Unpick one.";
            self.binder.warning(ProblemKind::Conflict, path, message, Some(Fix::Reset));
        }
    }
}

impl BoundSprings {
    /// Gives each of `links` a seam to the nearest of `others`. False when they have two already.
    fn join(&mut self, skeleton: &Skeleton, up: Vec3A, links: &[usize], others: &[usize]) -> bool {
        for &index in links {
            let rest = self.links[index].at_rest(skeleton);
            let across = |other: usize| self.links[other].at_rest(skeleton).end - rest.end;
            let nearest = others.iter().copied().min_by(|&a, &b| across(a).length().total_cmp(&across(b).length()));
            let Some(neighbour) = nearest else { continue };
            let panel = Panel { ours: rest, theirs: self.links[neighbour].at_rest(skeleton) };
            let met = self.chains[self.links[index].chain].colliders.iter().flat_map(|lanes| lanes.indices());
            let at_rest = |collider: &BoundCollider| {
                collider.placed(collider.local.moved(&skeleton.rest_model()[collider.joint]), 1.0)
            };
            let colliders = Vec::from_iter(met.map(|index| at_rest(&self.colliders[index])));
            let seam = Seam {
                neighbour,
                outward: panel.outward(skeleton.position(self.body), up),
                clearances: panel.clearances(self.links[index].radius, &colliders),
            };
            let Some(free) = self.links[index].seams.iter_mut().find(|seam| seam.is_none()) else { return false };
            *free = Some(seam);
        }
        true
    }
}
