//! A scene in which the hold can be seen working.

use rigsmith_core::Side;
use rigsmith_core::internal::document::{GroundKind, Scene};
use rigsmith_core::internal::model::Role;
use rigsmith_studio::project::Project;
use rigsmith_studio::scene::Preview;

use crate::editor::session::staging::{Body, look_target, own_or_borrowed, take_down};

/// Seats the character at a desk with both hands held.
pub fn desk(project: &mut Project) -> anyhow::Result<String> {
    let hold = &mut project.rig.hold;
    hold.enabled = true;
    hold.left_hand.weight = 1.0;
    hold.right_hand.weight = 1.0;
    project.rig.scene.look_at = Some(look_target(project, None));
    let Some(clip) = own_or_borrowed(project, "sit-at-desk") else { return Ok(String::new()) };
    take_down(project);
    let body = Body::of(project);
    let scene = Scene { clip: Some(clip), ..Scene::default() };
    let preview = Preview::new(project, &project.solver(), &scene)?;
    let local = |role| {
        Some(body.frame.inverse() * (preview.pose().position(project.roles().get(role)?) - body.origin) / body.leg)
    };
    let mut surfaces = vec![body.floor()];
    if let Some((hand, hip)) = local(Role::Hand(Side::Left)).zip(local(Role::UpperLeg(Side::Left))) {
        let top = hand.y - project.rig.contact.hands.bottom / body.leg;
        surfaces.push(body.surface(GroundKind::Table, [0.0, 0.0, hand.z + 0.16], [1.5, top, 0.72]));
        surfaces.push(body.surface(GroundKind::Table, [0.0, 0.0, hip.z + 0.04], [0.5, hip.y - 0.11, 0.46]));
    }
    project.rig.scene = Scene { surfaces, look_at: Some(look_target(project, Some(&preview))), ..scene };
    Ok("The look sweeps from side to side. Change Solver Mode to compare.".to_owned())
}
