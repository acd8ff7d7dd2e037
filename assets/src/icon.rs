//! The app icon: a two-bone arm reaching for a target, on a rounded dark square.
//!
//! Shapes are signed distances in a unit square with Y down, which antialiases them at any size.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

const TILE_TOP: Vec3 = vec3(56.0, 61.0, 74.0);
const TILE_BOTTOM: Vec3 = vec3(27.0, 29.0, 37.0);
const BONE: Vec3 = vec3(236.0, 213.0, 184.0);
const TARGET: Vec3 = vec3(255.0, 150.0, 56.0);

const TILE_HALF_WIDTH: f32 = 0.47;
const TILE_CORNER: f32 = 0.2;

/// Centre and radius.
const SHOULDER: Vec3 = vec3(0.27, 0.72, 0.105);
const ELBOW: Vec3 = vec3(0.38, 0.29, 0.08);
const WRIST: Vec3 = vec3(0.72, 0.46, 0.045);

/// The app icon as `size` by `size` RGBA8 pixels, top row first, in sRGB with straight alpha.
pub fn icon(size: u32) -> Vec<u8> {
    let pixels = (0..size).flat_map(|y| (0..size).map(move |x| vec2(x as f32, y as f32)));
    pixels.flat_map(|pixel| shade((pixel + 0.5) / size as f32, size as f32)).collect()
}

fn shade(point: Vec2, size: f32) -> [u8; 4] {
    let cover = |distance: f32| (0.5 - distance * size).clamp(0.0, 1.0);
    let from = |joint: Vec3| point.distance(joint.xy());
    let tile = TILE_TOP.lerp(TILE_BOTTOM, point.y);
    let layers = [
        (bone(point, SHOULDER, ELBOW).min(bone(point, ELBOW, WRIST)), BONE),
        (from(SHOULDER) - SHOULDER.z / 2.0, tile),
        (from(ELBOW) - ELBOW.z / 2.0, tile),
        ((from(WRIST) - 0.115).abs() - 0.02, TARGET),
        (from(WRIST) - 0.055, TARGET),
    ];
    let colour = layers.into_iter().fold(tile, |under, (distance, paint)| under.lerp(paint, cover(distance)));
    let edge = ((point - 0.5).abs() - (TILE_HALF_WIDTH - TILE_CORNER)).max(Vec2::ZERO).length() - TILE_CORNER;
    colour.extend(255.0 * cover(edge)).to_array().map(|channel| channel.round() as u8)
}

fn bone(point: Vec2, start: Vec3, end: Vec3) -> f32 {
    let span = (end - start).xy();
    let nearest = start.lerp(end, ((point - start.xy()).dot(span) / span.length_squared()).clamp(0.0, 1.0));
    point.distance(nearest.xy()) - nearest.z
}
