//! Expressions made from the usual sets of names: Oculus, VRChat, VRoid, MMD, Character Creator, Autodesk and ARKit.
//!
//! An expression has ways to be made, best first, with `|` between them. A way lists stems, each with its weight
//! where that is not 1. It is taken when the model has its first stem; the others are used if they are there. Other
//! spellings of a stem follow it after `/`.

use super::names::Names;
use crate::features::face::settings::{Expression, ExpressionKind, Face, ShapeWeight};

const VISEMES: [(&str, &str); 15] = [
    ("sil", "sil"),
    ("pp", "pp/vexplosive | mpbup mpbdown mpb | mouthpress:0.7 mouthrolllower:0.3 mouthrollupper:0.2"),
    ("ff", "ff/fv/vdentallip | mouthrolllower:0.7 mouthupperup:0.3 jawopen:0.05"),
    ("th", "th"),
    ("dd", "dd/tdi"),
    ("kk", "kk/kg"),
    ("ch", "ch/shch/vaffricate"),
    ("ss", "ss/s"),
    ("nn", "nn"),
    ("rr", "rr"),
    ("aa", "aa/mtha/vopen/ah/a/あ | aeaa:0.7 | jawopen/mouthopen:0.55 mouthlowerdown:0.3 mouthupperup:0.15"),
    ("ee", "ee/mthe/axe/e/eh/え | vwide:0.6 vopen:0.5 | mouthstretch:0.35 jawopen:0.28 mouthlowerdown:0.4"),
    ("ih", "ih/mthi/tdi/i/い | vwide vlipopen:0.5 | mouthstretch:0.45 jawopen:0.12 mouthlowerdown:0.4"),
    ("oh", "oh/mtho/o/お | uhoo:0.8 aoa:0.3 | vtighto:0.7 vopen:0.6 | mouthfunnel:0.6 jawopen:0.35 mouthpucker:0.25"),
    ("ou", "ou/mthu/uwu/uu/oo/u/woo/う | vtighto | mouthpucker:0.8 mouthfunnel:0.35 jawopen:0.1"),
];

/// What opens the mouth. A viseme that shuts the lips claims these from an emotion.
const OPENING: [&str; 2] = ["jawopen/mouthopen:0", "lsmileopen:0 rsmileopen:0"];

const EYES: [(&str, &str); 5] = [
    ("blink", "blink/eyeblink/eyesblink/eyeclose/eyeclosed/eyesclose/eyesclosed/まばたき | leyeclose reyeclose"),
    ("lookLeft", "look.l/eyeslook.l/eyelook.l | eyelookout.l eyelookin.r | eyellook.l eyerlook.l"),
    ("lookRight", "look.r/eyeslook.r/eyelook.r | eyelookout.r eyelookin.l | eyellook.r eyerlook.r"),
    ("lookUp", "lookup/eyeslookup/eyelookup | eyellookup eyerlookup"),
    ("lookDown", "lookdown/eyeslookdown/eyelookdown | eyellookdown eyerlookdown"),
];

/// VRM's presets for one eye.
pub const WINKS: [(&str, &str); 2] = [
    ("blinkLeft", "blink.l/eyeblink.l/eyeclose.l/eyeclosed.l/wink.l/leyeclose/ウィンク"),
    ("blinkRight", "blink.r/eyeblink.r/eyeclose.r/eyeclosed.r/wink.r/reyeclose/ウィンク右"),
];

const EMOTIONS: [(&str, &str); 5] = [
    (
        "happy",
        "mthjoy brwjoy eyejoy | happy/joy/alljoy \
        | mouthsmile/smile:0.9 cheeksquint/cheekraise/lowerlid:0.6 browouterup/browraiseouter:0.2 \
        | lsmileclose:0.7 rsmileclose:0.7 lsmileopen:0.4 rsmileopen:0.4 lsquint:0.2 rsquint:0.2 lbrowup:0.2 rbrowup:0.2 \
        | 笑い にこり にやり",
    ),
    (
        "angry",
        "mthangry brwangry eyeangry | angry/anger/allangry \
        | browdown/browdrop/browmad mouthfrown:0.5 nosesneer:0.4 eyesquint:0.4 cheeksquint:0.35 mouthpress:0.3 \
        | lbrowdown rbrowdown ldisgust:0.5 rdisgust:0.5 lsquint:0.4 rsquint:0.4 lmouthsad:0.3 rmouthsad:0.3 \
        | 怒り",
    ),
    (
        "sad",
        "mthsorrow brwsorrow eyesorrow | sad/sorrow/allsorrow \
        | mouthfrown/frown/mouthsad:0.9 browinnerup/browraiseinner eyeblink:0.2 | browsad \
        | lmouthsad:0.8 rmouthsad:0.8 lsad:0.8 rsad:0.8 leyeclose:0.15 reyeclose:0.15 | 困る",
    ),
    (
        "relaxed",
        "mthfun brwfun eyefun | relaxed/fun/allfun | mouthsmile/smile:0.4 eyeblink/blink:0.3 \
        | lsmileclose:0.35 rsmileclose:0.35 leyeclose:0.25 reyeclose:0.25",
    ),
    (
        "surprised",
        "mthsurprised brwsurprised eyesurprised | surprised/surprise/allsurprised \
        | browouterup/browraiseouter:0.9 browinnerup/browraiseinner:0.9 eyewide jawopen:0.4 \
        | lbrowup rbrowup llbrowup:0.7 rrbrowup:0.7 leyeopen:0.8 reyeopen:0.8 mouthopen:0.4 \
        | びっくり | mouthopen:0.7 eyewide",
    ),
];

/// Adds each expression that the face lacks and the names allow.
pub fn fill(face: &mut Face, names: &Names) {
    let eyes = [&EYES[..], &WINKS].concat();
    for (kind, recipes) in ExpressionKind::ALL.into_iter().zip([&EMOTIONS[..], &VISEMES, &eyes]) {
        for &(name, ways) in recipes {
            if let Some(expression) = ways.split('|').find_map(|way| make(way, names)) {
                face.table_mut(kind).entry(name.to_owned()).or_insert(expression);
            }
        }
    }
    let opening: Vec<_> = OPENING.iter().filter_map(|way| make(way, names)).flat_map(|made| made.shapes).collect();
    for (_, shut) in face.visemes.iter_mut().filter(|(name, _)| ["pp", "ff"].contains(&name.as_str())) {
        opening.iter().for_each(|entry| add(shut, entry.clone()));
    }
}

pub fn make(way: &str, names: &Names) -> Option<Expression> {
    let mut expression = Expression::default();
    for item in way.split_whitespace() {
        let (stems, weight) = item.split_once(':').unwrap_or((item, "1"));
        let found = stems.split('/').map(|stem| names.find(stem)).find(|found| !found.is_empty());
        for shape in found.unwrap_or_default() {
            let shape = names.shapes[shape].name.clone();
            add(&mut expression, ShapeWeight { shape, weight: weight.parse().ok()?, ..ShapeWeight::default() });
        }
        if expression.is_empty() {
            return None;
        }
    }
    Some(expression)
}

fn add(expression: &mut Expression, entry: ShapeWeight) {
    if expression.shapes.iter().all(|listed| listed.shape != entry.shape) {
        expression.shapes.push(entry);
    }
}
