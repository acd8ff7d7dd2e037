//! Finds the lines of bones that dangle: they move skin, have no role, and no clip of the model's moves them.

use std::f32::consts::TAU;

use glam::{Quat, Vec3A};

use super::{Figure, kinds};
use crate::features::springs::settings::SpringKind;
use crate::model::math::{along_segment, angle_of, unit};
use crate::model::{Channel, Character, JointId, Role, SIDES};
use crate::setup::{Filler, Hint};

/// A bone that a clip turns by less than this, in radians, has only an exporter's noise on it.
const UNMOVED: f32 = 0.02;
/// A strand that stays this near to a limb's own bones, as a share of the body's size, is that limb's second skeleton.
const IN_LIMB: f32 = 0.025;
/// The fewest chains that make a skirt, and the widest angle round the body that cloth spans between two, in radians.
const SKIRT_CHAINS: usize = 3;
const WIDEST_PANEL: f32 = 0.36 * TAU;

/// A line of bones at rest.
pub struct Strand {
    pub joints: Vec<JointId>,
    pub tip: Option<Vec3A>,
    /// Each joint's place, and then the tip's.
    pub points: Vec<Vec3A>,
    pub kind: SpringKind,
    pub is_animated: bool,
}

impl Strand {
    pub fn new(figure: &Figure, joints: Vec<JointId>, tip: Option<Vec3A>) -> Self {
        let mut points = Vec::from_iter(joints.iter().map(|&joint| figure.anatomy.at(joint)));
        points.extend(tip.zip(points.last()).map(|(tip, last)| *last + tip));
        Self { joints, tip, points, kind: SpringKind::Other, is_animated: false }
    }

    /// The longest line from a bone, to the end of its skin. `None` when that has no length.
    pub fn down_from(figure: &Figure, top: JointId) -> Option<Self> {
        let anatomy = figure.anatomy;
        let mut joints = anatomy.main_line(top);
        // The first bone that moves nothing marks the end.
        if let Some(marker) = joints.iter().skip(1).position(|&joint| !anatomy.deforms(joint)) {
            joints.truncate(marker + 2);
        }
        let last = *joints.last()?;
        let tip = anatomy.far_end(last).map(|end| end - anatomy.at(last));
        let strand = Self::new(figure, joints, tip);
        (strand.length() > 0.0).then_some(strand)
    }

    pub fn end(&self) -> Vec3A {
        self.points[self.points.len() - 1]
    }

    pub fn tails(&self) -> &[Vec3A] {
        &self.points[1..]
    }

    pub fn length(&self) -> f32 {
        self.points.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
    }

    pub fn direction(&self) -> Vec3A {
        (self.end() - self.points[0]).normalize_or_zero()
    }
}

/// For each joint, whether one of the model's own clips turns it.
fn animated_joints(character: &Character) -> Vec<bool> {
    let mut is_animated = vec![false; character.skeleton.len()];
    for track in character.clips.iter().flat_map(|clip| clip.tracks()) {
        if let Channel::Rotation(joint) = track.channel
            && !is_animated[joint]
        {
            let key = |index: usize| unit(Quat::from_vec4(track.key(index)));
            is_animated[joint] = (1..track.times.len()).any(|index| angle_of(key(index) * key(0).inverse()) > UNMOVED);
        }
    }
    is_animated
}

/// The joints that carry a role or the end of a contact limb, such as an animal's paw.
fn body_joints(filler: &Filler, figure: &Figure) -> Vec<bool> {
    let skeleton = figure.anatomy.skeleton;
    let limbs = filler.values.iter().filter(|(path, _)| path.starts_with("contact."));
    let limbs = limbs.flat_map(|(_, value)| value.as_array().into_iter().flatten().chain([value]));
    let ends = limbs.filter_map(|limb| filler.keys.joint(limb["end"].as_str()?));
    let mut is_body = vec![false; skeleton.len()];
    for end in ends.chain(figure.roles.joints.values().copied()) {
        skeleton.ancestors(end).chain([end]).for_each(|joint| is_body[joint] = true);
    }
    is_body
}

fn is_in_limb(figure: &Figure, strand: &Strand) -> bool {
    let limbs = SIDES.into_iter().flat_map(|side| [Role::arm(side), Role::leg(side)]);
    let is_on_bone = |pair: &[JointId]| {
        let (start, end) = (figure.anatomy.at(pair[0]), figure.anatomy.at(pair[1]));
        let (along, off) = along_segment(start, end, strand.points[0].midpoint(strand.points[1]));
        (0.0..=1.0).contains(&along) && off < IN_LIMB * figure.size
    };
    limbs.into_iter().any(|limb| figure.roles.present(limb).windows(2).any(is_on_bone))
}

/// A strand that a clip moves is found only if its name says what it is.
pub fn find(filler: &Filler, figure: &Figure) -> Vec<Strand> {
    let anatomy = figure.anatomy;
    let skeleton = anatomy.skeleton;
    if !anatomy.has_skin {
        return Vec::new();
    }
    let (is_body, is_animated) = (body_joints(filler, figure), animated_joints(filler.character));
    let mut strands = Vec::new();
    // The kind of what each joint is a part of. A strand that branches off has the same.
    let mut kinds: Vec<Option<SpringKind>> = vec![None; skeleton.len()];
    let mut is_taken = vec![false; skeleton.len()];
    // Under a face, a wing or a limb of a kind that has no role, only a name is believed.
    let mut needs_name = vec![false; skeleton.len()];
    for joint in skeleton.joints().filter(|&joint| !is_body[joint]) {
        if is_taken[joint] || !anatomy.is_bone[joint] || !anatomy.deforms(joint) {
            continue;
        }
        let parent = skeleton.parent(joint);
        // What branches from a tail is a fin, a spike or, under its root, the hips.
        let inherited = parent.and_then(|parent| kinds[parent]).filter(|&kind| kind != SpringKind::Tail);
        let named = kinds::named(figure, joint).or(inherited);
        needs_name[joint] = parent.is_some_and(|parent| needs_name[parent])
            || kinds::is_firm(figure, joint)
            || anatomy.names[joint].has_any(&[Hint::Twist, Hint::Control, Hint::Jaw])
            || is_animated[joint];
        // A bone that only gathers the strands of a skirt or a head of hair stays where it is.
        let branches = anatomy.children[joint].iter().filter(|&&child| anatomy.deforms(child)).count();
        if branches > 1 && parent.is_none_or(|parent| !is_taken[parent]) {
            kinds[joint] = named;
            continue;
        }
        let Some(mut strand) = Strand::down_from(figure, joint) else { continue };
        strand.is_animated = strand.joints.iter().any(|&joint| is_animated[joint]);
        let may_guess = !needs_name[joint] && !strand.is_animated && !is_in_limb(figure, &strand);
        let Some(kind) = named.or_else(|| kinds::by_shape(figure, &strand).filter(|_| may_guess)) else {
            needs_name[joint] = true;
            continue;
        };
        strand.kind = kind;
        for &member in &strand.joints {
            kinds[member] = Some(kind);
            is_taken[member] = true;
        }
        strands.push(strand);
    }
    sort_out_hips(figure, &mut strands);
    strands
}

/// Cloth that hangs all round the hips is a skirt. One nameless strand that hangs behind them is a tail.
fn sort_out_hips(figure: &Figure, strands: &mut [Strand]) {
    let Some(hips) = figure.roles.get(Role::Hips) else { return };
    let is_low_cloth = |strand: &&mut Strand| {
        strand.kind == SpringKind::Cloth
            && matches!(figure.holder(strand.joints[0]), Some(Role::Hips | Role::Spine | Role::UpperLeg(_)))
    };
    let mut low: Vec<&mut Strand> = strands.iter_mut().filter(is_low_cloth).collect();
    if low.len() >= SKIRT_CHAINS {
        low.iter_mut().for_each(|strand| strand.kind = SpringKind::Skirt);
    } else if let [only] = &mut low[..]
        && kinds::named(figure, only.joints[0]).is_none()
        && kinds::trails(figure, only, hips)
    {
        only.kind = SpringKind::Tail;
    }
}

/// The pairs of a skirt's strands that are next to each other round the body and have skin between them.
pub fn seams(figure: &Figure, strands: &[Strand]) -> Vec<(usize, usize)> {
    let Some(hips) = figure.roles.get(Role::Hips) else { return Vec::new() };
    let bearing = |index: usize| {
        let place = figure.body_from_model * (strands[index].points[1] - figure.anatomy.at(hips));
        place.x.atan2(place.z)
    };
    let mut ring = Vec::from_iter((0..strands.len()).filter(|&index| strands[index].kind == SpringKind::Skirt));
    ring.sort_by(|&a, &b| bearing(a).total_cmp(&bearing(b)));

    let surface = &figure.anatomy.surface;
    let mut strand_of = vec![None; figure.anatomy.skeleton.len()];
    for &index in &ring {
        strands[index].joints.iter().for_each(|&joint| strand_of[joint] = Some(index));
    }
    let mut joined = std::collections::BTreeSet::new();
    for face in &surface.triangles {
        let [a, b, c] = face.map(|corner| strand_of[surface.owners[corner as usize]]);
        joined.extend([a.zip(b), b.zip(c), c.zip(a)].into_iter().flatten().flat_map(|(a, b)| [(a, b), (b, a)]));
    }
    // Layers of a skirt take turns round the ring, so the next that shares its skin may not be the very next.
    let next_of = |place: usize| {
        let from = ring[place];
        let mut onward = ring[place + 1..].iter().chain(&ring[..place]).copied();
        let to = onward.find(|&to| joined.contains(&(from, to)))?;
        ((bearing(to) - bearing(from)).rem_euclid(TAU) < WIDEST_PANEL).then_some((from, to))
    };
    let mut seams = Vec::from_iter((0..ring.len()).filter_map(next_of));
    // A chain has only one side for another to be sewn to.
    seams.sort_by_key(|&(_, to)| to);
    seams.dedup_by_key(|&mut (_, to)| to);
    seams
}
