//! The bones that go up between a humanoid's arms: the top of the spine, the neck and the head.

use glam::Vec3A;

use super::anatomy::Anatomy;
use super::head;
use super::layout::Layout;
use super::limbs::LimbBones;
use super::names::Hint;
use super::score::{NeckScore, Score};
use super::weights::{doubt, trunk};
use crate::model::math::{angle_between, reject};
use crate::model::{JointId, PerSide};

/// The most bones that are followed upwards, from the chest or from a root that the arms hang on.
const MAX_COLUMN: usize = 16;

/// Where a pair of limbs is joined to the body.
#[derive(Clone, Copy)]
pub struct Girdle {
    /// The last bone that carries both. `None` where each is a root.
    pub fork: Option<JointId>,
    /// Half way between the shoulders or the hip joints.
    pub middle: Vec3A,
}

impl Girdle {
    pub fn of(anatomy: &Anatomy, pair: &PerSide<LimbBones>) -> Self {
        Self {
            fork: anatomy.skeleton.common_ancestor(pair.left.root, pair.right.root),
            middle: anatomy.at(pair.left.top()).midpoint(anatomy.at(pair.right.top())),
        }
    }
}

/// The upper body.
#[derive(Default)]
pub struct Column {
    /// The top of the spine.
    pub chest: Option<JointId>,
    /// The bones that go on from there, through the head.
    pub above: Vec<JointId>,
    pub head: Option<JointId>,
    pub head_doubt: Option<&'static str>,
    pub is_chest_over_shoulders: bool,
}

impl Column {
    /// Empty for a body with no arms.
    pub fn find(anatomy: &Anatomy, layout: &Layout, pelvis: Option<Girdle>) -> Self {
        layout.arms.as_ref().map(|arms| Torso::new(anatomy, layout, arms, pelvis).column()).unwrap_or_default()
    }
}

/// What the arms say of where a head is.
struct Torso<'a> {
    anatomy: &'a Anatomy<'a>,
    layout: &'a Layout,
    arms: &'a PerSide<LimbBones>,
    shoulders: Girdle,
    /// The way that the spine points.
    rise: Vec3A,
    /// For hands with no arms, the distance between them.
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
            arm_length: if is_bare_hands { width } else { anatomy.at(arms.left.top()).distance(arms.left.tip) },
            is_loose: shoulders.fork.is_none_or(|fork| has_legs(fork) && is_low(fork)),
        }
    }

    /// How far over the shoulders a bone is, in lengths of the arm.
    fn level(&self, joint: JointId) -> f32 {
        (self.anatomy.at(joint) - self.shoulders.middle).dot(self.rise) / self.arm_length
    }

    fn is_in_limb(&self, joint: JointId) -> bool {
        let limbs = self.layout.arms.iter().chain(&self.layout.legs).flat_map(PerSide::iter);
        limbs.into_iter().any(|limb| self.anatomy.skeleton.carries(limb.root, joint))
    }

    fn column(&self) -> Column {
        let named = self.named_head();
        let mut column = match named {
            Some(head) => Column { above: self.line_to(head), head: named, ..Column::default() },
            None => self.line_up(),
        };
        column.chest = self.shoulders.fork;
        if self.is_loose {
            self.take_spine(&mut column);
        }
        // The spine may go on for a bone past the one that carries the arms.
        if let Some(neck) = column.above.iter().position(|&joint| self.anatomy.names[joint].has(Hint::Neck)) {
            let low =
                column.above[..neck].iter().take_while(|&&joint| self.level(joint) < trunk::OVER_SHOULDERS).count();
            column.above.drain(..low);
        }
        column.is_chest_over_shoulders = column.chest.is_some_and(|chest| self.level(chest) > trunk::OVER_SHOULDERS);
        if named.is_none() {
            self.guess_head(&mut column);
        }
        // Hands with no head have no trunk, whatever joins them.
        if column.head.is_none() && self.arms.left.upper.is_none() { Column::default() } else { column }
    }

    fn named_head(&self) -> Option<JointId> {
        let Self { anatomy, shoulders, .. } = *self;
        let skeleton = anatomy.skeleton;
        let under = shoulders.fork.map_or(skeleton.joints(), |fork| skeleton.descendants(fork));
        let is_free = |&joint: &JointId| !self.is_in_limb(joint);
        // A head may be a root of its own, as hands are in VR.
        let is_near = |&joint: &JointId| anatomy.at(joint).distance(shoulders.middle) < self.arm_length;
        head::named(anatomy, under.filter(is_free))
            .or_else(|| head::named(anatomy, skeleton.joints().filter(is_free).filter(is_near)))
    }

    fn guess_head(&self, column: &mut Column) {
        let anatomy = self.anatomy;
        if anatomy.has_skin {
            column.head = head::heaviest(anatomy, &column.above, self.layout.left(anatomy).cross(self.layout.up));
        } else if let Some(guess) = head::bare(anatomy, &column.above, self.arm_length, column.is_chest_over_shoulders)
        {
            column.head = Some(guess.head);
            if !guess.is_sure {
                column.head_doubt =
                    Some("With no skin and no name to go by, another bone of the neck may be the head.");
            }
        }
    }

    /// Where the spine is beside the arms, its last bone under the shoulders is the chest.
    fn take_spine(&self, column: &mut Column) {
        // The neck may be loose as well.
        let starts_at_neck = column.above.first().is_some_and(|&first| self.level(first) >= 0.0);
        let line = if starts_at_neck { self.line_up().above } else { column.above.clone() };
        let is_spine = |joint: &JointId| {
            self.level(*joint) < 0.0
                && !self.anatomy.names[*joint].has_any(&[Hint::Neck, Hint::Head])
                && Some(joint) != column.above.last()
        };
        let spine: Vec<JointId> = line.into_iter().take_while(is_spine).collect();
        column.chest = spine.last().copied().or(column.chest);
        column.above.retain(|joint| !spine.contains(joint));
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
    fn line_up(&self) -> Column {
        let anatomy = self.anatomy;
        let starts = self.shoulders.fork.map_or(&anatomy.roots, |fork| &anatomy.children[fork]);
        let base = match self.shoulders.fork {
            Some(chest) if !self.is_loose => anatomy.at(chest),
            _ => self.shoulders.middle,
        };
        let rises = |&first: &JointId| anatomy.points_under(first).any(|point| (point - base).dot(self.rise) > 0.0);
        let mut firsts: Vec<(f32, JointId)> = self
            .central(starts, base)
            .filter(rises)
            .map(|first| (self.neck_score(first, self.is_loose).total(), first))
            .collect();
        firsts.sort_by(|a, b| b.0.total_cmp(&a.0));
        let next = |&from: &JointId| {
            let children = self.central(&anatomy.children[from], anatomy.at(from));
            if self.level(from) < 0.0 {
                return children
                    .max_by(|&a, &b| self.neck_score(a, false).total().total_cmp(&self.neck_score(b, false).total()));
            }
            children.max_by_key(|&child| (anatomy.deforms(child), self.top_of(child, anatomy.at(from)).to_bits()))
        };
        let above = std::iter::successors(firsts.first().map(|&(_, first)| first), next).take(MAX_COLUMN).collect();
        let is_close_call = matches!(firsts[..], [(best, _), (second, _), ..] if best - second < doubt::NECK_LEAD);
        let head_doubt = is_close_call.then_some("Another branch rises from the chest, and may be the neck.");
        Column { above, head_doubt, ..Column::default() }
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
            length: if is_with_spine { -self.level(first).max(-trunk::SPINE_LENGTH) } else { 0.0 },
            off_axis: trunk::OFF_AXIS * reject(offset, self.rise).length(),
            aside: if is_aside { trunk::ASIDE } else { 0.0 },
        }
    }
}
