//! What is wrong in every frame: a stored grip that no longer fits, and what Auto Setup or the search is unsure of.

use rigsmith_core::internal::grip::HandPose;
use rigsmith_core::internal::model::Sided;

use super::finding::{Finding, Flaw};
use crate::project::Project;

/// How deep skin may be in a prop, in thousandths of a metre on an adult's hand.
const GRIP_LIMIT: f32 = 2.0;

pub fn findings(project: &Project) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (name, grip) in &project.rig.grips {
        let second = grip.second_hand.as_ref().map(|hand| (grip.hand.other(), HandPose::Power, hand));
        for (side, gesture, stored) in [(grip.hand, grip.gesture, &grip.hold)].into_iter().chain(second) {
            let Ok(fitter) = project.fitter(&grip.posable, side, gesture, None) else { continue };
            let hand = &fitter.hand;
            let fit = fitter.judge(&hand.socket_of(stored), &hand.shape_of(&stored.angles, &hand.rest_shape()));
            let (subject, path) = (format!("The {} hand of \"{name}\"", side.name()), format!("grips.{name}"));
            if fit.sink > GRIP_LIMIT * hand.millimetre() {
                let millimetres = 1000.0 * fit.sink * project.metres_per_unit();
                findings.push(Finding { millimetres, ..Finding::standing(Flaw::GripOverlaps, subject, path.clone()) });
            }
            for doubt in if side == grip.hand { fitter.doubts(&fit) } else { Vec::new() } {
                findings.push(Finding::standing(
                    Flaw::Doubtful,
                    format!("the grip \"{name}\", as {doubt}"),
                    path.clone(),
                ));
            }
        }
    }
    for doubt in project.doubts() {
        let subject = format!("\"{}\" as the {}", doubt.bone, doubt.role.label());
        findings.push(Finding::standing(Flaw::Doubtful, subject, format!("humanoid.{}", doubt.role.name())));
    }
    findings
}
