//! Matches shapes by name, with case, separators, prefixes and the spelling of the side folded away.

use std::collections::HashMap;

use crate::features::face::settings::Region;
use crate::model::{Shape, Side};

/// Words that exporters put before a name, and after it.
const PREFIXES: &str = "v t vrc vis viseme fcl face blendshape bs morph shape key expr expression ak aa vi";
const SUFFIXES: &str = "h both";

/// How the words that give a region start. The first word that has one decides.
const PARTS: [(Region, &str); 4] = [
    (Region::Lower, "mouth mth jaw lip tongue teeth chin viseme"),
    (Region::Mid, "cheek nose nostril"),
    (Region::Upper, "brow brw eye lid blink wink"),
    (Region::None, "hide toggle"),
];

struct Folded {
    words: Vec<String>,
    side: Option<Side>,
}

pub struct Names<'a> {
    pub shapes: &'a [Shape],
    folded: Vec<Folded>,
    /// For each stem, the shapes that can be read as it, best first.
    stems: HashMap<String, Vec<Reading>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Reading {
    /// How many words are dropped from the shape's name to leave the stem.
    dropped: usize,
    shape: usize,
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn side_of(word: &str) -> Option<Side> {
    match word {
        "l" | "left" => Some(Side::Left),
        "r" | "right" => Some(Side::Right),
        _ => None,
    }
}

impl Folded {
    fn new(name: &str) -> Self {
        // `blendShape1.jawOpen` has a namespace, and `blink.L` has not.
        let mut pieces = name.rsplit(['.', ':', '|']);
        let last = pieces.next().unwrap_or_default();
        let name = match side_of(&last.to_lowercase()).and(pieces.next()) {
            Some(before) => format!("{before} {last}"),
            None => last.to_owned(),
        };
        let mut spaced = String::new();
        for (letter, before) in name.chars().zip(std::iter::once(' ').chain(name.chars())) {
            if letter.is_uppercase() && before.is_lowercase() {
                spaced.push(' ');
            }
            spaced.extend(letter.to_lowercase());
        }
        let words = spaced.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        let mut words: Vec<String> = words.map(str::to_owned).collect();
        let has_more = words.len() > 1;
        words.pop_if(|word| has_more && is_among(SUFFIXES, word));
        let side = if words.len() > 1 {
            [words.len() - 1, 0].into_iter().find(|&place| side_of(&words[place]).is_some())
        } else {
            None
        };
        Self { side: side.and_then(|place| side_of(&words.remove(place))), words }
    }

    /// Two words say enough after any prefix. One alone must follow a known prefix: `Hair_A` is no vowel.
    fn stems(&self) -> impl Iterator<Item = (String, usize)> {
        let is_prefix =
            |word: &String| is_among(PREFIXES, word) || word.contains(|letter: char| letter.is_ascii_digit());
        (0..self.words.len())
            .filter(move |&dropped| dropped + 1 < self.words.len() || self.words[..dropped].iter().all(is_prefix))
            .map(|dropped| (self.words[dropped..].concat(), dropped))
    }
}

impl<'a> Names<'a> {
    pub fn new(shapes: &'a [Shape]) -> Self {
        let folded: Vec<Folded> = shapes.iter().map(|shape| Folded::new(&shape.name)).collect();
        let mut stems = HashMap::<String, Vec<_>>::new();
        for (shape, name) in folded.iter().enumerate() {
            name.stems().for_each(|(stem, dropped)| stems.entry(stem).or_default().push(Reading { dropped, shape }));
        }
        stems.values_mut().for_each(|found| found.sort_unstable());
        Self { shapes, folded, stems }
    }

    /// The shapes with a stem, such as `mouthsmile` or, for one side, `eyelookin.l`. Each mesh gives its best match
    /// for both sides together or, if it has none, for each side.
    pub fn find(&self, stem: &str) -> Vec<usize> {
        let (stem, side) = stem.split_once('.').map_or((stem, None), |(stem, side)| (stem, side_of(side)));
        let all = self.stems.get(stem).into_iter().flatten().map(|reading| reading.shape);
        let mut all: Vec<usize> = all.filter(|&shape| side.is_none() || self.folded[shape].side == side).collect();
        all.sort_by_key(|&shape| self.folded[shape].side.is_some());
        let mut found: Vec<usize> = Vec::new();
        for shape in all {
            let covers = |&other: &usize| {
                self.shapes[other].mesh == self.shapes[shape].mesh
                    && self.folded[other].side.is_none_or(|side| Some(side) == self.folded[shape].side)
            };
            if !found.iter().any(covers) {
                found.push(shape);
            }
        }
        found.sort_unstable();
        found
    }

    /// The region that a shape's name gives.
    pub fn region(&self, shape: usize) -> Option<Region> {
        let words = &self.folded[shape].words;
        if words.windows(2).any(|pair| pair == ["fcl", "all"]) {
            return Some(Region::Whole);
        }
        let part = |word: &String| PARTS.iter().find(|part| part.1.split(' ').any(|start| word.starts_with(start)));
        words.iter().find_map(part).map(|part| part.0)
    }

    /// Whether a text is a shape's own name, but for its spelling.
    pub fn is_called(&self, shape: usize, text: &str) -> bool {
        let name = &self.folded[shape];
        let other = Folded::new(text);
        name.side == other.side && name.stems().any(|(stem, _)| stem == other.words.concat())
    }
}
