//! Whatever the text, the BVH parser refuses it or gives a take that the importer can trust.

#![no_main]

#[expect(dead_code, reason = "the importer reads the rest")]
#[path = "../../../rig-core/studio/src/import/bvh/parse/mod.rs"]
mod parse;

use parse::{Limits, parse};

/// Small, so that short inputs reach them.
const LIMITS: Limits = Limits { joints: 12, depth: 6, frames: 20, joint_frames: 100, seconds: 60.0 };

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(bvh) = parse(text, &LIMITS) else { return };
    let frames = bvh.motion.frame_count;
    assert!((1..=LIMITS.joints).contains(&bvh.joints.len()));
    assert!(frames <= LIMITS.frames && frames * bvh.joints.len() <= LIMITS.joint_frames);
    assert!(bvh.motion.frame_seconds > 0.0);
    for (index, joint) in bvh.joints.iter().enumerate() {
        assert!(joint.parent.is_none_or(|parent| parent < index));
        assert!(joint.offset.iter().all(|length| length.is_finite()));
        for frame in 0..frames {
            assert_eq!(bvh.values(index, frame).filter(|(_, value)| value.is_finite()).count(), joint.channels.len());
        }
    }
});
