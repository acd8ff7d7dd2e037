//! Scenes in which a feature can be seen working, made for any character from its own proportions.

use glam::{Quat, Vec3A};
use rigsmith_assets::TABLE_HEIGHT;
use rigsmith_core::Side;

use crate::builtin::library;
use crate::core::model::math::{across, arc, facing};
use crate::core::model::{Role, SIDES, Sided};
use crate::core::motion::STANDING;
use crate::core::project::{KeepGoing, Preview, Project, resolve};
use crate::core::rig::{Ground, GroundKind, MANNEQUIN, Place, ReachSlot, SavedCamera, Scene, slot_index};
use crate::core::runtime::bound;
use crate::core::solve::Plane;
use crate::grip_batch::{self, Request};

fn surface(kind: GroundKind, position: Vec3A, turn: Quat, size: [f32; 3]) -> Ground {
    Ground { kind, place: Place::new(position, turn), size, ..Ground::default() }
}

/// The mannequin with a hand on a table, a mug in the other and a foot on a ramp, following a look target.
pub fn demo(keep_going: KeepGoing) -> anyhow::Result<Project> {
    let (mut project, _) = Project::import(MANNEQUIN, library())?;
    grip_batch::run(&mut project, &[Request { prop: "builtin:mug".to_owned(), ..Request::default() }], keep_going);
    let rig = &mut project.rig;
    (rig.hold.enabled, rig.hold.left_hand.weight, rig.hold.right_hand.weight) = (true, 1.0, 1.0);
    (rig.contact.feet.enabled, rig.motion.texture.enabled) = (true, true);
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
        project.fit_arm_space(&name).ok().map(|()| name)
    })
}

/// A character's floor, facing and size.
struct Body {
    /// On the floor between its feet.
    origin: Vec3A,
    frame: Quat,
    leg: f32,
}

impl Body {
    fn of(project: &Project) -> Self {
        let solver = project.solver();
        let (bound, skeleton) = (bound(&solver), project.skeleton());
        // Everything but a humanoid's hands.
        let legs = project.rig.contact.slots().filter(|slot| !matches!(slot, rigsmith_core::ContactLimb::Hand(_)));
        let feet: Vec<_> = legs.filter_map(|slot| bound.contact.limbs[slot_index(slot)].as_ref()).collect();
        let ends = feet.iter().map(|foot| skeleton.position(bound.limbs[foot.limb].end));
        let (floor, middle) = (bound.contact.clip_floor, ends.sum::<Vec3A>() / feet.len().max(1) as f32);
        let leg = feet.first().map_or(0.45 * skeleton.size(), |foot| bound.limbs[foot.limb].length);
        Self { origin: middle - floor.normal * floor.height(middle), frame: bound.torso.frame, leg }
    }

    /// A point given in lengths of the leg: to the left, up and forward.
    fn at(&self, offset: [f32; 3]) -> Vec3A {
        self.origin + self.frame * Vec3A::from(offset) * self.leg
    }

    fn surface(&self, kind: GroundKind, offset: [f32; 3], size: [f32; 3]) -> Ground {
        surface(kind, self.at(offset), self.frame, size.map(|side| side * self.leg))
    }

    fn floor(&self) -> Ground {
        surface(GroundKind::Floor, self.origin, self.frame, [1.0; 3])
    }
}

/// A look target in front of the character and to its left, level with its head in a pose or at rest.
pub fn look_target(project: &Project, preview: Option<&Preview>) -> [f32; 3] {
    let body = Body::of(project);
    let head = project.roles().get(Role::Head).map_or(body.at([0.0, 1.8, 0.0]), |head| {
        preview.map_or(project.skeleton().position(head), |preview| preview.pose().position(head))
    });
    (head + body.frame * Vec3A::new(0.7, 0.0, 0.75) * 0.55 * project.skeleton().size()).to_array()
}

/// Seats the character at a desk with both hands held.
pub fn desk(project: &mut Project) -> anyhow::Result<String> {
    let hold = &mut project.rig.hold;
    (hold.enabled, hold.left_hand.weight, hold.right_hand.weight) = (true, 1.0, 1.0);
    project.rig.scene.look_at = Some(look_target(project, None));
    let Some(clip) = own_or_borrowed(project, "sit-at-desk") else { return Ok(String::new()) };
    let (body, scene) = (Body::of(project), Scene { clip: Some(clip), ..Scene::default() });
    let preview = Preview::new(project, &project.solver(), &scene)?;
    let local = |role| {
        Some(body.frame.inverse() * (preview.pose().position(project.roles().get(role)?) - body.origin) / body.leg)
    };
    let mut surfaces = vec![body.floor()];
    if let Some((hand, hip)) = local(Role::Hand(Side::Left)).zip(local(Role::UpperLeg(Side::Left))) {
        let top = hand.y - project.rig.contact.hands.bottom / body.leg;
        surfaces.push(body.surface(GroundKind::Table, [0.0, 0.0, hand.z + 0.16], [1.5, top, 0.72]));
        surfaces.push(body.surface(GroundKind::Table, [0.0, 0.0, hip.z + 0.04], [0.5, hip.y - 0.11, 0.46]));
    }
    project.rig.scene = Scene { surfaces, look_at: Some(look_target(project, Some(&preview))), ..scene };
    Ok("The look sweeps from side to side. Change Solver Mode to compare.".to_owned())
}

/// What the Contact workspace can put under the character.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Course {
    Flat,
    Slope,
    Hill,
    Stairs,
    Rough,
    PushUp,
    Walls,
}

impl Course {
    pub const ALL: [(Self, &str); 7] = [
        (Self::Flat, "Flat"),
        (Self::Slope, "Tilted Floor"),
        (Self::Hill, "Ramp"),
        (Self::Stairs, "Stairs"),
        (Self::Rough, "Rough"),
        (Self::Walls, "Walls"),
        (Self::PushUp, "Push-Up"),
    ];

    /// Sets the scene, and switches on the contact that it shows.
    pub fn stage(self, project: &mut Project) -> anyhow::Result<String> {
        let body = Body::of(project);
        let walks = matches!(self, Self::Hill | Self::Stairs | Self::Rough);
        let clip = match self {
            Self::PushUp => own_or_borrowed(project, "push-up"),
            _ if walks => own_or_borrowed(project, "walk"),
            _ => first_clip(project),
        };
        let mut surfaces = vec![body.floor()];
        match self {
            Self::Flat => {}
            Self::Slope => {
                surfaces[0].place =
                    Place::new(body.at([0.0, 0.08, 0.0]), body.frame * arc(Vec3A::Y, Vec3A::new(-0.15, 1.0, -0.2)))
            }
            Self::PushUp => surfaces[0].place.position = body.at([0.0, 0.03, 0.0]).to_array(),
            Self::Hill => surfaces.push(body.surface(GroundKind::Hill, [0.0, 0.0, 3.1], [1.8, 0.48, 4.25])),
            Self::Stairs => surfaces.push(body.surface(GroundKind::Stairs, [0.0, 0.0, 3.1], [1.8, 0.6, 4.25])),
            Self::Rough => surfaces.push(body.surface(GroundKind::Rough, [0.0, 0.0, 3.1], [3.0, 0.14, 4.25])),
            Self::Walls => {
                for side in [1.0_f32, -1.0] {
                    let turn = body.frame * Quat::from_rotation_y(0.5 * side);
                    surfaces.push(surface(
                        GroundKind::Wall,
                        body.at([0.36 * side, 0.0, 0.52]),
                        turn,
                        [0.85, 2.1, 0.05].map(|part| part * body.leg),
                    ));
                }
            }
        }
        // Hands that leant on walls let go when those are taken away.
        if project.rig.scene.surfaces.iter().any(|surface| surface.kind == GroundKind::Wall) {
            for side in SIDES {
                let effector = project.rig.reach.effector_mut(ReachSlot::Hand(side));
                (effector.reach_translation, effector.reach_rotation) = (0.0, 0.0);
            }
        }
        let (scene, contact) = (&mut project.rig.scene, &mut project.rig.contact);
        *scene = Scene {
            clip: clip.or(scene.clip.take()),
            // Hands that go on the floor or a wall must be empty.
            grips: if matches!(self, Self::PushUp | Self::Walls) { Vec::new() } else { scene.grips.clone() },
            surfaces,
            travel: if walks { 6.0 * body.leg } else { 0.0 },
            ..Scene::default()
        };
        contact.feet.enabled = true;
        let on_all_fours = contact.additional.iter().any(|limb| limb.group == Some(crate::core::rig::Extremity::Hands));
        contact.hands.enabled |= on_all_fours || matches!(self, Self::PushUp | Self::Walls);
        contact.hands.digit_contact |= matches!(self, Self::PushUp | Self::Walls);
        contact.feet.follow_ground |= walks || on_all_fours;
        contact.hands.follow_ground |= on_all_fours;
        if self == Self::Walls {
            let preview = Preview::new(project, &project.solver(), &project.rig.scene)?;
            for side in SIDES {
                let shoulder = project.roles().get(Role::UpperArm(side)).map(|arm| project.skeleton().position(arm));
                let ahead = body.frame * Vec3A::new(0.3 * side.sign(), 0.0, 1.0).normalize();
                if let Some(wall) = shoulder.and_then(|shoulder| preview.terrain.cast(shoulder, ahead, f32::MAX)) {
                    rest_hand(project, &preview, side, wall);
                }
            }
        }
        Ok(if walks { "Foot contact and Follow the Ground are on." } else { "Contact is on." }.to_owned())
    }
}

/// Adds a surface in front of the character.
pub fn add_surface(project: &mut Project, kind: GroundKind) {
    let body = Body::of(project);
    project.rig.scene.surfaces.push(match kind {
        GroundKind::Floor => body.floor(),
        GroundKind::Table => body.surface(kind, [0.0, 0.0, 0.7], [1.3, 1.1, 0.8]),
        GroundKind::Wall => body.surface(kind, [0.0, 0.0, 0.55], [2.0, 2.3, 0.08]),
        GroundKind::Ramp => body.surface(kind, [0.0, 0.0, 0.1], [1.0, 0.25, 1.0]),
        _ => body.surface(kind, [0.0, 0.0, 3.1], [1.8, 0.5, 4.25]),
    });
}

/// Stands a mesh in front of the character, taking its unit for a metre.
pub fn add_furniture(project: &mut Project, source: &str) -> anyhow::Result<String> {
    let model = project.library.reload(&resolve(std::path::Path::new("."), source))?;
    let (bounds, body, scale) = (model.solid(&[])?.bounds, Body::of(project), project.units(1.0));
    let base = Vec3A::new(bounds.centre().x, bounds.min.y, bounds.min.z) * scale;
    let mesh = surface(GroundKind::Mesh, body.at([0.0, 0.0, 0.3]) - body.frame * base, body.frame, [scale; 3]);
    project.rig.scene.surfaces.push(Ground { model: Some(model.source.clone()), ..mesh });
    Ok(format!("Added {}. Drag its handle to place it.", model.stem()))
}

/// Makes a reach effector that lays a hand flat on a surface, which is given in model space.
pub fn rest_hand(project: &mut Project, preview: &Preview, side: Side, on: Plane) {
    let bound = preview.bound();
    let Some(hand) = &bound.contact.limbs[slot_index(rigsmith_core::ContactLimb::Hand(side))] else { return };
    let shoulder = bound.limbs[hand.limb].points(preview.pose())[0];
    // On a table the fingers point away from the shoulder, and on a wall upwards.
    let heading = across(
        (on.point - shoulder).normalize_or_zero() + bound.contact.clip_floor.normal * (1.0 - on.normal.y.abs()) * 3.0,
        on.normal,
    );
    let turn = facing(heading, on.normal) * facing(hand.sole.forward, hand.sole.up).inverse();
    let hands = &mut project.rig.contact.hands;
    let position = on.point + turn * (hand.sole.up * hands.bottom - hand.sole.forward * 0.6 * hands.middle);
    (hands.enabled, hands.digit_contact) = (true, true);
    let effector = project.rig.reach.effector_mut(ReachSlot::Hand(side));
    (effector.position, effector.rotation) = (position.to_array(), turn.to_array());
    (effector.reach_translation, effector.reach_rotation) = (1.0, 1.0);
}

/// The side to make a first grip with: the right, if it has fingers.
pub fn gripping_side(project: &Project) -> Side {
    SIDES.into_iter().rev().find(|&side| project.hand(side).is_ok()).unwrap_or_default()
}
