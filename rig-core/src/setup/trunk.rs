//! Hips, spine, neck and head: the column of bones between a humanoid's limbs.

use glam::Vec3A;

use super::anatomy::Anatomy;
use super::layout::Layout;
use super::limbs::LimbBones;
use super::mapping::Mapping;
use super::names::Hint;
use super::score::{NeckScore, Score};
use super::weights::{doubt, trunk};
use super::{face, head};
use crate::model::math::{angle_between, reject};
use crate::model::{JointId, PerSide, Role};

/// The most bones that are followed upwards, from the chest or from a root that the arms hang on.
const MAX_COLUMN: usize = 16;

/// Where a pair of limbs is joined to the body.
#[derive(Clone, Copy)]
struct Girdle {
    /// The last bone that carries both. `None` where each is a root.
    fork: Option<JointId>,
    /// Half way between the shoulders or the hip joints.
    middle: Vec3A,
}

impl Girdle {
    fn of(anatomy: &Anatomy, pair: &PerSide<LimbBones>) -> Self {
        Self {
            fork: anatomy.skeleton.common_ancestor(pair.left.root, pair.right.root),
            middle: anatomy.at(pair.left.top()).midpoint(anatomy.at(pair.right.top())),
        }
    }
}

/// The upper body.
#[derive(Default)]
struct Column {
    /// The top of the spine.
    chest: Option<JointId>,
    /// The bones that go on from there, through the head.
    above: Vec<JointId>,
    head: Option<JointId>,
    head_doubt: Option<&'static str>,
    is_chest_over_shoulders: bool,
}

pub fn record(anatomy: &Anatomy, layout: &Layout, mapping: &mut Mapping) {
    let pelvis = layout.legs.as_ref().map(|legs| Girdle::of(anatomy, legs));
    let column =
        layout.arms.as_ref().map(|arms| Torso::new(anatomy, layout, arms, pelvis).column()).unwrap_or_default();
    let up_from = |chest: JointId| std::iter::once(chest).chain(anatomy.skeleton.ancestors(chest));
    let hips = match pelvis {
        Some(pelvis) => hips(anatomy, pelvis, column.chest),
        None => column.chest.and_then(|chest| up_from(chest).find(|&above| anatomy.names[above].has(Hint::Hips))),
    };
    if let Some(hips) = hips {
        mapping.found(Role::Hips, hips, anatomy.names[hips].has(Hint::Hips), "The legs and the spine meet here.");
    }

    let lowest = pelvis.map_or(f32::MIN, |pelvis| pelvis.middle.dot(layout.up));
    let is_spine = |&joint: &JointId| {
        let is_pelvis = anatomy.at(joint).dot(layout.up) < lowest || anatomy.names[joint].has(Hint::Hips);
        let is_root = hips.is_none() && anatomy.skeleton.parent(joint).is_none() && anatomy.mass[joint] == 0.0;
        anatomy.is_bone[joint] && (Some(joint) == column.chest || !(is_pelvis || is_root))
    };
    let over_hips = column.chest.into_iter().flat_map(up_from).take_while(|&joint| Some(joint) != hips);
    let mut spine: Vec<JointId> = over_hips.filter(is_spine).collect();
    spine.reverse();
    if let Some(neck) = take_neck(anatomy, &column, &mut spine) {
        let reason = if column.above.contains(&neck) {
            "It rises from the chest to the head."
        } else {
            "It carries the head, and the collar bones too."
        };
        mapping.found(Role::Neck, neck, anatomy.names[neck].has(Hint::Neck), reason);
    }
    record_spine(anatomy, &spine, mapping);
    if let Some(head) = column.head {
        let reason = "It carries the most of what lies above the neck.";
        mapping.found(Role::Head, head, anatomy.names[head].has(Hint::Head), reason);
        column.head_doubt.inspect(|why| mapping.doubt(Role::Head, why));
        face::record(anatomy, layout, head, mapping);
    }
}

/// The first bone of the neck. Where the collar bones hang from it, it is taken off the spine.
fn take_neck(anatomy: &Anatomy, column: &Column, spine: &mut Vec<JointId>) -> Option<JointId> {
    let is_named = |joint: JointId| anatomy.names[joint].has(Hint::Neck);
    if let Some(place) = (1..spine.len()).find(|&place| is_named(spine[place])) {
        return spine.drain(place..).next();
    }
    let neck = column
        .above
        .iter()
        .copied()
        .take_while(|&joint| Some(joint) != column.head)
        .find(|&joint| anatomy.is_bone[joint]);
    if neck.is_none() && spine.len() > 1 && column.head.is_some() && column.is_chest_over_shoulders {
        return spine.pop();
    }
    neck
}

fn record_spine(anatomy: &Anatomy, spine: &[JointId], mapping: &mut Mapping) {
    let places = match spine.len() {
        0 => vec![],
        1 => vec![(Role::Spine, 0)],
        2 => vec![(Role::Spine, 0), (Role::Chest, 1)],
        count => vec![(Role::Spine, 0), (Role::Chest, count / 2), (Role::UpperChest, count - 1)],
    };
    for (role, place) in places {
        let reason = if place + 1 == spine.len() {
            "It is the top of the spine."
        } else {
            "It lies between the hips and the arms."
        };
        mapping.found(role, spine[place], anatomy.names[spine[place]].has(Hint::Spine), reason);
    }
}

/// Where the legs meet the spine, or a bone near that one if it is much nearer to the hip joints: a Biped hangs its
/// thighs from the first spine bone, and some rigs from a root on the floor.
fn hips(anatomy: &Anatomy, pelvis: Girdle, chest: Option<JointId>) -> Option<JointId> {
    let skeleton = anatomy.skeleton;
    let fork = pelvis.fork.map(|legs| chest.and_then(|chest| skeleton.common_ancestor(legs, chest)).unwrap_or(legs));
    let is_named = |joint: JointId| anatomy.is_named(joint, &[Hint::Hips]);
    let off = |joint: JointId| anatomy.at(joint).distance(pelvis.middle);
    let rise = chest.map_or(0.0, off);
    let fork_off = fork.map_or(f32::MAX, off);
    let is_much_nearer = |joint: JointId| anatomy.is_bone[joint] && off(joint) < trunk::MUCH_NEARER * fork_off;
    if fork.is_some_and(is_named) {
        return fork;
    }
    let is_as_near = |joint: JointId| anatomy.is_bone[joint] && off(joint) <= fork_off + trunk::AS_NEAR * rise;
    let parent = fork.and_then(|fork| skeleton.parent(fork));
    if let Some(parent) = parent.filter(|&parent| is_much_nearer(parent) || (is_named(parent) && is_as_near(parent))) {
        // A weightless root that happens to stand between the hip joints is no pelvis.
        if is_named(parent)
            || !anatomy.has_skin
            || anatomy.mass[parent] > 0.0
            || fork.is_some_and(|fork| anatomy.mass[fork] == 0.0)
        {
            return Some(parent);
        }
    }
    if fork.is_some_and(|fork| fork_off < rise && (anatomy.is_bone[fork] || chest.is_none())) {
        return fork;
    }
    // From the top of the spine down to the fork, and then the legs' own fork, for a rig that is rooted in its chest.
    let spine = chest.into_iter().flat_map(|chest| skeleton.ancestors(chest)).take_while(|&joint| Some(joint) != fork);
    let near = spine.chain(pelvis.fork).filter(|&joint| {
        anatomy.is_bone[joint] && off(joint) < fork_off.min(rise) && (is_much_nearer(joint) || fork_off < rise)
    });
    let mut near: Vec<JointId> = near.collect();
    near.sort();
    if let Some(&named) = near.iter().find(|&&joint| is_named(joint)) {
        return Some(named);
    }
    let Some(&first) = near.first() else { return fork };
    let is_better = |&&joint: &&JointId| anatomy.mass[first] == 0.0 && off(joint) < trunk::MUCH_NEARER * off(first);
    let place = *near.iter().find(is_better).unwrap_or(&first);
    // Of bones that are stacked at one place, the weightless ones before the body's own are roots.
    near.retain(|&joint| anatomy.distance(joint, place) <= trunk::AS_NEAR * rise);
    near.iter().find(|&&joint| anatomy.mass[joint] > 0.0).or(near.last()).copied()
}

/// What the arms say of where a head is.
struct Torso<'a> {
    anatomy: &'a Anatomy<'a>,
    layout: &'a Layout,
    arms: &'a PerSide<LimbBones>,
    shoulders: Girdle,
    /// The way that the spine points.
    rise: Vec3A,
    arm_length: f32,
    /// The arms hang from the root or the hips, with the spine beside them.
    is_loose: bool,
}

impl<'a> Torso<'a> {
    fn new(anatomy: &'a Anatomy, layout: &'a Layout, arms: &'a PerSide<LimbBones>, pelvis: Option<Girdle>) -> Self {
        let shoulders = Girdle::of(anatomy, arms);
        let spine = pelvis.map_or(layout.up, |pelvis| shoulders.middle - pelvis.middle);
        let is_low = |fork: JointId| {
            pelvis.is_some_and(|pelvis| {
                anatomy.at(fork).distance(shoulders.middle) > anatomy.at(fork).distance(pelvis.middle)
            })
        };
        let has_legs = |fork: JointId| layout.legs.iter().any(|legs| anatomy.skeleton.carries(fork, legs.left.root));
        let is_bare_hands = arms.left.upper.is_none();
        let width = anatomy.distance(arms.left.top(), arms.right.top());
        Self {
            anatomy,
            layout,
            arms,
            shoulders,
            rise: if angle_between(spine, layout.up) > trunk::LEANING {
                spine.normalize_or(layout.up)
            } else {
                layout.up
            },
            arm_length: if is_bare_hands {
                trunk::ARM_BY_HANDS * width
            } else {
                anatomy.at(arms.left.top()).distance(arms.left.tip)
            },
            is_loose: shoulders.fork.is_none_or(|fork| has_legs(fork) && is_low(fork)),
        }
    }

    /// How far over the shoulders a point is, in lengths of the arm.
    fn level(&self, point: Vec3A) -> f32 {
        (point - self.shoulders.middle).dot(self.rise) / self.arm_length
    }

    fn is_in_limb(&self, joint: JointId) -> bool {
        let limbs = self.layout.arms.iter().chain(&self.layout.legs).flat_map(PerSide::iter);
        limbs.into_iter().any(|limb| self.anatomy.skeleton.carries(limb.root, joint))
    }

    fn column(&self) -> Column {
        let Self { anatomy, shoulders, .. } = *self;
        let skeleton = anatomy.skeleton;
        let under = shoulders.fork.map_or(skeleton.joints(), |fork| skeleton.descendants(fork));
        let is_free = |&joint: &JointId| !self.is_in_limb(joint);
        // A head may be a root of its own, as hands are in VR.
        let is_near = |&joint: &JointId| anatomy.at(joint).distance(shoulders.middle) < self.arm_length;
        let named = head::named(anatomy, under.filter(is_free))
            .or_else(|| head::named(anatomy, skeleton.joints().filter(is_free).filter(is_near)));
        let (mut above, mut head_doubt) = match named {
            Some(head) => (self.line_to(head), None),
            None => self.line_up(),
        };
        let mut chest = shoulders.fork;
        if self.is_loose {
            let spine = if above.first().is_some_and(|&first| self.level(anatomy.at(first)) >= 0.0) {
                self.line_up().0
            } else {
                above.clone()
            };
            let is_spine = |&&joint: &&JointId| {
                self.level(anatomy.at(joint)) < 0.0
                    && !anatomy.names[joint].has_any(&[Hint::Neck, Hint::Head])
                    && Some(&joint) != above.last()
            };
            let spine: Vec<JointId> = spine.iter().take_while(is_spine).copied().collect();
            chest = spine.last().copied().or(chest);
            above.retain(|joint| !spine.contains(joint));
        }
        // The spine may go on for a bone past the one that carries the arms.
        if let Some(neck) = above.iter().position(|&joint| anatomy.names[joint].has(Hint::Neck)) {
            let low = above[..neck]
                .iter()
                .take_while(|&&joint| self.level(anatomy.at(joint)) < trunk::OVER_SHOULDERS)
                .count();
            above.drain(..low);
        }
        let is_chest_over_shoulders = chest.is_some_and(|chest| self.level(anatomy.at(chest)) > trunk::OVER_SHOULDERS);
        let head = named.or_else(|| {
            if anatomy.has_skin {
                return head::heaviest(anatomy, &above, self.layout.left(anatomy).cross(self.layout.up));
            }
            let guess = head::bare(anatomy, &above, self.arm_length, is_chest_over_shoulders)?;
            if !guess.is_sure {
                head_doubt = Some("With no skin and no name to go by, another bone of the neck may be the head.");
            }
            Some(guess.head)
        });
        // Hands with no head have no trunk, whatever joins them.
        if head.is_none() && self.arms.left.upper.is_none() {
            return Column::default();
        }
        Column { chest, above, head, head_doubt, is_chest_over_shoulders }
    }

    /// The bones over this one that the arms do not hang from, and itself.
    fn line_to(&self, head: JointId) -> Vec<JointId> {
        let skeleton = self.anatomy.skeleton;
        let over = skeleton.ancestors(head).take_while(|&joint| !skeleton.carries(joint, self.arms.left.root));
        let mut line: Vec<JointId> = std::iter::once(head).chain(over).collect();
        line.reverse();
        line
    }

    /// The line of bones that goes up between the arms, and why it may be the wrong one.
    fn line_up(&self) -> (Vec<JointId>, Option<&'static str>) {
        let anatomy = self.anatomy;
        let starts = self.shoulders.fork.map_or(&anatomy.roots, |fork| &anatomy.children[fork]);
        let base =
            self.shoulders.fork.filter(|_| !self.is_loose).map_or(self.shoulders.middle, |fork| anatomy.at(fork));
        let rises = |&first: &JointId| anatomy.points_under(first).any(|point| (point - base).dot(self.rise) > 0.0);
        let mut firsts: Vec<(f32, JointId)> = self
            .central(starts, base)
            .filter(rises)
            .map(|first| (self.neck_score(first, self.is_loose).total(), first))
            .collect();
        firsts.sort_by(|a, b| b.0.total_cmp(&a.0));
        let next = |&from: &JointId| {
            let children = self.central(&anatomy.children[from], anatomy.at(from));
            if self.level(anatomy.at(from)) < 0.0 {
                return children
                    .max_by(|&a, &b| self.neck_score(a, false).total().total_cmp(&self.neck_score(b, false).total()));
            }
            children.max_by_key(|&child| (anatomy.deforms(child), self.top_of(child, anatomy.at(from)).to_bits()))
        };
        let line = std::iter::successors(firsts.first().map(|&(_, first)| first), next).take(MAX_COLUMN).collect();
        let is_close_call = matches!(firsts[..], [(best, _), (second, _), ..] if best - second < doubt::NECK_LEAD);
        (line, is_close_call.then_some("Another branch rises from the chest, and may be the neck."))
    }

    /// Those of the bones that are neither to the left nor to the right of a point.
    fn central<'b>(&'b self, bones: &'b [JointId], from: Vec3A) -> impl Iterator<Item = JointId> + 'b {
        let anatomy = self.anatomy;
        let left = self.layout.left(anatomy);
        let margin = trunk::CENTRAL * anatomy.distance(self.arms.left.top(), self.arms.right.top());
        bones.iter().copied().filter(move |&bone| {
            (anatomy.at(bone) - from).dot(left).abs() < margin && !self.is_in_limb(bone) && !anatomy.is_tip(bone)
        })
    }

    /// How far a branch goes beyond a point, the way that the spine points.
    fn top_of(&self, first: JointId, from: Vec3A) -> f32 {
        self.anatomy.points_under(first).map(|point| (point - from).dot(self.rise)).fold(0.0, f32::max)
    }

    /// `is_with_spine` when the branch should start at the hips.
    fn neck_score(&self, first: JointId, is_with_spine: bool) -> NeckScore {
        let anatomy = self.anatomy;
        let offset = (anatomy.at(first) - self.shoulders.middle) / self.arm_length;
        let top = self.top_of(first, self.shoulders.middle) / self.arm_length;
        let is_aside = !anatomy.deforms(first) || anatomy.names[first].has(Hint::Accessory);
        NeckScore {
            height: top.min(trunk::HEAD_HEIGHT),
            name: if anatomy.names[first].has_any(&[Hint::Neck, Hint::Spine, Hint::Hips]) { trunk::NAME } else { 0.0 },
            length: if is_with_spine { -self.level(anatomy.at(first)).max(-trunk::SPINE_LENGTH) } else { 0.0 },
            off_axis: trunk::OFF_AXIS * reject(offset, self.rise).length(),
            aside: if is_aside { trunk::ASIDE } else { 0.0 },
        }
    }
}
