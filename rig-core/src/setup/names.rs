//! What a bone's name suggests, across the conventions of Mixamo, Unreal, Rigify, Biped, Character Creator, Daz,
//! MakeHuman, VRoid, MMD, OpenXR and motion capture. A name is a hint: `hip` is the pelvis in one rig and the thigh in another.

use crate::model::{Finger, Side};
use crate::solve::is_twist_name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    Hips,
    Spine,
    Neck,
    Head,
    Jaw,
    Eye,
    Collar,
    /// A collar bone in most rigs, the upper arm in some.
    Shoulder,
    /// The upper arm in Mixamo, any bone of the arm in simple rigs.
    Arm,
    UpperArm,
    LowerArm,
    Hand,
    UpperLeg,
    /// The shin in Mixamo, the whole leg in simple rigs.
    Leg,
    LowerLeg,
    Foot,
    Toes,
    Finger(Finger),
    /// A finger, with no word for which.
    Digit,
    Metacarpal,
    Twist,
    /// Shares a joint's turn, or mends the skin round it.
    Helper,
    /// Marks where a chain ends, and moves nothing.
    Tip,
    /// An IK handle, a pole or a socket.
    Control,
    /// Hair, cloth, wings, a tail.
    Accessory,
}

/// The words for one hint, each list with spaces between.
struct Entry {
    hint: Hint,
    /// These must match a whole word of the name.
    words: &'static str,
    /// These may stand anywhere in the name, once its separators are removed.
    fragments: &'static str,
}

const fn entry(hint: Hint, words: &'static str, fragments: &'static str) -> Entry {
    Entry { hint, words, fragments }
}

const VOCABULARY: &[Entry] = &[
    entry(Hint::Hips, "hips hip bassin cadera becken", "pelvis 腰 下半身"),
    entry(Hint::Spine, "", "spine chest torso abdomen waist 上半身"),
    entry(Hint::Neck, "cou cuello hals", "neck"),
    entry(Hint::Head, "head tete tête cabeza kopf 頭", ""),
    entry(Hint::Jaw, "jaw あご", ""),
    entry(Hint::Eye, "eye eyeball 左目 右目 目", "faceeye"),
    entry(Hint::Collar, "clav", "clavic collar scapula"),
    entry(Hint::Shoulder, "hombro schulter", "shoulder epaule épaule 肩"),
    entry(Hint::Arm, "arm bras brazo", ""),
    entry(Hint::UpperArm, "shldr 左腕 右腕 腕", "upperarm uparm armup humerus bicep oberarm"),
    entry(
        Hint::LowerArm,
        "radius ulna coude codo",
        "forearm lowerarm lowarm armlow elbow unterarm avantbras antebrazo ひじ 肘",
    ),
    entry(Hint::Hand, "hand mano", "wrist poignet 手首"),
    entry(Hint::UpperLeg, "muslo 左足 右足 足", "thigh upleg upperleg legup femur cuisse oberschenkel"),
    entry(Hint::Leg, "leg jambe pierna bein", ""),
    entry(Hint::LowerLeg, "shin genou", "calf knee lowerleg lowleg leglow tibia rodilla unterschenkel ひざ 膝"),
    entry(Hint::Foot, "foot hoof pied fuss fuß", "ankle 足首"),
    entry(Hint::Toes, "toe toes ball", "toebase つま先 足先"),
    entry(Hint::Finger(Finger::Thumb), "pouce pulgar daumen", "thumb 親指"),
    entry(Hint::Finger(Finger::Index), "pointer", "index 人指 人差"),
    entry(Hint::Finger(Finger::Middle), "mid", "middle 中指"),
    entry(Hint::Finger(Finger::Ring), "ring", "薬指"),
    entry(Hint::Finger(Finger::Little), "small", "pinky pinkie little 小指"),
    entry(Hint::Digit, "", "finger digit"),
    entry(Hint::Metacarpal, "palm meta", "carpal inhand"),
    entry(Hint::Helper, "share helper hlp aux part dummy jiggle", "corrective sharebone"),
    entry(Hint::Tip, "end tip nub leaf site endsite null marker", "指先"),
    entry(Hint::Control, "ik fk mch ctrl pole target slot socket prop effector", "control weapon attach handslot ｉｋ"),
    entry(Hint::Accessory, "ear tail sec bust cape", "hair skirt wing breast ribbon cloth sleeve 髪 スカート"),
];

const LEFT_WORDS: &str = "left l lf lft gauche izq izquierda izquierdo links";
const RIGHT_WORDS: &str = "right r rt rgt droit droite der derecha derecho rechts";

/// Parts that motion capture writes with the letter of their side and no break: `lhand`, `rtibia`.
const SIDED_PARTS: &str = "clavicle collar shoulder shldr humerus arm elbow radius forearm wrist hand fingers thumb \
                           hipjoint hip femur thigh leg knee tibia shin ankle foot toe toes";

/// A bone with one of these names fills no role, whatever else its name says.
pub const ASIDE: [Hint; 5] = [Hint::Twist, Hint::Helper, Hint::Tip, Hint::Control, Hint::Accessory];

#[derive(Clone, Debug, Default)]
pub struct Name {
    hints: Vec<Hint>,
    pub side: Option<Side>,
    pub word_count: usize,
}

impl Name {
    pub fn new(name: &str) -> Self {
        let words = words(name);
        let joined = words.concat();
        let matches = |entry: &&Entry| {
            entry.words.split_whitespace().any(|word| words.iter().any(|found| found == word))
                || entry.fragments.split_whitespace().any(|fragment| joined.contains(fragment))
        };
        let mut hints: Vec<Hint> = VOCABULARY.iter().filter(matches).map(|entry| entry.hint).collect();
        if joined.contains('首') && !joined.contains("手首") && !joined.contains("足首") {
            hints.push(Hint::Neck);
        }
        if is_twist_name(name) {
            hints.push(Hint::Twist);
        }
        // The longer reading wins: `lower_arm` is no upper arm, and `LeftHandIndex1` no hand.
        let has = |hint| hints.contains(&hint);
        let is_finger = hints.iter().any(|hint| matches!(hint, Hint::Finger(_) | Hint::Digit));
        let is_lid = ["lid", "brow", "blink", "lash"].iter().any(|part| joined.contains(part));
        let overruled = [
            (Hint::UpperArm, has(Hint::LowerArm)),
            (
                Hint::Arm,
                has(Hint::UpperArm) || has(Hint::LowerArm) || has(Hint::Hand) || has(Hint::Shoulder) || is_finger,
            ),
            (Hint::Leg, has(Hint::UpperLeg) || has(Hint::LowerLeg) || has(Hint::Foot) || has(Hint::Toes)),
            (Hint::Foot, has(Hint::Toes)),
            (Hint::Head, has(Hint::Neck) || has(Hint::Jaw) || has(Hint::Eye)),
            (Hint::Hand, is_finger || has(Hint::LowerArm)),
            (Hint::Finger(Finger::Ring), has(Hint::Finger(Finger::Little))),
            (Hint::Eye, is_lid),
        ];
        hints.retain(|&hint| !overruled.contains(&(hint, true)));
        let says = |side_words: &str, kanji: char| {
            joined.contains(kanji) || side_words.split_whitespace().any(|word| words.iter().any(|found| found == word))
        };
        let side = match (says(LEFT_WORDS, '左'), says(RIGHT_WORDS, '右')) {
            (true, false) => Some(Side::Left),
            (false, true) => Some(Side::Right),
            _ => None,
        };
        Self { hints, side, word_count: words.len() }
    }

    /// Records what the shape shows and the name does not.
    pub fn add(&mut self, hint: Hint) {
        self.hints.push(hint);
    }

    pub fn remove(&mut self, hint: Hint) {
        self.hints.retain(|&known| known != hint);
    }

    pub fn has(&self, hint: Hint) -> bool {
        self.hints.contains(&hint)
    }

    pub fn has_any(&self, hints: &[Hint]) -> bool {
        hints.iter().any(|&hint| self.has(hint))
    }

    pub fn finger(&self) -> Option<Finger> {
        self.hints.iter().find_map(|hint| if let Hint::Finger(finger) = hint { Some(*finger) } else { None })
    }
}

/// The name's words in lower case, without its namespace or its numbers.
pub fn words(name: &str) -> Vec<String> {
    // FBX writes a character that it does not allow as FBXASC and three digits.
    let name = name.rsplit([':', '|']).next().unwrap_or(name).replace("FBXASC", "_");
    let letters: Vec<char> = name.chars().collect();
    let mut words = vec![String::new()];
    for (index, &letter) in letters.iter().enumerate() {
        let after_lower = index > 0 && letters[index - 1].is_lowercase();
        let before_lower = letters.get(index + 1).is_some_and(|next| next.is_lowercase());
        if !letter.is_alphabetic() || (letter.is_uppercase() && (after_lower || before_lower)) {
            words.push(String::new());
        }
        if letter.is_alphabetic()
            && let Some(word) = words.last_mut()
        {
            word.extend(letter.to_lowercase());
        }
    }
    words.iter().flat_map(|word| side_and_rest(word)).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// Splits a side from the front of a word that it is written into. The first part is empty where there is none.
fn side_and_rest(word: &str) -> [&str; 2] {
    let is_part = |rest: &&str| SIDED_PARTS.split_whitespace().any(|part| part == *rest);
    let after_word = word.strip_prefix("left").or(word.strip_prefix("right"));
    let rest = after_word.or(word.strip_prefix(['l', 'r']).filter(is_part)).unwrap_or(word);
    [&word[..word.len() - rest.len()], rest]
}
