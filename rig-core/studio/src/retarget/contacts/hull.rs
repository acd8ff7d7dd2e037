//! The few points of a character's skin that can touch anything, segment by segment. A character with no skin gets that
//! of an ordinary person.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine3A, Vec3A};
use rigsmith_core::internal::math::inverse;
use rigsmith_core::internal::model::{JointId, Posed, Role, Sided};

use super::segments::{PerSegment, Segment, joints_of};
use crate::retarget::followers::Followers;
use crate::retarget::reference::Reference;

/// In lengths of the leg: how far apart the points of a segment's surface are, and how high a segment's own sphere is
/// when its skin is not worth looking at.
const SPACING: f32 = 0.03;
const FAR_FROM_FLOOR: f32 = 0.25;
/// The ways in which the furthest point of each bone is kept. They are spread evenly over the sphere.
const WAYS: usize = 40;
/// A point is the lowest of its bone in a pose if it is so with the floor tilted by this much, any of four ways.
const TILT: f32 = 0.25;

/// One joint's part in where a vertex is.
#[derive(Clone, Copy)]
struct Pull {
    joint: JointId,
    /// In the joint's own space, times the weight.
    point: Vec3A,
    weight: f32,
}

#[derive(Clone)]
struct Vertex {
    owner: JointId,
    pulls: Vec<Pull>,
}

impl Vertex {
    fn place(&self, model: &[Affine3A]) -> Vec3A {
        self.pulls
            .iter()
            .map(|pull| model[pull.joint].matrix3 * pull.point + model[pull.joint].translation * pull.weight)
            .sum()
    }
}

#[derive(Default)]
struct Patch {
    extremes: Vec<Vertex>,
    /// How far they are from the segment's joint.
    radius: f32,
    /// Evenly spaced, in the reference pose.
    surface: Vec<Vec3A>,
}

pub struct Hull {
    pub joints: PerSegment<Option<JointId>>,
    /// The height of the soles in the reference pose.
    pub floor: f32,
    pub has_skin: bool,
    up: Vec3A,
    leg: f32,
    patches: PerSegment<Patch>,
}

impl Hull {
    /// `poses` are some of those that it will be asked about, since skin at a bent knee is not outermost at rest.
    pub fn new(figure: &Reference, hips: JointId, followers: &Followers, leg: f32, poses: &[Posed]) -> Self {
        let joints = joints_of(figure, hips);
        let segments = segments_of_joints(figure, &joints, followers);
        let mut vertices = skin(figure);
        vertices.retain(|vertex| segments[vertex.owner].is_some());
        let has_skin = !vertices.is_empty();
        if !has_skin {
            vertices = usual_skin(figure, &joints, leg);
        }
        let up = figure.up();
        let places: Vec<Vec3A> = vertices.iter().map(|vertex| vertex.place(&figure.pose.model)).collect();
        let mut kept = furthest(&vertices, &places, &sphere());
        let (across, along) = up.any_orthonormal_pair();
        let downwards = [Vec3A::ZERO, across, -across, along, -along].map(|tilt| tilt * TILT - up);
        for pose in poses {
            let posed: Vec<Vec3A> = vertices.iter().map(|vertex| vertex.place(&pose.model)).collect();
            kept.append(&mut furthest(&vertices, &posed, &downwards));
        }

        let mut patches = PerSegment::<Patch>::default();
        let mut cells = BTreeSet::new();
        for (index, (vertex, &place)) in vertices.iter().zip(&places).enumerate() {
            let Some((segment, joint)) = segments[vertex.owner].and_then(|segment| Some((segment, joints[segment]?)))
            else {
                continue;
            };
            let patch = &mut patches[segment];
            patch.radius = patch.radius.max(place.distance(figure.position(joint)));
            if kept.contains(&index) {
                patch.extremes.push(vertex.clone());
            }
            if cells.insert((joint, (place / (SPACING * leg)).floor().as_ivec3().to_array())) {
                patch.surface.push(place);
            }
        }
        let floor = places.iter().map(|place| place.dot(up)).fold(f32::MAX, f32::min);
        Self { joints, floor, has_skin, up, leg, patches }
    }

    /// The lowest point of a segment. `None` if it has no skin, or is nowhere near the floor.
    pub fn lowest(&self, pose: &Posed, segment: Segment) -> Option<Vec3A> {
        let patch = &self.patches[segment];
        if pose.position(self.joints[segment]?).dot(self.up) - patch.radius - self.floor > FAR_FROM_FLOOR * self.leg {
            return None;
        }
        patch
            .extremes
            .iter()
            .map(|vertex| vertex.place(&pose.model))
            .min_by(|a, b| a.dot(self.up).total_cmp(&b.dot(self.up)))
    }

    /// The point of a segment that would be lowest if it tipped a little towards that point.
    pub fn tip(&self, pose: &Posed, segment: Segment) -> Option<Vec3A> {
        let joint = pose.position(self.joints[segment]?);
        let tipped =
            |point: Vec3A| point.dot(self.up) - TILT * (point - joint).reject_from_normalized(self.up).length();
        let points = self.patches[segment].extremes.iter().map(|vertex| vertex.place(&pose.model));
        points.min_by(|&a, &b| tipped(a).total_cmp(&tipped(b)))
    }

    pub fn height(&self, point: Vec3A) -> f32 {
        point.dot(self.up) - self.floor
    }

    /// In the reference pose.
    pub fn surface(&self, segment: Segment) -> &[Vec3A] {
        &self.patches[segment].surface
    }
}

/// The segment that each joint moves with, if any does.
fn segments_of_joints(
    figure: &Reference,
    joints: &PerSegment<Option<JointId>>,
    followers: &Followers,
) -> Vec<Option<Segment>> {
    let skeleton = figure.skeleton;
    let mut segments: Vec<Option<Segment>> = vec![None; skeleton.len()];
    let own = |joint: JointId| Segment::all().find(|&segment| joints[segment] == Some(joint));
    let inherited = |joint: JointId| std::iter::once(joint).chain(skeleton.ancestors(joint)).find_map(own);
    for joint in skeleton.joints() {
        let leader =
            followers.0.iter().find(|follower| follower.joint == joint).and_then(|follower| inherited(follower.leader));
        segments[joint] = own(joint).or(leader).or(skeleton.parent(joint).and_then(|parent| segments[parent]));
    }
    segments
}

/// Each vertex of the body. Where there is a skin, a rigid mesh is a thing that is carried, and is left out.
fn skin(figure: &Reference) -> Vec<Vertex> {
    let character = figure.character;
    let mut is_used = Vec::new();
    let surface = character.body_at_rest();
    is_used.resize(surface.points.len(), false);
    surface.triangles.iter().flatten().for_each(|&corner| is_used[corner as usize] = true);
    let mut is_used = is_used.into_iter();
    let mut vertices = Vec::new();
    for (mesh, part) in character.parts() {
        for (index, &position) in part.positions.iter().enumerate() {
            if is_used.next() != Some(true) {
                continue;
            }
            let pulls: Vec<Pull> = match mesh.skin.map(|skin| &character.skins[skin]).zip(part.influences.get(index)) {
                Some((skin, influence)) => {
                    let pull = |(&slot, weight): (&u16, f32)| {
                        let point = skin.inverse_binds[slot as usize].transform_point3a(position.into());
                        Pull { joint: skin.joints[slot as usize], point: point * weight, weight }
                    };
                    influence
                        .slots
                        .iter()
                        .zip(influence.weights)
                        .filter(|&(_, weight)| weight > 0.0)
                        .map(pull)
                        .collect()
                }
                None if character.skins.is_empty() => {
                    vec![Pull { joint: mesh.joint, point: position.into(), weight: 1.0 }]
                }
                None => continue,
            };
            if let Some(owner) = pulls.first().map(|pull| pull.joint) {
                vertices.push(Vertex { owner, pulls });
            }
        }
    }
    vertices.retain(|vertex| vertex.place(&figure.pose.model).is_finite());
    vertices
}

/// Points of a Fibonacci spiral.
fn sphere() -> Vec<Vec3A> {
    let golden_angle = std::f32::consts::PI * (3.0 - 5_f32.sqrt());
    let point = |index: usize| {
        let height = 1.0 - 2.0 * index as f32 / (WAYS - 1) as f32;
        let (sine, cosine) = (golden_angle * index as f32).sin_cos();
        let radius = (1.0 - height * height).max(0.0).sqrt();
        Vec3A::new(radius * cosine, height, radius * sine)
    };
    (0..WAYS).map(point).collect()
}

/// The index of each bone's furthest vertex in each of these ways.
fn furthest(vertices: &[Vertex], places: &[Vec3A], ways: &[Vec3A]) -> BTreeSet<usize> {
    let mut best = BTreeMap::<JointId, Vec<usize>>::new();
    for (index, (vertex, place)) in vertices.iter().zip(places).enumerate() {
        let records = best.entry(vertex.owner).or_insert_with(|| vec![index; ways.len()]);
        for (record, &way) in records.iter_mut().zip(ways) {
            if place.dot(way) > places[*record].dot(way) {
                *record = index;
            }
        }
    }
    best.into_values().flatten().collect()
}

/// How thick an ordinary person is round each segment's bone, in lengths of the leg.
fn usual_radius(segment: Segment) -> f32 {
    match segment {
        Segment::Pelvis | Segment::Spine | Segment::Chest => 0.13,
        Segment::Neck => 0.11,
        Segment::Thigh(_) => 0.07,
        Segment::Collar(_) | Segment::Shin(_) | Segment::UpperArm(_) => 0.05,
        Segment::Forearm(_) => 0.04,
        Segment::Hand(_) | Segment::Foot(_) => 0.02,
    }
}

/// Balls along the bones, and flat soles.
fn usual_skin(figure: &Reference, joints: &PerSegment<Option<JointId>>, leg: f32) -> Vec<Vertex> {
    /// In lengths of the leg: the height of an ankle and of the joint at the ball, and the sole's ends from under the ankle.
    const ANKLE: f32 = 0.085;
    const BALL: f32 = 0.02;
    const HEEL: f32 = -0.06;
    const TOES: f32 = 0.2;
    /// The middle of the skull is this far over the head's joint.
    const SKULL: f32 = 0.1;
    let (up, forward) = (figure.up(), figure.frame * Vec3A::Z);
    let mut vertices = Vec::new();
    let mut add = |joint: JointId, place: Vec3A| {
        let point = inverse(&figure.pose.model[joint]).map(|back| back.transform_point3a(place));
        vertices.extend(point.map(|point| Vertex { owner: joint, pulls: vec![Pull { joint, point, weight: 1.0 }] }));
    };
    for segment in Segment::all() {
        let Some(mut joint) = joints[segment] else { continue };
        let start = figure.position(joint);
        let next = Segment::all().filter(|next| next.parent() == Some(segment)).find_map(|next| joints[next]);
        let end = next.map_or(start, |next| figure.position(next));
        let centres = match segment {
            Segment::Foot(side) => {
                let toes = figure.roles.get(Role::Toes(side));
                let under_ankle =
                    toes.map_or(ANKLE * leg, |toes| (start - figure.position(toes)).dot(up).max(0.0) + BALL * leg);
                let sole = start - up * under_ankle;
                let ball = toes.map_or(sole + forward * TOES * leg, |toes| figure.position(toes) - up * BALL * leg);
                for across in
                    [-1.0, 1.0].map(|sign| figure.frame * Vec3A::X * sign * side.sign() * usual_radius(segment) * leg)
                {
                    add(joint, sole + forward * HEEL * leg + across);
                    add(joint, ball + across);
                }
                continue;
            }
            Segment::Neck => {
                joint = figure.roles.get(Role::Head).unwrap_or(joint);
                vec![figure.position(joint) + up * SKULL * leg]
            }
            Segment::Pelvis => vec![figure.pelvis(&figure.pose)],
            Segment::Chest => vec![start],
            // The ankle is lower than the shin is thick.
            Segment::Shin(_) => vec![start, start.midpoint(end)],
            _ => vec![start, start.midpoint(end), end],
        };
        for centre in centres {
            sphere().into_iter().for_each(|way| add(joint, centre + way * usual_radius(segment) * leg));
        }
    }
    vertices
}
