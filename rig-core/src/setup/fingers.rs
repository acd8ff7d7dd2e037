//! Fingers: which chains under a hand they are, and which is which.

use glam::Vec3A;

use super::anatomy::Anatomy;
use super::mapping::Mapping;
use super::names::Hint;
use super::phalanges;
use super::score::{Score, ThumbScore};
use super::weights;
use crate::model::math::reject;
use crate::model::{FINGERS, Finger, JointId, Role, Side};

/// Two palm bones, three phalanges with a null each, and a tip.
const MAX_CHAIN: usize = 9;

fn is_branch(anatomy: &Anatomy, joint: JointId) -> bool {
    let name = &anatomy.names[joint];
    let is_named = name.finger().is_some() && !name.has(Hint::Tip);
    let is_other = name.has_any(&[Hint::Control, Hint::Accessory, Hint::Twist])
        || (name.has(Hint::Helper) && anatomy.depth[joint] < 3);
    !is_other && (is_named || (anatomy.depth[joint] >= 2 && (anatomy.deforms(joint) || anatomy.depth[joint] >= 3)))
}

pub fn branches(anatomy: &Anatomy, joint: JointId) -> Vec<JointId> {
    anatomy.children[joint].iter().copied().filter(|&child| is_branch(anatomy, child)).collect()
}

/// The unbranched chains under a bone, through any palm bones that several of them share.
pub fn chains(anatomy: &Anatomy, palm: JointId) -> Vec<Vec<JointId>> {
    let mut found = Vec::new();
    let mut pending = branches(anatomy, palm);
    while let Some(top) = pending.pop() {
        let line = anatomy.main_line(top);
        let long = |joint: JointId| {
            branches(anatomy, joint).into_iter().filter(|&child| anatomy.depth[child] >= 2).collect::<Vec<_>>()
        };
        match line.iter().take(3).map(|&joint| long(joint)).find(|long| long.len() > 1) {
            Some(more) => pending.extend(more),
            None => found.push(line),
        }
    }
    found.reverse();
    found
}

/// How many of a chain's bones do more than mark its end.
fn real_bones(anatomy: &Anatomy, chain: &[JointId]) -> usize {
    chain.iter().filter(|&&joint| !anatomy.is_tip(joint) && anatomy.deforms(joint)).count()
}

/// Whether fingers fan out from this very bone, and not from one further down beside which a few helpers hang.
pub fn forks(anatomy: &Anatomy, joint: JointId) -> bool {
    if !fans_out(anatomy, joint) {
        return false;
    }
    let lines: Vec<Vec<JointId>> = branches(anatomy, joint).into_iter().map(|top| anatomy.main_line(top)).collect();
    let has_row = |below: &JointId| fans_out(anatomy, *below) && chains(anatomy, *below).len() >= 3;
    let Some(inner) = lines.iter().flatten().copied().find(has_row) else { return true };
    // A thumb may hang from the wrist, and the other fingers from a bone in the palm.
    let is_thumb = |line: &Vec<JointId>| !line.contains(&inner) && real_bones(anatomy, line) >= 2;
    lines.iter().any(is_thumb)
        && chains(anatomy, inner).len() < FINGERS.len()
        && anatomy.distance(joint, inner) < anatomy.extent[inner]
}

/// Fingers do. Arms, legs and a spine do not.
pub fn point_one_way(anatomy: &Anatomy, palm: JointId, wrist: Vec3A) -> bool {
    let direction = |chain: &Vec<JointId>| (anatomy.at(chain[chain.len() - 1]) - wrist).normalize_or_zero();
    let ways: Vec<Vec3A> = chains(anatomy, palm).iter().map(direction).collect();
    (2..=FINGERS.len() + 1).contains(&ways.len())
        && ways.iter().all(|a| ways.iter().all(|b| a.dot(*b) >= weights::fan::ONE_WAY))
}

fn fans_out(anatomy: &Anatomy, joint: JointId) -> bool {
    let tops = branches(anatomy, joint);
    let longest = tops.iter().map(|&child| anatomy.extent[child]).fold(0.0, f32::max);
    if tops.iter().filter(|&&child| anatomy.extent[child] > weights::fan::LIKE_LENGTH * longest).count() < 2 {
        return false;
    }
    let chains = chains(anatomy, joint);
    let named = chains.iter().filter(|chain| anatomy.names[chain[0]].finger().is_some()).count();
    // A mitten has only a thumb and one finger.
    let is_mitten = chains.len() == 2 && chains.iter().all(|chain| chain.len() >= 3);
    let starts = chains.iter().map(|chain| anatomy.distance(joint, chain[0]));
    let is_row = chains.iter().filter(|chain| real_bones(anatomy, chain) > 1).count() > 1
        || starts.clone().fold(f32::MAX, f32::min) > weights::fan::LIKE_START * starts.fold(0.0, f32::max);
    ((chains.len() >= 3 && is_row) || named >= 2 || is_mitten) && chains.iter().all(|chain| chain.len() <= MAX_CHAIN)
}

/// The chains under one wrist, sorted into fingers.
pub struct Fan {
    pub wrist: Vec3A,
    pub fingers: Vec<FingerChain>,
}

pub struct FingerChain {
    pub finger: Finger,
    /// From the palm outwards, with any palm bone and tip.
    pub chain: Vec<JointId>,
}

pub struct ThumbOffset {
    /// From the middle of the fingers to the thumb's end.
    pub offset: Vec3A,
    pub hand_length: f32,
}

impl Fan {
    fn new(anatomy: &Anatomy, wrist: Vec3A, chains: Vec<Vec<JointId>>) -> Self {
        let name_of = |chain: &Vec<JointId>| chain.iter().find_map(|&joint| anatomy.names[joint].finger());
        let mut named: Vec<_> = chains
            .iter()
            .filter_map(|chain| Some(FingerChain { finger: name_of(chain)?, chain: chain.clone() }))
            .collect();
        named.sort_by_key(|entry| (entry.finger, std::cmp::Reverse(entry.chain.len())));
        named.dedup_by_key(|entry| entry.finger);
        if named.len() >= chains.len().min(FINGERS.len()) {
            return Self { wrist, fingers: named };
        }
        let by_shape = Self::by_shape(anatomy, wrist, chains);
        let agrees = |entry: &FingerChain| {
            by_shape.fingers.iter().any(|other| other.finger == entry.finger && other.chain == entry.chain)
        };
        if named.len() < 2 || named.iter().all(agrees) { by_shape } else { Self { wrist, fingers: named } }
    }

    fn by_shape(anatomy: &Anatomy, wrist: Vec3A, mut chains: Vec<Vec<JointId>>) -> Self {
        let name_of = |chain: &Vec<JointId>| chain.iter().find_map(|&joint| anatomy.names[joint].finger());
        let end_of = |chain: &Vec<JointId>| anatomy.at(chain[chain.len() - 1]);
        chains.sort_by(|a, b| end_of(b).distance(wrist).total_cmp(&end_of(a).distance(wrist)));
        if chains.len() > FINGERS.len() {
            chains.sort_by_key(|chain| std::cmp::Reverse(real_bones(anatomy, chain).min(3)));
            chains.truncate(FINGERS.len());
        }
        let along = chains.iter().map(|chain| end_of(chain) - wrist).sum::<Vec3A>().normalize_or_zero();
        let knuckle = |chain: &Vec<JointId>| anatomy.at(phalanges::of_finger(anatomy, chain, wrist)[0]) - wrist;
        // The thumb starts near the wrist, and turns furthest from the way that the hand points.
        let thumbness = |chain: &Vec<JointId>| {
            let direction = (end_of(chain) - anatomy.at(chain[0])).normalize_or_zero();
            let length = end_of(&chains[0]).distance(wrist);
            let parent = |chain: &Vec<JointId>| anatomy.skeleton.parent(chain[0]);
            let others: Vec<_> = chains.iter().filter(|other| *other != chain).map(parent).collect();
            let is_apart = others.len() > 1 && others.iter().all(|&other| other == others[0] && other != parent(chain));
            ThumbScore {
                apart: if is_apart { weights::thumb::APART } else { 0.0 },
                name: if name_of(chain) == Some(Finger::Thumb) { weights::thumb::NAME } else { 0.0 },
                splay: (1.0 - direction.dot(along)) * weights::thumb::SPLAY,
                start: (anatomy.at(chain[0]) - wrist).dot(along) / length,
                reach: (end_of(chain) - wrist).dot(along) / length,
            }
        };
        let mut ranked: Vec<(f32, usize)> = chains.iter().map(|chain| thumbness(chain).total()).zip(0..).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let stands_out =
            ranked.len() == 5 || ranked.get(1).is_some_and(|second| ranked[0].0 - second.0 > weights::thumb::LEAD);
        let thumb = stands_out.then(|| chains.remove(ranked[0].1));
        // The index finger is at the thumb's end of the row or, with no thumb, the longer end.
        let centre = chains.iter().map(knuckle).sum::<Vec3A>() / chains.len().max(1) as f32;
        let towards =
            thumb.as_ref().map_or_else(|| chains.first().map_or(Vec3A::X, knuckle), |thumb| end_of(thumb) - wrist)
                - centre;
        let spans = chains.iter().flat_map(|a| chains.iter().map(|b| reject(knuckle(a) - knuckle(b), along)));
        let row = spans.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or(towards);
        let row = row * row.dot(towards).signum();
        chains.sort_by(|a, b| knuckle(b).dot(row).total_cmp(&knuckle(a).dot(row)));
        let fingers =
            thumb.map(|thumb| (Finger::Thumb, thumb)).into_iter().chain(FINGERS[1..].iter().copied().zip(chains));
        Self { wrist, fingers: fingers.map(|(finger, chain)| FingerChain { finger, chain }).collect() }
    }

    pub fn record(&self, anatomy: &Anatomy, side: Side, mapping: &mut Mapping) {
        let row = self.fingers.iter().filter(|entry| entry.finger != Finger::Thumb);
        let tips = row.map(|entry| phalanges::unnamed_tips(anatomy, &entry.chain, self.wrist)).min().unwrap_or(1);
        for FingerChain { finger, chain } in &self.fingers {
            let is_thumb = *finger == Finger::Thumb;
            let bones = if is_thumb {
                phalanges::of_thumb(anatomy, chain, self.wrist, tips)
            } else {
                phalanges::of_finger(anatomy, chain, self.wrist)
            };
            let reason = if is_thumb {
                "Its chain starts near the wrist and stands apart from the others.".to_owned()
            } else {
                format!("Its chain is number {} from the thumb; tips and palm bones are not counted.", *finger as usize)
            };
            let first = if is_thumb { 3 - bones.len() } else { 0 };
            for (place, &joint) in bones.iter().enumerate() {
                mapping.found(
                    Role::Finger(side, *finger, first + place),
                    joint,
                    anatomy.names[joint].finger() == Some(*finger),
                    &reason,
                );
            }
        }
    }

    fn thumb_offset(&self, anatomy: &Anatomy) -> Option<ThumbOffset> {
        let (thumb, others) = self.fingers.split_first()?;
        if thumb.finger != Finger::Thumb {
            return None;
        }
        let end_of = |chain: &Vec<JointId>| anatomy.at(chain[chain.len() - 1]) - self.wrist;
        let middle = others.iter().map(|entry| end_of(&entry.chain)).sum::<Vec3A>() / others.len() as f32;
        Some(ThumbOffset {
            offset: reject(end_of(&thumb.chain), middle.try_normalize()?),
            hand_length: middle.length(),
        })
    }

    /// Which hand it is: by its names, or else by the side that the fingers curl to and the thumb lies on.
    pub fn side(&self, anatomy: &Anatomy, wrist: JointId) -> (Side, bool) {
        let mut named = std::iter::once(wrist).chain(self.fingers.iter().map(|entry| entry.chain[0]));
        if let Some(side) = named.find_map(|joint| anatomy.names[joint].side) {
            return (side, true);
        }
        let row: Vec<Vec<Vec3A>> = (self.fingers.iter().filter(|entry| entry.finger != Finger::Thumb))
            .map(|entry| {
                phalanges::of_finger(anatomy, &entry.chain, self.wrist)
                    .into_iter()
                    .map(|joint| anatomy.at(joint))
                    .collect()
            })
            .collect();
        let Some((first, last)) = row.first().zip(row.last()) else { return (Side::Right, false) };
        let knuckles = row.iter().map(|points| points[0]).sum::<Vec3A>() / row.len() as f32;
        let left_palm = (knuckles - self.wrist).cross(first[0] - last[0]).normalize_or_zero();
        let ends = self.fingers.iter().map(|FingerChain { chain, .. }| anatomy.at(chain[chain.len() - 1]) - knuckles);
        let lean = ends.sum::<Vec3A>().dot(left_palm) / knuckles.distance(self.wrist);
        (if lean > 0.0 { Side::Left } else { Side::Right }, lean.abs() > 0.2)
    }
}

pub fn fan_under(anatomy: &Anatomy, palm: JointId) -> Option<Fan> {
    let mut chains = chains(anatomy, palm);
    // A stub is a helper or a socket, unless all the fingers are stubs and it stands where they do.
    let has_jointed = chains.iter().any(|chain| real_bones(anatomy, chain) >= 3);
    let forearm = anatomy.skeleton.parent(palm).map_or(0.0, |parent| anatomy.distance(parent, palm));
    chains.retain(|chain| {
        let is_named =
            chain.iter().any(|&joint| anatomy.names[joint].finger().is_some() || anatomy.names[joint].has(Hint::Digit));
        is_named
            || real_bones(anatomy, chain) > 1
            || (!has_jointed && anatomy.distance(palm, chain[0]) > weights::fan::STUB_START * forearm)
    });
    let is_hand = chains.len() >= 2 || chains.iter().any(|chain| anatomy.names[chain[0]].finger().is_some());
    let roots: Vec<Vec3A> = chains.iter().map(|chain| anatomy.at(chain[0])).collect();
    // Where the fingers hang from the forearm, they all start at the wrist.
    let is_one_point = roots.len() > 1
        && roots.iter().filter(|root| root.distance(roots[0]) < 1e-3 * anatomy.extent[palm]).count() > 1;
    is_hand.then(|| Fan::new(anatomy, if is_one_point { roots[0] } else { anatomy.at(palm) }, chains))
}

pub fn record(anatomy: &Anatomy, palm: JointId, side: Side, mapping: &mut Mapping) {
    if let Some(fan) = fan_under(anatomy, palm) {
        fan.record(anatomy, side, mapping);
    }
}

pub fn thumb_offset(anatomy: &Anatomy, hand: JointId) -> Option<ThumbOffset> {
    fan_under(anatomy, hand)?.thumb_offset(anatomy)
}
