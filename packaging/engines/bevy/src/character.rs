//! The component.

use bevy_asset::Handle;
use bevy_ecs::prelude::*;
use bevy_math::{Dir3, Ray3d};
use bevy_transform::components::Transform;
use rigsmith_core::{Detail, Hit, Inputs, Instance, Solver};

use crate::Rig;
use crate::bind::Binding;
use crate::props::Prop;

/// Whose animation the rig works on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Animation {
    /// What an `AnimationPlayer` or your own systems leave in the bones.
    #[default]
    Bevy,
    /// The rig's own actions.
    Rig,
}

/// Runs a rig on the model that this entity's `WorldAssetRoot` spawns, which must be the export's.
///
/// Until both have loaded, and whenever the rig cannot be used, the model has its plain animation.
#[derive(Component)]
#[require(Transform)]
pub struct Character {
    /// Its targets and floors, in world space. The root is set for you, from where the entity is.
    pub inputs: Inputs,
    /// Whose animation the rig works on.
    pub animation: Animation,
    /// How much of the rig runs. The instance is given it in each frame, and a
    /// [`DetailByDistance`](crate::DetailByDistance) sets it.
    pub detail: Detail,
    pub(crate) rig: Handle<Rig>,
    /// It outlives the bindings, so that a reload loses nothing.
    pub(crate) running: Option<Running>,
    pub(crate) binding: Option<Binding>,
    /// The revision of the rig that was last tried on the model as it is now.
    pub(crate) tried_revision: Option<u64>,
    pub(crate) first_action: Option<String>,
    pub(crate) follows_root_motion: bool,
    pub(crate) props: Vec<Prop>,
}

pub struct Running {
    pub solver: Solver,
    pub instance: Instance,
    /// Of the rig that `solver` is from.
    pub revision: u64,
}

impl Character {
    /// A character whose rig works on Bevy's animation.
    pub fn new(rig: Handle<Rig>) -> Self {
        Self {
            inputs: Inputs::new(),
            animation: Animation::Bevy,
            detail: Detail::Full,
            rig,
            running: None,
            binding: None,
            tried_revision: None,
            first_action: None,
            follows_root_motion: false,
            props: Vec::new(),
        }
    }

    /// Plays the rig's own actions instead, starting with this action or clip.
    #[must_use]
    pub fn playing(self, action: impl Into<String>) -> Self {
        Self { animation: Animation::Rig, first_action: Some(action.into()), ..self }
    }

    /// Has root motion move this entity's `Transform`. Otherwise it goes where the rig says: into the pose, or to
    /// [`Instance::root_motion`] for your character controller.
    #[must_use]
    pub fn moved_by_root_motion(self) -> Self {
        Self { follows_root_motion: true, ..self }
    }

    /// The export that it runs.
    pub fn rig(&self) -> &Handle<Rig> {
        &self.rig
    }

    /// The solver of the last export that fitted the model. `None` until [`CharacterReady`](crate::CharacterReady).
    pub fn solver(&self) -> Option<&Solver> {
        self.running.as_ref().map(|running| &running.solver)
    }

    /// How the last frame went. `None` until [`CharacterReady`](crate::CharacterReady).
    pub fn instance(&self) -> Option<&Instance> {
        self.running.as_ref().map(|running| &running.instance)
    }

    /// Its actions, weights, gestures, face and layers. `None` until [`CharacterReady`](crate::CharacterReady).
    pub fn instance_mut(&mut self) -> Option<&mut Instance> {
        self.running.as_mut().map(|running| &mut running.instance)
    }

    /// The entity of a VRM 1.0 role such as `leftFoot`, or of a bone by its name. It changes when the model reloads.
    pub fn bone(&self, name: &str) -> Option<Entity> {
        let solver = self.solver()?;
        self.node(solver.role_bone(name).or_else(|| solver.find_bone(name))?)
    }

    /// The entity of a bone by the runtime's number for it.
    pub fn node(&self, bone: usize) -> Option<Entity> {
        *self.binding.as_ref()?.nodes.get(bone)?
    }

    /// Closes a grip over `seconds`, and keeps `prop` in it. The prop can have any parent, or none.
    pub fn hold(&mut self, grip: &str, prop: Entity, seconds: f32) {
        self.keep(Prop { grip: grip.to_owned(), entity: prop, closing_seconds: Some(seconds) });
    }

    /// Keeps `prop` wherever the grip has it, and leaves the grip as it is: for [`Instance::pick_up`] and its like.
    pub fn attach(&mut self, grip: &str, prop: Entity) {
        self.keep(Prop { grip: grip.to_owned(), entity: prop, closing_seconds: None });
    }

    fn keep(&mut self, prop: Prop) {
        self.props.retain(|kept| kept.grip != prop.grip);
        self.props.push(prop);
    }

    /// Opens a grip over `seconds`. Its prop, if it had one, stays where it is and is returned.
    pub fn release(&mut self, grip: &str, seconds: f32) -> Option<Entity> {
        if let Some(instance) = self.instance_mut() {
            // A grip that the rig lacks has no prop either, so the result says it.
            let _ = instance.set_grip_weight(grip, 0.0, seconds);
        }
        let place = self.props.iter().position(|prop| prop.grip == grip)?;
        Some(self.props.remove(place).entity)
    }

    /// Answers the rays that foot placement asks for. Call it once a frame, in `Update`.
    ///
    /// `cast` gets a ray and its length, and returns where it first meets the level.
    pub fn cast_probes(&mut self, mut cast: impl FnMut(Ray3d, f32) -> Option<Hit>) {
        let Some(running) = &mut self.running else { return };
        running.instance.cast_probes(&self.inputs, |probe| {
            let direction = Dir3::new(probe.direction().into()).ok()?;
            cast(Ray3d::new(probe.origin().into(), direction), probe.length())
        });
    }

    /// The instance, while it is being solved and shown.
    pub(crate) fn solved(&self) -> Option<&Instance> {
        self.binding.as_ref().and(self.instance())
    }
}
