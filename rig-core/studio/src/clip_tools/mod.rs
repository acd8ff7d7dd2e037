//! The clip tools. Each makes a new clip from another.
//!
//! A take is [`trimmed`] before it is retargeted. [`with_root_motion`] and [`edited`] work on the character's own skeleton.

mod body;
mod close_loop;
mod defects;
mod keys;
mod mirror;
mod opposites;
mod path;
mod timing;
mod travel;

use rigsmith_core::internal::document::{ClipEdit, ClipTravel, Fix, rig_warning};
use rigsmith_core::internal::model::Clip;
use rigsmith_core::{Problem, ProblemKind};

use self::body::Body;
pub use self::body::has_root_bone;
pub use self::defects::{has_bad_keys, has_motion, is_still, repairs_of};
pub(crate) use self::keys::{as_linear, track_of, with_tracks};
pub use self::keys::{linear_key_times, renamed};
pub(crate) use self::mirror::{mirrored, opposites};
pub use self::timing::{SHORTEST_SECONDS, SPEEDS, Span, speed_of, trimmed};
pub use self::travel::with_root_motion;
use crate::retarget::Figure;

/// How many bones a warning names.
const MAX_NAMED_BONES: usize = 5;

/// The clip with every edit but the trim.
pub fn edited(figure: Figure, mut clip: Clip, edit: &ClipEdit) -> Clip {
    if edit.mirror {
        clip = mirrored(figure, &clip);
    }
    if let Some(body) = Body::of(figure) {
        clip = match edit.travel {
            ClipTravel::Keep => clip,
            ClipTravel::InPlace => travel::in_place(&body, &clip),
            ClipTravel::Root => travel::on_root(&body, clip),
        };
    }
    if edit.close_loop > 0.0 {
        let body = if edit.travel == ClipTravel::InPlace { None } else { Body::of(figure) };
        clip = close_loop::closed(&clip, edit.close_loop, body.as_ref());
    }
    timing::at_speed(clip, speed_of(edit))
}

/// What of an edit is cut short or does nothing. `path` is the edit's in the rig, and `result` the clip that it gave.
pub fn warnings(figure: Figure, take: &Clip, result: &Clip, edit: &ClipEdit, path: &str) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut warn = |kind: ProblemKind, key: &str, message: String, fix: Option<Fix>| {
        problems.push(rig_warning(kind, format!("{path}.{key}"), message, fix));
    };
    if edit.start < 0.0 {
        warn(ProblemKind::OutOfRange, "start", "A take starts at 0 s, so that is used.".to_owned(), Some(Fix::Reset));
    }
    if edit.end.is_some_and(|end| end > take.duration + SHORTEST_SECONDS) {
        let message = format!("The take ends at {:.2} s, so that is used.", take.duration);
        warn(ProblemKind::OutOfRange, "end", message, Some(Fix::Reset));
    }
    if edit.close_loop < 0.0 {
        let message = "A loop is closed over a time above 0 s, so this one stays open.".to_owned();
        warn(ProblemKind::OutOfRange, "closeLoop", message, Some(Fix::Reset));
    }
    if !SPEEDS.contains(&edit.speed) {
        let message = format!("Speed goes from {} to {}, so {} is used.", SPEEDS.start(), SPEEDS.end(), speed_of(edit));
        warn(ProblemKind::OutOfRange, "speed", message, Some(Fix::Reset));
    }
    if edit.travel == ClipTravel::Root && Body::of(figure).is_none_or(|body| body.root.is_none()) {
        let message = "The character has no node on the floor above its hips, so the travel stays where it is. \
                       Give it a root bone.";
        warn(ProblemKind::NoEffect, "travel", message.to_owned(), Some(Fix::Reset));
    }
    let left_out = if edit.mirror { mirror::left_out(figure, result) } else { Vec::new() };
    if !left_out.is_empty() {
        let skeleton = &figure.character.skeleton;
        let mut names: Vec<String> =
            left_out.iter().take(MAX_NAMED_BONES).map(|&joint| skeleton.label(joint)).collect();
        if left_out.len() > MAX_NAMED_BONES {
            names.push(format!("{} more", left_out.len() - MAX_NAMED_BONES));
        }
        let message = format!("These have no bone on the other side, and keep their own keys: {}.", names.join(", "));
        warn(ProblemKind::NoEffect, "mirror", message, None);
    }
    problems
}
