//! Ground and furniture, made for any character from its own proportions.

use glam::{Quat, Vec3A};
use rigsmith_core::Side;
use rigsmith_core::internal::contact::slot_index;
use rigsmith_core::internal::document::{Ground, GroundKind, GroundMotion, Scene, Steps};
use rigsmith_core::internal::grip::Place;
use rigsmith_core::internal::math::{facing, reject, rotation_arc};
use rigsmith_core::internal::model::{Role, SIDES, Sided};
use rigsmith_core::internal::reach::ReachSlot;
use rigsmith_core::internal::solve::Plane;
use rigsmith_studio::project::{Project, resolve};
use rigsmith_studio::scene::Preview;

use crate::editor::session::staging::{Body, first_clip, own_or_borrowed, surface, take_down};

/// The staged stairs' width in metres: enough to climb them diagonally.
const STAIRS_WIDTH: f32 = 4.0;
/// Real steps are made smaller for a character whose highest step they would be more than this share of.
const MOST_OF_STEP_HEIGHT: f32 = 0.8;
/// The level ground that is walked before and after stairs, in lengths of the leg.
const RUN_UP: f32 = 2.0;
/// How far the floor of a push-up is raised into the hands, in lengths of the leg.
pub const PUSH_UP_PRESS: f32 = 0.03;

/// What the Contact workspace can put under the character.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Course {
    Flat,
    Slope,
    Hill,
    Stairs,
    Rough,
    Platform,
    PushUp,
    Walls,
}

impl Course {
    pub const ALL: [(Self, &str); 8] = [
        (Self::Flat, "Flat"),
        (Self::Slope, "Tilted Floor"),
        (Self::Hill, "Ramp"),
        (Self::Stairs, "Stairs"),
        (Self::Rough, "Rough"),
        (Self::Platform, "Platform"),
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
                surfaces[0].place = Place::new(
                    body.at([0.0, 0.08, 0.0]),
                    body.frame * rotation_arc(Vec3A::Y, Vec3A::new(-0.15, 1.0, -0.2)),
                )
            }
            Self::PushUp => surfaces[0].place.position = body.at([0.0, PUSH_UP_PRESS, 0.0]).to_array(),
            Self::Hill => surfaces.push(body.surface(GroundKind::Hill, [0.0, 0.0, 3.1], [1.8, 0.48, 4.25])),
            Self::Stairs => surfaces.push(stairs(project, &body)),
            Self::Platform => surfaces.push(platform(&body)),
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
        let steps = surfaces.iter().find_map(|surface| surface.steps.clone()).filter(|_| walks);
        let travel = steps.as_ref().map_or(6.0 * body.leg, |steps| steps.length() + 2.0 * RUN_UP * body.leg);
        let places = walks || self == Self::Platform;
        if places {
            project.switch_on_placement();
        }
        if let Some(clip) = clip.as_ref().filter(|_| walks) {
            project.root_travel_of(clip);
        }
        take_down(project);
        let uses_hands = matches!(self, Self::PushUp | Self::Walls);
        let scene = &mut project.rig.scene;
        let contact = &mut project.rig.contact;
        *scene = Scene {
            clip: clip.or(scene.clip.take()),
            // Hands that go on the floor or a wall must be empty.
            grips: if uses_hands { Vec::new() } else { scene.grips.clone() },
            surfaces,
            travel: if walks { travel } else { 0.0 },
            ..Scene::default()
        };
        contact.feet.enabled = true;
        let on_all_fours = contact
            .additional
            .iter()
            .any(|limb| limb.group == Some(rigsmith_core::internal::contact::Extremity::Hands));
        contact.hands.enabled |= on_all_fours;
        if uses_hands {
            scene.staged.hands = !std::mem::replace(&mut contact.hands.enabled, true);
            scene.staged.digits = !std::mem::replace(&mut contact.hands.digit_contact, true);
        }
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
        let notice = if project.rig.scene.staged.hands {
            "Contact is on, and for the hands until you stage another scene."
        } else if steps.is_some_and(|steps| steps.rise < project.units(Steps::default().rise)) {
            "Foot contact and placement are on. Steps of 17 cm are too high for these legs, so they are smaller."
        } else if places {
            "Foot contact and placement are on."
        } else {
            "Contact is on."
        };
        Ok(notice.to_owned())
    }
}

/// A house's stairs, in front of the character.
fn stairs(project: &Project, body: &Body) -> Ground {
    let real = Steps::default();
    let highest = MOST_OF_STEP_HEIGHT * project.rig.placement.step_height * body.leg;
    let metre = if highest > 0.0 { project.units(1.0).min(highest / real.rise) } else { project.units(1.0) };
    let landing = (real.landing * metre).max(1.5 * body.leg);
    let steps = Steps { rise: real.rise * metre, tread: real.tread * metre, landing, ..real };
    let middle = body.at([0.0, 0.0, RUN_UP + 0.5 * steps.length() / body.leg]);
    let size = [(STAIRS_WIDTH * metre).max(3.0 * body.leg), steps.rise * steps.count as f32, steps.length()];
    Ground { steps: Some(steps), ..surface(GroundKind::Stairs, middle, body.frame, size) }
}

/// One low step under the character, which slides, rises and turns.
fn platform(body: &Body) -> Ground {
    let steps =
        Steps { count: 1, rise: 0.12 * body.leg, tread: 0.3 * body.leg, landing: 2.6 * body.leg, ..Steps::default() };
    let motion =
        GroundMotion { shift: [1.5, 0.6, 0.0].map(|part| part * body.leg), degrees: 90.0, ..GroundMotion::default() };
    Ground { steps: Some(steps), motion: Some(motion), ..body.surface(GroundKind::Stairs, [0.0; 3], [2.6, 0.12, 2.6]) }
}

/// The scene's clip if it walks or runs, or else a walk: the character's own, or a borrowed one.
pub fn walking_clip(project: &mut Project) -> anyhow::Result<String> {
    let mut trial = project.clone();
    let chosen = project.rig.scene.clip.clone().filter(|clip| {
        trial.root_travel_of(clip);
        let scene =
            Scene { clip: Some(clip.clone()), parameters: trial.rig.scene.parameters.clone(), ..Scene::default() };
        Preview::new(&trial, &trial.solver(), &scene).is_ok_and(|preview| preview.has_pace(&trial))
    });
    let Some(clip) = chosen.or_else(|| own_or_borrowed(project, "walk")) else {
        anyhow::bail!("{}: it has no clip that walks. Add one, and choose it under the viewport.", project.name());
    };
    project.root_travel_of(&clip);
    Ok(clip)
}

/// Adds a surface in front of the character.
pub fn add_surface(project: &mut Project, kind: GroundKind) {
    let body = Body::of(project);
    let added = match kind {
        GroundKind::Stairs => stairs(project, &body),
        GroundKind::Floor => body.floor(),
        GroundKind::Table => body.surface(kind, [0.0, 0.0, 0.7], [1.3, 1.1, 0.8]),
        GroundKind::Wall => body.surface(kind, [0.0, 0.0, 0.55], [2.0, 2.3, 0.08]),
        GroundKind::Ramp => body.surface(kind, [0.0, 0.0, 0.1], [1.0, 0.25, 1.0]),
        _ => body.surface(kind, [0.0, 0.0, 3.1], [1.8, 0.5, 4.25]),
    };
    project.rig.scene.surfaces.push(added);
}

/// Stands a mesh in front of the character, taking its unit for a metre.
pub fn add_furniture(project: &mut Project, source: &str) -> anyhow::Result<String> {
    let model = project.library.reload(&resolve(std::path::Path::new("."), source))?;
    let bounds = model.solid(&[])?.bounds;
    let body = Body::of(project);
    let scale = project.units(1.0);
    let base = Vec3A::new(bounds.centre().x, bounds.min.y, bounds.min.z) * scale;
    let mesh = surface(GroundKind::Mesh, body.at([0.0, 0.0, 0.3]) - body.frame * base, body.frame, [scale; 3]);
    project.rig.scene.surfaces.push(Ground { model: Some(model.source.clone()), ..mesh });
    Ok(format!("Added {}. Drag its handle to place it.", model.stem()))
}

/// Makes a reach effector that lays a hand flat on a surface, which is given in model space.
pub fn rest_hand(project: &mut Project, preview: &Preview, side: Side, on: Plane) {
    let bound = preview.bound();
    let Some(hand) = &bound.contact.limbs[slot_index(rigsmith_core::ContactLimb::Hand(side))] else { return };
    let shoulder = bound.limbs[hand.limb].points(preview.pose()).root;
    // On a table the fingers point away from the shoulder, and on a wall upwards.
    let heading = reject(
        (on.point - shoulder).normalize_or_zero() + bound.contact.clip_floor.normal * (1.0 - on.normal.y.abs()) * 3.0,
        on.normal,
    );
    let turn = facing(heading, on.normal) * facing(hand.sole.forward, hand.sole.up).inverse();
    let hands = &mut project.rig.contact.hands;
    let position = on.point + turn * (hand.sole.up * hands.bottom - hand.sole.forward * 0.6 * hands.middle);
    hands.enabled = true;
    hands.digit_contact = true;
    let effector = project.rig.reach.effector_mut(ReachSlot::Hand(side));
    effector.position = position.to_array();
    effector.rotation = turn.to_array();
    effector.reach_translation = 1.0;
    effector.reach_rotation = 1.0;
}
