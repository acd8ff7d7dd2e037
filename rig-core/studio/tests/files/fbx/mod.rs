//! FBX files: generated ones whose answers are known, and other people's.

mod bad_input;
mod corpus;
mod meshes;
mod nodes;
mod takes;
mod textures;
mod uses;
mod writer;

use glam::Vec3A;
use rigsmith_core::internal::model::{Character, Posed};

use self::writer::Fbx;
use super::folder::Folder;
use crate::support::library;

/// In metres: the rounding of a chain of single-precision transforms.
const TOLERANCE: f32 = 1e-4;

/// Reads it from both encodings, which must agree.
#[track_caller]
fn read(file: &Fbx) -> Character {
    let folder = Folder::new();
    let open = |name, bytes: Vec<u8>| library().get(&folder.write(name, &bytes)).unwrap();
    let (binary, text) = (open("binary.fbx", file.binary()), open("text.fbx", file.text()));
    assert_eq!(binary.document.json, text.document.json);
    binary.character.clone()
}

/// A character in a clip, or at rest.
struct Moment<'a> {
    character: &'a Character,
    pose: Posed,
    weights: Vec<f32>,
}

impl<'a> Moment<'a> {
    fn at_rest(character: &'a Character) -> Self {
        Self { character, pose: Posed::at_rest(&character.skeleton), weights: character.rest_weights() }
    }

    #[track_caller]
    fn in_clip(character: &'a Character, clip: &str, time: f32) -> Self {
        let Self { mut pose, mut weights, .. } = Self::at_rest(character);
        let clip = character.clips.iter().find(|candidate| candidate.name == clip).unwrap();
        clip.compiled(character.skeleton.rest(), &weights).sample(time, &mut pose.local, &mut weights);
        pose.refresh_all(&character.skeleton);
        Self { character, pose, weights }
    }

    #[track_caller]
    fn position(&self, node: &str) -> Vec3A {
        self.pose.position(self.character.skeleton.find(node).unwrap())
    }

    fn points(&self) -> Vec<Vec3A> {
        self.character.surface(&self.pose.model, &self.weights).points
    }

    #[track_caller]
    fn assert_at(&self, node: &str, wanted: impl Into<Vec3A>) {
        let (found, wanted) = (self.position(node), wanted.into());
        assert!(found.distance(wanted) < TOLERANCE, "{node} is at {found}, not {wanted}");
    }

    #[track_caller]
    fn assert_has_vertex(&self, wanted: impl Into<Vec3A>) {
        let (points, wanted) = (self.points(), wanted.into());
        assert!(points.iter().any(|point| point.distance(wanted) < TOLERANCE), "{wanted} is not in {points:?}");
    }
}

#[track_caller]
fn assert_repaired(character: &Character, words: &str) {
    assert!(character.repairs.iter().any(|repair| repair.contains(words)), "{:#?}", character.repairs);
}

fn clip_names(character: &Character) -> Vec<&str> {
    character.clips.iter().map(|clip| &*clip.name).collect()
}
