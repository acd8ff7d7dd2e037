//! What a bone's name suggests, across the conventions of Mixamo, Unreal, Rigify, Biped, Character Creator, Daz,
//! MakeHuman, VRoid, MMD and OpenXR. A name is a hint: `hip` is the pelvis in one rig and the thigh in another.

use crate::model::{Finger, Side};
use crate::solve::is_twist_name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    Hips,
    Neck,
    Head,
    Jaw,
    Eye,
    Collar,
    /// A collar bone in most rigs, the upper arm in some.
    Shoulder,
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
    Metacarpal,
    Twist,
    /// Marks where a chain ends, and moves nothing.
    Tip,
    /// An IK handle, a pole or a socket.
    Control,
    /// Hair, cloth, wings, a tail.
    Accessory,
}

/// Words that must match whole, then fragments that may stand anywhere in the name with its separators removed.
const VOCABULARY: [(Hint, &str, &str); 24] = [
    (Hint::Hips, "hips hip", "pelvis 腰 下半身"),
    (Hint::Neck, "", "neck"),
    (Hint::Head, "head 頭", ""),
    (Hint::Jaw, "jaw あご", ""),
    (Hint::Eye, "eye eyeball 左目 右目 目", "faceeye"),
    (Hint::Collar, "", "clavicle collar scapula"),
    (Hint::Shoulder, "", "shoulder 肩"),
    (Hint::UpperArm, "arm shldr 左腕 右腕 腕", "upperarm uparm armupper humerus bicep"),
    (Hint::LowerArm, "", "forearm lowerarm lowarm armlower elbow ひじ 肘"),
    (Hint::Hand, "hand", "wrist 手首"),
    (Hint::UpperLeg, "左足 右足 足", "thigh upleg upperleg legupper femur"),
    (Hint::Leg, "leg", ""),
    (Hint::LowerLeg, "shin", "calf knee lowerleg lowleg leglower ひざ 膝"),
    (Hint::Foot, "foot", "ankle 足首"),
    (Hint::Toes, "toe toes ball", "toebase つま先 足先"),
    (Hint::Finger(Finger::Thumb), "", "thumb 親指"),
    (Hint::Finger(Finger::Index), "pointer", "index 人指 人差"),
    (Hint::Finger(Finger::Middle), "mid", "middle 中指"),
    (Hint::Finger(Finger::Ring), "ring", "薬指"),
    (Hint::Finger(Finger::Little), "small", "pinky pinkie little 小指"),
    (Hint::Metacarpal, "palm", "carpal inhand"),
    (Hint::Tip, "end tip nub leaf site", "指先"),
    (Hint::Control, "ik fk mch ctrl pole target slot socket prop", "control weapon attach handslot ｉｋ"),
    (Hint::Accessory, "ear tail sec bust cape", "hair skirt wing breast ribbon cloth sleeve 髪 スカート"),
];

#[derive(Clone, Debug, Default)]
pub struct Name {
    hints: Vec<Hint>,
    pub side: Option<Side>,
}

impl Name {
    pub fn new(name: &str) -> Self {
        let words = words(name);
        let joined = words.concat();
        let matches = |&&(_, whole, fragments): &&(Hint, &str, &str)| {
            whole.split_whitespace().any(|word| words.iter().any(|found| found == word))
                || fragments.split_whitespace().any(|fragment| joined.contains(fragment))
        };
        let mut hints: Vec<Hint> = VOCABULARY.iter().filter(matches).map(|entry| entry.0).collect();
        if joined.contains('首') && !joined.contains("手首") && !joined.contains("足首") {
            hints.push(Hint::Neck);
        }
        if is_twist_name(name) {
            hints.push(Hint::Twist);
        }
        // The longer reading wins: `lower_arm` is no upper arm, and `LeftHandIndex1` no hand.
        let has = |hint| hints.contains(&hint);
        let is_finger = hints.iter().any(|hint| matches!(hint, Hint::Finger(_))) || joined.contains("finger");
        let is_lid = ["lid", "brow", "blink", "lash"].iter().any(|part| joined.contains(part));
        let overruled = [
            (Hint::UpperArm, has(Hint::LowerArm)),
            (Hint::Leg, has(Hint::UpperLeg) || has(Hint::LowerLeg)),
            (Hint::Hand, is_finger),
            (Hint::Eye, is_lid),
        ];
        hints.retain(|&hint| !overruled.contains(&(hint, true)));
        let says = |word: &str, letter: &str, kanji: char| {
            joined.contains(kanji) || words.iter().any(|found| found == letter || found.starts_with(word))
        };
        let side = match (says("left", "l", '左'), says("right", "r", '右')) {
            (true, false) => Some(Side::Left),
            (false, true) => Some(Side::Right),
            _ => None,
        };
        Self { hints, side }
    }

    /// Records what the shape shows and the name does not.
    pub fn add(&mut self, hint: Hint) {
        self.hints.push(hint);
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
fn words(name: &str) -> Vec<String> {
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
    words.retain(|word| !word.is_empty());
    words
}
