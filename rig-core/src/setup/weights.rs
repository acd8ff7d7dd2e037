//! The numbers by which Auto Setup scores its candidates, each with its reason. [`super::score`] has the formulas.

/// Which child carries a limb on. The longest wins.
pub mod main_child {
    /// Each bone of a line makes it count this much longer, so that a jointed limb beats one bone of the same length.
    pub const PER_BONE: f32 = 0.05;
    /// More bones than a limb needs earn nothing, or hair would win.
    pub const MAX_BONES: usize = 4;
}

/// How unlike two sibling branches are. Each weight is for a relative difference.
pub mod unlikeness {
    /// Mirror images are as long as each other in any pose.
    pub const EXTENT: f32 = 2.0;
    /// Their first bones match one by one, which tells a tail from a leg of the same length.
    pub const BONE_LENGTHS: f32 = 5.0;
    /// Low, since one side may have a socket or a prop more.
    pub const DEPTH: f32 = 0.5;
    /// Low, since clothes are often lopsided.
    pub const MASS: f32 = 0.4;
    /// Branches that score this much are no pair.
    pub const LIMIT: f32 = 1.0;
    /// Names that give both the same side rule the pair out.
    pub const SAME_SIDE: f32 = LIMIT;
}

/// The size of the figure, by its pairs of branches.
pub mod figure {
    /// A pair that is shorter than this part of the longest is fingers or trim.
    pub const LEAST_LIMB: f32 = 0.17;
    /// A branch is a whole figure if it has pairs of the first part of its length, which start the second part apart.
    pub const WHOLE_LIMB: f32 = 0.3;
    pub const WHOLE_TRUNK: f32 = 0.15;
    /// In heights of all the pairs together: how far the body may go under them, as loose feet do, and over them, as the
    /// largest of heads does.
    pub const UNDER_LIMBS: f32 = 0.15;
    pub const OVER_LIMBS: f32 = 2.5;
    /// What the head is taken to add where something else hides its top.
    pub const USUAL_HEAD: f32 = 0.2;
}

/// What is no part of the body.
pub mod stranger {
    /// Branches are mirror images when this many bones in a row are of one length, to this part of it.
    pub const MIRRORED_SEGMENTS: usize = 2;
    pub const SAME_LENGTH: f32 = 0.03;
    /// No hand has more children than this that are worth comparing.
    pub const MAX_CHILDREN: usize = 24;
    /// What only one of them has is a held thing when it is longer than this part of the limb.
    pub const HELD_LENGTH: f32 = 0.4;
    /// A hand whose own skin has such a thing in it keeps this many times the reach of the other's.
    pub const SKIN_MARGIN: f32 = 1.2;
    /// A branch that starts this many of the longest limb's lengths away is not the figure's.
    pub const REMOTE: f32 = 3.0;
}

/// When names are believed.
pub mod named {
    /// The two sides' names are not of one set if one limb is no more than this part of the other.
    pub const SHORTER_SIDE: f32 = 0.4;
}

/// What tells a humanoid from an animal. Angles are in radians, and a spine's are from upright.
pub mod posture {
    /// A person leans no further than this.
    pub const UPRIGHT: f32 = 0.7;
    /// An ogre leans up to this.
    pub const HUNCHED: f32 = 1.2;
    /// A body that leans beyond this with its hands on the floor is on all fours. With a thumb it is an ape, unless its
    /// back is level.
    pub const ALL_FOURS: f32 = 1.0;
    pub const LEVEL_BACK: f32 = 1.35;
    /// Legs at more than this to the spine continue it.
    pub const STRAIGHT_HIPS: f32 = 2.6;
    /// A named hand is on the floor within this part of the leg's length.
    pub const HAND_ON_FLOOR: f32 = 0.15;
    /// Arms with no names end this part of the figure's height over the floor.
    pub const HAND_CLEARANCE: f32 = 0.03;
    /// Bones this many lengths of the leg behind the hips are a tail that balances a level back.
    pub const LONG_TAIL: f32 = 0.9;
    /// Legs with no arms are half a person if no other pair has this part of their length, they hang within this angle
    /// of straight down, and the figure's height is this part of its size.
    pub const SECOND_PAIR: f32 = 0.5;
    pub const HANGING_LEGS: f32 = 0.5;
    pub const TALLER_THAN_WIDE: f32 = 0.8;
}

/// Factors on the length of a pair of branches, as arms or as legs.
pub mod limb {
    /// The power of its share of the skin. Bulk tells a limb from a strap, but a thin arm must still beat a wide sleeve.
    pub const BULK_POWER: f32 = 0.3;
    /// A name of the kind that is sought is good evidence, though shape can outweigh it.
    pub const NAME_AGREES: f32 = 2.0;
    /// A leg's name on an arm, or an arm's on a leg, is seldom a mistake.
    pub const NAME_DISAGREES: f32 = 0.3;
    /// Wings, hair and controls come in long pairs too, and are the last resort.
    pub const ACCESSORY: f32 = 0.1;
}

/// Which pair is the legs. Heights are fractions of the body's.
pub mod legs {
    /// Legs end this near the floor, which leaves room for feet that are not under them.
    pub const MAX_CLEARANCE: f32 = 0.3;
    /// They drop at least this far, which a pair of foot controls does not.
    pub const MIN_DROP: f32 = 0.1;
    /// The part of the score that is lost for the height at which they end: the pair that stands wins.
    pub const CLEARANCE: f32 = 2.0;
}

/// Which pair is the arms. Heights are fractions of the body's.
pub mod arms {
    /// Arms start this far over the legs, and the panels of a skirt do not.
    pub const MIN_RISE: f32 = 0.08;
    /// A pair with fingers that starts over this is no legs, however far down it hangs.
    pub const HIGH: f32 = 0.7;
    /// The part of the score that is lost by starting near the crown, as twin tails of hair do.
    pub const AT_CROWN: f32 = 0.6;
    /// That loss sets in above any shoulder, and is whole at the top of the skull.
    pub const CROWN_START: f32 = 0.85;
    pub const CROWN_END: f32 = 0.95;
    /// Little but an arm ends in a fan of fingers, so this counts for more than a name.
    pub const FINGERS: f32 = 2.5;
}

/// Votes on which way the body faces. Each weight is for a cue that runs from -1 to 1.
pub mod facing {
    /// glTF has characters face +Z. Many do not, so this only breaks a tie.
    pub const CONVENTION: f32 = 0.15;
    /// A knee bends forwards, but is nearly straight in most rest poses.
    pub const KNEE: f32 = 0.3;
    /// A foot lies in front of its ankle in any pose, which makes it the best cue.
    pub const FOOT: f32 = 1.0;
    /// An elbow bends backwards, unless the arm is rolled.
    pub const ELBOW: f32 = 0.2;
    /// A thumb points forwards while the palm faces down or in.
    pub const THUMB: f32 = 0.3;
    /// For all the limbs' names together. They outvote both knees but not a foot, since mirrored rigs have them wrong.
    pub const NAMES: f32 = 0.9;
    /// Names that spell out all four limbs give way only to both feet.
    pub const WHOLE_NAMES: f32 = 1.8;
    /// A knee or an elbow this far off its limb's line, in lengths of the limb, is unmistakable.
    pub const CLEAR_BEND: f32 = 0.05;
    /// So is a foot whose middle is this far from its ankle, in lengths of the leg.
    pub const CLEAR_FOOT: f32 = 0.04;
    /// So is a thumb this far to the side, in lengths of the hand.
    pub const CLEAR_THUMB: f32 = 0.3;
    /// A total nearer to zero than this rests on one weak cue, and the artist is asked to check.
    pub const SURE: f32 = 0.5;
}

/// Which three bones of a branch are its upper joint, its lower joint and its end.
pub mod split {
    /// For the part of the branch that the two segments span. They are most of any limb.
    pub const SPAN: f32 = 4.0;
    /// The rest is a hand or a foot, so to span more earns nothing.
    pub const MAX_SPAN: f32 = 0.85;
    /// For the logarithm of the ratio of the segments, which are of like length.
    pub const IMBALANCE: f32 = 1.2;
    /// An arm does not start at the breastbone.
    pub const AT_BREASTBONE: f32 = 1.2;
    /// How near to the middle of the chest that is, in lengths of the branch.
    pub const BREASTBONE_RADIUS: f32 = 0.09;
    /// For how far down its branch a thigh starts, in lengths of the branch. A hip is at the top.
    pub const DROPPED_HIP: f32 = 3.0;
    /// For how far a skipped bone is off its segment, in lengths of the limb. High, since a bone at a bend is a joint.
    pub const SKIPPED_BEND: f32 = 12.0;
    /// The most that this costs over a named foot: an animal's leg has a hock between the knee and the foot.
    pub const SKIPPED_HOCK: f32 = 0.1;
    /// A collar bone that does not carry its arm starts within this part of the arm's length from it.
    pub const LOOSE_COLLAR: f32 = 0.6;
    /// A skipped bone well inside its segment is probably a twist bone with no such name.
    pub const SKIPPED_INSIDE: f32 = 0.2;
    /// One at the very end is probably the joint itself.
    pub const SKIPPED_AT_END: f32 = 0.7;
    /// The part of a segment after which a bone is at its end.
    pub const END_OF_SEGMENT: f32 = 0.93;
    /// The same where the segment runs to the tip of the branch, and so has the hand or the foot in it.
    pub const END_OF_BRANCH: f32 = 0.7;
    /// A limb may end where no bone is, but most have a hand or a foot.
    pub const NO_BONE: f32 = -0.6;
    /// A twist bone is no joint, whatever else its name says.
    pub const TWIST_NAME: f32 = -1.0;
    /// The joint's name settles a close call, and does not outweigh a bad shape.
    pub const NAME_AGREES: f32 = 0.8;
    /// Another joint's name counts for less, since conventions use the same words for different bones.
    pub const NAME_DISAGREES: f32 = -0.5;
    /// Scores this close are equal, so that rounding does not choose between bones at one place.
    pub const TIE: f32 = 1e-3;
}

/// The hips, the spine and the neck. Lengths are in lengths of the arm.
pub mod trunk {
    /// A bone by the legs' fork is the hips if it is at this part of the fork's distance from the hip joints.
    pub const MUCH_NEARER: f32 = 0.5;
    /// If it has their name, it may be further by this part of the spine's length.
    pub const AS_NEAR: f32 = 0.01;
    /// A spine that leans more than this, in radians, has its head in front of it and not over it.
    pub const LEANING: f32 = 0.45;
    /// A bone this far over the shoulders is a neck, though it carries the arms.
    pub const OVER_SHOULDERS: f32 = 0.08;
    /// A neck is no further aside than this part of the width of the shoulders.
    pub const CENTRAL: f32 = 0.2;
    /// A branch earns its height over the shoulders, up to that of a head, so that a banner earns no more.
    pub const HEAD_HEIGHT: f32 = 0.5;
    /// Where the arms hang from the root, it also earns its length under them, up to that of a spine.
    pub const SPINE_LENGTH: f32 = 1.0;
    /// The name of a neck or a spine outweighs any shape.
    pub const NAME: f32 = 2.0;
    /// For how far from the line of the spine it starts. What is strapped to the back starts behind that.
    pub const OFF_AXIS: f32 = 1.0;
    /// A branch that moves no skin, or is named as hair or a cape, is the last resort.
    pub const ASIDE: f32 = 3.0;
}

/// Which bone of a neck is the head, where none is named so.
pub mod head {
    /// A skull is more than this part of the arm's length, and this many times the bone under it.
    pub const SKULL: f32 = 0.27;
    pub const LONGER: f32 = 1.3;
    /// A coarse mesh gives the neck as much skin as the head, which then still has this part of both.
    pub const OVER_COARSE_NECK: f32 = 0.3;
    /// The bone under a weighted marker reaches this part as far forwards as the marker's skin does.
    pub const CHIN: f32 = 0.7;
    /// The marker is over that bone, to this sine. A bone that is further forwards is on a neck that leans.
    pub const MARKER_LEAN: f32 = 0.45;
}

/// What is a hand, and what on it is a finger.
pub mod fan {
    /// Chains fan out when two have this part of the length of the longest.
    pub const LIKE_LENGTH: f32 = 0.3;
    /// The least cosine between the ways that two fingers of a hand go.
    pub const ONE_WAY: f32 = 0.2;
    /// Chains of one bone are fingers only if each starts this part as far out as the furthest does.
    pub const LIKE_START: f32 = 0.3;
    /// With no name, they also start this part of the forearm's length from the wrist.
    pub const STUB_START: f32 = 0.15;
}

/// Which bones of a finger are its phalanges. A reach is a bone's distance from the wrist.
pub mod phalanx {
    /// A bone is in the palm if its reach is under this part of the next one's.
    pub const IN_PALM: f32 = 0.48;
    /// The same for a chain that has three phalanges without it.
    pub const SPARE_IN_PALM: f32 = 0.58;
    /// The same for a named finger that has only its three.
    pub const NAMED_IN_PALM: f32 = 0.25;
    /// Joints within this part of the chain's reach are one joint.
    pub const SAME_JOINT: f32 = 0.02;
    /// A thumb's first bone is in the wrist if it is shorter than this part of the second.
    pub const CARPAL: f32 = 0.25;
}

/// When a choice by shape is too close to pass in silence.
pub mod doubt {
    /// Another pair has this part of the score of the arms or the legs.
    pub const PAIR_SHARE: f32 = 0.8;
    /// Other joints of a limb score within this of the best, and are elsewhere by this part of its upper segment.
    pub const SPLIT_LEAD: f32 = 0.25;
    pub const SAME_PLACE: f32 = 0.1;
    /// Another branch scores within this of the neck.
    pub const NECK_LEAD: f32 = 0.1;
    /// One segment of a limb is this many times the other.
    pub const UNEVEN_SEGMENTS: f32 = 2.2;
    /// A segment on one side is this many times that on the other.
    pub const UNEVEN_SIDES: f32 = 1.2;
}

/// An animal's head.
pub mod animal {
    /// A facing that is within this cosine of an axis is that axis: the rest is the pose that it was saved in.
    pub const ON_AXIS: f32 = 0.94;
    /// A head shows the facing when it is this part of the figure's height in front of the body.
    pub const AHEAD: f32 = 0.1;
    /// For a branch with no name. A head is carried higher than a tail, forks into ears and a jaw, and is the way
    /// that the feet point or, failing that, towards +Z.
    pub const RAISED: f32 = 1.0;
    pub const FORKS: f32 = 0.5;
    pub const FEET: f32 = 1.0;
    pub const CONVENTION: f32 = 0.3;
}

/// Which chain of a hand is the thumb. How far along the hand it starts and ends each count 1 against it.
pub mod thumb {
    /// More than shape can ever give: the word has no other meaning.
    pub const NAME: f32 = 10.0;
    /// For hanging from another bone than all the rest do, which holds in any pose.
    pub const APART: f32 = 1.0;
    /// For one minus the cosine of its angle to the hand. The thumb turns furthest from the way that the hand points.
    pub const SPLAY: f32 = 2.0;
    /// A hand of fewer than five chains may have no thumb, so the best must lead by this much.
    pub const LEAD: f32 = 0.2;
}

/// Which two bones of a creature's limb are its hinge, by the length of the shorter.
pub mod hinge {
    /// The outermost pair wins if it has this much of the best pair's length, since it moves least of the limb.
    pub const NEAR_BEST: f32 = 0.7;
    /// A bone shorter than this part of the limb is of no use to IK.
    pub const MIN_BONE: f32 = 0.1;
}

/// How sure a finding is, from 0 to 1.
pub mod confidence {
    /// The file's author says so.
    pub const DECLARED: f32 = 1.0;
    /// The shape and the name agree.
    pub const NAMED: f32 = 0.9;
    /// There is only the shape.
    pub const BY_SHAPE: f32 = 0.65;
    /// There is a reason to think it wrong.
    pub const DOUBTED: f32 = 0.4;
}
