//! A hand that closes live on a game's own colliders.

use std::ffi::CString;
use std::sync::atomic::{AtomicPtr, Ordering};

use rigsmith_core::Ghost;

use crate::prelude::*;

/// The most other colliders that one closing can meet. One may stand for everything on its layer.
pub const MAX_COLLIDERS: usize = 64;

/// The signed distance from a point in world space to a surface: negative inside.
pub type DistanceCallback = Option<extern "C" fn(user: *mut c_void, x: f32, y: f32, z: f32) -> f32>;

/// Hears On Set Posable. `posable` is null for none, and lasts until the callback returns.
pub type PosableCallback = Option<extern "C" fn(user: *mut c_void, posable: *const c_char)>;

/// Something other than the prop that could stop the fingers.
#[repr(C)]
pub struct Collider {
    pub layer: In<c_char>,
    pub distance: DistanceCallback,
    pub user: *mut c_void,
}

/// Makes a ghost of one hand. It is refused when the rig has no fingers on that side.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_ghost_new(solver: Ref<Solver>, side: Side, ghost: New<Ghost>) -> Status {
    guard(|| {
        ghost.make(|| Ghost::new(&*solver.read()?, side_of(side)?).or_refuse("the rig has no fingers on that side"))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_ghost_free(ghost: Mut<Ghost>) -> Status {
    guard(|| ghost.free())
}

/// Adds a listener. `user` must last as long as the ghost.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_ghost_on_set_posable(
    ghost: Mut<Ghost>,
    callback: PosableCallback,
    user: *mut c_void,
) -> Status {
    guard(|| {
        // Atomic only so that it can go with the ghost to another thread.
        let (callback, user) = (required(callback)?, AtomicPtr::new(user));
        ghost.write()?.on_set_posable(move |posable| {
            let name = posable.and_then(|name| CString::new(name).ok());
            callback(user.load(Ordering::Relaxed), name.as_ref().map_or(std::ptr::null(), |name| name.as_ptr()));
        });
        Ok(())
    })
}

/// Chooses what to close on, or null, and tells the listeners. A name that the rig lacks gets the default settings.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_ghost_set_posable(ghost: Mut<Ghost>, posable: In<c_char>) -> Status {
    guard(|| {
        ghost.write()?.set_posable(posable.optional_text()?);
        Ok(())
    })
}

/// The same without telling them.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_ghost_set_posable_quietly(ghost: Mut<Ghost>, posable: In<c_char>) -> Status {
    guard(|| {
        ghost.write()?.set_posable_quietly(posable.optional_text()?);
        Ok(())
    })
}

/// Poses the ghost. `prop` is the posable's transform in the world, and `distance` is to its surface. RIGSMITH_NONE
/// when the hand took its idle pose instead, because there is no posable or it is beyond Max Distance.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_ghost_close(
    ghost: Mut<Ghost>,
    master: Ref<Instance>,
    prop: In<Transform>,
    distance: DistanceCallback,
    user: *mut c_void,
    others: In<Collider>,
    count: usize,
) -> Status {
    guard(|| {
        if count > MAX_COLLIDERS {
            return Err(fail(ERROR_LENGTH, format_args!("{count} colliders are more than {MAX_COLLIDERS}")));
        }
        let (to_prop, others) = (field(Some(required(distance)?), user), others.slice(count)?);
        // On the stack, since a game may do this every frame.
        let fields: [_; MAX_COLLIDERS] = std::array::from_fn(|index| {
            others.get(index).map_or(field(None, user), |other| field(other.distance, other.user))
        });
        let mut colliders = fields.each_ref().map(|field| rigsmith_core::Collider::new("", field));
        for ((collider, field), other) in colliders.iter_mut().zip(&fields).zip(others) {
            required(other.distance)?;
            *collider = rigsmith_core::Collider::new(other.layer.text()?, field);
        }
        ghost.write()?.close(&*master.read()?, prop.get()?, &to_prop, &colliders[..count]).then_some(()).ok_or(NOTHING)
    })
}

fn field(distance: DistanceCallback, user: *mut c_void) -> impl Fn([f32; 3]) -> f32 {
    move |[x, y, z]| distance.map_or(f32::INFINITY, |distance| distance(user, x, y, z))
}

/// Where the ghost's wrist bone is in the world: where to snap the master hand to.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_ghost_wrist(ghost: Ref<Ghost>, wrist: Out<Transform>) -> Status {
    guard(|| wrist.set(ghost.read()?.wrist()))
}

/// Gives the master hand the ghost's fingers from its next frame on, with a blend from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_ghost_apply(ghost: Ref<Ghost>, master: Mut<Instance>, blend: f32) -> Status {
    guard(|| {
        ghost.read()?.apply(&mut *master.write()?, blend);
        Ok(())
    })
}
