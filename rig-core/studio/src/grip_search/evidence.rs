//! What a prop's file says of its parts besides their shape: the names of nodes and materials, and their borders.

use glam::Vec3A;
use rigsmith_core::internal::math::reject;
use rigsmith_core::internal::model::Character;

use super::mesh::{Triangle, area_vector, scatter};
use super::survey::{HALF_FIST, Handle};

const HELD: [&str; 6] = ["grip", "handle", "hilt", "haft", "handgrip", "pistolgrip"];
const NOT_HELD: [&str; 8] = ["blade", "barrel", "magazine", "mag", "string", "bowstring", "scope", "muzzle"];
/// These make a grip the second hand's, or a lever.
const NOT_THE_FIRST_HANDS: [&str; 6] = ["fore", "front", "support", "second", "charging", "bolt"];

const SAMPLES: f32 = 2000.0;
const FEWEST_SAMPLES: usize = 16;
/// A name on more than this share of the surface is the whole prop's, and says nothing of a place.
const WHOLE: f32 = 0.85;
/// In points of merit. A name outweighs any one fault of shape, and a border only settles a close call.
const NAMED: f32 = 3.0;
const OWN_MATERIAL: f32 = 0.3;
/// A part is a handle's own when it has this share of what is under the hand, and most of it is within this many
/// millimetres of the hand.
const COVERS: f32 = 0.75;
const SLEEVE: f32 = 110.0;
/// What is this near the bar, in millimetres of the hand, is under the fingers.
const SKIN: f32 = 8.0;

/// One node's triangles of one material.
struct Part {
    points: Vec<Vec3A>,
    /// The area that each of them stands for.
    area_each: f32,
    /// 1 where its name says to hold it, -1 where it says not to, and otherwise 0.
    verdict: f32,
}

/// In the prop's own coordinates.
#[derive(Default)]
pub struct Evidence {
    parts: Vec<Part>,
    /// Empty nodes that are named as a grip.
    markers: Vec<Vec3A>,
}

/// The words of `PistolGrip_01`, in lower case.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut was_lower = false;
    for letter in name.chars() {
        if !letter.is_alphabetic() || (was_lower && letter.is_uppercase()) {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase().filter(|letter| letter.is_alphabetic()));
        was_lower = letter.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

fn verdict_on(name: &str) -> Option<f32> {
    let words = words(name);
    let has = |list: &[&str]| words.iter().any(|word| list.contains(&word.as_str()));
    if has(&HELD) && !has(&NOT_THE_FIRST_HANDS) { Some(1.0) } else { has(&NOT_HELD).then_some(-1.0) }
}

impl Evidence {
    pub fn of(prop: &Character) -> Self {
        let skeleton = &prop.skeleton;
        let surface = prop.rest_surface();
        let triangles: Vec<Triangle> =
            surface.triangles.iter().map(|face| face.map(|corner| surface.points[corner as usize])).collect();
        let area_of = |triangles: &[Triangle]| triangles.iter().map(|t| area_vector(t).length()).sum::<f32>();
        let total = area_of(&triangles);
        let mut evidence = Self::default();
        let mut rest = &triangles[..];
        for (mesh, part) in prop.parts() {
            let Some(own) = rest.split_off(..part.triangles.len()) else { break };
            let area = area_of(own);
            if !total.is_finite() || area <= 0.0 || area > WHOLE * total {
                continue;
            }
            let samples = scatter(own, ((SAMPLES * area / total) as usize).max(FEWEST_SAMPLES));
            let material = part.material.and_then(|index| prop.materials.get(index));
            let verdict = material.and_then(|material| verdict_on(&material.name));
            evidence.parts.push(Part {
                area_each: area / samples.len().max(1) as f32,
                points: samples.iter().map(|sample| sample.point).collect(),
                verdict: verdict.or_else(|| verdict_on(skeleton.name(mesh.joint))).unwrap_or(0.0),
            });
        }
        let is_empty = |joint| prop.meshes.iter().all(|mesh| !skeleton.carries(joint, mesh.joint));
        let markers =
            skeleton.joints().filter(|&joint| verdict_on(skeleton.name(joint)) == Some(1.0) && is_empty(joint));
        evidence.markers = markers.map(|joint| skeleton.position(joint)).collect();
        evidence
    }

    /// Adds what it says of a handle to that one's merit. `unit` is the prop's, in millimetres of the hand.
    pub fn weigh(&self, handle: &mut Handle, unit: f32) {
        let offset = |point: &Vec3A| *point * unit - handle.centre;
        let is_under_hand = |point: &&Vec3A| {
            offset(point).dot(handle.axis).abs() < HALF_FIST
                && reject(offset(point), handle.axis).length() < handle.radius + SKIN
        };
        let areas: Vec<f32> = self
            .parts
            .iter()
            .map(|part| part.points.iter().filter(is_under_hand).count() as f32 * part.area_each)
            .collect();
        let total = areas.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        let shares = || self.parts.iter().zip(areas.iter().map(|area| area / total));
        let by_name: f32 = shares().map(|(part, share)| part.verdict * share).sum();
        let is_sleeve = |part: &Part| {
            2 * part.points.iter().filter(|point| offset(point).length() < SLEEVE).count() > part.points.len()
        };
        let is_own = shares().any(|(part, share)| share > COVERS && is_sleeve(part));
        let nearness = self.markers.iter().map(|marker| 1.0 - offset(marker).length() / (2.0 * HALF_FIST));
        let merit = std::mem::take(&mut handle.merit);
        handle.merit = merit
            .plus("name", NAMED * (by_name + nearness.fold(0.0, f32::max)))
            .plus("own material", OWN_MATERIAL * f32::from(is_own));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_by_whole_words() {
        for (name, verdict) in [
            ("PistolGrip_01", Some(1.0)),
            ("SM_AXE_HANDLE", Some(1.0)),
            ("blade.001", Some(-1.0)),
            ("Blade grip", Some(1.0)),
            ("ForeGrip", None),
            ("charging_handle", None),
            ("Magic shaft", None),
        ] {
            assert_eq!(verdict_on(name), verdict, "{name}");
        }
    }
}
