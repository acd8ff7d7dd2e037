//! Foot placement: the rays that a character asks for, and the game's answers.

use rigsmith_core as runtime;

use crate::prelude::*;

/// A ray for the game to cast against its level, in world space.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Probe {
    pub origin: [f32; 3],
    /// A unit.
    pub direction: [f32; 3],
    pub length: f32,
    /// What rigsmith_instance_set_hit knows it by.
    pub id: u32,
}

/// Where a probe met the level, in world space.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Hit {
    pub point: [f32; 3],
    /// It may have any length, and face either way.
    pub normal: [f32; 3],
    /// 0 for ground that stays still. For a floor that moves, 1 more than its index in rigsmith_inputs_set_object.
    pub moving_floor: u32,
}

/// Casts a probe. It returns whether that met anything, and if so fills `hit`, which starts as zeros.
pub type CastCallback = Option<extern "C" fn(user: *mut c_void, probe: *const Probe, hit: *mut Hit) -> bool>;

impl From<&runtime::Probe> for Probe {
    fn from(probe: &runtime::Probe) -> Self {
        Self { origin: probe.origin(), direction: probe.direction(), length: probe.length(), id: probe.id() }
    }
}

impl From<Hit> for runtime::Hit {
    fn from(Hit { point, normal, moving_floor }: Hit) -> Self {
        let hit = Self::new(point, normal);
        moving_floor.checked_sub(1).map_or(hit, |object| hit.on_object(object as usize))
    }
}

/// The rays that the last update asks for: at most three for each leg, and none while placement is off.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_probes(
    instance: Ref<Instance>,
    probes: Out<Probe>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guard(|| probes.list(capacity, count, instance.read()?.probes().iter().map(Probe::from)))
}

/// Answers a probe, before the next update or the one after. Null is a ray that met nothing, and a hit that is refused
/// counts as that. A ray is taken to have met a moving floor where `inputs` has it or, after a later update, where it
/// was when the ray was asked for.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_set_hit(
    instance: Mut<Instance>,
    inputs: Ref<Inputs>,
    id: u32,
    hit: In<Hit>,
) -> Status {
    guard(|| {
        let is_taken = instance.write()?.set_hit(&*inputs.read()?, id, hit.optional()?.map(Into::into));
        is_taken.or_refuse("the hit needs finite numbers, a normal with a length, and no floor but one that is set")
    })
}

/// Answers every probe by calling `cast`. Call it after each update.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_cast_probes(
    instance: Mut<Instance>,
    inputs: Ref<Inputs>,
    cast: CastCallback,
    user: *mut c_void,
) -> Status {
    guard(|| {
        let cast = required(cast)?;
        instance.write()?.cast_probes(&*inputs.read()?, |probe| {
            let mut hit = Hit::default();
            cast(user, &Probe::from(probe), &mut hit).then(|| hit.into())
        });
        Ok(())
    })
}

/// False lets go of the ground, as for a jump or a fall: the feet and the body go with the root.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_set_grounded(instance: Mut<Instance>, is_grounded: bool) -> Status {
    guard(|| instance.write().map(|mut instance| instance.set_grounded(is_grounded)))
}

/// The share of its speed at which the character's steps fit the ground ahead: 1 on the flat, and less on stairs.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_speed_factor(instance: Ref<Instance>, factor: Out<f32>) -> Status {
    guard(|| factor.set(instance.read()?.speed_factor()))
}

/// Says that the game multiplies its speed by that factor in every frame. Until it does, walking clips play faster
/// instead. Root motion takes the factor by itself.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_set_speed_factor_applied(instance: Mut<Instance>, is_applied: bool) -> Status {
    guard(|| instance.write().map(|mut instance| instance.set_speed_factor_applied(is_applied)))
}

/// At which the walk or run of the last frame travels when it is not warped, in the model's space.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_clip_velocity(instance: Ref<Instance>, velocity: Out<[f32; 3]>) -> Status {
    guard(|| velocity.set(instance.read()?.clip_velocity()))
}

/// Says that the plane which rigsmith_inputs_set_floor gives a limb moves as an object does. Null is the still world.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_inputs_set_floor_object(inputs: Mut<Inputs>, limb: Limb, index: In<u32>) -> Status {
    guard(|| {
        let is_taken = inputs.write()?.set_floor_object(limb_of(limb), index.optional()?.map(|index| index as usize));
        is_taken.or_refuse("the floor needs a limb below 256, and an object from 0 to 7")
    })
}
