//! Guesses visemes from spelling.

use super::slots::{SILENCE, viseme_slot};
use super::speech::Cue;

const VOWEL_SECONDS: f32 = 0.13;
const CONSONANT_SECONDS: f32 = 0.08;
const COMMA_SECONDS: f32 = 0.2;
const STOP_SECONDS: f32 = 0.35;
const VOWELS: [&str; 5] = ["aa", "ee", "ih", "oh", "ou"];

/// Visemes, and the spellings that give them. The longest spelling that fits is taken.
const SOUNDS: [(&[&str], &str); 19] = [
    (&[], "h gh ' ’"),
    (&["pp"], "p b m"),
    (&["ff"], "f v ph"),
    (&["th"], "th"),
    (&["dd"], "t d"),
    (&["kk"], "k c g q ck ng"),
    (&["kk", "ss"], "x"),
    (&["ch"], "ch sh j tch"),
    (&["ss"], "s z ç ß"),
    (&["nn"], "n l ñ kn"),
    (&["rr"], "r wr"),
    (&["aa"], "a á à â ä å ã"),
    (&["aa", "ih"], "igh"),
    (&["aa", "ou"], "ou"),
    (&["ee"], "e é è ê ai ay"),
    (&["ih"], "i y í ì î ï ee ea ie"),
    (&["oh"], "o ó ò ô ö ø õ oa au aw"),
    (&["oh", "ou"], "ow"),
    (&["ou"], "u w ú ù û ü oo ew wh"),
];

pub fn cues(line: &str) -> Vec<Cue> {
    let mut cues = Vec::<Cue>::new();
    let mut time = 0.0;
    let mut say = |viseme: &str, seconds: f32| {
        let slot = viseme_slot(viseme).unwrap_or(SILENCE);
        // A doubled letter is one sound, and silence starts no line.
        if cues.last().map_or(SILENCE, |cue| cue.slot) != slot {
            cues.push(Cue { time, slot });
            time += seconds;
        }
    };
    let line = line.to_lowercase();
    for mut rest in line.split_whitespace() {
        let mut has_vowel = false;
        while let Some(letter) = rest.chars().next() {
            let spellings = SOUNDS.iter().flat_map(|(sound, all)| all.split(' ').map(move |one| (*sound, one)));
            let known = spellings.filter(|(_, one)| rest.starts_with(one)).max_by_key(|(_, one)| one.len());
            rest = &rest[known.map_or(letter.len_utf8(), |(_, one)| one.len())..];
            match known {
                Some((_, "e")) if has_vowel && !rest.starts_with(char::is_alphabetic) => {}
                Some((sound, _)) => sound.iter().for_each(|viseme| {
                    has_vowel |= VOWELS.contains(viseme);
                    say(viseme, if VOWELS.contains(viseme) { VOWEL_SECONDS } else { CONSONANT_SECONDS });
                }),
                // A digit, or a letter of another script: some syllable, so that the mouth keeps time.
                None if letter.is_alphanumeric() => {
                    say("dd", CONSONANT_SECONDS);
                    say(VOWELS[letter as usize % VOWELS.len()], VOWEL_SECONDS);
                }
                None if ".!?…。！？".contains(letter) => say("sil", STOP_SECONDS),
                None if ",;:—、，".contains(letter) => say("sil", COMMA_SECONDS),
                None => {}
            }
        }
    }
    say("sil", 0.0);
    cues
}
