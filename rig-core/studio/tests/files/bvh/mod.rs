//! BVH motion capture.

mod channels;
mod corpus;
mod mutation;
mod people;
mod refusals;
mod text;
mod writer;

use std::sync::Arc;

use glam::Vec3A;
use rigsmith_core::Error;
use rigsmith_core::internal::model::{Character, Posed};
use rigsmith_studio::project::Model;

use super::folder::Folder;
use crate::support::library;

/// Two joints and an End Site. Its three frames are on lines 19 to 21.
const ARM: &str = "HIERARCHY
ROOT Upper
{
  OFFSET 0 0 0
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT Lower
  {
    OFFSET 0.3 0 0
    CHANNELS 3 Zrotation Xrotation Yrotation
    End Site
    {
      OFFSET 0.25 0 0
    }
  }
}
MOTION
Frames: 3
Frame Time: 0.5
0 1.5 0 0 0 0 0 0 0
0 1.5 0 10.5 0 0 0 0 20
0 1.5 0.25 30 0 0 0 0 40
";

fn open(bytes: impl AsRef<[u8]>) -> Result<Arc<Model>, Error> {
    library().get(&Folder::new().write("take.bvh", bytes.as_ref()))
}

fn character(bytes: impl AsRef<[u8]>) -> Character {
    open(bytes).unwrap().character.clone()
}

fn pose(character: &Character, time: f32) -> Posed {
    let mut pose = Posed::at_rest(&character.skeleton);
    character.clips[0].compiled(character.skeleton.rest(), &[]).sample(time, &mut pose.local, &mut []);
    pose.refresh_all(&character.skeleton);
    pose
}

fn position(character: &Character, joint: &str, time: f32) -> Vec3A {
    pose(character, time).position(character.skeleton.find(joint).unwrap())
}

#[track_caller]
fn assert_says(character: &Character, words: &str) {
    assert!(character.repairs.iter().any(|repair| repair.contains(words)), "{:#?}", character.repairs);
}
