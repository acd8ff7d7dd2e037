//! The camera under wheels and trackpads, with the events that each system sends for them.

use eframe::egui::{Event, Modifiers, MouseWheelSource, MouseWheelUnit, Role, TouchPhase, Vec2};

use crate::driver::Driver;

/// What a scroll did to the camera. It does one thing only.
#[derive(Debug, PartialEq)]
enum Moved {
    Orbit,
    Pan,
    Zoom,
}

#[derive(Clone, Copy)]
struct Device {
    source: MouseWheelSource,
    unit: MouseWheelUnit,
}

/// Every device on X11 and Windows.
const UNNAMED: Device = Device { source: MouseWheelSource::Unknown, unit: MouseWheelUnit::Line };
const WAYLAND_TRACKPAD: Device = Device { source: MouseWheelSource::Unknown, unit: MouseWheelUnit::Point };
const MAC_WHEEL: Device = Device { source: MouseWheelSource::Wheel, unit: MouseWheelUnit::Line };

/// In the 120ths of a line that Windows counts. Two of the steps happen to equal a wheel's.
fn swipe() -> Vec<Vec2> {
    [4.0, 11.0, 30.0, 120.0, 47.0].map(|step| Vec2::new(0.0, step / 120.0)).into()
}

/// Sends a step each frame, and then rests for half a second.
fn scroll(editor: &mut Driver, device: Device, modifiers: Modifiers, steps: &[Vec2]) -> Moved {
    let before = editor.harness.state().camera();
    let middle = editor.node(Role::Canvas, "Viewport", 0).rect().center();
    editor.harness.event(Event::PointerMoved(middle));
    editor.harness.event(Event::ModifiersChanged(modifiers));
    editor.harness.step();
    let Device { source, unit } = device;
    for &delta in steps {
        editor.harness.event(Event::MouseWheel { source, unit, delta, modifiers, phase: TouchPhase::Move });
        editor.harness.step();
    }
    editor.harness.run_steps(30);
    editor.harness.event(Event::ModifiersChanged(Modifiers::NONE));
    let after = editor.harness.state().camera();
    let has_turned = (after.yaw, after.pitch) != (before.yaw, before.pitch);
    let has_slid = after.target.distance(before.target) > 0.01;
    match (has_turned, has_slid, after.distance != before.distance) {
        (true, false, false) => Moved::Orbit,
        (false, true, false) => Moved::Pan,
        (false, false, true) => Moved::Zoom,
        _ => panic!("the camera went from {before:?} to {after:?}"),
    }
}

#[test]
fn a_trackpad_orbits_pans_and_zooms_as_the_manual_says() {
    let mut editor = Driver::new();
    assert_eq!(scroll(&mut editor, UNNAMED, Modifiers::NONE, &swipe()), Moved::Orbit);
    assert_eq!(scroll(&mut editor, UNNAMED, Modifiers::NONE, &[Vec2::X, -Vec2::Y]), Moved::Orbit);
    assert_eq!(scroll(&mut editor, UNNAMED, Modifiers::SHIFT, &swipe()), Moved::Pan);
    assert_eq!(scroll(&mut editor, UNNAMED, Modifiers::COMMAND, &swipe()), Moved::Zoom);
    assert_eq!(scroll(&mut editor, WAYLAND_TRACKPAD, Modifiers::NONE, &[Vec2::new(0.0, -8.0)]), Moved::Orbit);
}

#[test]
fn a_wheel_zooms_even_soon_after_a_swipe() {
    let mut editor = Driver::new();
    assert_eq!(scroll(&mut editor, UNNAMED, Modifiers::NONE, &swipe()), Moved::Orbit);
    assert_eq!(scroll(&mut editor, UNNAMED, Modifiers::NONE, &[Vec2::Y, 2.0 * Vec2::Y]), Moved::Zoom);
    let high_resolution = [-15.0, -30.0, -45.0].map(|step| Vec2::new(0.0, step / 120.0));
    assert_eq!(scroll(&mut editor, UNNAMED, Modifiers::NONE, &high_resolution), Moved::Zoom);
    assert_eq!(scroll(&mut editor, MAC_WHEEL, Modifiers::NONE, &[Vec2::new(0.0, 0.1)]), Moved::Zoom);
}

#[test]
fn a_smooth_wheel_can_be_made_to_zoom_and_the_choice_is_kept() {
    let mut editor = Driver::on_saved_rig();
    editor.menu("View", "Scrolling Always Zooms");
    assert!(editor.shows("scrolling on a trackpad zooms too"));
    let mut editor = editor.restart("hero.rig.json");
    assert_eq!(scroll(&mut editor, UNNAMED, Modifiers::NONE, &swipe()), Moved::Zoom);
    editor.menu("View", "Scrolling Always Zooms");
    assert_eq!(scroll(&mut editor, UNNAMED, Modifiers::NONE, &swipe()), Moved::Orbit);
}
