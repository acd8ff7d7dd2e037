//! A game's calls on foot placement.

use glam::Vec3A;

use super::probe::{Hit, Probe, Purpose};
use crate::api::{Inputs, Instance, is_near};
use crate::features::floors::MovingFloors;
use crate::model::math::inverse;

impl Instance {
    /// The rays that the last update asks for: at most three for each leg, and none while placement is off.
    pub fn probes(&self) -> &[Probe] {
        self.state.placement.probes.as_slice()
    }

    /// Answers the probe with this [id](Probe::id), before the next update or the one after. `None` is a ray that met
    /// nothing. A ray is taken to have met an object where `inputs` has it or, if there has been an update since it was
    /// asked for, where that object was when it was asked for.
    ///
    /// False for a hit that is not finite or has no normal, or whose object is not set. It counts as none.
    pub fn set_hit(&mut self, inputs: &Inputs, id: u32, hit: Option<Hit>) -> bool {
        let up = self.state.world_from_model.transform_vector3a(self.solver.0.gait.floor.normal);
        let ticket = self.state.placement.probes.ticket_of(id);
        let is_late = ticket.is_some_and(|(_, age)| age > 0);
        let sound = hit.and_then(|hit| as_last_seen(hit, inputs, &self.state.floors, is_late, up));
        if let Some((ticket, _)) = ticket
            && let Some(foot) = self.state.placement.feet.get_mut(usize::from(ticket.leg))
        {
            match ticket.purpose {
                Purpose::Feeler => foot.feeler.answer(ticket, sound, &self.state.floors),
                _ => foot.planner.answer(ticket, sound),
            }
        }
        sound.is_some() == hit.is_some()
    }

    /// Answers every probe with what `cast` returns for it. Call it after each update.
    pub fn cast_probes(&mut self, inputs: &Inputs, mut cast: impl FnMut(&Probe) -> Option<Hit>) {
        for index in 0..self.probes().len() {
            let probe = self.probes()[index];
            self.set_hit(inputs, probe.id(), cast(&probe));
        }
    }

    /// False lets go of the ground, as for a jump or a fall: the feet and the body go with the root.
    pub fn set_grounded(&mut self, is_grounded: bool) {
        self.state.placement.is_grounded = is_grounded;
    }

    /// The share of its speed at which the character's steps fit the ground ahead: 1 on the flat, and less on stairs.
    pub fn speed_factor(&self) -> f32 {
        self.state.placement.warp.factor.value
    }

    /// Says that the game multiplies its speed by [`speed_factor`](Self::speed_factor) in every frame. Until it does,
    /// the walking clips play faster instead, as far as the rig allows. Root motion takes the factor by itself.
    pub fn set_speed_factor_applied(&mut self, is_applied: bool) {
        self.state.placement.warp.is_factor_applied = is_applied;
    }

    /// At which the walk or run of the last frame travels when it is not warped, in the model's space. Zero for a pose
    /// that does not walk, and while placement and the foot events are off.
    pub fn clip_velocity(&self) -> [f32; 3] {
        let velocity = self.state.gait.velocity;
        self.solver.0.game_space.map_or(velocity, |space| space.game_from_model.transform_vector3a(velocity)).into()
    }
}

/// A hit with a unit normal that faces up, and with its object where the last update saw it.
fn as_last_seen(hit: Hit, inputs: &Inputs, floors: &MovingFloors, is_late: bool, up: Vec3A) -> Option<Hit> {
    let Hit { mut point, mut normal, object } = hit;
    if let Some(object) = object {
        let object_from_world = inverse(inputs.object(object)?)?;
        let floor = Some(object as u8);
        let back = if is_late {
            floors.motion(floor).copied()
        } else {
            floors.world_from_object(floor).map(|last| *last * object_from_world)
        };
        if let Some(back) = back {
            (point, normal) = (back.transform_point3a(point), back.transform_vector3a(normal));
        }
    }
    let normal = normal.try_normalize().filter(|_| is_near(point))?;
    Some(Hit { point, normal: normal * normal.dot(up).signum(), object })
}
