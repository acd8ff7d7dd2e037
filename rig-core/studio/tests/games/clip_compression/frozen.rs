//! A file of version 2, frozen. When this fails, mend the reader and not the file.

use std::path::{Path, PathBuf};

use glam::{Vec4, vec4};
use rigsmith_core::internal::api::read_clip_data;
use rigsmith_core::internal::document::Rig;
use rigsmith_core::internal::model::Interpolation::{Cubic, Linear, Step};
use rigsmith_core::internal::model::{Channel, Clip, JointId, Skeleton, frame_times};
use rigsmith_core::{Inputs, Solver};

use super::{ROOT, compressor, sway, track, worst_error};

fn sample(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/samples").join(file)
}

fn lamp_rig() -> Vec<u8> {
    std::fs::read(sample("version-1-export/lamp.rig.json")).unwrap()
}

pub fn lamp() -> Skeleton {
    Rig::from_json(&lamp_rig()).unwrap().stored_skeleton().0
}

/// What the file was made from. It has each channel and interpolation, an exact track, and an exact clip.
pub fn lamp_clips() -> [Clip; 3] {
    let (shade, even, uneven) = (JointId::new(1), frame_times(1.5, 30.0), [0.0, 0.1, 0.45, 0.5, 1.2, 1.5]);
    let dance = vec![
        track(Channel::Translation(ROOT), Cubic, &uneven, |time| sway(0, time).with_w(0.0)),
        track(Channel::Rotation(ROOT), Linear, &even, |time| sway(1, time)),
        track(Channel::Rotation(shade), Cubic, &uneven, |time| sway(2, time)),
        track(Channel::Scale(shade), Step, &uneven, |time| vec4(1.0 + time, 1.0, 1.0, 0.0)),
        track(Channel::Weight(0), Linear, &even, |time| Vec4::X * time.sin()),
    ];
    let pose = vec![
        track(Channel::Rotation(shade), Step, &uneven, |_| sway(3, 0.0)),
        track(Channel::Weight(0), Linear, &[0.0], |_| Vec4::X * 0.3),
    ];
    let far = vec![track(Channel::Translation(ROOT), Linear, &[0.0, 1.0], |time| Vec4::X * 1e6 * time)];
    [Clip::new("dance", dance), Clip::new("pose", pose), Clip::new("far", far)]
}

#[test]
fn clip_data_of_version_2_plays_as_it_did() {
    let (bytes, skeleton) = (std::fs::read(sample("version-2.clips.bin")).unwrap(), lamp());
    assert_eq!(bytes[4], 2);
    let clips = read_clip_data(&bytes, &skeleton, 1).unwrap();
    assert_eq!(clips.len(), lamp_clips().len());
    for (source, read) in lamp_clips().iter().zip(&clips) {
        assert_eq!((&read.clip.name, read.clip.duration, read.looping), (&source.name, source.duration, true));
        assert!(worst_error(&compressor(&skeleton), source, &read.clip, 500) <= 0.5, "{}", source.name);
    }
    let mut lamp = Solver::from_export(&lamp_rig(), &bytes).unwrap().instance();
    assert!(lamp.play("pose"));
    lamp.update(0.25, &Inputs::new());
    assert_eq!(lamp.shape_weights(), [0.3]);
}
