//! Auto Setup's scores, as named terms that have their [weights](super::weights) in them. `{:?}` shows any of them
//! term by term.

use std::fmt;

pub trait Score {
    /// Each term's name and what it adds or, in a product, multiplies by.
    fn terms(&self) -> impl Iterator<Item = (&'static str, f32)>;

    /// The terms taken from left to right. Another order would round differently, and could turn a tie.
    fn total(&self) -> f32;

    fn show(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_map().entries(self.terms()).entry(&"total", &self.total()).finish()
    }
}

/// Declares a score from its formula, with a field for each term.
macro_rules! score {
    ($(#[$meta:meta])* $name:ident { $first:ident $($operator:tt $term:ident)* }) => {
        $(#[$meta])*
        pub struct $name {
            pub $first: f32,
            $(pub $term: f32,)*
        }

        impl Score for $name {
            fn terms(&self) -> impl Iterator<Item = (&'static str, f32)> {
                [(stringify!($first), self.$first), $((stringify!($term), score!(@signed $operator self.$term))),*]
                    .into_iter()
            }

            fn total(&self) -> f32 {
                self.$first $($operator self.$term)*
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.show(out)
            }
        }
    };
    (@signed - $value:expr) => { -$value };
    (@signed $operator:tt $value:expr) => { $value };
}

score! {
    /// How far two sibling branches are from being mirror images.
    Unlikeness { extent + bone_lengths + depth + mass + same_side }
}

score! {
    /// How much a pair of branches is like one kind of limb, wherever it is on the body.
    LimbScore { length * bulk * name_agrees * name_disagrees * accessory }
}

score! {
    /// A pair as the legs. `limb` is the total of its [`LimbScore`].
    LegsScore { stands * limb * clearance }
}

score! {
    /// A pair as the arms. `limb` is the total of its [`LimbScore`].
    ArmsScore { over_legs * limb * under_crown * fingers }
}

score! {
    /// Above zero when the limbs that are taken for the left ones are so.
    FacingVotes {
        convention + left_knee + left_foot + right_knee + right_foot
            - left_elbow + left_thumb - right_elbow + right_thumb + names
    }
}

score! {
    /// A branch between the arms as the one that carries the head.
    NeckScore { height + name + length - off_axis - aside }
}

score! {
    /// A branch of an animal's trunk as its neck and head.
    HeadScore { raised + forks + feet + convention }
}

score! {
    /// A chain of a hand as its thumb.
    ThumbScore { name + apart + splay - start - reach }
}

score! {
    /// What it costs to pass over a bone inside a segment of a limb.
    SkipCost { bend + place }
}

/// Three bones of a branch as its upper joint, its lower joint and its end.
pub struct SplitScore {
    pub span: f32,
    pub imbalance: f32,
    pub start: f32,
    /// From the body outwards.
    pub skipped: Vec<SkipCost>,
    pub upper_name: f32,
    pub lower_name: f32,
    pub end_name: f32,
}

impl Score for SplitScore {
    fn terms(&self) -> impl Iterator<Item = (&'static str, f32)> {
        let shape = [("span", self.span), ("imbalance", -self.imbalance), ("start", -self.start)];
        let skipped = self.skipped.iter().map(|cost| ("skipped", -cost.total()));
        let names = [("upper_name", self.upper_name), ("lower_name", self.lower_name), ("end_name", self.end_name)];
        shape.into_iter().chain(skipped).chain(names)
    }

    fn total(&self) -> f32 {
        let shape = self.span - self.imbalance - self.start;
        let with_skips = self.skipped.iter().fold(shape, |score, cost| score - cost.total());
        with_skips + self.upper_name + self.lower_name + self.end_name
    }
}

impl fmt::Debug for SplitScore {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.show(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_is_shown_term_by_term() {
        let score = ThumbScore { name: 10.0, apart: 0.0, splay: 1.0, start: 0.25, reach: 0.5 };
        let shown = r#"{"name": 10.0, "apart": 0.0, "splay": 1.0, "start": -0.25, "reach": -0.5, "total": 10.25}"#;
        assert_eq!(format!("{score:?}"), shown);
    }

    #[test]
    fn the_terms_of_a_split_add_up_to_its_total() {
        let skipped = vec![SkipCost { bend: 0.03, place: 0.2 }, SkipCost { bend: 0.11, place: 0.7 }];
        let score = SplitScore {
            span: 3.4,
            imbalance: 0.1,
            start: 1.2,
            skipped,
            upper_name: 0.8,
            lower_name: -0.5,
            end_name: -0.6,
        };
        assert_eq!(score.terms().map(|(_, value)| value).sum::<f32>(), score.total());
    }
}
