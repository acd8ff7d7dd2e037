//! Which bones of a branch are the shoulder, the elbow and the wrist, or the hip, the knee and the ankle.
//!
//! Every choice of three is scored: the two segments should be of like length, should span most of the branch, and
//! should skip only bones that lie straight along them, as twist bones do. Names add to the score.

use glam::Vec3A;

use super::anatomy::Anatomy;
use super::fingers;
use super::mapping::Mapping;
use super::names::Hint;
use crate::model::math::{along_segment, reject};
use crate::model::{Role, Side};

/// Bones of a line that are considered. A tentacle has more, and is no arm.
const MAX_LINE: usize = 16;

#[derive(Clone, Debug)]
pub struct LimbBones {
    /// The branch's first bone.
    pub root: usize,
    pub collar: Option<usize>,
    pub upper: Option<usize>,
    pub lower: Option<usize>,
    pub end: Option<usize>,
    pub toes: Option<usize>,
    /// Where the lower segment ends, also when no bone is there.
    pub tip: Vec3A,
}

impl LimbBones {
    pub fn top(&self) -> usize {
        self.upper.or(self.end).unwrap_or(self.root)
    }
}

/// The bones of a branch's main line, and their places followed by the place where the last one ends.
struct Line {
    bones: Vec<usize>,
    points: Vec<Vec3A>,
    /// The fingers all start at one point well beyond the last bone: that is the wrist, and the bone is the forearm.
    lacks_hand: bool,
}

impl Line {
    fn new(anatomy: &Anatomy, top: usize, stops_at_fingers: bool) -> Self {
        let mut bones = anatomy.main_line(top);
        let fork = bones.iter().position(|&joint| stops_at_fingers && fingers::forks(anatomy, joint));
        bones.truncate(fork.map_or(MAX_LINE, |fork| fork + 1).min(MAX_LINE));
        let is_marker =
            |joint: usize| anatomy.is_tip(joint) || anatomy.names[joint].has(Hint::Control) && !anatomy.deforms(joint);
        let kept = bones.iter().rposition(|&joint| !is_marker(joint)).map_or(1, |last| last + 1);
        bones.truncate(kept);
        let last = bones[kept - 1];
        let mut lacks_hand = false;
        let end = if fork.is_some() {
            let roots = fingers::chains(anatomy, last);
            let span = anatomy.at(last).distance(anatomy.at(bones[kept.saturating_sub(2)]));
            lacks_hand = kept > 1
                && roots.iter().map(|chain| anatomy.at(chain[0])).any(|start| {
                    let shared =
                        roots.iter().filter(|chain| anatomy.at(chain[0]).distance(start) < 0.01 * span).count();
                    shared >= 3 && start.distance(anatomy.at(last)) > 0.6 * span
                });
            Some(roots.iter().map(|chain| anatomy.at(chain[0])).sum::<Vec3A>() / roots.len().max(1) as f32)
        } else {
            let marker = anatomy.skeleton.children(last).find(|&child| anatomy.names[child].has(Hint::Tip));
            marker.map(|marker| anatomy.at(marker)).or(anatomy.far_end(last))
        };
        let mut points: Vec<Vec3A> = bones.iter().map(|&joint| anatomy.at(joint)).collect();
        points.extend(end.filter(|end| *end != anatomy.at(last)));
        Self { bones, points, lacks_hand }
    }

    /// The best three places. The third may be past the last bone. `start_cost` judges the first.
    fn split(&self, anatomy: &Anatomy, hints: [&[Hint]; 3], start_cost: impl Fn(usize) -> f32) -> Option<[usize; 3]> {
        let (points, whole) = (&self.points, anatomy.extent[self.bones[0]].max(f32::MIN_POSITIVE));
        let score = |[a, b, c]: [usize; 3]| {
            let (upper, lower) = (points[a].distance(points[b]), points[b].distance(points[c]));
            let mut score =
                4.0 * ((upper + lower) / whole).min(0.85) - 1.2 * (upper / lower).ln().abs() - start_cost(a);
            for (from, to) in [(a, b), (b, c)] {
                for skipped in from + 1..to {
                    let (fraction, off) = along_segment(points[from], points[to], points[skipped]);
                    let is_twist = anatomy.names[self.bones[skipped]].has(Hint::Twist);
                    // A twist bone is well inside its segment. One at the very end is the joint itself.
                    let misplaced =
                        if fraction > 0.93 || (fraction > 0.7 && to == points.len() - 1) { 0.7 } else { 0.2 };
                    score -= 12.0 * off / (upper + lower) + if is_twist { 0.0 } else { misplaced };
                }
            }
            for (place, own) in [a, b, c].into_iter().zip(hints) {
                let Some(&joint) = self.bones.get(place) else {
                    score -= 0.6;
                    continue;
                };
                let name = &anatomy.names[joint];
                let is_other =
                    hints.iter().any(|other| name.has_any(other)) || name.has_any(&[Hint::Toes, Hint::Collar]);
                score += if name.has(Hint::Twist) {
                    -1.0
                } else if name.has_any(own) {
                    0.8
                } else {
                    -0.5 * f32::from(is_other)
                };
            }
            score
        };
        let count = points.len();
        let triples = (0..count).flat_map(|a| (a + 1..count).flat_map(move |b| (b + 1..count).map(move |c| [a, b, c])));
        let triples = triples.filter(|&[_, elbow, _]| !self.lacks_hand || elbow + 1 == self.bones.len());
        // Of equal scores the first wins: the bone nearest to the body.
        let scored = triples.map(|triple| (score(triple), triple)).filter(|entry| entry.0.is_finite());
        scored.reduce(|best, next| if next.0 > best.0 + 1e-3 { next } else { best }).map(|entry| entry.1)
    }

    fn limb(&self, split: Option<[usize; 3]>) -> LimbBones {
        let bone = |place: usize| split.and_then(|split| self.bones.get(split[place]).copied());
        LimbBones {
            root: self.bones[0],
            collar: None,
            upper: bone(0).or(Some(self.bones[0])),
            lower: bone(1).or(self.bones.get(1).copied().filter(|_| split.is_none())),
            end: bone(2),
            toes: None,
            tip: self.points[split.map_or(self.points.len() - 1, |split| split[2])],
        }
    }
}

pub fn arm(anatomy: &Anatomy, top: usize, twin: usize) -> LimbBones {
    let line = Line::new(anatomy, top, true);
    let last = line.bones[line.bones.len() - 1];
    if line.bones.len() < 3
        && fingers::forks(anatomy, last)
        && !line.lacks_hand
        && !anatomy.names[last].has(Hint::LowerArm)
    {
        // A hand alone, or on a forearm, as in VR.
        let lower = line.bones.len().checked_sub(2).map(|place| line.bones[place]);
        return LimbBones { upper: None, lower, end: Some(last), ..line.limb(None) };
    }
    let (middle, whole) = (anatomy.at(top).midpoint(anatomy.at(twin)), anatomy.extent[top]);
    let hints: [&[Hint]; 3] = [&[Hint::UpperArm], &[Hint::LowerArm], &[Hint::Hand]];
    // An arm does not start at the breastbone.
    let split = line.split(anatomy, hints, |place| f32::from(line.points[place].distance(middle) < 0.09 * whole) * 1.2);
    let before = &line.bones[..split.map_or(0, |split| split[0])];
    let collar = before.iter().copied().zip(line.points.windows(2)).max_by_key(|&(joint, ends)| {
        (
            anatomy.mass[joint] > 0.0,
            // MMD puts a helper of no length at each end of the collar bone.
            ends[0].distance(ends[1]) > 1e-3 * whole,
            anatomy.names[joint].has_any(&[Hint::Collar, Hint::Shoulder]),
            std::cmp::Reverse(joint),
        )
    });
    LimbBones { collar: collar.map(|entry| entry.0).filter(|&joint| anatomy.is_bone[joint]), ..line.limb(split) }
}

/// `limbs` are the first bones of all arms and legs.
pub fn leg(anatomy: &Anatomy, top: usize, up: Vec3A, limbs: &[usize]) -> LimbBones {
    let mut line = Line::new(anatomy, top, false);
    let loose_foot = loose_foot(anatomy, &line, up, limbs);
    if let Some(foot) = loose_foot {
        line.points.truncate(line.bones.len());
        line.points.push(anatomy.at(foot));
    }
    let hints: [&[Hint]; 3] = [&[Hint::UpperLeg, Hint::Hips], &[Hint::LowerLeg, Hint::Leg], &[Hint::Foot]];
    let dropped = |place: usize| 3.0 * (line.points[0] - line.points[place]).dot(up).max(0.0) / anatomy.extent[top];
    let mut leg = line.limb(line.split(anatomy, hints, dropped));
    leg.end = leg.end.or(loose_foot.filter(|_| leg.lower.is_some()));
    leg.toes = leg.end.and_then(|foot| {
        let is_toes = |&child: &usize| {
            let is_out = reject(anatomy.at(child) - anatomy.at(foot), up).length() > 0.02 * anatomy.extent[top];
            let is_real = anatomy.names[child].has(Hint::Toes) || anatomy.deforms(child) || anatomy.depth[child] > 1;
            is_out
                && is_real
                && !anatomy.is_tip(child)
                && !anatomy.names[child].has_any(&[Hint::Control, Hint::Accessory])
        };
        // Daz and Rigify put a bone or two between the ankle and the toes.
        let named =
            anatomy.skeleton.subtree(foot).skip(1).filter(|&below| anatomy.names[below].has(Hint::Toes)).find(is_toes);
        named.or(anatomy.main_child(foot).filter(is_toes))
    });
    leg
}

/// A foot that is not under its leg: the bone outside all limbs that is nearest to where the leg ends.
fn loose_foot(anatomy: &Anatomy, line: &Line, up: Vec3A, limbs: &[usize]) -> Option<usize> {
    let skeleton = anatomy.skeleton;
    let (last, end) = (line.bones[line.bones.len() - 1], line.points[line.points.len() - 1]);
    if anatomy.any_named(&line.bones, &[Hint::Foot]) || line.bones.len() < 2 {
        return None;
    }
    let span = line.points[0].distance(anatomy.at(last));
    // With no skin to show where the shin ends, it is taken to repeat the thigh.
    let end = if line.points.len() == 2 && !anatomy.has_skin { 2.0 * end - line.points[0] } else { end };
    let candidates = skeleton.joints().filter(|&joint| {
        let name = &anatomy.names[joint];
        let is_at_end = line.bones.len() == 2 && anatomy.at(joint).distance(end) < 0.2 * span;
        let is_foot = anatomy.mass[joint] > 0.0 || ((name.has(Hint::Foot) || is_at_end) && !name.has(Hint::Control));
        let is_apart = limbs.iter().all(|&limb| !skeleton.carries(limb, joint) && !skeleton.carries(joint, limb));
        let is_below = (anatomy.at(last) - anatomy.at(joint)).dot(up) > 0.4 * span;
        is_foot && is_apart && is_below && anatomy.is_bone[joint] && !anatomy.names[joint].has(Hint::Accessory)
    });
    let nearest = candidates.min_by(|&a, &b| anatomy.at(a).distance(end).total_cmp(&anatomy.at(b).distance(end)))?;
    (anatomy.at(nearest).distance(end) < 1.5 * span).then_some(nearest)
}

fn record(anatomy: &Anatomy, mapping: &mut Mapping, entries: [(Role, Option<usize>, &[Hint], &str); 4]) {
    for (role, joint, hints, reason) in entries {
        if let Some(joint) = joint {
            mapping.found(role, joint, anatomy.names[joint].has_any(hints), reason);
        }
    }
}

pub fn record_arm(anatomy: &Anatomy, arm: &LimbBones, side: Side, mapping: &mut Mapping) {
    let [shoulder, upper, lower, hand] = Role::arm(side);
    let entries: [(_, _, &[Hint], _); 4] = [
        (shoulder, arm.collar, &[Hint::Collar, Hint::Shoulder], "It joins the chest to the upper arm."),
        (
            upper,
            arm.upper,
            &[Hint::UpperArm, Hint::Shoulder],
            "It starts the long bones of a mirrored pair of branches on the chest.",
        ),
        (lower, arm.lower, &[Hint::LowerArm], "It divides the arm into two parts of like length."),
        (hand, arm.end, &[Hint::Hand], "The forearm ends here."),
    ];
    record(anatomy, mapping, entries);
}

pub fn record_leg(anatomy: &Anatomy, leg: &LimbBones, side: Side, mapping: &mut Mapping) {
    let [upper, lower, foot, toes] = Role::leg(side);
    let is_loose = leg.end.is_some_and(|end| !anatomy.skeleton.carries(leg.root, end));
    let ankle = if is_loose { "It is not under the leg, but the shin ends here." } else { "The shin ends here." };
    let entries: [(_, _, &[Hint], _); 4] = [
        (
            upper,
            leg.upper,
            &[Hint::UpperLeg, Hint::Leg, Hint::Hips],
            "It starts one of a mirrored pair of branches that reach the ground.",
        ),
        (lower, leg.lower, &[Hint::LowerLeg, Hint::Leg], "It divides the leg into two parts of like length."),
        (foot, leg.end, &[Hint::Foot], ankle),
        (toes, leg.toes, &[Hint::Toes], "It continues the foot forwards."),
    ];
    record(anatomy, mapping, entries);
}
