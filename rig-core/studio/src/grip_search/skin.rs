//! A hand's skin as points that follow its fingers, so that a grip is judged on what the artist will see.

use std::collections::{HashMap, HashSet};

use glam::Vec3A;
use rigsmith_core::internal::grip::{Distance, FAR, FingerModel, FingerPose, Hand, HandShape, PerFinger, Probe};
use rigsmith_core::internal::model::{Character, FINGERS, Finger, JointId, Skeleton};

/// The distance between points, in millimetres of the hand.
const SPACING: f32 = 2.6;
/// A finger feels through the points that it has at least this much weight on.
const FEELS: f32 = 0.12;

/// A bone of a finger.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Phalanx {
    pub finger: Finger,
    /// From 0 at the palm.
    pub bone: usize,
}

/// One term of a point's skinning: a bone carries `offset`, which is the weighted way from its joint.
#[derive(Clone, Copy)]
struct Pull {
    phalanx: Phalanx,
    weight: f32,
    offset: Vec3A,
}

#[derive(Clone, Default)]
struct Point {
    /// The weighted part that no finger moves.
    still: Vec3A,
    pulls: Vec<Pull>,
    /// The bone that has the most weight on it, unless the palm has.
    owner: Option<Phalanx>,
}

#[derive(Default)]
pub struct HandSkin {
    points: Vec<Point>,
    /// The points that each bone feels through.
    feelers: [[Vec<u32>; 3]; 5],
    palm: Vec<u32>,
}

/// The poses of all fingers. An absent finger's is never read.
pub type FingerPoses = PerFinger<Option<FingerPose>>;

pub fn poses_of(hand: &Hand, shape: &HandShape) -> FingerPoses {
    FINGERS.map(|finger| hand.finger(finger).map(|model| model.pose(&shape[finger])))
}

/// The phalanx that carries each joint.
fn phalanges(skeleton: &Skeleton, hand: &Hand) -> Vec<Option<Phalanx>> {
    let mut carriers = vec![None; skeleton.len()];
    for finger in &hand.fingers {
        for (bone, joint) in
            finger.joints.iter().copied().enumerate().chain(finger.end.map(|end| (finger.bone_count() - 1, end)))
        {
            carriers[skeleton.subtree(joint).0].fill(Some(Phalanx { finger: finger.finger, bone }));
        }
    }
    carriers
}

impl HandSkin {
    /// Empty for a hand that has no mesh.
    pub fn new(character: &Character, hand: &Hand) -> Self {
        let skeleton = &*character.skeleton;
        let surface = character.body_at_rest();
        let carriers = phalanges(skeleton, hand);
        let is_flat = !skeleton.carries(hand.wrist, hand.fingers[0].joints[0]);
        let in_hand = |vertex: usize| {
            let owner = surface.owners[vertex];
            let offset = surface.points[vertex] - hand.origin;
            let is_cuff = skeleton.carries(owner, hand.wrist) && offset.length() < 0.4 * hand.length;
            // A forearm that carries the fingers counts only from the wrist on.
            let is_arm = owner == hand.wrist && offset.dot(hand.along) < -0.4 * hand.length;
            is_cuff
                || (skeleton.carries(hand.wrist, owner) && !is_arm)
                || (is_flat && offset.length() < 1.2 * hand.length)
        };
        // For each vertex of the hand, the weight of each phalanx on it.
        let mut weights = HashMap::<usize, Vec<(Phalanx, f32)>>::new();
        let mut first = 0;
        for (mesh, part) in character.parts() {
            for vertex in (0..part.positions.len()).filter(|vertex| in_hand(first + vertex)) {
                let joints: Vec<(JointId, f32)> = match mesh.skin.zip(part.influences.get(vertex)) {
                    Some((skin, influence)) => influence
                        .slots
                        .iter()
                        .map(|&slot| character.skins[skin].joints[slot as usize])
                        .zip(influence.weights)
                        .collect(),
                    None => vec![(mesh.joint, 1.0)],
                };
                let moving =
                    joints.into_iter().filter(|pull| pull.1 > 0.0).filter_map(|(joint, w)| Some((carriers[joint]?, w)));
                weights.insert(first + vertex, moving.collect());
            }
            first += part.positions.len();
        }

        let mut skin = Self::default();
        let mut taken = HashSet::new();
        let spacing = SPACING * hand.millimetre();
        let faces = surface.triangles.iter().map(|face| face.map(|corner| corner as usize));
        let faces: Vec<[usize; 3]> =
            faces.filter(|face| face.iter().all(|corner| weights.contains_key(corner))).collect();
        // Corners first: they are what sticks out.
        for corners_only in [true, false] {
            for face in &faces {
                let corners = face.map(|corner| surface.points[corner]);
                let longest = (0..3).map(|i| corners[i].distance(corners[(i + 1) % 3])).fold(0.0, f32::max);
                let steps = if corners_only { 1 } else { ((longest / spacing).ceil() as usize).clamp(1, 48) };
                for (i, j) in (0..=steps).flat_map(|i| (0..=steps - i).map(move |j| (i, j))) {
                    let mix = [i, j, steps - i - j].map(|part| part as f32 / steps as f32);
                    let place: Vec3A = corners.iter().zip(mix).map(|(&corner, part)| corner * part).sum();
                    let point = || {
                        point(hand, face.iter().zip(mix).map(|(&v, part)| (surface.points[v], &weights[&v][..], part)))
                    };
                    // Two fingers that touch share cells, so a cell holds a point of each.
                    let nearest = face[(0..3).max_by(|&a, &b| mix[a].total_cmp(&mix[b])).unwrap_or(0)];
                    if taken.insert(((place / spacing).floor().as_ivec3(), carriers[surface.owners[nearest]])) {
                        skin.add(point());
                    }
                }
            }
        }
        skin
    }

    fn add(&mut self, point: Point) {
        let index = self.points.len() as u32;
        let mut is_palm = true;
        for finger in FINGERS {
            let of_bone = |bone: usize| {
                point
                    .pulls
                    .iter()
                    .filter(|pull| pull.phalanx == Phalanx { finger, bone })
                    .map(|pull| pull.weight)
                    .sum::<f32>()
            };
            if of_bone(0) + of_bone(1) + of_bone(2) >= FEELS {
                let bone = (0..3).rev().find(|&bone| of_bone(bone) >= 0.3).unwrap_or(0);
                self.feelers[finger][bone].push(index);
                is_palm = false;
            }
        }
        if is_palm {
            self.palm.push(index);
        }
        self.points.push(point);
    }

    /// Whether every finger has some skin to feel with.
    pub fn covers(&self, hand: &Hand) -> bool {
        hand.fingers.iter().all(|finger| self.feelers[finger.finger].iter().any(|points| !points.is_empty()))
    }

    /// Every point in a pose, with the phalanx that owns it.
    pub fn posed<'a>(&'a self, poses: &'a FingerPoses) -> impl Iterator<Item = (Vec3A, Option<Phalanx>)> + 'a {
        self.points.iter().map(|point| (point.at(poses), point.owner))
    }
}

fn point<'a>(hand: &Hand, corners: impl Iterator<Item = (Vec3A, &'a [(Phalanx, f32)], f32)>) -> Point {
    let mut point = Point::default();
    for (position, weights, part) in corners.filter(|corner| corner.2 > 0.0) {
        point.still += position * part * (1.0 - weights.iter().map(|pull| pull.1).sum::<f32>());
        for &(phalanx, weight) in weights {
            let joint = hand.finger(phalanx.finger).map_or(position, |finger| finger.points[phalanx.bone]);
            let (weight, offset) = (weight * part, (position - joint) * weight * part);
            match point.pulls.iter_mut().find(|pull| pull.phalanx == phalanx) {
                Some(pull) => (pull.weight, pull.offset) = (pull.weight + weight, pull.offset + offset),
                None => point.pulls.push(Pull { phalanx, weight, offset }),
            }
        }
    }
    let of_palm = 1.0 - point.pulls.iter().map(|pull| pull.weight).sum::<f32>();
    point.owner = point
        .pulls
        .iter()
        .max_by(|a, b| a.weight.total_cmp(&b.weight))
        .filter(|pull| pull.weight > of_palm)
        .map(|pull| pull.phalanx);
    point
}

impl Point {
    fn at(&self, poses: &FingerPoses) -> Vec3A {
        let carried = |pull: &Pull| {
            let pose = poses[pull.phalanx.finger].as_ref()?;
            let bone = pull.phalanx.bone;
            Some(pose.points[bone] * pull.weight + pose.turns[bone] * pull.offset)
        };
        self.pulls.iter().filter_map(carried).fold(self.still, |sum, part| sum + part)
    }
}

/// Feels with the skin.
pub struct SkinProbe<'a> {
    pub skin: &'a HandSkin,
    /// Where the other fingers are: they pull on the skin between the fingers.
    pub others: FingerPoses,
    /// A quick reading, and how wrong it can be. Only points that it puts near the surface get the exact one.
    pub rough: &'a dyn Distance,
    pub error: f32,
    pub exact: &'a dyn Distance,
    /// Added to the skin all round.
    pub padding: f32,
}

impl SkinProbe<'_> {
    fn least(&self, points: &[u32], poses: &FingerPoses, enough: f32) -> f32 {
        let mut near = Vec::new();
        let mut least = FAR;
        for &index in points {
            let point = self.skin.points[index as usize].at(poses);
            let rough = self.rough.distance(point);
            if rough - self.error - self.padding > enough {
                least = least.min(rough - self.error);
            } else {
                near.push((rough, point));
            }
        }
        near.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        for (rough, point) in near {
            if rough - self.error > least {
                break;
            }
            least =
                least.min(if rough > self.error { self.exact.clearance(point) } else { self.exact.distance(point) });
        }
        least - self.padding
    }
}

impl Probe for SkinProbe<'_> {
    fn gap(&self, finger: &FingerModel, pose: &FingerPose, bone: usize, enough: f32, _: bool) -> f32 {
        let mut poses = self.others;
        poses[finger.finger] = Some(*pose);
        self.least(&self.skin.feelers[finger.finger][bone], &poses, enough)
    }

    fn palm_gap(&self, hand: &Hand) -> f32 {
        self.least(&self.skin.palm, &self.others, 4.0 * hand.millimetre())
    }
}
