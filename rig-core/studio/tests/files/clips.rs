//! Compiled clips against glTF's own formulas, written out again here.

use fastrand::Rng;
use glam::{DQuat, DVec4, Quat, Vec3A};
use rigsmith_core::internal::model::{Channel, Character, Clip, Interpolation, JointId, Pose, Track, Trs, frame_times};
use serde_json::json;

use super::builder::Gltf;

/// The specification's appendix on interpolation. `values` has `width` numbers to a key, or to a tangent.
fn specified(interpolation: &str, times: &[f32], values: &[f32], width: usize, time: f32) -> DVec4 {
    let entry = |index: usize| {
        DVec4::from_array(std::array::from_fn(|i| if i < width { values[index * width + i].into() } else { 0.0 }))
    };
    let time = time.clamp(times[0], times[times.len() - 1]);
    let k = times.iter().rposition(|&key| key <= time).unwrap().min(times.len() - 2);
    let span = f64::from(times[k + 1] - times[k]);
    let t = f64::from(time - times[k]) / span;
    let value = match interpolation {
        "STEP" => entry(k + usize::from(time >= times[k + 1])),
        "LINEAR" if width == 4 => DQuat::from_vec4(entry(k)).slerp(DQuat::from_vec4(entry(k + 1)), t).into(),
        "LINEAR" => entry(k).lerp(entry(k + 1), t),
        _ => {
            let (t2, t3) = (t * t, t * t * t);
            entry(3 * k + 1) * (2.0 * t3 - 3.0 * t2 + 1.0)
                + entry(3 * k + 2) * span * (t3 - 2.0 * t2 + t)
                + entry(3 * k + 4) * (3.0 * t2 - 2.0 * t3)
                + entry(3 * k + 3) * span * (t3 - t2)
        }
    };
    if width == 4 { value.normalize() } else { value }
}

fn sample(character: &Character, time: f32) -> (Pose, Vec<f32>) {
    let (mut pose, mut weights) = (character.skeleton.rest().clone(), character.rest_weights());
    character.clips[0].compiled(character.skeleton.rest(), &weights).sample(time, &mut pose, &mut weights);
    (pose, weights)
}

/// The largest distance from the specified value, over seeded clips with sparse, uneven keys and wide turns.
fn worst_error(interpolation: &str) -> f64 {
    const TIMES: [f32; 5] = [0.1, 0.15, 0.6, 1.0, 2.0];
    let is_cubic = interpolation == "CUBICSPLINE";
    let mut worst = 0.0_f64;
    for seed in 0..10 {
        let mut random = Rng::with_seed(seed);
        let mut keys = |width: usize| -> Vec<f32> {
            let entry = |index: usize| {
                let mut numbers = [0; 4].map(|_| random.f32() - 0.5);
                if width == 4 && (!is_cubic || index % 3 == 1) {
                    // A spline through a quaternion and its negative would pass through zero.
                    numbers[3] += if is_cubic { 0.8 } else { 0.0 };
                    numbers = Quat::from_array(numbers).normalize().to_array();
                }
                numbers.into_iter().take(width)
            };
            (0..TIMES.len() * if is_cubic { 3 } else { 1 }).flat_map(entry).collect()
        };
        let channels =
            [(5, "translation", keys(3)), (2, "rotation", keys(4)), (2, "scale", keys(3)), (0, "weights", keys(1))];
        let mut file = Gltf::skinned_triangle(5);
        file.primitive()["targets"] = json!([{}]);
        file.clip("clip", interpolation, &TIMES, &channels);
        let character = file.character();
        let read = [
            (Channel::Translation(JointId::new(5)), 3),
            (Channel::Rotation(JointId::new(2)), 4),
            (Channel::Scale(JointId::new(2)), 3),
            (Channel::Weight(0), 1),
        ];
        for time in (0..300).map(|step| step as f32 * 0.0073).chain(TIMES) {
            let (pose, weights) = sample(&character, time);
            let still = JointId::new(3);
            assert_eq!(pose.get(still), character.skeleton.rest().get(still), "a joint with no track moved");
            for ((channel, width), (_, _, values)) in read.into_iter().zip(&channels) {
                let (ours, wanted) =
                    (channel.read(&pose, &weights).as_dvec4(), specified(interpolation, &TIMES, values, width, time));
                worst = worst.max(ours.distance(if width == 4 && ours.dot(wanted) < 0.0 { -wanted } else { wanted }));
            }
        }
    }
    worst
}

#[test]
fn linear_rotations_follow_slerp() {
    let error = worst_error("LINEAR");
    assert!(error < 5e-5, "{error}");
}

#[test]
fn cubic_splines_are_followed() {
    let error = worst_error("CUBICSPLINE");
    assert!(error < 3e-4, "{error}");
}

#[test]
fn steps_are_exact() {
    let error = worst_error("STEP");
    assert!(error < 1e-6, "{error}");
}

#[test]
fn a_step_stays_sharp_beside_a_track_with_other_times() {
    let mut file = Gltf::skinned_triangle(1);
    file.clip("clip", "STEP", &[0.0, 0.5], &[(0, "translation", vec![0.0, 0.0, 0.0, 1.0, 0.0, 0.0])]);
    let (input, output) = (file.accessor(&[0.0_f32, 1.0], 1), file.accessor(&[0.0_f32, 0.0, 0.0, 4.0, 0.0, 0.0], 3));
    let animation = &mut file.json["animations"][0];
    animation["samplers"].as_array_mut().unwrap().push(json!({ "input": input, "output": output }));
    let channel = json!({ "sampler": 1, "target": { "node": 1, "path": "translation" } });
    animation["channels"].as_array_mut().unwrap().push(channel);
    let character = file.character();
    let at = |time: f32| [0, 1].map(JointId::new).map(|joint| sample(&character, time).0.translation(joint).x);
    assert_eq!([0.25, 0.499, 0.5, 0.75].map(at), [[0.0, 1.0], [0.0, 1.996], [1.0, 2.0], [1.0, 3.0]]);
}

#[test]
fn rounding_noise_is_left_out_and_the_least_real_motion_is_kept() {
    let joint = JointId::new(0);
    let played = |place: Vec3A, shift: f32| {
        let rest: Pose = [place, Vec3A::Y * 0.1, Vec3A::Y * 0.1].into_iter().map(Trs::at).collect();
        let values = [place, place + Vec3A::X * shift].map(|key| key.extend(0.0)).to_vec();
        let channel = Channel::Translation(joint);
        let track = Track { channel, interpolation: Interpolation::Linear, times: vec![0.0, 1.0], values };
        let mut pose = rest.clone();
        Clip::new("clip", vec![track]).compiled(&rest, &[]).sample(1.0, &mut pose, &mut []);
        pose.translation(joint).x
    };
    assert_eq!(played(Vec3A::Y, 4e-7), 0.0);
    assert_eq!(played(Vec3A::Y, 1e-5), 1e-5);
    // Neither a root that is far away nor a bone of other units than the rest loses its motion.
    assert_eq!(played(Vec3A::Y * 1000.0, 1e-5), 1e-5);
    assert_eq!(played(Vec3A::Y * 1e-3, 4e-7), 4e-7);
}

#[test]
fn clips_with_one_name_or_none_get_names_of_their_own() {
    let mut file = Gltf::triangle();
    for name in ["walk", "walk", ""] {
        file.clip(name, "LINEAR", &[0.0], &[(0, "scale", vec![1.0; 3])]);
    }
    assert_eq!(Vec::from_iter(file.character().clips.iter().map(|clip| &*clip.name)), ["walk", "walk (1)", "clip 2"]);
}

#[test]
fn frames_cover_the_whole_clip_with_no_sliver_at_the_end() {
    assert_eq!(frame_times(0.6, 4.0), [0.0, 0.25, 0.5, 0.6]);
    assert_eq!(frame_times(0.5001, 4.0), [0.0, 0.25, 0.5001]);
    assert_eq!(frame_times(0.0, 30.0), [0.0]);
}
