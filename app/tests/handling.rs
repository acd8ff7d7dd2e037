//! Handling a prop in the editor, and seeing and posing the hand in the Poser.

use glam::Vec3A;
use rigsmith::hand_view::HandView;
use rigsmith::picture::Shot;
use rigsmith_core::internal::document::{MANNEQUIN, Scene};
use rigsmith_core::internal::model::SIDES;
use rigsmith_core::{Finger, PropLocation, Side};
use rigsmith_studio::project::{Library, Project};
use rigsmith_studio::scene::Preview;

use crate::driver::Driver;

#[test]
fn a_staged_prop_is_handled_with_no_problem_and_the_poser_still_has_it_in_the_hand() {
    let mut editor = Driver::new();
    editor.click("Motion");
    editor.click("Handle a Prop");
    editor.click("Pause");
    assert_eq!(editor.rig().scene.cues.len(), 6);
    assert!(editor.session().document.problems.is_empty(), "{:?}", editor.session().document.problems);
    let location = |editor: &Driver| editor.session().player.preview.instance.prop_location("sword right");
    editor.click("Poser");
    assert_eq!(location(&editor), Some(PropLocation::Hand));
    assert!(editor.session().player.scene.cues.is_empty());
    editor.click("Motion");
    assert_eq!(editor.session().player.scene.cues.len(), 6);
}

#[test]
fn a_staged_rifle_goes_on_the_back_and_a_pistol_on_the_thigh() {
    for (sample, socket) in [("rifle", "rightBack"), ("pistol", "rightThigh")] {
        let mut editor = Driver::new();
        editor.click("Pause");
        editor.click("Poser");
        editor.menu("Add a Sample", sample);
        editor.click("Motion");
        editor.click("Handle a Prop");
        assert_eq!(editor.rig().scene.cues[1].handling().unwrap().socket, socket);
        assert!(editor.session().document.problems.is_empty(), "{:?}", editor.session().document.problems);
    }
}

#[test]
fn a_socket_is_dragged_in_the_viewport_and_tried() {
    let mut editor = Driver::new();
    editor.click("Pause");
    editor.click("Motion");
    editor.click("Sockets on the Body (6)");
    let before = editor.rig().sockets["leftHip"].place.position;
    editor.drag_widget("leftHip socket", [0.0, -60.0]);
    let after = editor.rig().sockets["leftHip"].place.position;
    assert!(after[1] > before[1] + 0.03, "{before:?} {after:?}");
    editor.click("Back to the Proposed Place");
    assert_eq!(editor.rig().sockets["leftHip"].place.position, before);
    editor.click("Try It");
    let sockets: Vec<_> = editor.rig().scene.cues.iter().map(|cue| cue.handling().unwrap().socket.clone()).collect();
    assert_eq!(sockets, ["leftHip"; 2]);
}

#[test]
fn a_joint_is_typed_or_dragged_and_a_lifted_finger_is_no_miss() {
    let mut editor = Driver::new();
    editor.click("Poser");
    editor.click("Grip a Sample Bottle");
    editor.click("Pose index joints");
    editor.type_number("Base Joint", 0, "-45");
    let joints = |editor: &Driver| editor.rig().grips["bottle right"].hold.tweaks[&Finger::Index].joints;
    assert_eq!(joints(&editor), [-45.0, 0.0, 0.0]);
    assert!(editor.shows("lifted") && !editor.shows("missed"));
    editor.drag_widget("index middle joint", [25.0, 25.0]);
    let [base, middle, tip] = joints(&editor);
    assert!(base == -45.0 && middle.abs() > 2.0 && tip == 0.0, "{middle}");
}

#[test]
fn a_hand_that_hangs_by_the_thigh_is_seen_from_a_clear_side() {
    let library = Library::new(rigsmith_assets::builtin);
    let mut files = vec![MANNEQUIN.to_owned()];
    if let Some(corpus) = std::env::var_os("RIGSMITH_CORPUS") {
        let names = ["rocketbox_male_adult_17.glb", "m2m_sintel.glb", "godette.vrm", "viverse_mannequin.glb"];
        files.extend(names.map(|name| format!("{}/humanoids/{name}", corpus.display())));
    }
    let (mut hidden_before, mut hidden_after) = (0.0, 0.0);
    let mut buried = 0;
    for file in &files {
        let mut project = Project::import(file, library.clone()).unwrap().0;
        let scene = Scene { clip: Some(project.add_clip(MANNEQUIN, "idle").unwrap()), ..Scene::default() };
        let preview = Preview::new(&project, &project.solver(), &scene).unwrap();
        let shot = Shot { project: &project, scene: &scene, preview: &preview };
        for side in SIDES {
            let view = HandView::new(&shot, side).unwrap();
            let through_the_legs =
                preview.bound().torso.frame * if side == Side::Left { Vec3A::NEG_X } else { Vec3A::X };
            hidden_before += view.hidden_share(through_the_legs);
            let hidden = view.hidden_share(view.clear_side(through_the_legs, Vec3A::Y));
            // A hand that the clip buries in wide clothes has no clear side, and the Poser fades the body for it.
            let sides = [Vec3A::X, Vec3A::NEG_X, Vec3A::Z, Vec3A::NEG_Z];
            if sides.into_iter().all(|side| view.hidden_share(side) >= hidden.max(0.5)) {
                buried += 1;
                continue;
            }
            // Fingertips that the clip sinks into the thigh are hidden from every side.
            assert!(hidden < 0.3, "{file} {side:?}: {hidden}");
            hidden_after += hidden;
        }
    }
    assert!(buried <= files.len() / 2, "{buried} hands are hidden from all round");
    assert!(hidden_before > files.len() as f32, "over half of the hands are hidden from that side");
    assert!(hidden_after < 0.1 * hidden_before, "{hidden_after} against {hidden_before}");
}
