use glam::{Mat4, Quat, Vec2, Vec3A};
use rigsmith_core::internal::math::{Bounds, along_segment};
use rigsmith_core::internal::model::JointId;

/// The vertical field of view, in radians. It is narrow, as a portrait lens is, so that hands keep their proportions.
const FIELD_OF_VIEW: f32 = 0.55;
const MAX_PITCH: f32 = 1.5706;

/// A camera that orbits a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub target: Vec3A,
    /// About +Y, in radians. At 0 the camera is on the +Z side.
    pub yaw: f32,
    /// Above the horizon, in radians.
    pub pitch: f32,
    pub distance: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self { target: Vec3A::Y, yaw: 0.5, pitch: 0.2, distance: 4.0 }
    }
}

impl Camera {
    pub fn rotation(&self) -> Quat {
        Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(-self.pitch)
    }

    pub fn eye(&self) -> Vec3A {
        self.target + self.rotation() * Vec3A::Z * self.distance
    }

    pub fn view(&self) -> Mat4 {
        Mat4::from_rotation_translation(self.rotation(), self.eye().into()).inverse()
    }

    /// For OpenGL's clip space.
    pub fn projection(&self, aspect: f32) -> Mat4 {
        self.projection_beyond(0.0, aspect)
    }

    /// The same without what is less than this far before the eye.
    pub fn projection_beyond(&self, depth: f32, aspect: f32) -> Mat4 {
        let (near, far, focal) =
            (depth.max(0.03 * self.distance), 200.0 * self.distance, 1.0 / (0.5 * FIELD_OF_VIEW).tan());
        let depth = [(far + near) / (near - far), 2.0 * far * near / (near - far)];
        Mat4::from_cols_array_2d(&[
            [focal / aspect, 0., 0., 0.],
            [0., focal, 0., 0.],
            [0., 0., depth[0], -1.],
            [0., 0., depth[1], 0.],
        ])
    }

    /// By radians to the right and up.
    pub fn orbit(&mut self, by: Vec2) {
        self.yaw -= by.x;
        self.pitch = (self.pitch + by.y).clamp(-MAX_PITCH, MAX_PITCH);
    }

    /// Drags the scene by fractions of the view's height, rightwards and downwards.
    pub fn pan(&mut self, by: Vec2) {
        let height = 2.0 * self.distance * (0.5 * FIELD_OF_VIEW).tan();
        self.target += self.rotation() * Vec3A::new(-by.x, by.y, 0.0) * height;
    }

    /// Above 1 goes nearer.
    pub fn zoom(&mut self, factor: f32) {
        self.distance = (self.distance / factor).clamp(1e-5, 1e8);
    }

    /// Looks from this side of the target.
    pub fn look_from(&mut self, side: Vec3A) {
        self.yaw = side.x.atan2(side.z);
        self.pitch = side.y.atan2(side.x.hypot(side.z)).clamp(-MAX_PITCH, MAX_PITCH);
    }

    /// Comes as near as it can with the whole box in view.
    pub fn frame(&mut self, bounds: &Bounds, aspect: f32) {
        self.target = bounds.centre();
        let slope = (0.5 * FIELD_OF_VIEW).tan();
        let needed = |corner: Vec3A| {
            let seen = self.rotation().inverse() * (corner - self.target);
            seen.z + (seen.y.abs() / slope).max(seen.x.abs() / (slope * aspect))
        };
        let distance = 1.06 * bounds.corners().map(needed).into_iter().fold(0.0, f32::max);
        if distance > 0.0 && distance.is_finite() {
            self.distance = distance;
        }
    }
}

/// A camera on a rectangle of the screen, for overlays and picking. Y runs downwards.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    pub camera: Camera,
    pub corner: Vec2,
    pub size: Vec2,
    clip_from_world: Mat4,
}

impl Screen {
    pub fn new(camera: Camera, corner: Vec2, size: Vec2) -> Self {
        let size = size.max(Vec2::ONE);
        Self { camera, corner, size, clip_from_world: camera.projection(size.x / size.y) * camera.view() }
    }

    /// `None` behind the camera.
    pub fn project(&self, point: Vec3A) -> Option<Vec2> {
        let clip = self.clip_from_world * point.extend(1.0);
        let place = Vec2::new(clip.x, -clip.y) / clip.w * 0.5 + 0.5;
        (clip.w > 0.03 * self.camera.distance && place.is_finite()).then(|| self.corner + place * self.size)
    }

    /// The direction from the eye through a place on the screen.
    pub fn ray(&self, place: Vec2) -> Vec3A {
        let offset = (place - self.corner - 0.5 * self.size) * (2.0 * (0.5 * FIELD_OF_VIEW).tan() / self.size.y);
        self.camera.rotation() * Vec3A::new(offset.x, -offset.y, -1.0).normalize()
    }

    /// The world's length of one unit of the screen, at a point.
    pub fn scale_at(&self, point: Vec3A) -> f32 {
        let depth = (self.clip_from_world * point.extend(1.0)).w.max(1e-9);
        2.0 * depth * (0.5 * FIELD_OF_VIEW).tan() / self.size.y
    }

    /// The bone nearest to a place on the screen, within `radius`. Each is its joint, its start and its end; a
    /// joint wins over the shaft of a bone that passes by.
    pub fn pick(
        &self,
        place: Vec2,
        radius: f32,
        bones: impl Iterator<Item = (JointId, Vec3A, Vec3A)>,
    ) -> Option<JointId> {
        let flat = |point: Vec2| Vec3A::new(point.x, point.y, 0.0);
        let misses = bones.filter_map(|(joint, start, end)| {
            let (start, end) = (flat(self.project(start)?), flat(self.project(end)?));
            let nearest = start.lerp(end, along_segment(start, end, flat(place)).0.clamp(0.0, 1.0));
            Some((start.distance(flat(place)).min(nearest.distance(flat(place)) + 0.5 * radius), joint))
        });
        misses.filter(|entry| entry.0 <= radius).min_by(|a, b| a.0.total_cmp(&b.0)).map(|entry| entry.1)
    }
}
