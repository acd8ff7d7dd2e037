//! Scenes in which a feature can be seen working, made for any character from its own proportions.

use glam::{Quat, Vec3A};
use rigsmith_core::internal::api::bound;
use rigsmith_core::internal::contact::slot_index;
use rigsmith_core::internal::document::{Ground, GroundKind, MANNEQUIN};
use rigsmith_core::internal::grip::Place;
use rigsmith_core::internal::model::{Role, SIDES};
use rigsmith_core::internal::reach::ReachSlot;
use rigsmith_studio::project::Project;
use rigsmith_studio::retarget::STANDING;
use rigsmith_studio::scene::Preview;

pub fn surface(kind: GroundKind, position: Vec3A, turn: Quat, size: [f32; 3]) -> Ground {
    Ground { kind, place: Place::new(position, turn), size, ..Ground::default() }
}

/// Takes back what the last scene did to the hands, before another is staged. The artist's own settings stay.
pub fn take_down(project: &mut Project) {
    let rig = &mut project.rig;
    let staged = std::mem::take(&mut rig.scene.staged);
    rig.contact.hands.enabled &= !staged.hands;
    rig.contact.hands.digit_contact &= !staged.digits;
    // Hands that leant on walls let go when those are taken away.
    if rig.scene.surfaces.iter().any(|surface| surface.kind == GroundKind::Wall) {
        for side in SIDES {
            let effector = rig.reach.effector_mut(ReachSlot::Hand(side));
            effector.reach_translation = 0.0;
            effector.reach_rotation = 0.0;
        }
    }
}

/// The clip to show when a character opens: its idle if it has one.
pub fn first_clip(project: &Project) -> Option<String> {
    ["idle", STANDING]
        .into_iter()
        .find_map(|word| clip_with(project, &[word]))
        .or_else(|| project.playables().0.first().map(|playable| playable.clip.name.clone()))
}

/// The clip with these words in its name and the least besides.
pub fn clip_with(project: &Project, words: &[&str]) -> Option<String> {
    let names = project.playables().0.into_iter().map(|playable| playable.clip.name.clone());
    names.filter(|name| words.iter().all(|word| name.to_lowercase().contains(word))).min_by_key(String::len)
}

/// The character's own clip of this name, or the mannequin's if it is a humanoid.
pub fn own_or_borrowed(project: &mut Project, word: &str) -> Option<String> {
    clip_with(project, &[word]).or_else(|| {
        let name = project.add_clip(MANNEQUIN, word).ok()?;
        project.fit_to_body(&name).ok().map(|()| name)
    })
}

/// A character's floor, facing and size.
pub struct Body {
    /// On the floor between its feet.
    pub origin: Vec3A,
    pub frame: Quat,
    pub leg: f32,
}

impl Body {
    pub fn of(project: &Project) -> Self {
        let solver = project.solver();
        let bound = bound(&solver);
        let skeleton = project.skeleton();
        // Everything but a humanoid's hands.
        let legs = project.rig.contact.slots().filter(|slot| !matches!(slot, rigsmith_core::ContactLimb::Hand(_)));
        let feet: Vec<_> = legs.filter_map(|slot| bound.contact.limbs[slot_index(slot)].as_ref()).collect();
        let ends = feet.iter().map(|foot| skeleton.position(bound.limbs[foot.limb].end));
        let floor = bound.contact.clip_floor;
        let middle = ends.sum::<Vec3A>() / feet.len().max(1) as f32;
        let leg = feet.first().map_or(0.45 * bound.torso.height, |foot| bound.limbs[foot.limb].length);
        Self { origin: middle - floor.normal * floor.height(middle), frame: bound.torso.frame, leg }
    }

    /// A point given in lengths of the leg: to the left, up and forward.
    pub fn at(&self, offset: [f32; 3]) -> Vec3A {
        self.origin + self.frame * Vec3A::from(offset) * self.leg
    }

    pub fn surface(&self, kind: GroundKind, offset: [f32; 3], size: [f32; 3]) -> Ground {
        surface(kind, self.at(offset), self.frame, size.map(|side| side * self.leg))
    }

    pub fn floor(&self) -> Ground {
        surface(GroundKind::Floor, self.origin, self.frame, [1.0; 3])
    }
}

/// A look target in front of the character and to its left, level with its head in a pose or at rest.
pub fn look_target(project: &Project, preview: Option<&Preview>) -> [f32; 3] {
    let body = Body::of(project);
    let head = project.roles().get(Role::Head).map_or(body.at([0.0, 1.8, 0.0]), |head| {
        preview.map_or(project.skeleton().position(head), |preview| preview.pose().position(head))
    });
    (head + body.frame * Vec3A::new(0.7, 0.0, 0.75) * 0.55 * project.body_size()).to_array()
}

/// A point seen from the head at rest: to the left, up and forward, in sizes of the character.
pub fn point_from_head(project: &Project, offset: [f32; 3]) -> [f32; 3] {
    let skeleton = project.skeleton();
    let roles = project.roles();
    let head = roles.get(Role::Head).map_or(Vec3A::ZERO, |head| skeleton.position(head));
    (head + roles.body_frame(skeleton) * Vec3A::from(offset) * project.body_size()).to_array()
}
