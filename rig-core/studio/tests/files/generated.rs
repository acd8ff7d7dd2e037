//! Auto Setup on thousands of figures that it was not fitted to.

use rayon::prelude::{IntoParallelIterator, ParallelIterator};
use rigsmith_core::internal::model::Role;

use super::body::Body;
use super::generator::generate;
use super::mistakes::{Marks, mark};

struct Marked {
    /// The figure's number and traits.
    title: String,
    marks: Marks,
}

impl Marked {
    fn wrong_main_roles(&self) -> impl Iterator<Item = &super::mistakes::Mistake> {
        self.marks.mistakes.iter().filter(|mistake| Role::main().any(|role| role == mistake.role))
    }

    fn is_silently_wrong(&self) -> bool {
        self.wrong_main_roles().any(|mistake| mistake.is_silent)
    }
}

fn marked(count: u64, strip: fn(Body) -> Body) -> Vec<Marked> {
    let figure = |number: u64| {
        let generated = generate(number);
        Marked {
            title: format!("{number} {:?}", generated.traits),
            marks: mark(&strip(generated.body.clone()), &generated.body),
        }
    };
    (0..count).into_par_iter().map(figure).collect()
}

fn assert_at_most(most: usize, all: &[Marked], is_bad: impl Fn(&Marked) -> bool) {
    let words = |figure: &Marked| {
        let mistake = figure.marks.mistakes.first().map(|mistake| &mistake.words);
        format!("{}: {mistake:?} {:?}", figure.title, figure.marks.doubts.first())
    };
    let bad: Vec<String> = all.iter().filter(|figure| is_bad(figure)).map(words).collect();
    assert!(bad.len() <= most, "{} of {}:\n{}", bad.len(), all.len(), bad.join("\n"));
}

#[test]
fn with_names_and_skin_every_role_is_right_and_none_is_doubted() {
    assert_at_most(0, &marked(2000, |body| body), |figure| {
        !figure.marks.mistakes.is_empty() || !figure.marks.doubts.is_empty()
    });
}

#[test]
fn with_names_and_no_skin_every_role_is_right() {
    assert_at_most(0, &marked(1000, Body::skinless), |figure| !figure.marks.mistakes.is_empty());
}

/// Some of these cannot be told by shape: a hunched figure with no fingers is as much an animal.
#[test]
fn with_skin_and_no_names_few_main_roles_are_wrong_and_fewer_in_silence() {
    let all = marked(1000, Body::nameless);
    assert_at_most(20, &all, |figure| figure.wrong_main_roles().next().is_some());
    assert_at_most(5, &all, Marked::is_silently_wrong);
}

/// A control rig is then as good as the skeleton, and a long neck has no head that stands out.
#[test]
fn with_neither_a_wrong_main_role_is_nearly_always_doubted() {
    assert_at_most(10, &marked(1000, |body| body.nameless().skinless()), Marked::is_silently_wrong);
}
