//! Characters with Auto Setup's own measurements, and foot placement on.

use std::sync::Arc;

use rigsmith_core::Solver;
use rigsmith_core::internal::actions::Action;
use rigsmith_core::internal::api::bind;
use rigsmith_core::internal::document::{ClipSource, Rig};
use rigsmith_core::internal::frame::{self, Playable};
use rigsmith_core::internal::model::{Channel, Clip};
use rigsmith_studio::project::Project;

use super::gauge::Legs;
use crate::support::{self, corpus, library};

pub struct Subject {
    pub solver: Solver,
    pub legs: Legs,
}

fn subject(mut project: Project, edit: impl FnOnce(&mut Rig)) -> Subject {
    let rig = &mut project.rig;
    (rig.placement.enabled, rig.events.feet, rig.contact.feet.enabled) = (true, true, true);
    // An animal's front legs have the hands' settings.
    rig.contact.hands.enabled = !rig.contact.additional.is_empty();
    edit(rig);
    let solver = project.solver();
    Subject { legs: Legs::of(project.character(), &solver), solver }
}

pub fn mannequin() -> Subject {
    mannequin_with(|_| {})
}

pub fn mannequin_with(edit: impl FnOnce(&mut Rig)) -> Subject {
    subject(support::mannequin(), edit)
}

/// With clips of another file, under the names that they have there.
pub fn of_corpus(file: &str, lender: &str, clips: &[&str], edit: impl FnOnce(&mut Rig)) -> Option<Subject> {
    let mut project = Project::import(corpus(file)?.to_str().unwrap(), library()).unwrap().0;
    for &clip in clips.iter().filter(|_| lender != file) {
        let file = if lender.contains(':') { lender.to_owned() } else { corpus(lender)?.to_str().unwrap().to_owned() };
        let source = ClipSource { file, clip: clip.to_owned(), keep_contacts: true, ..ClipSource::default() };
        project.rig.clips.insert(clip.to_owned(), source);
    }
    Some(subject(project, edit))
}

/// The mannequin with one action, `go`: its walk, with the way over the floor in the hips and made root motion.
pub fn travelling_mannequin() -> Subject {
    let mut project = support::mannequin();
    let rig = &mut project.rig;
    (rig.placement.enabled, rig.events.feet, rig.contact.feet.enabled) = (true, true, true);
    rig.motion.actions.insert("go".into(), Action { clip: "walk".into(), root_motion: true, ..Action::default() });
    let character = project.character();
    let mut tracks = character.clips.iter().find(|clip| clip.name == "walk").unwrap().tracks().to_vec();
    let hips =
        tracks.iter_mut().find(|track| track.channel == Channel::Translation(project.joint("hips").unwrap())).unwrap();
    hips.values.iter_mut().zip(&hips.times).for_each(|(place, time)| place.z += 1.2 * time);
    let clips = [Playable { clip: Arc::new(Clip::new("walk", tracks)), looping: true }];
    let body = frame::Subject {
        skeleton: &character.skeleton,
        keys: &project.keys,
        shapes: &[],
        materials: &[],
        clips: &clips,
    };
    let solver = bind(&project.rig, &body);
    Subject { legs: Legs::of(character, &solver), solver }
}
