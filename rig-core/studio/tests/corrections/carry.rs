//! Keys on a carried prop.

use glam::Vec3A;
use rigsmith_core::internal::document::{CorrectedPart as Part, CorrectionKey};
use rigsmith_core::internal::model::Role;
use rigsmith_core::{Inputs, Side, Solver};
use rigsmith_studio::project::Project;
use serde_json::json;

use super::{MM, key, keyed, moved, with_sword};
use crate::files::folder::Folder;

fn raised() -> Project {
    let key = CorrectionKey { grip: Some("held".to_owned()), ..key(Part::RightHand, 0.5, [0.0, 0.1, 0.0]) };
    keyed(&with_sword(), "idle", [key])
}

fn hand(solver: &Solver, action: &str, time: f32) -> Vec3A {
    let mut hero = solver.instance();
    assert!(hero.play(action) && hero.set_grip_weight("held", 1.0, 0.0));
    hero.update(time, &Inputs::new());
    Vec3A::from_slice(&hero.model_matrix(solver.find_bone("rightHand").unwrap()).unwrap()[12..])
}

#[test]
fn a_key_on_a_carry_moves_the_prop_in_its_clip_in_a_blend_and_in_an_export() {
    let mut project = raised();
    let blend = json!({"kind": "masked", "amount": 0.5, "inputs": [{"source": "wave"}, {"source": "idle"}], "mask": {"bones": ["spine"]}});
    project.rig.set("motion.actions.half", blend).unwrap();
    let plain = project.without_corrections().solver();
    let folder = Folder::new();
    let exported = Solver::load(&project.export(&folder.path("out")).unwrap()[0]).unwrap();
    for solver in [project.solver(), exported] {
        for (action, time, rise) in [("idle", 0.5, 0.1), ("idle", 0.9, 0.0), ("walk", 0.5, 0.0), ("half", 0.5, 0.05)] {
            let found = (hand(&solver, action, time) - hand(&plain, action, time)).y;
            assert!((found - rise).abs() < 8.0 * MM, "{action} at {time}: {found}");
        }
    }
    assert_eq!(moved(&project, "idle", 0.5, Role::Hand(Side::Right)), Vec3A::ZERO, "the clip itself is left alone");
}

#[test]
fn a_key_on_a_carry_that_is_gone_is_named() {
    let mut project = raised();
    assert_eq!(project.problems(&project.solver()), []);
    project.rig.grips.clear();
    let problem = project.problems(&project.solver()).remove(0);
    assert!(problem.path() == "corrections.idle.keys.0" && problem.message().contains("\"held\""), "{problem}");
}
