//! The tolerance holds on every kind of track, and what was exact in a clip stays so.

use glam::{Quat, Vec4, vec4};
use rigsmith_core::ErrorKind;
use rigsmith_core::internal::api::read_clip_data;
use rigsmith_core::internal::model::Interpolation::{Cubic, Linear, Step};
use rigsmith_core::internal::model::{Channel, Clip, JointId, Track, frame_times};
use rigsmith_studio::clip_compression::{Compressed, Compressor, Tolerance};

use super::{ROOT, chain, compress, compressor, playable, sway, swaying, track, worst_error};

const RANDOM_TIMES: usize = 3000;

struct Outcome {
    decoded: Clip,
    ratio: f32,
    is_exact: bool,
}

/// Compresses the tracks, and checks the result against the tolerance and against the report.
fn checked(compressor: &Compressor, tracks: Vec<Track>) -> Outcome {
    let source = Clip::new("clip", tracks);
    let Compressed { bytes, report } = compress(compressor, std::slice::from_ref(&source));
    let decoded = Clip::clone(&read_clip_data(&bytes, compressor.skeleton, 1).unwrap()[0].clip);
    assert_eq!((decoded.duration, report.bytes), (source.duration, bytes.len()));
    let (error, tolerance) = (worst_error(compressor, &source, &decoded, RANDOM_TIMES), report.tolerance.millimetres());
    assert!(error <= tolerance as f32 && report.error_millimetres() <= tolerance as f32, "{error} mm: {report}");
    let is_exact = report.clips[0].error_millimetres.is_none();
    assert!(!is_exact || decoded.tracks() == source.tracks());
    Outcome { decoded, ratio: report.exact_bytes as f32 / report.bytes as f32, is_exact }
}

fn track_on(clip: &Clip, channel: Channel) -> Option<&Track> {
    clip.tracks().iter().find(|track| track.channel == channel)
}

#[test]
fn it_holds_down_a_long_chain_and_a_looser_tolerance_is_smaller() {
    let skeleton = chain(40, 0.1, 1.0);
    let ratios = [0.05, 0.5, 5.0].map(|millimetres| {
        let tolerance = Tolerance::new(millimetres).unwrap();
        checked(&Compressor { tolerance, ..compressor(&skeleton) }, swaying(&skeleton, 3.0)).ratio
    });
    assert!(2.0 < ratios[0] && ratios[0] < ratios[1] && ratios[1] < ratios[2], "{ratios:?}");
}

#[test]
fn the_tolerance_is_in_real_metres_whatever_the_units_and_scales() {
    let ratios =
        [(1.0, 1.0), (0.01, 1.0), (1.0, 0.01), (0.001, 100.0), (50.0, -1.0)].map(|(metres_per_unit, scale)| {
            let metre = 1.0 / (metres_per_unit * f32::abs(scale));
            let skeleton = chain(8, 0.2 * metre, scale);
            let mut tracks = swaying(&skeleton, 3.0);
            let bob = |time: f32| vec4(time.sin(), 0.2, 0.0, 0.0) * metre;
            tracks.push(track(Channel::Translation(JointId::new(1)), Linear, &frame_times(3.0, 30.0), bob));
            checked(&Compressor { metres_per_unit, ..compressor(&skeleton) }, tracks).ratio
        });
    assert!(ratios.iter().all(|ratio| (ratio / ratios[0] - 1.0).abs() < 0.15), "{ratios:?}");
}

#[test]
fn it_holds_on_seeded_mixes_of_interpolations_channels_and_uneven_times() {
    let skeleton = chain(6, 0.25, 1.0);
    let mut packed = 0;
    for seed in 0..24 {
        let mut random = fastrand::Rng::with_seed(seed);
        let of_joint = |joint| [Channel::Translation(joint), Channel::Rotation(joint), Channel::Scale(joint)];
        let mut tracks = Vec::new();
        for channel in skeleton.joints().flat_map(of_joint).chain([Channel::Weight(0)]) {
            let mut times: Vec<f32> = (0..random.usize(1..20)).map(|_| 2.0 * random.f32()).collect();
            // A time that stands twice.
            times.extend(times.first().copied().filter(|_| random.bool()));
            times.sort_by(f32::total_cmp);
            let (phase, pace) = (random.usize(..100), 3.0 * random.f32());
            let curve = |time: f32| match channel {
                Channel::Rotation(_) => sway(phase, pace * time),
                Channel::Translation(_) => sway(phase, pace * time).with_w(0.0),
                Channel::Scale(_) => (1.0 + sway(phase, pace * time)).with_w(0.0),
                Channel::Weight(_) => Vec4::X * (pace * time).sin().abs(),
            };
            if random.u8(..3) > 0 {
                tracks.push(track(channel, [Step, Linear, Cubic][random.usize(..3)], &times, curve));
            }
        }
        packed += usize::from(!checked(&compressor(&skeleton), tracks).is_exact);
    }
    assert_eq!(packed, 24);
}

#[test]
fn it_holds_on_spins_half_turns_and_quaternions_of_either_sign() {
    let skeleton = chain(4, 0.5, 1.0);
    let times = frame_times(4.0, 30.0);
    let spin = |time: f32| Vec4::from(Quat::from_rotation_z(9.0 * time)) * (50.0 * time).cos().signum();
    let spinning = checked(&compressor(&skeleton), vec![track(Channel::Rotation(ROOT), Linear, &times, spin)]);
    assert!(spinning.ratio > 3.0, "{}", spinning.ratio);

    // Rounding could send these the other way round.
    let half_turns = |time: f32| Quat::from_rotation_x(0.3 + (30.0 * time).round() * 3.141_58).into();
    checked(&compressor(&skeleton), vec![track(Channel::Rotation(ROOT), Linear, &times, half_turns)]);
}

#[test]
fn it_holds_on_long_travel_and_is_exact_where_floats_are_too_coarse() {
    let skeleton = chain(8, 0.2, 1.0);
    for (metres, is_exact) in [(100.0, false), (800.0, false), (1e5, true)] {
        let mut tracks = swaying(&skeleton, 10.0);
        let travel = |time: f32| vec4(0.1 * metres * time, time.sin(), 0.0, 0.0);
        tracks.push(track(Channel::Translation(ROOT), Linear, &frame_times(10.0, 30.0), travel));
        assert_eq!(checked(&compressor(&skeleton), tracks).is_exact, is_exact, "{metres} m");
    }
}

#[test]
fn it_holds_on_ten_minutes() {
    let skeleton = chain(4, 0.3, 1.0);
    assert!(checked(&compressor(&skeleton), swaying(&skeleton, 600.0)).ratio > 8.0);
}

#[test]
fn the_least_tolerance_holds() {
    let skeleton = chain(12, 0.2, 1.0);
    let tolerance = Tolerance::new(*Tolerance::MILLIMETRES.start()).unwrap();
    checked(&Compressor { tolerance, ..compressor(&skeleton) }, swaying(&skeleton, 1.0));
}

#[test]
fn empty_clips_and_single_keys_come_back() {
    let skeleton = chain(3, 0.3, 1.0);
    assert!(checked(&compressor(&skeleton), Vec::new()).decoded.tracks().is_empty());
    for interpolation in [Step, Linear, Cubic] {
        let posed = track(Channel::Rotation(ROOT), interpolation, &[0.5], |time| sway(1, time));
        assert_eq!(checked(&compressor(&skeleton), vec![posed]).decoded.tracks().len(), 1);
    }
    assert!(read_clip_data(&compress(&compressor(&skeleton), &[]).bytes, &skeleton, 1).unwrap().is_empty());
}

#[test]
fn loops_close_even_if_their_ends_differed_by_rounding() {
    let skeleton = chain(20, 0.1, 1.0);
    let times = frame_times(1.0, 30.0);
    let mut tracks = Vec::new();
    for joint in skeleton.joints() {
        let round = |time: f32| sway(joint.index(), (std::f32::consts::TAU * time).sin() + 2e-6 * time);
        let interpolation = [Linear, Cubic][joint.index() % 2];
        tracks.push(track(Channel::Rotation(joint), interpolation, &times, round));
        tracks.push(track(Channel::Translation(joint), interpolation, &times, |time| 0.2 * round(time).with_w(0.0)));
    }
    let Outcome { decoded, is_exact, .. } = checked(&compressor(&skeleton), tracks);
    assert!(!is_exact && decoded.tracks().len() == 40);
    decoded.tracks().iter().for_each(|track| assert_eq!(track.at(0.0), track.at(1.0), "{:?}", track.channel));
}

#[test]
fn constants_holds_zeros_and_ones_stay_so_and_no_key_is_added() {
    let skeleton = chain(4, 0.3, 1.0);
    let (times, [elbow, tip]) = (frame_times(2.0, 30.0), [2, 3].map(JointId::new));
    let on_then_off = |time: f32| if time < 1.0 { 1.0 } else { 0.0 };
    let tracks = vec![
        track(Channel::Rotation(ROOT), Linear, &times, |time| sway(0, time.min(1.0))),
        track(Channel::Rotation(elbow), Linear, &times, |_| sway(3, 0.0)),
        track(Channel::Translation(elbow), Cubic, &times, |_| vec4(0.123, 0.3, 0.0, 0.0)),
        track(Channel::Scale(elbow), Linear, &times, |_| Vec4::ONE.with_w(0.0)),
        track(Channel::Scale(tip), Step, &times, |time| Vec4::splat(on_then_off(time)).with_w(0.0)),
        track(Channel::Weight(0), Linear, &times, |time| Vec4::X * on_then_off(time)),
    ];
    let Outcome { decoded, is_exact, .. } = checked(&compressor(&skeleton), tracks.clone());
    let on = |channel| track_on(&decoded, channel).unwrap();
    assert!(!is_exact && on(Channel::Rotation(elbow)).is_constant() && on(Channel::Translation(elbow)).is_constant());
    assert!(track_on(&decoded, Channel::Scale(elbow)).is_none(), "the rest pose stands for it");
    assert_eq!([on(Channel::Scale(tip)), on(Channel::Weight(0))], [&tracks[4], &tracks[5]]);
    let held = on(Channel::Rotation(ROOT));
    assert!(held.times == times && held.values[30..].iter().all(|&key| key == held.values[30]));
}

/// Root motion is taken from the topmost joint that moves, and layers ask whether any clip drives a shape.
#[test]
fn the_top_joint_and_a_shape_still_move_however_little_they_did() {
    let skeleton = chain(4, 0.3, 1.0);
    let mut tracks = swaying(&skeleton, 2.0).split_off(1);
    let slight = [Channel::Translation(ROOT), Channel::Weight(0)];
    tracks.extend(slight.map(|channel| track(channel, Linear, &[0.0, 2.0], |time| Vec4::X * 1e-7 * time)));
    let Outcome { decoded, is_exact, .. } = checked(&compressor(&skeleton), tracks);
    assert!(!is_exact && slight.iter().all(|&channel| !track_on(&decoded, channel).unwrap().is_constant()));
}

#[test]
fn it_can_be_cancelled() {
    let skeleton = chain(4, 0.3, 1.0);
    let clips = [playable(&Clip::new("sway", swaying(&skeleton, 1.0)))];
    assert_eq!(compressor(&skeleton).compress(&clips, &|_| false).err().unwrap().kind(), ErrorKind::Cancelled);
}

#[test]
fn a_tolerance_is_a_number_of_millimetres_in_range() {
    assert_eq!("0.25".parse::<Tolerance>().unwrap().millimetres(), 0.25);
    for text in ["0", "-1", "NaN", "inf", "1e9", "1e-9", "", "1mm"] {
        assert!(text.parse::<Tolerance>().unwrap_err().contains("millimetres from 0.001 to 100"), "{text}");
    }
}
