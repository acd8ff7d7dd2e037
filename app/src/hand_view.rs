//! Seeing a hand: the side from which nothing hides it, and a picture with the rest of the body faded or gone.

use glam::{Vec3A, Vec4};
use rigsmith_core::Side;
use rigsmith_core::internal::grip::Hand;
use rigsmith_core::internal::model::{JointId, Role, Skeleton};
use rigsmith_studio::grip_search::Triangle;
use rigsmith_viewport::Frame;

use crate::picture::Shot;

/// The sides that are tried, spread evenly over a sphere.
const SIDES_TRIED: usize = 96;
/// These are in lengths of the hand: how far off a close-up's camera is, and the ring round the hand that should be
/// clear too, so that no thigh fills the rest of the picture.
const CAMERA_DISTANCE: f32 = 3.2;
const MARGIN: f32 = 0.42;
const MARGIN_POINTS: usize = 8;
/// What it costs a side to have all of the hand behind the body, all of the margin, or all of the hand behind the prop,
/// against 2 for being opposite to the preferred side. Some fingers are behind the prop from any side.
const BODY_COST: f32 = 12.0;
const MARGIN_COST: f32 = 2.0;
const PROP_COST: f32 = 4.0;
/// The sine of the most that the camera looks up from below, which is an odd view, and down from above.
const LOWEST: f32 = -0.35;
const HIGHEST: f32 = 0.9;
const FADED: Vec4 = Vec4::new(0.55, 0.58, 0.65, 0.13);

/// What a close-up of a hand shows of the rest of the body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Isolate {
    #[default]
    Off,
    Fade,
    Hide,
}

/// A hand in a shot, and what may be in the way of it. All is in the world.
pub struct HandView {
    centre: Vec3A,
    length: f32,
    /// The middle of the palm and of each bone of each finger.
    points: Vec<Vec3A>,
    body: Vec<Triangle>,
    props: Vec<Triangle>,
}

impl HandView {
    /// `None` when the character has no such hand.
    pub fn new(shot: &Shot, side: Side) -> Option<Self> {
        let (bound, state) = (shot.preview.bound(), shot.preview.state());
        let skeleton = &*bound.skeleton;
        let hand = &bound.grips.hands[side].as_ref()?.hand;
        let world = state.world_from_model;
        let carried = world * hand.posed_from_rest(skeleton, &state.pose);
        let centre = carried.transform_point3a(hand.knuckles);
        let mut points = vec![carried.transform_point3a(hand.origin.midpoint(hand.knuckles))];
        for finger in &hand.fingers {
            for (bone, &joint) in finger.joints.iter().enumerate() {
                let span = finger.points[bone + 1] - finger.points[bone];
                let middle = state.pose.position(joint) + state.pose.turn_from_rest(skeleton, joint) * span * 0.5;
                points.push(world.transform_point3a(middle));
            }
        }

        let is_near = |triangle: &Triangle| {
            let size = triangle[0].distance(triangle[1]).max(triangle[0].distance(triangle[2]));
            triangle[0].distance(centre) < CAMERA_DISTANCE * hand.length + size
        };
        let surface = shot.project.character().surface(&state.pose.model, &state.weights);
        let of_hand = joints_of(skeleton, hand, hand.wrist);
        let others = surface
            .triangles
            .iter()
            .filter(|corners| corners.iter().all(|&corner| !of_hand[surface.owners[corner as usize].index()]));
        let body = others.map(|corners| corners.map(|corner| world.transform_point3a(surface.points[corner as usize])));
        let scenery =
            shot.preview.terrain.meshes.iter().take(shot.scene.surfaces.len()).flat_map(|mesh| mesh.triangles());
        let mut props = Vec::new();
        for (model, matrix) in shot.props() {
            let placed = model.triangles().iter().map(|corners| corners.map(|corner| matrix.transform_point3a(corner)));
            props.extend(placed.filter(is_near));
        }
        Some(Self { centre, length: hand.length, points, body: body.chain(scenery).filter(is_near).collect(), props })
    }

    /// For a picture in which the body is faded or hidden.
    pub fn without_body(self) -> Self {
        Self { body: Vec::new(), ..self }
    }

    /// The direction from the hand to a camera that sees it clearly, as near to `preferred` as that allows.
    pub fn clear_side(&self, preferred: Vec3A, up: Vec3A) -> Vec3A {
        let preferred = preferred.normalize_or(Vec3A::Z);
        let mut sides: Vec<Vec3A> = sphere().filter(|side| (LOWEST..HIGHEST).contains(&side.dot(up))).collect();
        sides.sort_by(|a, b| b.dot(preferred).total_cmp(&a.dot(preferred)));
        let (mut best, mut least) = (preferred, self.cost_of_hiding(preferred));
        for side in sides {
            let detour = 1.0 - side.dot(preferred);
            // The sides that are left are further round still.
            if detour >= least {
                break;
            }
            let cost = detour + self.cost_of_hiding(side);
            if cost < least {
                (best, least) = (side, cost);
            }
        }
        best
    }

    /// The share of the hand that the body or the scenery hides from this side.
    pub fn hidden_share(&self, side: Vec3A) -> f32 {
        self.share_behind(&self.body, &self.points, side.normalize_or_zero())
    }

    fn cost_of_hiding(&self, side: Vec3A) -> f32 {
        let (right, up) = side.any_orthonormal_pair();
        // The ring is nearer to the camera than the hand, so that what is beside or behind the hand does not count.
        let ring: [Vec3A; MARGIN_POINTS] = std::array::from_fn(|index| {
            let (sine, cosine) = (std::f32::consts::TAU * index as f32 / MARGIN_POINTS as f32).sin_cos();
            self.centre + (right * cosine + up * sine + side) * MARGIN * self.length
        });
        BODY_COST * self.hidden_share(side)
            + MARGIN_COST * self.share_behind(&self.body, &ring, side)
            + PROP_COST * self.share_behind(&self.props, &self.points, side)
    }

    fn share_behind(&self, triangles: &[Triangle], points: &[Vec3A], side: Vec3A) -> f32 {
        let eye = self.centre + side * CAMERA_DISTANCE * self.length;
        let (right, up) = side.any_orthonormal_pair();
        // Only what is within a hand's length of the line of sight can be in the way.
        let is_beside = |triangle: &Triangle, axis: Vec3A| {
            let offsets = Vec3A::from(triangle.map(|corner| (corner - self.centre).dot(axis)));
            offsets.min_element() > self.length || offsets.max_element() < -self.length
        };
        let in_line: Vec<&Triangle> =
            triangles.iter().filter(|triangle| !is_beside(triangle, right) && !is_beside(triangle, up)).collect();
        let hidden = points.iter().filter(|&&point| in_line.iter().any(|triangle| crosses(point, eye, triangle)));
        hidden.count() as f32 / points.len() as f32
    }
}

/// A Fibonacci lattice.
fn sphere() -> impl Iterator<Item = Vec3A> {
    let golden_angle = std::f32::consts::PI * (3.0 - 5_f32.sqrt());
    (0..SIDES_TRIED).map(move |index| {
        let height = 1.0 - (2 * index + 1) as f32 / SIDES_TRIED as f32;
        let (sine, cosine) = (golden_angle * index as f32).sin_cos();
        let radius = (1.0 - height * height).sqrt();
        Vec3A::new(radius * cosine, height, radius * sine)
    })
}

/// Whether a segment passes through a triangle, by Möller and Trumbore's test.
fn crosses(start: Vec3A, end: Vec3A, &[a, b, c]: &Triangle) -> bool {
    let (span, first, second, offset) = (end - start, b - a, c - a, start - a);
    let (p, q) = (span.cross(second), offset.cross(first));
    let found = Vec3A::new(offset.dot(p), span.dot(q), second.dot(q)) / first.dot(p);
    found.cmpge(Vec3A::ZERO).all() && found.x + found.y <= 1.0 && found.z <= 1.0
}

/// For each joint, whether it is under `top` or is one of the hand's fingers, which may be in a flat list.
fn joints_of(skeleton: &Skeleton, hand: &Hand, top: JointId) -> Vec<bool> {
    let is_finger =
        |joint: JointId| hand.fingers.iter().any(|finger| finger.joints.contains(&joint) || finger.end == Some(joint));
    let is_kept =
        |joint: JointId| skeleton.carries(top, joint) || skeleton.carries(hand.wrist, joint) || is_finger(joint);
    skeleton.joints().map(is_kept).collect()
}

/// Leaves only these hands of a shot's character solid, with their forearms.
pub fn isolate(frame: &mut Frame, shot: &Shot, sides: &[Side], isolate: Isolate) {
    let bound = shot.preview.bound();
    let mut kept = vec![false; bound.skeleton.len()];
    for hand in sides.iter().filter_map(|&side| Some(&bound.grips.hands[side].as_ref()?.hand)) {
        let top = bound.humanoid.get(Role::LowerArm(hand.side)).unwrap_or(hand.wrist);
        kept.iter_mut().zip(joints_of(&bound.skeleton, hand, top)).for_each(|(kept, is_arm)| *kept |= is_arm);
    }
    // A hand alone is all that there is, and its flat list has more joints than its fingers bend.
    if isolate == Isolate::Off || !kept.contains(&true) || bound.humanoid.get(Role::Hips).is_none() {
        return;
    }
    if isolate == Isolate::Fade {
        let mut rest = frame.items[0].clone().painted(Some(FADED));
        rest.drawn_joints = kept.iter().map(|is_kept| !is_kept).collect();
        frame.items.push(rest);
    }
    frame.items[0].drawn_joints = kept;
}
