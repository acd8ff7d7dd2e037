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

/// Which chain of a hand is the thumb. How far along the hand it starts and ends each count 1 against it.
pub mod thumb {
    /// More than shape can ever give: the word has no other meaning.
    pub const NAME: f32 = 10.0;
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
    /// The bone may be the other side's.
    pub const DOUBTED: f32 = 0.4;
}
