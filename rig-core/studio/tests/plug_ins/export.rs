use rigsmith_core::{ErrorKind, Ghost, Inputs, Instance, Side, Solver};

use super::{EXPORT, shape, shown};
use crate::carry::GRIP;

#[test]
fn the_runtime_names_the_files_and_the_props() {
    let solver = EXPORT.load();
    assert_eq!((solver.grip_hand(GRIP), solver.grip_prop_file(GRIP)), (Some(Side::Right), Some("props/rifle.glb")));
    assert_eq!((solver.grip_prop(GRIP), solver.grip_prop("none")), (Some("rifle"), None));
    assert!(solver.has_springs() && !solver.has_constraints());
    let model = solver.model_file().unwrap();
    assert!(!solver.has_file_changed(model, &EXPORT.model) && solver.has_file_changed(model, &EXPORT.model[1..]));
}

#[test]
fn a_rig_that_is_no_sound_export_is_told_by_its_kind() {
    let kind = |rig: &[u8]| Solver::clip_data_file(rig).unwrap_err().kind();
    assert_eq!(kind(&EXPORT.rig[..EXPORT.rig.len() / 3]), ErrorKind::Damaged);
    assert_eq!(kind(br#"{"format": "rigsmith", "version": 99}"#), ErrorKind::Unsupported);
    assert_eq!(kind(br#"{"format": "rigsmith", "version": 1}"#), ErrorKind::Invalid);
}

#[test]
fn settings_are_merged_into_the_rigs() {
    let solver = EXPORT.load();
    let changed = solver.with_settings(r#"{"springs": null, "motion": {"parameters": {"lean": {}}}}"#).unwrap();
    assert!(solver.has_springs() && !changed.has_springs());
    assert_eq!(changed.blend_parameter_names().collect::<Vec<_>>(), ["lean", "speed"]);
    assert!(solver.with_settings("{}").unwrap().instance().save_state() == solver.instance().save_state());
    for (wrong, word) in
        [("[]", "object"), (r#"{"bones": null}"#, "bones"), (r#"{"hold": {"enabled": []}}"#, "hold.enabled")]
    {
        let error = solver.with_settings(wrong).unwrap_err();
        assert!(error.cause().contains(word), "{error}");
    }
}

#[test]
fn the_games_shape_weights_go_under_the_face_and_the_layers() {
    let solver = EXPORT.load();
    let (mut hero, mut inputs) = (solver.instance(), Inputs::new());
    let (pose, rest) = shown(&hero);
    let [brow, cheek] = ["browInnerUp", "cheekPuff"].map(|name| shape(&solver, name));
    let mut weights = rest.clone();
    (weights[brow], weights[cheek]) = (0.3, 0.4);
    assert!(inputs.set_shape_weights(Some(&weights)) && hero.update_from(&pose, 0.0, &inputs));
    // A toggle that is off has its shape at rest, whatever a clip or the game gives it.
    assert_eq!((hero.shape_weights()[brow], hero.shape_weights()[cheek]), (0.3, rest[cheek]));

    assert!(hero.set_layer_parameter("Puff", 1.0));
    hero.skip_easing();
    assert!(hero.update_from(&pose, 0.0, &inputs));
    assert_eq!((hero.shape_weights()[brow], hero.shape_weights()[cheek]), (0.3, 1.0));

    hero.update(0.0, &inputs);
    assert_eq!(hero.shape_weights()[brow], rest[brow], "they go only with the game's pose");
    weights[cheek] = f32::NAN;
    assert!(!inputs.set_shape_weights(Some(&weights)) && hero.update_from(&pose, 0.0, &inputs));
    assert_eq!(hero.shape_weights()[brow], rest[brow]);
}

/// An engine's components must be both. It is checked as this compiles.
const _: () = {
    const fn is_shared<T: Send + Sync>() {}
    is_shared::<(Solver, Instance, Inputs, Ghost)>();
};
