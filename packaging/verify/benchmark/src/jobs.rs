//! The comparison: each job, and the whole frame.

use std::hint::black_box;

use glam::{Quat, Vec3A};
use rigsmith_core::internal::math::{angle_of, to_local};
use rigsmith_core::internal::model::{Clip, JointId, Posed};
use rigsmith_core::internal::solve::{LimbPoints, LookAtJob, TwoBone};
use rigsmith_studio::clip_compression::Tolerance;
use rigsmith_studio::project::Project;

use crate::Failure;
use crate::peer::{AimInput, LimbInput, Peer, rotation_of};
use crate::scene::Scene;
use crate::timing::nanoseconds;

/// ozz keeps translations as half floats and rotations in 15 bits, and does not follow glTF's slerp between keys.
const SAME_PLACE: f32 = 0.003;
const SAME_DEGREES: f32 = 0.5;

fn ours(vector: ozz_glam::Vec3A) -> Vec3A {
    vector.to_array().into()
}

/// As ozz's job does, it gives the correction in the joint's own space.
fn aim(pose: &Posed, input: &AimInput) -> Quat {
    let joint = &pose.model[input.joint];
    let job = LookAtJob {
        forward: joint.z_axis,
        up: joint.y_axis,
        towards: ours(input.target) - joint.translation,
        pole: ours(input.pole),
    };
    to_local(joint, job.solve())
}

fn two_bone(pose: &Posed, input: &LimbInput) -> [Quat; 2] {
    let [root, mid, end] = input.joints.map(|joint| pose.position(joint));
    let points = LimbPoints { root, mid, end };
    let bend = TwoBone { points, target: ours(input.target), fold: ours(input.pole), swivel: Quat::IDENTITY }.solve();
    [
        to_local(&pose.model[input.joints[0]], bend.upper),
        to_local(&pose.model[input.joints[1]], bend.upper.inverse() * bend.lower),
    ]
}

fn degrees(ours: Quat, theirs: ozz_glam::Quat) -> f32 {
    angle_of(ours * Quat::from_array(theirs.to_array()).inverse()).to_degrees()
}

/// Prints the table.
pub fn compare(project: &Project, clip: &Clip) -> Result<(), Failure> {
    let (skeleton, mut weights) = (project.skeleton(), project.character().rest_weights());
    let (mut scene, mut peer) = (Scene::new(project, clip), Peer::new(skeleton, clip)?);
    let (frames, compiled) = (scene.frames.clone(), clip.compiled(skeleton.rest(), &weights));
    let (mut pose, mut blended) = (Posed::at_rest(skeleton), skeleton.rest().clone());

    let (mut sampled, mut whole, mut mixed, mut aimed) = (0.0_f32, 0.0_f32, 0.0_f32, 0.0_f32);
    let mut matrices = Vec::new();
    for frame in &*frames {
        compiled.sample(frame.ratio * clip.duration, &mut pose.local, &mut weights);
        pose.refresh_all(skeleton);
        blended.clone_from(&pose.local);
        blended.blend(skeleton.rest(), 0.3);
        peer.sample(frame.ratio);
        peer.refresh(None);
        peer.blend();
        sampled = sampled.max(peer.gap(&pose));
        let theirs = |joint: JointId| rotation_of(&peer.blended.borrow(), joint);
        mixed = skeleton.joints().map(|joint| degrees(blended.rotation(joint), theirs(joint))).fold(mixed, f32::max);
        aimed = aimed.max(degrees(aim(&pose, &frame.look[2]), Peer::aim(&peer.model.borrow(), &frame.look[2])));
        peer.frame(frame.ratio, &frame.look, &frame.limbs);
        whole = whole.max(peer.gap(&frame.solved));
        matrices.push(
            frame
                .looked
                .model
                .iter()
                .map(|matrix| ozz_glam::Mat4::from_cols_array(&glam::Mat4::from(*matrix).to_cols_array()))
                .collect::<Vec<_>>(),
        );
    }
    let millimetres = |length: f32| 1000.0 * length * project.metres_per_unit();
    println!(
        "The two differ by at most {:.2} mm sampled, {mixed:.2} degrees blended, {aimed:.2} degrees aimed and {:.2} mm in a whole frame.\n",
        millimetres(sampled),
        millimetres(whole)
    );
    let agree = sampled.max(whole) < SAME_PLACE * skeleton.size() && mixed.max(aimed) < SAME_DEGREES;

    let decoded = project.compressor(Tolerance::default()).round_trip(clip)?;
    let decoded = decoded.compiled(skeleton.rest(), &weights);
    let count = frames.len();
    let rows = [
        (
            "sample",
            nanoseconds(
                count,
                [
                    &mut |i| compiled.sample(frames[i].ratio * clip.duration, black_box(&mut pose.local), &mut weights),
                    &mut |i| peer.sample(frames[i].ratio),
                ],
            ),
        ),
        (
            "sample, packed",
            nanoseconds(
                count,
                [
                    &mut |i| decoded.sample(frames[i].ratio * clip.duration, black_box(&mut pose.local), &mut weights),
                    &mut |i| peer.sample(frames[i].ratio),
                ],
            ),
        ),
        (
            "blend",
            nanoseconds(
                count,
                [
                    &mut |i| black_box(&mut blended).blend(if i % 2 == 0 { skeleton.rest() } else { &pose.local }, 0.3),
                    &mut |_| peer.blend(),
                ],
            ),
        ),
        (
            "local to model",
            nanoseconds(count, [&mut |_| black_box(&mut pose).refresh_all(skeleton), &mut |_| peer.refresh(None)]),
        ),
        (
            "two-bone",
            nanoseconds(
                count,
                [&mut |i| _ = black_box(two_bone(&frames[i].looked, &frames[i].limbs[i % 4])), &mut |i| {
                    _ = black_box(Peer::two_bone(&matrices[i], &frames[i].limbs[i % 4]))
                }],
            ),
        ),
        (
            "aim",
            nanoseconds(
                count,
                [&mut |i| _ = black_box(aim(&frames[i].looked, &frames[i].look[2])), &mut |i| {
                    _ = black_box(Peer::aim(&matrices[i], &frames[i].look[2]))
                }],
            ),
        ),
        (
            "whole frame",
            nanoseconds(
                count,
                [&mut |i| scene.update(i), &mut |i| peer.frame(frames[i].ratio, &frames[i].look, &frames[i].limbs)],
            ),
        ),
    ];
    println!("{:<16}{:>12}{:>10}{:>8}", "", "Rigsmith ns", "ozz ns", "ratio");
    rows.iter().for_each(|(job, [ours, theirs])| println!("{job:<16}{ours:>12.0}{theirs:>10.0}{:>8.2}", ours / theirs));
    if agree { Ok(()) } else { Err("the two sides do not give the same pose, so the times do not compare".into()) }
}
