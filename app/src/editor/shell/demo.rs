//! The scene that the editor opens on when it is given no file.

use glam::{Quat, Vec3A};
use rigsmith_assets::TABLE_HEIGHT;
use rigsmith_core::internal::document::{GroundKind, MANNEQUIN, SavedCamera, Scene};
use rigsmith_studio::project::{KeepGoing, Project};

use crate::builtin::library;
use crate::editor::session::staging::surface;
use crate::grip_batch;

/// The mannequin with a hand on a table, a mug in the other and a foot on a ramp, following a look target.
pub fn demo_project(keep_going: KeepGoing) -> anyhow::Result<Project> {
    let (mut project, _) = Project::import(MANNEQUIN, library())?;
    grip_batch::run(
        &mut project,
        &[grip_batch::Request { prop: "builtin:mug".to_owned(), ..grip_batch::Request::default() }],
        keep_going,
    );
    let rig = &mut project.rig;
    rig.hold.enabled = true;
    rig.hold.left_hand.weight = 1.0;
    rig.hold.right_hand.weight = 1.0;
    rig.contact.feet.enabled = true;
    rig.motion.texture.enabled = true;
    rig.scene = Scene {
        clip: Some("at-table".to_owned()),
        look_at: Some([-0.42, 1.58, 0.8]),
        // From nearly in front, so that the table hides nothing.
        camera: Some(SavedCamera {
            target: [0.1, 0.9, 0.15],
            yaw: 12.0,
            pitch: 13.0,
            distance: 3.9,
            ..SavedCamera::default()
        }),
        grips: rig.grips.keys().cloned().collect(),
        surfaces: vec![
            surface(GroundKind::Floor, Vec3A::ZERO, Quat::IDENTITY, [1.0; 3]),
            surface(GroundKind::Table, Vec3A::new(0.56, 0.0, 0.15), Quat::IDENTITY, [0.62, TABLE_HEIGHT, 0.62]),
            surface(GroundKind::Ramp, Vec3A::new(-0.2, 0.0, 0.16), Quat::IDENTITY, [0.34, 0.2, 0.72]),
        ],
        ..Scene::default()
    };
    Ok(project)
}
