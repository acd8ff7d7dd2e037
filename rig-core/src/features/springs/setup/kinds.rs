//! What a line of bones is: by its name or, failing that, by where it hangs and which way.

use glam::Vec3A;

use super::Figure;
use super::strands::Strand;
use crate::features::springs::settings::SpringKind;
use crate::model::{JointId, Role};
use crate::setup::words;

/// Words of a name, and fragments that may stand anywhere in it. Each list has spaces between.
struct Vocabulary {
    words: &'static str,
    fragments: &'static str,
}

/// The first that fits is taken, so a ponytail is hair and a coat's tail is a skirt.
const KINDS: [(SpringKind, Vocabulary); 6] = [
    (
        SpringKind::Hair,
        Vocabulary {
            words: "bang bangs fringe mane beard pony",
            fragments: "hair ponytail pigtail twintail braid ahoge 髪 毛 ポニ ツインテ",
        },
    ),
    (SpringKind::Skirt, Vocabulary { words: "dress robe coat kilt apron hem", fragments: "skirt coattail スカート" }),
    (SpringKind::Tail, Vocabulary { words: "tail tails", fragments: "尻尾 しっぽ" }),
    (
        SpringKind::Cloth,
        Vocabulary {
            words: "cape tie sash veil hood", fragments: "cloth cloak scarf ribbon sleeve マント リボン 袖"
        },
    ),
    (SpringKind::Ear, Vocabulary { words: "ear ears", fragments: "antenna 耳" }),
    (SpringKind::Other, Vocabulary { words: "chain", fragments: "earring necklace pendant tassel dangle" }),
];

/// Parts that have bones of their own and do not dangle.
const FIRM: Vocabulary = Vocabulary {
    words: "lip lips lid jaw chin nose horn tusk gun bow axe bust belly plate",
    fragments: "brow eye tongue teeth mouth cheek face wing breast weapon sword shield armor armour pack muscle",
};

/// The least length of a strand that no name vouches for, as a share of the body's size.
const LEAST_LENGTH: f32 = 0.08;
/// The cosine of the angle from straight down within which a strand hangs.
const HANGS: f32 = 0.7;
/// How far from the body's middle plane a tail may start and end, as a share of its length.
const CENTRED: f32 = 0.15;
/// An animal's tail has at least this many bones, and at most this share of its skin.
const TAIL_BONES: usize = 3;
const TAIL_MASS: f32 = 0.25;

impl Vocabulary {
    fn fits(&self, name: &str) -> bool {
        let words = words(name);
        let joined = words.concat();
        self.words.split(' ').any(|word| words.iter().any(|found| found == word))
            || self.fragments.split(' ').any(|fragment| joined.contains(fragment))
    }
}

fn by_name(name: &str) -> Option<SpringKind> {
    KINDS.iter().find(|(_, vocabulary)| vocabulary.fits(name)).map(|(kind, _)| *kind)
}

/// What a bone's own name says that it is.
pub fn named(figure: &Figure, joint: JointId) -> Option<SpringKind> {
    let kind = by_name(figure.anatomy.skeleton.name(joint))?;
    let is_on_head = figure.holder(joint) == Some(Role::Head);
    Some(if kind == SpringKind::Tail && is_on_head { SpringKind::Hair } else { kind })
}

pub fn is_firm(figure: &Figure, joint: JointId) -> bool {
    let name = figure.anatomy.skeleton.name(joint);
    // "Swing" has a wing in it.
    FIRM.fits(&name.replace("Swing", "").replace("swing", ""))
}

/// `label` is the author's name for the whole of it.
pub fn of(figure: &Figure, strand: &Strand, label: &str) -> Option<SpringKind> {
    named(figure, strand.joints[0]).or_else(|| by_name(label)).or_else(|| by_shape(figure, strand))
}

/// One that hangs from the hips is cloth here. Several round the body make a skirt.
pub fn by_shape(figure: &Figure, strand: &Strand) -> Option<SpringKind> {
    if strand.joints.len() < 2 || strand.length() < LEAST_LENGTH * figure.size {
        return None;
    }
    let top = strand.joints[0];
    let way = figure.body_from_model * strand.direction();
    let hangs = -way.y > HANGS;
    let Some(holder) = figure.holder(top) else {
        let is_slender = strand.joints.len() >= TAIL_BONES && figure.anatomy.carried_mass[top] < TAIL_MASS;
        let head = figure.roles.get(Role::Head)?;
        return (is_slender && trails(figure, strand, head)).then_some(SpringKind::Tail);
    };
    let holder_joint = figure.roles.get(holder)?;
    match holder {
        Role::Head => {
            // A tongue, a jaw and a brow lie level in front. A fringe hangs.
            let middle = strand.points[0].midpoint(strand.end()) - figure.anatomy.at(holder_joint);
            let is_in_face = (figure.body_from_model * middle).z > 0.0 && way.y.abs() < HANGS;
            (!is_in_face).then_some(SpringKind::Hair)
        }
        Role::Hips | Role::Spine if trails(figure, strand, holder_joint) && !hangs => Some(SpringKind::Tail),
        Role::Hips | Role::Spine | Role::Chest | Role::UpperChest | Role::Neck => hangs.then_some(SpringKind::Cloth),
        Role::Shoulder(_) | Role::UpperLeg(_) => hangs.then_some(SpringKind::Cloth),
        _ => None,
    }
}

/// Whether it runs backwards in the body's middle plane, behind a joint that is in that plane.
pub fn trails(figure: &Figure, strand: &Strand, middle: JointId) -> bool {
    let seen = |point: Vec3A| figure.body_from_model * (point - figure.anatomy.at(middle));
    let (start, end) = (seen(strand.points[0]), seen(strand.end()));
    start.x.abs().max(end.x.abs()) < CENTRED * strand.length() && end.z < start.z.min(0.0)
}
