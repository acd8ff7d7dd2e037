//! Picking up, putting down, sockets, hand to hand, and single fingers.

use rigsmith_core as runtime;

use crate::prelude::*;

/// One of a hand's five digits.
pub type Finger = u32;
pub const FINGER_THUMB: Finger = 0;
pub const FINGER_INDEX: Finger = 1;
pub const FINGER_MIDDLE: Finger = 2;
pub const FINGER_RING: Finger = 3;
pub const FINGER_LITTLE: Finger = 4;

/// Where a grip's prop is. Later versions may add more.
pub type PropLocation = u32;
/// The grip is open, and its prop has not been put anywhere.
pub const PROP_NOWHERE: PropLocation = 0;
/// It stands in the world.
pub const PROP_WORLD: PropLocation = 1;
/// It hangs in a socket.
pub const PROP_SOCKET: PropLocation = 2;
/// The grip's hand has it.
pub const PROP_HAND: PropLocation = 3;
/// It has gone to another grip.
pub const PROP_OTHER_GRIP: PropLocation = 4;

fn finger_of(finger: Finger) -> Outcome<runtime::Finger> {
    use runtime::Finger::*;
    let options = [
        (FINGER_THUMB, Thumb),
        (FINGER_INDEX, Index),
        (FINGER_MIDDLE, Middle),
        (FINGER_RING, Ring),
        (FINGER_LITTLE, Little),
    ];
    choose("FINGER", finger, &options)
}

fn code_of(location: runtime::PropLocation) -> PropLocation {
    match location {
        runtime::PropLocation::World => PROP_WORLD,
        runtime::PropLocation::Socket => PROP_SOCKET,
        runtime::PropLocation::Hand => PROP_HAND,
        runtime::PropLocation::OtherGrip => PROP_OTHER_GRIP,
        _ => PROP_NOWHERE,
    }
}

/// A wrong name is another kind of error than a call at the wrong time.
fn known_grip<'a>(instance: &runtime::Instance, grip: &'a str) -> Outcome<&'a str> {
    instance.prop_location(grip).map(|_| grip).or_lacks("grip", grip)
}

/// Lists the sockets on the body.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_socket_names(
    solver: Ref<Solver>,
    names: Out<Text>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guard(|| names.list(capacity, count, solver.read()?.socket_names().map(Text::from)))
}

/// Reaches for a grip's prop, closes on it and brings it to where the grip carries it, all in `seconds`. `place` is
/// where it stands in the world. Null takes it from where it rests: its socket, where it was put down, or its place in
/// the rig. Calling again on the way follows a prop that moves.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_pick_up(
    instance: Mut<Instance>,
    grip: In<c_char>,
    place: In<Transform>,
    seconds: f32,
) -> Status {
    guard(|| {
        let mut instance = instance.write()?;
        let grip = known_grip(&instance, grip.text()?)?;
        instance.pick_up(grip, place.optional()?, seconds).or_refuse(format_args!(
            "{grip:?} cannot pick up: it needs an arm, a free hand, and a finite place or a prop that rests somewhere"
        ))
    })
}

/// Takes a held prop to a place in the world, lets go and draws the hand back, all in `seconds`. Null puts it back
/// where it was picked up, which also calls off a pick-up. With 0 seconds it is there at once, even if it was not held.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_put_down(
    instance: Mut<Instance>,
    grip: In<c_char>,
    place: In<Transform>,
    seconds: f32,
) -> Status {
    guard(|| {
        let mut instance = instance.write()?;
        let grip = known_grip(&instance, grip.text()?)?;
        instance.put_down(grip, place.optional()?, seconds).or_refuse(format_args!(
            "{grip:?} cannot put down: it needs an arm, the prop held with no other move under way, and a finite place"
        ))
    })
}

/// As rigsmith_instance_put_down, into a socket on the body. rigsmith_instance_pick_up with null draws it again.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_holster(
    instance: Mut<Instance>,
    grip: In<c_char>,
    socket: In<c_char>,
    seconds: f32,
) -> Status {
    guard(|| {
        let mut instance = instance.write()?;
        let grip = known_grip(&instance, grip.text()?)?;
        let socket = socket.text()?;
        instance.socket_transform(socket).or_lacks("socket", socket)?;
        instance.holster(grip, socket, seconds).or_refuse(format_args!(
            "{grip:?} cannot holster: it needs an arm, and the prop held with no other move under way"
        ))
    })
}

/// Passes a held prop to a grip of the other hand on the same posable, in `seconds`.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_hand_over(
    instance: Mut<Instance>,
    grip: In<c_char>,
    to: In<c_char>,
    seconds: f32,
) -> Status {
    guard(|| {
        let mut instance = instance.write()?;
        let grip = known_grip(&instance, grip.text()?)?;
        let to = known_grip(&instance, to.text()?)?;
        instance.hand_over(grip, to, seconds).or_refuse(format_args!(
            "{grip:?} cannot hand over: it must hold its prop, and {to:?} be a grip on that prop of the other, free hand"
        ))
    })
}

/// Where a grip's prop is. It changes at the moment when the hand takes the prop or lets it go.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_prop_location(
    instance: Ref<Instance>,
    grip: In<c_char>,
    location: Out<PropLocation>,
) -> Status {
    guard(|| location.set(code_of(instance.read()?.prop_location(grip.text()?).or_lacks("grip", grip.text()?)?)))
}

/// Whether a grip's hand is still picking up, putting down, holstering or handing over.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_is_handling(
    instance: Ref<Instance>,
    grip: In<c_char>,
    is_handling: Out<bool>,
) -> Status {
    guard(|| {
        let instance = instance.read()?;
        is_handling.set(instance.is_handling(known_grip(&instance, grip.text()?)?))
    })
}

/// Where a socket is in world space. A prop hangs along its -Y, and +Z is out of the body.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_socket_transform(
    instance: Ref<Instance>,
    socket: In<c_char>,
    place: Out<Transform>,
) -> Status {
    guard(|| place.set(instance.read()?.socket_transform(socket.text()?).or_lacks("socket", socket.text()?)?))
}

/// Moves one finger on top of a grip or the animation, over `seconds`. At 0 it is left as it is, at 1 it is closed as
/// in a fist, and at -1 it is straight.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_set_finger_curl(
    instance: Mut<Instance>,
    side: Side,
    finger: Finger,
    curl: f32,
    seconds: f32,
) -> Status {
    guard(|| {
        let is_set = instance.write()?.set_finger_curl(side_of(side)?, finger_of(finger)?, curl, seconds);
        is_set.or_refuse("the hand has no such finger, or the curl is not a number")
    })
}
