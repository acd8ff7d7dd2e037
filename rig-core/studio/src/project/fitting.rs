//! What keeping a borrowed clip's contacts could not do, as warnings of the rig.

use rigsmith_core::internal::document::{BodyPart, Choice, ClipContact, ClipSource, Support, rig_warning};
use rigsmith_core::internal::model::Role;
use rigsmith_core::{Problem, ProblemKind};

use super::open::Project;

/// In words: `Left hand on hips`.
pub fn contact_label(contact: &ClipContact) -> String {
    format!("{} on {}", contact.part.label(), contact.on.label().to_lowercase())
}

/// What a part of the body can rest on.
pub fn supports_of(part: BodyPart) -> &'static [Support] {
    if matches!(part, BodyPart::LeftHand | BodyPart::RightHand) {
        Support::ALL
    } else {
        &[Support::Floor, Support::Place]
    }
}

impl Project {
    pub(super) fn problems_of_fitting(&self, name: &str, source: &ClipSource) -> Vec<Problem> {
        let mut problems = Vec::new();
        let mut warn = |kind: ProblemKind, key: &str, message: String| {
            problems.push(rig_warning(kind, format!("clips.{name}.{key}"), message, None));
        };
        for role in source.reference_turns.keys().filter(|role| Role::from_name(role).is_none()) {
            warn(
                ProblemKind::Missing,
                "referenceTurns",
                format!("\"{role}\" is no role. Spell it as in leftUpperArm."),
            );
        }
        for contact in source.contacts.iter().flatten() {
            let label = contact_label(contact);
            if !supports_of(contact.part).contains(&contact.on) {
                warn(
                    ProblemKind::NoEffect,
                    "contacts",
                    format!("{label}: only a hand can rest on the body. Delete it."),
                );
            } else if contact.to < contact.from {
                warn(ProblemKind::OutOfRange, "contacts", format!("{label} ends before it starts. Swap its times."));
            }
        }
        let Some(fitted) = self.fitted(name) else { return problems };
        let misses = &fitted.contacts.misses;
        if let Some(worst) = misses.iter().max_by(|a, b| a.distance.total_cmp(&b.distance)) {
            let millimetres = 1000.0 * worst.distance * self.metres_per_unit();
            let others =
                if misses.len() > 1 { format!(" So are {} other contacts.", misses.len() - 1) } else { String::new() };
            let message = format!(
                "{} is out of this body's reach, by {millimetres:.0} mm at {:.2} s of the take.{others} If that shows, trim \
                 or delete it on the timeline in Setup.",
                contact_label(&worst.contact),
                worst.time
            );
            warn(ProblemKind::Limit, "contacts", message);
        }
        problems
    }
}
